"""Drives one leased character: the voice, the face that follows it, gestures and state."""

from collections.abc import Awaitable, Callable
from random import Random

from core.events import Speech, State, TimedViseme, TimedWord, VideoClock
from core.waiting import Metronome
from unreal_bridge.face.animator import Animator
from unreal_bridge.face.beats import beat_at
from unreal_bridge.face.lips import visemes_at
from unreal_bridge.live_link import FRAME_RATE
from unreal_bridge.node.instance import Instance
from unreal_bridge.node.voice import NodeVoice, VirtualMicrophone
from unreal_bridge.protocol import Cue, Flush, Recall

_REPORT_MS = 250


class Performance:
    def __init__(self, instance: Instance, sample_rate: int, face_offset_ms: int) -> None:
        self.voice = NodeVoice(sample_rate)
        self._instance = instance
        self._offset_ms = face_offset_ms
        self._animator = Animator(Random())
        self._reply_id: str | None = None
        self._visemes: list[TimedViseme] = []
        self._words: list[TimedWord] = []

    def cue(self, cue: Cue) -> None:
        tell = self._instance.player.tell
        match cue:
            case Speech():
                if cue.reply_id != self._reply_id:
                    self._begin(cue.reply_id)
                    self._animator.emotion = cue.emotion
                    tell({"type": "emotion", "name": cue.emotion})
                self._visemes += cue.visemes
                self._words += cue.words
                if cue.gesture:
                    self._animator.make(cue.gesture)
                    tell({"type": "gesture", "name": cue.gesture})
            case State():
                self._animator.enter(cue.state)
                tell({"type": "state", "name": cue.state})
            case Recall():
                self.voice.recall(cue.ms)
            case Flush():
                self._begin(None)
                tell({"type": "interrupt"})

    async def run(self, report: Callable[[VideoClock], Awaitable[None]]) -> None:
        """Unreal stamps a face frame when it arrives, so each is sent at its own moment."""
        metronome, reported = Metronome(FRAME_RATE), None
        self._instance.player.speak_with(VirtualMicrophone(self.voice))
        try:
            while True:
                # The face can wait for the sound, but it can lead only by reading ahead in the timeline.
                clock = self.voice.clock(await metronome.beat() - max(self._offset_ms, 0) / 1000)
                mouth, beat = {"sil": 1.0}, 0.0
                if clock and clock.playing:
                    ms = clock.ms - min(self._offset_ms, 0)
                    mouth, beat = visemes_at(self._visemes, ms), beat_at(self._words, ms)
                values = self._animator.frame(metronome.beats * 1000 / FRAME_RATE, mouth, beat)
                self._instance.show(metronome.beats, values)
                if clock and _is_news(clock, reported):
                    await report(reported := clock)
        finally:
            self._instance.player.speak_with(None)

    def _begin(self, reply_id: str | None) -> None:
        self._reply_id, self._visemes, self._words = reply_id, [], []
        self.voice.begin(reply_id)


def _is_news(clock: VideoClock, last: VideoClock | None) -> bool:
    return (
        last is None
        or (clock.reply_id, clock.playing) != (last.reply_id, last.playing)
        or clock.ms - last.ms >= _REPORT_MS
    )
