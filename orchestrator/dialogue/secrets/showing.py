"""Words as they are shown and stored. The banker needs few numbers, and a person all but the secrets."""

import re
from itertools import dropwhile, takewhile

from core.redaction import redact_secrets
from core.redaction.numbers import CODE
from orchestrator.dialogue.exchange import Exchange
from orchestrator.dialogue.secrets import code_spotting, masking, stray_codes
from orchestrator.records.conversations import ConversationRecords
from orchestrator.understanding.digits import read_digit_groups

_RECENT_MESSAGES = 8
_WRITTEN_AS_MONEY = re.compile(r"[$€£₹] ?\d[\d,.]*|\b\d+(?:,\d{3})*\.\d\d\b|\b\d{1,3}(?:,\d{3})+\b")


async def customers_words(exchange: Exchange, text: str) -> str:
    if exchange.is_with_staff:
        text = code_spotting.without_codes(text, exchange.state, CODE)
        shown = redact_secrets(text, asked=await _last_said(exchange, by_customer=False))
        return await _without_online_code(exchange, shown)
    if masking.may_hold_one_time_code(text, exchange.state):
        return masking.MASK
    if _is_the_amount_due(exchange, text) and not await stray_codes.among(exchange, _numbers(text)):
        return text
    return masking.mask(text, exchange.state, exchange.tenant)


async def staffs_words(exchange: Exchange, text: str) -> str:
    return redact_secrets(text, asked=await _last_said(exchange, by_customer=True))


def _is_the_amount_due(exchange: Exchange, text: str) -> bool:
    state, figure = exchange.state, text.removesuffix(".")
    is_due = state.expects(exchange.now) == "amount" or (state.read_back and state.read_back.amount)
    is_whole = figure.isascii() and figure.isdecimal() and figure[0] != "0" and len(figure) <= 12
    return bool(state.customer and is_due and is_whole and int(figure) <= exchange.tenant.limits.transfer_max)


async def _without_online_code(exchange: Exchange, text: str) -> str:
    codes = await stray_codes.among(exchange, _numbers(text))
    for code in codes:
        text = re.sub(rf"(?<!\d){'[ -]?'.join(code)}(?!\d)", CODE, text)
    return masking.MASK if codes & _numbers(text) else text  # one that was given in words


def _numbers(text: str) -> set[str]:
    text = _WRITTEN_AS_MONEY.sub("money", text)
    return {*read_digit_groups(text), *re.findall(r"(?<![\d-])[0-9]+(?![\d-])", text)}


async def _last_said(exchange: Exchange, *, by_customer: bool) -> str:
    """That side's latest run of messages, which tells what a number by itself is."""
    async with exchange.transaction() as connection:
        recent = await ConversationRecords(connection).messages(exchange.conversation.id, _RECENT_MESSAGES)
    sides = [((message.role == "user") == by_customer, message.text) for message in reversed(recent)]
    run = takewhile(lambda line: line[0], dropwhile(lambda line: not line[0], sides))
    return " ".join(text for _, text in run)
