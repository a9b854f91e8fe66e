"""Rewrites the few things in a Word file that mammoth would read wrongly or not at all."""

import zipfile
from io import BytesIO

from lxml import etree
from lxml.etree import _Element as Element

from rag.reading.office import repacked

_WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
_W = f"{{{_WORD}}}"
_NAMESPACES = {"w": _WORD, "mc": "http://schemas.openxmlformats.org/markup-compatibility/2006"}
_PARSER = etree.XMLParser(resolve_entities=False)
_READ_AS = {"fldSimple": "smartTag", "dir": "smartTag", "bdo": "smartTag", "cr": "br", "ptab": "tab"}
_SWITCHES = ("vanish", "strike", "dstrike", "b")
_DEEPEST_STYLE = 10
# About four inches square, in Word's units.
_LARGE_PICTURE = 16 * 914_400**2

_Settings = dict[str, str]


class WordMarkup:
    def __init__(self, content: bytes) -> None:
        self.large_pictures = 0
        with zipfile.ZipFile(BytesIO(content)) as archive:
            has_styles = "word/styles.xml" in archive.namelist()
            self._styles = (
                _styles(etree.fromstring(archive.read("word/styles.xml"), _PARSER)) if has_styles else {}
            )
        self.file = repacked(content, self._revised)

    def _revised(self, name: str, part: bytes) -> bytes:
        if not name.startswith(("word/document", "word/footnotes", "word/endnotes")):
            return part
        root = etree.fromstring(part, _PARSER)
        # A bookmark between two rows or cells stops mammoth from merging any.
        etree.strip_elements(root, f"{_W}bookmarkStart")
        for unknown, known in _READ_AS.items():
            for element in list(root.iter(_W + unknown)):
                element.tag = _W + known
        for prompt in _find(root, "//w:sdt[w:sdtPr/w:showingPlcHdr]//w:t"):
            prompt.text = ""
        for before in _find(root, "//w:trPr/w:gridBefore"):
            cell = etree.Element(f"{_W}tc")
            etree.SubElement(etree.SubElement(cell, f"{_W}tcPr"), f"{_W}gridSpan", dict(before.items()))
            next(before.iterancestors()).addnext(cell)
        for paragraph in root.iter(f"{_W}p"):
            self._apply_styles(paragraph)
        _unbox(root)
        for size in _find(root, "//w:drawing[.//*[local-name() = 'blip']]/*/*[local-name() = 'extent']"):
            self.large_pictures += float(size.get("cx", 0)) * float(size.get("cy", 0)) > _LARGE_PICTURE
        return etree.tostring(root)

    def _apply_styles(self, paragraph: Element) -> None:
        """mammoth knows only the built-in headings, no indents, and only some of what is set on a run."""
        style = paragraph.find(f"{_W}pPr/{_W}pStyle")
        inherited = self._styles.get(_value(style), {})
        if style is not None and inherited.get("outlineLvl", "9") in list("012345"):
            style.set(f"{_W}val", f"Heading{int(inherited['outlineLvl']) + 1}")
        indent = inherited | _settings(paragraph.find(f"{_W}pPr"))
        if indent.get("ind", "0") != "0" and (first := paragraph.find(f"{_W}r")) is not None:
            first.addprevious(tab := etree.Element(f"{_W}r"))
            etree.SubElement(tab, f"{_W}tab")
        for run in paragraph.iter(f"{_W}r"):
            if next(run.iterancestors(f"{_W}p")) is not paragraph:
                continue
            own = run.find(f"{_W}rPr")
            settings = (
                inherited | self._styles.get(_value(run.find(f"{_W}rPr/{_W}rStyle")), {}) | _settings(own)
            )
            on = {name for name in _SWITCHES if settings.get(name, "0") not in ("0", "false", "off")}
            if on:
                own = etree.SubElement(run, f"{_W}rPr") if own is None else own
                etree.strip_elements(own, f"{_W}strike", f"{_W}b")
                etree.SubElement(
                    own, f"{_W}b" if on == {"b"} else f"{_W}strike"
                )  # hidden is as good as struck


def _unbox(root: Element) -> None:
    """A text box's paragraphs follow the one that it is anchored in. Word writes a second copy too."""
    box = "*[local-name() = 'txbxContent']"
    for copy in _find(root, f"//mc:Fallback[../mc:Choice//{box}]"):
        copy.clear()
    for content in reversed(_find(root, f"//w:p//{box}[not(ancestor::w:del or ancestor::w:moveFrom)]")):
        anchor = next(content.iterancestors(f"{_W}p"))
        for block in reversed(list(content)):
            anchor.addnext(block)


def _styles(root: Element) -> dict[str, _Settings]:
    """By id, each with what it inherits."""
    own = {
        _value(style, "styleId"): _settings(style)
        | _settings(style.find("{*}pPr"))
        | _settings(style.find("{*}rPr"))
        for style in root.iterfind("{*}style")
    }
    styles = own
    for _ in range(_DEEPEST_STYLE):
        styles = {
            name: styles.get(settings.get("basedOn", ""), {}) | settings for name, settings in own.items()
        }
    return styles


def _settings(properties: Element | None) -> _Settings:
    children = () if properties is None else properties.iterchildren("{*}*")
    return {etree.QName(child).localname: _setting(child) for child in children}


def _setting(element: Element) -> str:
    if etree.QName(element).localname == "ind":
        return _value(element, "left") or _value(element, "start") or "0"
    return _value(element) or "1"


def _value(element: Element | None, attribute: str = "val") -> str:
    items = () if element is None else element.items()
    return next((str(value) for name, value in items if str(name).endswith("}" + attribute)), "")


def _find(root: Element, path: str) -> list[Element]:
    found: list[Element] = root.xpath(path, namespaces=_NAMESPACES)
    return found
