"""Draws a cartoon face from Live Link's values. Only the open mouth is black, so that it can be measured."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from unreal_bridge.face.poses import SHAPES

SIZE = 192

_BACKGROUND, _SKIN, _LIPS, _MOUTH = (84, 110, 140), (226, 186, 158), (190, 110, 110), (10, 5, 5)
_WHITE, _BROWN = (250, 250, 250), (130, 95, 70)
_PIXELS_PER_RADIAN = 60
_LABEL = (
    "### ###  #  #  # ##      ### #  #",
    "#    #  # # ## # # #      #  ## #",
    "###  #  ### # ## # # ###  #  # ##",
    "  #  #  # # #  # # #      #  #  #",
    "###  #  # # #  # ##      ### #  #",
)

Picture = NDArray[np.uint8]


def _backdrop() -> Picture:
    picture = np.full((SIZE, SIZE, 3), _BACKGROUND, np.uint8)
    label = np.array([[mark == "#" for mark in row] for row in _LABEL]).repeat(2, 0).repeat(2, 1)
    left = (SIZE - label.shape[1]) // 2
    picture[16 : 16 + len(label), left : left + label.shape[1]][label] = _WHITE
    return picture


_BACKDROP = _backdrop()


def draw(values: Sequence[float]) -> Picture:
    picture = _BACKDROP.copy()
    shape = dict(zip(SHAPES, values, strict=False))
    yaw, pitch, _, eye_yaw, eye_pitch, *_ = (_PIXELS_PER_RADIAN * angle for angle in values[len(SHAPES) :])
    x, y = SIZE / 2 + yaw, 106 + pitch
    _oval(picture, SIZE / 2 + yaw / 2, 106 + pitch / 2, 56, 72, _SKIN)
    for side, eye_x in (("Right", x - 22), ("Left", x + 22)):
        opening = 1 - shape[f"eyeBlink{side}"]
        lift = shape["browInnerUp"] + shape[f"browOuterUp{side}"] - shape[f"browDown{side}"]
        _oval(picture, eye_x, y - 34 - 7 * lift, 12, 2, _BROWN)
        _oval(picture, eye_x, y - 18, 11, 7 * opening, _WHITE)
        _oval(picture, eye_x + eye_yaw / 3, y - 18 + eye_pitch / 3, 5, 5 * opening, _BROWN)
    width = 20 + 12 * (shape["mouthSmileLeft"] + shape["mouthStretchLeft"]) - 9 * shape["mouthPucker"]
    gap = 42 * shape["jawOpen"]
    _oval(picture, x, y + 32, width + 3, gap + 4, _LIPS)
    _oval(picture, x, y + 32, width, gap, _MOUTH)
    return picture


def _oval(picture: Picture, x: float, y: float, across: float, down: float, colour: tuple[int, ...]) -> None:
    if min(across, down) < 0.5:
        return
    top, bottom, left, right = np.clip([y - down, y + down + 1, x - across, x + across + 1], 0, SIZE).astype(
        int
    )
    rows, columns = np.ogrid[top:bottom, left:right]
    picture[top:bottom, left:right][((columns - x) / across) ** 2 + ((rows - y) / down) ** 2 <= 1] = colour
