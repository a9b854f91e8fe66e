"""Payees, and moving money or stopping it."""

from fastapi import APIRouter
from fastapi.responses import JSONResponse

from bank_sim import payees, payments, stop_payments, transfers
from bank_sim.dependencies import OnceDep, VisitDep
from core import bank_api as api

router = APIRouter()


@router.get("/payees")
async def list_payees(visit: VisitDep) -> api.Payees:
    return api.Payees(payees=await payees.payees(visit))


@router.post("/payees", response_model=api.Payee)
async def add_payee(body: api.NewPayee, once: OnceDep) -> JSONResponse:
    """422 for a name that is saved already, or a routing number that fails its checksum."""
    return await once(body, lambda visit: payees.add(visit, body))


@router.post("/payees/{payee_id}/remove", response_model=api.Payee)
async def remove_payee(payee_id: api.Line, once: OnceDep) -> JSONResponse:
    """422 while a payment to them is scheduled."""
    return await once(None, lambda visit: payees.remove(visit, payee_id))


@router.post("/transfers", response_model=api.Transfer)
async def transfer(body: api.NewTransfer, once: OnceDep) -> JSONResponse:
    """409 when funds are short."""
    return await once(body, lambda visit: transfers.transfer(visit, body))


@router.get("/payments")
async def list_payments(visit: VisitDep, status: api.PaymentStatus | None = None) -> api.Payments:
    return api.Payments(payments=await payments.payments(visit, status))


@router.post("/payments", response_model=api.Payment)
async def pay(body: api.NewPayment, once: OnceDep) -> JSONResponse:
    """409 when it is due today and funds are short."""
    return await once(body, lambda visit: payments.pay(visit, body))


@router.post("/payments/{payment_id}/cancel", response_model=api.Payment)
async def cancel_payment(payment_id: api.Line, once: OnceDep) -> JSONResponse:
    return await once(None, lambda visit: payments.cancel(visit, payment_id))


@router.post("/payments/{payment_id}/change", response_model=api.Payment)
async def change_payment(payment_id: api.Line, body: api.PaymentChange, once: OnceDep) -> JSONResponse:
    """Moved to today, it is made at once. An `end_date` of null removes the end."""
    return await once(body, lambda visit: payments.change(visit, payment_id, body))


@router.post("/payments/{payment_id}/skip", response_model=api.Payment)
async def skip_payment(payment_id: api.Line, body: api.Skip, once: OnceDep) -> JSONResponse:
    """Skipping the next one moves `due_date`. Skipping the only one left cancels the payment."""
    return await once(body, lambda visit: payments.skip(visit, payment_id, body.due_date))


@router.post("/autopay", response_model=api.Payment)
async def set_up_autopay(body: api.NewAutopay, once: OnceDep) -> JSONResponse:
    """In place of that account's earlier one. It is listed, skipped and cancelled like any payment."""
    return await once(body, lambda visit: payments.autopay(visit, body))


@router.get("/stop-payments")
async def list_stop_payments(visit: VisitDep) -> api.StopPayments:
    return await stop_payments.stop_payments(visit)


@router.post("/stop-payments", response_model=api.StopPayment)
async def stop_payment(body: api.NewStopPayment, once: OnceDep) -> JSONResponse:
    """Charges the fee. 422 if the check has been posted or is stopped already."""
    return await once(body, lambda visit: stop_payments.stop(visit, body))
