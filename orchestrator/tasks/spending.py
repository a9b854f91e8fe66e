from orchestrator.tasks.kit.answer import Answer
from orchestrator.tasks.kit.errand import Errand
from orchestrator.tasks.kit.task import task
from orchestrator.tasks.ledger.answering import answer
from orchestrator.tasks.ledger.slots import DETAILS


@task("see what you've spent", DETAILS)
async def spending(errand: Errand) -> Answer:
    """Sums up, averages, breaks down or compares spending, in all or for categories or merchants."""
    return await answer(errand, "spending")
