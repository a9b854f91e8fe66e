"""Words of the customer's that a task can't honour. They are said, and never dropped in silence."""

from core.redaction import redact
from orchestrator.tasks.kit.errand import Errand
from orchestrator.tasks.kit.wording import in_words, listed
from orchestrator.understanding.accounts import read_account, telling_words
from orchestrator.understanding.dates import read_date
from orchestrator.understanding.labels import Role
from orchestrator.understanding.words import bare

_LONGEST_QUOTE = 60


def quoted(words: str) -> str:
    shown = redact(words)
    return f"“{shown if len(shown) <= _LONGEST_QUOTE else shown[:_LONGEST_QUOTE].rpartition(' ')[0] + '…'}”"


async def last_named(errand: Errand, *roles: Role) -> list[str]:
    """In the latest words that have any. Those carried over from another request don't count."""
    for words in reversed(errand.words):
        if words.only is None and (spans := (await errand.meaning(words)).named(*roles)):
            return spans
    return []


async def unmet_conditions(errand: Errand) -> str:
    conditions = [*map(quoted, await last_named(errand, "condition"))]
    return f"I can't attach a condition, so {listed(conditions)} won't apply." if conditions else ""


async def only_now(errand: Errand) -> str:
    """For a change that can't be scheduled. A day in the past only tells when something happened."""
    say = errand.say
    for span in await last_named(errand, "until"):
        return f"I can't set an end, so {quoted(span)} won't apply."
    for span in await last_named(errand, "date"):
        # "Friday" may be the one on which the card was lost.
        days = [read_date(span, say.today, say.tenant.locale, future=way) for way in (True, False)]
        if days[0] not in (None, say.today) and days[0] == days[1]:
            return f"I can do this only now, not {quoted(span)}."
    return ""


async def loosely_named(errand: Errand, *roles: Role) -> str:
    """ "My Chase checking" may be the checking account here, or not."""
    bank = bare(errand.say.tenant.name).split()
    accounts = await errand.bank.accounts()
    kinds, nicknames = [each.account_type for each in accounts], [each.nickname or "" for each in accounts]
    for span in await last_named(errand, *roles):
        mention, *others = read_account(span, kinds)
        is_a_nickname = any(set() < telling_words(span) <= telling_words(each) for each in nicknames)
        if (
            mention.kind
            and not (others or mention.ending or is_a_nickname)
            and {*mention.other_words} - {*bank}
        ):
            kind = in_words(mention.kind).replace("credit", "credit card")
            return f"I've taken {quoted(span)} to be your {kind} here."
    return ""
