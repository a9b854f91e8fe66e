import numpy as np

from rag.chunking.splitting import Piece
from rag.search.ranking import rank
from rag.search.retrieval import Candidate, Retrieved


class Indifferent:
    def score(self, question, texts):
        return [0.0] * len(texts)


def unit(*values):
    return np.array(values, np.float32) / np.linalg.norm(values)


def test_an_overview_gives_way_to_a_particular_passage_that_is_nearly_as_close():
    found = {
        "overview": (0.61, unit(1, 1, 1, 1)),
        "activation": (0.60, unit(1, 0, 0, 0)),
        "reloading": (0.4, unit(0, 1, 0, 0)),
        "fees": (0.4, unit(0, 0, 1, 0)),
        "expiry": (0.4, unit(0, 0, 0, 1)),
    }
    candidates = [Candidate(name, Piece("", "", name), *closeness) for name, closeness in found.items()]
    retrieved = Retrieved(unit(1, 0, 0, 0), candidates, {})

    ranked = rank("When can I use it?", retrieved, Indifferent(), np.eye(4, dtype=np.float32))

    assert [item.passage.source for item in ranked[:2]] == ["activation", "overview"]
