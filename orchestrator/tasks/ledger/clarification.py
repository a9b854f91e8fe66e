"""What a sentence has that its reading lacks. It is told or asked about, and never passed over."""

import re
from dataclasses import replace
from itertools import pairwise

from orchestrator.tasks.kit.answer import Answer
from orchestrator.tasks.kit.caveats import quoted
from orchestrator.tasks.kit.filters import Selection, Subject
from orchestrator.tasks.kit.wording import listed
from orchestrator.tasks.ledger.direction import PAYING
from orchestrator.tasks.ledger.label_repair import missed_marks
from orchestrator.tasks.ledger.query import UNPOSTED, Query
from orchestrator.tasks.ledger.slots import GROUPINGS, MEASURES, TOPICS
from orchestrator.understanding.meaning import Meaning, Span
from orchestrator.understanding.names import may_hold_a_name
from orchestrator.understanding.usage import WordUsage, words_before
from orchestrator.understanding.words import bare, word_set

_OWN_MARKS = {
    *MEASURES, *TOPICS, *GROUPINGS, "compare", "per_entry", "more", "overall", "money_in", "money_out",
    "purchases", "corrects", "adds", "follows", "points_back", "usual",
}  # fmt: skip
_BEFORE_A_VERB = word_set("i ive id im we weve you it they he she have has had been was am to just ever")
_OF_FIGURES = ("transactions", "spending")
_MOST_QUOTED, _SHORTHAND = 3, 3
_STANDS_IN = word_set("one ones it them those him her")
_QUANTIFIERS = word_set("either both each every whichever whatever various several entire")
_ON_IT = re.compile(r"\b(?:on|with|from) (?:it|that (?:card|account|one))\b")

NOT_SURE = Answer(
    "I'm not sure what you'd like me to work out.",
    "apologetic",
    question="Could you ask it in full, with what and when?",
    suggestions=["Show my recent transactions", "Break down my spending by category"],
)
DANGLING = replace(NOT_SURE, question="Which merchant, bill or account do you mean?")


def misgiving(said: Meaning, named: Selection | None, usage: WordUsage, *, goes_on: bool) -> Answer | None:
    """A question back, where the model's labels disagree with each other or with the words."""
    if said.intent in _OF_FIGURES and not (said.is_sure or _OWN_MARKS.issuperset(said.marks)):
        return NOT_SURE
    if not said.has("whether", "explain", "pending", "compare", "corrects"):
        for span in said.spans_of("subject", "account"):
            if usage.rules_out(said, span):
                return _in_or_out(said.words_of(span), goes_on)
    if not (named and named.wanted) or said.spans_of("subject", "to", "from", "purpose"):
        return None
    # The model gave the name no role, and "take rent out" isn't "and rent?".
    name, text = named.wanted[0].heard, bare(said.keeping())
    rest = " ".join(word for word in text.split() if not _is_in(word, named.wanted))
    is_plain = not may_hold_a_name(rest) if goes_on else usage.ruling_out.isdisjoint(text.split())
    return None if is_plain or named.excluded else _in_or_out(name, goes_on)


def is_dangling(said: Meaning, query: Query) -> bool:
    """ "How long have I been paying it?", where no question came before."""
    is_narrowed = query.selection.wanted or query.size or query.accounts or query.topic in UNPOSTED
    if is_narrowed or said.intent not in _OF_FIGURES:
        return False
    words = bare(said.keeping()).split()
    is_someone_paid = any(one in PAYING and other in _STANDS_IN for one, other in pairwise(words))
    leans = said.has("points_back") or (said.has("follows") and not _STANDS_IN.isdisjoint(words))
    is_of_it = not said.spans and any({one, other} == {"it", "cost"} for one, other in pairwise(words))
    is_of_it = is_of_it or (not said.spans and said.has("count") and "times" in words)  # times of what?
    return is_someone_paid or is_of_it or (leans and (not said.spans or bool(_ON_IT.search(bare(said.gist)))))


def points_to_an_account(said: Meaning) -> bool:
    """ "How much of my spending on it was dining?" names its subject, so "it" is something else."""
    named = said.spans_of("subject")
    is_before_it = named and _ON_IT.search(bare(said.text[: named[0].start]))
    return bool(is_before_it) and said.has("follows", "points_back")


def unplaced(said: Meaning, query: Query, usage: WordUsage) -> Answer | None:
    """With no subject found and the model unsure, a word left over may well be the subject."""
    if said.is_sure or query.selection.wanted or query.size or not (unused := _unused(said, query, usage)):
        return None
    return replace(NOT_SURE, text=f"I'm not sure what to make of {_quotes(unused)}.")


def is_idle(said: Meaning, old: Query, new: Query) -> bool:
    """A follow-up with no mark that leaves the question as it was, or asks "how much" and gets a list."""
    has_values = said.spans_of("subject", "date", "amount", "excluded")
    if has_values or {*said.marks} - {"follows", "corrects", "adds"}:
        return False
    is_no_figure = (old.measure, new.measure) == ("total", "list") and "how" in bare(said.text).split()
    return is_no_figure or (new == old and said.intent == "detail" and not new.accounts)


def _in_or_out(name: str, goes_on: bool) -> Answer:
    text = f"I'm not sure whether to count only {quoted(name)} or to leave it out."
    if not goes_on:
        return Answer(text, "apologetic", question="Could you ask it in other words?")
    words = quoted(name).strip("“”")
    return Answer(text, question="Which would you like?", suggestions=[f"Only {words}", f"Without {words}"])


def caveats(said: Meaning, query: Query, usage: WordUsage) -> tuple[str, ...]:
    """For words that may narrow the question in a way that the record doesn't show."""
    unused = _unused(said, query, usage)
    sentences = [f"I couldn't use {_quotes(unused)} here."] if unused else []
    if len(GROUPINGS.keys() & said.marks) > 1 and query.grouping != "weekday":
        sentences.append(f"I can break it down only one way at a time, and this is by {query.grouping}.")
    return tuple(sentences)


def _quotes(words: list[str]) -> str:
    return listed(map(quoted, words[:_MOST_QUOTED]), "or")


def _unused(said: Meaning, query: Query, usage: WordUsage) -> list[str]:
    unused = said.named("purpose", "condition", "repeat", "owner")
    is_of_entries = query.topic in (None, "explain", "recurring", "price_rise")
    if is_of_entries and said.intent not in ("transfer", "pay_bill"):
        unused += [said.words_of(span) for span in usage.strays(said) if _may_matter(span, said, usage)]
        unused += [word for word, _ in missed_marks(said, usage) if not said.has("compare")]
    subjects = (*query.selection.wanted, *query.selection.excluded)
    return [each for each in unused if not any(_is_in(word, subjects) for word in _telling(each))]


def _telling(words: str) -> list[str]:
    return [word for word in bare(words).split() if may_hold_a_name(word)]


def _may_matter(stray: Span, said: Meaning, usage: WordUsage) -> bool:
    """As against a verb, a typo, a date, or what only rounds off a name: "grocery runs"."""
    words, before = said.words_of(stray), words_before(said, stray)
    follows_a_name = not before and any(span.end <= stray.start for span in said.spans_of("subject"))
    is_a_verb = not _BEFORE_A_VERB.isdisjoint(before[-1:])
    is_empty = bare(words) in _QUANTIFIERS or _names_the_breakdown(bare(words), said, usage)
    is_a_slip = usage.is_a_typo(bare(words)) or _lacks_a_vowel(bare(words), usage)
    return may_hold_a_name(words) and not (
        follows_a_name or is_a_verb or is_empty or is_a_slip or _is_of_a_story(stray, said)
    )


def _lacks_a_vowel(word: str, usage: WordUsage) -> bool:
    """As in "nxt"."""
    forms = (word[:at] + vowel + word[at:] for at in range(1, len(word)) for vowel in "aeiou")
    return len(word) == _SHORTHAND and not usage.ordinary.isdisjoint(forms)


def _is_of_a_story(stray: Span, said: Meaning) -> bool:
    """The model may leave holes in an aside, or end it early."""
    asides = [each for each in said.spans if each.role == "aside" and each.end <= stray.start]
    return any(
        not said.text[each.end : stray.start].strip() and said.text[each.end - 1].isalnum() for each in asides
    )


def _names_the_breakdown(word: str, said: Meaning, usage: WordUsage) -> bool:
    """ "Breakup" and "rundown" are a verb and its particle, run together."""
    verbs = [word.removesuffix(each) for each in ("up", "down") if word.endswith(each)]
    return bool(GROUPINGS.keys() & said.marks) and not usage.ordinary.isdisjoint(verbs)


def _is_in(word: str, subjects: tuple[Subject, ...]) -> bool:
    stem = word.removesuffix("s")
    return any(stem in bare(f"{each.heard} {each.label}") for each in subjects)
