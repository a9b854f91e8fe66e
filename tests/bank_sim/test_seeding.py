import json
from collections import Counter
from datetime import UTC, datetime, timedelta

import pytest

from bank_sim.bank_data import read_bank_data
from bank_sim.payees import is_routing_number
from bank_sim.samples import sample_customers
from bank_sim.seeding import SampleSignIn, prepare_bank
from core.errors import BankerError
from core.settings import Settings
from tests.bank_sim.running import empty_database

ENTRY = {"transaction_date": "2026-05-04T10:00:00Z", "description": "Shop", "amount": "-1"}
PAYMENT = {"recipient": "Nobody", "amount": "1", "due_date": "2030-01-01"}


def customer(number="12345678", code="55555", **account):
    account = {"account_number": number, "account_type": "checking", "balance": "10.50"} | account
    return {"first_name": "Ada", "last_name": "Test", "online_code": code, "accounts": [account]}


def bank_file(folder, content):
    path = folder / "bank.json"
    path.write_text(content if isinstance(content, str) else json.dumps({"customers": content}))
    return path


async def test_a_file_is_loaded_only_into_an_empty_bank(servers, tmp_path):
    settings = Settings(bank_database_url=await empty_database(servers))
    path = bank_file(tmp_path, [customer(), customer("123456789012", "123")])
    first, again, without_file = [await prepare_bank(settings, given) for given in (path, path, None)]
    assert (first.seeded, again.seeded, without_file.seeded) == (True, False, False)
    assert first.sign_ins[0] == again.sign_ins[0] == SampleSignIn("Ada Test", "12345678", "55555")
    assert without_file.sign_ins == []
    assert (without_file.account_number_lengths, without_file.code_lengths) == ([8, 12], [3, 5])


async def test_a_refused_file_leaves_the_bank_empty_for_the_samples(servers, tmp_path):
    settings = Settings(bank_database_url=await empty_database(servers))
    with pytest.raises(BankerError, match="payment to Nobody is refused"):
        await prepare_bank(settings, bank_file(tmp_path, [customer(scheduled_payments=[PAYMENT])]))
    samples = await prepare_bank(settings)
    assert samples.seeded
    assert len(samples.sign_ins) == 3
    assert (await prepare_bank(settings)).sign_ins == samples.sign_ins


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("{", "is not JSON"),
        ([], "customers: List should have at least 1 item"),
        ([customer(), customer()], "account number 12345678 is listed 2 times"),
        ([customer(balance="ten")], "customers.0.accounts.0.balance: money is a string"),
        ([customer(balanse="1")], "accounts.0.balanse: there is no such key"),
        ([customer(account_type=["loan"])], "'credit_card', 'loan' or 'certificate'"),
        ([customer(account_type="loan")], "accounts.0.balance: a loan's balance is below zero"),
        ([customer(payoff_amount="5")], "accounts.0.payoff_amount: only a credit card or loan"),
        ([customer(interest_rate="3%")], "accounts.0.interest_rate: "),
        ([customer(routing_number="n/a")], "accounts.0.routing_number: "),
        ([customer(maturity_date="soon")], "accounts.0.maturity_date: "),
        ([customer(account_type="credit", payment_due={"date": "2030-01-01"})], "payment_due.minimum: Field"),
        ([customer(transactions=[ENTRY | {"status": "held"}])], "transactions.0.status: "),
        ([customer(transactions=[ENTRY | {"decline_reason": "x"}])], "transactions.0.decline_reason: only"),
        ([customer(transactions=[ENTRY | {"check_number": "#1"}])], "transactions.0.check_number: "),
        (
            [customer(scheduled_payments=[PAYMENT | {"end_date": "2029-01-01"}])],
            "scheduled_payments.0.end_date: it is before due_date",
        ),
    ],
)
def test_a_faulty_file_gets_a_line_that_names_the_fault(tmp_path, content, message):
    with pytest.raises(BankerError, match=message):
        read_bank_data(bank_file(tmp_path, content))


@pytest.mark.parametrize("days_on", range(0, 730, 47))
def test_the_samples_are_believable_on_any_day(days_on):
    now = datetime(2026, 1, 31, 0, 5, tzinfo=UTC) + timedelta(days=days_on)
    jordan, sam, priya = customers = sample_customers(now)
    for checking, savings, *_ in (sample.accounts for sample in customers):
        entries, balances = checking.history()
        assert min(balances + savings.history()[1]) > 0
        assert entries[0].transaction_date < now - timedelta(days=175)
        assert now - timedelta(days=1) < entries[-1].transaction_date <= now
    card = jordan.accounts[2].transactions
    assert max(Counter((e.transaction_date.date(), e.description, e.amount) for e in card).values()) == 2
    assert [str(e.amount) for e in card if e.description == "Streamly"][-2:] == ["-12.99", "-15.99"]
    assert sum(payment.amount for payment in sam.accounts[0].scheduled_payments) > sam.accounts[0].balance
    assert priya.accounts[0].currency == "INR"
    for account in (account for sample in customers for account in sample.accounts):
        assert all(entry.transaction_date <= now for entry in account.transactions)
        assert not account.routing_number or is_routing_number(account.routing_number)
        if bill := account.payment_due:
            assert bill.date >= now.date() and bill.minimum <= -account.balance
    checking, _, _, loan, certificate = jordan.accounts
    paid = [(e.transaction_date, -e.amount) for e in checking.transactions if "loan" in e.description]
    assert paid == [(e.transaction_date, e.amount) for e in loan.transactions if e.amount > 0]
    assert loan.payoff_amount > -loan.balance and certificate.maturity_date > now.date()
    [declined] = [entry for entry in sam.accounts[0].transactions if entry.status == "declined"]
    assert -declined.amount > max(sam.accounts[0].history()[1][-2:])
