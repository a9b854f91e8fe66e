"""Compares the features that the gateway would offer with the routes that the adapter has."""

from dataclasses import dataclass, field
from typing import Self

from core.bank_api import Feature, Features
from orchestrator.bank import BankError
from orchestrator.bank.features import Send, discover
from orchestrator.bank_check.catalogue import OFFERS, OPERATIONS, PENDING, SEND_CODE, FeatureSpec
from orchestrator.bank_check.findings import Finding
from orchestrator.bank_check.routes import Routes
from orchestrator.tasks.kit.wording import listed

_LIST = "GET /api/features"
_ALWAYS = "ask about balances, transactions and spending, and whatever else their accounts' fields tell"


@dataclass
class Survey:
    findings: list[Finding] = field(default_factory=list)
    working: set[Feature] = field(default_factory=set)
    """Offered, and with no route missing."""
    _offered: frozenset[Feature] = frozenset()
    _is_declared: bool = False
    _has: dict[str, bool | None] = field(default_factory=dict)

    @classmethod
    async def take(cls, send: Send, routes: Routes) -> Self:
        survey = cls()
        try:
            await survey._take(send, routes)
        except BankError as error:
            survey.findings.append(Finding(_LIST, "FAIL", str(error)))
        return survey

    async def _take(self, send: Send, routes: Routes) -> None:
        self._offered, declaration = await discover(send), await send("GET", "features")
        self._is_declared = declaration.status == 200
        for name in declaration.read(Features).features if self._is_declared else []:
            if name not in OFFERS:
                self.findings.append(Finding(_LIST, "FAIL", f"{name!r} is no feature, and is passed over."))
        # Sending a code would text the customer, and a filter that is ignored looks like one that works.
        wanted = {OPERATIONS, *(route for offer in OFFERS.values() for route in offer.routes)}
        self._has = {route: await routes.has(route) for route in sorted(wanted - {SEND_CODE, PENDING})}
        if not self._is_declared and self._has["GET /api/payees"] is None:
            unseen = "It declares none, and shows its routes only to a customer. Add: --account NUMBER"
            self.findings.append(Finding("Features", "note", unseen))
            return
        self.findings.append(Finding("Sign-in, accounts and transactions", "ok", f"Customers can {_ALWAYS}."))
        self.findings += [self._of_offered(name, OFFERS[name]) for name in OFFERS if name in self._offered]
        locked = [name for name in OFFERS if name not in self._offered]
        self.findings += [self._of_locked(name, OFFERS[name]) for name in locked]
        if locked:
            self.findings.append(Finding("Next", "note", self._next(locked[0], OFFERS[locked[0]])))

    def _of_offered(self, name: Feature, offer: FeatureSpec) -> Finding:
        title = f"Feature {name}"
        if missing := [route for route in _all_routes(offer) if self._has.get(route) is False]:
            why = f"{_LIST} names it" if self._is_declared else "Other routes imply it"
            cure = "take it off that list" if self._is_declared else f"list only what works at {_LIST}"
            risk = " Nobody can learn what became of a change that timed out." * (OPERATIONS in missing)
            return Finding(
                title, "FAIL", f"{why}, but it lacks {listed(missing)}.{risk} Add that, or {cure}."
            )
        if lacking := [other for other in offer.needs if other not in self._offered]:
            return Finding(title, "FAIL", f"It also needs the feature {listed(lacking)}.")
        self.working.add(name)
        unseen = [route for route in offer.routes if self._has.get(route, True) is None]
        caveat = f" Whether it has {listed(unseen)} couldn't be seen." if unseen else ""
        return Finding(title, "ok", f"Customers can {offer.gain}.{caveat}")

    def _of_locked(self, name: Feature, offer: FeatureSpec) -> Finding:
        if self._has_its_routes(offer):
            return Finding(
                f"Feature {name} is off", "note", f"Its routes are there, but {_LIST} doesn't name it."
            )
        return Finding(f"Feature {name} is off", "note", f"With it, customers could {offer.gain}.")

    def _next(self, name: Feature, offer: FeatureSpec) -> str:
        to_add = [route for route in _all_routes(offer) if not self._has.get(route)]
        first = "Name" if self._has_its_routes(offer) else f"Add {listed(to_add)}, and name"
        others = " and the features that are ok above" if self.working and not self._is_declared else ""
        return f"{first} {name}{others} at {_LIST}. Customers can then {offer.gain}."

    def _has_its_routes(self, offer: FeatureSpec) -> bool:
        return all(self._has.get(route) for route in offer.routes if route != SEND_CODE)


def _all_routes(offer: FeatureSpec) -> list[str]:
    return [*offer.routes, *[OPERATIONS] * offer.changes]
