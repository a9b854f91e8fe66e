"""One request of a turn, as the model understood it."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from core.redaction import redact_secrets
from orchestrator.understanding.labels import Mark, Role

_SURE = 0.6


class Span(NamedTuple):
    role: str
    start: int
    end: int


@dataclass(frozen=True)
class Meaning:
    """It is stored with the conversation, so its labels are plain strings, which outlast a model."""

    text: str
    intent: str = "detail"
    act: str = "request"
    marks: tuple[str, ...] = ()
    spans: tuple[Span, ...] = ()
    """In the text's order. Asides are among them."""
    confidence: float = 1
    guesses: tuple[str, ...] = ()
    """The intents that are worth asking about, likeliest first."""

    @property
    def is_sure(self) -> bool:
        return self.confidence >= _SURE

    def has(self, *marks: Mark) -> bool:
        """Any of them."""
        return any(mark in self.marks for mark in marks)

    def spans_of(self, *roles: Role) -> list[Span]:
        return [span for span in self.spans if span.role in roles]

    def words_of(self, span: Span) -> str:
        return self.text[span.start : span.end]

    def named(self, *roles: Role) -> list[str]:
        return [self.words_of(span) for span in self.spans_of(*roles)]

    def keeping(self, *roles: Role) -> str:
        """The text with other roles' spans blanked, so that a grammar takes no value from them."""
        return self._without([span for span in self.spans if span.role not in roles], "_")

    @property
    def gist(self) -> str:
        """The text without greetings and life stories."""
        asides = [span for span in self.spans if span.role == "aside"]
        if asides and (masked := redact_secrets(self.text)) != self.text:
            return masked  # without "my password is", nothing would show what follows to be one
        return " ".join(self._without(asides, "").split()).lstrip(",.!;: ")

    def reworded(self, span: Span, words: str) -> "Meaning":
        shift = len(words) - (span.end - span.start)
        spans = tuple(
            Span(role, start + shift * (start > span.start), end + shift * (end >= span.end))
            for role, start, end in self.spans
        )
        return replace(self, text=self.text[: span.start] + words + self.text[span.end :], spans=spans)

    def followed_by(self, other: "Meaning") -> "Meaning":
        shift = len(self.text) + 1
        spans = (Span(role, start + shift, end + shift) for role, start, end in other.spans)
        marks = tuple(dict.fromkeys((*self.marks, *other.marks)))
        return replace(self, text=f"{self.text} {other.text}", spans=(*self.spans, *spans), marks=marks)

    def with_words_of(self, other: "Meaning") -> "Meaning":
        return replace(self, text=other.text, spans=other.spans, marks=other.marks)

    def _without(self, spans: list[Span], blank: str) -> str:
        edges = [0, *(edge for span in spans for edge in (span.start, span.end)), len(self.text)]
        return blank.join(self.text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
