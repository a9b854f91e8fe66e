"""Rules for signing in and out, and for one-time codes."""

from dataclasses import replace

from orchestrator.dialogue import commands as c
from orchestrator.dialogue import effects as fx
from orchestrator.dialogue import events as e
from orchestrator.dialogue import phrases
from orchestrator.dialogue import waiting as w
from orchestrator.dialogue.context import SIGN_OUT
from orchestrator.dialogue.machine.step import Step, rule
from orchestrator.dialogue.waiting import Request
from orchestrator.tasks.kit.answer import Answer


@rule.register
def _sign_in(_: c.StartSignIn, step: Step) -> None:
    step.resume_sign_in()
    step.emit(fx.About("sign_in", weak=True), phrases.about_signing_in(step.state, step.context))
    if step.state.customer:
        step.ask_again()
    else:
        step.wait(w.Working(step.state.signing_in or w.ForCredentials()))


@rule.register
def _needs_sign_in(event: e.NeedsSignIn, step: Step) -> None:
    step.ask_to_sign_in(event.reason)


@rule.register
def _give_credentials(command: c.GiveCredentials, step: Step) -> None:
    """A number of the wrong length costs no attempt."""
    step.resume_sign_in()
    progress = step.state.signing_in or w.ForCredentials()
    if command.account_number:
        progress = replace(progress, account_number=command.account_number, refused=False)
    if progress.account_number and command.online_code:
        step.emit(fx.CheckCredentials(progress.account_number, command.online_code))
    elif command.account_number:
        progress = replace(progress, misses=0)
        step.emit(Answer("Thanks."))
    else:
        progress = replace(progress, misses=progress.misses + 1)
        step.emit(phrases.wrong_length(command.digits, progress, step.context))
    step.wait(w.Working(progress))


@rule.register
def _sign_in_failed(event: e.SignInFailed, step: Step) -> None:
    progress = step.state.signing_in or w.ForCredentials()
    if event.locked:
        step.pause_sign_in(w.ForCredentials(), event.answer)
    else:
        step.wait(w.Working(replace(progress, misses=progress.misses + 1, refused=True)))
        step.emit(event.answer)


@rule.register
def _pause_sign_in(_: c.PauseSignIn, step: Step) -> None:
    step.pause_sign_in(step.state.signing_in or w.ForCredentials(), phrases.FORGOTTEN)


@rule.register
def _resume_sign_in(_: c.ResumeSignIn, step: Step) -> None:
    step.resume_sign_in()
    step.emit(Answer("Good.", "happy", "nod"))


@rule.register
def _signed_in(event: e.SignedIn, step: Step) -> None:
    if step.state.customer and step.state.customer.pseudonym != event.customer.pseudonym:
        step.close("signed_out", with_this_turn=False)
    step.resume_sign_in()
    step.wait(w.Working())
    step.set(customer=event.customer, lapsed=None)
    step.audit("signed_in", method=event.method, accounts=event.accounts)


@rule.register
def _welcomed(event: e.Welcomed, step: Step) -> None:
    agenda = step.state.agenda
    asks_first = event.asks_first and agenda
    question = phrases.carry_on(agenda) if asks_first else phrases.how_can_i_help(step.state, step.context)
    if asks_first:
        step.drop_all(Answer(""))
    step.emit(fx.About("sign_in", weak=True), phrases.welcome(step.state), fx.TellWhatIsOwed(), question)


@rule.register
def _looked_over(_: e.LookedOver, step: Step) -> None:
    step.set_customer(looked_over=True)


@rule.register
def _sign_out(_: c.SignOut, step: Step) -> None:
    step.start(Request(SIGN_OUT))


@rule.register
def _signed_out(event: e.SignedOut, step: Step) -> None:
    state = step.state
    step.set(agenda=tuple(each for each in state.agenda if each.intent != SIGN_OUT))
    # Only a request that was made just now outlives a lapse.
    kept = [each for each in step.state.agenda if event.cause == "token_lapsed" and not step.is_earlier(each)]
    step.set(agenda=tuple(each for each in step.state.agenda if each not in kept))
    if state.customer:
        step.close(
            "signed_out" if event.cause in ("asked", "left") else "sign_in_lapsed", with_this_turn=True
        )
    elif event.cause == "left":
        step.end_hand_off("customer_left")
    step.drop_all()
    step.set(agenda=tuple(Request(each.intent, each.words[-1:], made_in=step.turn) for each in kept))
    step.emit(phrases.signed_out(event.cause, state))


@rule.register
def _pass_on_code(command: c.GiveCode | c.ResendCode, step: Step) -> None:
    step.about("sign_in")
    step.interrupt()
    step.emit(command)


@rule.register
def _give_up_code(_: c.GiveUpCode, step: Step) -> None:
    step.about("sign_in")
    step.fail(phrases.CODE_OUT_OF_REACH)


@rule.register
def _code_changed(event: e.CodeChanged, step: Step) -> None:
    step.set_customer(challenge=event.challenge)
    if event.challenge.spent_code:
        step.set_customer(passed_code_at=step.context.now)
        step.wait(w.Working())
