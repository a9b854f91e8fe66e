import subprocess
import sys

import pytest

from core.model_files import ModelUnavailable
from core.settings import Settings
from media.models import voice_folder, whisper_folder
from media.protocol import Hints
from media.recognition.recogniser import Recogniser
from media.recognition.whisper import Whisper
from media.settings import MediaSettings
from media.sound import to_samples
from tests.media.speech import say, voice


def test_a_folder_in_ctranslate2_form_is_used_as_it_is(tmp_path):
    converted = whisper_folder(MediaSettings().whisper_model, Settings().cache_dir, ctranslate2=True)
    assert whisper_folder(str(converted), tmp_path) == converted
    assert not list(tmp_path.iterdir())
    recogniser = Recogniser(Whisper(converted, threads=2), voice().sample, voice().sample_rate)
    assert recogniser.recognise(to_samples(say("What is my balance?")), Hints()).text == "What is my balance?"


@pytest.mark.parametrize(
    ("voice", "cause"), [("nobody", "neither a folder nor a name"), ("/no/such.onnx", "one .onnx file")]
)
def test_a_voice_that_is_not_there_is_named(tmp_path, voice, cause):
    with pytest.raises(ModelUnavailable, match=cause):
        voice_folder(voice, str(tmp_path), tmp_path)


def test_a_broken_voice_gives_one_line_and_leaves_no_model(tmp_path):
    (tmp_path / "mine.onnx").write_bytes(b"not a graph")
    (tmp_path / "mine.onnx.json").write_text("{}")
    with pytest.raises(ModelUnavailable, match=r"^Can't convert the model mine \(.+\)\.$"):
        voice_folder(str(tmp_path), "", tmp_path / "cache")
    assert all(path.suffix in (".lock", ".partial") for path in (tmp_path / "cache/models").iterdir())


def test_other_processes_load_neither_piper_nor_the_models_libraries():
    program = "import sys, media.client, media.models; print({'piper', 'ctranslate2'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "set()\n"
