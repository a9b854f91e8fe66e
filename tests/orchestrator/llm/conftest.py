from contextlib import AsyncExitStack
from dataclasses import dataclass, replace
from uuid import uuid4

import pytest

from core.sessions import Session
from orchestrator.banker import Banker
from orchestrator.llm.gateway import open_model_gateway
from orchestrator.llm.settings import ModelSettings
from orchestrator.turn import Turn
from tests.bank_sim.running import running_bank
from tests.orchestrator.llm.model_server import scripted_server
from tests.orchestrator.safety.evidence import real_entailment

FEES = b"""# Fees

## Wire transfers

A domestic wire transfer costs $23.50. It arrives within 2 business days.

## Overdrafts

The overdraft fee is $35.00.
"""
# Nothing but a test of time-outs should meet one, however busy the machine is.
PATIENT = {"llm_first_token_seconds": 60, "llm_stall_seconds": 60, "llm_total_seconds": 60}


@dataclass
class Chat:
    banker: Banker
    session: Session
    customer: object

    async def say(self, text, on_sentence=None):
        return await self.banker.answer(self.session, Turn(text), on_sentence)

    async def sign_in(self):
        number = self.customer.accounts[0].account_number
        return await self.banker.sign_in(self.session, number, self.customer.online_code)


@pytest.fixture
def plain_services(stage):
    return stage.services


@pytest.fixture(scope="module")
async def bank(servers):
    async with running_bank(servers.bank_database_url) as bank:
        yield bank


@pytest.fixture
async def model():
    async with scripted_server() as server:
        yield server


@pytest.fixture
async def open_chat(plain_services, stores, bank, model, make_tenant):
    """A whole banker whose language model is the scripted server. Keywords are the model's settings."""

    async def open_chat(tenant=None, customer=None, entailment=None, **overrides):
        settings = ModelSettings(**{"llm_base_url": model.url} | PATIENT | overrides)
        gateway = await stack.enter_async_context(open_model_gateway(stores.database, settings))
        banker = Banker(
            replace(plain_services, language_model=gateway, entailment=entailment or real_entailment())
        )
        stack.push_async_callback(banker.drain)
        session = Session(
            uuid4(), await make_tenant(bank={"url": bank.url, "timeout_seconds": 20}, **tenant or {})
        )
        await plain_services.library.ingest(session.tenant.id, "fees.md", FEES)
        await banker.open_session(session)
        return Chat(banker, session, await bank.add_customer(**customer or {}))

    async with AsyncExitStack() as stack:
        yield open_chat


@pytest.fixture
async def chat(open_chat):
    return await open_chat()
