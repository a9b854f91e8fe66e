"""Cards, disputes, travel notices, the profile, and what became of a change."""

from typing import Annotated

from fastapi import APIRouter, Path
from fastapi.responses import JSONResponse

from bank_sim import cards, disputes, operations, profiles, travel_notices
from bank_sim.dependencies import IDEMPOTENCY_KEY, OnceDep, ServiceDep, VisitDep
from core import bank_api as api

router = APIRouter()


@router.get("/cards")
async def list_cards(visit: VisitDep) -> api.Cards:
    return api.Cards(cards=await cards.cards(visit))


@router.post("/cards/{card_id}/freeze", response_model=api.Card)
async def freeze_card(card_id: api.Line, once: OnceDep) -> JSONResponse:
    return await once(None, lambda visit: cards.set_status(visit, card_id, "frozen"))


@router.post("/cards/{card_id}/unfreeze", response_model=api.Card)
async def unfreeze_card(card_id: api.Line, once: OnceDep) -> JSONResponse:
    return await once(None, lambda visit: cards.set_status(visit, card_id, "active"))


@router.post("/cards/{card_id}/replace", response_model=api.Replacement)
async def replace_card(card_id: api.Line, body: api.NewReplacement, once: OnceDep) -> JSONResponse:
    return await once(body, lambda visit: cards.replace(visit, card_id))


@router.get("/disputes")
async def list_disputes(visit: VisitDep) -> api.Disputes:
    return api.Disputes(disputes=await disputes.disputes(visit))


@router.post("/disputes", response_model=api.Dispute)
async def open_dispute(body: api.NewDispute, once: OnceDep) -> JSONResponse:
    """409 when the charge is already disputed."""
    return await once(body, lambda visit: disputes.open_dispute(visit, body))


@router.get("/travel-notices")
async def list_travel_notices(visit: VisitDep) -> api.TravelNotices:
    return api.TravelNotices(travel_notices=await travel_notices.travel_notices(visit))


@router.post("/travel-notices", response_model=api.TravelNotice)
async def add_travel_notice(body: api.NewTravelNotice, once: OnceDep) -> JSONResponse:
    return await once(body, lambda visit: travel_notices.add(visit, body))


@router.post("/travel-notices/{notice_id}/change", response_model=api.TravelNotice)
async def change_travel_notice(notice_id: api.Line, body: api.NewTravelNotice, once: OnceDep) -> JSONResponse:
    return await once(body, lambda visit: travel_notices.change(visit, notice_id, body))


@router.post("/travel-notices/{notice_id}/cancel", response_model=api.TravelNotice)
async def cancel_travel_notice(notice_id: api.Line, once: OnceDep) -> JSONResponse:
    return await once(None, lambda visit: travel_notices.cancel(visit, notice_id))


@router.get("/customer/profile")
async def profile(visit: VisitDep) -> api.Profile:
    return await profiles.profile(visit)


@router.put("/customer/profile", response_model=api.Profile)
async def update_profile(body: api.ProfileChange, once: OnceDep) -> JSONResponse:
    return await once(body, lambda visit: profiles.update_profile(visit, body))


@router.get("/operations/{idempotency_key:path}")
async def operation(
    idempotency_key: Annotated[str, Path(pattern=IDEMPOTENCY_KEY)], visit: VisitDep, service: ServiceDep
) -> api.Operation:
    """What became of a call that timed out. 404, with an error, while no call with this key has arrived."""
    return await operations.look_up(service.pool, visit.customer_id, idempotency_key)
