"""python -m benchmarks.understanding DATA [--only NAME] [--split train] [--misses]

DATA holds clinc150/, bankbot/, nlupp/, banking77/, ask_cfpb/, star/, dstc11/ and sgd/.
"""

import asyncio
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from benchmarks.understanding import conversations, sentences


class Part(StrEnum):
    sentences = "sentences"
    conversations = "conversations"


def main(
    data: Path,
    only: Part | None = None,
    split: Annotated[str, typer.Option(help="CLINC150's split.")] = "val",
    misses: Annotated[bool, typer.Option("--misses", help="List what was wrong.")] = False,
) -> None:
    if only != Part.conversations:
        sentences.report(data, split, misses)
    if only != Part.sentences:
        asyncio.run(conversations.report(data, misses))


if __name__ == "__main__":
    typer.run(main)
