"""Server programs from conda-forge, installed once into the cache."""

import asyncio
import hashlib
import os
import shutil
import stat
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from filelock import FileLock

from core.errors import BankerError

# A data folder opens only with the major version of PostgreSQL that wrote it.
SERVER_PACKAGES = ("postgresql 18.*", "pgvector >=0.8", "redis-server 8.*")
_ROOT_CACHE = Path("/var/cache/virtual-banker")


def installed_programs(cache_dir: Path, packages: Sequence[str] = SERVER_PACKAGES) -> Path | None:
    prefix = _prefix(cache_dir, packages)
    return prefix / "bin" if (prefix / "complete").exists() else None


def install_programs(cache_dir: Path, packages: Sequence[str] = SERVER_PACKAGES) -> Path:
    """The folder with the packages' executables."""
    prefix = _prefix(cache_dir, packages)
    if not installed_programs(cache_dir, packages):
        _make_public(prefix.parent)
        with FileLock(f"{prefix}.lock"):
            if not installed_programs(cache_dir, packages):
                _install(prefix, packages)
    return prefix / "bin"


def _prefix(cache_dir: Path, packages: Sequence[str]) -> Path:
    cache_dir = cache_dir.expanduser().resolve()
    if os.geteuid() == 0 and not _open_to_others(cache_dir):
        cache_dir = _ROOT_CACHE  # PostgreSQL runs as another account, to which root's home is closed
    return cache_dir / "programs" / hashlib.sha256(repr(tuple(packages)).encode()).hexdigest()[:12]


def _open_to_others(folder: Path) -> bool:
    return all(part.stat().st_mode & stat.S_IXOTH for part in (folder, *folder.parents) if part.exists())


def _make_public(folder: Path) -> None:
    if not folder.exists():
        _make_public(folder.parent)
        folder.mkdir(exist_ok=True)
        folder.chmod(0o755)


def _install(prefix: Path, packages: Sequence[str]) -> None:
    # Installed programs know their path, so a marker, not a rename, says that the folder is whole.
    shutil.rmtree(prefix, ignore_errors=True)
    names = ", ".join(package.split()[0] for package in packages)
    print(f"Installing {names} from conda-forge", file=sys.stderr)
    # In a process of its own, which gives back the solver's memory and ends on Ctrl-C.
    command = [sys.executable, "-P", "-m", __name__, str(prefix), *packages]
    done = subprocess.run(command, stdout=subprocess.PIPE, text=True, umask=0o022, check=False)
    if not (prefix / "complete").exists():
        cause = done.stdout.strip().partition("\n")[0] or "interrupted"
        raise BankerError(
            f"Can't install {names} ({cause}). Check the network, "
            "or set BANKER_DATABASE_URL and BANKER_REDIS_URL to servers of your own."
        )


async def _solve_and_link(prefix: Path, packages: Sequence[str]) -> None:
    import rattler

    downloads = prefix.parent / "downloads"
    records = await rattler.solve(
        ["conda-forge"],
        packages,
        gateway=rattler.Gateway(cache_dir=downloads / "index", show_progress=True),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    await rattler.install(records, prefix, cache_dir=downloads / "packages")
    (prefix / "complete").touch()


if __name__ == "__main__":
    try:
        asyncio.run(_solve_and_link(Path(sys.argv[1]), sys.argv[2:]))
    except (Exception, KeyboardInterrupt) as error:
        print(error)
