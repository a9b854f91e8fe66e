"""What a term means, where the bank's documents don't say."""

import json
from pathlib import Path

import pytest
import yaml

import orchestrator.glossary
from orchestrator.safety.figures import figures_in
from orchestrator.understanding.words import bare
from tests.orchestrator.llm.model_server import refuses, says

MARKED = "That's general information, not the terms of"
WITHOUT_A_MODEL = {"language_model": {"enabled": False}}
NOT_IN_THE_GLOSSARY = "What is a bridge loan?"


def explains(text, kind="general"):
    return says(json.dumps({"kind": kind, "explanation": text}))


@pytest.mark.parametrize(
    ("question", "parts"),
    [
        ("What is compound interest?", ["interest already added"]),
        ("what is a fixed deposit", ["leave untouched"]),
        ("how does a CD differ from savings?", ["leave untouched", "setting aside"]),
        ("whats amortizaton mean", ["regular payments"]),
        ("What does minimum payment mean?", ["the least you must pay"]),
    ],
)
async def test_the_glossary_needs_no_model_and_no_sign_in(open_chat, question, parts):
    reply = await (await open_chat(WITHOUT_A_MODEL)).say(question)
    assert all(part in reply.text for part in [*parts, MARKED]), reply.text
    assert (reply.intent, reply.expects, reply.citations) == ("question", None, [])


@pytest.mark.parametrize(
    "question",
    [
        "What is my available balance?",
        "What's the minimum payment?",
        "What is your APY on a CD?",
        "Do you offer a HELOC?",
        "Should I get a CD or a Roth IRA?",
        "What is a jumbo mortgage?",
        "What's the difference between a CD and a treasury bond?",
    ],
)
async def test_a_definition_is_no_answer_to_these(open_chat, question):
    assert MARKED not in (await (await open_chat(WITHOUT_A_MODEL)).say(question)).text


async def test_the_documents_come_first(open_chat, plain_services):
    chat = await open_chat(WITHOUT_A_MODEL)
    page = b"## What is compound interest?\n\nIt is interest on your interest, and we add it daily.\n"
    await plain_services.library.ingest(chat.session.tenant.id, "saving.md", page)
    reply = await chat.say("What is compound interest?")
    assert "we add it daily" in reply.text and MARKED not in reply.text


async def test_a_tenant_can_turn_it_off(open_chat, model):
    chat = await open_chat({"general_questions": False})
    for question in ("What is compound interest?", NOT_IN_THE_GLOSSARY):
        assert (await chat.say(question)).text.startswith("I don't know")
    assert not model.requests


async def test_a_model_explains_only_what_the_glossary_lacks(chat, model):
    assert MARKED in (await chat.say("What is compound interest?")).text
    assert not model.requests
    text = "A bridge loan is short-term borrowing that covers the gap until other money arrives."
    model.will(explains(text))
    assert (await chat.say(NOT_IN_THE_GLOSSARY)).text.startswith(f"{text} {MARKED}")


async def test_a_model_is_not_asked_what_this_bank_offers(chat, model):
    model.will(explains("Boat loans are offered to anyone with good credit."))
    assert (await chat.say("Do you offer boat loans?")).text.startswith("I don't know")


@pytest.mark.parametrize(
    "reply",
    [
        explains("It is a short loan. It usually costs about nine percent."),
        explains("It is a short loan with a $500 fee."),
        explains("It is a short loan, and it is free."),
        explains("We offer them to all homeowners."),
        explains("Yes, it is a short loan."),
        explains("It is a short loan, and approval is guaranteed."),
        explains("It is a short loan, and you should take one."),
        explains("It is a short loan.", kind="other"),
        explains(""),
        says("It is a short loan."),
        refuses(500),
    ],
)
async def test_a_figure_a_promise_or_advice_voids_an_explanation(chat, model, reply):
    model.will(reply)
    assert (await chat.say(NOT_IN_THE_GLOSSARY)).text.startswith("I don't know")
    assert len(model.requests) == 1


def test_entries_have_no_rate_or_fee_and_share_no_name():
    entries = yaml.safe_load(Path(orchestrator.glossary.__file__).with_name("terms.yaml").read_bytes())
    names = [name for entry in entries for name in {bare(each) for each in entry["names"]}]
    assert len(names) == len(set(names))
    for entry in entries:
        assert not {
            each for each in figures_in(entry["means"]) if each.kind != "number" and each.value != "0"
        }
        assert not {"we", "our"} & {*bare(entry["means"]).split()}
