"""Ready-made details for a bank's own tasks: a choice, a day, a number and free text."""

from collections.abc import Mapping, Sequence
from datetime import date
from functools import partial
from itertools import pairwise

from core.bank_api import Channel
from core.redaction import redact_secrets
from orchestrator.tasks.kit.details import doubt
from orchestrator.tasks.kit.errand import Detail, Doubt, Hearing
from orchestrator.tasks.kit.payment_details import objection
from orchestrator.understanding.contacts import read_email, read_phone
from orchestrator.understanding.dates import read_date, split_range, without_dates
from orchestrator.understanding.digits import read_digits
from orchestrator.understanding.numerals import with_figures
from orchestrator.understanding.unresolved import Unresolved
from orchestrator.understanding.words import bare, word_set

_LONGEST_NUMBER = 9
_CORRECTION_WORDS = 5
_RULES_OUT = word_set("not dont stop cancel quit without tired")
_REACH = 3
_ONE = word_set("a an another")
_UNITS_OF_TIME = word_set("minute hour night day week fortnight month year")


def choice(name: str, question: str, options: Sequence[str] | Mapping[str, Sequence[str]]) -> Detail[str]:
    """One of the options, named anywhere in what is said. A mapping gives each option's other names."""
    names = {
        each: option
        for option in options
        for each in (option, *(options[option] if isinstance(options, Mapping) else ()))
    }

    async def read(heard: Hearing[str]) -> str | Doubt | None:
        said, named = f" {bare(with_figures(heard.text))} ", set[str]()
        places: list[tuple[int, int, str]] = []
        for each in sorted(names, key=len, reverse=True):
            spelled = f" {bare(with_figures(each))} "
            if (at := said.rfind(spelled)) >= 0:
                places.append((at, at + len(spelled), names[each]))
                said = said.replace(spelled, f" {'_' * (len(spelled) - 2)} ")
        lead_starts = 0
        for start, end, option in sorted(places):
            named |= set() if _is_ruled_out(said[lead_starts:start]) else {option}
            lead_starts = end
        if named:
            return named.pop() if len(named) == 1 else Doubt("I can take just one.", sorted(named))
        return Doubt("That isn't one that I have.", list(options)) if heard.asked else None

    return Detail(name, f"One of: {', '.join(options)}", question, read)


def _is_ruled_out(lead: str) -> bool:
    """As in "stop the paper ones"."""
    near = lead.split()[-_REACH:]
    is_off = "off" in near and "to" not in near  # but not "off to Peru"
    return (
        is_off
        or not _RULES_OUT.isdisjoint(near)
        or " ".join(near[-2:]) in ("no more", "rather than", "instead of")
    )


def future_day(name: str, question: str, *, is_end: bool = False) -> Detail[date]:
    """Today or later: the day before any "until", or with `is_end` the one after it."""

    async def read(heard: Hearing[date]) -> date | Doubt | None:
        say, (start, end) = heard.errand.say, split_range(heard.text)
        text = (end or (start if heard.asked else "")) if is_end else start
        if heard.words.asked and not (heard.asked or is_end):  # it answers another detail's question
            return None
        day = read_date(text, say.today, say.tenant.locale, future=True, expected=heard.asked)
        return (
            doubt(day, say.full_day) if isinstance(day, Unresolved) else day or objection(heard, "wrong_date")
        )

    return Detail(name, question, question, read)


def whole_number(name: str, question: str, least: int, most: int, *, unit: str = "") -> Detail[int]:
    """Unless it was asked for, it is read only before its `unit`, or as a correction that is nothing else."""

    async def read(heard: Hearing[int]) -> int | Doubt | None:
        words = [
            word.strip(".,?!") for word in without_dates(with_figures(redact_secrets(heard.text))).split()
        ]
        own = _singular(unit.lower())
        figures = [
            ("1" if word in _ONE else word.replace(",", ""), _singular(after))
            for word, after in pairwise([*words, ""])
            if word[:1].isdecimal() or (word in _ONE and own and after == own)
        ]
        if own in _UNITS_OF_TIME and any(after in _UNITS_OF_TIME - {own} for _, after in figures):
            return Doubt(f"I need that in {own}s.")
        is_correction = heard.known is not None and not heard.words.asked and len(words) <= _CORRECTION_WORDS
        meant = [
            figure for figure, after in figures if heard.asked or (after == own if after else is_correction)
        ]
        if len(meant) != 1 or not meant[0].isdecimal():
            return Doubt("I need one whole number.") if meant and heard.asked else None
        is_within = len(meant[0]) <= _LONGEST_NUMBER and least <= int(meant[0]) <= most
        return int(meant[0]) if is_within else Doubt(f"It can be from {least:,} to {most:,}.")

    return Detail(name, question, question, read)


def _singular(noun: str) -> str:
    return noun[:-2] if noun.endswith(("xes", "ches", "shes")) else noun.removesuffix("s")


def free_text(name: str, question: str, *, longest: int = 200) -> Detail[str]:
    """The answer to the question as it was given, with secrets masked."""

    async def read(heard: Hearing[str]) -> str | Doubt | None:
        if not heard.asked:
            return None
        text = redact_secrets(" ".join(heard.text.split())).strip(" .")
        return text or None if len(text) <= longest else Doubt(f"I can take {longest:,} characters.")

    return Detail(name, question, question, read, open_ended=True)


def contact(name: str, question: str, *channels: Channel) -> Detail[str]:
    """A phone number or an e-mail address, as it is usually written."""

    async def read(heard: Hearing[str]) -> str | Doubt | None:
        if heard.words.asked and not (heard.asked or "email" in channels):  # another question's digits
            return None
        for channel in channels:
            find = (
                read_email
                if channel == "email"
                else partial(read_phone, locale=heard.errand.say.tenant.locale)
            )
            if found := find(heard.text):
                other = find(found.after)
                is_alone = not other or other.value == found.value or "not" in bare(other.before).split()
                return (
                    found.value
                    if is_alone or not other
                    else Doubt("I heard two.", [found.value, other.value])
                )
        is_garbled = heard.asked and (read_digits(heard.text) or "@" in heard.text)
        return (
            Doubt("Sorry, I didn't get all of that.")
            if is_garbled
            else objection(heard, "wrong_contact")
            if heard.known
            else None
        )

    return Detail(name, question, question, read, unmistakable=True)
