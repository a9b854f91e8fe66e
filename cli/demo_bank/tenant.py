"""The demo's tenant."""

from pathlib import Path
from typing import Any

import yaml

from bank_sim.seeding import BankSummary
from core.tenant_store import TenantStore, UnknownTenant
from core.tenants import Tenant

TENANT_ID = "demo"
ISSUER = "https://www.larkspur.example"
AUDIENCE = "virtual-banker"
JWKS_PATH = "/site/jwks.json"
CONTACT = {
    "phone": "(217) 555-0100",
    "hours": "weekdays from 8 am to 8 pm and Saturdays from 9 am to 2 pm Central",
}

_FIRST_SETTINGS = {
    "id": TENANT_ID,
    "name": "Larkspur Bank",
    "time_zone": "America/Chicago",
    "contact": CONTACT,
}


def service_requests() -> dict[str, Any]:
    declared: dict[str, Any] = yaml.safe_load(Path(__file__).with_name("service_requests.yaml").read_bytes())
    return declared


async def save_demo_tenant(tenants: TenantStore, port: int, bank_url: str, bank: BankSummary) -> Tenant:
    """Points the tenant at this run's ports and bank, and keeps whatever else was changed since the last."""
    try:
        tenant = await tenants.get(TENANT_ID)
    except UnknownTenant:
        tenant = Tenant.model_validate(_FIRST_SETTINGS | {"bank": {"url": bank_url}})
    settings = tenant.model_dump()
    if "service_requests" not in tenant.model_fields_set:
        settings["service_requests"] = service_requests()
    own_origins = [f"http://127.0.0.1:{port}", f"http://localhost:{port}"]
    settings["allowed_origins"] = list(dict.fromkeys([*own_origins, *tenant.allowed_origins]))
    settings["bank"]["url"] = bank_url
    settings["sign_in"] |= {
        "account_number_lengths": bank.account_number_lengths,
        "code_lengths": bank.code_lengths,
    }
    sign_on = tenant.sign_in.single_sign_on
    if not sign_on or sign_on.issuer == ISSUER:
        settings["sign_in"]["single_sign_on"] = {
            "issuer": ISSUER,
            "audience": AUDIENCE,
            "jwks_url": own_origins[0] + JWKS_PATH,
            "algorithms": ["ES256"],
        }
    tenant = Tenant.model_validate(settings)
    await tenants.save(tenant)
    return tenant
