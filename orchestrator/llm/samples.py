"""Prompts as real turns make them, for warming a server's cache and for timing it."""

from typing import get_args

from core.bank_api import Feature
from core.settings import Settings
from core.tenants import Tenant
from orchestrator.llm import prompts
from orchestrator.llm.completions import Prompt
from orchestrator.llm.settings import ModelSettings
from orchestrator.tasks.registry import find_tasks
from rag.results import Passage

_ERRANDS = (
    "the plastic thing went through the wash and now the shops won't take it",
    "could you shuffle fifty dollars over to my rainy day pot",
    "I'd like to see where all of last month's pay has got to",
)
_QUESTIONS = ("How much is a domestic wire?", "What is the overdraft fee?", "When are you open on Saturdays?")
_TERMS = ("What is a bridge loan?", "What does it mean when an account is dormant?", "What is a surety?")
_SECTIONS = (
    (
        "Wire transfers",
        "An outgoing domestic wire costs $25, and an international one $45. Incoming wires are free. "
        "A wire that is sent by 4 pm on a business day leaves that day.",
    ),
    (
        "Overdrafts",
        "The overdraft fee is $30 for each item that overdraws a checking account, for at most three "
        "items a day. There is no fee when the account is overdrawn by $5 or less.",
    ),
    (
        "Opening hours",
        "Branches are open from 9 am to 5 pm, Monday to Friday. On Saturdays, branches are open "
        "from 9 am to noon. They are closed on Sundays and on federal holidays.",
    ),
)


def sample_prompts(model: str, settings: ModelSettings, tenant: Tenant, turn: int = 0) -> list[Prompt]:
    """One for each job that the model does, the commonest last. Turns 0 to 2 share what real turns share."""
    tasks = find_tasks(Settings().task_folder).offered(tenant, frozenset(get_args(Feature)))
    passages = [
        Passage("fees.md", "Fees and opening hours", section, text, 1, 1, 1, 1, 1)
        for section, text in _SECTIONS[turn:] + _SECTIONS[:turn]
    ]
    samples = [
        prompts.explain_prompt(tenant, _TERMS[turn]),
        prompts.route_prompt(tenant, tasks, prompts.TurnToRead([], {}, _ERRANDS[turn])),
        prompts.answer_prompt(tenant, _QUESTIONS[turn], passages),
    ]
    return [each for each in samples if model in settings.models_for(tenant, each.job)]
