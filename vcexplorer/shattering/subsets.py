"""The largest subset of some points that is shattered, by branch and bound on their labellings."""

import math

import numpy as np

from vcexplorer.classes.labellings import Labellings
from vcexplorer.core.jobs import Job, Progress
from vcexplorer.geometry.cuts import pack
from vcexplorer.geometry.points import mask_of, members

# Up to this many labellings, a bit for each is cheaper than a flag for each of the 2ⁿ.
_SPARSE = 3000


def largest_shattered(labellings: Labellings, ceiling: float = math.inf) -> Job[list[int]]:
    """The indices of such a subset, using realised labellings only. None is larger than `ceiling`."""
    count = labellings.count("realised")
    if count == labellings.total:
        return list(range(labellings.size))
    search = _among_many if labellings.listable and count > _SPARSE else _among_few
    best = 0
    for target in range(1, int(min(ceiling, count.bit_length() - 1)) + 1):
        if not (found := (yield from search(labellings, target))):
            break
        best = found
    return members(best)


def _among_few(labellings: Labellings, target: int) -> Job[int]:
    """A shattered subset of `target` points as a mask, or 0. Each point must split every group of the
    labellings that agree on the points before it, leaving enough in both halves for the points to come."""
    masks = labellings.masks("realised")
    width = labellings.size // 8 + 1
    table = np.frombuffer(b"".join(mask.to_bytes(width, "little") for mask in masks.tolist()), np.uint8)
    bits = np.unpackbits(table.reshape(-1, width), axis=1, count=labellings.size, bitorder="little")
    columns = pack(bits.T)  # for each point, which of the labellings give it 1

    def extend(groups: list[int], candidates: list[int], needed: int) -> Job[int]:
        least = 1 << needed - 1
        sizes = [(group, group.bit_count() - least) for group in groups]
        candidates = [i for i in candidates if all(0 != g & columns[i] != g for g in groups)]
        if needed == 1:
            return mask_of(candidates[:1])
        for place, point in enumerate(candidates[: max(0, len(candidates) - needed + 1)]):
            if all(least <= (group & columns[point]).bit_count() <= most for group, most in sizes):
                halves = [half for g in groups for half in (g & columns[point], g & ~columns[point])]
                if rest := (yield from extend(halves, candidates[place + 1 :], needed - 1)):
                    return rest | 1 << point
                yield Progress(0)
        return 0

    return (yield from extend([(1 << len(masks)) - 1], list(range(labellings.size)), target))


def _among_many(labellings: Labellings, target: int) -> Job[int]:
    """The same, on an array of flags that halves with each point passed over."""

    def extend(flags: np.ndarray, needed: int) -> Job[int]:
        """flags[m, k] says whether the points kept so far can have labelling k while the rest have m."""
        for point in range(len(flags).bit_length() - 2, needed - 2, -1):
            low, high = flags[: 1 << point], flags[1 << point :]
            kept = np.concatenate([low, high], axis=1)
            if kept.sum(axis=0, dtype=np.int32).min() >= 1 << needed - 1:
                if needed == 1:
                    return 1 << point
                if rest := (yield from extend(kept, needed - 1)):
                    return rest | 1 << point
            flags = low | high
            yield Progress(0)
        return 0

    return (yield from extend(labellings.flags("realised")[:, None], target))
