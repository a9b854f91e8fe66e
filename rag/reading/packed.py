"""The child process that reads a PDF, DOCX or XLSX file from stdin, and prints its articles or why not."""

import json
import re
import resource
import sys
import zipfile
import zlib
from contextlib import suppress
from dataclasses import asdict
from io import BytesIO

from rag.content import Article, Unreadable

_MAX_UNPACKED_BYTES = 100 * 2**20
_MAX_MEMORY_BYTES = 1536 * 2**20
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"


def read_packed(suffix: str, content: bytes) -> list[Article]:
    if suffix == ".pdf":
        from rag.reading.pdf.document import read_pdf

        _check_unpacked(_pdf_streams_size(content))
        return [read_pdf(content)]
    if content.startswith(_COMPOUND_FILE):
        raise Unreadable("it is encrypted, or in an older Office format; save a copy without a password")
    with zipfile.ZipFile(BytesIO(content)) as archive:
        _check_unpacked(sum(entry.file_size for entry in archive.infolist()))
    if suffix == ".docx":
        from rag.reading.word import read_word

        return [read_word(content)]
    from rag.reading.workbook import read_workbook

    return list(read_workbook(content))


def _check_unpacked(size: int) -> None:
    if size > _MAX_UNPACKED_BYTES:
        raise Unreadable(f"it is too large unpacked: the limit is {_MAX_UNPACKED_BYTES >> 20} MB")


def _pdf_streams_size(content: bytes) -> int:
    """Counts only as far as the limit, and not pictures, which are never unpacked."""
    size = 0
    for stream in re.finditer(rb">>\s*stream\r?\n", content):
        description = content[max(0, stream.start() - 1000) : stream.start()].rpartition(b" obj")[2]
        if size <= _MAX_UNPACKED_BYTES and not re.search(rb"/Subtype\s*/Image", description):
            packed = content[stream.end() : content.find(b"endstream", stream.end())]
            with suppress(zlib.error):
                size += len(zlib.decompressobj().decompress(packed, _MAX_UNPACKED_BYTES + 1 - size))
    return size


def _main(suffix: str) -> int:
    with suppress(ValueError):  # macOS has no such limit
        resource.setrlimit(resource.RLIMIT_DATA, (_MAX_MEMORY_BYTES, _MAX_MEMORY_BYTES))
    try:
        articles = read_packed(suffix, sys.stdin.buffer.read())
    except Unreadable as error:
        cause = str(error)
    except MemoryError:
        cause = f"reading it needs more than {_MAX_MEMORY_BYTES >> 20} MB of memory; split it up"
    except Exception as error:  # a parser may raise anything at a damaged file
        cause = f"it is damaged, or isn't a {suffix} file ({str(error)[:100] or type(error).__name__})"
    else:
        json.dump([asdict(article) for article in articles], sys.stdout)
        return 0
    sys.stdout.write(cause)
    return 1


if __name__ == "__main__":
    sys.exit(_main(sys.argv[1]))
