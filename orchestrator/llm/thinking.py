"""Keeps a model's thinking out of its answer, where the server leaves it in the text."""

from orchestrator.llm.completions import ModelFailure

_OPEN, _CLOSE = "<think>", "</think>"


class ThoughtFilter:
    """Drops the <think> block that a stream begins with, wherever the pieces are cut."""

    def __init__(self) -> None:
        self._held = ""
        self._is_thinking = False
        self._is_answering = False
        self.dropped = 0

    def add(self, piece: str) -> str:
        """What this piece adds to the answer."""
        self._held += piece
        if not self._is_answering:
            self._skip_thought()
            if not self._is_answering:
                return ""
            piece = self._held
        if _CLOSE in self._held:
            raise ModelFailure(
                "thinking", "the server sends thinking as the answer; turn on its reasoning parser"
            )
        self._held = self._held[-len(_CLOSE) :]
        return piece

    def _skip_thought(self) -> None:
        while True:
            if self._is_thinking:
                thought, closed, rest = self._held.partition(_CLOSE)
                if not closed:
                    thought, rest = thought[: -len(_CLOSE)], thought[-len(_CLOSE) :]
                self.dropped += len(thought.strip())
                self._held, self._is_thinking = rest, not closed
                if not closed:
                    return
            self._held = self._held.lstrip()
            if not self._held.startswith(_OPEN):
                self._is_answering = not _OPEN.startswith(self._held)
                return
            self._held, self._is_thinking = self._held.removeprefix(_OPEN), True
