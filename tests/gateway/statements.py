"""A gateway whose banker offers statements, and a customer who has some."""

from contextlib import asynccontextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path

from gateway.services import open_services
from gateway.settings import GatewaySettings

ASK = "I'd like to download my bank statements"


@asynccontextmanager
async def services_with_statements(settings):
    own = {"rate_limits": False, "task_folder": Path(__file__).with_name("own_tasks")}
    async with open_services(settings.model_copy(update=own), GatewaySettings()) as services:
        yield services


async def customer_with_statements(bank):
    long_ago = datetime.now(UTC) - timedelta(days=130)
    first = {"transaction_date": long_ago, "description": "Opening deposit", "amount": "100"}
    return await bank.add_customer(
        accounts=[{"account_type": "checking", "balance": "100", "transactions": [first]}]
    )
