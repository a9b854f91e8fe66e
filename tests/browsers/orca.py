"""The Orca screen reader, and all that it really says."""

import signal
import time
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

from tests.browsers.desktop import SECOND, until

_CATCH_UP_SECONDS = 2  # Orca is silent about typing, and takes a late letter for the next key's doing
_DISPATCHER = """
AudioOutputMethod "pulse"
AddModule "logged" "sd_generic" "logged.conf"
DefaultModule logged
"""
_MODULE = f"""
GenericExecuteSynth "{Path(__file__).with_name("orca-voice")} \\'$DATA\\'"
GenericDelimiters "|"
GenericMaxChunkLength 5000
GenericLanguage "en" "en" "utf-8"
GenericLanguage "en-us" "en" "utf-8"
GenericLanguage "c" "en" "utf-8"
AddVoice "en" "male1" "en"
"""


@dataclass
class Utterance:
    text: str
    start: int
    end: int | None = None
    """None while it is being said, and for good if it was cut off."""


class Orca:
    def __init__(self, desktop):
        self.desktop = desktop
        self.log = desktop.folder / "utterances"

    def utterances(self, since=0):
        utterances = []
        for line in self.log.read_text(errors="replace").split("\n")[:-1]:
            event, place, text = line.split("\t")
            if event == "start":
                utterances.append(Utterance(" ".join(text.split()), int(place)))
            else:
                utterances[-1].end = int(place)
        return [each for each in utterances if each.start >= since]

    def said(self, since=0):
        return [each.text for each in self.utterances(since)]

    def hear(self, words, since):
        """Waits until Orca has said these words to their end, and whatever it says straight after."""
        until(
            lambda: any(words in each.text and each.end for each in self.utterances(since)),
            lambda: f"for {words!r} in {self.said(since)}",
        )
        until(lambda: self.desktop.now - (self.utterances()[-1].end or self.desktop.now) > SECOND)

    def press(self, key, words=""):
        """Gives all that Orca says to the key, which must include the words."""
        since = self.desktop.now
        self.desktop.press(key)
        self.hear(words, since)
        return " ".join(self.said(since))

    def type(self, text):
        self.desktop.type(text)
        time.sleep(_CATCH_UP_SECONDS)

    def tab_to(self, name, key="Tab"):
        """By ear alone. Gives what was said on the way."""
        stops = []
        while not stops or name not in stops[-1]:
            assert len(stops) < 20, f"{name} is not among {stops}"
            stops.append(self.press(key))
        return " ".join(stops)


@asynccontextmanager
async def running_orca(desktop):
    """With its default settings, except that it doesn't echo keys."""
    orca = Orca(desktop)
    orca.log.write_text("")
    config = desktop.folder / "speech-dispatcher"
    (config / "modules").mkdir(parents=True, exist_ok=True)
    (config / "speechd.conf").write_text(_DISPATCHER)
    (config / "modules" / "logged.conf").write_text(_MODULE)
    socket = config / "speechd.sock"
    socket.unlink(missing_ok=True)
    async with (
        desktop.running(
            *("speech-dispatcher", "--run-single", "--timeout=0", f"--config-dir={config}"),
            ready=lambda _: socket.exists(),
        ),
        # Asked politely, it would try to say goodbye, for ever if the dispatcher has gone.
        desktop.running(
            "orca", "--disable=key-echo", ready=lambda _: orca.said(), stop_signal=signal.SIGKILL
        ),
    ):
        yield orca
