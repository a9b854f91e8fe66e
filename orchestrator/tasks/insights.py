from orchestrator.tasks.kit.answer import Answer
from orchestrator.tasks.kit.errand import Errand
from orchestrator.tasks.kit.task import task
from orchestrator.tasks.ledger.answering import answer
from orchestrator.tasks.ledger.slots import DETAILS


@task("check for anything unusual", DETAILS)
async def insights(errand: Errand) -> Answer:
    """Looks for duplicate charges and price rises, and whether the balance covers what is due."""
    return await answer(errand, "insights")
