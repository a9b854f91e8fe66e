"""A Pipecat bot with our models and a fixed reply. It runs in Pipecat's environment, not in ours."""

import sys
from pathlib import Path

import uvicorn
from fastapi import FastAPI, WebSocket
from pipecat.audio.vad.silero import SileroVADAnalyzer
from pipecat.audio.vad.vad_analyzer import VADParams
from pipecat.frames import frames
from pipecat.pipeline.pipeline import Pipeline
from pipecat.pipeline.worker import PipelineParams, PipelineWorker
from pipecat.processors.aggregators import llm_response_universal as aggregators
from pipecat.processors.aggregators.llm_context import LLMContext
from pipecat.processors.frame_processor import FrameDirection, FrameProcessor
from pipecat.serializers.base_serializer import FrameSerializer
from pipecat.services.piper.tts import PiperTTSService
from pipecat.services.whisper.stt import WhisperSTTService
from pipecat.transports.websocket.fastapi import FastAPIWebsocketParams, FastAPIWebsocketTransport
from pipecat.turns.user_stop import SpeechTimeoutUserTurnStopStrategy
from pipecat.turns.user_turn_strategies import UserTurnStrategies
from pipecat.workers.runner import WorkerRunner

REPLY = "Your checking balance is two thousand dollars today."


class RawAudio(FrameSerializer):  # type: ignore[misc]
    async def serialize(self, frame: frames.Frame) -> bytes | None:
        return frame.audio if isinstance(frame, frames.OutputAudioRawFrame) else None

    async def deserialize(self, data: bytes) -> frames.Frame:
        return frames.InputAudioRawFrame(data, 16_000, 1)


class FixedReply(FrameProcessor):  # type: ignore[misc]
    """Stands where a language model would, and takes no time."""

    async def process_frame(self, frame: frames.Frame, direction: FrameDirection) -> None:
        await super().process_frame(frame, direction)
        if isinstance(frame, frames.LLMContextFrame):
            await self.push_frame(frames.TTSSpeakFrame(REPLY))
        else:
            await self.push_frame(frame, direction)


def turn_taking(tuned: bool) -> aggregators.LLMUserAggregatorParams:
    if not tuned:
        return aggregators.LLMUserAggregatorParams(vad_analyzer=SileroVADAnalyzer())
    return aggregators.LLMUserAggregatorParams(
        vad_analyzer=SileroVADAnalyzer(params=VADParams(start_secs=0.1, stop_secs=0.2, min_volume=0.4)),
        user_turn_strategies=UserTurnStrategies(
            stop=[SpeechTimeoutUserTurnStopStrategy(user_speech_timeout=0.3)]
        ),
    )


def serve(port: int, whisper: str, voice: Path, sample_rate: int, tuned: bool) -> None:
    app = FastAPI()

    @app.websocket("/")
    async def call(socket: WebSocket) -> None:
        recognition = WhisperSTTService(
            compute_type="int8", settings=WhisperSTTService.Settings(model=whisper)
        )
        speech = PiperTTSService(
            download_dir=voice.parent,
            settings=PiperTTSService.Settings(voice=voice.stem),
        )
        await socket.accept()
        transport = FastAPIWebsocketTransport(
            socket,
            FastAPIWebsocketParams(audio_in_enabled=True, audio_out_enabled=True, serializer=RawAudio()),
        )
        pair = aggregators.LLMContextAggregatorPair(LLMContext(), user_params=turn_taking(tuned))
        stages = [transport.input(), recognition, pair.user(), FixedReply(), speech, transport.output()]
        rates = PipelineParams(audio_in_sample_rate=16_000, audio_out_sample_rate=sample_rate)
        runner = WorkerRunner(handle_sigint=False)
        await runner.add_workers(PipelineWorker(Pipeline(stages), params=rates))
        await runner.run()

    uvicorn.run(app, host="127.0.0.1", port=port, log_level="warning")


if __name__ == "__main__":
    serve(int(sys.argv[1]), sys.argv[2], Path(sys.argv[3]), int(sys.argv[4]), sys.argv[5] == "tuned")
