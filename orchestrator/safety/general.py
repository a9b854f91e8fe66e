"""What a general explanation may never say. No document backs it, so it may claim nothing of this bank."""

from core.tenants import Tenant
from orchestrator.safety.figures import StatedFigure, figures_in
from orchestrator.safety.output_filter import Unsayable, vet
from orchestrator.understanding.words import bare

_NO_QUANTITY = {StatedFigure("number", "1"), StatedFigure("number", "2")}  # "one bank", "the two differ"
_RULED_OUT = {
    "speaks_for_the_bank": (
        "we", "weve", "our", "ours", "from us", "with us", "to us", "i", "ill", "here", "this bank",
        "the bank offers", "the bank waives", "the bank will",
    ),
    "promise": (
        "guarantee", "guarantees", "guaranteed", "promise", "you will", "youll", "you wont", "you qualify",
        "you are eligible", "youre eligible", "you are approved", "youre approved", "no risk", "risk free",
    ),
    "personal_advice": (
        "you should", "you ought", "youd better", "recommend", "recommended", "for you is", "best", "wise",
        "smart", "advisable", "good idea", "good choice", "better for you", "right for you",
    ),
}  # fmt: skip


def vet_as_general(sentence: str, tenant: Tenant) -> None:
    vet(sentence, tenant.filters)
    words = f" {bare(sentence)} "
    if figures_in(sentence) - _NO_QUANTITY:
        raise Unsayable("invented_figure")
    if f" {bare(tenant.name)}" in words or words.startswith((" yes ", " no ")):
        raise Unsayable("speaks_for_the_bank")
    for reason, phrases in _RULED_OUT.items():
        if any(f" {phrase} " in words for phrase in phrases):
            raise Unsayable(reason)
