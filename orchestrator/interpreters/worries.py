"""What an anxious customer asks next: "so I shouldn't pay?", "how do I report it?", "do I need a new one?".

None of it starts a change, or counts as a yes.
"""

from orchestrator.dialogue import commands as c
from orchestrator.dialogue.context import QUESTION
from orchestrator.dialogue.interpretation import View
from orchestrator.interpreters.said import Said
from orchestrator.tasks.small_talk import Topic
from orchestrator.understanding.sentence_form import asks_for_advice

_WORTH_IT: dict[str, Topic] = {
    "freeze_card": "worth_freezing",
    "replace_card": "worth_replacing",
    "dispute": "worth_disputing",
}
_PAYING = ("pay_bill", "transfer", "wire", "unnamed")
_SECRETS = ("sign_in_help", "change_pin")


def reassurance(view: View, said: Said) -> c.Command | None:
    state = view.state
    if _doubts(said) and state.finished and not state.is_busy and not state.trouble:
        return c.Remark("on_record")
    if state.trouble and not state.is_busy and (topic := _in_trouble(state.trouble, said)):
        return c.Refer(topic)
    if not _wants_advice(said):
        return None
    is_of_this_one = said.has("points_back") or state.trouble or state.latest_change
    if said.intent in _WORTH_IT and said.intent in view.context.tasks and is_of_this_one:
        return c.Remark(_WORTH_IT[said.intent])
    change = state.latest_change
    if state.is_busy or said.intent not in (*_PAYING, "unclear"):
        return None
    if change and change.status == "done" and said.intent in ("unnamed", "unclear"):
        return c.Remark("nothing_more")
    is_of_the_schedule = state.finished and state.finished.intent == "scheduled_payments"
    return c.Remark("goes_by_itself") if is_of_the_schedule else None


def _doubts(said: Said) -> bool:
    return said.intent == "unsure" and said.is_a_question


def _wants_advice(said: Said) -> bool:
    return asks_for_advice(said.text) and not said.has("asks_fee", "asks_time")


def _in_trouble(trouble: str, said: Said) -> str | None:
    """Words that name nothing new are still about the trouble."""
    asks_what_to_do = said.intent == "help" or (said.intent == "unnamed" and _wants_advice(said))
    if trouble != "phishing":
        return "next_step" if asks_what_to_do else None
    if said.intent in _SECRETS and _wants_advice(said):
        return "phishing"
    is_unnamed = said.has("points_back") and not (said.meaning.spans or said.has("fraud"))
    if said.intent in ("dispute", "complaint") and is_unnamed:
        return "scam_report"
    is_of_paying = said.intent in _PAYING and (said.act in ("about", "refuse") or _wants_advice(said))
    is_adrift = said.intent in ("unclear", "off_topic") and QUESTION not in said.meaning.guesses[:1]
    is_one = is_of_paying or _doubts(said) or (is_adrift and (said.is_a_question or said.intent == "unclear"))
    return "scam_advice" if asks_what_to_do or is_one else None
