"""Which words are a question to the bank's documents, where the router alone would get it wrong."""

import math
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from orchestrator.dialogue.commands import AskDocuments
from orchestrator.dialogue.interpretation import View
from orchestrator.interpreters.utterance import RoutedWords
from orchestrator.understanding.accounts import read_dispute_reason
from rag.library import LibraryUnavailable

_SHORTEST_QUESTION_WORDS = 2
_SURE_ENOUGH_TO_OVERRULE = 0.9
_ASKS_FOR_ADVICE = re.compile(
    r"\b(?:how (?:do|can|should|would) (?:i|you|we)|what (?:should|can) i do|best way to)\b", re.IGNORECASE
)
_ASKS_FOR_FACTS = re.compile(r"\W*(?:what|how|why|when|where|who|which|tell me about|explain)", re.IGNORECASE)
_ASKS_WHO_PAYS = re.compile(r"\W*(?:am i|will i be|would i be) (?:responsible|liable)\b", re.IGNORECASE)
_ASKS_HOW_IT_WORKS = re.compile(
    r"\W*(?:why (?!do(?:n['’]?t| not) you\b|not\b)|how come|what happens|what(?:['’]s| is) the best way"
    r"|(?:how (?:long|soon|quickly)|when) (?:will|would|do|does|until|before)\b)",
    re.IGNORECASE,
)
_ENDS_ON_A_TOPIC = re.compile(r"\b(?:about|against|for|from|of|on) \w+$", re.IGNORECASE)
_A_CLAUSE = re.compile(
    r"^(?:my|the)\b|\b(?:i|is|was|are|were|has|have|got|some(?:one|body))\b", re.IGNORECASE
)
_THE_BANKS_DETAILS = re.compile(
    r"(?!.*\b(?:my|mine|for me|on file)\b)"
    r".*\b(?:your|the bank['’]?s) (?:\w+ ){0,2}(?:number|address|e-?mail)\b",
    re.IGNORECASE,
)
_NAMES_NO_SUBJECT = re.compile(
    r"(\w+\W+){0,2}(is there (a|any) (fee|charge)|any fees?|(does|will) (it|that|this) cost( me)?( anything)?"
    r"|is (it|that|this) free|how long (does|will) (it|that|this) take)( for (it|that|this))?\W*",
    re.IGNORECASE,
)


def ask(view: View, text: str) -> AskDocuments:
    """ "Is there a fee?" is about the request in hand."""
    task = view.context.tasks.get(view.state.agenda[0].intent) if view.state.agenda else None
    return AskDocuments(
        f"{text.rstrip('?. ')} to {task.goal}?" if task and _NAMES_NO_SUBJECT.fullmatch(text) else text
    )


def rejoined(parts: Sequence[RoutedWords]) -> Sequence[RoutedWords]:
    """ "What's the policy on fraud and unauthorized charges?" is one question, and reports no charge."""
    if [part.intent for part in parts] != ["question", "dispute"]:
        return parts
    question, rest = parts
    if _ENDS_ON_A_TOPIC.search(question.text) and rest.asks_nothing and not _A_CLAUSE.search(rest.text):
        return [replace(question, text=f"{question.text} and {rest.text}")]
    return parts


async def claimed_by_the_documents(view: View, said: RoutedWords) -> AskDocuments | None:
    """A bank's documents may cover what the router has never heard of, so they get a try at its doubts."""
    candidates = said.route.candidates
    doubtful = said.intent == "unclear" or (said.intent == "off_topic" and "question" in candidates)
    may_be_a_question = "question" in candidates or not (candidates or said.is_brief_detail)
    if len(said.text.split()) < _SHORTEST_QUESTION_WORDS:
        return None
    # To the router, the bank's phone number is much like the customer's.
    is_about_the_bank = said.intent == "profile" and bool(_THE_BANKS_DETAILS.match(said.text))
    if is_about_the_bank or (doubtful and may_be_a_question):
        least_confidence = 0.0
    elif _is_worded_as_a_question(said) or _is_about_an_action(view, said):
        least_confidence = _SURE_ENOUGH_TO_OVERRULE
    elif said.intent in ("off_topic", "unclear", "help", "refused"):
        least_confidence = math.inf  # only the bank's own FAQ overrules these
    else:
        return None
    is_claimed = is_about_the_bank or (said.intent == "unclear" and candidates == ("question",))
    with suppress(LibraryUnavailable):
        found = await view.look_up(said.text)
        is_claimed = is_claimed or bool(
            found and (found.from_faq or found.passages[0].confidence >= least_confidence)
        )
    return AskDocuments(said.text) if is_claimed else None


def _is_worded_as_a_question(said: RoutedWords) -> bool:
    """Of words that the router misplaces: "what's the carbon offset?", "how do I use a reload pack?"."""
    if said.intent == "off_topic" and _ASKS_FOR_FACTS.match(said.text):
        return True
    if said.intent == "dispute" and _ASKS_WHO_PAYS.match(said.text):
        return True
    return said.intent in ("off_topic", "unclear", "refused") and bool(_ASKS_FOR_ADVICE.search(said.text))


def _is_about_an_action(view: View, said: RoutedWords) -> bool:
    """Such as "why did it log me out?", which has the words of a request and asks for nothing to be done."""
    task = view.context.tasks.get(said.intent)
    is_action = task.changes if task else said.intent in ("sign_in", "sign_out")
    # "Why was I charged twice?" is a complaint, and a customer's own dispute has a date of its own.
    if said.intent == "dispute" and (view.state.customer or read_dispute_reason(said.text)):
        return False
    return is_action and "question" in said.route.candidates and bool(_ASKS_HOW_IT_WORKS.match(said.text))
