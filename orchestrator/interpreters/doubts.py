"""When the local interpreter's reading is worth a second one."""

from collections.abc import Sequence

from orchestrator.dialogue import commands as c
from orchestrator.dialogue.interpretation import View
from orchestrator.understanding.meaning import Meaning
from orchestrator.understanding.usage import usage

_SURE = 0.8


def is_unsure(view: View, requests: Sequence[Meaning], commands: Sequence[c.Command]) -> bool:
    """It has doubts, has left words unaccounted for, or could only ask back."""
    if any(isinstance(each, c.Clarify) or each == c.Deny(more=True) for each in commands):
        return True
    # An answer that its slot's own reader has taken is often of a kind that the model has never met.
    if view.state.asked in ("address", "other") and all(isinstance(each, c.FillSlot) for each in commands):
        return False
    return any(is_unsure_of(each) or usage().unaccounted_for(each) for each in requests)


def is_unsure_of(request: Meaning) -> bool:
    return request.confidence < _SURE
