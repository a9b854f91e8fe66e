"""Starts one demo, runs the chosen parts against it and prints a Markdown table."""

import argparse
import asyncio
import gc
import os
import tempfile
from collections.abc import Awaitable, Callable
from pathlib import Path

from benchmarks.spoken import (
    answer_gap,
    callers,
    clips,
    comparison,
    memory,
    noise,
    overlap,
    plot,
    trade_off,
    turn_errors,
)
from benchmarks.spoken.bench import Bench
from core.settings import Settings
from tests.demo import running_demo

PARTS: dict[str, Callable[[Bench], Awaitable[None]]] = {
    "recorded": answer_gap.recorded,
    "webrtc": answer_gap.webrtc,
    "webrtc-buffered": answer_gap.webrtc_buffered,
    "figures": answer_gap.figures,
    "documents": answer_gap.documents,
    "turns": trade_off.turns,
    "pipecat": comparison.tuned,
    "pipecat-defaults": comparison.defaults,
    "barge-in": overlap.barge_in,
    "talkers": overlap.talkers,
    "pauses": turn_errors.pauses,
    "consent": turn_errors.consent,
    "noise": turn_errors.noise,
    "noisy-room": noise.requests,
    "background": noise.background,
    "memory": memory.memory,
}


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks.spoken",
        epilog="parts:\n" + "\n".join(f"  {name:18}{part.__doc__}" for name, part in PARTS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument(
        "data", type=Path, help="a folder with harper_valley, minds14, an4, commands and noise"
    )
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS), metavar="PART")
    parser.add_argument("--limit", type=int, help="use at most this many clips in each part")
    parser.add_argument("--seed", type=int, default=2026, help="picks the unfinished requests of `pauses`")
    parser.add_argument("--held-out", action="store_true", help="use the callers that nothing is tuned on")
    parser.add_argument("--plot", type=Path, help="draw the answer gaps into this SVG or PNG file")
    parser.add_argument("--trade-off", type=Path, help="draw the gap against the callers talked over")
    parser.add_argument(
        "--pipecat", type=Path, default=Settings().cache_dir / "pipecat", help="its environment"
    )
    parser.add_argument("--verbose", action="store_true", help="print each clip's result")
    options = parser.parse_args()
    if not (options.data / "harper_valley" / "manifest.csv").is_file():
        parser.error(f"{options.data} has no harper_valley/manifest.csv")
    if any(part.startswith("pipecat") for part in options.only):
        comparison.install(options.pipecat.absolute())
    clips.bank_figures(), clips.document_questions()  # made now, so that making them slows no turn
    if "turns" in options.only:
        callers.turns(options.data.parent, held_out=options.held_out)
    gc.freeze()  # or a full collection in this client would pass for an underrun
    asyncio.run(_run(options))


async def _run(options: argparse.Namespace) -> None:
    for name in ("OPENROUTER_API_KEY", "BANKER_LLM_BASE_URL"):
        os.environ.pop(name, None)
    with tempfile.TemporaryDirectory() as folder:
        async with running_demo(Path(folder)) as demo:
            pipecat = options.pipecat.absolute()
            bench = Bench(
                demo, options.data, options.limit, options.verbose, pipecat, options.seed, options.held_out
            )
            print("| Measure | Figure |\n|---|---|", flush=True)
            for name in options.only:
                await PARTS[name](bench)
    if options.plot:
        plot.draw(bench.gaps, options.plot)
    if options.trade_off:
        plot.draw_trade_off(bench.trade_offs, options.trade_off)


main()
