"""The demo's made-up customers. Each history has something for the insights to find."""

from datetime import date, datetime
from typing import Any

from dateutil.relativedelta import relativedelta

from bank_sim import sample_extras
from bank_sim.bank_data import CustomerSeed
from bank_sim.histories import Habit, Life, Monthly, OneOff, SampleHistory

_RENT_DAY = 2
_RATES = {"checking": "0", "savings": "3.00", "credit_card": "19.99"}
_ROUTING_NUMBER = "990001232"  # its checksum is right, and no real one starts with 99

# A duplicate charge, and a subscription that went up.
_JORDAN = Life(
    opening={"checking": "4900.00", "savings": "8200.00", "credit_card": "0"},
    saves_monthly="400",
    events=[
        Monthly("checking", 1, "Fernhill Design payroll", "income", "2140.00", "deposit"),
        Monthly("checking", 15, "Fernhill Design payroll", "income", "2140.00", "deposit"),
        Monthly("checking", _RENT_DAY, "Maple Court Apartments", "rent", "-1450.00"),
        Monthly("checking", 8, "Lakeside Electric", "utilities", "-92.00"),
        Monthly("checking", 12, "Skyline Internet", "utilities", "-59.99"),
        Monthly("checking", 21, "Harbor Insurance", "insurance", "-118.40"),
        Monthly("credit_card", 6, "Streamly", "subscriptions", "-12.99", "purchase", latest_amount="-15.99"),
        Monthly("credit_card", 18, "Summit Gym", "subscriptions", "-35.00", "purchase"),
        Habit("checking", ("Green Basket Market", "Hilltop Foods"), "groceries", 8, 22, 118),
        Habit("checking", ("Bluebird Coffee",), "dining", 10, 4, 11),
        Habit("checking", ("Prairie Fuel",), "fuel", 3, 28, 56),
        Habit("checking", ("Metro Transit", "Swift Rides"), "transport", 4, 3, 26),
        Habit("checking", ("Elm Street Pharmacy",), "health", 1, 8, 45),
        Habit("credit_card", ("Luigi's Trattoria", "Taco Verde", "Golden Lotus"), "dining", 5, 16, 74),
        Habit(
            "credit_card",
            ("Parcel & Post", "Northside Outfitters", "Paper Moon Books"),
            "shopping",
            3,
            14,
            140,
        ),
        Habit("credit_card", ("Rialto Cinema",), "entertainment", 1.5, 13, 38),
        OneOff("credit_card", 71, "Coastal Air", "travel", "-386.20"),
        OneOff("credit_card", 58, "Seaview Inn", "travel", "-412.75"),
        OneOff("checking", 57, "ATM withdrawal", "cash", "-100.00", "withdrawal"),
        OneOff("checking", 57, "Out-of-network ATM fee", "fees", "-2.50", "fee"),
        OneOff("credit_card", 3, "Copper Kettle Bistro", "dining", "-48.60"),
        OneOff("credit_card", 3, "Copper Kettle Bistro", "dining", "-48.60"),
        OneOff("checking", 0, "Sunrise Bakery", "dining", "-6.75"),
    ],
)

# A scheduled payment that the balance won't cover.
_SAM = Life(
    opening={"checking": "2100.00", "savings": "640.00", "credit_card": "0"},
    saves_monthly="50",
    events=[
        Monthly("checking", 1, "Riverbend Clinic payroll", "income", "1120.00", "deposit"),
        Monthly("checking", 15, "Riverbend Clinic payroll", "income", "1120.00", "deposit"),
        Monthly("checking", _RENT_DAY, "Birchwood Homes", "rent", "-1180.00"),
        Monthly("checking", 10, "Lakeside Electric", "utilities", "-74.00"),
        Monthly("checking", 22, "Pinewave Mobile", "utilities", "-45.00"),
        Monthly("credit_card", 9, "Tunebox", "subscriptions", "-10.99", "purchase"),
        Habit("checking", ("Hilltop Foods",), "groceries", 8, 25, 85),
        Habit("checking", ("Metro Transit",), "transport", 12, 2, 6),
        Habit("credit_card", ("Taco Verde", "Bluebird Coffee"), "dining", 7, 5, 28),
        Habit("credit_card", ("Parcel & Post",), "shopping", 3, 15, 110),
        OneOff("checking", 0, "Sunrise Bakery", "dining", "-4.25"),
    ],
)

_PRIYA = Life(
    opening={"checking": "142000.00", "savings": "465000.00", "credit_card": "0"},
    saves_monthly="25000",
    events=[
        Monthly("checking", 1, "Kaveri Software salary", "income", "118000.00", "deposit"),
        Monthly("checking", _RENT_DAY, "Lotus Residency", "rent", "-32000.00"),
        Monthly("checking", 9, "Deccan Power", "utilities", "-2350.00"),
        Monthly("checking", 14, "Monsoon Broadband", "utilities", "-1199.00"),
        Monthly(
            "credit_card", 7, "Streamly", "subscriptions", "-499.00", "purchase", latest_amount="-649.00"
        ),
        Habit("checking", ("Tulsi Fresh Mart", "Anand Stores"), "groceries", 10, 450, 3200),
        Habit("checking", ("City Metro", "Swift Rides"), "transport", 12, 40, 480),
        Habit("credit_card", ("Banana Leaf Kitchen", "Chai Adda"), "dining", 8, 180, 2400),
        Habit("credit_card", ("Indigo Weaves", "Parcel & Post"), "shopping", 3, 700, 7500),
        OneOff("credit_card", 44, "Malabar Air", "travel", "-14820.00"),
        OneOff("checking", 0, "Chai Adda", "dining", "-120.00"),
    ],
)


def sample_customers(now: datetime) -> list[CustomerSeed]:
    today = now.date()
    jordan: dict[str, Any] = {
        "first_name": "Jordan",
        "last_name": "Rivera",
        "address_line1": "418 Maple Court",
        "address_line2": "Apt 3B",
        "city": "Madison",
        "state": "WI",
        "postal_code": "53703",
        "phone": "+16085550117",
        "email": "jordan.rivera@example.com",
        "online_code": "2580",
        "payees": _named(
            "Maple Court Apartments",
            "Lakeside Electric",
            "Skyline Internet",
            "Harbor Insurance",
            "Maria Lopez",
            "Chris Taylor",
            "Chris Nguyen",
        ),
        "accounts": _accounts(
            _JORDAN,
            now,
            ("5100274183", "5100279026", "5100276457"),
            "USD",
            "5000",
            [
                _monthly("Maple Court Apartments", "1450", _RENT_DAY, today),
                _monthly("Skyline Internet", "59.99", 12, today),
            ],
        ),
    }
    tuition = {"recipient": "Westbrook College", "amount": "6500", "due_date": today + relativedelta(days=9)}
    sam: dict[str, Any] = {
        "first_name": "Sam",
        "last_name": "Okafor",
        "address_line1": "77 Birchwood Lane",
        "city": "Dayton",
        "state": "OH",
        "postal_code": "45402",
        "phone": "+19375550164",
        "email": "sam.okafor@example.com",
        "online_code": "739146",
        "payees": _named("Birchwood Homes", "Lakeside Electric", "Pinewave Mobile", "Westbrook College"),
        "accounts": _accounts(
            _SAM,
            now,
            ("5100381592", "5100387340", "5100382868"),
            "USD",
            "5000",
            [_monthly("Birchwood Homes", "1180", _RENT_DAY, today), tuition],
        ),
    }
    priya = {
        "first_name": "Priya",
        "last_name": "Nair",
        "address_line1": "24 Lotus Residency, 5th Cross",
        "address_line2": "Indiranagar",
        "city": "Bengaluru",
        "state": "Karnataka",
        "postal_code": "560038",
        "phone": "+915555501234",
        "email": "priya.nair@example.com",
        "online_code": "6394",
        "payees": _named("Lotus Residency", "Deccan Power", "Monsoon Broadband", "Arjun Nair"),
        "accounts": _accounts(
            _PRIYA,
            now,
            ("5100495271", "5100498634", "5100493719"),
            "INR",
            "300000",
            [_monthly("Lotus Residency", "32000", _RENT_DAY, today)],
        ),
    }
    sample_extras.add_to_jordan(jordan["accounts"], now)
    sample_extras.add_to_sam(sam["accounts"], now)
    return [CustomerSeed.model_validate(customer) for customer in (jordan, sam, priya)]


def _named(*names: str) -> list[dict[str, str]]:
    return [{"name": name} for name in names]


def _monthly(payee: str, amount: str, day: int, today: date) -> dict[str, object]:
    due_date = today + relativedelta(months=int(today.day >= day), day=day)
    return {"recipient": payee, "amount": amount, "due_date": due_date, "frequency": "monthly"}


def _accounts(
    life: Life,
    now: datetime,
    numbers: tuple[str, str, str],
    currency: str,
    credit_limit: str,
    payments: list[dict[str, object]],
) -> list[dict[str, object]]:
    history = SampleHistory(life, now, seed=numbers[0])
    return [
        {
            "account_number": number,
            "account_type": account,
            "currency": currency,
            "balance": history.balances[account],
            "credit_limit": credit_limit if account == "credit_card" else None,
            "routing_number": _ROUTING_NUMBER if currency == "USD" and account != "credit_card" else None,
            "interest_rate": _RATES[account],
            "payment_due": history.card_bill() if account == "credit_card" else None,
            "transactions": history.transactions[account],
            "scheduled_payments": payments if account == "checking" else [],
        }
        for account, number in zip(life.opening, numbers, strict=True)
    ]
