from orchestrator.tasks.kit.answer import Answer
from orchestrator.tasks.kit.errand import Errand
from orchestrator.tasks.kit.task import task
from orchestrator.tasks.ledger.answering import answer
from orchestrator.tasks.ledger.slots import DETAILS


@task("see your transactions", DETAILS)
async def transactions(errand: Errand) -> Answer:
    """Finds, lists, counts or adds up transactions, income and fees; tells subscriptions and payday."""
    return await answer(errand, "transactions")
