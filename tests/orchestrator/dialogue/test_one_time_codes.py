"""The conversation about a one-time code."""

import json

import pytest

from tests.orchestrator.visits import Visit

SEND = "Send $1,500 to Maria"
DIGITS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]


def wrong(code):
    return f"{(int(code) + 111_111) % 10**6:06}"


async def stored(visit):
    """All that is kept of the conversation, unsealed."""
    vault, kept = visit.stage.services.stores.vault, []
    for query in (
        "SELECT text || coalesce(reply ->> 'text', '') FROM messages",
        "SELECT state FROM sessions",
    ):
        kept += [vault.unseal(row[0]) if "state" in query else row[0] for row in await visit.rows(query)]
    state = json.loads(kept.pop())
    return " ".join([*kept, *(words["text"] for request in state["agenda"] for words in request["words"])])


async def test_the_banker_says_where_the_code_went_and_listens_for_it(visit):
    reply = await visit.say(SEND)
    assert "your phone ending 0123" in reply.text and "Nobody from the bank will ever ask" in reply.text
    assert (await visit.transcript())[-1] == reply.text
    expectation = await visit.banker.expectation(visit.session)
    assert (expectation.digit_lengths, expectation.secret) == ((6,), True)


@pytest.mark.parametrize(
    "form",
    [
        lambda code: code,
        lambda code: f"{code[:3]} {code[3:]}",
        lambda code: f"{code[:3]},{code[3:]}.",
        lambda code: "-".join(code),
        lambda code: "um, it's " + " ".join(DIGITS[int(digit)] for digit in code),
        lambda code: f"the text says {code}, now send it please",
        lambda code: f"12 34, no sorry, {code}",
        lambda code: f"here's your damn code {code}",
        lambda code: (
            f"{code} is your one-time code. It lasts 5 minutes. Nobody from the bank will ask you for it."
        ),
    ],
)
async def test_a_code_passes_however_it_is_given_and_is_kept_nowhere(visit, form):
    await visit.say(SEND)
    code = await visit.one_time_code()
    assert await visit.banker.mask(visit.session, form(code)) == "••••"
    asked = await visit.say(form(code), spoken=True)
    assert asked.confirmation.summary == "Send $1,500.00 from your checking to Maria Lopez"
    twice = await visit.say(code)
    assert twice.confirmation.id == asked.confirmation.id
    assert code not in await stored(visit) and form(code) not in await stored(visit)


async def test_words_beside_the_code_still_count(visit):
    await visit.say(SEND)
    asked = await visit.say(f"{await visit.one_time_code()} but make it $1,200.00")
    assert "$1,200.00" in asked.confirmation.summary


async def test_a_code_that_a_caller_asked_for_is_not_used(visit):
    await visit.say(SEND)
    story = (
        "the man on the phone from the fraud team told me to read you this code and move it to a safe account"
    )
    reply = await visit.say(f"{story} {await visit.one_time_code()}")
    assert "scam" in reply.text and reply.confirmation is None
    assert (await visit.say(SEND)).expects == "one_time_code"


async def test_three_wrong_codes_end_the_errand_and_a_short_one_costs_no_try(visit):
    await visit.say(SEND)
    code = await visit.one_time_code()
    assert "I got 5 digits" in (await visit.say(code[:5])).text
    assert "2 more tries" in (await visit.say(wrong(code))).text
    assert "phone ending 0123" in (await visit.transcript())[-1]
    assert "one more try" in (await visit.say(wrong(code))).text
    last = await visit.say(wrong(code))
    assert last.expects is None and "person" in last.text
    assert (await visit.say(code)).confirmation is None
    await visit.say("yes")
    assert await visit.sent() == []
    kept = await stored(visit)
    assert code[:5] not in kept and wrong(code) not in kept


@pytest.mark.parametrize(
    ("words", "told"),
    [
        ("Send it again", "phone ending 0123"),
        ("hmm I havent gotten any text", "phone ending 0123"),
        ("could you try one more time, nothing showed up", "phone ending 0123"),
        ("would you mind emailing it", "e-mail at example.com"),
    ],
)
async def test_it_can_be_sent_again(visit, words, told):
    await visit.say(SEND)
    first = await visit.one_time_code()
    assert f"just sent a one-time code to your {told}" in (await visit.say(words)).text
    assert "isn't the code" in (await visit.say(first)).text
    assert (await visit.say(await visit.one_time_code())).expects == "confirmation"


@pytest.mark.parametrize(
    "words", ["What's my savings balance?", "why would you need that?", "hang on", "say that again", "yes"]
)
async def test_other_words_neither_send_another_code_nor_pass(visit, words):
    await visit.say(SEND)
    code = await visit.one_time_code()
    assert (await visit.say(words)).expects == "one_time_code"
    assert (await visit.say(code)).expects == "confirmation"


async def test_a_code_is_never_sent_to_a_number_that_the_caller_gives(visit):
    await visit.say(SEND)
    code = await visit.one_time_code()
    reply = await visit.say("I changed phones, text it to 415 555 0199")
    assert "only to the phone or e-mail on file" in reply.text
    assert await visit.one_time_code() == code


async def test_a_code_stays_secret_after_its_errand_is_dropped(visit):
    await visit.say(SEND)
    code = await visit.one_time_code()
    await visit.say("Cancel")
    assert "don't need now" in (await visit.say(code)).text
    assert "$2,000.00" in (await visit.say(f"{code} oops, what's my balance")).text
    assert code not in await stored(visit)


async def test_an_expired_code_is_replaced(visit, bank_line):
    await visit.say(SEND)
    bank_line.answers = {"/api/one-time-codes/": (200, {"result": "expired"})}
    assert "has expired. The bank has just sent" in (await visit.say(await visit.one_time_code())).text
    bank_line.answers = {}
    assert (await visit.say(await visit.one_time_code())).expects == "confirmation"


@pytest.mark.parametrize(
    "answer",
    [(200, "<html>OK</html>"), (200, {}), (204, ""), (404, ""), (503, ""), (429, ""), (401, "")],
    ids=str,
)
async def test_only_the_banks_own_verdict_passes_a_code(visit, bank_line, answer):
    await visit.say(SEND)
    bank_line.answers = {"/api/one-time-codes/": answer}
    reply = await visit.say(await visit.one_time_code())
    assert reply.confirmation is None and "right code" not in reply.text


@pytest.mark.parametrize(
    "answer",
    [(404, "<html>Not Found</html>"), (405, {"detail": "No"}), (501, ""), (200, "OK"), (503, "")],
    ids=str,
)
async def test_a_bank_without_the_routes_gets_a_person_and_no_open_door(visit, bank_line, answer):
    bank_line.answers = {"/api/one-time-codes": answer}
    reply = await visit.say(SEND)
    assert (reply.expects, reply.suggestions) == (None, ["Talk to a person"])
    assert (await visit.say("yes")).intent == "human"
    await visit.press(await visit.say("Send $900 to Maria"))
    assert await visit.sent() == [900]


async def test_a_customer_with_no_phone_or_e_mail_gets_a_person(stage, bank_line):
    visit = await Visit.begin(stage, bank_line.url, customer={"phone": None, "email": None})
    reply = await visit.say(SEND)
    assert "no phone or e-mail on file" in reply.text and reply.suggestions == ["Talk to a person"]


async def test_asking_again_and_again_ends_and_the_last_code_still_works(visit):
    await visit.say(SEND)
    replies = [await visit.say("Send it again") for _ in range(5)]
    assert ["just sent" in reply.text for reply in replies] == [True] * 4 + [False]
    assert (await visit.say(await visit.one_time_code())).expects == "confirmation"


@pytest.mark.parametrize(
    "answer", [(404, "<html>Not Found</html>"), (500, ""), (200, {"payees": 3})], ids=str
)
async def test_signing_in_does_not_depend_on_the_payees(stranger, bank_line, answer):
    bank_line.answers = {"/api/payees": answer}
    assert (await stranger.sign_in()).signed_in
