"""A request that stands by itself."""

from collections.abc import Sequence

from orchestrator.dialogue import commands as c
from orchestrator.dialogue.context import HUMAN, QUESTION, SIGN_OUT
from orchestrator.dialogue.interpretation import View
from orchestrator.dialogue.secrets.masking import MASK
from orchestrator.dialogue.waiting import ForSlot, Request
from orchestrator.interpreters import callbacks, follow_ups, questions
from orchestrator.interpreters.said import Said
from orchestrator.tasks.kit.answer import Offer
from orchestrator.tasks.kit.scheduled import ACTION
from orchestrator.tasks.request_status import has_a_reference, request_status
from orchestrator.understanding.accounts import read_account
from orchestrator.understanding.labels import INTENTS, LANGUAGES, SERVICES, TASKS, TROUBLES
from orchestrator.understanding.sentence_form import is_aimed_at_another

_LONGEST_ENDING = 5
_SURE_OF_A_CHANGE = 0.5
_SERVED_BY = {"wire": "transfer", "complaint": HUMAN, "found": "unfreeze_card"}
_GUESSED_FROM = {"to": "transfer", "from": "transfer", "account": "balance", "subject": "transactions"}
"""For a detail that comes with no request."""


def by_itself(view: View, said: Said) -> c.Command:
    state, tasks = view.state, view.context.tasks
    intent = said.intent if said.intent in tasks else _SERVED_BY.get(said.intent, said.intent)
    match intent:
        case "off_topic" if said.heard.shown == MASK:
            return c.Clarify()
        case "off_topic":
            return c.SmallTalk("off_topic", _guesses(view, said))
        case "greeting" | "how_are_you" | "thanks" | "all_done" | "goodbye" | "help" | "refused":
            return c.SmallTalk(intent)
        case "transfer" if intent != said.intent and (said.act != "request" or intent not in tasks):
            return questions.ask(view, said)
        case "phishing" if intent not in tasks:
            return c.Refer(intent, "dispute")
        case "forgot" if isinstance(state.waiting, ForSlot):
            return c.Remark("needed")
        case "detail" if said.has("fraud") and not state.is_busy and "dispute" in tasks:
            return follow_ups.new_request(view, said, "dispute")  # "never heard of them"
        case "present":
            return c.SmallTalk("greeting")
        case "sign_in":
            return c.StartSignIn()
        case "call_back" | "written_reply":
            asked = callbacks.request(view, intent, said.text)
            if asked.callback.contact or not is_aimed_at_another(said.text):
                return asked
            # The model can't tell who is to call whom, and a call back is filed without a yes.
            return c.Remark("wait") if state.is_busy else c.Clarify((Offer(HUMAN),))
        case "unfreeze_card" if said.intent == "found" and not said.has("turned_up"):
            return c.Remark("found")
    if intent in (HUMAN, SIGN_OUT):
        return c.RequestHuman() if intent == HUMAN else c.SignOut()
    if intent in tasks and tasks[intent].changes and said.meaning.confidence < _SURE_OF_A_CHANGE:
        return c.Clarify(_guesses(view, said))
    if intent in (*tasks, *TASKS) or intent not in INTENTS:
        return follow_ups.new_request(view, said, intent)
    if intent in (QUESTION, *SERVICES, "why"):
        return questions.ask(view, said)
    if (
        intent in LANGUAGES
        and state.offers == (Offer(HUMAN),)
        and state.last_reply
        and not state.last_reply.question.isascii()
    ):
        return c.RequestHuman()  # whatever they answer in that language, only a person can read it
    is_a_referral = intent in TROUBLES or (intent in LANGUAGES and said.meaning.is_sure)
    return c.Refer(intent) if is_a_referral else c.Clarify(_guesses(view, said))


def by_its_reference(view: View, said: Said) -> c.Command | None:
    """Whatever is said about "R-4820193" is about that request."""
    is_free = request_status.name in view.context.tasks and not view.state.is_busy and said.intent != HUMAN
    return c.StartTask(request_status.name, (said.words,)) if is_free and has_a_reference(said.text) else None


def preface(said: Said, command: c.Command) -> Sequence[c.Command]:
    """A kind word, or that the task is only the nearest thing to what was asked for."""
    if not (isinstance(command, c.StartTask | c.FillSlot) and said.act == "request"):
        return []
    is_nearest = isinstance(command, c.StartTask) and (said.intent, command.intent) == ("wire", "transfer")
    if is_nearest or (said.intent in TROUBLES and isinstance(command, c.StartTask)):
        return [c.Preface(said.intent)]
    if said.has("fraud") and isinstance(command, c.StartTask):
        return [c.Preface("theft")]
    return [c.Preface("card")] if said.has("lost", "stolen") else []


async def names_anothers_account(view: View, said: Said) -> bool:
    """By its whole number, and not as where money should go."""
    if not view.state.customer or said.intent not in view.context.tasks:
        return False
    endings = [read_account(span)[0].ending for span in said.meaning.named("account", "from")]
    if not (numbers := [each for each in endings if each and len(each) > _LONGEST_ENDING]):
        return False
    own = await view.errand(Request(said.intent)).bank.accounts()
    return not all(any(each.account_number.endswith(number) for each in own) for number in numbers)


def _guesses(view: View, said: Said) -> tuple[Offer, ...]:
    if said.meaning.guesses[:1] == ("unclear",):  # gibberish
        return ()
    by_spans = [_GUESSED_FROM.get(span.role) for span in said.meaning.spans] if said.is_detail else []
    intents = dict.fromkeys([*by_spans, *said.meaning.guesses])
    return tuple(_offer(each, said) for each in intents if each and each in view.context.tasks)[:2]


def _offer(intent: str, said: Said) -> Offer:
    """In "change it to 300" the sum is the new one, and doesn't tell which payment is meant."""
    is_a_new_value = said.is_detail and said.has("corrects") and said.meaning.spans_of("amount", "date")
    edits = intent == "scheduled_payments" and is_a_new_value
    return Offer(intent, said.text, picks=((ACTION.name, "edit"),) if edits else ())
