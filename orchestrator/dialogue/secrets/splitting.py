"""The first stage of a turn: account numbers and codes become commands, and go no further as words."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from core.tenants import SignIn
from orchestrator.dialogue.commands import Command, GiveCode, GiveCredentials, Remark
from orchestrator.dialogue.context import CALLBACK_OFFERS
from orchestrator.dialogue.exchange import Exchange
from orchestrator.dialogue.secrets import code_spotting, masking, showing, stray_codes
from orchestrator.dialogue.waiting import ForContact, ForSlot, Paused
from orchestrator.tasks.kit.staff_news import CALLBACK_NAMES
from orchestrator.understanding.digits import is_only_digits, read_digit_groups, read_digits

_FEWEST_DIGITS_OF_A_CODE = 3
_OWN_NUMBER = re.compile(r"\bmy (\w+ )?(account|number)|\baccount (number|no)\b|^\W*account\b", re.IGNORECASE)
_CODE_FOLLOWS = re.compile(r"code|pin|pass|account|\d[\s,.]+(and )?\d{4,6}\W*$|^[^a-z]*$", re.IGNORECASE)


@dataclass(frozen=True)
class Split:
    shown: str
    """The words as they may be stored."""
    without_codes: str
    """For the guardrails, which keep nothing."""
    rest: str
    """What else was said, for the interpreters."""
    commands: Sequence[Command] = ()


async def split_off_secrets(exchange: Exchange, text: str) -> Split:
    state, shown = exchange.state, await showing.customers_words(exchange, text)
    code, words = code_spotting.code_in(text, state), code_spotting.without_codes(text, state)
    if exchange.is_with_staff:
        return Split(shown, words, text)
    if code and state.awaited_challenge:
        return Split(shown, words, "" if is_only_digits(words) else words, [GiveCode(code)])
    if code:
        is_alone = is_only_digits(words)
        return Split(shown, words, "" if is_alone else words, [Remark("spent_code")] * is_alone)
    digits = len(read_digits(text)) if state.awaited_challenge else 0
    if digits >= _FEWEST_DIGITS_OF_A_CODE and is_only_digits(text):
        return Split(shown, text, "", [Remark("code_length", digits)])
    if credentials := await _credentials_in(exchange, text):
        shown = masking.MASK if isinstance(state.waiting, Paused) else shown
        return Split(shown, text, masking.request_beside_credentials(text), [credentials])
    if await stray_codes.is_only_the_code(exchange, text):
        return Split(masking.MASK if read_digits(shown) else shown, text, "", [Remark("online_code")])
    if state.signing_in and state.signing_in.account_number:  # a bare number that long may be the code
        lengths = "|".join(rf"\d{{{length}}}" for length in exchange.tenant.sign_in.code_lengths)
        return Split(
            shown, text, re.sub(rf"(?<![$€£₹\d.,])(?:{lengths})(?![.,]?\d| dollars)", "", text).strip()
        )
    return Split(shown, text, text)


async def _credentials_in(exchange: Exchange, text: str) -> GiveCredentials | None:
    state, rules = exchange.state, exchange.tenant.sign_in
    if state.customer or not rules.by_code or not read_digit_groups(text):
        return None
    progress = state.waiting.sign_in if isinstance(state.waiting, Paused) else state.signing_in
    groups = masking.numbers_in(text, rules)
    if not await _are_credentials(exchange, text, groups):
        return None
    number, code = _sort_out(groups, rules, code_is_due=bool(progress and progress.account_number))
    return GiveCredentials(number, code, len("".join(groups)))


async def _are_credentials(exchange: Exchange, text: str, groups: list[str]) -> bool:
    state, rules = exchange.state, exchange.tenant.sign_in
    has_both = masking.gives_credentials(text, exchange.tenant)
    filed_in = None if state.is_busy else state.callback_filed_in
    requests = await exchange.understand(text)
    corrects_a_callback = filed_in and (state.was_last_turn(filed_in) or requests[0].has("corrects"))
    asks_where = isinstance(state.waiting, ForContact | ForSlot) or state.offers == CALLBACK_OFFERS
    if any(each.intent in CALLBACK_NAMES for each in requests) or asks_where or corrects_a_callback:
        # A phone number and its extension are as long as an account number and its code.
        return has_both and bool(_CODE_FOLLOWS.search(text))
    if has_both or masking.is_request(text):
        return has_both
    if state.signing_in:
        return len("".join(groups)) > 1 or len(text.split()) == 1
    if isinstance(state.waiting, Paused):
        return any(len(group) in (*rules.account_number_lengths, *rules.code_lengths) for group in groups)
    has_number = any(len(group) in rules.account_number_lengths for group in groups)
    return has_number and bool(_OWN_NUMBER.search(text) or not re.search(r"[a-z]{3}", text, re.IGNORECASE))


def _sort_out(groups: list[str], rules: SignIn, *, code_is_due: bool) -> tuple[str | None, str | None]:
    """The account number and the code, by their lengths. The last counts: people correct themselves."""
    numbers = [group for group in groups if len(group) in rules.account_number_lengths]
    whole = "".join(groups)
    if len(groups) == 1 and code_is_due and len(whole) in rules.code_lengths:
        return None, whole
    if numbers:
        number = numbers[0] if len(numbers[-1]) in rules.code_lengths else numbers[-1]
        others = [group for group in groups if group is not number and len(group) in rules.code_lengths]
        return number, others[-1] if others else None
    if code_is_due and (codes := [group for group in groups if len(group) in rules.code_lengths]):
        return None, codes[-1]
    if code_is_due and len(whole) in rules.code_lengths:
        return None, whole
    return (whole, None) if len(whole) in rules.account_number_lengths else (None, None)
