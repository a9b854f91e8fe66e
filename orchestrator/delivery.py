"""Delivers a reply as the customer asked."""

from core.replies import Voice
from orchestrator.dialogue.exchange import Exchange
from orchestrator.tasks import pace


def deliver_as_asked(exchange: Exchange, voice: Voice | None) -> None:
    """`voice` is how the banker sounds to this customer now, if their client has said."""
    for at, answer in enumerate(exchange.answers):
        if answer.pace:
            exchange.answers[at] = adjusted = pace.adjust(answer.pace, voice)
            voice = adjusted.voice or voice
