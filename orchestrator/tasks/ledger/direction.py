"""Which way the money of a question goes."""

from dataclasses import replace

from core.bank_api import Account
from orchestrator.tasks.kit.filters import Direction, Selection
from orchestrator.tasks.kit.subject_names import CARD_PAYMENTS, CHECKS_RECEIVED, TRANSFERS
from orchestrator.tasks.kit.subjects import is_own_money
from orchestrator.tasks.ledger.query import Flow, Query
from orchestrator.understanding.accounts import read_account
from orchestrator.understanding.meaning import Meaning, Span
from orchestrator.understanding.usage import words_before
from orchestrator.understanding.words import bare, word_set

PAYING = word_set("pay paid paying")
_INTO, _TOWARD = word_set("to into toward towards"), word_set("toward towards")


def directed(
    query: Query, said: Meaning, direction: Direction | None, *, has_subject: bool, goes_on: bool
) -> Query:
    flow = _flow(query, said, direction, has_subject, goes_on)
    wanted = query.selection.wanted
    is_turned = goes_on and "both" not in (flow, query.flow) and (flow == "in") != (query.flow == "in")
    # After pay, "and what went out?" is of everything. Sam may both pay and be paid.
    is_left_behind = is_turned and not any(each.merchants or "transfer" in each.kinds for each in wanted)
    is_of_all = said.has("net") or (said.has("payday") and query.flow != "in")
    if not has_subject and (is_left_behind or is_of_all):
        query = replace(query, selection=Selection())
    return replace(query, flow=flow)


def _flow(query: Query, said: Meaning, direction: Direction | None, has_subject: bool, goes_on: bool) -> Flow:
    kinds = query.selection.kinds
    if has_subject and kinds and all(each.kinds for each in query.selection.wanted):
        if kinds <= {"pay", "income", "refund"} or kinds == {*CHECKS_RECEIVED}:
            return "in"
        if kinds == {"fee"} and direction == "in":
            return "out"  # what the bank made in fees came in only for the bank
        if goes_on and not direction and kinds == {"interest"} and said.intent != "spending":
            return "in" if query.flow == "in" else "both"  # after fees, it may be earned as well as charged
        if goes_on and not direction and query.flow == "in" and "interest" not in kinds:
            return "out"
    is_of_categories = query.selection.wanted and all(each.categories for each in query.selection.wanted)
    if has_subject and goes_on and not (direction or kinds) and query.flow == "in" and is_of_categories:
        return "spending"
    if said.has("net") or (said.has("money_in") and said.has("money_out")):
        return "both"
    if said.has("share"):
        return query.flow if goes_on else "spending"
    if said.intent in ("transfer", "pay_bill"):
        senders = [span for span in said.named("from") if not read_account(span)[0].is_known]
        return "in" if senders else direction or "out"
    is_all_that_left = direction == "out" and said.spans_of("account") and not query.selection.wanted
    if said.intent == "spending" and direction != "in" and not (is_all_that_left and said.has("total")):
        return "spending"
    if said.intent == "transactions" and said.has("overall") and not direction:
        return "both"
    return direction or query.flow


def through_accounts(query: Query, said: Meaning) -> Query:
    """What is moved to savings or paid toward a card comes in there, whichever way the customer sees it."""
    is_own = is_own_money(query.selection)
    if query.selection.wanted and not is_own:
        return query
    leads = {each.id: _leads(each, said) for each in query.accounts}
    reached = [each for each in query.accounts if leads[each.id] & {*_INTO, "payment"}]
    is_left = any(each & {"from", "out of", "left"} for each in leads.values())
    if len(reached) == 1 and is_left and query.accounts[1:]:  # both ends would count it twice
        query, is_own = replace(query, accounts=tuple(reached)), True
    its = set[str]().union(*(leads[each.id] for each in query.accounts))
    kinds = {each.account_type for each in query.accounts}
    if kinds == {"credit_card"} and (is_own or its & {*_TOWARD, "payment"}):
        return replace(query, flow="in", selection=replace(query.selection, wanted=(CARD_PAYMENTS,)))
    is_both_ways = said.has("net") or "and" in bare(said.keeping()).split()  # "in and out of savings"
    is_one_way = query.flow != "both" or ("into" in its and not is_both_ways)
    is_put_by = "checking" not in kinds and query.flow != "in" and is_one_way
    if its & _INTO and (is_own or is_put_by) and not any(each.is_a_debt for each in query.accounts):
        return replace(query, flow="in", selection=replace(query.selection, wanted=(TRANSFERS,)))
    is_leaving = its & {"out of", "left", *["from"] * is_own} and not is_both_ways
    return replace(query, flow="out") if is_leaving and query.flow != "spending" else query


def is_paid(said: Meaning, span: Span) -> bool:
    """ "I paid my card" and "paid 50 off it", as against paying with it, or money coming off it."""
    lead = words_before(said, span)[-1:]
    if lead in (["off"], ["down"]):
        lead = bare(said.text[: span.start]).split()
    return not PAYING.isdisjoint(lead)


def _leads(account: Account, said: Meaning) -> set[str]:
    """The words that lead to its name, and "payment" if that follows it."""
    found = set[str]()
    for span in said.spans_of("account", "to", "from", "subject"):
        mention = read_account(said.words_of(span))[0]
        is_the_card = bare(said.words_of(span)).endswith("card") and account.account_type == "credit_card"
        if is_the_card or (mention.is_known and mention.fits(account.account_type, account.account_number)):
            before, after = words_before(said, span), bare(said.text[span.end :]).split()[:1]
            found |= {*before[-1:], " ".join(before[-2:]), span.role.replace("to", "toward")}
            found |= {"toward"} if account.is_a_debt and is_paid(said, span) else set()
            found |= {"payment"} & {word.removesuffix("s") for word in after if account.is_a_debt}
    return found
