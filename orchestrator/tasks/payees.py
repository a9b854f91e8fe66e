import re
from itertools import dropwhile

from core import bank_api
from core.bank_api import Payee
from core.redaction import redact
from orchestrator.bank import CustomerBank
from orchestrator.tasks.kit.answer import Answer, Offer
from orchestrator.tasks.kit.caveats import only_now, quoted
from orchestrator.tasks.kit.errand import Detail, Doubt, Errand, Hearing, marked, refuse
from orchestrator.tasks.kit.holdings import Holdings
from orchestrator.tasks.kit.payment_details import objection
from orchestrator.tasks.kit.task import Order, Proposal, task
from orchestrator.tasks.kit.wording import Wording
from orchestrator.understanding.digits import read_digit_groups, read_digits, read_identifier
from orchestrator.understanding.names import is_only_a_name, may_hold_a_name, read_name
from orchestrator.understanding.unresolved import Unresolved
from orchestrator.understanding.words import bare

_LONGEST_NAME = 60
_MOST_UNMARKED_WORDS = 4
_LENGTHS = range(4, 35)
_ROUTING_DIGITS = 9
_NUMBERS = re.compile(
    r"\b(?:(?:and|with|her|his|their|the|my|bank) ){0,3}(?:account|acct|a/c|routing)\b(?=\D{0,25}\d{3})"
    r"|\d{6}",
    re.I,
)


async def _read_name(heard: Hearing[str]) -> str | Doubt | None:
    spans = heard.meaning.named("to", "subject")
    if heard.words.picked:
        return heard.text
    if heard.words.asked and not heard.asked and not heard.meaning.has("corrects"):
        return None
    is_bare = heard.asked and (not spans or is_only_a_name(heard.text))
    whole, numbers = _name_and_numbers(heard.meaning.gist)
    name = (whole if is_bare else spans[-1] if spans else "").strip(" .,;?!-")
    if is_bare and not spans and len(name.split()) > _MOST_UNMARKED_WORDS and not is_only_a_name(name):
        return Doubt("I need just the name.")  # it is a sentence
    if name.lower().startswith("my ") and not name[1:].islower():  # "my neighbor Nora Quist"
        name = " ".join(dropwhile(str.islower, name.split()[1:]))
    is_a_relation = f"my {name.lower().removeprefix('my ')}" in heard.text.lower() and name.islower()
    if not may_hold_a_name(name) or (is_a_relation and not (heard.asked or heard.meaning.has("cancel"))):
        return objection(heard, "wrong_recipient")
    if (
        len(name) > _LONGEST_NAME
        or redact(name) != name
        or (numbers and is_bare and not is_only_a_name(name))
    ):
        return Doubt(f"I need just the name, in up to {_LONGEST_NAME} characters.")
    return name.title() if name.islower() else name


def _name_and_numbers(text: str) -> tuple[str, str]:
    """The digits of "Studio 2000" are part of the name."""
    at = (found.start() if (found := _NUMBERS.search(text)) else 0) or len(text)
    return text[:at], text[at:]


async def _read_number(heard: Hearing[str]) -> str | Doubt | None:
    text = heard.text if heard.asked else heard.meaning.keeping("account", "to", "subject")
    text, _ = _apart(_name_and_numbers(text)[1] if heard.words.asked == NAME.name else text)
    if not (number := read_identifier(text)):
        return None
    is_one = len(read_digit_groups(text)) == 1 or not number.isdigit()
    is_an_ending = not {"ends", "ending"}.isdisjoint(bare(text).split())
    if len(number) in _LENGTHS and is_one and not is_an_ending:
        return number
    return Doubt("I need the whole account number, by itself.") if heard.asked or heard.known else None


async def _read_routing(heard: Hearing[str]) -> str | None:
    return _apart(heard.text)[1]


def _apart(text: str) -> tuple[str, str | None]:
    """The words without a routing number, and that number. It is one only where it is called so."""
    before, routing, after = text.lower().partition("routing")
    number = next(iter(read_digit_groups(after)), "")
    if not routing or len(number) != _ROUTING_DIGITS:
        return text, None
    rest = after.partition("account")[2] or after.partition("acct")[2]
    return (rest if read_digits(rest) else before), number


NAME = Detail("payee", "The payee's name", "What's the payee's name?", _read_name, open_ended=True)
NUMBER = Detail(
    "payee_account",
    "The account number to pay into",
    "What's the account number?",
    _read_number,
    unmistakable=True,
)
ROUTING = Detail(
    "routing_number", "Of the payee's bank", "What's the routing number?", _read_routing, unmistakable=True
)
REMOVE = marked("action", "'cancel' to remove one", "Shall I remove them?", {"cancel": True})


@task(
    "add or remove a payee",
    [NAME, NUMBER, ROUTING, REMOVE],
    changes=True,
    nouns=("payee",),
    looked_up_by="profile",
    feature="payee_changes",
)
async def payees(errand: Errand) -> Answer | Proposal:
    """Saves a new payee, or removes one."""
    saved = {payee.name: payee for payee in await errand.bank.payees()}
    return await (_removal if await errand.get(REMOVE) else _addition)(errand, saved)


async def _addition(errand: Errand, saved: dict[str, Payee]) -> Answer | Proposal:
    name = await errand.need(NAME)
    if same := next((each for each in saved if bare(each) == bare(name)), None):
        return Answer(f"{same} is one of your payees already.", suggestions=[f"Pay {same}"])
    question = f"What's the account number for {name}? For a bill, it's your own number with them."
    number, routing = await errand.need(NUMBER, question), await errand.get(ROUTING)
    alike = (
        f"You already have {other}, so this is another."
        if isinstance(other := read_name(name, [*saved]), str)
        else ""
    )
    at_their_bank = f" and routing number {routing}" if routing else ""
    return Proposal(
        f"Add {name} as a payee, with account number {number}{at_their_bank}",
        # With its label beside it, even a short number is masked in the transcript.
        {"Payee": name, "Into": f"Account number {number}{at_their_bank}"},
        PayeeAddition(payee=bank_api.NewPayee(name=name, account_number=number, routing_number=routing)),
        ("add", "save", "payee", "him", "her"),
        f"{alike} {await only_now(errand)}".strip(),
    )


async def _removal(errand: Errand, saved: dict[str, Payee]) -> Answer | Proposal:
    if not saved:
        return Answer("You have no saved payees.")
    which = "Which payee should I remove?"
    said = await errand.need(NAME, which, [*saved])
    name = read_name(said, [*saved])
    if isinstance(name, Unresolved):
        raise refuse(NAME, name.reason, which, name.choices)
    if not name:
        raise refuse(NAME, f"I can't find {quoted(said)} among your saved payees.", which, [*saved])
    for payment in await errand.bank.if_any(Holdings.scheduled_payments):
        if payment.recipient == name:
            when = errand.say.when(payment.due_date)
            return Answer(
                f"A payment to {name} is scheduled {when}, so I can't remove them yet.",
                question="Would you like to cancel that payment?",
                offers=[Offer("scheduled_payments", picks=(("action", "cancel"), ("payment", payment.id)))],
                suggestions=["Yes", "No"],
            )
    order = PayeeRemoval(payee_id=saved[name].id)
    summary = f"Remove {name} from your payees"
    return Proposal(
        summary,
        {"Payee": name},
        order,
        ("remove", "delete", "payee", "him", "her"),
        await only_now(errand),
        cancels=True,
    )


class PayeeAddition(Order, kind="payee.add", frozen=True):
    receipt = Payee

    payee: bank_api.NewPayee

    async def place(self, bank: CustomerBank, key: str) -> Payee:
        return await bank.change(key, "payees", Payee, self.payee)

    def report(self, receipt: Payee, say: Wording) -> Answer:
        undo = Offer(payees.name, picks=((REMOVE.name, "cancel"), (NAME.name, receipt.name)))
        text, pay = f"{receipt.name} is now one of your payees.", f"Pay {receipt.name}"
        return Answer(text, "happy", "nod", suggestions=[pay], opening="Done.", undo=undo)


class PayeeRemoval(Order, kind="payee.remove", frozen=True):
    receipt = Payee

    payee_id: str

    async def place(self, bank: CustomerBank, key: str) -> Payee:
        return await bank.change(key, ("payees", self.payee_id, "remove"), Payee)

    def report(self, receipt: Payee, say: Wording) -> Answer:
        return Answer(f"{receipt.name} is no longer one of your payees.", "warm", "nod", opening="Done.")
