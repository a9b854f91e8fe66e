"""How the banker gives a passage of the documents, and offers its rest or one that only comes near."""

from dataclasses import replace

from orchestrator.tasks.kit.answer import Answer, Offer, offer_a_person
from rag.results import DocumentAnswer, Nearest

NEAREST, REST = "nearest", "rest"
"""The picks that a yes to each offer stands for."""
NOT_FOUND = "I don't know. I couldn't find that in the bank's documents."


def quote(found: DocumentAnswer, intent: str, *, or_a_person: bool) -> Answer:
    frame = offer_a_person("") if or_a_person else Answer("")
    if found.rest:
        more = Offer(intent, picks=((REST, found.question),))
        frame = replace(frame, question="Would you like to hear more?", offers=[more], suggestions=["Yes"])
    return replace(frame, text=found.text, citations=found.citations, public=True)


def offer(nearest: Nearest, intent: str) -> Answer:
    """`intent` is what a yes starts."""
    stop = "" if nearest.heading.endswith(("?", ".", "!")) else "."
    return Answer(
        "I don't know.",
        "apologetic",
        question=f"The nearest I found is “{nearest.heading}”{stop} Would you like to hear it?",
        offers=[Offer(intent, picks=((NEAREST, nearest.answer.question),))],
        suggestions=["Yes", "Talk to a person"],
    )


def read_out(found: DocumentAnswer | Nearest | None) -> Answer:
    """The documents may have changed since the offer."""
    if found is None:
        return offer_a_person(NOT_FOUND)
    if isinstance(found, DocumentAnswer):
        return Answer(found.text, citations=found.citations, public=True)
    text, heading = found.answer.text, f"“{found.heading}”"
    if heading not in text:
        text = f"On {heading}, the bank's documents say: {text}"
    return Answer(text, citations=found.answer.citations, suggestions=["Talk to a person"], public=True)
