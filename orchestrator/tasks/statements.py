from collections.abc import Sequence
from itertools import groupby

from core.bank_api import Account, Statement
from core.downloads import statement_path
from core.replies import File, FilesCard
from orchestrator.tasks.kit.answer import Answer, offer_a_person
from orchestrator.tasks.kit.caveats import last_named, quoted
from orchestrator.tasks.kit.details import ACCOUNTS, PERIOD
from orchestrator.tasks.kit.errand import Detail, Errand, Hearing, marked
from orchestrator.tasks.kit.task import task
from orchestrator.tasks.kit.wording import Wording, account_label, account_name, counted, listed
from orchestrator.understanding.counts import read_count
from orchestrator.understanding.periods import Period

_MOST_FILES = 24


async def _read_count(heard: Hearing[int]) -> int | None:
    return read_count(heard.text)


COUNT = Detail("count", "How many of the latest", "How many would you like?", _read_count)
KIND = marked("kind", "'tax form', for one", "A statement, or a tax form?", {"tax_form": "tax_form"})


@task("get a statement", [ACCOUNTS, PERIOD, KIND, COUNT], feature="statements")
async def statements(errand: Errand) -> Answer:
    """Gives statements or tax forms to download."""
    say, accounts = errand.say, {each.id: each for each in await errand.bank.accounts()}
    named, period, count = await errand.get(ACCOUNTS), await errand.get(PERIOD), await errand.get(COUNT)
    is_for_tax = bool(await errand.get(KIND))
    noun, wanted = "tax form" if is_for_tax else "statement", [each.id for each in named or accounts.values()]
    held = [
        each
        for each in await errand.bank.statements()
        if each.account_id in wanted and (each.kind == "tax_form") == is_for_tax
    ]
    held.sort(key=lambda each: (wanted.index(each.account_id), -each.end_date.toordinal()))
    whose = f" for your {listed(account_name(each, accounts.values()) for each in named)}" if named else ""
    if not held:
        return offer_a_person(f"I see no {noun}{whose}.")
    others = list[str]()
    if count and not (named or is_for_tax):  # "my last three" are three, of the main account
        first, *others = dict.fromkeys(each.account_id for each in held)
        held = [each for each in held if each.account_id == first]
        whose = f" for your {account_name(accounts[first], accounts.values())}"
    found = _of(period, held) if period else []
    text = f"I see no {noun}{whose} for that time. " * bool(period and not found)
    if is_latest := not found:
        found = [
            each for _, own in groupby(held, lambda each: each.account_id) for each in [*own][: count or 1]
        ]
    shown = found[:_MOST_FILES]
    if len(shown) == 1:
        what = f"your {'latest ' * is_latest}{account_name(accounts[shown[0].account_id], accounts.values())}"
        text += f"Here is {what} {noun}, for {_covers(shown[0], say)}. It's listed on your screen."
    elif is_latest and not count:
        text += f"Here is the latest {noun} of each account, listed on your screen."
    else:
        some = f"{len(shown)} of " * (len(shown) < len(found))
        text += f"Here are {some}{counted(len(found), noun)}{whose}, listed on your screen."
    if is_latest and len(found) < (count or 0):
        text += " I see no earlier one."
    if methods := await last_named(errand, "method"):
        text += f" I can't send anything by {quoted(methods[-1])}."
    files = [_file(each, accounts[each.account_id], noun, say) for each in shown]
    more = [f"And {account_name(accounts[each], accounts.values())}?" for each in others[:2]]
    return Answer(text, "warm", cards=[FilesCard(title=f"Your {noun}s", files=files)], suggestions=more)


def _of(period: Period, held: Sequence[Statement]) -> list[Statement]:
    return [each for each in held if each.start_date <= period.end and each.end_date >= period.start]


def _covers(statement: Statement, say: Wording) -> str:
    start, end = statement.start_date, statement.end_date
    if statement.kind == "tax_form":
        return str(end.year)
    is_a_month = start.day == 1 and start.month == end.month and end.day >= 28
    return f"{end:%B %Y}" if is_a_month else f"{say.day(start)} to {say.day(end)}"


def _file(statement: Statement, account: Account, noun: str, say: Wording) -> File:
    month, ending = f"{statement.end_date:%Y-%b}".lower(), account.account_number[-4:]
    return File(
        label=f"{account_label(account)}, {_covers(statement, say)}",
        name=f"{noun.replace(' ', '-')}-{month}-x{ending}.pdf",
        path=statement_path(statement.id),
    )
