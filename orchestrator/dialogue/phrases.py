"""What the banker says by itself, apart from its tasks and documents."""

from collections.abc import Sequence
from dataclasses import replace

from orchestrator.dialogue.commands import TIMING, AskOutcome, Remark, Repeat, Withdraw
from orchestrator.dialogue.context import QUESTION, SIGN_OUT, TurnContext
from orchestrator.dialogue.effects import About
from orchestrator.dialogue.state import Challenge, Change, DialogueState
from orchestrator.dialogue.waiting import ForConsent, ForCredentials, Request
from orchestrator.tasks import featured
from orchestrator.tasks.kit.answer import Answer, Offer, offer_a_person
from orchestrator.tasks.kit.outcomes import standing
from orchestrator.tasks.kit.staff_news import CALLBACK_NAMES
from orchestrator.tasks.kit.wording import counted, listed, uncapitalized
from orchestrator.tasks.small_talk import ANYTHING_ELSE, REMARKS, Chat

_MISSES_BEFORE_THE_FORM = 2
_OTHER_GOALS = {QUESTION: "ask about the bank's fees or policies", SIGN_OUT: "sign out"}
_NOT_HERE = "I haven't made such a change in this conversation, and I can't see one that was made elsewhere."
BY_SIGN_ON_ONLY = "Please sign in on the bank's site, and I'll carry on from there."
CODE_SUGGESTIONS = ("Send it again", "Cancel")
LAPSED = {
    "sign_in": Answer("I signed you out after a while without activity."),
    "request": Answer("I dropped an earlier request after a while without activity."),
}
_AT_EASE = Answer("Okay. I'm here if you need anything.", "warm", "nod")
THE_REST_TOO = Answer("I've dropped the rest, too.")
_UNCONFIRMED = Answer("I don't know yet: the bank still hasn't confirmed it.", "concerned")
_NOT_YET = "I haven't done it yet, so all is still as it was."
NEXT = Answer("I'll get to that next.")
EARLY_YES = REMARKS["early_yes"][1]
LATE_YES = Answer("That was more than two minutes ago, so let me check again.")
DIFFERENTLY = Answer("", question="If you'd like it done differently, just tell me how.")
A_SECOND = Answer("The first one has gone through, so this would be a second.")
TOO_LATE = offer_a_person("That has already gone through, so I can't take it back here.")
OVERTAKEN = Answer("I haven't done what was waiting for your yes.", public=True)
FORGOTTEN = offer_a_person("I can't look it up or reset it, but the bank's staff can help.")
CODE_OUT_OF_REACH = offer_a_person(
    "The code can go only to the phone or e-mail on file, and I need it for that."
)


def goal_of(intent: str, context: TurnContext) -> str | None:
    return context.tasks[intent].goal if intent in context.tasks else _OTHER_GOALS.get(intent)


def what_else(context: TurnContext) -> Answer:
    return Answer("", question="What else can I do for you?", suggestions=featured.starters(context.tasks))


def anything_else(text: str, context: TurnContext) -> Answer:
    question = "Is there anything else I can help you with?"
    return Answer(text, "warm", question=question, suggestions=featured.starters(context.tasks))


def how_can_i_help(state: DialogueState, context: TurnContext) -> Answer:
    if state.hand_off:
        return Answer("")
    if state.scam == "warned":
        return replace(offer_a_person(""), emotion="neutral")
    return Answer("", question="How can I help?", suggestions=featured.starters(context.tasks))


# Requests that end undone


def set_aside(requests: Sequence[Request], state: DialogueState, context: TurnContext) -> Answer:
    changes = any(each.intent in context.tasks and context.tasks[each.intent].changes for each in requests)
    undone = ", and haven't carried it out." if state.has_acted else ". Nothing was done."
    rest = undone if changes or state.read_back else "."
    return Answer(f"I've set aside your request to {_goals(requests, context)}{rest}", public=True)


def instead(old: Request, new: Request, state: DialogueState, context: TurnContext) -> Answer | None:
    """None for the usual words. A question that is put anew needs none."""
    if len(state.agenda) > 1 and not state.customer:
        return None
    task, other = context.tasks.get(old.intent), context.tasks.get(new.intent)
    if not (task and other and task.is_like(other)):
        return None
    return Answer("That replaces the one that was waiting." if task.changes or state.read_back else "")


def too_many(request: Request, context: TurnContext) -> Answer:
    goal = _goals([request], context)
    return Answer(f"That's more than I can keep track of, so please ask me again later to {goal}.")


def cancelled(state: DialogueState, context: TurnContext) -> Answer:
    """By name, since "that" may be taken for a payment that has left or is scheduled."""
    what = f"your request to {_goals(state.agenda, context)}" if state.agenda else "that"
    return Answer(f"Okay, I've cancelled {what}.{_stands(state)}", gesture="nod")


def _stands(state: DialogueState) -> str:
    """Dropping a request mustn't sound like undoing an earlier change of its kind."""
    intents = [each.intent for each in state.agenda]
    is_done = any(each.status == "done" and each.task in intents for each in state.changes)
    return " What I did earlier still stands." * is_done


def _goals(requests: Sequence[Request], context: TurnContext) -> str:
    def goal(request: Request) -> str:
        if wish := request.callback:
            return f"{'change your' if wish.corrects else 'get a'} {CALLBACK_NAMES[wish.kind]}"
        return goal_of(request.intent, context) or "do that"

    return listed(dict.fromkeys(map(goal, requests)))


def nothing_to_cancel(state: DialogueState, context: TurnContext) -> list[About | Answer]:
    change, last = state.latest_change, state.last_reply
    if change and (change.is_open or _is_the_subject(change, state, context)):
        if change.status == "done":
            return [About(change.task), _take_it_back(change.undo) if change.undo else TOO_LATE]
        if change.is_open:
            return [About(change.task), offer_a_person("It has left already, so I can't call it off.")]
    intent = last.intent if last and state.offers else "goodbye"
    return [About(intent), replace(_AT_EASE, suggestions=featured.starters(context.tasks))]


def _is_the_subject(change: Change, state: DialogueState, context: TurnContext) -> bool:
    return change.told_in == context.turn_id or not (state.last_reply and state.last_reply.question)


def _take_it_back(undo: Offer) -> Answer:
    return Answer("", question="Would you like to take it back?", offers=[undo], suggestions=["Yes", "No"])


def nothing_to_withdraw(command: Withdraw, context: TurnContext) -> Answer:
    if not (goal := goal_of(command.intent, context)):
        return offer_a_person("There's nothing in this conversation to take back.")
    text = f"Okay, I won't {goal}."
    if not ((other := command.in_its_place) and other.intent in context.tasks):
        return offer_a_person(
            f"{text} If that was asked for before this conversation, I can't withdraw it here."
        )
    question = f"Would you like to {goal_of(other.intent, context)}?"
    text += " A scheduled one stands unless you cancel it, and a person can help with one that has left."
    return Answer(text, question=question, offers=[other], suggestions=["Yes", "No", "Talk to a person"])


def bank_down(request: Request, state: DialogueState, context: TurnContext) -> Answer:
    undone = f"{goal_of(request.intent, context)}." if state.has_acted else "do that. Nothing was changed."
    text = f"I can't reach the bank right now, so I couldn't {undone}"
    offers = [Offer(request.intent, again=True)]
    return Answer(text, "apologetic", question="Shall I try again?", offers=offers, suggestions=["Yes"])


# Consent, and what became of a change


def read_back(awaited: ForConsent, *, brief: bool = False) -> Answer:
    summary = "" if brief else f"I'll {uncapitalized(awaited.confirmation.summary)}. "
    return Answer("", question=f"{summary}Shall I go ahead?", suggestions=["Yes", "No"])


def declined(awaited: ForConsent, state: DialogueState) -> Answer:
    request = state.agenda[0]
    did_some = any(each.status == "done" and each.made_in == request.made_in for each in state.changes)
    rest = _stands(state).strip() or "Nothing was done."
    if request.steps or did_some:
        rest = "Nothing else has changed." if request.steps else "What I did before it still stands."
    if awaited.cancels:  # "I've cancelled that" would sound like the opposite
        return Answer(f"Okay, I've left it as it is. {rest}", gesture="nod")
    return Answer("Okay, I won't." if awaited.step else f"Okay, I've cancelled that. {rest}", gesture="nod")


def detail(label: str, state: DialogueState) -> Answer:
    if state.read_back and label == TIMING:
        return Answer(state.read_back.timing, gesture="nod")
    value = state.read_back and state.read_back.confirmation.details.get(label)
    link = f"{label.lower()} " if label in ("From", "To") else ""
    return Answer(f"It's {link}{value}." if value else "This is all of it.", gesture="nod")


def outcome(command: AskOutcome, state: DialogueState, context: TurnContext) -> list[About | Answer]:
    """Of the change that is asked about: one of these tasks', or else the latest."""
    tasks = command.tasks
    changes = [each for each in state.changes if not tasks or each.task in tasks]
    waiting = next((each for each in state.agenda if not tasks or each.intent in tasks), None)
    if command.action:
        changes, waiting = [each for each in changes if each.action_id == command.action], None
    change = next((each for each in changes if each.is_open), changes[-1] if changes else None)
    if change and change.told_in == context.turn_id and change.action_id and not change.is_open:
        return [About(change.task)]  # the news opens this very reply
    if change and change.is_open:
        return [About(change.task), _UNCONFIRMED]
    done = [each for each in changes if each.status == "done"]
    if waiting or not change:
        text = f"{done[-1].report} The next one isn't done yet." if done else _NOT_YET
        return [About(waiting.intent), Answer(text)] if waiting else [offer_a_person(_NOT_HERE)]
    if change.status == "done":
        lead = standing(context.tasks.get(change.task), cancels=change.cancels, is_of_its_time=command.timing)
        text = f"{lead} {(command.timing and change.timing) or change.report}".strip()
        return [About(change.task), Answer(text, "warm", "nod")]
    goal = goal_of(change.task, context) or "do that"
    why = f"Your last request to {goal} was called off, so I didn't carry it out."
    if change.status != "declined":
        why = change.report or f"I couldn't carry out your last request to {goal}."
    before = " ".join(
        each.report for each in done if each.made_in == change.made_in or (tasks and each is done[-1])
    )
    return [About(change.task), Answer(f"{why} Before it: {before}" if before else why)]


# Talk


def chat(state: DialogueState, context: TurnContext) -> Chat:
    return Chat(
        context.tenant, context.tasks, state.customer.first_name if state.customer else None, state.misses
    )


def not_understood(state: DialogueState, context: TurnContext, guesses: Sequence[Offer]) -> Answer:
    first_time = "I need a clear yes or no." if state.read_back else "Sorry, I didn't catch that."
    talk = chat(state, context)
    return talk.no_answer(first_time) if state.is_busy else talk.not_understood(guesses)


def repeated(command: Repeat, state: DialogueState, context: TurnContext) -> list[Answer]:
    advice = [Answer("", pace=command.topic)] if command.topic else []  # delivery words it
    if not (last := state.last_reply):
        return advice or [Answer("I haven't said anything yet.", question="How can I help?")]
    has_news = any(each.told_in == context.turn_id and not each.is_open for each in state.changes)
    text = "" if command.only_the_question or has_news else last.text
    # A second "Done" would sound like a second payment.
    text = f"I said: {text}" if text and last.tells_of_a_change else text
    again = Answer(
        text, last.emotion, question=last.question, suggestions=last.suggestions, public=last.public
    )
    return [*advice, replace(again, offers=state.offers, it=state.it)]


def remark(command: Remark, state: DialogueState, context: TurnContext) -> tuple[str, Answer]:
    """Its answer, with the intent that the turn has if nothing else gives it one."""
    last, starters = state.last_reply, featured.starters(context.tasks)
    change = state.latest_change
    same = "sign_in" if state.signing_in else last.intent if last else "unclear"
    as_amount = " If it's an amount, give it with the currency." if state.agenda else ""
    match command.topic:
        case "yes" | "okay" if change and change.is_open:
            return change.task, _UNCONFIRMED
        case "yes" if change and change.status == "done" and _is_the_subject(change, state, context):
            done = "passed on" if (task := context.tasks.get(change.task)) and task.passes_on else "done"
            return change.task, Answer(f"That's already {done}, and I haven't done it again.", gesture="nod")
        case "yes":
            lead = "" if last and last.question else "Nothing is waiting for a yes."
            return same, Answer(lead, "warm", question="What can I do for you?", suggestions=starters)
        case "okay":
            return "thanks", Answer("", "happy", "nod", question=ANYTHING_ELSE, suggestions=starters)
        case "no_thanks":
            return same if state.offers else "thanks", replace(_AT_EASE, suggestions=starters)
        case "wait" if state.is_busy:
            return same, Answer(
                f"No rush.{' Nothing happens unless you say yes.' * bool(state.read_back)}", "warm"
            )
        case "wait":
            return same, Answer("No rush. I'm here when you're ready.", "warm", "nod", suggestions=starters)
        case "code_length":
            digits = state.awaited_challenge.digits if state.awaited_challenge else "more"
            return same, Answer(
                f"I got {counted(command.digits, 'digit')}, and the code has {digits}.", "apologetic"
            )
        case "spent_code":
            text = f"That looks like the one-time code, which I don't need now.{as_amount}"
            return "sign_in", Answer(text, question="How can I help?")
        case "online_code":
            text = (
                f"That looks like your online code. You're already signed in, so I don't need it.{as_amount}"
            )
            return "sign_in", Answer(text, question="How can I help?")
    intent, answer = REMARKS[command.topic]
    return intent or same, answer


# Who the customer is


def ask_to_sign_in(progress: ForCredentials | None, reason: str) -> Answer:
    if not progress:
        return Answer("", question=BY_SIGN_ON_ONLY)
    question = "What's your online code?" if progress.account_number else "What's your account number?"
    if progress.refused:
        question = "Please give me the code again, or a different account number."
    if progress.misses >= _MISSES_BEFORE_THE_FORM:
        reason = "It may be easier to type it into the sign-in form."
    return Answer("", question=f"{reason} {question}".strip())


def about_signing_in(state: DialogueState, context: TurnContext) -> Answer:
    if state.customer:
        return replace(how_can_i_help(state, context), text="You're already signed in.")
    return Answer("" if state.agenda or not context.tenant.sign_in.by_code else "Let's sign you in.")


def wrong_length(digits: int, progress: ForCredentials, context: TurnContext) -> Answer:
    due, lengths = "An account number", context.tenant.sign_in.account_number_lengths
    if progress.account_number:
        due, lengths = "An online code", context.tenant.sign_in.code_lengths
    expected = listed(map(str, sorted(lengths)), "or")
    return Answer(f"I got {counted(digits, 'digit')}. {due} has {expected}.", "apologetic")


def welcome(state: DialogueState) -> Answer:
    name = state.customer and state.customer.first_name
    thanks = f"Thanks, {name}" if name else "Thanks"
    if state.agenda:
        return Answer(f"{thanks}.", "warm")
    return Answer(f"{thanks}, you're signed in.", "warm", "nod")


def carry_on(agenda: Sequence[Request]) -> Answer:
    what = "the first thing that" if len(agenda) > 1 else "what"
    offer = Offer(agenda[0].intent, ". ".join(words.text for words in agenda[0].words))
    question = f"Shall I carry on with {what} was asked before you signed in?"
    return Answer("", question=question, offers=[offer], suggestions=["Yes", "No"])


def signed_out(cause: str, state: DialogueState) -> Answer:
    if cause != "asked":
        return Answer("Your sign-in has lapsed." if cause == "token_lapsed" else "", "apologetic")
    if not state.customer:
        return Answer("You aren't signed in, so there's nothing to close.")
    return Answer("You're signed out, and this conversation is closed. Take care.", "warm", "nod")


def ask_for_the_code(challenge: Challenge) -> Answer:
    question = f"What's the code that was sent to {challenge.sent_to}?"
    return Answer("", question=question, suggestions=CODE_SUGGESTIONS)


# People


def person_joined(name: str, context: TurnContext) -> Answer:
    return Answer(f"{name}, a person at {context.tenant.name}, has joined us.", "warm", public=True)


def handed_back(context: TurnContext) -> Answer:
    return anything_else(f"This is {context.tenant.persona.name} again, the AI banker.", context)
