"""What each feature takes and gives, in the order in which to add them."""

from typing import NamedTuple

from core.bank_api import Feature

OPERATIONS = "GET /api/operations/{id}"
SEND_CODE = "POST /api/one-time-codes"
PENDING = "GET /api/transactions?status=pending,declined"


class FeatureSpec(NamedTuple):
    gain: str
    """Follows "Customers can"."""
    routes: tuple[str, ...]
    needs: tuple[Feature, ...] = ()
    changes: bool = False
    """Whether it takes idempotency keys."""


OFFERS: dict[Feature, FeatureSpec] = {
    "profile": FeatureSpec("check their address, phone and e-mail", ("GET /api/customer/profile",)),
    "pending": FeatureSpec("see pending charges and holds, and learn why a card was declined", (PENDING,)),
    "statements": FeatureSpec(
        "download statements and tax forms", ("GET /api/statements", "GET /api/statements/{id}/file")
    ),
    "payees": FeatureSpec("see their saved payees", ("GET /api/payees",)),
    "transfers": FeatureSpec(
        "move money between their accounts and to saved payees", ("POST /api/transfers",), changes=True
    ),
    "one_time_codes": FeatureSpec(
        "confirm a larger payment or a risky change by a code, without which it goes to a person",
        (SEND_CODE, "POST /api/one-time-codes/{id}/check"),
    ),
    "cards": FeatureSpec(
        "freeze, unfreeze and replace a card, and ask where the new one is",
        ("GET /api/cards", *(f"POST /api/cards/{{id}}/{verb}" for verb in ("freeze", "unfreeze", "replace"))),
        needs=("profile",),
        changes=True,
    ),
    "payments": FeatureSpec(
        "pay a bill, card or loan now, on a date or monthly, and list or cancel what is scheduled",
        ("GET /api/payments", "POST /api/payments", "POST /api/payments/{id}/cancel"),
        changes=True,
    ),
    "disputes": FeatureSpec(
        "dispute a charge or report fraud, and ask how it stands",
        ("GET /api/disputes", "POST /api/disputes"),
        changes=True,
    ),
    "payment_schedules": FeatureSpec(
        "pay weekly, every two weeks or until a date, and change or skip a payment",
        ("POST /api/payments/{id}/change", "POST /api/payments/{id}/skip"),
        needs=("payments",),
        changes=True,
    ),
    "autopay": FeatureSpec(
        "have a card or loan paid on each due date", ("POST /api/autopay",), needs=("payments",), changes=True
    ),
    "profile_changes": FeatureSpec(
        "change their address, phone or e-mail",
        ("PUT /api/customer/profile",),
        needs=("profile",),
        changes=True,
    ),
    "payee_changes": FeatureSpec(
        "add and remove a payee",
        ("POST /api/payees", "POST /api/payees/{id}/remove"),
        needs=("payees",),
        changes=True,
    ),
    "stop_payments": FeatureSpec(
        "stop a check", ("GET /api/stop-payments", "POST /api/stop-payments"), changes=True
    ),
    "travel_notices": FeatureSpec(
        "set, change and cancel a travel notice",
        (
            "GET /api/travel-notices",
            "POST /api/travel-notices",
            "POST /api/travel-notices/{id}/change",
            "POST /api/travel-notices/{id}/cancel",
        ),
        changes=True,
    ),
}
