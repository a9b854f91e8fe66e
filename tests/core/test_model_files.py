import pytest

from core.model_files import ModelUnavailable, build_once, model_file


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
