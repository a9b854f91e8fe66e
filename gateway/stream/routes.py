"""The two ways to open a session's stream."""

from typing import Literal

from fastapi import APIRouter, Request, Response, WebSocket
from pydantic import ValidationError

from core.events import Error, Hello
from core.replies import Wire
from core.sessions import Session
from core.validation import describe_faults
from gateway.dependencies import ServicesDep, SessionDep
from gateway.ice import ice_servers
from gateway.problems import Problem
from gateway.stream.stream import Stream
from gateway.stream.webrtc import WebRtcTransport
from gateway.stream.websocket import WebSocketTransport
from media.rtc import loopback

MAX_OFFER_BYTES = 32 * 1024

_SDP = "application/sdp"

router = APIRouter(prefix="/v1/sessions/{session_id}", tags=["stream"])


class Offer(Wire):
    sdp: str
    type: Literal["offer"] = "offer"


class Answer(Wire):
    sdp: str
    type: Literal["answer"] = "answer"


@router.websocket("/stream")
async def stream_over_websocket(socket: WebSocket, session_id: str, services: ServicesDep) -> None:
    async def admit(hello: Hello) -> Session:
        return await services.guard.admit(socket, session_id, hello.token)

    await socket.accept()
    transport = WebSocketTransport(socket, services.streams.settings.audio_lead_ms / 1000)
    try:
        running = services.streams.start(Stream(services, transport, admit), webrtc=False)
    except Problem as refusal:
        transport.send(Error(code=refusal.code, message=refusal.detail))
        await transport.close(refusal.code)
    else:
        await running


@router.post(
    "/webrtc",
    responses={200: {"model": Answer, "content": {_SDP: {"schema": {"type": "string"}}}}},
    openapi_extra={
        "requestBody": {
            "required": True,
            "content": {
                "application/json": {"schema": Offer.model_json_schema()},
                _SDP: {"schema": {"type": "string"}},
            },
        }
    },
)
async def stream_over_webrtc(request: Request, session: SessionDep, services: ServicesDep) -> Response:
    """Answers an SDP offer, in the form that it came in. The stream's events run on its data channel."""

    async def admit(_: Hello) -> Session:
        return session

    body = await request.body()
    if len(body) > MAX_OFFER_BYTES:
        raise Problem(413, "offer_too_large", f"An offer may have {MAX_OFFER_BYTES} bytes.")
    is_raw = body.lstrip().startswith(b"v=")
    try:
        offer = body.decode(errors="replace") if is_raw else Offer.model_validate_json(body).sdp
    except ValidationError as error:
        raise Problem(422, "invalid_offer", describe_faults(error.errors())) from None

    transport = WebRtcTransport(ice_servers(services.settings, session), loopback(services.settings.host))
    stream = Stream(services, transport, admit)
    running = services.streams.start(stream, webrtc=True)
    try:
        sdp = await transport.answer(offer)
    except Problem:
        stream.end(None)
        await running
        raise
    if is_raw:
        return Response(sdp, media_type=_SDP)
    return Response(Answer(sdp=sdp).model_dump_json(), media_type="application/json")
