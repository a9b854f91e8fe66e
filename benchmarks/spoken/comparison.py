"""Pipecat, with the same models and clips, timed in the same way."""

import asyncio
import math
import os
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from statistics import median

import aiohttp

from benchmarks.caller import Caller, over_socket
from benchmarks.spoken import clips, trade_off
from benchmarks.spoken.answer_gap import TALKED_OVER, WEBSOCKET, Timed, recorded_requests
from benchmarks.spoken.bench import Bench, milliseconds, spread
from benchmarks.spoken.clips import Request
from core.model_files import model_file
from core.processes import Child, free_port
from core.settings import Settings
from media.models import whisper_folder
from media.settings import MediaSettings

VERSION = "1.15.0"

_VOICE = "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx"
_GIVE_UP_SECONDS = 40
_QUIET_SECONDS = 0.4


async def tuned(bench: Bench) -> None:
    """Pipecat with the settings that make it fastest here."""
    await _compare(bench, "tuned", 22_050, {"OMP_NUM_THREADS": "2", "OPENBLAS_NUM_THREADS": "1"})


async def defaults(bench: Bench) -> None:
    """Pipecat as it comes."""
    await _compare(bench, "defaults", 24_000, {})


def install(environment: Path) -> None:
    if not any(environment.glob(f"lib/*/site-packages/pipecat_ai-{VERSION}.dist-info")):
        subprocess.run([sys.executable, "-m", "venv", environment], check=True)
        packages = (f"pipecat-ai[whisper,piper,websocket]=={VERSION}", "uvicorn")
        subprocess.run([environment / "bin" / "pip", "install", "--quiet", *packages], check=True)


async def _compare(bench: Bench, mode: str, sample_rate: int, variables: dict[str, str]) -> None:
    media, port = MediaSettings(), free_port()
    whisper = whisper_folder(media.whisper_model, Settings().cache_dir, ctranslate2=True)
    model_file(media.voice_repository, f"{_VOICE}.json")
    script = (bench.pipecat_environment / "bin" / "python", "-P", Path(__file__).with_name("pipecat_bot.py"))
    arguments = (port, whisper, model_file(media.voice_repository, _VOICE), sample_rate, mode)
    # Importing our packages tunes the libraries' threads, which Pipecat mustn't inherit.
    ours_alone = ("_NUM_THREADS", "GOMP_SPINCOUNT")
    inherited = {name: value for name, value in os.environ.items() if not name.endswith(ours_alone)}
    bot = Child(
        "Pipecat",
        [str(word) for word in (*script, *arguments)],
        log=bench.pipecat_environment / f"{mode}.log",
        env=inherited | variables | {"LOGURU_LEVEL": "WARNING"},
    )

    async def listening() -> bool:
        with suppress(OSError):
            (await asyncio.open_connection("127.0.0.1", port))[1].close()
            return True
        return False

    try:
        await bot.wait_until(listening, seconds=300)
        async with aiohttp.ClientSession() as http, over_socket(http, f"ws://127.0.0.1:{port}/") as caller:
            caller.sample_rate = sample_rate
            await _time_answer(caller, clips.synthetic("Hello, I have a question."))  # warms its models
            gaps = []
            for request in recorded_requests(bench):
                gaps.append((await _time_answer(caller, request)).gap)
                bench.note(f"{milliseconds(gaps[-1])} <- {request.text}")
            # Only where there are figures of ours to set beside them.
            sample = trade_off.requests(bench)[:: trade_off.SAMPLED] if bench.trade_offs else []
            timings = [await _time_answer(caller, request) for request in sample]
    finally:
        await bot.stop(grace_seconds=1)

    # Its misses are left out, which favours it.
    answered = bench.gaps[f"Pipecat {VERSION}, {mode}"] = list(filter(math.isfinite, gaps))
    bench.report(
        f"Pipecat {VERSION}, {mode}", f"{spread(answered)}, besides {len(gaps) - len(answered)} missed"
    )
    ours = bench.gaps.get(WEBSOCKET, [])
    if answered and (right := list(filter(math.isfinite, ours))):
        with_misses, without = (median(times) / median(answered) for times in (ours, right))
        bench.report("&emsp;our median over its", f"{with_misses:.2f}, or {without:.2f} without our misses")
    if timings:
        trade_off.report(bench, f"Pipecat {VERSION}, {mode}", timings)


async def _time_answer(caller: Caller, request: Request) -> Timed:
    began = caller.say(request.pcm)
    ends = began + clips.speech_span(request.pcm)[1]
    try:
        await caller.until(lambda: caller.audible(ends), request.seconds + _GIVE_UP_SECONDS)
    except TimeoutError:
        return Timed("", "no answer")
    while (left := caller.audio[-1].plays + _QUIET_SECONDS - time.monotonic()) > 0:  # noqa: ASYNC110
        await asyncio.sleep(left)
    first = caller.audible(began)[0][0]
    return Timed("", "" if first >= ends else TALKED_OVER, sound=first - ends)
