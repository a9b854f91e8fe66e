"""The interpreter that needs no language model: the tuned encoder's requests, each in its context."""

from collections.abc import Sequence
from dataclasses import replace

from orchestrator.bank import BankUnavailable, Unauthorized
from orchestrator.dialogue import commands as c
from orchestrator.dialogue.context import HUMAN, QUESTION, SIGN_OUT
from orchestrator.dialogue.interpretation import UserInput, View
from orchestrator.dialogue.secrets.masking import MASK, is_request
from orchestrator.interpreters import (
    acts,
    callbacks,
    ellipsis,
    follow_ups,
    look_ups,
    questions,
    requests,
    slot_filling,
    talk,
    worries,
)
from orchestrator.interpreters.coreference import with_accounts_resolved
from orchestrator.interpreters.recipients import one_for_each, with_pronouns_resolved
from orchestrator.interpreters.said import Said
from orchestrator.understanding.labels import SERVICES, TROUBLES
from orchestrator.understanding.meaning import Meaning

_COURTESIES = ("yes", "noted", "unsure", "greeting", "how_are_you", "thanks", "all_done", "present", "fed_up")
_NO_REQUEST = (*_COURTESIES, "unclear", "off_topic", "help", "goodbye")
_SURE_TO_LEAVE = 0.85
_SURE_OF_A_SECOND = 0.7


async def interpret(view: View, heard: UserInput) -> Sequence[c.Command]:
    return await commands_of(view, heard, await view.understand(heard.text))


async def commands_of(view: View, heard: UserInput, meanings: Sequence[Meaning]) -> Sequence[c.Command]:
    turn = [Said(meaning, heard) for meaning in meanings]
    if view.hand_off and view.hand_off.status == "with_staff":
        return [_to_the_person(turn)]
    if heard.beside_a_secret and not (view.state.customer and is_request(heard.text)):
        return _beside_a_secret(view, turn)
    turn = [talk.as_a_repeat(view, said) for said in turn]
    if command := await slot_filling.for_staff(view, turn) or requests.by_its_reference(
        view, Said.whole(turn)
    ):
        return [turn[0].signed(command)]
    # A number, a time and a reason may each look like a request of its own.
    is_one = len(turn) == 1 or all(
        each.act == "request" and each.intent not in view.context.tasks for each in turn
    )
    if is_one and (commands := await callbacks.about_a_callback(view, Said.whole(turn))):
        return commands
    turn = [
        follow_ups.in_its_thread(view.state, said)
        for said in ellipsis.completed(view.state, _rejoined(view, turn))
    ]
    turn = [await acts.by_its_noun(view, questions.as_a_question(view.state, said)) for said in turn]
    first, turn = turn[0], _freezing_first(view, with_accounts_resolved(view.state, turn))
    found: list[c.Command] = []
    for at, said in enumerate(kept := _worth_answering(view, turn)):
        is_in_context = len(kept) == 1 or (at == 0 and said.intent not in view.context.tasks)
        for each in one_for_each(view.state, with_pronouns_resolved(view.state, said)):
            for command in await _commands(view, each, is_in_context=is_in_context and not found):
                found.append(each.signed(await questions.vetted(view, each, command)))
    found = talk.said_once([*talk.refused_first(view, first, found), *found])
    if view.state.read_back and any(each.intent == "yes" or each.has("adds") for each in turn):
        found = [
            replace(each, place="now") if isinstance(each, c.RequestCallback) else each for each in found
        ]
    return [each for at, each in enumerate(found) if not (isinstance(each, c.Preface) and each in found[:at])]


def _rejoined(view: View, turn: list[Said]) -> list[Said]:
    """The answer to a bank's own question may be about anything, and the model can't tell where it ends."""
    is_an_answer = view.state.asked == "other" and all(each.intent not in view.context.tasks for each in turn)
    if len(turn) == 1 or not is_an_answer:
        return turn
    whole = Said.whole(turn)
    return [replace(whole, meaning=replace(whole.meaning, intent="detail", act="request"))]


def _freezing_first(view: View, turn: list[Said]) -> list[Said]:
    """After the replacement, a freeze that was asked for in the same breath would hit the new card."""
    asked = {
        each.intent: each for each in turn if each.act == "request" and each.intent in view.context.tasks
    }
    new, freeze = asked.get("replace_card"), asked.get("freeze_card")
    if not (new and freeze) or turn.index(freeze) < turn.index(new):
        return turn
    both_name_cards = new.meaning.named("account") and freeze.meaning.named("account")
    # The replacement of a missing card begins with a freeze.
    is_one = new.has("lost", "stolen") and not both_name_cards
    ordered = [Said.whole([new, freeze])] if is_one else [freeze, new]
    return [one for each in turn if each is not freeze for one in (ordered if each is new else [each])]


def _worth_answering(view: View, turn: list[Said]) -> list[Said]:
    """Beside a request, courtesies need no answer. A yes among them is no consent, and is asked for again."""
    state, first = view.state, turn[0]
    if turn[-1].intent == "never_mind":
        return turn[-1:]
    if any(each.intent in TROUBLES for each in turn):  # the rest mostly tells how it came about
        return [each for each in turn if each.intent in (*TROUBLES, *view.context.tasks)]
    idle = (*_NO_REQUEST, *["sign_in"] * bool(state.customer), *["no", "never_mind"] * (not state.is_busy))
    # Beside a sure request, a doubtful change is more likely part of its story.
    doubtful = [
        each for each in turn if each.meaning.confidence < _SURE_OF_A_SECOND and _is_a_change(view, each)
    ]
    doubtful = (
        doubtful if any(each not in doubtful and each.intent in view.context.tasks for each in turn) else []
    )
    doubtful += [each for each in turn if _is_only_a_reason(view, each, turn)]
    if any(each.act == "request" and each.intent in view.context.tasks for each in turn):
        doubtful += [each for each in turn if _refuses_nothing(view, each)]
    kept = [each for each in turn if each.intent not in idle and each not in doubtful]
    if any(each.intent in (*view.context.tasks, QUESTION) for each in kept):  # "…, one digit at a time"
        kept = [each for each in kept if not (each.intent == "repeat" and each.has("letters", "digits"))]
    if first.intent == "yes" and not first.has("mild") and len(state.offers) == 1 and kept:
        is_more = all(each.intent not in (state.offers[0].intent, "detail") for each in kept)
        return [first, *kept] if is_more and state.offers[0].intent != HUMAN else kept
    return kept or turn[-1:]


def _is_only_a_reason(view: View, said: Said, turn: list[Said]) -> bool:
    """Beside a request to stop payments, having cancelled says why. A dispute would be named."""
    if not (said.has("cancelled") and _is_a_change(view, said)):
        return False
    is_named = said.mentions((said.intent, *view.context.tasks[said.intent].nouns))
    return not is_named and any(each.has("cancel") for each in turn if each is not said)


def _refuses_nothing(view: View, said: Said) -> bool:
    """As in "It goes out by itself? I needn't do anything"."""
    is_vague = said.act == "refuse" and not said.meaning.spans and said.meaning.confidence < _SURE_TO_LEAVE
    return is_vague and not (view.state.read_back or view.state.latest_change)


def _is_a_change(view: View, said: Said) -> bool:
    task = view.context.tasks.get(said.intent)
    return bool(task and task.changes and not said.meaning.spans)


async def _commands(view: View, said: Said, *, is_in_context: bool) -> Sequence[c.Command]:
    if general := worries.reassurance(view, said) or await questions.for_a_meaning(view, said):
        return [general]
    if _may_be_for_the_documents(view, said) and (known := await questions.known_to_all(view, said)):
        return [known]
    if command := talk.about_the_talk(view, said) or acts.about_an_action(view, said):
        return [command]
    try:
        if await requests.names_anothers_account(view, said):
            return [c.SmallTalk("refused")]
        if is_in_context and (command := await _in_context(view, said)):
            return [*requests.preface(said, command), command]
    except (Unauthorized, BankUnavailable):
        if said.is_unplaced:
            return [_without_the_bank(view, said)]
    command = requests.by_itself(view, said)
    return [*requests.preface(said, command), command]


def _may_be_for_the_documents(view: View, said: Said) -> bool:
    if said.act == "outcome":
        return not view.state.customer
    if said.intent == "account_details" and not view.state.customer:
        return (said.has("routing") and not said.has("account_number")) or QUESTION in said.meaning.guesses
    task = view.context.tasks.get(said.intent)
    may_be_a_question = QUESTION in said.meaning.guesses and not said.meaning.spans
    return bool(task and task.changes and not task.passes_on and may_be_a_question)


async def _in_context(view: View, said: Said) -> c.Command | None:
    return (
        await slot_filling.asked_for_again(view, said)
        or await slot_filling.fill(view, said)
        or talk.refusal(view, said)
        or await look_ups.of_a_merchant(view, said)
        or await follow_ups.follow_up(view, said)
        or await look_ups.in_doubt(view, said)
        or (None if said.heard.shown == MASK else await questions.claimed_by_the_documents(view, said))
    )


def _to_the_person(turn: Sequence[Said]) -> c.Command:
    """In a live chat the words are the person's to read, unless they are nothing but a way out of it."""
    said = turn[0]
    if len(turn) > 1 or said.act != "request" or said.meaning.confidence < _SURE_TO_LEAVE:
        return c.TellStaff()
    return {"leave_queue": c.LeaveHandOff(), SIGN_OUT: c.SignOut()}.get(said.intent, c.TellStaff())


def _beside_a_secret(view: View, turn: Sequence[Said]) -> Sequence[c.Command]:
    """Most of it only leads up to the number: "my account number is…" sounds like a profile question."""
    state, tasks, commands = view.state, view.context.tasks, list[c.Command]()
    for said in turn:
        is_new = said.meaning.is_sure and said.intent not in [
            "profile",
            *["account_details"] * (said.meaning.marks in ((), ("account_number",))),
            *(each.intent for each in state.agenda),
        ]
        if said.intent == "never_mind" or (said.act == "refuse" and state.agenda):
            commands.append(c.CancelTask())
        elif state.agenda and said.has("corrects") and is_request(said.text):
            commands.append(c.FillSlot((said.words,)))
        elif is_new and said.intent in (*tasks, *SERVICES, QUESTION, SIGN_OUT, "call_back", "written_reply"):
            command = said.signed(acts.about_an_action(view, said) or requests.by_itself(view, said))
            commands.append(replace(command, place="next") if isinstance(command, c.StartTask) else command)
    return commands or [c.Clarify()]


def _without_the_bank(view: View, said: Said) -> c.Command:
    """The words can't be checked against the accounts. Their task will meet the fault, and say so."""
    if view.state.agenda:
        return c.FillSlot((said.words,))
    last = view.state.finished
    task = last and view.context.tasks.get(last.intent)
    return c.StartTask(task.name, (said.words,)) if task and not task.changes else c.Remark("bank_down")
