"""The built-in tasks that are put forward, where a tenant offers them."""

from collections.abc import Mapping

from orchestrator.tasks.kit.answer import Offer
from orchestrator.tasks.kit.task import Task

OVERVIEW = (
    Offer("balance", picks=(("account", "all"),)),
    Offer("spending", picks=(("period", "this month"),)),
    Offer("insights"),
)
_STARTERS = {
    "balance": "What's my balance?",
    "transactions": "Show my recent transactions",
    "transfer": "Make a transfer",
    "spending": "What did I spend this month?",
}
_NAMED_FIRST = ("balance", "transfer", "pay_bill", "freeze_card", "transactions", "spending", "insights")


def starters(offered: Mapping[str, Task]) -> list[str]:
    return [words for name, words in _STARTERS.items() if name in offered] or ["What can you do?"]


def best_first(offered: Mapping[str, Task]) -> list[Task]:
    return [*({name: offered[name] for name in _NAMED_FIRST if name in offered} | {**offered}).values()]
