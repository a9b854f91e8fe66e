"""What a yes, a no, a hesitation or "never mind" means, given what the banker waits for."""

import re
from collections.abc import Sequence

from orchestrator.dialogue import commands as c
from orchestrator.dialogue.interpretation import UserInput, View
from orchestrator.dialogue.waiting import ForConsent, ForSlot, Working
from orchestrator.tasks.kit.charges import CHARGE
from orchestrator.understanding.consent import is_cancel, read_consent

_INSISTS = re.compile(r"\b(yes|yeah|yep|confirm\w*|go ahead|do it|proceed)\b", re.IGNORECASE)
_PLEASED = re.compile(
    r"(?:(?:great|cool|nice|good|perfect|awesome|excellent|got it|i see)\W*)+", re.IGNORECASE
)
_WANTS_NO_TRANSFER = re.compile(
    r"(?:\w+\W+){0,3}?(?:don'?t|do not) (?:want|need|wish) to (?:transfer|send|move|make)"
    r"(?:\W+(?:a|any|anything|amount|money|funds|transfers?|it|that|now|today"
    r"|anymore|thanks|thank you|bye))*\W*",
    re.IGNORECASE,
)


async def yes_or_no(view: View, heard: UserInput) -> Sequence[c.Command]:
    """Nothing if the words are more than that, or answer a task's own question."""
    state, waiting = view.state, view.state.waiting
    cancels = is_cancel(heard.text) or bool(_WANTS_NO_TRANSFER.fullmatch(heard.text))
    if isinstance(waiting, ForConsent):
        return _to_a_read_back(waiting, heard, cancels)
    answer = read_consent(heard.text, spoken=heard.spoken)
    if not (answer or state.is_busy or state.offers) and _PLEASED.fullmatch(heard.text):
        answer = "yes"
    if isinstance(waiting, Working) and state.agenda and answer and not cancels:
        return [c.Remark("okay")]  # it was meant for the read-back that has just been settled
    thanks = "thank" in heard.text.lower()
    if cancels or answer == "no":
        return [c.Remark("no_thanks") if thanks and not state.is_busy else c.CancelTask()]
    # "I'm not sure" answers "which charge?".
    if answer == "unsure" and not (isinstance(waiting, ForSlot) and waiting.slot == CHARGE.name):
        return [c.Remark("wait")]
    if answer != "yes" or state.is_busy:
        return []
    if state.offers:
        return [c.AcceptOffer() if len(state.offers) == 1 else c.Repeat(only_the_question=True)]
    if thanks:
        return [c.SmallTalk("thanks")]
    # "Okay" and "sounds good" only acknowledge an answer.
    is_asked = state.last_reply and state.last_reply.question
    return [c.Remark("yes" if is_asked or _INSISTS.search(heard.text) else "okay")]


def _to_a_read_back(read_back: ForConsent, heard: UserInput, cancels: bool) -> Sequence[c.Command]:
    answer = read_consent(heard.text, verbs=read_back.verbs, spoken=heard.spoken)
    if cancels and (answer == "no" or "cancel" not in read_back.verbs):
        return [c.CancelTask()]
    if answer == "no":
        return [c.Deny()]
    if answer or cancels:
        return [c.Remark("wait")]
    return [c.Remark("almost_yes")] if _PLEASED.fullmatch(heard.text) else []
