from decimal import Decimal

from core import bank_api
from core.replies import NoticeCard
from orchestrator.bank import CustomerBank
from orchestrator.tasks.kit.answer import Answer
from orchestrator.tasks.kit.errand import Errand
from orchestrator.tasks.kit.paying import CANNOT_COLLECT, NOUNS, check_funds, collect_movement, new_balances
from orchestrator.tasks.kit.payment_details import AMOUNT, RECIPIENT, SOURCE
from orchestrator.tasks.kit.schedule_details import DAY, END, FREQUENCY
from orchestrator.tasks.kit.task import Order, Proposal, Task, task
from orchestrator.tasks.kit.wording import Wording
from orchestrator.tasks.pay_bill import pay_bill


@task(
    "make a transfer",
    [RECIPIENT, AMOUNT, SOURCE, DAY, FREQUENCY, END],
    changes=True,
    step_up="over_allowance",
    moves_money=True,
    nouns=NOUNS,
    looked_up_by="transactions",
    feature="transfers",
)
async def transfer(errand: Errand) -> Answer | Proposal | Task:
    """Sends money to one of the customer's own accounts or to a saved payee."""
    if (await errand.meaning()).has("collect"):
        return CANNOT_COLLECT
    # "Send it on Friday" must never go out today.
    day, frequency, end = await errand.get(DAY), await errand.get(FREQUENCY), await errand.get(END)
    if day not in (None, errand.say.today) or frequency not in (None, "once") or end:
        return pay_bill

    movement = await collect_movement(errand, "send", "Who should get the money?")
    check_funds(errand, movement)
    order = TransferOrder(
        source_id=movement.source.id,
        recipient_id=movement.recipient.id,
        amount=movement.amount,
        source=movement.source_name,
        recipient=movement.recipient_name,
    )
    return movement.proposal(f"Send {movement}", order)


class TransferOrder(Order, kind="Transfer", frozen=True):
    receipt = bank_api.Transfer

    source_id: str
    recipient_id: str
    amount: Decimal
    source: str
    recipient: str

    async def place(self, bank: CustomerBank, key: str) -> bank_api.Transfer:
        return await bank.transfer(key, self.source_id, self.recipient_id, self.amount)

    def report(self, receipt: bank_api.Transfer, say: Wording) -> Answer:
        sent = f"{say.money(receipt.amount, receipt.currency)} to {self.recipient}"
        left = say.money(receipt.balance_after, receipt.currency)
        return Answer(
            f"I sent {sent}, which leaves {left} in {self.source}.",
            "happy",
            "nod",
            cards=[
                NoticeCard(
                    title="Transfer sent", text=f"{sent}. Reference {receipt.reference}.", tone="success"
                )
            ],
            suggestions=["Show my recent transactions"],
            opening="Done.",
            it=new_balances(self.source, self.recipient),
        )
