"""The bank's documents, and what customers asked that they don't cover."""

from typing import Annotated

from fastapi import APIRouter, Query, Request

from core.events import Text
from core.replies import Wire
from gateway.dependencies import ServicesDep
from gateway.problems import Problem
from gateway.routes.staff import PREFIX, AdminDep, MemberDep, record, record_reading
from gateway.routes.staff_records import Days
from orchestrator.staff.views import FoundPassage, LoadedDocument, QuestionGroup, Trial
from rag.content import clean
from rag.reading.files import MAX_FILE_BYTES
from rag.results import DocumentText

router = APIRouter(prefix=PREFIX, tags=["staff"])

_PASSAGES_SHOWN = 3

FileName = Annotated[str, Query(min_length=1, max_length=400, pattern=r"^[^\x00-\x1f]+$")]


class Question(Wire):
    text: Text


class Documents(Wire):
    documents: list[LoadedDocument]


class QuestionGroups(Wire):
    groups: list[QuestionGroup]


@router.get("/documents")
async def list_documents(member: MemberDep, services: ServicesDep) -> Documents:
    """The documents that the banker answers from."""
    await record_reading(services, member, "staff_read_documents")
    documents = await services.banker.library.documents(member.tenant.id)
    return Documents(documents=[LoadedDocument.model_validate(vars(document)) for document in documents])


@router.get("/documents/text")
async def read_document(
    name: FileName, member: AdminDep, services: ServicesDep, start: Annotated[int, Query(ge=0, le=10**6)] = 0
) -> DocumentText:
    """A document's passages as the banker read them, and the lines that held text back. For admins."""
    text = await services.banker.library.document_text(member.tenant.id, name, start)
    if text is None:
        raise _unknown_document()
    await record_reading(services, member, "staff_read_document", name=name)
    return text


@router.post("/documents")
async def upload_document(
    name: FileName, request: Request, member: AdminDep, services: ServicesDep, replace: bool = True
) -> LoadedDocument:
    """Loads the body as a document, in place of any of that name unless `replace` is false. For admins."""
    request.state.max_body_bytes = MAX_FILE_BYTES
    library, content = services.banker.library, await request.body()
    if not replace and clean(name) in {
        document.name for document in await library.documents(member.tenant.id)
    }:
        raise Problem(409, "document_exists", "There is a document of that name already.")
    ingested = await library.ingest(member.tenant.id, name, content)
    await record(services, member, "document_uploaded", name=ingested.document.name, outcome=ingested.outcome)
    return LoadedDocument.model_validate(vars(ingested.document))


@router.delete("/documents", status_code=204)
async def remove_document(name: FileName, member: AdminDep, services: ServicesDep) -> None:
    """Removes a document. For admins."""
    if not await services.banker.library.remove(member.tenant.id, name):
        raise _unknown_document()
    await record(services, member, "document_removed", name=name)


@router.post("/questions")
async def try_question(question: Question, member: MemberDep, services: ServicesDep) -> Trial:
    """What the documents answer, and the passages that came closest."""
    await record(services, member, "staff_tried_question")
    library = services.banker.library
    answer = await library.answer(member.tenant.id, question.text)
    passages = answer.passages if answer else await library.search(member.tenant.id, question.text)
    curated_id = answer.curated_id if answer and member.role == "admin" else None
    curated = await library.curated.get(member.tenant.id, curated_id) if curated_id else None
    return Trial(
        rest=answer.rest if answer else "",
        curated=curated,
        answer=answer.text if answer else None,
        citations=answer.citations if answer else [],
        passages=[FoundPassage.model_validate(vars(passage)) for passage in passages[:_PASSAGES_SHOWN]],
    )


@router.get("/unanswered")
async def unanswered_questions(member: MemberDep, services: ServicesDep, days: Days = 30) -> QuestionGroups:
    """The questions that went unanswered and still would, grouped by meaning, the most asked first."""
    await record_reading(services, member, "staff_read_unanswered")
    banker = services.banker
    return QuestionGroups(groups=await banker.unanswered.groups(member.tenant.id, days, banker.library))


def _unknown_document() -> Problem:
    return Problem(404, "unknown_document", "There is no document of that name.")
