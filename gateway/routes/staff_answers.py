"""Answers that admins write, for a question that went unanswered or was answered badly."""

from typing import Annotated
from uuid import UUID

from fastapi import APIRouter
from pydantic import Field

from core.database import Connection
from core.replies import Wire
from gateway.dependencies import ServicesDep
from gateway.problems import Problem
from gateway.routes.staff import PREFIX, AdminDep, record_reading
from orchestrator.records import audit
from orchestrator.staff.members import Member
from orchestrator.staff.unanswered import MOST_WORDINGS
from rag.results import CuratedAnswer
from rag.search.curated import Audit

router = APIRouter(prefix=PREFIX, tags=["staff"])


class AnswerDraft(Wire):
    questions: list[Annotated[str, Field(min_length=1, max_length=300)]] = Field(
        min_length=1, max_length=MOST_WORDINGS
    )
    """Wordings of one question. One that another answer has moves to this one."""
    text: str = Field(min_length=1, max_length=1_500)


class CuratedAnswers(Wire):
    answers: list[CuratedAnswer]


@router.get("/answers")
async def list_answers(member: AdminDep, services: ServicesDep) -> CuratedAnswers:
    """The answers that admins have written, the latest first. For admins."""
    await record_reading(services, member, "staff_read_answers")
    answers = await services.banker.library.curated.all(member.tenant.id)
    return CuratedAnswers(answers=answers)


@router.post("/answers")
async def add_answer(draft: AnswerDraft, member: AdminDep, services: ServicesDep) -> CuratedAnswer:
    """Adds an answer, which wins over the documents from now on. For admins."""
    return await _save(draft, member, services, None)


@router.post("/answers/{answer_id}")
async def change_answer(
    answer_id: UUID, draft: AnswerDraft, member: AdminDep, services: ServicesDep
) -> CuratedAnswer:
    """Replaces an answer's text and questions. For admins."""
    return await _save(draft, member, services, answer_id)


@router.delete("/answers/{answer_id}", status_code=204)
async def remove_answer(answer_id: UUID, member: AdminDep, services: ServicesDep) -> None:
    """Removes an answer, which leaves its question to the documents again. For admins."""
    curated = services.banker.library.curated
    if not await curated.remove(member.tenant.id, answer_id, _audited(member, "answer_removed")):
        raise _unknown_answer()


async def _save(
    draft: AnswerDraft, member: Member, services: ServicesDep, answer_id: UUID | None
) -> CuratedAnswer:
    audited = _audited(member, "answer_changed" if answer_id else "answer_added")
    saved = await services.banker.library.curated.save(
        member.tenant.id, draft.questions, draft.text, member.name, audited, answer_id
    )
    if saved is None:
        raise _unknown_answer()
    return saved


def _audited(member: Member, event: str) -> Audit:
    async def write(connection: Connection, answer: CuratedAnswer) -> None:
        # Without the questions: they may be a customer's words, which the log never holds.
        await audit.append(connection, [member.did(event, answer=str(answer.id), text=answer.text)])

    return write


def _unknown_answer() -> Problem:
    return Problem(404, "unknown_answer", "There is no such answer. It may have been removed.")
