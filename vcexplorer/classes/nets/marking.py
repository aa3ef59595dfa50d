"""Every labelling of a net with up to four hidden units, built from the cuts with no training."""

import numpy as np

from vcexplorer.classes.nets.gates import FOUR_UNIT_GATES
from vcexplorer.classes.perceptrons.combining import add_unit, flag_combined
from vcexplorer.core.jobs import Job, Progress, stage

# The most hidden units for which every gate is tried.
MAX_EXACT = 4


def net_flags(size: int, cuts: np.ndarray, units: int) -> Job[np.ndarray]:
    """2ⁿ flags, set for each labelling of n points that some net of up to four units gives."""
    flags = np.zeros(1 << size, dtype=bool)
    flags[cuts] = True
    for level in range(2, units + 1):
        if flags.all():
            break
        start, end = (0, 0.1 if units == 4 else 0.7) if level == units else (0, 0)
        yield from stage(add_unit(flags, cuts), start, end)
        if level == 3:
            yield from stage(_majorities(flags, cuts), end, level == units)
        if level == 4:
            yield from stage(_four_unit_gates(flags, cuts), end, 1)
        flags |= flags[::-1]
    return flags


def _majorities(flags: np.ndarray, cuts: np.ndarray) -> Job[None]:
    # Up to complementing all three cuts, two of them leave out the last point.
    half = cuts[1 : len(cuts) // 2]
    a, b = (half[index] for index in np.triu_indices(len(half), 1))
    crossing = ((a & ~b) != 0) & ((b & ~a) != 0) & ((a & b) != 0)
    return flag_combined(flags, (a & b)[crossing], (a ^ b)[crossing], cuts[1:-1])


def _four_unit_gates(flags: np.ndarray, cuts: np.ndarray) -> Job[None]:
    size = len(flags).bit_length() - 1
    cuts = cuts[1:-1]
    narrow = cuts.astype(np.int32)
    for index, a in enumerate(narrow):
        flags |= flags[::-1]
        if flags.all():
            return
        progress = 1 - (1 - index / len(cuts)) ** 2
        later = narrow[index + 1 :]
        found = []
        for gate in FOUR_UNIT_GATES:
            rows, columns = np.nonzero(gate.useful(a, later[:, None], narrow))
            b = later[rows]
            sure, open_ = gate.split(a & b, a ^ b, narrow[columns])
            found.append(sure.astype(np.int64) << size | open_)
        keys = np.sort(np.concatenate(found))
        keys = keys[np.diff(keys, prepend=-1) != 0]
        yield Progress(progress)
        yield from stage(flag_combined(flags, keys >> size, keys & len(flags) - 1, cuts), progress, progress)
