"""The files that a reply's cards offer."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from pydantic import AfterValidator

from core.downloads import STATEMENT_ROUTE, read_statement_id
from gateway.dependencies import ServicesDep, TokenDep

router = APIRouter(tags=["conversation"])

_DOWNLOADS_PER_MINUTE = 20
_PDF = "application/pdf"

StatementId = Annotated[str, Query(alias="id", max_length=2_000), AfterValidator(read_statement_id)]


@router.get(STATEMENT_ROUTE, response_class=Response, responses={200: {"content": {_PDF: {}}}})
async def statement_file(
    statement_id: StatementId, request: Request, token: TokenDep, services: ServicesDep
) -> Response:
    """A statement from a `files` card, with the token of any session in which its customer is signed in."""
    session = await services.guard.admit_by_token(request, token)
    await services.limits.spend("downloads in this session", str(session.id), _DOWNLOADS_PER_MINUTE)
    pdf = await services.banker.statement_file(session, statement_id)
    return Response(
        pdf, media_type=_PDF, headers={"Content-Disposition": 'attachment; filename="statement.pdf"'}
    )
