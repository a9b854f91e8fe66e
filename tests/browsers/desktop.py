"""A customer's computer: a display, a session bus and a sound server that nothing else shares."""

import os
import signal
import subprocess
import time
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path

import numpy as np
from PIL import ImageGrab

from core.events import MICROPHONE_RATE
from core.processes import Child
from media.sound import to_samples

PATIENCE_SECONDS = 90
SECOND = 2 * MICROPHONE_RATE
"""In bytes of the recording."""

_PCM = ("--raw", "--format=s16le", "--channels=1", f"--rate={MICROPHONE_RATE}")
_AUDIBLE = 0.01
# What is played into "mouth" is what the microphone hears. Browsers don't list a monitor as a microphone.
_SOUND_DEVICES = """
load-module module-native-protocol-unix
load-module module-null-sink sink_name=loudspeaker rate=48000 norewinds=1
load-module module-null-sink sink_name=headphones rate=48000 norewinds=1
load-module module-null-sink sink_name=mouth rate=48000 norewinds=1
load-module module-remap-source source_name=microphone master=mouth.monitor
set-default-sink loudspeaker
set-default-source microphone
"""


def until(condition, describe=str):
    """Gives the condition's first true value. `describe` says what there was in its place."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (value := condition()):
        assert time.monotonic() < deadline, f"waited in vain: {describe()}"
        time.sleep(0.2)
    return value


def audible_seconds(pcm):
    samples = np.abs(to_samples(pcm))
    step = MICROPHONE_RATE // 50
    return sum(1 for at in range(0, len(samples), step) if samples[at : at + step].max() > _AUDIBLE) / 50


class Desktop:
    def __init__(self, folder):
        self.folder = folder
        self.recording = folder / "loudspeaker.pcm"
        bus = f"unix:path={folder}/bus"
        self.env = {
            "PATH": os.environ["PATH"],
            "LANG": "C.UTF-8",
            "HOME": str(folder),
            "TMPDIR": str(folder),
            "XDG_RUNTIME_DIR": str(folder),
            "DBUS_SESSION_BUS_ADDRESS": bus,
            "DBUS_SYSTEM_BUS_ADDRESS": bus,
            "PULSE_SERVER": f"unix:{folder}/pulse/native",
            "GSETTINGS_BACKEND": "memory",
            "GIO_USE_VFS": "local",
        }

    @asynccontextmanager
    async def running(self, *command, ready=None, stop_signal=signal.SIGTERM):
        name = Path(command[0]).name
        log = self.folder / f"{name}.log"
        child = Child(name, command, log=log, env=self.env, cwd=self.folder, stop_signal=stop_signal)

        async def is_ready():
            return ready is None or ready(log.read_text(errors="replace"))

        try:
            await child.wait_until(is_ready, PATIENCE_SECONDS)
            yield child
        finally:
            await child.stop(grace_seconds=5)

    def run(self, *command, **options):
        done = subprocess.run(command, env=self.env, capture_output=True, timeout=PATIENCE_SECONDS, **options)
        assert done.returncode == 0, done.stderr
        return done.stdout.decode()

    def press(self, *keys):
        self.run("xdotool", "key", "--delay=100", *keys)

    def type(self, text):
        self.run("xdotool", "type", "--delay=80", text)

    def picture(self):
        return ImageGrab.grab(xdisplay=self.env["DISPLAY"])

    def speak(self, pcm):
        self.run("pacat", "--device=mouth", *_PCM, input=pcm)

    @property
    def now(self):
        """The place in the loudspeaker's recording, which is the clock of all that is heard."""
        return self.recording.stat().st_size

    def sound(self, start, end=None):
        return self.recording.read_bytes()[start:end]


@asynccontextmanager
async def running_desktop(folder):
    desktop = Desktop(folder)
    (folder / "devices.pa").write_text(_SOUND_DEVICES)
    async with AsyncExitStack() as stack:

        async def start(*command, ready=None):
            return await stack.enter_async_context(desktop.running(*command, ready=ready))

        display = await start(
            *("Xvfb", "-displayfd", "1", "-screen", "0", "1280x900x24", "-nolisten", "tcp", "-noreset"),
            ready=lambda log: any(map(str.isdigit, log.splitlines())),
        )
        desktop.env["DISPLAY"] = ":" + next(filter(str.isdigit, display.log.read_text().splitlines()))
        address = desktop.env["DBUS_SESSION_BUS_ADDRESS"]
        await start(
            "dbus-daemon", "--session", f"--address={address}", ready=lambda _: (folder / "bus").exists()
        )
        await start("openbox")  # without a window manager, no window has the keyboard
        await start(
            *("pulseaudio", "-n", "--file=devices.pa", "--exit-idle-time=-1", "--log-level=info"),
            ready=lambda log: "startup complete" in log,
        )
        await start(
            *("parec", "--device=loudspeaker.monitor", "--latency-msec=40", *_PCM, desktop.recording),
            ready=lambda _: desktop.recording.exists(),
        )
        yield desktop
