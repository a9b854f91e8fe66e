"""Pixel Streaming's data channel: an id byte, then UTF-16. Only messages to Unreal have a length."""

import json
import struct
from collections.abc import Mapping
from typing import Any

UI_INTERACTION = 50
RESPONSE = 1
PROTOCOL = 255

_HEADER = struct.Struct("<BH")
_TEXT = "utf-16-le"


def to_streamer(message_id: int, descriptor: Mapping[str, object]) -> bytes:
    text = json.dumps(descriptor, separators=(",", ":"), ensure_ascii=False).encode(_TEXT)
    return _HEADER.pack(message_id, len(text) // 2) + text


def read_to_streamer(message: bytes) -> Any:
    _, units = _HEADER.unpack_from(message)
    return json.loads(message[_HEADER.size :][: 2 * units].decode(_TEXT))


def from_streamer(message_id: int, text: str) -> bytes:
    return bytes([message_id]) + text.encode(_TEXT)


def read_from_streamer(message: bytes) -> str:
    return message[1:].decode(_TEXT, errors="replace").rstrip("\0")
