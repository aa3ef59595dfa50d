"""The set of labellings that a class gives some points. A labelling is a mask: bit i is point i."""

from bisect import bisect_left
from collections.abc import Iterable
from functools import cached_property, lru_cache
from itertools import accumulate, pairwise
from typing import Literal, TypeAlias

import numpy as np

from vcexplorer.geometry.families import subset_xors
from vcexplorer.geometry.points import labels_of, members

Status: TypeAlias = Literal["realised", "impossible", "undecided"]
STATUSES: tuple[Status, ...] = ("realised", "impossible", "undecided")

# Up to this many points, every labelling can be listed.
MAX_LISTED = 20


class Labellings:
    """Which labellings are realised and which undecided; the rest are impossible."""

    def __init__(self, size: int, realised: np.ndarray, undecided: np.ndarray | None = None) -> None:
        """Both arrays hold masks in ascending order, with no repeats and none in common."""
        self.size = size
        self.total = 1 << size
        self._masks = {"realised": realised, "undecided": realised[:0] if undecided is None else undecided}

    @classmethod
    def of(cls, size: int, masks: Iterable[int]) -> "Labellings":
        return cls(size, np.array(sorted(set(masks)), dtype=np.int64 if size < 63 else object))

    @classmethod
    def flagged(cls, realised: np.ndarray, undecided: np.ndarray | None = None) -> "Labellings":
        """From arrays of 2ⁿ flags."""
        unknown = None if undecided is None else np.flatnonzero(undecided & ~realised)
        return cls(len(realised).bit_length() - 1, np.flatnonzero(realised), unknown)

    @property
    def listable(self) -> bool:
        """Whether the impossible labellings are few enough to list."""
        return self.size <= MAX_LISTED

    def count(self, status: Status | None = None) -> int:
        if status == "impossible":
            return self.total - self.count("realised") - self.count("undecided")
        return self.total if status is None else len(self._masks[status])

    @property
    def shattered(self) -> bool | None:
        """None while only undecided labellings stand in the way."""
        return False if self.count("impossible") else None if self.count("undecided") else True

    def masks(self, status: Status) -> np.ndarray:
        if status not in self._masks:
            self._masks[status] = np.flatnonzero(~self._unrefuted)
        return self._masks[status]

    def same_as(self, other: "Labellings") -> bool:
        return self.size == other.size and all(
            np.array_equal(self._masks[status], other._masks[status]) for status in ("realised", "undecided")
        )

    def status(self, mask: int) -> Status:
        if self.index(mask, "realised") is not None:
            return "realised"
        return "impossible" if self.index(mask, "undecided") is None else "undecided"

    def nth(self, index: int, status: Status | None = None) -> int:
        """The labelling at an index among those with a status, or among all."""
        return index if status is None else int(self.masks(status)[index])

    def index(self, mask: int, status: Status | None = None) -> int | None:
        if status is None:
            return mask
        masks = self.masks(status)
        at = bisect_left(masks, mask) if masks.dtype == object else int(masks.searchsorted(mask))
        return at if at < len(masks) and masks[at] == mask else None

    def next_impossible(self, after: int) -> int | None:
        """The first one after a labelling, going round to the start if need be."""
        if not self.count("impossible"):
            return None
        if self.listable:
            masks = self.masks("impossible")
            return int(masks[masks.searchsorted(after, side="right") % len(masks)])
        while self.status(after := (after + 1) % self.total) != "impossible":
            pass
        return after

    def refuted(self, mask: int, subset: int) -> bool:
        """Whether a labelling is already impossible on a subset of the points."""
        free = (self.total - 1) ^ subset
        # Look up each way to label the other points, or scan the possible labellings if those are fewer.
        if self.listable and self._possible.size > 64 + (4 << free.bit_count()):
            return not self._unrefuted[_subsets(free) | mask & subset].any()
        return not ((self._possible & subset) == mask & subset).any()

    def restricted(self, subset: int) -> "Labellings":
        """The labellings of a subset of the points, renumbered from 0."""
        kept = members(subset)

        def project(masks: np.ndarray) -> np.ndarray:
            return np.unique(sum(((masks >> i & 1) << to for to, i in enumerate(kept)), masks & 0))

        realised = project(self.masks("realised"))
        return Labellings(len(kept), realised, np.setdiff1d(project(self.masks("undecided")), realised))

    @cached_property
    def growth(self) -> list[int]:
        """How many labellings are realised on the first 1, 2, … points."""
        if self.listable:
            flags, counts = self.flags("realised"), []
            while len(flags) > 1:
                counts.append(int(np.count_nonzero(flags)))
                flags = flags[: len(flags) // 2] | flags[len(flags) // 2 :]
            return counts[::-1]
        # In dictionary order, each labelling parts from the one before it at one point.
        parting = [0] * self.size
        order = sorted(int(labels_of(mask, self.size), 2) for mask in self.masks("realised").tolist())
        for before, after in pairwise(order):
            parting[self.size - (before ^ after).bit_length()] += 1
        return [1 + count for count in accumulate(parting)]

    def flags(self, status: Status) -> np.ndarray:
        """2ⁿ flags, set where the labelling has a status."""
        flags = np.zeros(self.total, dtype=bool)
        flags[self.masks(status)] = True
        return flags

    @cached_property
    def _possible(self) -> np.ndarray:
        realised, undecided = self.masks("realised"), self.masks("undecided")
        return np.concatenate([realised, undecided]) if len(undecided) else realised

    @cached_property
    def _unrefuted(self) -> np.ndarray:
        return self.flags("realised") | self.flags("undecided")


@lru_cache(maxsize=32)
def _subsets(mask: int) -> np.ndarray:
    return subset_xors(1 << i for i in members(mask))
