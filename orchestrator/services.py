"""What a banker is made of. One process's sessions share these."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import UTC, datetime

from core.embedder import Embedder
from core.stores import Stores
from core.tenants import Tenant
from orchestrator.bank import BankClient
from orchestrator.glossary import Glossary
from orchestrator.llm.gateway import ModelGateway
from orchestrator.safety.entailment import Entailment
from orchestrator.safety.scam_stories import ScamStories
from orchestrator.tasks.registry import Registry
from orchestrator.understanding.router import Router
from rag.library import Library


@dataclass(frozen=True)
class Services:
    stores: Stores
    banks: BankClient
    registry: Registry
    router: Router
    scam_stories: ScamStories
    library: Library
    glossary: Glossary
    embedder: Embedder
    language_model: ModelGateway | None = None
    entailment: Entailment = field(default_factory=Entailment)
    """Its model is loaded only where there is a language model."""
    limits_addresses: bool = True
    """Whether failed sign-ins are limited per client address."""
    clock: Callable[[], datetime] = lambda: datetime.now(UTC)

    def model_for(self, tenant: Tenant) -> ModelGateway | None:
        return self.language_model if tenant.language_model.enabled else None
