"""Typed turns, confirmations and transcripts."""

from typing import Annotated
from uuid import UUID

from fastapi import APIRouter, Path, Query
from pydantic import Field, StrictBool

from core.events import ClientId, ReplyEvent, Text
from core.replies import Reply, Voice, Wire
from core.sessions import EarlierConversations, Messages, Overview, Session, Snapshot
from gateway.dependencies import ServicesDep, SessionDep
from gateway.services import GatewayServices
from orchestrator.turn import Turn

router = APIRouter(prefix="/v1/sessions/{session_id}", tags=["conversation"])


Before = Annotated[int | None, Query(ge=1, lt=2**63)]


class NewMessage(Wire):
    text: Text
    client_id: ClientId | None = None
    """A repeat with the same id gets the first reply."""
    confirmation_id: str | None = Field(None, max_length=128)
    """The confirmation that was on the screen, or "" for none. A yes then approves no other."""
    explain: StrictBool = False
    """Adds `commands` to the reply."""
    voice: Voice | None = None
    """As in the stream's `configure`, so that a typed "slower, please" can change it."""


class Decision(Wire):
    approve: StrictBool


async def also_on_stream(services: GatewayServices, session: Session, reply: Reply) -> Reply:
    """A session with an open stream hears the replies that it asked for over HTTP."""
    await services.bus.publish(session.id, ReplyEvent(**dict(reply)))
    return reply


@router.post("/greeting")
async def greet(session: SessionDep, services: ServicesDep) -> Reply | None:
    """Says that the banker is an AI and what is stored. Null if this conversation has been told."""
    reply = await services.banker.introduce(session)
    return reply and await also_on_stream(services, session, reply)


@router.post("/messages")
async def send_message(body: NewMessage, session: SessionDep, services: ServicesDep) -> Reply:
    """One typed turn."""
    turn = Turn(
        body.text,
        client_id=body.client_id,
        shown_confirmation=body.confirmation_id,
        explain=body.explain,
        voice=body.voice,
    )
    reply = await services.banker.answer(session, turn)
    return await also_on_stream(services, session, reply)


@router.post("/confirmations/{confirmation_id}")
async def confirm(
    confirmation_id: Annotated[str, Path(max_length=128)],
    body: Decision,
    session: SessionDep,
    services: ServicesDep,
) -> Reply:
    """Approves or declines what was read back. A repeat gets the same outcome and does nothing."""
    reply = await services.banker.confirm(session, confirmation_id, body.approve)
    return await also_on_stream(services, session, reply)


@router.get("/transcript")
async def transcript(session: SessionDep, services: ServicesDep, before: Before = None) -> Messages:
    """The conversation so far, redacted, 1,000 messages at a time."""
    return await services.banker.transcript(session, before)


@router.get("/snapshot")
async def snapshot(
    session: SessionDep,
    services: ServicesDep,
    client_id: Annotated[list[ClientId], Query(max_length=50, default_factory=list)],
) -> Snapshot:
    """The status and the transcript once a turn under way is over, and which `client_id`s arrived."""
    return await services.banker.snapshot(session, client_id)


@router.get("/overview")
async def overview(session: SessionDep, services: ServicesDep) -> Overview:
    """The signed-in customer's balances, spending and insights."""
    return await services.banker.overview(session)


@router.get("/conversations")
async def earlier_conversations(
    session: SessionDep, services: ServicesDep, before: UUID | None = None
) -> EarlierConversations:
    """The signed-in customer's earlier conversations, 50 at a time."""
    return await services.banker.earlier_conversations(session, before)


@router.get("/conversations/{conversation_id}")
async def earlier_transcript(
    conversation_id: UUID, session: SessionDep, services: ServicesDep, before: Before = None
) -> Messages:
    """One of them."""
    return await services.banker.earlier_transcript(session, conversation_id, before)
