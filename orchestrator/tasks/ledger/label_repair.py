"""The model's labels, with what it couldn't know or has missed: it has never seen this customer's record."""

from dataclasses import replace

from rapidfuzz.distance import OSA

from orchestrator.tasks.kit.errand import Errand
from orchestrator.tasks.kit.subject_names import is_a_numbered_check, is_their_loan
from orchestrator.tasks.kit.subjects import is_an_account, is_one_name
from orchestrator.tasks.kit.wording import Wording
from orchestrator.tasks.ledger.direction import is_paid
from orchestrator.tasks.ledger.measures import is_of_one_entry
from orchestrator.tasks.ledger.query import Query
from orchestrator.tasks.ledger.slots import MEASURES, TOPICS
from orchestrator.understanding.accounts import read_account
from orchestrator.understanding.amounts import read_amount_range
from orchestrator.understanding.calendar_meanings import MONTHS, DateRange
from orchestrator.understanding.categories import as_a_loan
from orchestrator.understanding.date_ranges import read_stretch
from orchestrator.understanding.labels import Mark, Role
from orchestrator.understanding.meaning import Meaning, Span
from orchestrator.understanding.periods import is_a_step_back, read_period
from orchestrator.understanding.unresolved import Unresolved
from orchestrator.understanding.usage import WordUsage, words_before
from orchestrator.understanding.words import WORD, bare, word_set

_TOLD_BY_A_WORD: set[Mark] = {"average", "largest", "smallest"}
_NAMES: tuple[Role, ...] = ("subject", "account", "to", "from")
_DECLINED = word_set("declined declines rejected denied")
_BEFORE_A_TIME, _AFTER_A_TIME = word_set("that this last"), word_set("ago back")
_UNITS = word_set("day week month quarter year")
_BEFORE_PAID, _AFTER_PAYING = word_set("get got gotten getting been i last"), word_set("back into to out off")
_SHORTEST_SLIP, _MOST_CHARACTERS = 5, 600
_MOST_SPANS, _YEARS_ASKED_ABOUT = 12, 10


async def mended(errand: Errand, said: Meaning, usage: WordUsage) -> Meaning:
    if not said.spans[_MOST_SPANS:]:
        said = await _with_whole_names(errand, _with_pay(_with_months(said)))
        said = _without_directions(_with_whole_times(said))
        for at in range(len(said.spans)):
            said = await _in_its_role(errand, said, at)
    said = replace(said, marks=(*said.marks, *sorted(_marks_told(said, usage))))
    if said.intent in ("detail", "insights") and _is_ahead(said, errand.say):
        said = replace(said, marks=(*said.marks, "cover"))
    return _of_declined(said, usage)


def _is_ahead(said: Meaning, say: Wording) -> bool:
    """ "And next week?" can only be about what is yet to go out."""
    return any(
        isinstance(read_period(each, say.today, say.tenant.locale), Unresolved)
        and isinstance(ahead := read_stretch(each, say.today, say.tenant.locale), DateRange)
        and ahead.start > say.today
        for each in said.named("date")[-1:]
    )


def _with_months(said: Meaning) -> Meaning:
    """Misspelled or possessive. "December's rent" has its date even in a story."""
    for found in reversed([*WORD.finditer(said.text, 0, _MOST_CHARACTERS)]):
        word, (start, end) = bare(found[0]), found.span()
        within = next((each for each in said.spans if each.start <= start < each.end), None)
        is_a_date = within is not None and within.role == "date"
        is_long = is_a_date and len(word) >= _SHORTEST_SLIP
        month = next((each for each in MONTHS if word == f"{each.lower()}s"), None)
        month = month or next(
            (each for each in MONTHS if is_long and OSA.distance(word, each.lower()) == 1), None
        )
        is_its_own = any(0 <= each.start - end <= 1 for each in said.spans_of("subject"))
        is_free = not said.spans_of("date") and (not within or within.role == "aside")
        if not month and is_its_own and is_free and word.title() in MONTHS and word != "may":
            month = word.title()
        if month and is_a_date:
            said = said.reworded(Span("date", start, end), month)
        elif month and is_free and (is_its_own or not within):
            said = _marked(said, Span("date", start, end)).reworded(Span("date", start, end), month)
    return said


def _with_pay(said: Meaning) -> Meaning:
    """Whoever "was paid" asks about pay, and not about any deposit."""
    if not said.has("money_in") or said.has("money_out", "net", "share") or said.spans_of(*_NAMES, "amount"):
        return said
    for before, found, after in zip(
        words := [*WORD.finditer(said.text)], words[1:], [*words[2:], None], strict=False
    ):
        is_passive = bare(before[0]) in _BEFORE_PAID and not (after and bare(after[0]) in _AFTER_PAYING)
        if bare(found[0]) == "paid" and is_passive:
            return _marked(said, Span("subject", *found.span())).reworded(
                Span("subject", *found.span()), "pay"
            )
    return said


def _marked(said: Meaning, new: Span) -> Meaning:
    """An aside gives way to it."""
    spans = [each for each in said.spans if each.end <= new.start or new.end <= each.start]
    for each in said.spans:
        parts = (each._replace(end=new.start), each._replace(start=new.end)) if each not in spans else ()
        spans += [part for part in parts if said.text[part.start : part.end].strip()]
    return replace(said, spans=tuple(sorted([*spans, new], key=lambda each: each.start)))


def _of_declined(said: Meaning, usage: WordUsage) -> Meaning:
    """The model has no mark for it. "Did it go through or was it declined?" is an ordinary search."""
    words = {*bare(said.keeping("subject")).split()}
    is_only_those = not (words & {"or", *usage.ruling_out} or {*TOPICS} & {*said.marks})
    if not (words & _DECLINED and is_only_those and said.intent in ("transactions", "detail")):
        return said
    spans = [span for span in said.spans if _DECLINED.isdisjoint(bare(said.words_of(span)).split())]
    return replace(said, spans=tuple(spans), marks=(*said.marks, "declined"))


def in_view_of(last: Query, said: Meaning) -> Meaning:
    """ "The next one" and "the same as usual" are of whatever was just asked about."""
    meant = {"usual": "more" if is_of_one_entry(last) else "compare"}
    is_of_a_bill = last.flow not in ("in", "both") or any(each.is_a_debt for each in last.accounts)
    if is_of_a_bill and (last.selection.wanted or last.accounts) and not said.has("money_in"):
        meant["payday"] = "recurring"
    is_bare = said.intent == "detail" and not said.spans_of("subject")
    return replace(said, marks=tuple(meant.get(each, each) for each in said.marks)) if is_bare else said


def missed_marks(said: Meaning, usage: WordUsage) -> list[tuple[str, Mark]]:
    """Words that the examples have only with one measure, where the model gave none."""
    if {*MEASURES, *TOPICS} & {*said.marks} or said.spans_of("amount"):  # "at least 50"
        return []
    words = bare(said.keeping()).split()
    return [(word, mark) for word in words for mark in usage.marks.get(word, ()) if mark in MEASURES]


def _marks_told(said: Meaning, usage: WordUsage) -> set[Mark]:
    told = {mark for _, mark in missed_marks(said, usage)} & _TOLD_BY_A_WORD
    words = bare(said.keeping()).split()
    has_first = any(word == "first" or "first" in usage.marks.get(word, ()) for word in words[1:])
    if said.has("latest") and "and" in words[1:] and has_first:  # both ends
        told.add("first")
    is_only_those = "and" not in words and usage.ruling_out.isdisjoint(words) and not said.has("money_in")
    if said.intent != "spending" and "purchases" in words and is_only_those:
        told.add("purchases")
    if said.has("whether") and "before" in words and not said.spans_of("date"):  # "have I been there before?"
        told.add("count")
    return told - {*said.marks}


async def _with_whole_names(errand: Errand, said: Meaning) -> Meaning:
    """Two spans side by side may be one merchant, kind or account."""
    spans: list[Span] = []
    for span in said.spans:
        last = spans[-1] if spans else None
        if last and {last.role, span.role} <= {*_NAMES} and _gap(said, last, span) in ("", "and", "&"):
            name = said.text[last.start : span.end]
            if await is_one_name(errand, name):
                span = Span("subject", spans.pop().start, span.end)
            elif not _gap(said, last, span) and is_an_account(name) and not read_account(name)[1:]:
                span = Span(last.role, spans.pop().start, span.end)
        spans.append(span)
    return replace(said, spans=tuple(spans))


def _gap(said: Meaning, one: Span, following: Span) -> str:
    return said.text[one.end : following.start].strip().lower()


def _with_whole_times(said: Meaning) -> Meaning:
    """A span may lack the word that places it, as in "[two weeks] back". "The one before" has no date."""
    spans: list[Span] = []
    for span, following in zip(said.spans, [*said.spans[1:], None], strict=False):
        if span.role == "date":
            if bare(said.words_of(span)) in ("that", "before that") and is_a_step_back(said.text):
                continue
            before = said.text[spans[-1].end if spans else 0 : span.start].split(" ")[-2:]
            after = said.text[span.end : following.start if following else None].split(" ")[:2]
            if before[1:] == [""] and before[0].lower() in _BEFORE_A_TIME and _is_a_unit(said, span):
                span = span._replace(start=span.start - len(before[0]) - 1)
            endings = _UNITS if bare(said.words_of(span)) in _BEFORE_A_TIME else _AFTER_A_TIME
            if after[0] == "" and (word := after[-1].rstrip(",.?!")).lower() in endings:
                span = span._replace(end=span.end + len(word) + 1)
        spans.append(span)
    return replace(said, spans=tuple(spans))


def _without_directions(said: Meaning) -> Meaning:
    """ "My biggest credit" is money in, and no card."""
    word = "credit" if said.has("money_in") else "debit" if said.has("money_out") else None
    named = [span for span in said.spans_of("subject") if bare(said.words_of(span)).removesuffix("s") == word]
    return replace(said, spans=tuple(span for span in said.spans if span not in named))


async def _is_the_credit_card(errand: Errand, said: Meaning, span: Span) -> bool:
    """A search for one entry takes in every card. A figure must be of one account, and says which."""
    is_a_figure = said.intent == "spending" or said.has("largest", "smallest", "total", "count", "average")
    has_one = any(each.account_type == "credit_card" for each in await errand.bank.accounts())
    return is_paid(said, span) or (
        is_a_figure and has_one and span.role == "account" and not said.has("pending")
    )


def _is_a_unit(said: Meaning, span: Span) -> bool:
    return bare(said.words_of(span)) in _UNITS


async def _in_its_role(errand: Errand, said: Meaning, at: int) -> Meaning:
    """A mortgage or a car payment is an account only for those who have it here."""
    span = said.spans[at]
    name, role = said.words_of(span), span.role
    if role == "date" and name.isdecimal():
        is_a_year = 0 <= errand.say.today.year - int(name[:9]) <= _YEARS_ASKED_ABOUT
        is_a_bound = read_amount_range(" ".join([*words_before(said, span)[-2:], name]))  # "above 2000"
        role = "amount" if is_a_bound and len(name) > 2 and not is_a_year else role
    elif role not in _NAMES:
        return said
    elif (loan := as_a_loan(name)) and await is_their_loan(errand, loan):
        said, role = replace(said.reworded(span, loan), marks=(*said.marks, "money_out")), "account"
    elif bare(name) in ("card", "my card", "the card") and await _is_the_credit_card(errand, said, span):
        said, role = said.reworded(span, "credit card"), "account"
    elif role == "account" and read_account(name)[0].kind == "loan":
        role = role if await is_their_loan(errand, name) else "subject"
    elif role == "account" and is_a_numbered_check(name):
        role = "subject"
    elif role == "subject" and bare(name).title() in MONTHS and not await is_one_name(errand, name):
        role = "date"
    return replace(said, spans=(*said.spans[:at], said.spans[at]._replace(role=role), *said.spans[at + 1 :]))
