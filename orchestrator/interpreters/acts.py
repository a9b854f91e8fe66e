"""Words that name an action without asking for it. None of them starts a change."""

from dataclasses import replace

from orchestrator.dialogue import commands as c
from orchestrator.dialogue.context import HUMAN, SIGN_OUT
from orchestrator.dialogue.interpretation import View
from orchestrator.interpreters import callbacks, follow_ups, questions
from orchestrator.interpreters.said import Said
from orchestrator.tasks.kit.answer import Offer
from orchestrator.tasks.kit.task import Task
from orchestrator.understanding.labels import TASKS, Mark
from orchestrator.understanding.names import may_hold_a_name, read_name
from orchestrator.understanding.numerals import with_figures
from orchestrator.understanding.words import bare, word_set

_DETAILS: dict[Mark, str] = {"asks_source": "From", "asks_recipient": "To", "asks_amount": "Amount"}
_UNNAMED = "unnamed"
_ARTICLES = ("the", "my", "that", "this")
_OF_THE_TALK = (HUMAN, SIGN_OUT, "sign_in", "call_back", "written_reply")
_NO_DETAIL = word_set("my the dollar dollars bucks today just now earlier")


def about_an_action(view: View, said: Said) -> c.Command | None:
    """None for a plain request."""
    task = view.context.tasks.get(said.intent)
    is_action = bool(task and (task.changes or task.looked_up_by)) or said.intent == _UNNAMED
    if said.act == "request":
        return _again(view, said) if said.intent == _UNNAMED else _calls_off(view, said)
    if not is_action:
        return _of_the_talk(view, said) if said.intent in _OF_THE_TALK else None
    match said.act:
        case "about":
            return _about(view, said, task)
        case "refuse":
            return _withdrawal(view, said, task)
    return _outcome(view, said, task)


async def by_its_noun(view: View, said: Said) -> Said:
    """The model has never heard of a bank's own change, so "cancel the rental" is read as "cancel that"."""
    state, text = view.state, f" {bare(said.text)} "
    in_view = [*(each.intent for each in state.agenda), *(each.task for each in reversed(state.changes))]
    for task in filter(None, (view.context.tasks.get(name) for name in in_view if name not in TASKS)):
        for name in (f" {article} {noun} " for noun in task.nouns for article in _ARTICLES):
            if name in text:
                plain = (await view.understand(text.replace(name, " that ").strip()))[0]
                if plain.intent == "never_mind" or (plain.intent == _UNNAMED and plain.act != "request"):
                    act = "refuse" if plain.intent == "never_mind" else plain.act
                    return replace(said, meaning=replace(plain, intent=task.name, act=act))
    return said


def _of_the_talk(view: View, said: Said) -> c.Command:
    if said.act == "outcome" and callbacks.kind_named(said):
        return c.StartTask("request_status", (said.words,))
    if said.act == "outcome" and said.intent == HUMAN and view.hand_off:
        return c.RequestHuman()  # which tells their place
    if said.act != "refuse":
        return questions.ask(view, said)
    if kind := callbacks.kind_named(said):
        return c.CancelCallback(kind)
    return c.LeaveHandOff() if view.hand_off and said.intent == HUMAN else c.Remark("no_thanks")


def _alike(view: View, task: Task | None) -> tuple[str, ...]:
    return tuple(name for name, other in view.context.tasks.items() if task and task.is_like(other))


def _again(view: View, said: Said) -> c.Command:
    change = view.state.latest_change
    task = change and change.status != "declined" and view.context.tasks.get(change.task)
    if task and task.moves_money and not view.state.agenda:
        return c.Redo((said.words,) if said.meaning.spans else ())
    if len(view.state.offers) == 1:
        return c.AcceptOffer()
    if view.state.read_back:
        says_no = said.has("corrects") or bare(said.text).split()[:1] == ["no"]
        return c.Deny(more=True) if says_no else c.Remark("almost_yes" if said.meaning.is_sure else "wait")
    return c.Repeat()


def _calls_off(view: View, said: Said) -> c.Command | None:
    """With no payee named, "cancel the payment" is about the one in hand or just made."""
    state, tasks = view.state, view.context.tasks
    if not said.has("cancel") or said.meaning.spans_of("subject", "to", "date", "amount", "repeat"):
        return None
    if state.agenda:
        in_hand = tasks.get(state.agenda[0].intent)
        return c.CancelTask() if in_hand and in_hand.moves_money else None
    return follow_ups.about_it(state, said) if said.has("points_back") else None


def _about(view: View, said: Said, task: Task | None) -> c.Command:
    state, alike = view.state, _alike(view, task)
    if (read_back := state.read_back) and (not task or read_back.task in alike):
        labels = [label for mark, label in _DETAILS.items() if said.has(mark)]
        if labels and labels[0] in read_back.confirmation.details:
            return c.AskDetail(labels[0])
        if said.has("asks_time") and read_back.timing:
            return c.AskDetail(c.TIMING)
    last = state.finished and view.context.tasks.get(state.finished.intent)
    if not (task or state.agenda) and last and not last.changes and said.has("asks_amount"):
        return c.Repeat()  # "how much was it?", after a look-up
    change = state.latest_change
    is_done = change and change.status == "done" and (not task or change.task in alike)
    if is_done and not state.agenda and said.has("asks_time", *_DETAILS):
        return c.AskOutcome(alike, timing=said.has("asks_time"))
    # "Would you send 50 to Sam" may be a what-if or a request, and no document settles that.
    roles = {span.role for span in said.meaning.spans}
    if (
        task
        and {"amount", "to"} <= roles
        and not (said.has("asks_fee", "asks_time", *_DETAILS) or state.is_busy)
    ):
        return c.Clarify((Offer(task.name, said.text),))
    return questions.ask(view, said)


def _withdrawal(view: View, said: Said, task: Task | None) -> c.Command:
    if not task and (command := follow_ups.about_it(view.state, said)):
        return command
    state, alike = view.state, _alike(view, task)
    if any(each.intent in alike for each in state.offers) and not (
        state.latest_change or _details(view, said)
    ):
        return c.Remark("no_thanks")
    if task and not task.changes and not any(each.intent == task.name for each in state.agenda):
        return c.StartTask(task.name, (said.words,))  # "don't cancel the rent" shows that it stands
    may_have_left = task and task.moves_money and "dispute" in said.meaning.guesses
    if may_have_left and not (state.is_busy or state.latest_change):
        return c.Refer("payment_gone")
    in_its_place = (
        Offer("scheduled_payments", said.text, picks=(("action", "cancel"),))
        if task and task.moves_money
        else None
    )
    change = state.latest_change
    if task and task.withdrawn_by and not any(each.intent == task.name for each in state.agenda):
        return c.StartTask(task.withdrawn_by, (said.words,))
    # Of a change that moves no money, only one is under way.
    is_the_only_one = bool(
        task and not task.moves_money and state.agenda and state.agenda[0].intent == task.name
    )
    is_this_one = (
        is_the_only_one or _is_in_hand(view, said, alike) or bool(change and _fits(view, said, change.report))
    )
    return c.Withdraw(
        alike, said.intent if task else "", in_its_place, elsewhere=not is_this_one and bool(task)
    )


def _outcome(view: View, said: Said, task: Task | None) -> c.Command:
    """This conversation knows best, unless the words name something that its change doesn't have."""
    state, alike = view.state, _alike(view, task)
    change = state.latest_change
    asked_of = task or (change and change.status == "done" and view.context.tasks.get(change.task))
    if asked_of and asked_of.passes_on and asked_of.looked_up_by and not state.agenda:
        return c.StartTask(asked_of.looked_up_by, (said.words,))  # staff may have dealt with it since
    if not task:
        return c.AskOutcome()
    if paying := _payment_behind(view, said):
        task, alike = paying, _alike(view, paying)
    own = alike if said.mentions(task.nouns) else (task.name,) if task.nouns else ()
    fitting = [each for each in state.changes if each.task in own and _fits(view, said, each.report)]
    if said.act == "outcome" and (fitting or _is_in_hand(view, said, alike)):
        return c.AskOutcome(alike, action=fitting[-1].action_id if fitting and _details(view, said) else None)
    if task.looked_up_by and not any(each.is_open and each.task in alike for each in state.changes):
        return c.StartTask(task.looked_up_by, (said.words,))
    return c.AskOutcome(alike) if said.act == "outcome" else c.Clarify((Offer(task.name, said.text),))


def _payment_behind(view: View, said: Said) -> Task | None:
    """ "They say that it never came" is a complaint, but what is asked after is the payment."""
    if said.intent != "dispute" or any(each.task == said.intent for each in view.state.changes):
        return None
    guessed = filter(None, map(view.context.tasks.get, said.meaning.guesses))
    return next((each for each in guessed if each.moves_money), None)


def _is_in_hand(view: View, said: Said, alike: tuple[str, ...]) -> bool:
    state = view.state
    summary = state.read_back.confirmation.summary if state.read_back else ""
    asked_for = [
        " ".join(words.text for words in each.words) for each in state.agenda if each.intent in alike
    ]
    return any(_fits(view, said, f"{words} {summary}") for words in asked_for)


def _fits(view: View, said: Said, description: str) -> bool:
    return _details(view, said) <= {*bare(with_figures(description)).split()}


def _details(view: View, said: Said) -> set[str]:
    """The words of the payee, sum and day that are named."""
    payees = view.state.customer.payees if view.state.customer else ()
    spans = [each for each in said.meaning.named("from", "to", "subject") if may_hold_a_name(each)]
    names = [name if isinstance(name := read_name(each, payees), str) else each for each in spans]
    return {
        *bare(with_figures(" ".join([*names, *said.meaning.named("amount", "date")]))).split()
    } - _NO_DETAIL
