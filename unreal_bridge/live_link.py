"""The UDP packet of Epic's Live Link Face app, version 6. All of it is big-endian."""

import struct
from collections.abc import Sequence
from typing import NamedTuple

FRAME_RATE = 60
VALUE_COUNT = 61
"""52 ARKit shapes in Unreal's order, then yaw, pitch and roll of the head, the left eye and the right."""

_VERSION = 6
_LENGTH = struct.Struct(">i")
_BODY = struct.Struct(f">ifiiB{VALUE_COUNT}f")


class FacePacket(NamedTuple):
    device: str
    subject: str
    frame: int
    values: Sequence[float]

    def encode(self) -> bytes:
        names = b"".join(
            _LENGTH.pack(len(name)) + name for name in (self.device.encode(), self.subject.encode())
        )
        body = _BODY.pack(self.frame % 2**31, 0, FRAME_RATE, 1, VALUE_COUNT, *self.values)
        return bytes([_VERSION]) + names + body

    @classmethod
    def decode(cls, packet: bytes) -> "FacePacket":
        """Raises `ValueError` for anything else."""
        names, rest = [], packet[1:]
        try:
            for _ in range(2):
                end = _LENGTH.size + _LENGTH.unpack_from(rest)[0]
                names.append(rest[_LENGTH.size : end].decode())
                rest = rest[end:]
            frame, _, _, _, count, *values = _BODY.unpack(rest)
        except struct.error as error:
            raise ValueError(f"Not a Live Link Face packet: {error}") from None
        if (packet[0], count) != (_VERSION, VALUE_COUNT):
            raise ValueError(f"Not a Live Link Face packet: version {packet[0]} with {count} values")
        return cls(names[0], names[1], frame, values)
