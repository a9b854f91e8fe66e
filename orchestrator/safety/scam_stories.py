"""Knows a scam by its likeness to example stories, where no pattern of words fits."""

import asyncio
import re
from pathlib import Path
from typing import Literal

from core.embedder import Embedder
from orchestrator.understanding.classifier import Classifier, read_sentences
from orchestrator.understanding.words import plain

_LIKELY = 0.5
_POSSIBLE = 0.2
_SHORTEST_STORY_WORDS = 7
# A story has somebody else in it or something that must be done, and a stake. Other turns cost nothing.
_TELLS_A_STORY = re.compile(
    r"\b(?:he|she|they|him|her|them|some(?:one|body)|man|woman|guy|lady|says?|said|saying|told|tell(?:s|ing)"
    r"|ask(?:s|ed|ing)|wants|needs|call(?:ed|er|ing)|rang|phoned|texted|messaged|e-?mailed|wrote|promis\w+"
    r"|offer(?:ed|ing)|(?:have|has|need|got|supposed) to|must|gotta|unless|if i|once i|got an?|won)\b"
)
_HAS_A_STAKE = re.compile(
    r"\d\d|\b(?:money|cash|funds?|savings|balance|pa(?:y|id)\w*|sen[dt]\w*|transfer\w*|wir(?:e|ing)"
    r"|mov(?:e|ing)"
    r"|withdraw\w*|deposit|buy|owe|lend|loan|cover|invest|fees?|fine|bail|dollars|grand|thousand|hundred"
    r"|bitcoin|crypto|gold|code|pin|password|details)\b"
)


class ScamStories:
    """Blocks while it is built."""

    def __init__(self, embedder: Embedder, cache_dir: Path) -> None:
        stories = read_sentences(Path(__file__).with_name("examples"))
        self._classifier = Classifier(embedder, cache_dir / "scams", [stories])

    async def weigh(self, text: str) -> Literal["likely", "possible"] | None:
        if not _is_a_story(text):
            return None
        chance = dict(await asyncio.to_thread(self._classifier.rank, text)).get("scam", 0)
        return "likely" if chance >= _LIKELY else "possible" if chance >= _POSSIBLE else None


def _is_a_story(text: str) -> bool:
    words = plain(text)
    return _is_long(words) and bool(_TELLS_A_STORY.search(words) and _HAS_A_STAKE.search(words))


def _is_long(text: str) -> bool:
    return len(text.split()) >= _SHORTEST_STORY_WORDS
