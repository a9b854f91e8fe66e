"""The only stage that sees what a customer's words mean. An interpreter reads, and returns commands."""

from orchestrator.dialogue.interpretation import Interpreter
from orchestrator.interpreters import consent, local, model

INTERPRETERS: dict[str, Interpreter] = {
    "consent": consent.interpret,
    "model": model.interpret,
    "local": local.interpret,
}
"""In the order in which they are asked."""
