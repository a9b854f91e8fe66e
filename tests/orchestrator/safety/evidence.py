from functools import cache

from core.settings import Settings
from core.tenants import Filters
from orchestrator.safety.entailment import Entailment
from orchestrator.safety.entailment_model import EntailmentModel
from orchestrator.safety.output_filter import Unsayable, vet
from rag.results import Passage
from rag.words import sentences


@cache
def real_entailment():
    return Entailment(EntailmentModel(Settings().cache_dir))


def passage(text, title="Fees", section=""):
    return Passage("fees.md", title, section, text, 1, 1, 1, 1, 1)


async def stopped_as(answer, evidence):
    said = sentences(answer)
    try:
        for at, sentence in enumerate(said):
            vet(sentence, Filters(blocked_phrases=["Rival Bank"]))
            await evidence.support(sentence, said[:at])
    except Unsayable as reason:
        return str(reason)
    return None
