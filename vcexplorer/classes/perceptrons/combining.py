"""Combining many labellings with the perceptron's cuts at once, as polygons and nets both do."""

import numpy as np

from vcexplorer.core.jobs import Job, Progress

# Masks handled in one array operation: small enough to stay in the processor's cache.
_CHUNK = 1 << 15


def add_unit(flags: np.ndarray, cuts: np.ndarray) -> Job[None]:
    """Flag f AND x, for each labelling f flagged so far and each cut x."""
    return flag_combined(flags, None, np.flatnonzero(flags), cuts[1:-1])


def flag_combined(
    flags: np.ndarray, sure: np.ndarray | None, open_: np.ndarray, cuts: np.ndarray
) -> Job[None]:
    """Flag each labelling that is 1 on `sure`, follows some cut on `open_`, and is 0 elsewhere."""
    rows = max(1, _CHUNK // max(1, len(cuts)))
    for count, start in enumerate(range(0, len(open_), rows)):
        masks = open_[start : start + rows, None] & cuts
        if sure is not None:
            masks |= sure[start : start + rows, None]
        flags[masks.ravel()] = True
        if count % 32 == 31:
            yield Progress(start / len(open_))
