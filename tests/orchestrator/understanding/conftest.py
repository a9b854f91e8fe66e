import pytest

from core.settings import Settings
from orchestrator.understanding.encoder import Encoder
from orchestrator.understanding.parser import parse


@pytest.fixture(scope="session")
def understand(embedder):
    encoder = Encoder(embedder, Settings().cache_dir)
    return lambda text, asked="nothing": parse(encoder, text, asked)
