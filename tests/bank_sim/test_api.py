"""The API as a whole: its published description, its errors and the command that serves it."""

import asyncio
import json
import os
from pathlib import Path
from typing import get_args

import httpx
import pytest
import schemathesis
from hypothesis import HealthCheck, given, settings

from bank_sim.app import create_app
from core.bank_api import Feature
from core.processes import Child, free_port
from tests.bank_sim.running import empty_database
from tests.demo import BANKER


def test_the_published_description_is_current():
    published = json.loads((Path(__file__).parents[2] / "docs/bank-api.openapi.json").read_text())
    assert published == create_app().openapi(), "banker bank-sim --openapi > docs/bank-api.openapi.json"


async def test_schemathesis_finds_no_server_error(bank, http, customer):
    headers = {"Authorization": http.headers["Authorization"]}
    checks = [schemathesis.checks.not_a_server_error, schemathesis.checks.response_schema_conformance]

    def fuzz():
        schema = schemathesis.openapi.from_url(f"{bank.url}/openapi.json")
        operations = [result.ok() for result in schema.get_all_operations()]
        for operation in sorted(operations, key=lambda operation: operation.path == "/api/logout"):
            takes_input = operation.body or list(operation.iter_parameters())
            for mode in (
                schemathesis.GenerationMode if takes_input else [schemathesis.GenerationMode.POSITIVE]
            ):

                @given(operation.as_strategy(generation_mode=mode))
                @settings(max_examples=8, suppress_health_check=list(HealthCheck))
                def call(case):
                    case.call_and_validate(headers=headers, checks=checks)

                call()

    await asyncio.to_thread(fuzz)


@pytest.mark.parametrize(
    "body", [b"{", b"\xff", b"[" * 9000, rb'{"account_number": "\ud800", "online_code": "1"}']
)
async def test_a_body_that_is_no_request_gets_an_error_document(http, body):
    answer = await http.post("/login", content=body, headers={"Content-Type": "application/json"})
    assert answer.status_code in (400, 422)
    assert answer.json()["error"]


async def test_an_oversized_body_and_an_unknown_route_are_refused(http):
    oversized = await http.post("/login", json={"online_code": "1" * 40_000})
    assert (oversized.status_code, oversized.json()["error"]) == (413, "A request may have at most 32 KiB.")
    assert (await http.get("/nothing")).json()["error"] == "Not Found"


async def test_a_blank_filter_is_no_filter(http, customer):
    blank = await http.get("/transactions?limit=&start_date=&end_date=&account_id=")
    assert (blank.status_code, blank.json()) == (200, (await http.get("/transactions")).json())


async def test_every_feature_is_declared_to_anyone(http):
    assert (await http.get("/features")).json() == {"features": list(get_args(Feature))}


async def test_a_sign_in_names_the_customer_whichever_account_it_is_by(http, customer):
    profile = (await http.get("/customer/profile")).json()
    for account in customer.accounts:
        login = {"account_number": account.account_number, "online_code": customer.online_code}
        token = (await http.post("/login", json=login)).json()
        assert (token["customer_id"], token["first_name"]) == (profile["id"], "Robin")


async def test_the_command_serves_the_samples(servers, tmp_path):
    port = free_port()
    environment = os.environ | {"BANKER_DATABASE_URL": await empty_database(servers)}
    child = Child(
        "The bank", [*BANKER, "bank-sim", "--port", str(port)], log=tmp_path / "log", env=environment
    )

    async def announced():
        return "bank is at" in child.log.read_text()

    try:
        await child.wait_until(announced)
        async with httpx.AsyncClient(trust_env=False, timeout=60) as http:
            login = {"account_number": "5100274183", "online_code": "2580"}
            assert "token" in (await http.post(f"http://127.0.0.1:{port}/api/login", json=login)).json()
    finally:
        await child.stop()
    assert "Traceback" not in child.log.read_text()
