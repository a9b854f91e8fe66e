"""What the model can say of a turn. `examples/README.md` explains each label."""

from typing import Literal, TypeAlias, get_args

Act: TypeAlias = Literal["request", "about", "refuse", "report", "outcome"]

Role: TypeAlias = Literal[
    "from", "to", "account", "owner", "subject", "excluded", "amount", "date", "repeat", "until", "method",
    "purpose", "condition", "place",
]  # fmt: skip

Mark: TypeAlias = Literal[
    "corrects", "adds", "points_back", "follows", "afterwards", "mild",
    "money_in", "money_out", "purchases", "count", "total", "average", "largest", "smallest", "first",
    "latest", "whether", "compare", "by_merchant", "by_category", "by_month", "more", "pending", "overall",
    "afford", "net", "by_week", "by_day", "per_entry", "share", "recurring", "price_rise", "payday", "cover",
    "explain",
    "everything", "most", "usual", "minimum", "keep", "add_on", "take_off", "reverse", "remind", "collect",
    "each", "split", "wrong_amount", "wrong_source", "wrong_recipient", "wrong_date", "wrong_contact",
    "cancel", "edit", "skip",
    "name", "address", "phone", "email", "account_number", "payees", "cards", "zip_only",
    "lost", "stolen", "damaged", "elsewhere", "turned_up",
    "fraud", "duplicate", "overcharged", "not_received", "cancelled",
    "asks_time", "asks_fee", "asks_source", "asks_recipient", "asks_amount",
    "available", "routing", "rate", "limit", "maturity", "payoff", "statement_balance", "tax_form",
    "letters", "digits", "names_the_word",
]  # fmt: skip

Asked: TypeAlias = Literal[
    "nothing", "consent", "amount", "recipient", "source", "date", "card", "charge", "reason", "address",
    "credentials", "code", "contact", "other",
]  # fmt: skip
"""What the banker last asked for."""

OPTIONAL_TASKS = ("statements", "payees", "change_contact", "stop_payment", "travel_notice")
"""Those that many adapters lack, so that a bank may have its own."""
TASKS = (
    "balance", "transactions", "spending", "insights", "transfer", "pay_bill", "scheduled_payments",
    "profile", "change_address", "freeze_card", "unfreeze_card", "replace_card", "dispute", "human",
    "account_details", "payment_due", "card_declined", *OPTIONAL_TASKS, "request_status",
)  # fmt: skip
SERVICES = (
    "open_account", "close_account", "apply", "appointment", "order_checks", "fee_refund", "complaint",
    "sign_in_help", "change_pin", "statement_delivery", "wire", "other_service",
)  # fmt: skip
"""What banks do, and no built-in task does."""
TROUBLES = ("phishing", "bereavement", "hardship")
LANGUAGES = (
    "spanish", "chinese", "tagalog", "vietnamese", "arabic", "french", "korean", "russian", "portuguese",
    "haitian_creole", "other_language",
)  # fmt: skip
TALK = (
    "question", "unnamed", "detail", "yes", "no", "never_mind", "unsure", "noted", "greeting", "how_are_you",
    "thanks", "all_done", "goodbye", "help", "repeat", "slower", "faster", "louder", "quieter", "more_time",
    "found", "present", "why", "fed_up", "forgot", "sign_in", "sign_out", "resend_code", "code_out_of_reach",
    "call_back", "written_reply", "leave_queue", "refused", "off_topic", "unclear",
)  # fmt: skip

INTENTS = (*TASKS, *SERVICES, *TROUBLES, *LANGUAGES, *TALK)
ACTIONS = (
    "transfer", "pay_bill", "scheduled_payments", "change_address", "freeze_card", "unfreeze_card",
    "replace_card", "dispute", "human", "call_back", "written_reply", "sign_in", "sign_out", "unnamed",
    *OPTIONAL_TASKS, *SERVICES,
)  # fmt: skip
"""The intents that have other acts than `request`."""
PUBLIC_INTENTS = (
    *TASKS, "question", "sign_in", "sign_out", "greeting", "thanks", "goodbye", "help", "repeat", "off_topic",
    "refused", "unclear",
)  # fmt: skip
"""Those that replies and tenant files have."""
ERRANDS = (*TASKS, *SERVICES, *TROUBLES)
"""A tenant's service request of such a name needs no examples."""
ACTS: tuple[Act, ...] = get_args(Act)
ROLES: tuple[Role, ...] = get_args(Role)
MARKS: tuple[Mark, ...] = get_args(Mark)
ASKED: tuple[Asked, ...] = get_args(Asked)
_ASKED_BY_SLOT: dict[str | None, Asked] = {
    **{each: each for each in ASKED},
    None: "nothing",
    "period": "date",
    "payment": "charge",
    "subject": "charge",
    **dict.fromkeys(("phone", "email", "reach_you_at"), "contact"),
}


def asking_for(slot: str | None) -> Asked:
    return _ASKED_BY_SLOT.get(slot, "other")
