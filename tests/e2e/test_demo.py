"""The demo and the commands beside it, as real processes."""

import json

import httpx
import psutil
import pytest

from core.processes import free_port, listen
from tests.cli.running import banker
from tests.core.test_local_servers import all_ended
from tests.demo import running_demo
from tests.gateway.running import Visitor


def demo_flags(folder, port=None):
    return (
        "demo",
        "--no-browser",
        "--data-dir",
        folder,
        "--port",
        port or free_port(),
        "--bank-port",
        free_port(),
    )


async def test_it_serves_the_page_the_widget_and_is_ready(demo):
    async with httpx.AsyncClient(base_url=demo.url) as http:
        assert '<virtual-banker tenant="demo"' in (await http.get("/")).text
        widget = await http.get("/widget.js")
        assert "virtual-banker" in widget.text
        assert widget.headers["Access-Control-Allow-Origin"] == "*"
        assert (await http.get("/readyz")).is_success
        assert (await http.get("/metrics")).is_success


async def test_the_banks_site_signs_its_visitor_on(demo):
    async with httpx.AsyncClient(base_url=demo.url, timeout=60) as http:
        assert (await http.get("/site/visit")).json()["assertion"] is None
        login = {"account_number": demo.account_number, "online_code": demo.online_code}
        name = (await http.post("/site/visit", json=login)).json()["name"]
        visitor = await Visitor.arrive(
            http, "demo", assertion=(await http.get("/site/visit")).json()["assertion"]
        )
        assert (await visitor.call("GET")).json()["customer_name"] == name


async def test_chat_signs_in_and_gives_the_banks_figure(demo):
    async with httpx.AsyncClient(base_url=demo.bank_url, timeout=60) as bank:
        login = {"account_number": demo.account_number, "online_code": demo.online_code}
        token = (await bank.post("/api/login", json=login)).json()["token"]
        balance = (await bank.get("/api/balance", headers={"Authorization": f"Bearer {token}"})).json()[
            "balance"
        ]
    typed = f"what's my balance?\n{demo.account_number}\n{demo.online_code}\n"
    chat = await banker("chat", "--url", demo.url, typed=typed)
    assert chat.status == 0
    assert f"${float(balance):,.2f}" in chat.output


async def test_chat_names_a_document_once_however_many_rows_it_quotes(demo):
    chat = await banker("chat", "--url", demo.url, typed="how much is a wire transfer\n")
    assert chat.output.count("From Fee schedule") == 1


async def test_doctor_finds_the_running_demo_well_and_a_missing_bank_not(demo):
    well = await banker("doctor", "--data-dir", demo.data_dir)
    assert well.status == 0, well.output + well.errors
    assert "a worker said and heard" in well.output
    missing = await banker("doctor", "--bank", f"http://127.0.0.1:{free_port()}")
    assert (missing.status, missing.output[:4]) == (1, "FAIL")


@pytest.mark.parametrize("fault", ["folder", "port", "model", "setting"])
async def test_what_stops_a_start_gets_one_line(demo, tmp_path, fault):
    with listen("127.0.0.1", 0) as taken:
        flags, env, cause = {
            "folder": (demo_flags(demo.data_dir), {}, "Another banker is using"),
            "port": (demo_flags(tmp_path, taken.getsockname()[1]), {}, "Choose another with --port"),
            "model": (demo_flags(tmp_path), {"BANKER_WHISPER_MODEL": "/no/such/model"}, "/no/such/model"),
            "setting": (demo_flags(tmp_path), {"BANKER_LOG_LEVEL": "loud"}, "BANKER_LOG_LEVEL"),
        }[fault]
        refused = await banker(*flags, env=env)
    [line] = (refused.output + refused.errors).splitlines()
    assert cause in line
    assert refused.status == 1


async def test_a_banks_own_data_lasts_between_runs_and_ctrl_c_stops_everything(tmp_path):
    account = {"account_number": "55501234", "account_type": "checking", "balance": "77.10"}
    customer = {"first_name": "Pat", "last_name": "Sample", "online_code": "90817", "accounts": [account]}
    (tmp_path / "bank.json").write_text(json.dumps({"customers": [customer]}))
    flags = "--bank-data", tmp_path / "bank.json", "--no-sample-docs"

    async with (
        running_demo(tmp_path, *flags) as demo,
        httpx.AsyncClient(base_url=demo.url, timeout=60) as http,
    ):
        visitor = await Visitor.arrive(http, "demo")
        for line in ("what's my balance?", "55501234", "90817"):
            reply = await visitor.say(line)
        assert "$77.10" in reply["text"]
        parts = psutil.Process(demo.process.pid).children(recursive=True)
    assert await all_ended(parts)
    assert "Traceback" not in demo.process.log.read_text()
    assert "90817" not in demo.process.log.read_text()

    async with (
        running_demo(tmp_path, *flags) as demo,
        httpx.AsyncClient(base_url=demo.url, timeout=60) as http,
    ):
        visitor.http = http
        transcript = json.dumps(await visitor.transcript())
    assert "$77.10" in transcript
    assert "90817" not in transcript
