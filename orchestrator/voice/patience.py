"""More time for a customer who has been talked over."""

from dataclasses import dataclass

_MARGIN_SECONDS = 0.15
_MOST_SECONDS = 1.0
_KEPT_EACH_TURN = 0.85


@dataclass
class Patience:
    seconds: float = 0
    """The least silence that ends one of their sentences."""
    _last_turn_ended: float = 0

    def note_turn(self, onset: float, end: float, *, continues: bool) -> None:
        """A turn that continues the last shows how long they pause. Each that doesn't wears that off."""
        self.seconds *= _KEPT_EACH_TURN
        if continues:
            pause = onset - self._last_turn_ended
            self.seconds = max(self.seconds, min(pause + _MARGIN_SECONDS, _MOST_SECONDS))
        self._last_turn_ended = end
