"""The voice and the face, in virtual time."""

import json
import math
import subprocess
from pathlib import Path
from random import Random

import pytest

from core.events import Accent, TimedViseme, TimedWord, VideoClock
from unreal_bridge.face.animator import Animator
from unreal_bridge.face.beats import beat_at
from unreal_bridge.face.lips import visemes_at
from unreal_bridge.face.poses import POSES, SHAPES
from unreal_bridge.node.voice import NodeVoice

PACKET = 320  # bytes in 20 ms
SOUND = bytes(1 + index // 16 for index in range(10 * PACKET))  # each millisecond is its own value
SILENCE = bytes(PACKET)
HEAD_PITCH, EYE_YAW = 53, 55


@pytest.fixture
def voice():
    voice = NodeVoice(8000)
    voice.begin("reply")
    voice.add(0, SOUND)
    return voice


def test_the_clock_follows_what_was_sent_and_holds_when_it_runs_dry(voice):
    assert voice.clock(5) is None
    assert b"".join(voice.take(5 + index / 50) for index in range(11)) == SOUND + SILENCE
    assert voice.clock(4.99) is None
    assert voice.clock(5.03) == VideoClock(reply_id="reply", ms=30, playing=True)
    assert voice.clock(6) == VideoClock(reply_id="reply", ms=200, playing=False)


@pytest.mark.parametrize("recalled_ms", [10, 20, 50])
def test_a_pause_neither_repeats_nor_skips(voice, recalled_ms):
    before = voice.take(0)
    voice.recall(recalled_ms)
    before += voice.take(0.02) + voice.take(0.04)
    assert voice.take(0.06) == SILENCE
    voice.add(recalled_ms, SOUND[16 * recalled_ms :])
    after = b"".join(voice.take(1 + index / 50) for index in range(10))
    assert (before + after).replace(b"\0", b"") == SOUND


def test_barge_in_drops_the_sound_and_the_faces_clock_at_once(voice):
    voice.take(0)
    voice.begin(None)
    voice.add(200, SOUND)
    assert (voice.take(0.02), voice.clock(0.01)) == (SILENCE, None)


def test_lips_close_for_a_short_p_between_open_vowels():
    sounds = [("aa", 0, 200), ("PP", 200, 220), ("aa", 220, 420)]
    timeline = [TimedViseme(viseme=name, start_ms=start, end_ms=end) for name, start, end in sounds]
    assert [visemes_at(timeline, ms) for ms in (100, 190, 230, 600)] == [
        *({"aa": 1}, {"PP": 1}, {"PP": 1}, {"sil": 1})
    ]
    assert all(math.isclose(sum(visemes_at(timeline, ms).values()), 1) for ms in range(-200, 600, 7))


def test_the_lips_are_the_browser_avatars():
    random, sounds = Random(1), []
    for name in 3 * list(POSES["visemes"]):
        start = sounds[-1]["end_ms"] if sounds else 0
        sounds.append({"viseme": name, "start_ms": start, "end_ms": start + random.randint(10, 160)})
    times = list(range(0, sounds[-1]["end_ms"] + 200, 13))
    script = f"""
        import {{ visemesAt }} from "./src/avatar/motion/lips";
        console.log(JSON.stringify({times}.map((ms) => visemesAt({json.dumps(sounds)}, ms))));
    """
    widget = Path(__file__).parents[2] / "widget"
    printed = subprocess.check_output([widget / "node_modules/.bin/tsx", "--eval", script], cwd=widget)
    timeline = [TimedViseme(**sound) for sound in sounds]
    for ms, theirs in zip(times, json.loads(printed), strict=True):
        nothing = dict.fromkeys(POSES["visemes"], 0)
        assert nothing | visemes_at(timeline, ms) == pytest.approx(nothing | theirs, abs=1e-9)


def film(animator, seconds, visemes=None):
    return [animator.frame(index * 1000 / 60, visemes or {"sil": 1}) for index in range(60 * seconds)]


def test_the_jaw_is_the_visemes_and_the_eyes_blink():
    frames = film(Animator(Random(1)), 7, {"aa": 1})
    assert {len(frame) for frame in frames} == {61}
    assert all(0 <= value <= 1 for frame in frames for value in frame[:52])
    assert {frame[SHAPES.index("jawOpen")] for frame in frames} == {
        POSES["visemes"]["aa"]["weights"]["jawOpen"]
    }
    lids = [frame[SHAPES.index("eyeBlinkLeft")] for frame in frames]
    assert max(lids) == 1
    assert lids.count(0) > 0.8 * len(lids)


def test_head_and_brows_mark_an_accent():
    words = [TimedWord(text="", start_ms=400, end_ms=900, accents=[Accent(after_ms=100, strength=1)])]
    plain, marked = film(Animator(Random(1)), 1), Animator(Random(1))
    frames = [marked.frame(at * 1000 / 60, {"sil": 1}, beat_at(words, at * 1000 / 60)) for at in range(60)]
    for value in (HEAD_PITCH, SHAPES.index("browOuterUpLeft")):
        added = [one[value] - other[value] for one, other in zip(frames, plain, strict=True)]
        assert added.index(max(added)) * 1000 / 60 == pytest.approx(500, abs=40)


@pytest.mark.parametrize("state", ["listening", "thinking"])
def test_a_smile_fades_while_the_customer_may_be_telling_bad_news(state):
    animator = Animator(Random(1))
    animator.enter(state)
    smiles = [frame[SHAPES.index("mouthSmileLeft")] for frame in film(animator, 3)]
    assert smiles[0] > 0.3
    assert smiles[-1] < 0.01


def test_emotion_gesture_and_thought_show():
    plain, moved = Animator(Random(1)), Animator(Random(1))
    moved.emotion = "apologetic"
    moved.make("nod")
    pondering = Animator(Random(1))
    pondering.enter("thinking")
    plain, moved, pondering = (film(animator, 1) for animator in (plain, moved, pondering))
    assert moved[-1][SHAPES.index("browInnerUp")] > plain[-1][SHAPES.index("browInnerUp")] + 0.4
    assert moved[14][HEAD_PITCH] > plain[14][HEAD_PITCH] + math.radians(4)
    assert pondering[-1][EYE_YAW] > plain[-1][EYE_YAW] + math.radians(10)
