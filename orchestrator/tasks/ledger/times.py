"""The days that a question is about: several periods, those left out, and those that the calendar lacks."""

import re
from dataclasses import replace
from datetime import date, timedelta

from orchestrator.tasks.kit.caveats import quoted
from orchestrator.tasks.kit.details import PERIOD, doubt, is_a_particular_time
from orchestrator.tasks.kit.errand import Detail, Doubt, Hearing
from orchestrator.tasks.kit.filters import Selection
from orchestrator.tasks.kit.subject_names import PAY
from orchestrator.tasks.kit.transaction_kinds import PAY_SIGNS
from orchestrator.tasks.kit.wording import Wording
from orchestrator.tasks.ledger.evaluator import WEEKDAYS
from orchestrator.tasks.ledger.partial_periods import SEASONS, from_to, read_part
from orchestrator.tasks.ledger.query import When
from orchestrator.tasks.ledger.search import latest_of
from orchestrator.understanding.calendar_meanings import STEPS, whole
from orchestrator.understanding.meaning import Meaning, Span
from orchestrator.understanding.names import may_hold_a_name
from orchestrator.understanding.periods import (
    EARLIEST,
    Period,
    month_name,
    read_period,
    read_period_after,
    read_period_before,
    read_rate,
    this,
)
from orchestrator.understanding.unresolved import Unresolved
from orchestrator.understanding.usage import usage
from orchestrator.understanding.words import bare, word_set

_EVER = word_set("ever lifetime alltime history opened opening joined beginning altogether always overall")
_EVER_PHRASES = ("all time", "day one", "as far back", "in total", "on record", "the start")
_PAYDAY = PAY_SIGNS | word_set("payday pay paid")
_OPEN_ENDS = word_set("since after before until till")
_LINKS = word_set("to through thru until till -")
_BASELINES = word_set("than to with vs versus against from since")
_SKIPPED_OVER = word_set("in on the i did was it spent for during were")
_WEEKDAYS: dict[str, tuple[int, ...]] = {"weekends": (5, 6), "weekdays": (0, 1, 2, 3, 4)}
_WEEKDAYS |= {name.lower(): (at,) for at, name in enumerate(WEEKDAYS)}
_A_SEASON = re.compile(rf"\b(?:the|this|last) (?:{'|'.join(SEASONS)})\b", re.IGNORECASE)
_BARELY_BEGUN = 6
_POINTERS = word_set("since after from on that then same day")
_MOST_PERIODS = 12


async def _read_when(heard: Hearing[When]) -> When | Doubt | None:
    said, say, known = heard.meaning, heard.errand.say, heard.known or When()
    periods: list[Period] = []
    weekdays: list[int] = []
    is_ever = False
    strays = usage().strays(said) if said.spans_of("date") else []
    missed = [
        each for each in strays if read_period(f"in {said.words_of(each)}", say.today, say.tenant.locale)
    ]
    if not said.spans_of("date") and (season := _A_SEASON.search(said.text)):
        is_free = all(each.end <= season.start() or season.end() <= each.start for each in said.spans)
        missed += [Span("date", *season.span())] * is_free
    story = " ".join(said.words_of(span) for span in said.spans if span.role == "aside")
    told = read_period(story, say.today, say.tenant.locale)
    phrases = _phrases(said, missed, say) or ([("", said.text)] if heard.asked and not said.spans else [])
    for lead, phrase in phrases[:_MOST_PERIODS]:
        if days := [
            day for word in bare(phrase).split() for day in _WEEKDAYS.get(word, ()) if "'" not in phrase
        ]:
            weekdays += days
            continue
        # In "April was odd. What did I spend that month?" the story has the date.
        other = told if isinstance(told, Period) and bare(phrase) == f"that {told.unit}" else known.only
        reading = await _period(heard, lead, phrase, next(reversed(periods), other), is_alone=not phrases[1:])
        if isinstance(reading, Doubt):
            return reading
        if reading and reading.start.year == EARLIEST.year and reading.end >= say.today:
            is_ever = True
        elif reading:  # "this November against last November" are two
            periods.append(
                a_year_before(reading, say) if reading in periods and said.has("compare") else reading
            )
    is_an_end = said.has("first") and said.has("latest")  # "the first and the last" isn't the 1st
    if not (phrases or is_an_end) and read_rate(said.text) != "weekday":
        reading = await PERIOD.read(Hearing(heard.words, heard.asked, known.only, heard.errand, said))
        if isinstance(reading, Doubt) and any(map(str.isdecimal, said.text)):
            return reading
        # Where the model sees no date, "before those" or "in a week" is none.
        periods = [reading] if isinstance(reading, Period) else []
    skipped = _skipped(said, say)
    if not (periods or weekdays or skipped or is_ever):
        return None
    if said.has("compare") and len(periods) == 1:
        periods = _with_its_rival(periods[0], phrases[0][0] if phrases else "", heard)
    elif periods and said.has("adds"):
        periods = [*known.periods, *periods]
    elif not (periods or is_ever):
        periods, skipped = [*known.periods], [*known.skipped, *skipped]
    # In "May, sorry, June" the one is only taken back.
    skipped = [one for one in skipped if not periods or any(_is_within(one, each) for each in periods)]
    return When(tuple(dict.fromkeys(periods)), tuple(skipped), tuple(sorted({*weekdays})))


WHEN = Detail("period", "Past days or ranges of days, or 'ever'", PERIOD.question, _read_when)


def _phrases(said: Meaning, missed: list[Span], say: Wording) -> list[tuple[str, str]]:
    """Each time named, after the word that leads to it. Two spans may be one range, and one a list."""
    joined: list[tuple[str, str]] = []
    end = 0
    for span in sorted([*said.spans_of("date", "until", "subject"), *missed], key=lambda each: each.start):
        if span.role == "subject" and bare(said.words_of(span)) not in _WEEKDAYS:
            continue
        between, words = said.text[end : span.start].strip().lower(), said.words_of(span)
        lead = next((word for word in reversed(bare(between).split()) if word not in _SKIPPED_OVER), "")
        is_a_range = joined and between == "and" and "between" in " ".join(joined[-1]).lower()
        if joined and (is_a_range or (between in _LINKS and not said.has("compare"))):
            joined[-1] = (joined[-1][0], f"{joined[-1][1].removeprefix('between ')} to {words}")
        elif joined and between in ("", "of") and joined[-1][1].lower() not in _WEEKDAYS:
            joined[-1] = (joined[-1][0], " ".join(filter(None, [joined[-1][1], between, words])))
        else:
            joined.append((lead, words))
        end = span.end
    return [(lead, part) for lead, phrase in joined for part in _listed_in(lead, phrase, say)]


def _listed_in(lead: str, phrase: str, say: Wording) -> list[str]:
    """ "March and May 2025" is without April."""
    text = phrase.lower()
    for joint in (" and ", " or ", " vs ", " versus "):
        text = text.replace(joint, ",")
    parts = [part.strip().removeprefix("in ") for part in text.split(",") if part.strip()]
    if len(parts) < 2 or "between" in f"{lead} {text}" or any(part[:1].isdecimal() for part in parts):
        return [phrase]
    if (year := parts[-1].split()[-1]).isdecimal() and len(year) == 4:
        parts = [f"{part} {year}" if part.isalpha() else part for part in parts]
    return parts if all(read_period(part, say.today, say.tenant.locale) for part in parts) else [phrase]


async def _period(
    heard: Hearing[When], lead: str, phrase: str, other: Period | None, *, is_alone: bool
) -> Period | Doubt | None:
    say, text = heard.errand.say, bare(phrase)
    said = text.split()
    if other and (
        pointed_to := _pointed_to([lead, *said], other, say) or read_period_after(text, other, say.today)
    ):
        return pointed_to
    if len(said) == 2 and said[0] == "that" and said[1] in STEPS:
        return Doubt(f"I can't tell which {said[1]} you mean.")
    if said == ["last"] and other:
        return other.previous()
    if text.endswith(("last year", "a year ago")) and {"same", "time"} & {*said}:
        return a_year_before(other or this("month", say.today), say)
    if is_payday(phrase):
        return await _by_pay(heard, phrase)
    if part := read_part(phrase, say):
        return from_to(part.start, say.today, say) if "since" in (lead, said[0]) else part
    is_open = lead in _OPEN_ENDS and not (heard.meaning.has("compare") and lead == "since")
    words = f"{lead} {phrase}" if is_open or lead == "between" else phrase
    reading = read_period_before(phrase, other, say.today) or read_period(words, say.today, say.tenant.locale)
    reading = reading or read_period(f"in {phrase}", say.today, say.tenant.locale)
    if not reading and is_alone and is_a_particular_time(phrase):  # it may be a part of "year to date"
        reading = read_period(heard.meaning.keeping("date"), say.today, say.tenant.locale)
    if reading:
        return doubt(reading, say.full_day) if isinstance(reading, Unresolved) else reading
    if not _EVER.isdisjoint(said) or any(each in text for each in _EVER_PHRASES) or text == "to date":
        return Period(EARLIEST, say.today, "")
    if text == "overnight":
        return from_to(say.today - timedelta(1), say.today, say)
    # Answering for all time instead would be a guess.
    is_unknown = is_a_particular_time(phrase)
    return Doubt(f"I can't tell which dates you mean by {quoted(phrase)}.") if is_unknown else None


async def _by_pay(heard: Hearing[When], phrase: str) -> Period | Doubt:
    """ "Since my May paycheck" starts with that one, and "out of my May salary" is of May."""
    say = heard.errand.say
    around = {*bare(heard.meaning.text.partition(phrase)[0]).split()[-2:], *bare(phrase).split()}
    if {"before", "until"} & around:
        return Doubt(f"I can't tell which dates you mean by {quoted(phrase)}.")
    rest = [each for each in phrase.lower().split() if bare(each) not in (*_PAYDAY, *_OPEN_ENDS, "my", "the")]
    named = read_period(f"in {' '.join(rest)}".removesuffix("'s"), say.today, say.tenant.locale)
    periods = (named,) if isinstance(named, Period) else ()
    if periods and periods[0].unit != "day" and _OPEN_ENDS.isdisjoint(around):
        return periods[0]
    if not (pay := await latest_of(heard.errand, Selection((PAY,)), "in", When(periods))):
        return Doubt("I can't find that pay among your transactions.")
    day = say.day_of(pay.transaction_date)
    return Period(day, say.today, f"since you were paid {say.when(day)}")


def points_to_a_day(said: Meaning, unit: str = "day") -> bool:
    """ "Since then" and "that day", or that other `unit`."""
    return any({*bare(span).split()} <= {*_POINTERS, unit} for span in said.named("date"))


def _pointed_to(said: list[str], other: Period, say: Wording) -> Period | None:
    """`said` begins with the word that leads to the phrase."""
    if not _POINTERS.issuperset(word for word in said[1:] if word not in (other.unit, "time", "period")):
        return None
    if "day" in said and other.start != other.end:
        return None
    if {"since", "after", "from"}.isdisjoint(said if "then" in said else said[:2]) or "same" in said:
        return other
    start = other.start if other.start == other.end else other.end + timedelta(1)
    return from_to(start, say.today, say) if start <= say.today else None


def is_to_date(said: Meaning) -> bool:
    """ "So far", with no period beside it."""
    text = f" {bare(said.gist)} "
    return any(f" {each} " in text for each in ("so far", "ever", "to date", "all time"))


def on_the_day(day: date, say: Wording) -> Period:
    return Period(day, day, say.when(day), "day")


def is_payday(span: str) -> bool:
    return not _PAYDAY.isdisjoint(bare(span).split())


def _skipped(said: Meaning, say: Wording) -> list[Period]:
    spans = [span for span in said.named("excluded")[:_MOST_PERIODS] if not may_hold_a_name(span)]
    readings = [read_period(span, say.today, say.tenant.locale) for span in spans]
    return [each for each in readings if isinstance(each, Period)]


def _with_its_rival(period: Period, lead: str, heard: Hearing[When]) -> list[Period]:
    """ "More than in May" sets May against the period in hand, or else against the present one."""
    today = heard.errand.say.today
    if heard.meaning.named("subject")[1:] or heard.meaning.named("account")[1:]:
        return [period]
    if heard.known and heard.known.periods and heard.known.periods[0] != period:
        return [heard.known.periods[0], period]
    if (lead in _BASELINES or heard.meaning.has("follows")) and period.unit and period.end < today:
        is_earlier = period.unit == "month" and period.end < month_in_hand(today).start
        return [month_in_hand(today) if is_earlier else this(period.unit, today), period]
    return [period]


def _is_within(part: Period, period: Period) -> bool:
    return part.start <= period.end and period.start <= part.end and part != period


def month_in_hand(today: date) -> Period:
    """For a question that names none. A month's first days say nothing about it."""
    month = this("month", today)
    return month if today.day > _BARELY_BEGUN else replace(month.previous(), label="last month")


def before(period: Period, say: Wording) -> Period:
    """By its name, where "the month before" would be unclear beside another."""
    earlier = period.previous()
    if earlier.label.startswith("the ") and earlier.unit == "month":
        return replace(earlier, label=f"in {month_name(earlier.start, say.today)}")
    return earlier


def a_year_before(period: Period, say: Wording) -> Period:
    start = period.start - STEPS["year"]
    if period.unit == "month":
        return Period(start, whole("month", start).end, f"in {month_name(start, say.today)}", "month")
    return from_to(start, period.end - STEPS["year"], say)
