"""Rules for what is no request: repair, small talk, referrals and scam warnings."""

from dataclasses import replace

from orchestrator.dialogue import commands as c
from orchestrator.dialogue import effects as fx
from orchestrator.dialogue import phrases
from orchestrator.dialogue import waiting as w
from orchestrator.dialogue.machine.step import Step, rule
from orchestrator.tasks import referrals
from orchestrator.tasks.kit.answer import offer_a_person
from orchestrator.understanding.labels import TROUBLES


@rule.register
def _clarify(command: c.Clarify, step: Step) -> None:
    step.about("sign_in" if step.state.signing_in else "unclear", weak=True)
    step.emit(command.question or phrases.not_understood(step.found, step.context, command.guesses))
    step.miss()
    if progress := step.state.signing_in:
        step.wait(w.Working(replace(progress, misses=progress.misses + 1)))
    step.ask_again()


@rule.register
def _repeat(command: c.Repeat, step: Step) -> None:
    last, is_asked_for = step.state.last_reply, command.topic or not command.only_the_question
    intent = "repeat" if is_asked_for or not last else last.intent
    about = fx.About(intent, weak=bool(command.topic) and command.only_the_question)
    step.emit(about, *phrases.repeated(command, step.state, step.context))
    step.ask_again()


@rule.register
def _small_talk(command: c.SmallTalk, step: Step) -> None:
    step.emit(fx.About({"all_done": "thanks", "how_are_you": "greeting"}.get(command.topic, command.topic)))
    if command.topic == "goodbye":
        step.drop_all()
    step.digress()
    chat, state = phrases.chat(step.found, step.context), step.state
    if command.topic == "greeting" and not (state.introduced or state.agenda):
        step.set(introduced=True)
        step.emit(chat.introduction())
    elif command.topic == "off_topic":
        step.emit(chat.off_topic(command.confidence or 1, command.guesses))
        step.miss()
    else:
        step.emit(chat.answer("thanks" if command.topic == "all_done" and state.agenda else command.topic))


@rule.register
def _remark(command: c.Remark, step: Step) -> None:
    intent, answer = phrases.remark(command, step.state, step.context)
    step.about(intent, weak=True)
    step.emit(answer)
    if command.topic == "fed_up":
        step.miss()
    step.ask_again()


@rule.register
def _preface(command: c.Preface, step: Step) -> None:
    step.emit(referrals.PREFACES[command.topic])


@rule.register
def _refer(command: c.Refer, step: Step) -> None:
    answer = referrals.referral(command.topic, is_warned=step.state.trouble == command.topic)
    step.set(trouble=command.topic if command.topic in TROUBLES else step.state.trouble)
    step.emit(fx.About(command.intent), answer)
    step.drop(lambda each: step.is_earlier(each) and each.intent not in step.context.protective)
    step.wait(w.Working(step.state.awaited) if step.state.agenda else w.Working())
    step.emit(replace(answer, text=""))


@rule.register
def _suspect_scam(command: c.SuspectScam, step: Step) -> None:
    if not command.likely:
        step.set(scam=step.state.scam or "possible")
        return
    step.about("refused")
    step.emit(referrals.SCAM_WARNING)
    step.drop(lambda each: each.intent not in step.context.protective)
    step.wait(w.Working())
    step.emit(offer_a_person(""), *([] if step.state.scam == "warned" else [fx.Escalate("scam")]))
    step.set(scam="warned", trouble="phishing")
