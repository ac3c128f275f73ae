"""Draws an observed board of match-3."""

import numpy as np
from numpy.typing import NDArray

_COLORS = (
    "ffffff e03131 2f9e44 f5c211 1c7ed6 ae3ec9 15aabf f76707 7048e8 f783ac 0b7285 8d5a2b a9e34b"
)
_PALETTE = np.frombuffer(bytes.fromhex(_COLORS), np.uint8).reshape(-1, 3)
# The side of a cell in a picture.
_PIXELS = 32


def picture_of(board: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """A board's layers as RGB: a disc for each tile, with a dark mark if it is a special."""
    color, special, blocker, jelly, hole, *obstacles = board.repeat(_PIXELS, 1).repeat(_PIXELS, 2)
    # Each pixel's distance from the middle of its cell.
    y, x = np.abs(np.indices(color.shape) % _PIXELS - (_PIXELS - 1) / 2)
    disc = np.hypot(x, y) < 13
    # No special, a row, a column, a bomb and a colour bomb.
    marks = np.choose(special, [False, y < 2, x < 2, np.hypot(x, y) < 6, (x + y) % 6 < 3])
    picture = np.full((*color.shape, 3), 245, np.uint8)
    picture[:, :, 1] -= 20 * jelly
    picture[disc] = _PALETTE[color[disc]]
    picture[disc & (marks > 0)] = 20
    picture[blocker > 0] = 170 - 15 * blocker[blocker > 0, None]
    picture[hole > 0] = 0
    if obstacles:
        lock, wall, spreader, ingredient = (layer > 0 for layer in obstacles)
        picture[lock & (np.abs(x - y) < 2)] = 90
        picture[wall] = 50
        picture[spreader] = (70, 110, 40)
        picture[ingredient & (x + y < 13)] = (200, 150, 90)
    return picture
