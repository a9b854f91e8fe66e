"""`banker eval documents`."""

from pathlib import Path
from typing import Annotated

import typer

from cli.common import blocking, console

_DEMO_BANK = Path(__file__).with_name("demo_bank")


@blocking
async def eval_documents(
    questions: Annotated[
        Path | None,
        typer.Argument(
            exists=True,
            dir_okay=False,
            show_default="the demo bank's",
            help='JSON Lines of {"question", "answer"}, whose answers alone are loaded, '
            'or of {"question", "expect"}, asked of --documents.',
        ),
    ] = None,
    documents: Annotated[
        Path | None, typer.Option(exists=True, show_default="the demo bank's", help="A file or folder.")
    ] = None,
    without: Annotated[
        list[str] | None,
        typer.Option(metavar="TOPIC", help='Leave out the answers with this "topic", and expect refusals.'),
    ] = None,
    misses: Annotated[bool, typer.Option("--misses", help="Show each question that went wrong.")] = False,
) -> None:
    """Measure answers from documents, in a scratch database."""
    from rag.evaluation import evaluate, leave_out, read_cases, scratch_library

    built_in = read_cases(_DEMO_BANK / "document_questions.jsonl")
    cases = leave_out(read_cases(questions) if questions else built_in, without or [])
    uncovered = [case for case in built_in if case.expect is None]
    async with scratch_library() as scratch:
        tallies = await evaluate(scratch, cases, documents or _DEMO_BANK / "documents", uncovered)
    for tally in tallies:
        right = tally.asked - len(tally.misses)
        console.print(f"{right / tally.asked:6.1%}  {right:>4}/{tally.asked:<4} {tally.label}")
        for miss in tally.misses if misses else ():
            console.print(f"        {miss}", style="dim")
