"""What "slower", "louder" and "let me finish" change, and a true word on it."""

from core.replies import MAX_GAIN_DB, MIN_GAIN_DB, Pace, Voice
from orchestrator.tasks.kit.answer import Answer

_RATES = (0.75, 1.0, 1.25, 1.5)
"""Those that the widget's settings offer."""
_VOLUME_STEP = 0.25
_GAIN_STEP_DB = 4
_CHANGED: dict[Pace, str] = {
    "slower": "I'll speak more slowly.",
    "faster": "I'll speak faster.",
    "louder": "I've turned my voice up.",
    "quieter": "I've turned my voice down.",
    "more_time": "Sorry. I'll wait longer when you pause.",
}
_AT_ITS_LIMIT: dict[Pace, str] = {
    "slower": "This is as slowly as I can speak.",
    "faster": "This is as fast as I can speak.",
    "louder": "This is as loud as I go, so please try your device's volume.",
    "quieter": "This is as quiet as I go, so please try your device's volume.",
    "more_time": "Sorry. I already wait as long as I can. If that's too short, you can type instead.",
}


def adjust(pace: Pace, voice: Voice | None) -> Answer:
    """With no `voice`, the customer is in a typed chat, or their client hasn't said how it sounds."""
    if not voice:
        text = (
            "Take all the time you need." if pace == "more_time" else "I'm only writing here, not speaking."
        )
    elif voice.audio or pace == "more_time":
        changed = voice.model_copy(update=_changes(pace, voice))
        if changed != voice:
            return Answer(_CHANGED[pace], "warm", "nod", pace=pace, voice=changed)
        text = _AT_ITS_LIMIT[pace]
    elif pace == "louder" and voice.volume is not None:  # a client with a volume has a loudspeaker
        on = voice.model_copy(update={"audio": True, "volume": max(voice.volume, _VOLUME_STEP)})
        return Answer("My voice was off, so I've turned it on.", "warm", "nod", pace=pace, voice=on)
    else:
        text = "My voice is turned off, so I'm only writing."
    return Answer(text, "warm", pace=pace)


def _changes(pace: Pace, voice: Voice) -> dict[str, float]:
    """The client's own volume goes first, since the customer can see it. Gain goes beyond its ends."""
    rate, volume, gain = voice.speech_rate, voice.volume, voice.gain_db
    match pace:
        case "slower":
            return {"speech_rate": max((each for each in _RATES if each < rate), default=rate)}
        case "faster":
            return {"speech_rate": min((each for each in _RATES if each > rate), default=rate)}
        case "louder" if volume is not None and volume < 1:
            return {"volume": min(volume + _VOLUME_STEP, 1)}
        case "louder":
            return {"gain_db": min(gain + _GAIN_STEP_DB, MAX_GAIN_DB)}
        case "quieter" if volume is not None and gain <= 0:
            return {"volume": max(volume - _VOLUME_STEP, min(volume, _VOLUME_STEP))}
        case "quieter":
            return {"gain_db": max(gain - _GAIN_STEP_DB, MIN_GAIN_DB)}
    return {"more_time": True}
