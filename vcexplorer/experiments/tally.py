"""A summary of one measure over any number of runs, in bounded memory."""

import math
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

KEPT_RUNS = 200
_MOST_BINS = 40
# Every number of three figures from 10⁻⁷ to 1, so the share of runs at or beyond any of them is exact.
_EDGES = np.concatenate([[-np.inf], *(np.arange(100, 1000) / 10**k for k in range(9, 2, -1)), [1.0]])


@dataclass(frozen=True)
class Tally:
    """A measure is a number or an array for each run. Only numbers have a histogram and a percentile."""

    runs: int
    total: np.ndarray
    first: np.ndarray  # the values of the first few runs
    counts: np.ndarray  # runs from each edge up to the next; a NaN is in no bin
    largest: np.ndarray  # a twentieth of the planned runs, in rising order

    @classmethod
    def empty(cls, shape: tuple[int, ...]) -> "Tally":
        counts = np.zeros(0 if shape else len(_EDGES), np.int32)
        return cls(0, np.zeros(shape), np.empty((0, *shape)), counts, np.empty(0))

    def added(self, values: np.ndarray, planned: int) -> "Tally":
        """This tally with further runs, on the way to `planned` in all."""
        first, counts, largest = self.first, self.counts, self.largest
        if self.runs < KEPT_RUNS:
            first = np.concatenate([first, values[: KEPT_RUNS - self.runs]])
        if values.ndim == 1:
            numbers = values.astype(float)
            numbers = numbers[~np.isnan(numbers)]
            # Rounding keeps an error of exactly ε, such as 3 × 0.1, from slipping to the wrong side of it.
            bins = _EDGES.searchsorted(numbers.round(14), side="right") - 1
            counts = counts + np.bincount(bins, minlength=len(_EDGES)).astype(np.int32)
            largest = np.sort(np.concatenate([largest, numbers]))[-(planned // 20 + 3) :].copy()
        return Tally(self.runs + len(values), self.total + values.sum(axis=0), first, counts, largest)

    @property
    def mean(self) -> np.ndarray:
        return self.total / self.runs

    @property
    def p95(self) -> float:
        """The 95th percentile, interpolated between the two nearest runs."""
        from_top = 0.05 * (self.runs - 1)
        return float(np.interp(from_top, np.arange(len(self.largest)), self.largest[::-1]))

    def reaching(self, epsilon: float) -> int:
        """How many runs have a value of ε or more, for an ε of three figures."""
        return int(self.counts[_EDGES.searchsorted(epsilon) :].sum())

    def nearest_run(self, value: float) -> int:
        """Of the first few runs, the number of the one nearest to a value."""
        return int(np.abs(self.first - value).argmin()) + 1

    def histogram(self, edges: np.ndarray) -> np.ndarray:
        """The runs between round edges from 0. The outer bins also take what lies beyond them."""
        below = np.concatenate([[0], self.counts.cumsum()])
        inner = below[_EDGES.searchsorted(edges[1:-1].round(14))]
        return np.diff([0, *inner, below[-1]])


def round_edges(top: float) -> np.ndarray:
    """Equal bins from 0 to just past `top`, 1, 2 or 5 times a power of ten wide."""
    power = 10.0 ** math.floor(math.log10(top / _MOST_BINS))
    width = next(step * power for step in (1, 2, 5, 10) if top / (step * power) <= _MOST_BINS)
    return np.arange(math.floor(top / width + 1e-9) + 2) * width


Tallies: TypeAlias = dict[str, Tally]  # by the name of the measure
