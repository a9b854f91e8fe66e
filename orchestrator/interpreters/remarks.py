"""Words about the conversation itself: "slower, please", "found it", "send it again", "leave the queue"."""

import re
from collections.abc import Sequence

from orchestrator.dialogue import commands as c
from orchestrator.dialogue.interpretation import UserInput, View
from orchestrator.dialogue.waiting import Paused
from orchestrator.tasks.kit.details import FOUND
from orchestrator.tasks.kit.errand import Words
from orchestrator.understanding.consent import is_cancel
from orchestrator.understanding.meta_talk import has_turned_up, read_detail_asked_about, read_meta_talk
from orchestrator.understanding.words import bare

_LEAVES = re.compile(
    r"(?:(?:ok|okay|please|just|can i|can you|i want to|id like to|let me|take me|get me|send me|go) ){0,4}"
    r"(?:(?:leave|exit|out of|off) the (?:queue|line|chat)|stop waiting|back to the (?:ai|bot|assistant))"
    r"(?: please| now| thanks){0,2}"
)
_SIGNS_OUT = re.compile(r"(?:please )?(?:sign|log) ?(?:me )?(?:out|off)(?: please)?")
_FORGOTTEN = re.compile(
    r"\b(forg[eo]t(ten)?|lost|dunno|idk|no (idea|clue)|where (do|can) i find"
    r"|(don'?t|do not|can'?t|cannot) (know|have|remember|find|recall))"
    r"(\W*$| (it|one|that)\b| (my|the|an?) (\w+ )?(code|number|pin|password))",
    re.IGNORECASE,
)
_FED_UP = re.compile(
    r"\W*((ugh|oh|wow|seriously|honestly)\W+)*(this( \w+)? is|that'?s|you'?re|you are|ur) (\w+ )?"
    r"(useless|hopeless|ridiculous|pointless|annoying|frustrating|terrible|no help|not (helping|helpful"
    r"|listening))\W*",
    re.IGNORECASE,
)
_ABOUT_THE_CODE: dict[str, c.Command] = {
    "again": c.ResendCode(),
    "by_phone": c.ResendCode("phone"),
    "by_email": c.ResendCode("email"),
    "out_of_reach": c.GiveUpCode(),
    "why": c.Remark("why_code"),
}


async def about_the_hand_off(view: View, heard: UserInput) -> Sequence[c.Command]:
    """In a live chat the words are the person's to read, unless they are nothing but a way out of it."""
    if not view.hand_off:
        return []
    state, said = view.state, bare(heard.text)
    if view.hand_off.status == "with_staff":
        if _LEAVES.fullmatch(said):
            return [c.LeaveHandOff()]
        return [c.SignOut() if _SIGNS_OUT.fullmatch(said) else c.TellStaff()]
    is_idle = not (state.is_busy or state.was_last_turn(state.callback_filed_in))
    leaves = any(_LEAVES.fullmatch(bare(clause)) for clause in re.split(r"[,.;!]| and | so ", heard.text))
    return [c.LeaveHandOff()] if leaves or (is_idle and is_cancel(heard.text)) else []


async def about_the_code(view: View, heard: UserInput) -> Sequence[c.Command]:
    if view.state.signing_in and _FORGOTTEN.search(heard.text):
        return [c.PauseSignIn()]
    if view.state.awaited_challenge and not heard.partial:
        remark = await view.services.code_remarks.read(heard.text)
        return [_ABOUT_THE_CODE[remark]] if remark else []
    return []


async def about_the_talk(view: View, heard: UserInput) -> Sequence[c.Command]:
    state = view.state
    match kind := read_meta_talk(heard.text):
        case None if _FED_UP.fullmatch(heard.text):
            return [c.Remark("fed_up")]
        case None:
            label = state.read_back and read_detail_asked_about(heard.text)
            return (
                [c.AskDetail(label)]
                if state.read_back and label in state.read_back.confirmation.details and label
                else []
            )
        case "why":
            return [c.Remark("why_sign_in")] if state.signing_in else []
        case "present":
            return [c.Remark("present")] if state.is_busy else []
        case "found":
            return _found(view, heard)
        case _:
            return [c.Repeat(kind, only_the_question=kind not in ("slower", "louder"))]


def _found(view: View, heard: UserInput) -> Sequence[c.Command]:
    """While signing in, "it" may be the number that they went to look for."""
    state, progress, cancels = view.state, view.state.signing_in, is_cancel(heard.text)
    if isinstance(state.waiting, Paused):
        return [c.ResumeSignIn()]
    task = view.context.tasks.get(state.agenda[0].intent) if state.agenda else None
    if task and FOUND in task.details and has_turned_up(heard.text):
        if not progress:
            return [c.FillSlot((Words(text=heard.text, only=(FOUND.name,)),), (FOUND.name,))]
        if "card" in heard.text.lower() or (cancels and not progress.account_number):
            return [c.CancelTask()]
    is_only_that = state.is_busy and not state.read_back and (progress or not cancels)
    return [c.Remark("found")] if is_only_that else []
