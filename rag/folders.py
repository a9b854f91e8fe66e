"""Files and folders on disk, as documents."""

import asyncio
import hashlib
import os
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from core.database import Database
from core.embedder import Embedder
from core.settings import Settings
from rag.content import Unreadable, clean
from rag.indexing.ingestion import OnProgress, file_fingerprint
from rag.indexing.storage import name_of_origin, stored_model, unchanged_document
from rag.library import Library
from rag.reading.files import SUFFIXES, check_file
from rag.results import Ingested
from rag.screening.staff_only import is_staff_only_path
from rag.settings import DocumentSettings

_LEFT_BY_PROGRAMS = (".", "~$", "__MACOSX")


@dataclass(frozen=True)
class SourceFile:
    path: Path
    name: str
    """The path below the folder that was given."""
    is_passed_over: bool = False
    """A picture or the like that merely lies in that folder."""

    def read(self) -> bytes:
        try:
            size = self.path.stat().st_size
            if not self.path.is_file():
                raise Unreadable("it isn't an ordinary file or a folder that can be listed")
            check_file(self.name, size)
            return self.path.read_bytes()
        except OSError as error:
            raise Unreadable(f"Can't load {clean(str(self.path))}: {str(error.strerror).lower()}.") from None
        except Unreadable as error:
            raise Unreadable(f"Can't load {self.name}: {error}.") from None


def find_files(paths: Iterable[Path]) -> list[SourceFile]:
    """Each file once. Two that would share a name get their folders' names in front."""
    files = {file.path.resolve(): file for path in paths for file in _files_at(path)}
    while clashing := {name for name, count in Counter(f.name for f in files.values()).items() if count > 1}:
        longer = {
            path: replace(file, name=clean(Path(*path.parts[-len(Path(file.name).parts) - 1 :]).as_posix()))
            for path, file in files.items()
            if file.name in clashing
        }
        if all(files[path] == file for path, file in longer.items()):
            break
        files |= longer
    return list(files.values())


async def load_file(
    database: Database,
    library: Library,
    tenant_id: str,
    file: SourceFile,
    on_progress: OnProgress = lambda _: None,
) -> Ingested:
    """A file keeps the name that it was first loaded under, so that no older copy stays behind."""
    content = await asyncio.to_thread(file.read)
    origin = await _origin(file)
    async with database.tenant(tenant_id) as connection:
        name = await name_of_origin(connection, origin) or file.name
    return await library.ingest(tenant_id, name, content, origin, on_progress)


async def load_folder(
    database: Database, settings: Settings, tenant_id: str, folder: Path, *, add: bool = True
) -> None:
    """Brings a tenant up to date with a folder, quietly. The models load only if something has changed.

    Without `add`, a document that has been removed or replaced since it was loaded stays so.
    """
    files = [file for file in find_files([folder]) if not file.is_passed_over]
    async with database.tenant(tenant_id) as connection:
        is_outdated = await stored_model(connection) not in (None, DocumentSettings().document_model)
        changed = [
            file
            for file in files
            if (add or await name_of_origin(connection, await _origin(file)))
            and not await unchanged_document(connection, file.name, file_fingerprint(file.read()))
        ]
    if changed or is_outdated:
        embedder = await asyncio.to_thread(Embedder, settings.embedding_model)
        library = await Library.open(database, embedder, settings.cache_dir)
        if is_outdated:
            await library.reindex(tenant_id)
        for file in changed:
            await load_file(database, library, tenant_id, file)


async def _origin(file: SourceFile) -> str:
    return hashlib.sha256(os.fsencode(await asyncio.to_thread(file.path.resolve))).hexdigest()


def _files_at(path: Path) -> Iterator[SourceFile]:
    # A staff-only folder's name stays in front of its files', however they are reached.
    folder = Path(os.path.abspath(path if path.is_dir() else path.parent))  # noqa: PTH100
    prefix = f"{folder.name}/" if is_staff_only_path(f"{folder.name}/file") else ""
    if not path.is_dir():
        yield SourceFile(path, clean(prefix + path.name))
        return
    unlisted: list[OSError] = []
    for parent, folders, names in os.walk(path, onerror=unlisted.append):
        folders[:] = sorted(name for name in folders if not name.startswith(_LEFT_BY_PROGRAMS))
        for found in (Path(parent, name) for name in sorted(names) if not name.startswith(_LEFT_BY_PROGRAMS)):
            name = clean(prefix + found.relative_to(path).as_posix())
            yield SourceFile(found, name, is_passed_over=found.suffix.lower() not in SUFFIXES)
    yield from (SourceFile(Path(error.filename), clean(error.filename)) for error in unlisted)
