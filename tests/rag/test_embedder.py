import numpy as np
import pytest

from core.model_files import ModelUnavailable
from rag.models.embedder import OnAllCores, fetch_embedder, open_embedder
from rag.settings import DocumentSettings

TEXTS = ["This is an example sentence", "Each sentence is converted", "", "fee " * 1000]


@pytest.fixture
def model(settings):
    return open_embedder(DocumentSettings().document_model, settings.cache_dir)


def test_the_converted_model_gives_the_originals_vectors(model):
    first, second = model.embed(TEXTS[:2])
    assert first[:3] == pytest.approx([0.0225, -0.0783, -0.0230], abs=0.01)
    assert second[:3] == pytest.approx([0.0417, 0.0011, -0.0155], abs=0.01)


def test_all_cores_give_the_same_vectors_in_the_same_order(model):
    for texts in (TEXTS[:3], []):  # a reindex gives it none where a bank has written no answers
        assert np.array_equal(OnAllCores(model).embed(texts), model.embed(texts))


def test_a_text_beyond_the_models_length_is_cut(model):
    assert np.linalg.norm(model.embed(TEXTS[3:])) == pytest.approx(1)


def test_broken_weights_are_named_with_the_cause(tmp_path):
    files = {"config.json": '{"model_type": "mpnet"}', "tokenizer.json": "{}", "model.safetensors": "cut"}
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    with pytest.raises(ModelUnavailable, match=r"Can't convert the model .*header"):
        fetch_embedder(str(tmp_path), tmp_path / "cache")
