from widget.scripts.wire_types import WIDGET, typescript


def test_the_widgets_types_match_the_python_models():
    committed = (WIDGET / "src" / "wire.ts").read_text()
    assert committed == typescript(), "the wire models changed: run `npm run types` in widget/"
