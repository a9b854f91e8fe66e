"""Rules for a read-back, its answer, and what became of the change."""

from dataclasses import replace
from datetime import timedelta

from orchestrator.dialogue import commands as c
from orchestrator.dialogue import effects as fx
from orchestrator.dialogue import events as e
from orchestrator.dialogue import phrases
from orchestrator.dialogue import waiting as w
from orchestrator.dialogue.context import TurnContext
from orchestrator.dialogue.machine.step import Step, rule
from orchestrator.tasks.kit.answer import Answer, Focus, Offer

_CONSENT_LASTS = timedelta(minutes=2)


@rule.register
def _proposed(event: e.Proposed, step: Step) -> None:
    """The same order keeps its confirmation while that is open. Any other voids it."""
    old, new = step.state.awaited, _renewed(event.read_back, step.context)
    if isinstance(old, w.ForConsent) and old.order == new.order and old.is_open(step.context.now):
        step.wait(_renewed(new, step.context, id=old.confirmation.id))
    else:
        step.wait(new)
        details = {"again": str(event.again)} if event.again else {"task": new.task, "digest": event.digest}
        amount = {} if event.again or new.amount is None else {"amount": f"{new.amount:.2f}"}
        step.audit("confirmation_asked", confirmation=new.confirmation.id, **details, **amount)
    step.set(focus=Focus.of_a_read_back(new.confirmation.details))
    step.emit(Answer(event.preface, "concerned" if new.step else "neutral"), phrases.read_back(new))


@rule.register
def _confirm(command: c.Confirm, step: Step) -> None:
    read_back = step.state.read_back
    if not read_back or read_back.confirmation.id != command.confirmation_id:
        step.emit(phrases.EARLY_YES)
        step.ask_again()
    elif read_back.is_open(step.context.now):
        step.set(waiting=w.Working())
        step.emit(fx.About(read_back.task), fx.PlaceOrder(read_back))
    else:
        step.wait(w.Working())
        step.emit(phrases.LATE_YES)


@rule.register
def _deny(command: c.Deny, step: Step) -> None:
    if step.state.read_back:
        step.decline(step.state.read_back)
    if command.more and not step.state.agenda:
        step.emit(phrases.DIFFERENTLY)


@rule.register
def _order_ended(event: e.OrderEnded, step: Step) -> None:
    change = event.change
    known = next((each for each in step.state.changes if each.action_id == change.action_id), None)
    if not (change.is_open and known):
        step.audit("action_outcome", key=str(change.action_id), status=change.status)
    if event.read_back:
        step.settle(event.read_back, change)
    else:
        step.note(replace(change, made_in=known.made_in if known else ""))


@rule.register
def _ask_outcome(command: c.AskOutcome, step: Step) -> None:
    step.emit(*phrases.outcome(command, step.state, step.context))
    step.ask_again()


@rule.register
def _ask_detail(command: c.AskDetail, step: Step) -> None:
    step.about("unclear")
    step.emit(phrases.detail(command.label, step.state))
    step.ask_again(brief=True)


@rule.register
def _withdraw(command: c.Withdraw, step: Step) -> None:
    state, change = step.state, step.state.latest_change
    is_in_hand = state.agenda and (not command.tasks or state.agenda[0].intent in command.tasks)
    if is_in_hand and not command.elsewhere:
        rule(c.CancelTask(), step)
    elif command.elsewhere or not change or (command.tasks and change.task not in command.tasks):
        step.emit(fx.About("unclear"), phrases.nothing_to_withdraw(command, step.context))
        step.ask_again()
    elif change.status != "done":
        _ask_outcome(c.AskOutcome(), step)
    elif change.undo:
        step.accept(change.undo)
    else:
        step.emit(fx.About(change.task), phrases.TOO_LATE)
        step.ask_again()


@rule.register
def _redo(command: c.Redo, step: Step) -> None:
    change, finished = step.state.latest_change, step.state.finished
    if not (change and finished):
        rule(c.Clarify(), step)
        return
    step.emit(*([phrases.A_SECOND] if change.status == "done" else []))
    step.accept(Offer(finished.intent, again=True), command.words)


@rule.register
def _extended(_: e.Extended, step: Step) -> None:
    if step.state.read_back and step.state.read_back.is_open(step.context.now):
        step.wait(_renewed(step.state.read_back, step.context))


@rule.register
def _cut_off(event: e.CutOff, step: Step) -> None:
    if step.state.read_back:
        step.wait(replace(step.state.read_back, heard=event.heard_the_read_back))


def _renewed(read_back: w.ForConsent, context: TurnContext, **fields: str) -> w.ForConsent:
    update = {"expires_at": context.now + _CONSENT_LASTS, **fields}
    return replace(read_back, confirmation=read_back.confirmation.model_copy(update=update))
