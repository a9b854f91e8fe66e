"""A model's reply to a prompt that has a schema."""

from core.tenants import Tenant
from orchestrator.llm.completions import Prompt
from orchestrator.llm.gateway import ModelGateway


async def json_from(gateway: ModelGateway, tenant: Tenant, prompt: Prompt) -> str:
    """A server that ignores the schema lets its model put the JSON in a code fence. Raises ModelFailure."""
    [whole] = [piece.text async for piece in gateway.stream(tenant, prompt) if not isinstance(piece, str)]
    return whole[whole.find("{") : whole.rfind("}") + 1]
