"""The recogniser for noise, with tiny random weights. `benchmarks.recognition` runs the real ones."""

import math
import shutil
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import psutil
import pytest
from structlog.testing import capture_logs

from benchmarks.mixing import in_noise
from core.model_files import ModelUnavailable
from media import parakeet_model
from media.client import MediaClient
from media.parakeet_model import fetch_parakeet, fetch_parakeet_if_wanted, parakeet_folder, wants_parakeet
from media.protocol import FRAME_SAMPLES, MAX_SPAN_SECONDS, Activity, Hints
from media.recognition.background import Background
from media.recognition.network import Halt, Halted
from media.recognition.onnx_network import open_graph
from media.recognition.parakeet import Parakeet
from media.settings import MediaSettings
from media.sound import to_pcm, to_samples
from media.worker.second_recogniser import add_parakeet
from tests.media.speech import say, silence
from tests.media.tiny_parakeet import BANDS, LOGITS, NARROW, encode, sigmoid, write_tiny_parakeet
from tests.media.workers import running_worker

HISS = to_pcm(np.random.default_rng(0).normal(0, 0.05, 16_000))


@pytest.fixture(scope="module")
def tiny(tmp_path_factory):
    model, cache = tmp_path_factory.mktemp("parakeet"), tmp_path_factory.mktemp("cache")
    tensors = write_tiny_parakeet(model)
    return SimpleNamespace(model=str(model), tensors=tensors, graphs=fetch_parakeet(str(model), cache))


def test_the_encoder_computes_a_conformer_but_for_rounding(tiny):
    mel = np.random.default_rng(0).normal(size=(131, BANDS)).astype(np.float32)
    [[states]] = open_graph(tiny.graphs / "encoder.onnx", 1).run(None, {"mel": mel})
    exact = encode(tiny.tensors, mel)
    assert np.linalg.norm(states - exact) < 0.14 * np.linalg.norm(exact)  # 4 bits cost 0.09, a lost term 0.2


def test_the_predictor_computes_a_step_of_an_lstm(tiny):
    hidden, cell = memory = np.random.default_rng(0).uniform(-1, 1, (2, NARROW)).astype(np.float32)
    _, after = open_graph(tiny.graphs / "predictor.onnx", 1).run(None, {"token": [1], "memory": memory})
    gates = sum(
        tiny.tensors[f"decoder.lstm.weight_{name}"] @ source + tiny.tensors[f"decoder.lstm.bias_{name}"]
        for name, source in (("ih_l0", tiny.tensors["decoder.embedding.weight"][1]), ("hh_l0", hidden))
    )
    admit, keep, news, show = np.split(gates, 4)
    cell = sigmoid(keep) * cell + sigmoid(admit) * np.tanh(news)
    assert after == pytest.approx(np.array([sigmoid(show) * np.tanh(cell), cell]), abs=0.1)


@pytest.mark.parametrize(("phrases", "word"), [([], "tiny"), (["Smyth"], "Smyth")])
def test_neither_keeping_to_english_nor_favouring_a_name_adds_confidence(tiny, phrases, word):
    heard = Parakeet(tiny.graphs, 1).recognise(to_samples(HISS)[:10_000], phrases)
    assert heard.text == f"{word} {word}"
    assert heard.confidence == pytest.approx(
        math.exp(LOGITS[f"▁{word}"]) / sum(map(math.exp, LOGITS.values())), 0.01
    )


def test_the_longest_span_is_heard_unless_it_is_halted(tiny):
    parakeet, sound, halt = Parakeet(tiny.graphs, 1), to_samples(HISS * MAX_SPAN_SECONDS), Halt()
    assert len(parakeet.recognise(sound, halt=halt).text.split()) == math.ceil(MAX_SPAN_SECONDS / 0.32)
    halt.set()
    with pytest.raises(Halted):
        parakeet.recognise(sound, halt=halt)


QUIET, VOICE = (0, -60), (1, -20)


@pytest.mark.parametrize(
    ("before", "is_loud"),
    [
        ([QUIET] * 100, False),
        ([QUIET] * 6, False),
        ([VOICE] * 50 + [QUIET] * 50, False),
        ([QUIET] * 80 + [(0, -25)] * 5, False),
        ([QUIET] * 40 + [(0, -10)] * 2 + [QUIET] * 40, False),
        ([(0, -30)] * 100 + [QUIET] * 150, False),
        ([(0, -30)] * 100, True),
        ([QUIET] * 40 + [(0, -25)] * 8 + [QUIET] * 40, True),
        ([(1, -30)] * 100, True),
    ],
    ids=[
        "quiet",
        "a line that has just opened",
        "earlier words",
        "a soft start",
        "a click",
        "past noise",
        "a fan",
        "a bark",
        "talk",
    ],
)
def test_what_makes_a_background_loud(before, is_loud):
    background = Background()
    for number, (probability, level_db) in enumerate([*before, *[VOICE] * 30], 1):
        background.note(
            Activity(end_sample=number * FRAME_SAMPLES, probability=probability, level_db=level_db)
        )
    assert background.is_loud(len(before) * FRAME_SAMPLES, 10**9) == is_loud
    assert not background.is_loud(10**8, 10**9)


async def test_a_worker_gives_parakeet_only_the_final_words_in_noise(tiny, settings, stores, tenant):
    async def hear(pcm, **options):
        async with MediaClient(stores.redis).open_line(tenant) as line:
            line.send_audio(pcm)
            return (await line.recognise(16_000, len(pcm) // 2, **options)).text

    fetch_parakeet(tiny.model, settings.cache_dir)
    request = say("What is my balance?")
    noisy = in_noise(request, HISS, 0, under_db=15, before_seconds=1.3, after_seconds=0.2)
    try:
        async with running_worker(settings.redis_url, parakeet="on", parakeet_model=tiny.model):
            assert "tiny" not in await hear(noisy, final=False)  # on a busy machine it is shed
            assert (await hear(noisy)).startswith("tiny tiny")
            assert (await hear(noisy, hints=Hints(names=["Yes Smyth"]))).startswith("Smyth")
            assert "balance" in await hear(silence(1.3) + request + silence(0.2))
            assert "balance" in await hear(noisy, hints=Hints(digit_lengths=[4]))
    finally:
        folder = parakeet_folder(tiny.model, settings.cache_dir)
        shutil.rmtree(folder)
        Path(f"{folder}.lock").unlink(missing_ok=True)


async def test_a_model_that_is_not_ready_is_prepared_and_then_used(tiny, tmp_path):
    recogniser = SimpleNamespace(parakeet=None)
    with capture_logs() as logs:
        await add_parakeet(recogniser, MediaSettings(parakeet_model=tiny.model), tmp_path)
    assert "until then Whisper" in logs[0]["event"]
    assert recogniser.parakeet.recognise(to_samples(HISS)).text.startswith("tiny")


async def test_a_model_that_cannot_be_had_leaves_whisper_and_says_why(tmp_path):
    recogniser = SimpleNamespace(parakeet=None)
    with capture_logs() as logs:
        await add_parakeet(recogniser, MediaSettings(parakeet_model="/no/such/model"), tmp_path)
    assert recogniser.parakeet is None
    assert "/no/such/model doesn't exist" in logs[-1]["cause"]


def test_a_download_fails_for_want_of_it_only_where_it_was_asked_for(monkeypatch, tmp_path, capsys):
    for name in ("config.json", "tokenizer.json", "model.safetensors"):
        (tmp_path / name).write_text("{}")
    monkeypatch.setattr(parakeet_model, "wants_parakeet", lambda *_, **__: True)
    monkeypatch.setenv("BANKER_PARAKEET_MODEL", str(tmp_path))
    monkeypatch.setenv("BANKER_PARAKEET", "auto")
    fetch_parakeet_if_wanted(tmp_path)
    assert "Whisper will also hear noisy calls" in capsys.readouterr().err
    monkeypatch.setenv("BANKER_PARAKEET", "on")
    with pytest.raises(ModelUnavailable, match="not a Parakeet TDT model"):
        fetch_parakeet_if_wanted(tmp_path)


@pytest.mark.parametrize(
    ("gigabytes", "limit", "chosen", "is_wanted"),
    [
        (8, "max", {}, True),
        (8, 1536 * 2**20, {}, True),
        (8, 2**30, {}, False),
        (2, "max", {}, False),
        (2, "max", {"parakeet": "on"}, True),
        (8, "max", {"parakeet": "off"}, False),
        (8, "max", {"whisper_model": "openai/whisper-small"}, False),
    ],
)
def test_the_machine_chooses_unless_a_setting_does(
    monkeypatch, tmp_path, gigabytes, limit, chosen, is_wanted
):
    (tmp_path / "memory.max").write_text(f"{limit}\n")
    monkeypatch.setattr(parakeet_model, "_CONTAINER_LIMITS", [tmp_path / "memory.max"])
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(total=gigabytes * 1e9))
    assert wants_parakeet(MediaSettings(**{"parakeet": "auto"} | chosen)) == is_wanted
