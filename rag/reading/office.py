"""What Word and Excel files share: their package, and the properties and margins beside their content."""

import re
import zipfile
from collections.abc import Callable, Iterator
from io import BytesIO
from xml.etree.ElementTree import Element, fromstring

_DESCRIBING = ("subject", "description", "keywords", "category", "contentStatus")
_WRITTEN = ("t", "tab", "ptab", "br")
_SHEET_MARGIN = re.compile(rb"<(?:\w+:)?(?:odd|even|first)(?:Header|Footer)\b[^>]*>([^<]*)")
_MARGIN_CODE = re.compile(r'&"[^"]*"|&K[\w+-]{6}|&\d+|&[A-Z]|_x000[aAdD]_|#')
_STRICT_NAME = re.compile(rb"http://purl\.oclc\.org/ooxml/(\w+)/")


def repacked(content: bytes, revise: Callable[[str, bytes], bytes] = lambda _, part: part) -> BytesIO:
    """As the libraries can read it: Strict Open XML differs from the usual kind mostly in its namespaces."""
    file = BytesIO()
    with zipfile.ZipFile(BytesIO(content)) as archive, zipfile.ZipFile(file, "w") as copy:
        for name in dict.fromkeys(archive.namelist()):
            if name.endswith((".xml", ".rels")):
                part = _STRICT_NAME.sub(rb"http://schemas.openxmlformats.org/\1/2006/", archive.read(name))
                copy.writestr(name, revise(name, part))
            else:
                copy.writestr(name, b"")  # pictures and the like aren't read
    return file


def office_properties(content: bytes) -> dict[str, str]:
    """The libraries pass over most of these, such as a sensitivity label."""
    properties: dict[str, str] = {}
    lines: list[str] = []
    with zipfile.ZipFile(BytesIO(content)) as archive:
        for name in archive.namelist():
            if name == "docProps/core.xml":
                about = {_name(item): item.text for item in _root(archive, name)}
                properties |= {key: about.get(key) or "" for key in _DESCRIBING}
                properties["title"] = about.get("title") or ""
                lines.append(properties["title"])
            elif name == "docProps/custom.xml":
                properties |= {
                    item.get("name", ""): _text(item)
                    for item in _root(archive, name).iterfind(".//{*}property")
                }
            elif re.fullmatch(r"word/(?:header|footer)\d*\.xml", name):
                lines += _word_margin(_root(archive, name))
            elif re.fullmatch(r"xl/worksheets/[^/]+\.xml", name):
                for margin in _SHEET_MARGIN.findall(archive.read(name)):
                    written = _text(fromstring(b"<a>%s</a>" % margin))
                    lines.append(_MARGIN_CODE.sub("|", written.replace("&&", "and")))
    return properties | {f"margin {number}": line for number, line in enumerate(dict.fromkeys(lines))}


def _word_margin(root: Element) -> Iterator[str]:
    for paragraph in root.iterfind(".//{*}p"):
        yield "".join(item.text or "|" for item in paragraph.iter() if _name(item) in _WRITTEN)
    yield from (": ".join(map(_text, row.iterfind(".//{*}tc"))) for row in root.iterfind(".//{*}tr"))
    yield from (watermark.get("string", "") for watermark in root.iterfind(".//{*}textpath"))


def _root(archive: zipfile.ZipFile, name: str) -> Element:
    return fromstring(archive.read(name))


def _text(element: Element) -> str:
    return "".join(element.itertext())


def _name(element: Element) -> str:
    return element.tag.rpartition("}")[2]
