"""Conversations that each release stored, each stopped at another point, go on."""

import json

import pytest

from orchestrator.scenarios.script import DATA
from orchestrator.sessions.stored_state import load_state
from tests.core.stored.write_dump import FOLDER, RELEASES
from tests.orchestrator.visits import Visit

STORED = {each: json.loads((FOLDER / f"{each}-conversations.json").read_bytes()) for each in RELEASES}
SEQUELS = [
    ("slot", ["the first one"], "$20.00 from your checking to Chris Nguyen"),
    ("two requests", ["5", "yes"], "I'll freeze your debit card"),
    ("credentials", ["{code}"], "$9,000.00"),
    ("paused", ["found it, {code}"], "$9,000.00"),
    ("contact", ["217 555 0142"], "call you on (217) 555-0142"),
    ("offer", ["yes"], "800-555-0100"),
    ("outcome", ["did it go through?"], "It went through. Done. Your debit card"),
    ("outcome", ["say that again"], "is frozen"),
    ("follow-up", ["and last month?"], "$150.00 on groceries"),
    ("topic", ["And on Saturdays?"], "noon"),
    ("read-back", ["make it 60", "yes"], "I sent $60.00 to Maria"),
    ("one-time code", ["send the code again", "{one_time_code}", "yes"], "I sent $1,200.00 to Maria"),
]


@pytest.mark.parametrize(
    ("release", "name", "turns", "told"),
    [(release, *sequel) for release in RELEASES for sequel in SEQUELS if sequel[0] in STORED[release]],
)
async def test_it_goes_on_where_it_stopped(stage, bank_line, release, name, turns, told):
    visit = await Visit.begin(stage, bank_line.url)
    vault = stage.services.stores.vault
    await stage.services.library.ingest(visit.tenant.id, "fees.md", (DATA / "fees.md").read_bytes())
    [(sealed,)] = await visit.rows("SELECT state FROM sessions")
    customer, stored = load_state(vault.unseal(sealed)).customer, json.dumps(STORED[release][name])
    for field, value in {
        "account": visit.account,
        "token": customer.bank_token,
        "pseudonym": customer.pseudonym,
    }.items():
        stored = stored.replace(f"{{{field}}}", value)
    stored = stored.replace(STORED[release][name]["conversation_id"], str(visit.session.id))
    await visit.rows("UPDATE sessions SET state = $1", vault.seal(stored))
    await visit.empty_redis()
    for text in turns:
        sent = await visit.one_time_code() if text == "{one_time_code}" else None
        reply = await visit.say(text.format(code=visit.code, one_time_code=sent))
    assert told in reply.text
