import asyncio
import os
import sys
from subprocess import PIPE, STDOUT

import pytest
from aiohttp import web

from core import model_files
from core.model_files import ModelUnavailable, build_once, model_file
from core.settings import Settings
from media.models import fetch_models as fetch_speech_models
from media.models import voice_folder
from media.settings import MediaSettings
from media.voice_names import PRESET_VOICES
from orchestrator.safety.entailment_model import fetch_entailment_model
from rag.library import fetch_models as fetch_text_models
from tests.orchestrator.visits import serving


def test_a_folder_stands_in_for_a_hub_name(tmp_path):
    (tmp_path / "config.json").write_text("{}")
    assert model_file(str(tmp_path), "config.json") == tmp_path / "config.json"
    with pytest.raises(ModelUnavailable, match=r"has no tokenizer\.json"):
        model_file(str(tmp_path), "tokenizer.json")


@pytest.mark.parametrize("model", ["/no/such/folder", "not a/hub/name"])
def test_a_model_that_cannot_be_had_gets_one_line(model):
    with pytest.raises(ModelUnavailable, match=model) as raised:
        model_file(model, "config.json")
    assert "\n" not in str(raised.value)


def test_an_interrupted_build_leaves_nothing_and_is_tried_again(tmp_path):
    def interrupted(draft):
        (draft / "half").touch()
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        build_once(tmp_path / "model", interrupted)
    assert not (tmp_path / "model").exists()
    built = build_once(tmp_path / "model", lambda draft: (draft / "whole").touch())
    assert [path.name for path in built.iterdir()] == ["whole"]
    assert build_once(tmp_path / "model", interrupted) == built


async def test_a_download_reports_in_whole_lines_when_there_is_no_terminal(tmp_path):
    async def hub(request):
        return web.Response(body=b"weights", headers={"ETag": '"1"', "X-Repo-Commit": "a" * 40})

    script = "from core.model_files import model_file; print(model_file('some/model', 'm.bin').read_text())"
    async with serving(hub) as url:
        env = os.environ | {"HF_ENDPOINT": url, "HF_HUB_CACHE": str(tmp_path), "HF_HUB_OFFLINE": "0"}
        process = await asyncio.create_subprocess_exec(
            sys.executable, "-c", script, env=env, stdout=PIPE, stderr=PIPE
        )
        output, errors = await process.communicate()
    assert output == b"weights\n"
    assert b"Downloading m.bin of some/model\n" in errors and b"\r" not in errors


PINNED = "b" * 40
FETCH = f"""
import hashlib, sys
from core import model_files
pin = {{"revision": "{PINNED}", "sha256": {{"m.bin": hashlib.sha256(b"reviewed").hexdigest()}}}}
model_files.PINS = {{"our/default": pin}}
print(model_files.model_file("our/default", sys.argv[1]).read_text())
"""


async def fetched(cache, revisions, filename="m.bin"):
    """The last line that a process prints, given a hub with this content at each revision."""

    async def hub(request):
        revision = request.path.split("/")[4]
        if revision not in revisions:
            return web.Response(status=404, headers={"X-Error-Code": "RevisionNotFound"})
        commit = "c" * 40 if revision == "main" else revision
        content = revisions[revision]
        return web.Response(body=content.encode(), headers={"ETag": f'"{content}"', "X-Repo-Commit": commit})

    async with serving(hub) as url:
        env = os.environ | {"HF_ENDPOINT": url, "HF_HUB_CACHE": str(cache), "HF_HUB_OFFLINE": "0"}
        process = await asyncio.create_subprocess_exec(
            sys.executable, "-c", FETCH, filename, env=env, stdout=PIPE, stderr=STDOUT
        )
        return (await process.communicate())[0].decode().splitlines()[-1]


async def test_a_default_model_comes_from_its_pinned_revision_and_any_other_file_from_main(tmp_path):
    revisions = {PINNED: "reviewed", "main": "newer"}
    assert await fetched(tmp_path, revisions) == "reviewed"
    assert await fetched(tmp_path, {}) == "reviewed"
    assert await fetched(tmp_path, revisions, "another-voice.bin") == "newer"


async def test_a_file_with_another_hash_is_refused_and_not_kept(tmp_path):
    assert "SHA-256" in await fetched(tmp_path, {PINNED: "swapped", "main": "swapped"})
    assert await fetched(tmp_path, {PINNED: "reviewed"}) == "reviewed"
    next(tmp_path.glob(f"*/snapshots/{PINNED}/m.bin")).write_text("spoilt on disk")
    assert "SHA-256" in await fetched(tmp_path, {})


async def test_a_mirror_with_only_the_main_branch_serves_if_the_hash_is_right(tmp_path):
    assert "SHA-256" in await fetched(tmp_path, {"main": "newer"})
    assert await fetched(tmp_path, {"main": "reviewed"}) == "reviewed"


def test_every_file_of_the_default_models_is_pinned(monkeypatch):
    asked, locate = set(), model_files._locate
    monkeypatch.setattr(model_files, "_locate", lambda *file: asked.add(file) or locate(*file))
    settings, media = Settings(), MediaSettings()
    fetch_speech_models(settings)
    fetch_text_models(settings)
    fetch_entailment_model(settings.cache_dir)
    for voice in PRESET_VOICES.values():
        voice_folder(voice, media.voice_repository, settings.cache_dir)
    assert len({model for model, *_ in asked}) == 6
    assert all(revision != "main" for *_, revision in asked)
