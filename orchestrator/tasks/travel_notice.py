from collections.abc import Sequence
from dataclasses import replace
from datetime import date, timedelta
from typing import NamedTuple

from core.bank_api import NewTravelNotice, TravelNotice
from core.redaction import redact
from orchestrator.bank import CustomerBank
from orchestrator.tasks.kit.answer import Answer, Offer, Referent
from orchestrator.tasks.kit.caveats import last_named, quoted
from orchestrator.tasks.kit.errand import Ask, Choice, Detail, Doubt, Errand, Hearing, marked
from orchestrator.tasks.kit.task import Order, Proposal, task
from orchestrator.tasks.kit.wording import Wording, capitalized, counted, listed
from orchestrator.understanding.date_ranges import is_an_extension, read_length, read_range
from orchestrator.understanding.labels import Mark
from orchestrator.understanding.names import may_hold_a_name
from orchestrator.understanding.unresolved import Unresolved
from orchestrator.understanding.words import bare

_MOST_PLACES = 10
_LONGEST_PLACE = 60
_FURTHEST = timedelta(days=366)


class Days(NamedTuple):
    start: date | None = None
    end: date | None = None


async def _read_places(heard: Hearing[list[str]]) -> list[str] | Doubt | None:
    said = heard.meaning
    spans = said.named("place") or [said.keeping("to", "subject").replace("_", "")] * heard.asked
    places = [each.strip(" .,!") for each in spans if may_hold_a_name(each)]
    places = [redact(each.title() if each.islower() else each) for each in places]
    dropped = [*map(bare, said.named("excluded"))]
    kept = [each for each in heard.known or () if bare(each) not in dropped]
    if not places:
        return (kept or Doubt("Okay.")) if heard.known and kept != heard.known else None
    places = list(dict.fromkeys([*(kept if said.has("adds", "edit") or dropped else ()), *places]))
    if len(places) > _MOST_PLACES or max(map(len, places)) > _LONGEST_PLACE:
        return Doubt(f"I need just the places' names, and {_MOST_PLACES} at most.")
    return places


async def _read_days(heard: Hearing[Days]) -> Days | Doubt | None:
    say, known = heard.errand.say, heard.known or Days()
    text = heard.text if heard.asked else heard.meaning.keeping("date", "until")
    if known.end and is_an_extension(heard.text) and (length := read_length(text)):
        return Days(known.start, known.end + length)
    is_an_end = heard.words.part == "end" or bool(
        heard.meaning.named("until") and not heard.meaning.named("date")
    )
    found = read_range(text, say.today, say.tenant.locale, since=known.start, is_an_end=is_an_end)
    if isinstance(found, Unresolved):
        return Doubt(found.reason)
    return Days(found[0] or known.start, found[1] or known.end) if any(found) else None


async def _read_notice(heard: Hearing[str]) -> str | None:
    return heard.text if heard.words.picked else None


PLACES = Detail("destination", "Where the trip goes", "Where are you going?", _read_places, open_ended=True)
DAYS = Detail(
    "date", "The trip's first and last day", "When do you leave, and when are you back?", _read_days
)
NOTICE = Detail("notice", "Which travel notice", "Which one?", _read_notice)
_ACTIONS: dict[Mark, str] = {"cancel": "cancel", "edit": "edit"}
ACTION = marked("action", "'cancel' to remove one", "Shall I remove it?", _ACTIONS)


@task(
    "add a travel notice",
    [PLACES, DAYS, ACTION, NOTICE],
    changes=True,
    step_up="never",
    nouns=("notice", "travel notice"),
    looked_up_by="travel_notice",
    withdrawn_by="travel_notice",
    feature="travel_notices",
)
async def travel_notice(errand: Errand) -> Answer | Proposal:
    """Tells the bank of a trip, so that cards work there. Also lists, changes or removes such notices."""
    say, notices = errand.say, await errand.bank.travel_notices()
    first, action = errand.words[0], await errand.get(ACTION)
    act = first.meaning.act if first.meaning else "request"
    removes = action == "cancel" if act == "request" else act == "refuse" and not action
    if (act != "request" and not removes) or (removes and not notices):
        return _overview(notices, say)
    if removes:
        notice = await _meant(errand, notices)
        summary = f"Remove your travel notice for {_described(notice, say)}"
        order = Removal(notice_id=notice.id)
        return Proposal(
            summary, _details(notice, say), order, ("remove", "cancel", "travel notice"), cancels=True
        )

    old = await _meant(errand, notices) if action and notices else None
    places = await errand.get(PLACES, old.destinations if old else None) or await errand.need(PLACES)
    start, end = await _days(errand, old)
    new = NewTravelNotice(destinations=places, start_date=start, end_date=end)
    if any(_described(each, say) == _described(new, say) for each in notices):
        if old:
            question = "What are the new dates?"
            raise Ask(DAYS, f"Your notice is for {_described(old, say)}. {question}")
        return Answer(f"You already have a travel notice for {_described(new, say)}.")
    cards = await last_named(errand, "account")
    return Proposal(
        f"{'Change your travel notice to' if old else 'Add a travel notice for'} {_described(new, say)}",
        _details(new, say),
        Notice(notice=new, replaces=old.id if old else None),
        ("add", "set up", "put in", "change", "travel notice", "alert"),
        f"It covers all your cards, including {quoted(cards[-1])}." if cards else "",
    )


async def _days(errand: Errand, old: TravelNotice | None) -> tuple[date, date]:
    was = Days(old.start_date, old.end_date) if old else None
    today, (start, end) = errand.say.today, await errand.get(DAYS, was) or Days()
    if not start:
        raise Ask(DAYS, "When do you leave?" if end else DAYS.question, [Choice("Today", "today")])
    if not end or end < start:
        raise Ask(DAYS, "When are you back?", part="end", problem="That ends before it starts." * bool(end))
    if end > today + _FURTHEST:
        raise Ask(DAYS, DAYS.question, problem="I can note a trip that ends within a year.")
    return start, end


async def _meant(errand: Errand, notices: Sequence[TravelNotice]) -> TravelNotice:
    picked, places = await errand.get(NOTICE), {*map(bare, await errand.known(PLACES) or ())}
    there = [each for each in notices if places & {*map(bare, each.destinations)}]
    is_unknown = places and not there and await errand.get(ACTION) != "edit"
    fitting = [each for each in notices if each.id == picked] or there or notices
    if len(fitting) == 1 and (picked or not is_unknown):
        return fitting[0]
    options = [Choice(_described(each, errand.say), each.id) for each in fitting]
    question = f"Do you mean the one for {listed((each.label for each in options), 'or')}?"
    raise Ask(NOTICE, question, options, problem="I see no notice for that place." if is_unknown else "")


def _overview(notices: Sequence[TravelNotice], say: Wording) -> Answer:
    if not notices:
        return Answer("You have no travel notice.", suggestions=["Add a travel notice"])
    told = listed(f"for {_described(each, say)}" for each in notices)
    answer = Answer(f"You have {counted(len(notices), 'travel notice')}: {told}.")
    return replace(answer, it=_to_remove(notices[0])) if len(notices) == 1 else answer


def _to_remove(notice: TravelNotice) -> Referent:
    picks = ((ACTION.name, "cancel"), (NOTICE.name, notice.id))
    return Referent(("cancel", "remove", "delete"), Offer(travel_notice.name, picks=picks))


def _described(notice: TravelNotice | NewTravelNotice, say: Wording) -> str:
    return f"{listed(notice.destinations)}, from {say.day(notice.start_date)} to {say.day(notice.end_date)}"


def _details(notice: TravelNotice | NewTravelNotice, say: Wording) -> dict[str, str]:
    days = {"Leaving": say.day(notice.start_date), "Back": say.day(notice.end_date)}
    return {"Where": capitalized(listed(notice.destinations))} | days


class Notice(Order, kind="travel_notice.add", frozen=True):
    receipt = TravelNotice

    notice: NewTravelNotice
    replaces: str | None

    async def place(self, bank: CustomerBank, key: str) -> TravelNotice:
        route = ("travel-notices", self.replaces, "change") if self.replaces else "travel-notices"
        return await bank.change(key, route, TravelNotice, self.notice)

    def report(self, receipt: TravelNotice, say: Wording) -> Answer:
        text, it = (
            f"Your travel notice is for {_described(receipt, say)}. Have a good trip.",
            _to_remove(receipt),
        )
        return Answer(text, "happy", "nod", it=it, opening="Done.", undo=None if self.replaces else it.offer)


class Removal(Order, kind="travel_notice.remove", frozen=True):
    receipt = TravelNotice

    notice_id: str

    async def place(self, bank: CustomerBank, key: str) -> TravelNotice:
        return await bank.change(key, ("travel-notices", self.notice_id, "cancel"), TravelNotice)

    def report(self, receipt: TravelNotice, say: Wording) -> Answer:
        text = f"Your travel notice for {listed(receipt.destinations)} is removed."
        return Answer(text, "warm", "nod", opening="Done.")
