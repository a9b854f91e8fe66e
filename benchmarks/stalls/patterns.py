"""Tries every regular expression in the project on texts that would make it backtrack."""

import ast
import re
import signal
import time
from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from benchmarks.stalls.texts import padded

_ROOT = Path(__file__).parents[2]
_PACKAGES = ("bank_sim", "cli", "core", "gateway", "media", "orchestrator", "rag", "unreal_bridge")
_FUNCTIONS = {"compile", "search", "match", "fullmatch", "sub", "split", "findall", "finditer"}
_RUNS = ("1", "1 ", "1,", "1.", "1-", " ", "\n", ".", ". ", "-", "'", "(", "a", "a ", "a.", "A", "Aa ", "a1")
_LONGEST_INPUTS = {"media/speech/readers/": 80, "media/recognition/": 400, "rag/reading/html.py:": 20}
"""Where patterns see only a word, what is recognised of one breath, or a line's end."""
_MOST_WORDS = 60
_SHORT = 300
_FINALISTS = 4
_PATIENCE_SECONDS = 0.1


class Use(NamedTuple):
    place: str
    pattern: re.Pattern[str]
    anchored: bool
    """Whether it is only ever tried at a text's start."""


def slowest_runs() -> Iterator[tuple[float, str, str]]:
    """For each pattern: its longest time, where it is, and the start of the text that took so long."""
    signal.signal(signal.SIGVTALRM, _give_up)
    for use in uses():
        # Short texts show which are worth trying at full length.
        shapes = sorted(
            _shapes_for(use.pattern), key=lambda shape: _seconds(use, padded(*shape, length=_SHORT))
        )
        longest = next((n for place, n in _LONGEST_INPUTS.items() if use.place.startswith(place)), None)
        texts = [padded(*shape)[:longest] for shape in shapes[-_FINALISTS:]]
        seconds, text = max((_seconds(use, text), text) for text in texts)
        yield min(seconds, _seconds(use, text)), use.place, text[:24]


def uses() -> Iterator[Use]:
    """Those that modules hold, and those that are written where they are used."""
    seen: set[tuple[re.Pattern[str], bool]] = set()
    paths = [path for package in _PACKAGES for path in sorted((_ROOT / package).rglob("*.py"))]
    sources = {path.relative_to(_ROOT): path.read_text(encoding="utf-8") for path in paths}
    for path, source in sources.items():
        if re.search(r"^import re$|import .*\bpattern\b", source, re.MULTILINE):
            for use in _uses_in(path, source):
                if isinstance(use.pattern.pattern, str) and (use.pattern, use.anchored) not in seen:
                    seen.add((use.pattern, use.anchored))
                    yield use


def _uses_in(path: Path, source: str) -> Iterator[Use]:
    names = vars(import_module(".".join(path.with_suffix("").parts)))
    for name, value in names.items():
        methods = set(re.findall(rf"\b{name}\.(\w+)", source))
        for pattern in _patterns_in(value) if re.search(rf"^{name}\b", source, re.MULTILINE) else ():
            yield Use(f"{path} {name}", pattern, bool(methods) and methods <= {"match", "fullmatch"})
    for node in sorted(ast.walk(ast.parse(source)), key=lambda node: getattr(node, "lineno", 0)):
        match node:
            case ast.Assign([ast.Name(name)], ast.JoinedStr() as piece) if name.islower():
                with suppress(NameError, AttributeError, TypeError):
                    names = names | {name: eval(ast.unparse(piece), names)}
            case ast.Call(ast.Attribute(ast.Name("re"), method), [first, *_]) if method in _FUNCTIONS:
                with suppress(NameError, AttributeError, TypeError):  # it is made of a function's arguments
                    written = eval(ast.unparse(first), names)
                    flags = re.IGNORECASE if "re.I" in ast.unparse(node) else re.NOFLAG
                    if method != "compile" and isinstance(written, str):
                        yield Use(f"{path}:{node.lineno}", re.compile(written, flags), "match" in method)


def _patterns_in(value: object) -> Iterator[re.Pattern[str]]:
    if isinstance(value, re.Pattern):
        yield value
    elif isinstance(value, dict | list | tuple):
        for part in value.items() if isinstance(value, dict) else value:
            yield from _patterns_in(part)


def _shapes_for(pattern: re.Pattern[str]) -> Iterator[tuple[str, str, str]]:
    """Runs of characters and of the pattern's own words, which fail to match only at their end."""
    phrases = re.findall(r"[a-z][a-z ]*[a-z]", re.sub(r"\\\w|\[.*?\]|<\w+>", "|", pattern.pattern))
    words = list(dict.fromkeys(phrases))
    words = words[:: len(words) // _MOST_WORDS + 1]
    for run in (*_RUNS, *(f"{word} " for word in words)):
        yield "", run, "~§x"
    for word in words:
        yield from ((f"{word} ", run, "~§x") for run in ("1", " ", ".", "a", "a "))


def _seconds(use: Use, text: str) -> float:
    started = time.thread_time()
    with suppress(TimeoutError):
        signal.setitimer(signal.ITIMER_VIRTUAL, _PATIENCE_SECONDS)
        (use.pattern.fullmatch if use.anchored else use.pattern.findall)(text)
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    return time.thread_time() - started


def _give_up(*_: object) -> None:
    raise TimeoutError
