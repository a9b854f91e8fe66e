"""The face, judged by the pixels that each engine paints."""

import numpy as np
import pytest

from tests.browsers.desktop import until


def skin(picture):
    """The share of it that is warm in hue, which the bank's blue background isn't."""
    red, _, blue = np.asarray(picture, dtype=int).T
    return np.mean(red > blue + 30)


@pytest.mark.parametrize("renderer", ["2d", "3d"])
def test_the_face_is_painted_and_moves(visit, renderer):
    customer = visit(renderer=renderer, settings={"voice": False})
    customer.open()
    face = f"[data-renderer='{renderer}']"
    until(lambda: skin(customer.picture(face)) > 0.1, lambda: "for a face")
    first = np.asarray(customer.picture(face), dtype=int)

    def changed():
        return np.mean(np.abs(np.asarray(customer.picture(face), dtype=int) - first) > 20)

    until(lambda: changed() > 0.002, lambda: "for her to move")
