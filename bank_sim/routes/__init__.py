"""The Bank API's routes. Their docstrings are its OpenAPI descriptions."""

from fastapi import APIRouter, Depends

from bank_sim.dependencies import ServiceDep, check_client
from bank_sim.routes import access, money, records, services
from core.bank_api import Health

router = APIRouter(prefix="/api")


@router.get("/health")
async def health(service: ServiceDep) -> Health:
    await service.pool.execute("SELECT")
    return Health()


for part in (access, records, money, services):
    router.include_router(part.router, dependencies=[Depends(check_client)])
