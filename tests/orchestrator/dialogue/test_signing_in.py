import time
from datetime import UTC, datetime
from uuid import uuid4

import jwt
import pytest
from aiohttp import web
from cryptography.hazmat.primitives.asymmetric import ec

from orchestrator.errors import NotSignedIn, SessionClosed, SignInLocked, SignInRefused, UnknownConversation
from tests.bank_sim.running import running_bank
from tests.orchestrator.visits import Visit, serving


async def everything_stored(visit):
    tables = ("messages", "conversations", "actions", "audit_log", "sessions")
    rows = [row[0] for table in tables for row in await visit.rows(f"SELECT {table}::text FROM {table}")]
    redis = visit.stage.services.stores.redis
    return " ".join(
        [*rows, *[await redis.get(key) async for key in redis.scan_iter(f"*{visit.session.id}*")]]
    )


@pytest.mark.parametrize(
    "turns",
    [
        ["{account}", "{code}"],
        ["{account}", "it's 90 81 72", "um 9 0 8 1 7 2", "{code}"],
        ["{account}", "nine oh ate won seven to", "nine zero eight one seven two"],
        ["my account is {account} and my code is {code}"],
        ["{account} {code}", "{code}"],
        ["{code}", "never mind", "{code}"],
    ],
)
async def test_no_code_or_account_number_is_stored(stranger, turns):
    account, code = await stranger.stage.new_customer(online_code="908172")
    await stranger.say("What's my balance?")
    for turn in turns:
        text = turn.format(account=account, code=code)
        shown = await stranger.banker.mask(stranger.session, text)
        await stranger.say(text)
        assert (await stranger.transcript())[-2] == shown
    said = " ".join((await stranger.transcript())[::2])
    assert not any(sign in said for sign in ("9", "nine", "seven"))
    stored = await everything_stored(stranger)
    assert account not in stored
    assert f" {code}" not in stored and f'"{code}' not in stored


async def test_the_profile_is_told_in_full_and_stored_redacted(visit):
    reply = await visit.say("Show my profile", client_id="a")
    assert "robin@example.com" in reply.model_dump_json()
    assert await visit.say("Show my profile", client_id="a") == reply
    stored = await everything_stored(visit)
    assert "robin@example.com" not in stored and "9375550123" not in stored


async def test_the_banks_token_is_stored_sealed(visit):
    [(sealed,)] = await visit.rows("SELECT state FROM sessions")
    token = visit.stage.services.stores.vault.unseal(sealed).split('"bank_token":"')[1].split('"')[0]
    assert token not in await everything_stored(visit)


async def test_what_is_due_is_known_ahead(stranger):
    await stranger.say("What's my balance?")
    assert (await stranger.banker.expectation(stranger.session)).digit_lengths == (10,)
    await stranger.say(stranger.account)
    due = await stranger.banker.expectation(stranger.session)
    assert (due.digit_lengths, due.secret, due.names) == ((4, 6), True, ())
    await stranger.say(stranger.code)
    await stranger.say("Send 5 to Maria")
    due = await stranger.banker.expectation(stranger.session)
    assert (due.confirming, due.secret, "Maria Lopez" in due.names) == (True, False, True)


async def test_the_form_answers_what_was_first_asked(stranger):
    await stranger.say("How much is in my savings?")
    reply = await stranger.sign_in()
    assert (reply.intent, reply.signed_in, "$9,000.00" in reply.text) == ("balance", True, True)


async def test_an_unknown_account_answers_like_a_wrong_code(stranger):
    refusals = set()
    for account in (stranger.account, "1000000000", "\0"):
        with pytest.raises(SignInRefused) as refusal:
            await stranger.banker.sign_in(stranger.session, account, "0000")
        refusals.add(str(refusal.value))
    assert len(refusals) == 1


async def test_one_address_cannot_try_many_accounts(stranger):
    await stranger.come_back("203.0.113.7")
    for number in range(20):
        with pytest.raises(SignInRefused):
            await stranger.banker.sign_in(stranger.session, f"10000000{number:02}", "1234")
    await stranger.come_back("203.0.113.7")
    with pytest.raises(SignInLocked) as lock:
        await stranger.sign_in()
    assert 0 < lock.value.retry_after <= 900
    await stranger.come_back("203.0.113.8")
    assert (await stranger.sign_in()).signed_in


@pytest.mark.parametrize("ending", ["sign out", "lapse", "another customer"])
async def test_the_next_person_finds_nothing_of_the_last(visit, ending):
    await visit.say("How much is in my savings?", client_id="a")
    await visit.say("Send 77 dollars to Maria")
    [(earlier,)] = await visit.rows("SELECT id FROM conversations")
    if ending == "sign out":
        await visit.banker.sign_out(visit.session)
    elif ending == "lapse":
        visit.clock.advance(901)
    if ending != "another customer":
        assert await visit.transcript() == []
        assert not (await visit.banker.status(visit.session)).signed_in
        with pytest.raises(NotSignedIn):
            await visit.banker.earlier_conversations(visit.session)

    other = await visit.stage.new_customer(
        accounts=[{"account_type": "checking", "balance": "5.00"}], payees=[]
    )
    replies = [await visit.banker.sign_in(visit.session, *other), await visit.say("say that again")]
    replies += [await visit.say("yes"), await visit.say("and that?", client_id="a")]
    seen = " ".join([*(reply.model_dump_json() for reply in replies), *await visit.transcript()])
    assert not any(trace in seen for trace in ("9,000", "$77", "Maria"))
    assert (await visit.banker.earlier_conversations(visit.session)).conversations == []
    with pytest.raises(UnknownConversation):
        await visit.banker.earlier_transcript(visit.session, earlier)
    assert await visit.sent() == []


async def test_a_customer_finds_their_own_earlier_conversations(visit):
    await visit.say("How much is in my savings?")
    await visit.come_back()
    await visit.sign_in()
    [earlier] = (await visit.banker.earlier_conversations(visit.session)).conversations
    assert earlier.first_words == "How much is in my savings?"
    assert "$9,000.00" in (await visit.banker.earlier_transcript(visit.session, earlier.id)).messages[-1].text


async def test_closing_logs_out_at_the_bank_and_ends_the_session(visit, bank_line):
    await visit.banker.close_session(visit.session)
    await visit.banker.close_session(visit.session)
    assert bank_line.calls[-1] == "POST /api/logout"
    assert not await visit.banker.is_open(visit.session)
    with pytest.raises(SessionClosed):
        await visit.say("hello")


@pytest.mark.parametrize("turn", ["What's my balance?", "yes"])
async def test_a_token_that_the_bank_has_dropped(visit, turn):
    await visit.say("Send 77 dollars to Maria")
    [(sealed,)] = await visit.rows("SELECT state FROM sessions")
    token = visit.stage.services.stores.vault.unseal(sealed).split('"bank_token":"')[1].split('"')[0]
    await visit.stage.services.banks.customer(visit.tenant, token).logout()
    reply = await visit.say(turn)
    assert (reply.signed_in, "lapsed" in reply.text, await visit.transcript()) == (False, True, [])
    after = (await visit.sign_in()).text
    assert ("$2,000.00" in after, "Maria" in after) == (turn != "yes", False)


async def test_a_fresh_single_sign_on_opens_what_a_code_cannot(stage, servers):
    key = ec.generate_private_key(ec.SECP256R1())
    public = jwt.algorithms.ECAlgorithm.to_jwk(key.public_key(), as_dict=True) | {"kid": "k", "alg": "ES256"}

    async def keys(_):
        return web.json_response({"keys": [public]})

    async with (
        serving(keys) as url,
        running_bank(
            servers.bank_database_url, bank_sso_jwks_url=url, bank_sso_issuer="i", bank_sso_audience="a"
        ) as bank,
    ):
        rules = {
            "fresh_sign_on_above": 100,
            "single_sign_on": {"issuer": "i", "audience": "a", "jwks_url": url},
        }
        visit = await Visit.begin(stage, bank.url, signed_in=False, sign_in=rules)
        customer = await bank.add_customer()
        visit.account, visit.code = customer.accounts[0].account_number, customer.online_code
        claims = {"iss": "i", "aud": "a", "sub": visit.account, "jti": uuid4().hex, "iat": datetime.now(UTC)}
        assertion = jwt.encode(claims | {"exp": time.time() + 120}, key, "ES256", {"kid": "k"})

        await visit.sign_in()
        assert (await visit.say("Send 200 dollars to Maria")).expects == "single_sign_on"
        await visit.press(await visit.banker.sign_in_with_assertion(visit.session, assertion))
        with pytest.raises(SignInRefused):
            await visit.banker.sign_in_with_assertion(visit.session, assertion)

        visit.clock.advance(240)
        asked = await visit.say("Send 300 dollars to Maria")
        visit.clock.advance(90)
        assert (await visit.press(asked)).expects == "single_sign_on"
        assert (await bank.balances(customer))[0] == "2250.75"
