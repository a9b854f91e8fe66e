"""Rules for hand-offs and callbacks."""

from orchestrator.dialogue import commands as c
from orchestrator.dialogue import effects as fx
from orchestrator.dialogue import events as e
from orchestrator.dialogue import phrases
from orchestrator.dialogue.context import HUMAN
from orchestrator.dialogue.machine.step import Step, rule
from orchestrator.dialogue.waiting import Request
from orchestrator.tasks.kit.answer import Answer


@rule.register
def _request_human(_: c.RequestHuman, step: Step) -> None:
    step.drop(step.is_earlier)
    step.start(Request(HUMAN))


@rule.register
def _queued(event: e.Queued, step: Step) -> None:
    step.set(hand_off=event.hand_off)


@rule.register
def _tell_staff(_: c.TellStaff, step: Step) -> None:
    step.emit(fx.About(HUMAN), Answer(""))


@rule.register
def _leave_hand_off(_: c.LeaveHandOff, step: Step) -> None:
    step.audit("hand_off_left")
    step.end_hand_off("customer_left")
    step.emit(fx.About(HUMAN), phrases.anything_else("Okay, you're back with me.", step.context))
    step.ask_again()


@rule.register
def _person_joined(event: e.PersonJoined, step: Step) -> None:
    step.drop_all(phrases.OVERTAKEN if step.state.read_back else None)
    step.emit(fx.About(HUMAN), phrases.person_joined(event.name, step.context))


@rule.register
def _person_wrote(_: e.PersonWrote, step: Step) -> None:
    step.set(before=None)


@rule.register
def _hand_off_ended(event: e.HandOffEnded, step: Step) -> None:
    step.end_hand_off(event.outcome)
    if event.outcome == "handed_back":
        step.set(misses=0)
        step.emit(fx.About(HUMAN), phrases.handed_back(step.context))
    elif event.outcome == "unanswered":
        step.audit("hand_off_unanswered")
        step.emit(fx.About(HUMAN))
        step.drop_all()


@rule.register
def _request_callback(command: c.RequestCallback, step: Step) -> None:
    step.emit(*([fx.Masked(command.shown)] if command.shown else []))
    if step.state.agenda and step.state.agenda[0].callback:
        step.set_in_hand(callback=command.callback, digressions=0)
        step.interrupt()
    else:
        step.drop(lambda each: command.place == "instead" and step.is_earlier(each))
        step.start(Request(HUMAN, callback=command.callback))


@rule.register
def _cancel_callback(command: c.CancelCallback, step: Step) -> None:
    step.emit(fx.About(HUMAN), command)
    step.drop(lambda each: each.callback is not None and each.callback.kind == command.kind, Answer(""))
