"""What the bank's staff have done or said, for a customer who asks after it."""

from collections.abc import Sequence

from core.replies import Message
from core.sessions import ContactKind
from core.tickets import ContactStanding
from orchestrator.tasks.kit.answer import Answer
from orchestrator.tasks.kit.wording import Wording
from orchestrator.understanding.digits import read_digit_groups

CALLBACK_NAMES: dict[ContactKind, str] = {"call_back": "call back", "written_reply": "written reply"}

_ASK_AGAIN: dict[ContactKind, str] = {"call_back": "Call me back", "written_reply": "Write to me"}
_SHORTEST_REFERENCE = 5


def contact_news(requests: Sequence[ContactStanding], say: Wording) -> Answer:
    """Of the first of each kind. The number or address isn't said, since it may be another person's."""
    firsts = sorted({each.kind: each for each in reversed(requests)}.values(), key=requests.index)
    suggestions = [
        f"Cancel the {CALLBACK_NAMES[each.kind]}" if each.status == "open" else _ASK_AGAIN[each.kind]
        for each in firsts
    ]
    return Answer(" ".join(_standing(each, say) for each in firsts), suggestions=suggestions)


def no_contact_request(kind: ContactKind, *, is_signed_in: bool) -> Answer:
    where = "that was made through me, and I can't see those made elsewhere."
    if not is_signed_in:
        where = "in this conversation. If you asked for it while signed in, please sign in first."
    suggestions = [_ASK_AGAIN[kind], "Talk to a person" if is_signed_in else "Sign in"]
    return Answer(f"I see no request for a {CALLBACK_NAMES[kind]} {where}", suggestions=suggestions)


def reference_from_staff(messages: Sequence[Message]) -> str:
    """A person may have opened a case in the bank's own systems, and only their words tell of it."""
    for message in reversed(messages):
        if message.reply and any(
            len(each) >= _SHORTEST_REFERENCE for each in read_digit_groups(message.text)
        ):
            return f"{message.reply.staff_name} wrote: “{message.text}”"
    return ""


def _standing(request: ContactStanding, say: Wording) -> str:
    name = f"Your request for a {CALLBACK_NAMES[request.kind]}"
    when = say.when(say.day_of(request.closed_at or request.created_at))
    match request.status:
        case "open" if request.tried_at:
            tried = say.when(say.day_of(request.tried_at))
            return f"Our staff tried to call you {tried}, and got no answer. {name} is still on their list."
        case "open":
            return f"{name} was passed on {when.removeprefix('on ')}, and is still waiting for our staff."
        case "done":
            return f"{name} was marked as done by our staff {when}. If nobody reached you, I can ask again."
        case "cancelled":
            return f"{name} was cancelled {when}."
    return f"{name} is no longer open. If nobody reached you, I can ask again."
