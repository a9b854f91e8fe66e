"""What a yes, a no, "never mind" or "slower, please" means, given what the banker waits for."""

from collections.abc import Sequence
from dataclasses import replace
from typing import cast, get_args

from core.replies import Pace
from orchestrator.dialogue import commands as c
from orchestrator.dialogue.interpretation import View
from orchestrator.dialogue.waiting import ForConsent, ForSlot, Paused, Working
from orchestrator.interpreters import follow_ups
from orchestrator.interpreters.said import Said
from orchestrator.tasks import dictation
from orchestrator.tasks.kit.charges import CHARGE
from orchestrator.tasks.kit.details import FOUND
from orchestrator.tasks.kit.errand import Words
from orchestrator.understanding.words import bare

_SHORT_ANSWERS = ("yes", "no", "never_mind", "unsure", "noted")
_NO_SUBJECT = ("unclear", "off_topic", "detail", "unnamed", "unsure")


def about_the_talk(view: View, said: Said) -> c.Command | None:
    """None for a request, and for what only the request in hand can make sense of."""
    state = view.state
    if said.intent in _SHORT_ANSWERS:
        return _short_answer(view, said)
    if said.intent in get_args(Pace):
        return c.Repeat(cast(Pace, said.intent), only_the_question=said.intent not in ("slower", "louder"))
    match said.intent:
        case "repeat":
            return c.Repeat()
        case "fed_up":
            return c.Remark("fed_up")
        case "present" if state.is_busy:
            return c.Remark("present")
        case "why" if state.signing_in or state.awaited_challenge:
            return c.Remark("why_sign_in" if state.signing_in else "why_code")
        case "why" if isinstance(state.waiting, ForSlot):
            return c.Remark("why_asked")
        case "forgot" | "sign_in_help" if state.signing_in:
            return c.PauseSignIn()
        case "resend_code" if state.awaited_challenge:
            return c.ResendCode("email" if said.has("email") else "phone" if said.has("phone") else None)
        case "code_out_of_reach" if state.awaited_challenge:
            return c.GiveUpCode()
        case "change_contact" if state.awaited_challenge and state.agenda[0].intent != said.intent:
            return c.GiveUpCode()  # they want it sent to another number
        case "leave_queue" if view.hand_off:
            return c.LeaveHandOff()
        case "found":
            return _found(view, said)
        case "unfreeze_card" if said.has("turned_up") and state.signing_in:
            return _found(view, said)
    return None


def said_once(commands: Sequence[c.Command]) -> list[c.Command]:
    """ "Slower and louder" repeats the last reply once, and "slower, what's my balance?" not at all."""

    def is_overtaken(at: int, repeat: c.Repeat) -> bool:
        is_said_later = any(
            isinstance(each, c.Repeat) and not each.only_the_question for each in commands[at:]
        )
        has_news = any(isinstance(each, c.StartTask | c.FillSlot | c.AskDocuments) for each in commands)
        return bool(repeat.topic) and (is_said_later or has_news)

    return [
        replace(each, only_the_question=True)
        if isinstance(each, c.Repeat) and is_overtaken(at, each)
        else each
        for at, each in enumerate(commands, 1)
    ]


def as_a_repeat(view: View, said: Said) -> Said:
    """With no look-up of its own, a wish for letters or digits is about the last reply.

    "How do you spell Lopez?" is too, if that was just said, which the model can't know.
    """
    last = view.state.last_reply
    if not (last and dictation.is_asked_for(said.meaning)):
        return said
    task = view.context.tasks.get(said.intent)
    if (task and not task.changes) or (said.meaning.is_sure and said.intent not in _NO_SUBJECT):
        return said
    if said.has("names_the_word") and not dictation.is_of(said.meaning, f"{last.text} {last.question}"):
        return said
    return replace(said, meaning=replace(said.meaning, intent="repeat", act="request"))


def refusal(view: View, said: Said) -> c.Command | None:
    """A no stands even if the rest is lost. Reading the same back would let a hasty yes agree to it."""
    read_back, is_lost = view.state.read_back, said.is_unplaced or said.intent in ("off_topic", "refused")
    is_lost = is_lost or bool(read_back and said.intent == read_back.task and not said.meaning.spans)
    says_no = said.has("corrects") or said.opens_with_no
    return c.Deny(more=True) if read_back and not read_back.step and is_lost and says_no else None


def refused_first(view: View, said: Said, commands: Sequence[c.Command]) -> list[c.Command]:
    """ "No, what does it cost?" refuses the read-back, and asks. "No, wait" only holds it up."""
    read_back, opening = view.state.read_back, bare(said.text).split()[:2]
    only_asks = all(isinstance(each, c.AskDocuments) or each == c.Remark("cannot_tell") for each in commands)
    says_no = opening[:1] == ["no"] and said.has("corrects") and "wait" not in opening
    return [c.Deny()] if read_back and not read_back.step and only_asks and says_no else []


def _short_answer(view: View, said: Said) -> c.Command | None:
    state, waiting = view.state, view.state.waiting
    if isinstance(waiting, ForConsent):
        return _to_a_read_back(waiting, said)
    if said.intent == "never_mind":
        if view.hand_off and not state.is_busy:
            return c.LeaveHandOff()
        return follow_ups.about_it(state, said) or _called_off(view, said)
    if isinstance(waiting, Working) and state.agenda:
        return c.Remark("okay")  # it was meant for the read-back that has just been settled
    if isinstance(waiting, ForSlot) and waiting.slot == CHARGE.name and said.intent in ("no", "unsure"):
        return c.FillSlot((said.words.model_copy(update={"asked": CHARGE.name}),), (CHARGE.name,))
    if isinstance(waiting, ForSlot) and said.intent in [each.label.lower() for each in waiting.choices]:
        return c.FillSlot((Words.pick(waiting.slot, said.intent),), (waiting.slot,))
    if said.intent == "no":
        return _called_off(view, said)
    if said.intent == "unsure":
        return c.Remark("wait")
    if state.is_busy:
        return None
    if state.offers and said.intent == "yes":
        return c.AcceptOffer() if len(state.offers) == 1 else c.Repeat(only_the_question=True)
    if said.mentions(("thanks", "thank")):
        return c.SmallTalk("thanks")
    is_asked = state.last_reply and state.last_reply.question
    return c.Remark("yes" if said.intent == "yes" and (is_asked or not said.has("mild")) else "okay")


def _called_off(view: View, said: Said) -> c.Command:
    return (
        c.Remark("no_thanks")
        if said.mentions(("thanks", "thank")) and not view.state.is_busy
        else c.CancelTask()
    )


def _to_a_read_back(read_back: ForConsent, said: Said) -> c.Command:
    """A yes that reaches this has failed the consent check."""
    # "No, cancel it" may refuse a cancellation or insist on it.
    is_two_faced = (
        "cancel" in read_back.verbs and said.mentions(["cancel"]) and not said.mentions(("dont", "not"))
    )
    if said.intent == "unsure" or is_two_faced:
        return c.Remark("wait")
    nudge = c.Remark("almost_yes" if said.intent == "yes" else "wait")
    return {"no": c.Deny(), "never_mind": c.CancelTask()}.get(said.intent, nudge)


def _found(view: View, said: Said) -> c.Command | None:
    """While signing in, "it" may be the number that they went to look for."""
    state, progress = view.state, view.state.signing_in
    if isinstance(state.waiting, Paused):
        return c.ResumeSignIn()
    task = view.context.tasks.get(state.agenda[0].intent) if state.agenda else None
    if task and FOUND in task.details and said.has("turned_up"):
        if not progress:
            return c.FillSlot((said.words.restricted_to({FOUND.name}),), (FOUND.name,))
        if said.mentions(["card"]) or (
            said.mentions(("never mind", "nevermind")) and not progress.account_number
        ):
            return c.CancelTask()
    if not state.is_busy:
        return follow_ups.about_it(state, said)
    return c.Remark("wait" if state.read_back else "found")
