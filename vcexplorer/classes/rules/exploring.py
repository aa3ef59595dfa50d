"""Finding realised labellings quickly, by walking through the space of parameters.

Along a straight line in that space the labelling changes only where a polynomial passes through 0. One try
between each two such places finds every labelling on the line, however thin its share. New lines start from
the labellings found last. A labelling is kept only if rounding cannot have produced it, so all that is found
is realised. What is not found may still be realised.
"""

from collections import deque
from collections.abc import Iterable, Sequence

import numpy as np

from vcexplorer.classes.rules.instance import LARGEST, Instance

_VALUES_A_STEP = 150_000
_CROSSINGS_A_LINE = 24


def random_hypotheses(instance: Instance, count: int, random: np.random.Generator) -> np.ndarray:
    """Parameters near 1, or on the scale of the points or of their squares, as weights and levels are."""
    shape = instance.system.size, count
    scales = min(max(instance.extent, 1e-6), 1e9) ** random.choice([-1, 0, 0, 0, 1, 1, 1, 2], shape)
    return random.normal(size=shape) * scales


def random_directions(starts: np.ndarray, others: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """Some lines follow one parameter, and some the gap to another hypothesis, which has the right scale."""
    size, count = starts.shape
    gaps = others - starts
    noise = random.normal(size=starts.shape) * (np.abs(starts) + np.abs(gaps))
    noise[noise == 0] = 1
    single = np.arange(size)[:, None] == random.integers(size, size=count)
    kind = random.integers(4, size=count)
    return np.where(kind == 0, noise * single, np.where(kind == 1, noise * 0.3, gaps + 0.01 * noise))


def gap_places(crossings: np.ndarray, share: np.ndarray | float = 0.5) -> np.ndarray:
    """A place in each gap between sorted crossings, and one beyond each end. NaN comes last, and stays."""
    low, high = np.fmin(crossings[:1], 0), np.fmax(np.fmax.reduce(crossings, axis=0, keepdims=True), 0)
    room = np.where(high > low, (high - low) / 2, 1)
    edges = np.sort(np.concatenate([low - room, crossings, high + room]), axis=0)
    return edges[:-1] + share * np.diff(edges, axis=0)


class Explorer:
    """`found` maps each labelling met so far to parameters that realise it. It is the same on every run."""

    def __init__(self, instance: Instance, starts: Iterable[Sequence[float]] = (), seed: int = 0) -> None:
        self.instance, self.found = instance, dict[int, np.ndarray]()
        self._random = np.random.default_rng(seed)
        self._bits = 2.0 ** np.arange(instance.size)
        self._walkers: deque[np.ndarray] = deque()
        values = instance.exact[..., 0].size
        self._lines = int(np.clip(_VALUES_A_STEP // (values * min(values + 1, _CROSSINGS_A_LINE)), 8, 160))
        self._walkers.extend(random_hypotheses(instance, self._lines, self._random).T)
        for start in starts:
            self.visit(start)

    def visit(self, hypothesis: Sequence[float]) -> None:
        """Start the next line from here."""
        self._walkers.appendleft(np.clip(hypothesis, -LARGEST, LARGEST))

    def step(self) -> list[int]:
        """Walk some more lines, and return the labellings that are new."""
        random, instance, walkers = self._random, self.instance, self._walkers
        starts = np.array([walkers.popleft() for _ in range(self._lines)]).T
        directions = random_directions(starts, starts[:, random.permutation(self._lines)], random)
        crossings = instance.crossings(starts, directions).reshape(-1, self._lines)
        if len(crossings) > _CROSSINGS_A_LINE:
            nearest = np.argpartition(np.abs(crossings), _CROSSINGS_A_LINE, axis=0)[:_CROSSINGS_A_LINE]
            crossings = np.take_along_axis(crossings, nearest, axis=0)
        crossings.sort(axis=0)
        places = np.nan_to_num(gap_places(crossings, random.uniform(0.2, 0.8, self._lines)))
        tries = np.clip(starts[:, None] + places * directions[:, None], -LARGEST, LARGEST)
        # Each walker moves on within its own gap, so that its next line sees other neighbours.
        walkers.extend(tries[:, (crossings < 0).sum(axis=0), np.arange(self._lines)].T)
        tries = tries.reshape(len(starts), -1)
        labels, allowed = instance.labels(instance.totals(tries))
        masks = np.where(allowed, self._bits @ labels, -1).astype(np.int64)
        # Of the tries with one labelling, the one with the smallest numbers is kept.
        order = np.argsort(np.abs(tries).max(axis=0))
        distinct, first = np.unique(masks[order], return_index=True)
        fresh = order[first[[mask >= 0 and mask not in self.found for mask in distinct.tolist()]]]
        if not len(fresh):
            return []
        fresh = fresh[instance.certain(tries[:, fresh])]
        new = dict(zip(masks[fresh].tolist(), tries.T[fresh], strict=True))
        self.found.update(new)
        walkers.extendleft(new.values())
        return list(new)
