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

    def sparse_attribute(self, values: Array, *, bounds: bool = False) -> int:
        """Stores only the rows that are not zero."""
        accessor = _describe(values, bounds) | {"normalized": True}
        rows = np.flatnonzero(values.any(1)).astype("uint16")
        if len(rows):
            accessor["sparse"] = {
                "count": len(rows),
                "indices": {
                    "bufferView": self._view(rows.tobytes()),
                    "componentType": COMPONENT_TYPES["uint16"],
                },
                "values": {"bufferView": self._view(values[rows].tobytes())},
            }
        return self.add("accessors", accessor)

    def texture(self, pixels: Array) -> Json:
        image, file = Image.fromarray(quantise(pixels, "uint8")), io.BytesIO()
        kind = "png" if image.has_transparency_data else "jpeg"
        image.save(file, kind, quality=85, optimize=True)
        source = self.add("images", {"bufferView": self._view(file.getvalue()), "mimeType": f"image/{kind}"})
        return {"index": self.add("textures", {"source": source})}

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
