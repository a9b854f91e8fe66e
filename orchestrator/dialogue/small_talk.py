"""Answers that need neither the bank nor its documents."""

from collections.abc import Sequence

from orchestrator.dialogue.exchange import Exchange
from orchestrator.tasks.kit.answer import Answer, Offer, table
from orchestrator.tasks.kit.wording import capitalized, listed

_MISSES_BEFORE_A_PERSON = 2
_GOALS_SPOKEN = 4
_SURELY_OFF_TOPIC = 0.8
_STARTERS = {
    "balance": "What's my balance?",
    "transactions": "Show my recent transactions",
    "transfer": "Make a transfer",
    "spending": "What did I spend this month?",
}
_OTHER_GOALS = {
    "question": "ask about the bank's fees or policies",
    "sign_out": "sign out",
    "sign_in": "sign in",
}


def starters(exchange: Exchange) -> list[str]:
    offered = exchange.services.registry.offered(exchange.tenant)
    return [words for task, words in _STARTERS.items() if task in offered] or ["What can you do?"]


def introduction(exchange: Exchange) -> Answer:
    tenant, customer = exchange.tenant, exchange.state.customer
    name = customer and customer.first_name
    return Answer(
        f"Hi{f' {name}' if name else ''}, I'm {tenant.persona.name}, an AI banker at "
        f"{tenant.name}. A transcript is stored for {tenant.retention_days} days, without your codes. "
        "Your voice is never stored.",
        "warm",
        "greeting",
        question="How can I help?",
        suggestions=starters(exchange),
    )


def answer(exchange: Exchange, intent: str) -> Answer:
    state = exchange.state
    match intent:
        case "greeting" if not (state.introduced or state.agenda):
            state.introduced = True
            return introduction(exchange)
        case "greeting":
            name = state.customer and state.customer.first_name
            hello = f"Hello, {name}." if name else "Hello."
            return Answer(
                hello, "warm", "greeting", question="How can I help?", suggestions=starters(exchange)
            )
        case "thanks":
            return Answer("You're welcome.", "happy", "nod", question="Is there anything else I can do?")
        case "goodbye":
            if state.pending:
                exchange.say(Answer("I've cancelled what was waiting, and nothing was done."))
            exchange.drop_requests()
            reminder = (
                " You're still signed in, so sign out if others use this device." if state.customer else ""
            )
            suggestions = ["Sign out"] if state.customer else []
            return Answer(f"Goodbye, and take care.{reminder}", "warm", "greeting", suggestions=suggestions)
        case "help":
            return _help(exchange)
        case "sign_in":
            return Answer(
                "You're already signed in.", question="How can I help?", suggestions=starters(exchange)
            )
        case "refused":
            text = "I can't do that. I can only help with your own accounts, once you've signed in."
            return Answer(text, "concerned", "head_shake", suggestions=starters(exchange))
        case "off_topic":
            doubt = (
                ""
                if (exchange.trace.confidence or 1) >= _SURELY_OFF_TOPIC
                else "I'm not sure what you mean. "
            )
            return miss(exchange, f"Sorry, {doubt}I can only help with banking.")
        case _:
            text = f"I can't help with that here, but a person at {exchange.tenant.name} can."
            return offer_a_person(text)


def miss(exchange: Exchange, text: str, guesses: Sequence[Offer] = ()) -> Answer:
    """For a turn that led nowhere: asks about the router's guesses, and the second time offers a person."""
    exchange.missed = True
    if exchange.state.misses + 1 >= _MISSES_BEFORE_A_PERSON:
        if exchange.state.agenda:
            return Answer(f"{text} You can ask for a person at any time.", "apologetic")
        return offer_a_person(text)
    goals = {guess: goal for guess in guesses if (goal := goal_of(exchange, guess.intent))}
    if goals:
        question = f"Would you like to {listed(goals.values(), 'or')}?"
        suggestions = [capitalized(goal).replace("your", "my") for goal in goals.values()]
        return Answer("", "thinking", "tilt", question=question, offers=list(goals), suggestions=suggestions)
    question = "What would you like to do? You can ask about your accounts, payments or cards."
    return Answer(text, "apologetic", "tilt", question=question, suggestions=starters(exchange))


def goal_of(exchange: Exchange, intent: str) -> str | None:
    task = exchange.services.registry.offered(exchange.tenant).get(intent)
    return task.goal if task else _OTHER_GOALS.get(intent)


def offer_a_person(text: str) -> Answer:
    question = "Would you like to talk to a person?"
    return Answer(
        text, "apologetic", question=question, offers=[Offer("human")], suggestions=["Talk to a person"]
    )


def _help(exchange: Exchange) -> Answer:
    offered = exchange.services.registry.offered(exchange.tenant)
    first = ["balance", "transfer", "pay_bill", "freeze_card"]
    goals = [task.goal for task in sorted(offered.values(), key=lambda task: task.name not in first)]
    spoken = listed([*goals[:_GOALS_SPOKEN], "get answers about fees and policies"])
    return Answer(
        f"I'm {exchange.tenant.persona.name}, an AI banker. I can help you {spoken}.",
        "warm",
        cards=[table("What I can help with", ["You can"], [[capitalized(goal)] for goal in goals])],
        question="What would you like to do?",
        suggestions=starters(exchange),
    )
