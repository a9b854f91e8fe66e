"""Child processes that cannot outlive their parent, and the ports that they listen on."""

import asyncio
import contextlib
import pwd
import signal
import socket
import subprocess
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import structlog

from core.errors import BankerError

# The child's standard input is a pipe that only the parent holds. However the parent ends, even by
# SIGKILL, the pipe closes, and the watcher that reads it signals the child.
_TETHER = 'exec 3<&0; (read _ <&3; kill -s "$0" $$) >/dev/null 2>&1 & exec "$@" </dev/null 3<&-'
_REVIVE_SECONDS = 1
_LONGEST_REVIVE_SECONDS = 30


def as_account(account: pwd.struct_passwd | None) -> dict[str, Any]:
    """The arguments that make `subprocess` run a program as that account."""
    return {"user": account.pw_uid, "group": account.pw_gid, "extra_groups": []} if account else {}


class Child:
    """A server in a process group of its own, so that Ctrl-C reaches only the parent, which stops it."""

    def __init__(
        self,
        name: str,
        command: Sequence[str | Path],
        *,
        log: Path,
        env: Mapping[str, str] | None = None,
        cwd: Path | None = None,
        account: pwd.struct_passwd | None = None,
        stop_signal: signal.Signals = signal.SIGTERM,
    ) -> None:
        self.name = name
        self.log = log
        self._spawn = partial(
            subprocess.Popen,
            ["/bin/sh", "-c", _TETHER, stop_signal.name.removeprefix("SIG"), *command],
            stdin=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env=env,
            cwd=cwd,
            start_new_session=True,
            **as_account(account),
        )
        log.parent.mkdir(parents=True, exist_ok=True)
        log.write_bytes(b"")
        self.start()

    def start(self) -> None:
        """Called on creation; call it again to bring back a child that has ended."""
        with self.log.open("ab") as output:
            self._process = self._spawn(stdout=output)

    @property
    def pid(self) -> int:
        return self._process.pid

    @property
    def running(self) -> bool:
        if self._process.poll() is None:
            return True
        self._cut_tether()
        return False

    async def wait_until(self, ready: Callable[[], Awaitable[bool]], seconds: float = 120) -> None:
        deadline = time.monotonic() + seconds
        while not await ready():
            if not self.running:
                raise self.failure()
            if time.monotonic() > deadline:
                raise BankerError(f"{self.name} wasn't ready after {seconds:.0f} s. See {self.log}")
            await asyncio.sleep(0.05)

    def failure(self) -> BankerError:
        lines = self.log.read_text(errors="replace").strip().splitlines() or ["it left no message"]
        cause = "it was killed" if self._process.returncode == -signal.SIGKILL else lines[-1]
        return BankerError(f"{self.name} stopped: {cause} (see {self.log})")

    async def stop(self, grace_seconds: float = 15) -> None:
        self._cut_tether()
        with contextlib.suppress(subprocess.TimeoutExpired):
            await asyncio.to_thread(self._process.wait, grace_seconds)
        await self.kill()

    async def kill(self) -> None:
        self._process.kill()
        await asyncio.to_thread(self._process.wait)
        self._cut_tether()

    def _cut_tether(self) -> None:
        if self._process.stdin:
            self._process.stdin.close()


@contextlib.asynccontextmanager
async def kept_running(
    child: Child, tidy_up: Callable[[], None] = lambda: None, grace_seconds: float = 15
) -> AsyncIterator[Child]:
    """Starts it again whenever it dies, after `tidy_up`, which may block. Stops it after the block."""

    async def revive() -> None:
        pause = _REVIVE_SECONDS
        while True:
            await asyncio.sleep(pause)
            if child.running:
                pause = max(pause // 2, _REVIVE_SECONDS)
                continue
            structlog.get_logger().warning(f"{child.failure()}. Starting it again.")
            await asyncio.to_thread(tidy_up)
            child.start()
            pause = min(pause * 2, _LONGEST_REVIVE_SECONDS)

    reviving = asyncio.create_task(revive())
    try:
        yield child
    finally:
        reviving.cancel()
        await child.stop(grace_seconds)


def free_port() -> int:
    """It is left in TIME_WAIT, so for a minute the system gives it only to a server that asks for it."""
    with socket.create_server(("127.0.0.1", 0)) as probe, socket.create_connection(probe.getsockname()):
        probe.accept()[0].close()
        return int(probe.getsockname()[1])


def listen(host: str, port: int, flag: str = "--port") -> socket.socket:
    """A listening socket, or one line that says why there is none."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        cause = (error.strerror or str(error)).partition(" (")[0].lower()
        raise BankerError(f"Can't listen on port {port}: {cause}. Choose another with {flag}.") from None
