"""The local model's labels, explained to a language model. Both then give the same requests."""

from collections.abc import Mapping
from typing import Any

from orchestrator.tasks.kit.task import Task
from orchestrator.understanding.labels import ACTS, INTENTS, LANGUAGES, MARKS, ROLES, SERVICES, TASKS

ASIDE = "aside"

# Names that explain themselves go without a word, since every token is read on a bank's own processor.
_INTENTS = f"""question (the bank's fees, rates, rules, hours, products; money matters in general)
detail (only a value, choice or correction: "fifty", "no, from savings", "and in May?")
unnamed (an action called only "it" or "that"), yes, no (never with a new value), never_mind, unsure, noted
phishing, bereavement, hardship, call_back, written_reply, leave_queue, sign_in, sign_out, resend_code
code_out_of_reach, forgot (the number or code), found, why (is that needed), present (are you there), fed_up
greeting, how_are_you, thanks, all_done, goodbye, help (what can you do), repeat, slower, faster, louder
quieter, more_time, refused (others' accounts, wrongdoing), off_topic, unclear
a language other than English: {", ".join(LANGUAGES)}"""
_ACTS = """request (wants it, or asks how; all look-ups and talk), about (asks about it, or what if), \
refuse (not to do it, or undo it), report (it was done), outcome (what became of it)"""
_ROLES = f"""from, to (where a payment leaves and arrives; a payee), account (an account, card or loan \
otherwise), owner (whose account), subject (merchant, person, category or kind looked for), excluded (ruled \
out or replaced), amount, date (day or period), repeat, until, method (Zelle), purpose, condition, place (of \
a trip), {ASIDE} (a life story). "Her", "it" or "there" for a payee or account is a span. Keep "since", \
"over" and "between" in one. Addresses, phone and check numbers, counts and reasons are none"""
_MARKS = """any: corrects (an earlier turn), adds (also), points_back ("it" is an earlier card, charge or \
payment), follows (goes on from the last answer), mild (a yes such as "okay"), letters (spell it), \
names_the_word (to spell), digits (one by one)
transactions, spending, insights: money_in, money_out, purchases, count, total, average, largest, smallest, \
first, latest, whether, compare, net, share, by_merchant, by_category, by_month, by_week, by_day, per_entry \
(a usual purchase), more (older ones), pending, overall (not just the last subject), recurring, price_rise, \
payday, cover (bills ahead), explain (why, or what for), duplicate
balance: available, afford, afterwards
account_details, payment_due: account_number, routing, rate, limit, maturity, minimum, statement_balance, \
payoff
payments: everything, most, usual, minimum, keep (the amount stays), add_on, take_off, each, split, reverse, \
remind, collect (someone is to pay them)
said to be wrong: wrong_amount, wrong_source, wrong_recipient, wrong_date, wrong_contact
of a scheduled payment, payee, notice or request: cancel, edit, skip
profile, contact: name, address, phone, email, payees, cards, zip_only; statements: tax_form
a card: lost, stolen, damaged, elsewhere (send it), turned_up
a charge: fraud, duplicate, overcharged, not_received, cancelled
with about: asks_time, asks_fee, asks_source, asks_recipient, asks_amount"""
_EXAMPLE = """For "Hi! Send Al forty bucks, and what did fuel cost me in May?":
{"requests":[{"begins":"Hi","intent":"transfer","act":"request","marks":[],"spans":[{"role":"to","words":\
"Al"},{"role":"amount","words":"forty bucks"}]},{"begins":"and what","intent":"spending","act":"request",\
"marks":[],"spans":[{"role":"subject","words":"fuel"},{"role":"date","words":"May"}]}],"ask":""}"""


def guide(tasks: Mapping[str, Task]) -> str:
    """What is the same for every tenant comes first."""
    described = [_described(task) for task in tasks.values()]
    others = ", ".join(name for name in (*TASKS, *SERVICES) if name not in tasks)
    return "\n".join(
        [
            *(_EXAMPLE, f"Acts: {_ACTS}", f"Roles: {_ROLES}", f"Marks:\n{_MARKS}", f"Intents:\n{_INTENTS}"),
            *described,
            f"Not offered here, but name them if they are asked for: {others}",
        ]
    )


def intents(tasks: Mapping[str, Task]) -> list[str]:
    return list(dict.fromkeys([*INTENTS, *tasks]))


def own_details(task: Task | None) -> list[str]:
    """A bank's own task reads its details by their names, and a built-in one by the roles."""
    is_own = task and task.name not in TASKS and not task.passes_on
    return [each.name for each in task.details] if task and is_own else []


def schema(tasks: Mapping[str, Task]) -> dict[str, Any]:
    roles = dict.fromkeys([*ROLES, ASIDE, *(name for task in tasks.values() for name in own_details(task))])
    text = {"type": "string"}
    span = object_of(role=one_of(*roles), words=text)
    request = object_of(
        begins=text,
        intent=one_of(*intents(tasks)),
        act=one_of(*ACTS),
        marks={"type": "array", "items": one_of(*MARKS)},
        spans={"type": "array", "items": span},
    )
    return object_of(requests={"type": "array", "items": request}, ask=text)


def _described(task: Task) -> str:
    if task.passes_on:  # its description only wraps the goal
        return f"{task.name}: {task.goal}"
    roles = ", ".join(f"{each.name} ({each.description})" for each in task.details if own_details(task))
    return f"{task.name}: {' '.join(task.description.split())}{f' Its own roles: {roles}' * bool(roles)}"


def object_of(**properties: dict[str, Any]) -> dict[str, Any]:
    return {
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": False,
    }


def one_of(*names: str) -> dict[str, Any]:
    return {"type": "string", "enum": names}
