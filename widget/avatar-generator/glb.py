"""The binary glTF container: a JSON document and the arrays and images that it points to."""

import io
import json
import struct
from typing import Any

import numpy as np
from maths import Array
from PIL import Image

Json = dict[str, Any]
COMPONENT_TYPES = {"int8": 5120, "uint8": 5121, "int16": 5122, "uint16": 5123, "float32": 5126}
ELEMENT_TYPES = {1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4"}
VERTICES, INDICES = 34962, 34963


def quantise(values: Array, dtype: str) -> Array:
    """Values up to 1 as normalised integers."""
    limits = np.iinfo(dtype)
    return np.asarray(
        (values * limits.max).round().clip(max(limits.min, -limits.max), limits.max).astype(dtype)
    )


class Glb:
    def __init__(self, document: Json) -> None:
        self.document = document
        self._binary = bytearray()
        self._textures: dict[int, int] = {}

    def add(self, kind: str, entry: Json) -> int:
        entries = self.document.setdefault(kind, [])
        entries.append(entry)
        return len(entries) - 1

    def array(self, values: Array, **view: int) -> int:
        return self.add("accessors", _describe(values) | {"bufferView": self._view(values.tobytes(), **view)})

    def attribute(self, values: Array, *, normalized: bool = True, bounds: bool = False) -> int:
        padding = -values[0].nbytes % 4 // values.itemsize
        rows = np.pad(values, ((0, 0), (0, padding)))
        view = self._view(rows.tobytes(), target=VERTICES, byteStride=rows[0].nbytes)
        normalized &= values.dtype.kind != "f"
        return self.add(
            "accessors", _describe(values, bounds) | {"bufferView": view, "normalized": normalized}
        )

    def morph_target(self, moves: Array, turns: Array | None) -> Json:
        """Stores only the vertices that change, and their moves in one byte where that is enough."""
        attributes = {"POSITION": moves.astype("int8" if abs(moves).max() < 128 else "int16")}
        if turns is not None:
            attributes["NORMAL"] = quantise(turns, "int8")
        rows = np.flatnonzero(np.hstack(list(attributes.values())).any(1)).astype("uint16")
        rows = rows if len(rows) else np.zeros(1, "uint16")  # glTF allows no empty list.
        indices = {"bufferView": self._view(rows.tobytes()), "componentType": COMPONENT_TYPES["uint16"]}
        target = {}
        for name, values in attributes.items():
            stored = {"bufferView": self._view(values[rows].tobytes())}
            accessor = _describe(values, bounds=name == "POSITION") | {
                "normalized": name == "NORMAL",
                "sparse": {"count": len(rows), "indices": indices, "values": stored},
            }
            target[name] = self.add("accessors", accessor)
        return target

    def texture(self, pixels: Array, quality: int) -> int:
        if id(pixels) not in self._textures:
            image, file = Image.fromarray(quantise(pixels, "uint8")), io.BytesIO()
            kind = "png" if image.has_transparency_data else "jpeg"
            image.save(file, kind, quality=quality, subsampling=0, optimize=True)
            view = self._view(file.getvalue())
            source = self.add("images", {"bufferView": view, "mimeType": f"image/{kind}"})
            self._textures[id(pixels)] = self.add("textures", {"source": source})
        return self._textures[id(pixels)]

    def to_bytes(self) -> bytes:
        document = self.document | {"buffers": [{"byteLength": len(self._binary)}]}
        text = json.dumps(document, separators=(",", ":")).encode()
        text += b" " * (-len(text) % 4)
        chunks = struct.pack("<I4s", len(text), b"JSON") + text
        chunks += struct.pack("<I4s", len(self._binary), b"BIN") + self._binary
        return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks

    def _view(self, content: bytes, **fields: int) -> int:
        view = {"buffer": 0, "byteOffset": len(self._binary), "byteLength": len(content), **fields}
        self._binary += content + bytes(-len(content) % 4)
        return self.add("bufferViews", view)


def _describe(values: Array, bounds: bool = False) -> Json:
    accessor = {
        "componentType": COMPONENT_TYPES[values.dtype.name],
        "count": len(values),
        "type": ELEMENT_TYPES[values[0].size],
    }
    return accessor | ({"min": values.min(0).tolist(), "max": values.max(0).tolist()} if bounds else {})
