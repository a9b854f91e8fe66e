"""Why a member of staff is turned down."""

from core.errors import BankerError


class StaffRefused(BankerError):
    """The key, token or assertion lets nobody in."""


class HandOffTaken(BankerError):
    def __init__(self) -> None:
        super().__init__("Someone else has this conversation, or it has gone back to the queue.")


class HandOffOver(BankerError):
    def __init__(self) -> None:
        super().__init__("There is no such hand-off, or it has ended.")


class UnseenMessage(BankerError):
    def __init__(self) -> None:
        super().__init__("The customer has just written, so the conversation is still yours.")


class UnknownTicket(BankerError):
    def __init__(self) -> None:
        super().__init__("There is no request with that reference.")


class TicketNotOpen(BankerError):
    def __init__(self, closed_by: str | None) -> None:
        ended = f"{closed_by} has closed it already" if closed_by else "The customer has withdrawn it"
        super().__init__(f"{ended}, so this changed nothing.")
