"""What a library hands back."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal
from uuid import UUID

from core.errors import BankerError
from core.replies import Citation, Wire


class LibraryUnavailable(BankerError):
    """Too much is asked at once, or the documents need embedding again."""


@dataclass(frozen=True)
class Passage:
    """A piece of a document, as a search found it."""

    source: str
    """The file's name."""
    title: str
    section: str
    text: str
    score: float
    """What passages are ranked by."""
    confidence: float
    """From 0 to 1: how likely it is to answer the question."""
    similarity: float
    """The cosine between the question's embedding and the passage's."""
    word_match: float
    """BM25, as a share of the most that the question's words could score."""
    relevance: float
    """The reranker's logit."""


@dataclass(frozen=True)
class DocumentAnswer:
    text: str
    """One or two sentences, or a table's row, fit to be spoken."""
    citations: list[Citation]
    passages: list[Passage]
    """Best first, for a language model to word an answer from."""
    question: str
    """The question as it was searched for: a follow-up with its subject. Pass it as `previous_question`."""
    rest: str = ""
    """Further whole sentences, to be said if the customer wants more."""
    from_faq: bool = False
    """Whether the bank's FAQ or a curated answer holds this very question, in these words or others."""
    curated_id: UUID | None = None
    """Set where an admin wrote the answer."""


@dataclass(frozen=True)
class Nearest:
    """A passage that may be what was asked for. It is no answer until the customer has chosen it."""

    heading: str
    answer: DocumentAnswer


@dataclass(frozen=True)
class Document:
    """A loaded file."""

    name: str
    """Its path below the folder that it was loaded from."""
    title: str
    passages: int
    staff_only: int
    """How many of its pages or records were held back as staff-only."""
    held_back: list[str]
    """Why, for those and for sections, rows and columns: 'it is marked “audience: tellers”'."""
    is_outdated: bool
    """Whether an earlier release read it, which may have missed a marking that wasn't stored."""
    embedding_model: str
    loaded_at: datetime
    unread: list[str]
    """What the file shows and wasn't read: "page 3 is scanned"."""


@dataclass(frozen=True)
class Ingested:
    outcome: Literal["added", "replaced", "unchanged"]
    document: Document


@dataclass(frozen=True)
class Revision:
    """It differs after each change to a tenant's documents or curated answers."""

    entries: int
    last_added_at: datetime | None


class CuratedAnswer(Wire):
    """An answer that an admin wrote, which wins over the documents."""

    id: UUID
    questions: list[str]
    """The wordings of its question."""
    text: str
    author: str
    updated_at: datetime


class ReadPassage(Wire):
    title: str
    section: str
    text: str
    is_row: bool


class WithheldLine(Wire):
    reason: str
    line: str
    """The line that caused it, up to the end of its marking. Empty where no line did."""
    place: str
    """The title and headings that the line stands under, or the property that holds it."""


class DocumentText(Wire):
    """A document as the banker read it."""

    passages: list[ReadPassage]
    """Up to 200, from `start`."""
    total: int
    withheld: list[WithheldLine]
