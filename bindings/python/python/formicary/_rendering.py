"""What the environments share of Gymnasium's rendering."""

import numpy as np
from numpy.typing import NDArray

from ._native import Episode, Error, Trip


def checked_mode(render_mode: str | None) -> str | None:
    if render_mode not in (None, "rgb_array"):
        raise Error(f'render_mode must be None or "rgb_array", but is {render_mode!r}')
    return render_mode


def pixels(game: Episode | Trip) -> NDArray[np.uint8]:
    height, width, rgba = game.frame()
    return np.frombuffer(rgba, np.uint8).reshape(height, width, 4)[..., :3].copy()
