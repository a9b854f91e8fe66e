"""What the banker says when no task is asked for: greetings, what it can do, and that it didn't follow."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

from core.tenants import Tenant
from orchestrator.tasks import featured
from orchestrator.tasks.kit.answer import Answer, Offer, offer_a_person, table
from orchestrator.tasks.kit.task import Task
from orchestrator.tasks.kit.wording import capitalized, listed

Topic: TypeAlias = Literal[
    "yes", "okay", "no_thanks", "wait", "present", "found", "almost_yes", "early_yes", "why_sign_in",
    "why_code", "code_length", "spent_code", "online_code", "advice", "abuse", "fed_up", "bank_down",
    "cannot_tell", "on_record", "why_asked", "needed", "nothing_more", "goes_by_itself", "worth_freezing",
    "worth_replacing", "worth_disputing",
]  # fmt: skip


def _offering(intent: str, text: str, question: str) -> tuple[str, Answer]:
    return intent, Answer(
        text, "concerned", question=question, offers=[Offer(intent)], suggestions=["Yes", "No"]
    )


ANYTHING_ELSE = "Is there anything else I can do?"
_SORRY = "I'm sorry this is frustrating."
_WAYS_OUT = "You can say “never mind”, or ask for a person."
REMARKS: dict[str, tuple[str, Answer]] = {
    "present": ("", Answer("I'm here.", "warm", "nod")),
    "found": ("", Answer("Good.", "warm", "nod")),
    "almost_yes": ("", Answer("I just need a yes.", "warm")),
    "early_yes": ("", Answer("I need a clear yes after the details, or you can use the button.")),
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
    "cannot_tell": ("question", offer_a_person("I don't know: I can't tell that from here.")),
    "on_record": (
        "",
        offer_a_person(
            "I go only by what the bank has on record. If it looks wrong, our staff can check it."
        ),
    ),
    "why_asked": ("", Answer(f"I need it to do what you asked. {_WAYS_OUT}", "warm")),
    "needed": ("", Answer(f"I can't go on without it, but there's no rush. {_WAYS_OUT}", "warm")),
    "nothing_more": (
        "",
        Answer("I need nothing more from you for it. I can't tell whether anyone else does.", "warm", "nod"),
    ),
    "goes_by_itself": (
        "",
        Answer(
            "A payment that is scheduled here goes out by itself on its day, as long as the money is there."
        ),
    ),
    "worth_freezing": _offering(
        "freeze_card",
        "If someone else may have the card or its number, it's safest to freeze it. That can be undone.",
        "Would you like to freeze a card?",
    ),
    "worth_replacing": _offering(
        "replace_card",
        "If someone else may have the card or its number, a new one is safest. "
        "If it's only mislaid, a freeze will do until it turns up.",
        "Would you like a new card?",
    ),
    "worth_disputing": _offering(
        "dispute",
        "A dispute is for a charge that you didn't make, or a wrong one that the merchant won't put right.",
        "Would you like to dispute a charge?",
    ),
}
"""Each with the intent that its turn has, if not that of the turn before."""
_STILL = ("I'm sorry that I keep missing it.", "I'm sorry, I'm still not following.")
"""In turn, so that no miss repeats the one before."""
_GOALS_SPOKEN = 4
_GOALS_GUESSED = 2
_SURELY_OFF_TOPIC = 0.8


@dataclass(frozen=True)
class Chat:
    tenant: Tenant
    tasks: Mapping[str, Task]
    first_name: str | None
    """Set, if only to nothing, for a customer who is signed in."""
    misses: int
    """Turns in a row that weren't understood, before this one."""

    def introduction(self) -> Answer:
        tenant, hi = self.tenant, f"Hi {self.first_name}" if self.first_name else "Hi"
        return self._opening(
            f"{hi}, I'm {tenant.persona.name}, an AI banker at "
            f"{tenant.name}. A transcript is stored for {tenant.retention_days} days, without your codes. "
            "Your voice is never stored."
        )

    def answer(self, topic: str) -> Answer:
        match topic:
            case "greeting":
                return self._opening(f"Hello, {self.first_name}." if self.first_name else "Hello.")
            case "how_are_you":
                return replace(self._opening("I'm well, thank you."), emotion="happy", gesture="nod")
            case "all_done":
                return Answer("You're welcome. Take care.", "happy", "nod")
            case "thanks":
                return Answer("You're welcome.", "happy", "nod", question=ANYTHING_ELSE)
            case "goodbye" if self.first_name is not None:
                text = (
                    "Goodbye, and take care. You're still signed in, so sign out if others use this device."
                )
                return Answer(text, "warm", "greeting", suggestions=["Sign out"])
            case "goodbye":
                return Answer("Goodbye, and take care.", "warm", "greeting")
            case "refused":
                text = "I can't do that. I can only help with your own accounts, once you've signed in."
                return Answer(text, "concerned", "head_shake", suggestions=featured.starters(self.tasks))
        goals = [task.goal for task in featured.best_first(self.tasks)]
        spoken = listed([*goals[:_GOALS_SPOKEN], "get answers about fees and policies"])
        return Answer(
            f"I'm {self.tenant.persona.name}, an AI banker. I can help you {spoken}.",
            "warm",
            cards=[table("What I can help with", ["You can"], [[capitalized(goal)] for goal in goals])],
            question="What would you like to do?",
            suggestions=featured.starters(self.tasks),
        )

    def off_topic(self, confidence: float, guesses: Sequence[Offer]) -> Answer:
        doubt = "" if confidence >= _SURELY_OFF_TOPIC else "I'm not sure what you mean. "
        if not self.misses:
            return self._first_miss(f"Sorry, {doubt}I can only help with banking.")
        return self._later_miss(_STILL[self.misses % 2] if doubt else "That's outside banking too.", guesses)

    def not_understood(self, guesses: Sequence[Offer]) -> Answer:
        if self.misses:
            return self._later_miss(_STILL[self.misses % 2], guesses)
        if not (goals := self._goals(guesses)):
            return self._first_miss("Sorry, I didn't understand that.")
        question, buttons = f"Would you like to {listed(goals.values(), 'or')}?", _buttons([*goals.values()])
        return Answer("", "thinking", "tilt", question=question, offers=list(goals), suggestions=buttons)

    def no_answer(self, first_time: str) -> Answer:
        """To a question of the banker's, which is then asked again."""
        later = f"{_STILL[self.misses % 2]} {_WAYS_OUT}"
        return Answer(later if self.misses else first_time, "apologetic")

    def _opening(self, text: str) -> Answer:
        return Answer(
            text, "warm", "greeting", question="How can I help?", suggestions=featured.starters(self.tasks)
        )

    def _first_miss(self, text: str) -> Answer:
        question = "What would you like to do? You can ask about your accounts, payments or cards."
        return Answer(
            text, "apologetic", "tilt", question=question, suggestions=featured.starters(self.tasks)
        )

    def _later_miss(self, text: str, guesses: Sequence[Offer]) -> Answer:
        usual = [task.goal for task in featured.best_first(self.tasks)]
        goals = [*dict.fromkeys([*self._goals(guesses).values(), *usual])][:_GOALS_GUESSED]
        person = offer_a_person(f"{text} I can help you {listed(goals, 'or')}.")
        return replace(person, suggestions=[*dict.fromkeys([*_buttons(goals), *person.suggestions])])

    def _goals(self, guesses: Sequence[Offer]) -> dict[Offer, str]:
        return {guess: self.tasks[guess.intent].goal for guess in guesses if guess.intent in self.tasks}


def _buttons(goals: Sequence[str]) -> list[str]:
    return [capitalized(goal).replace("your", "my").replace("you've", "I've") for goal in goals]
