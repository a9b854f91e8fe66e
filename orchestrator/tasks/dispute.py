from decimal import Decimal

from core import bank_api
from core.bank_api import DisputeReason
from core.redaction import redact
from core.replies import NoticeCard
from orchestrator.bank import CustomerBank, MissingRoute
from orchestrator.tasks.kit.answer import Answer, Offer, offer_a_person
from orchestrator.tasks.kit.charges import CHARGE_DETAILS, described, find_charge, still_pending
from orchestrator.tasks.kit.errand import Detail, Errand, Hearing
from orchestrator.tasks.kit.filters import SIZE
from orchestrator.tasks.kit.subjects import SUBJECT
from orchestrator.tasks.kit.task import Order, Proposal, task
from orchestrator.tasks.kit.wording import Wording, capitalized, in_words
from orchestrator.understanding.amounts import read_amount
from orchestrator.understanding.labels import Mark

_REASONS: dict[DisputeReason, str] = {
    "fraud": "you didn't make it",
    "duplicate": "you were charged twice",
    "wrong_amount": "the amount is wrong",
    "not_received": "you didn't get what you paid for",
    "other": "something else is wrong with it",
}
_SETTLED = {"upheld": "was settled in your favor", "rejected": "was rejected", "closed": "is closed"}
_MARKED: dict[Mark, DisputeReason] = {
    "duplicate": "duplicate",
    "overcharged": "wrong_amount",
    "not_received": "not_received",
    "cancelled": "other",
    "fraud": "fraud",
    "stolen": "fraud",
}


async def _read_reason(heard: Hearing[DisputeReason]) -> DisputeReason | None:
    reasons = (reason for mark, reason in _MARKED.items() if heard.meaning.has(mark))
    return next(reasons, "other" if heard.asked else None)


REASON = Detail[DisputeReason](
    "reason", "What is wrong with the charge", "What's wrong with it?", _read_reason
)


@task(
    "dispute a charge",
    [*CHARGE_DETAILS, REASON],
    changes=True,
    step_up="never",
    protects=True,
    looked_up_by="dispute",
    feature="disputes",
)
async def dispute(errand: Errand) -> Answer | Proposal:
    """Disputes a charge, or reports fraud, and gives a reference number."""
    say, verbs = errand.say, ("dispute", "report", "file", "open")
    if (await errand.meaning()).act in ("outcome", "report"):
        return await _standing(errand)
    # A bank that can't list disputes takes none either, and that is better said before any question.
    disputes, reason = await errand.bank.disputes(), await errand.get(REASON)
    try:
        charge = await find_charge(errand, duplicate=reason == "duplicate", or_none=reason == "fraud")
    except MissingRoute as missing:
        if reason != "fraud":
            raise
        errand.bank.gaps.missing.append(str(missing))
        charge = None
    if charge and charge.status != "posted":
        if reason != "fraud":
            return offer_a_person(still_pending(charge, say))
        errand.bank.gaps.missing.append(still_pending(charge, say))
        charge = None
    if charge and reason == "fraud" and await _is_of_another_sum(errand, charge):
        charge = None
    if not charge:
        if reason != "fraud":
            text = "I can dispute only a charge that has reached your account."
            return Answer(text, "apologetic", question="Would you like a person?", offers=[Offer("human")])
        order = DisputeOrder(transaction_id=None, reason="fraud")
        looked = await errand.slots_in([SUBJECT, SIZE], errand.words[0]) and not errand.bank.gaps
        preface = (
            "I can't find that among your charges, but the bank's fraud team can look." if looked else ""
        )
        summary = "Report suspected fraud on your accounts"
        return Proposal(summary, {"Reason": "Suspected fraud"}, order, verbs, preface)
    for earlier in disputes:
        if earlier.transaction_id == charge.id:
            return Answer(f"That charge is already disputed. {dispute_standing(earlier, say)}")

    what = described(charge, say)
    suggestions = ["I didn't make it", "I was charged twice", "The amount is wrong", "It never arrived"]
    reason = await errand.need(REASON, f"I found {what}. What's wrong with it?", suggestions)
    return Proposal(
        f"Dispute the charge of {what}, because {_REASONS[reason]}",
        {"Charge": what, "Reason": capitalized(_REASONS[reason])},
        DisputeOrder(transaction_id=charge.id, reason=reason),
        verbs,
    )


async def _is_of_another_sum(errand: Errand, charge: bank_api.Transaction) -> bool:
    """A sum that was said, but not taken as the charge's, must not be passed over."""
    said = await errand.meaning(errand.words[0])
    named = read_amount(redact(said.keeping("amount")))
    return len(errand.words) == 1 and isinstance(named, Decimal) and abs(named + charge.amount) >= 1


async def _standing(errand: Errand) -> Answer:
    told = [dispute_standing(each, errand.say) for each in await errand.bank.disputes()]
    if not told and (await errand.meaning()).spans_of("subject", "to", "amount", "date"):
        return offer_a_person("I see no dispute about that, but a person at the bank can look into it.")
    return Answer(" ".join(told) or "You have no open disputes.", suggestions=["Dispute a charge"])


def dispute_standing(dispute: bank_api.Dispute, say: Wording) -> str:
    name, day = f"Dispute {dispute.reference}", dispute.answer_by
    due = f", and the answer {'was' if day < say.today else 'is'} due by {say.day(day)}" if day else ""
    if dispute.status is None:
        return f"{name} is on file{due}. I can't see whether it has been settled."
    if dispute.status == "open":
        return f"{name} is open{due}."
    return f"{name} {_SETTLED.get(dispute.status) or f'is listed as {in_words(dispute.status)}'}."


class DisputeOrder(Order, kind="Dispute", frozen=True):
    receipt = bank_api.Dispute

    transaction_id: str | None
    reason: DisputeReason

    async def place(self, bank: CustomerBank, key: str) -> bank_api.Dispute:
        return await bank.dispute(key, self.transaction_id, self.reason)

    def report(self, receipt: bank_api.Dispute, say: Wording) -> Answer:
        answer = f", and you'll hear back by {say.day(receipt.answer_by)}" if receipt.answer_by else ""
        text = f"Your reference is {receipt.reference}{answer}."
        card = NoticeCard(
            title="Dispute opened" if self.transaction_id else "Fraud reported", text=text, tone="success"
        )
        if self.reason != "fraud":
            return Answer(text, "warm", "nod", cards=[card], opening="Done.")
        return Answer(
            text,
            "concerned",
            cards=[card],
            opening="Done.",
            question="Would you like to freeze your card too?",
            offers=[Offer("freeze_card")],
            suggestions=["Freeze my card", "No, thanks"],
        )
