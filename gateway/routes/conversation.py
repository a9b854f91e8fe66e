"""Typed turns, confirmations and transcripts."""

from typing import Annotated
from uuid import UUID

from fastapi import APIRouter, Path
from pydantic import StrictBool

from core.events import ClientId, ReplyEvent, Text
from core.replies import Message, Reply, Wire
from core.sessions import EarlierConversation, Overview, Session
from gateway.dependencies import ServicesDep, SessionDep
from gateway.services import Services
from orchestrator.turn import Turn

router = APIRouter(prefix="/v1/sessions/{session_id}", tags=["conversation"])


class NewMessage(Wire):
    text: Text
    client_id: ClientId | None = None
    """A repeat with the same id gets the first reply."""


class Decision(Wire):
    approve: StrictBool


class Messages(Wire):
    messages: list[Message]


class EarlierConversations(Wire):
    conversations: list[EarlierConversation]


async def also_on_stream(services: Services, session: Session, reply: Reply) -> Reply:
    """A session with an open stream hears the replies that it asked for over HTTP."""
    await services.bus.publish(session.id, ReplyEvent(**dict(reply)))
    return reply


@router.post("/messages")
async def send_message(body: NewMessage, session: SessionDep, services: ServicesDep) -> Reply:
    """One typed turn."""
    reply = await services.banker.answer(session, Turn(body.text, client_id=body.client_id))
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
async def transcript(session: SessionDep, services: ServicesDep) -> Messages:
    """The conversation so far, redacted."""
    return Messages(messages=await services.banker.transcript(session))


@router.get("/overview")
async def overview(session: SessionDep, services: ServicesDep) -> Overview:
    """The signed-in customer's balances, spending and insights."""
    return await services.banker.overview(session)


@router.get("/conversations")
async def earlier_conversations(session: SessionDep, services: ServicesDep) -> EarlierConversations:
    """The signed-in customer's earlier conversations."""
    return EarlierConversations(conversations=await services.banker.earlier_conversations(session))


@router.get("/conversations/{conversation_id}")
async def earlier_transcript(conversation_id: UUID, session: SessionDep, services: ServicesDep) -> Messages:
    """One of them."""
    return Messages(messages=await services.banker.earlier_transcript(session, conversation_id))
