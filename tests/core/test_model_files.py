import asyncio
import os
import sys
from subprocess import PIPE

import pytest
from aiohttp import web

from core.model_files import ModelUnavailable, build_once, model_file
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
