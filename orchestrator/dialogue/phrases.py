"""What the banker says by itself, apart from its tasks and documents."""

from collections.abc import Sequence
from dataclasses import replace

from core.replies import NoticeCard
from orchestrator.dialogue.commands import Pace, Remark, Repeat, SmallTalk, Topic
from orchestrator.dialogue.context import HUMAN, QUESTION, SIGN_OUT, TurnContext
from orchestrator.dialogue.effects import About
from orchestrator.dialogue.state import Challenge, DialogueState
from orchestrator.dialogue.waiting import ForConsent, ForCredentials, Request
from orchestrator.tasks import featured
from orchestrator.tasks.kit.answer import Answer, Offer, table
from orchestrator.tasks.kit.wording import capitalized, counted, listed, uncapitalized

_MISSES_BEFORE_A_PERSON = _MISSES_BEFORE_THE_FORM = 2
_GOALS_SPOKEN = 4
_SURELY_OFF_TOPIC = 0.8
_OTHER_GOALS = {QUESTION: "ask about the bank's fees or policies", SIGN_OUT: "sign out"}
_ANYTHING_ELSE = "Is there anything else I can do?"
_SORRY = "I'm sorry this is frustrating."
_WHERE_TO_SET: dict[Pace, str] = {
    "slower": "To slow my voice, change Speech rate in the settings.",
    "faster": "To speed up my voice, change Speech rate in the settings.",
    "louder": "You can turn my voice up with the volume control.",
    "quieter": "You can turn my voice down with the volume control.",
    "more_time": "Sorry. Turn on More time to speak in the settings, and I'll wait longer.",
}


def offer_a_person(text: str) -> Answer:
    question = "Would you like to talk to a person?"
    return Answer(
        text, "apologetic", question=question, offers=[Offer(HUMAN)], suggestions=["Talk to a person"]
    )


BY_SIGN_ON_ONLY = "Please sign in on the bank's site, and I'll carry on from there."
CODE_SUGGESTIONS = ("Send it again", "Cancel")
CALLBACK_NAMES = {"call_back": "call back", "written_reply": "written reply"}
LAPSED = {
    "sign_in": Answer("I signed you out after a while without activity."),
    "request": Answer("I dropped an earlier request after a while without activity."),
}
THE_REST_TOO = Answer("I've dropped the rest, too.")
NEXT = Answer("I'll get to that next.")
EARLY_YES = Answer("I need a clear yes after the details, or you can use the button.")
LATE_YES = Answer("That was more than two minutes ago, so let me check again.")
DIFFERENTLY = Answer("", question="If you'd like it done differently, just tell me how.")
A_SECOND = Answer("The first one has gone through, so this would be a second.")
TOO_LATE = offer_a_person("That has already gone through, so I can't take it back here.")
OVERTAKEN = Answer("I haven't done what was waiting for your yes.", public=True)
FORGOTTEN = offer_a_person("I can't look it up or reset it, but the bank's staff can help.")
CODE_OUT_OF_REACH = offer_a_person(
    "The code can go only to the phone or e-mail on file, and I need it for that."
)
SCAM_WARNING = Answer(
    "Please stop: this sounds like a scam, so I won't move any money for it. No bank, company or "
    "police officer will ever ask you to move money to keep it safe, or to pay in a hurry or in secret.",
    "concerned",
    cards=[
        NoticeCard(
            title="This may be a scam",
            text="Hang up, and send nothing. Share no code, and install nothing. "
            "Call the number on your card.",
            tone="warning",
        )
    ],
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
    rest = (
        "."
        if not (changes or state.read_back)
        else ", and haven't carried it out."
        if state.has_acted
        else ". Nothing was done."
    )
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
    return Answer(f"Okay, I've cancelled {what}.", gesture="nod")


def _goals(requests: Sequence[Request], context: TurnContext) -> str:
    def goal(request: Request) -> str:
        if wish := request.callback:
            return f"{'change your' if wish.corrects else 'get a'} {CALLBACK_NAMES[wish.kind]}"
        return goal_of(request.intent, context) or "do that"

    return listed(dict.fromkeys(map(goal, requests)))


def nothing_to_cancel(state: DialogueState, context: TurnContext) -> list[About | Answer]:
    change, last = state.latest_change, state.last_reply
    if change and (change.is_open or change.told_in == context.turn_id or not (last and last.question)):
        if change.status == "done":
            return [About(change.task), TOO_LATE]
        if change.is_open:
            return [About(change.task), offer_a_person("It has left already, so I can't call it off.")]
    answer = Answer("Okay. I'm here if you need anything.", "warm", "nod")
    intent = last.intent if last and state.offers else "goodbye"
    return [About(intent), replace(answer, suggestions=featured.starters(context.tasks))]


def bank_down(request: Request, state: DialogueState, context: TurnContext) -> Answer:
    undone = f"{goal_of(request.intent, context)}." if state.has_acted else "do that. Nothing was changed."
    text = f"I can't reach the bank right now, so I couldn't {undone}"
    offers = [Offer(request.intent, again=True)]
    return Answer(text, "apologetic", question="Shall I try again?", offers=offers, suggestions=["Yes"])


# Consent, and what became of a change


def read_back(awaited: ForConsent) -> Answer:
    question = f"I'll {uncapitalized(awaited.confirmation.summary)}. Shall I go ahead?"
    return Answer("", question=question, suggestions=["Yes", "No"])


def declined(awaited: ForConsent, state: DialogueState) -> Answer:
    request = state.agenda[0]
    did_some = any(each.status == "done" and each.made_in == request.made_in for each in state.changes)
    rest = "Nothing was done."
    if request.steps or did_some:
        rest = "Nothing else has changed." if request.steps else "What I did before it still stands."
    if awaited.cancels:  # "I've cancelled that" would sound like the opposite
        return Answer(f"Okay, I've left it as it is. {rest}", gesture="nod")
    return Answer("Okay, I won't." if awaited.step else f"Okay, I've cancelled that. {rest}", gesture="nod")


def detail(label: str, state: DialogueState) -> Answer:
    value = state.read_back and state.read_back.confirmation.details.get(label)
    link = f"{label.lower()} " if label in ("From", "To") else ""
    return Answer(f"It's {link}{value}." if value else "This is all of it.", gesture="nod")


def outcome(tasks: Sequence[str], state: DialogueState, context: TurnContext) -> list[About | Answer]:
    """Of the change that is asked about: one of these tasks', or else the latest."""
    changes = [each for each in state.changes if not tasks or each.task in tasks]
    waiting = next((each for each in state.agenda if not tasks or each.intent in tasks), None)
    change = next((each for each in changes if each.is_open), changes[-1] if changes else None)
    if change and change.told_in == context.turn_id and change.action_id and not change.is_open:
        return [About(change.task)]  # the news opens this very reply
    if change and change.is_open:
        text = "I don't know yet: the bank still hasn't confirmed it."
        return [About(change.task), Answer(text, "concerned")]
    done = [each for each in changes if each.status == "done"]
    if waiting or not change:
        text = f"{done[-1].report} The next one isn't done yet." if done else "Not yet: it isn't confirmed."
        return [About(waiting.intent), Answer(text)] if waiting else [Answer("I haven't changed anything.")]
    if change.status == "done":
        return [About(change.task), Answer(f"It went through. {change.report}", "warm", "nod")]
    goal = goal_of(change.task, context) or "do that"
    why = f"Your last request to {goal} was called off, so I didn't carry it out."
    if change.status != "declined":
        why = change.report or f"I couldn't carry out your last request to {goal}."
    before = " ".join(
        each.report for each in done if each.made_in == change.made_in or (tasks and each is done[-1])
    )
    return [About(change.task), Answer(f"{why} Before it: {before}" if before else why)]


# Talk


def introduction(state: DialogueState, context: TurnContext) -> Answer:
    tenant, name = context.tenant, state.customer and state.customer.first_name
    return Answer(
        f"Hi{f' {name}' if name else ''}, I'm {tenant.persona.name}, an AI banker at "
        f"{tenant.name}. A transcript is stored for {tenant.retention_days} days, without your codes. "
        "Your voice is never stored.",
        "warm",
        "greeting",
        question="How can I help?",
        suggestions=featured.starters(context.tasks),
    )


def chat(command: SmallTalk, state: DialogueState, context: TurnContext) -> Answer:
    starters = featured.starters(context.tasks)
    match command.topic:
        case "greeting":
            name = state.customer and state.customer.first_name
            hello = f"Hello, {name}." if name else "Hello."
            return Answer(hello, "warm", "greeting", question="How can I help?", suggestions=starters)
        case "all_done" if not state.agenda:
            return Answer("You're welcome. Take care.", "happy", "nod")
        case "thanks" | "all_done":
            return Answer("You're welcome.", "happy", "nod", question=_ANYTHING_ELSE)
        case "goodbye" if state.customer:
            text = "Goodbye, and take care. You're still signed in, so sign out if others use this device."
            return Answer(text, "warm", "greeting", suggestions=["Sign out"])
        case "goodbye":
            return Answer("Goodbye, and take care.", "warm", "greeting")
        case "refused":
            text = "I can't do that. I can only help with your own accounts, once you've signed in."
            return Answer(text, "concerned", "head_shake", suggestions=starters)
        case "off_topic":
            doubt = "" if (command.confidence or 1) >= _SURELY_OFF_TOPIC else "I'm not sure what you mean. "
            return _miss(f"Sorry, {doubt}I can only help with banking.", state, context)
    goals = [task.goal for task in featured.best_first(context.tasks)]
    spoken = listed([*goals[:_GOALS_SPOKEN], "get answers about fees and policies"])
    return Answer(
        f"I'm {context.tenant.persona.name}, an AI banker. I can help you {spoken}.",
        "warm",
        cards=[table("What I can help with", ["You can"], [[capitalized(goal)] for goal in goals])],
        question="What would you like to do?",
        suggestions=starters,
    )


def not_understood(state: DialogueState, context: TurnContext, guesses: Sequence[Offer]) -> Answer:
    if state.is_busy:
        return _miss(
            "I need a clear yes or no." if state.read_back else "Sorry, I didn't catch that.", state, context
        )
    return _miss("Sorry, I didn't understand that.", state, context, guesses)


def _miss(text: str, state: DialogueState, context: TurnContext, guesses: Sequence[Offer] = ()) -> Answer:
    """Asks about the guesses, and the second time offers a person."""
    if state.misses + 1 >= _MISSES_BEFORE_A_PERSON:
        return (
            Answer(f"{text} You can ask for a person at any time.", "apologetic")
            if state.agenda
            else offer_a_person(text)
        )
    if goals := {guess: goal for guess in guesses if (goal := goal_of(guess.intent, context))}:
        question = f"Would you like to {listed(goals.values(), 'or')}?"
        suggestions = [capitalized(goal).replace("your", "my") for goal in goals.values()]
        return Answer("", "thinking", "tilt", question=question, offers=list(goals), suggestions=suggestions)
    question = "What would you like to do? You can ask about your accounts, payments or cards."
    return Answer(text, "apologetic", "tilt", question=question, suggestions=featured.starters(context.tasks))


def repeated(command: Repeat, state: DialogueState, context: TurnContext) -> list[Answer]:
    advice = [Answer(_WHERE_TO_SET[command.topic], "warm", "nod")] if command.topic else []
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
            return change.task, Answer("I don't know yet: the bank still hasn't confirmed it.", "concerned")
        case "yes" if (
            change
            and change.status == "done"
            and (change.told_in == context.turn_id or not (last and last.question))
        ):
            return change.task, Answer("That's already done, and I haven't done it again.", gesture="nod")
        case "yes":
            lead = "" if last and last.question else "Nothing is waiting for a yes."
            return same, Answer(lead, "warm", question="What can I do for you?", suggestions=starters)
        case "okay":
            return "thanks", Answer("", "happy", "nod", question=_ANYTHING_ELSE, suggestions=starters)
        case "no_thanks":
            intent = same if state.offers else "thanks"
            return intent, Answer("Okay. I'm here if you need anything.", "warm", "nod", suggestions=starters)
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
    intent, answer = _FIXED_REMARKS[command.topic]
    return intent or same, answer


_FIXED_REMARKS: dict[Topic, tuple[str, Answer]] = {
    "present": ("", Answer("I'm here.", "warm", "nod")),
    "found": ("", Answer("Good.", "warm", "nod")),
    "almost_yes": ("", Answer("I just need a yes.", "warm")),
    "early_yes": ("", EARLY_YES),
    "why_sign_in": (
        "",
        Answer(
            "Signing in lets the bank check that it's you. You can use the sign-in form instead.",
            "warm",
            "nod",
        ),
    ),
    "why_code": (
        "",
        Answer(
            "The one-time code shows that it's you, and not someone who has learned your online code.",
            "warm",
            "nod",
        ),
    ),
    "advice": (
        "refused",
        offer_a_person("I can't give personal investment, tax or legal advice. A qualified adviser can."),
    ),
    "abuse": (
        "refused",
        replace(offer_a_person(f"{_SORRY} I'm here to help with your banking."), emotion="concerned"),
    ),
    "fed_up": ("unclear", offer_a_person(_SORRY)),
    "bank_down": (
        "unclear",
        Answer("I can't reach the bank right now. Please try again soon.", "apologetic"),
    ),
}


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
    thanks = (
        f"Thanks, {state.customer.first_name}" if state.customer and state.customer.first_name else "Thanks"
    )
    return (
        Answer(f"{thanks}.", "warm")
        if state.agenda
        else Answer(f"{thanks}, you're signed in.", "warm", "nod")
    )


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
