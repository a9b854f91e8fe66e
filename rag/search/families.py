"""Whether a library deals with the family of products that a question is about.

"They closed my account" reads much the same for a credit card as for a checking account, so the nearest
passage is near either way. What tells the two apart is the family that the passages around it belong to.
"""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from rag.models.embedder import DocumentEmbedder

Vectors = NDArray[np.float32]

_FAMILIES = (
    (
        "credit card",
        "the card issuer",
        "my credit card bill, its minimum payment and due date",
        "credit card interest, APR and credit limit",
        "line of credit",
    ),
    (
        "prepaid card",
        "loading money onto a reloadable prepaid card",
        "gift card",
        "payroll card or benefits card",
    ),
    (
        "checking account",
        "an account at a bank or credit union",
        "overdrafts and bounced checks",
        "depositing a check",
        "debit card and ATM",
    ),
    ("savings account", "certificate of deposit", "money market account"),
    ("money transfer", "sending money to another country", "wire transfer"),
    ("personal loan", "car loan", "student loan"),
    ("mortgage", "home equity loan"),
    ("brokerage account", "retirement account", "stocks, bonds and mutual funds"),
    ("insurance policy",),
    ("business account",),
    ("debt collector", "credit report and credit score"),
)
# A lead of this much similarity makes a family e times as likely, or a passage count e times as much.
_FAMILY_SPREAD = 0.05
_PASSAGE_SPREAD = 0.15


@lru_cache(maxsize=2)
def embed_families(embedder: DocumentEmbedder) -> Vectors:
    """A unit vector for each family. Blocks."""
    means = np.array([embedder.embed(phrases).mean(axis=0) for phrases in _FAMILIES])
    families: Vectors = means / np.linalg.norm(means, axis=1, keepdims=True)
    return families


def family_mismatch(families: Vectors, question: Vectors, passages: Vectors) -> float:
    """From 0 to 1: how much the question is about a family, times the share of passages about others."""
    asked = families @ question
    agreements = _shares(passages @ families.T, _FAMILY_SPREAD) @ _shares(asked, _FAMILY_SPREAD)
    agreement = _shares(passages @ question, _PASSAGE_SPREAD) @ agreements
    return float(max(asked.max(), 0) * (1 - agreement))


def _shares(similarities: Vectors, spread: float) -> Vectors:
    weights = np.exp(similarities / spread)
    shares: Vectors = weights / weights.sum(axis=-1, keepdims=True)
    return shares
