"""Rules for the start and end of a turn, and for silence."""

from dataclasses import replace

from orchestrator.dialogue import effects as fx
from orchestrator.dialogue import events as e
from orchestrator.dialogue import phrases
from orchestrator.dialogue import waiting as w
from orchestrator.dialogue.machine.step import Step, rule

_REQUEST_KEYS_KEPT = 200


@rule.register
def _active(event: e.Active, step: Step) -> None:
    step.state = step.state.before if event.rewinds and step.state.before else step.state
    step.set(active_at=step.context.now, before=None)


@rule.register
def _silent(event: e.Silent, step: Step) -> None:
    """The prompt never asks what a yes could answer by mistake."""
    state = step.state
    if event.lapsed and state.customer:
        step.close("sign_in_lapsed", with_this_turn=False)
        step.set(lapsed="sign_in")
    elif event.lapsed:
        had_requests = state.agenda or isinstance(state.waiting, w.Paused)
        step.drop_all()
        step.set(waiting=w.Idle(), before=None, lapsed="request" if had_requests else state.lapsed)
    elif state.expects(step.context.now):
        step.ask_again()
    elif not (state.agenda and isinstance(state.waiting, w.Working)):
        step.drop_all()
        step.emit(replace(phrases.anything_else("", step.context), suggestions=()))


@rule.register
def _greeted(_: e.Greeted, step: Step) -> None:
    introduction = phrases.chat(step.state, step.context).introduction()
    step.set(introduced=True)
    step.emit(fx.About("greeting"), introduction)
    if step.state.customer and not step.state.last_reply:
        step.emit(fx.TellWhatIsOwed(), replace(introduction, text=""))
    step.ask_again()


@rule.register
def _replied(event: e.Replied, step: Step) -> None:
    state, reply, last = step.state, event.reply, step.state.last_reply
    if reply and last and reply.intent == "repeat":
        reply = replace(reply, text=last.text, public=last.public, tells_of_a_change=last.tells_of_a_change)
    keys = (*state.request_keys, event.request_key) if event.request_key else state.request_keys
    step.set(last_reply=reply, it=event.it, request_keys=keys[-_REQUEST_KEYS_KEPT:], before=event.before)
    if isinstance(state.waiting, w.Idle | w.Paused):
        step.wait(replace(state.waiting, offers=event.offers))
    if event.vocabulary:
        step.set_customer(vocabulary=event.vocabulary)
