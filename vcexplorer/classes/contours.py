"""Drawing a hypothesis from its values on a grid."""

import numpy as np

from vcexplorer.core.figures import Figure, hypothesis_figure
from vcexplorer.core.polygons import Path

_LEAST_TURN, _LONGEST_RUN = 0.03, 12  # in radians, and in cells
_SHORT = 40  # corners; noisy labels give thousands of paths with fewer, which thinning would hardly shorten


def contour_picture(xs: np.ndarray, ys: np.ndarray, values: np.ndarray) -> Figure:
    """Label 1 where the values, a row to each y, are positive."""
    from contourpy import contour_generator

    contours = contour_generator(xs, ys, values, fill_type="ChunkCombinedOffset", line_type="Separate")
    corners, offsets = (np.asarray(part[0]) for part in contours.filled(0, np.inf))
    rings = np.split(corners, offsets[1:-1]) if corners.ndim else []
    return hypothesis_figure(
        list(map(_thinned, rings)), [_thinned(np.asarray(line)) for line in contours.lines(0)]
    )


def _thinned(path: np.ndarray) -> Path:
    """Without the corners at which it hardly turns. It strays by under a tenth of a cell's diagonal."""
    if len(path) < _SHORT:
        return path.tolist()
    steps = np.diff(path, axis=0)
    headings = np.arctan2(steps[:, 1], steps[:, 0])
    turned = np.cumsum(np.abs(np.diff(headings, prepend=headings[0]))) // _LEAST_TURN
    kept = np.arange(len(path)) % _LONGEST_RUN == 0
    kept[1:-1] |= np.diff(turned) > 0
    kept[-1] = True
    return path[kept].tolist()
