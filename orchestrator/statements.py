"""A statement's file, for the customer who is signed in. It passes through, and is never stored."""

from core.errors import BankerError
from orchestrator.bank import BankRefused, MissingRoute, Unauthorized
from orchestrator.dialogue.exchange import Exchange
from orchestrator.dialogue.handlers import step_up
from orchestrator.errors import NotSignedIn
from orchestrator.records.pseudonyms import pseudonym

_TASK = "statements"


class UnknownStatement(BankerError):
    def __init__(self) -> None:
        super().__init__("The bank has no such statement of yours.")


class StatementRefused(BankerError):
    """The tenant doesn't offer statements, or the bank won't give this one."""


class StepUpRequired(BankerError):
    def __init__(self) -> None:
        super().__init__(
            "To keep your account safe, I need to check it's you. Ask me for the statement again."
        )


async def statement_file_of(exchange: Exchange, statement_id: str) -> bytes:
    """Under the same rules as asking for it in the conversation."""
    if not (task := exchange.tasks.get(_TASK)):
        raise StatementRefused("Statements can't be downloaded here.")
    if not step_up.may_run(exchange, task):
        raise StepUpRequired
    await exchange.audit_now("tool_call", task=_TASK)
    try:
        pdf = await exchange.bank.statement_file(statement_id)
    except Unauthorized:
        raise NotSignedIn from None
    except MissingRoute:
        raise UnknownStatement from None
    except BankRefused as refusal:
        raise StatementRefused(str(refusal)) from None
    # A bank may put an account's number in the id.
    statement = pseudonym(exchange.services.stores.vault, exchange.tenant.id, "statement", statement_id)
    await exchange.audit_now("statement_downloaded", statement=statement)
    return pdf
