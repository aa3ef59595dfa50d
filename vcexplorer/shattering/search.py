"""Finding a shattered set: simulated annealing on the positions of the points."""

import math
import random
import time
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from itertools import count
from typing import Any, Protocol, runtime_checkable

from vcexplorer.classes.analysis import analyse, check_movable
from vcexplorer.classes.labellings import MAX_LISTED
from vcexplorer.classes.protocol import HypothesisClass
from vcexplorer.core.jobs import Job, Progress, stage
from vcexplorer.core.numbers import large
from vcexplorer.core.parameters import Number
from vcexplorer.core.polygons import Box
from vcexplorer.core.results import ReadableByKey
from vcexplorer.core.words import plural
from vcexplorer.geometry.clearance import clearances
from vcexplorer.geometry.cuts import find_cuts
from vcexplorer.geometry.points import MAX_DIGITS, PointSet
from vcexplorer.shattering.plain_sets import reach

DEFAULT_SECONDS = 10

_FARTHEST = 9 * 10.0 ** (MAX_DIGITS - 1)
_HOT, _COLD = 0.08, 0.004
_MOST_TO_TIDY = 15
_TIDYING_MOVES = 120  # for each point


@runtime_checkable
class QuickCounting(Protocol):
    """A class whose labellings depend only on the cuts, and which can count nearly all of them cheaply."""

    def quick_count(self, size: int, line_cuts: tuple[int, ...]) -> Job[int]: ...


@dataclass(frozen=True, repr=False)
class SearchResult(ReadableByKey):
    """The best set so far. Until the search ends, `realised` may fall a little short of the true count."""

    hypothesis_class: HypothesisClass
    point_set: PointSet
    realised: int
    undecided: int = 0

    @property
    def points(self) -> list[list[float]]:
        return self.point_set.floats.tolist()

    @property
    def total(self) -> int:
        return 1 << len(self.point_set)

    @property
    def shattered(self) -> bool | None:
        """None while only undecided labellings stand in the way."""
        return None if self.undecided == self.total - self.realised > 0 else self.realised == self.total

    @property
    def optimal(self) -> bool:
        """Whether it is proved that no set of as many points has more labellings."""
        return self.realised >= self.hypothesis_class.capacity().growth(len(self.point_set))[1]

    @property
    def text(self) -> str:
        points = plural(len(self.point_set), "point")
        if self.shattered:
            return f"Found {points} that {self.hypothesis_class.name} shatters."
        at_least = "at least " if self.undecided else ""
        counts = f"{at_least}{large(self.realised)} of {large(self.total)} labellings"
        if self.optimal:
            return f"Found {counts}. No {points} have more."
        if len(self.point_set) > self.hypothesis_class.capacity().vc.upper:
            return f"The best set found has {counts}. No {points} are shattered."
        return f"The best set found has {counts}. That does not prove that no {points} are shattered."

    def to_json(self) -> dict[str, Any]:
        keys = ("points", "realised", "undecided", "total", "shattered", "optimal")
        return {"class": self.hypothesis_class.id, **{key: getattr(self, key) for key in keys}}

    def __repr__(self) -> str:
        return f"<{self.text}>"


def search_box(chosen: HypothesisClass) -> Box:
    """Where a search from scratch keeps its points."""
    far = reach(chosen)
    return Box(-far, -far, far, far)


class _Mover:
    """Random moves of one point within a box, on a decimal grid of 300 to 3,000 steps."""

    def __init__(self, chosen: HypothesisClass, seed: int | str, box: Box | None = None) -> None:
        self.box = box = box or search_box(chosen)
        self.inputs, self.rng = chosen.inputs, random.Random(seed)
        self.spans = (box.width, box.height)
        self.exponents = [max(math.floor(math.log10(span / 300)), -MAX_DIGITS) for span in self.spans]

    def _snapped(self, value: float, axis: int) -> Decimal:
        low, high, exponent = self.box[axis], self.box[axis + 2], self.exponents[axis]
        # A move past the edge bounces back, or the points would line up along it.
        value = min(max(value, 2 * low - value), 2 * high - value)
        value = min(max(value, low, -_FARTHEST), high, _FARTHEST)
        return Decimal(f"{round(value / 10.0**exponent)}e{exponent}")

    def scattered(self, size: int) -> PointSet:
        def anywhere(axis: int) -> Decimal:
            return self._snapped(self.rng.uniform(self.box[axis], self.box[axis + 2]), axis)

        return PointSet((anywhere(0), anywhere(1) if self.inputs > 1 else Decimal(0)) for _ in range(size))

    def moved(self, points: PointSet, longest: float) -> PointSet:
        index, stride = self.rng.randrange(len(points)), longest * 2 ** self.rng.uniform(-5, 0)
        place = list(points.coordinates[index])
        for axis in range(self.inputs):
            place[axis] = self._snapped(self.rng.gauss(float(place[axis]), stride * self.spans[axis]), axis)
        return PointSet((*points.coordinates[:index], (place[0], place[1]), *points.coordinates[index + 1 :]))


class _Counter:
    """Counts labellings, and remembers the counts that depend on the cuts alone."""

    def __init__(self, chosen: HypothesisClass, size: int) -> None:
        self.chosen = chosen
        self.quick = chosen if isinstance(chosen, QuickCounting) else None
        self.by_cuts = size <= MAX_LISTED and (chosen.by_order_type or self.quick is not None)
        self._known: dict[tuple[int, ...], int] = {}

    def count(self, points: PointSet) -> Job[int]:
        if not self.by_cuts:
            return (yield from analyse(points, self.chosen)).realised
        key = yield from find_cuts(points)
        if key not in self._known:
            if len(self._known) > 2000:
                self._known.clear()
            if self.quick:
                self._known[key] = yield from self.quick.quick_count(len(points), key)
            else:
                self._known[key] = (yield from analyse(points, self.chosen)).realised
        return self._known[key]


def _temperatures(size: int) -> Iterator[float]:
    """Cool, then heat and cool again more slowly. Time plays no part, so a seed fixes the whole path."""
    for cycle in count(1):
        moves = 100 * size * cycle
        yield from (_HOT * (_COLD / _HOT) ** (move / moves) for move in range(moves))


def search_from_scratch(
    chosen: HypothesisClass, size: object, seed: object, seconds: object
) -> Job[SearchResult]:
    """Check a user's arguments, and search from random points."""
    points = Number("the number of points", low=1, high=chosen.max_points).checked(size)
    start = Number("the seed", low=0, high=2**64).checked(seed)
    limit = Number("the time in seconds", default=1.0, low=0.001, high=10**7).checked(seconds)
    return find_shattered(random_start(points, chosen, start), chosen, start, limit)


def random_start(size: int, chosen: HypothesisClass, seed: int) -> PointSet:
    return _Mover(chosen, f"start {seed}").scattered(size)


def find_shattered(
    start: PointSet, chosen: HypothesisClass, seed: int, seconds: float, box: Box | None = None
) -> Job[SearchResult]:
    """Move the points within a box until they are shattered, none could do better, or time is up.

    Each improvement is reported as a partial result.
    """
    check_movable(start, chosen)
    began = time.monotonic()

    def elapsed() -> float:
        return (time.monotonic() - began) / seconds

    def checked(points: PointSet) -> Job[SearchResult]:
        analysis = yield from stage(analyse(points, chosen), min(elapsed(), 1), min(elapsed(), 1))
        return SearchResult(chosen, points, analysis.realised, analysis.undecided)

    best = yield from checked(start)
    if best.optimal:
        return best
    size, total = len(start), best.total
    mover, counter = _Mover(chosen, seed, box), _Counter(chosen, size)

    def energy(realised: int) -> float:
        # On a log scale, the last few missing labellings weigh as much as the first few thousand.
        return math.log(total - realised + 2) - math.log(realised + 2)

    points, current = start, (yield from stage(counter.count(start), 0, 0))
    for temperature in _temperatures(size):
        if (fraction := elapsed()) >= 1:
            break
        candidate = mover.moved(points, 0.35)
        realised = yield from stage(counter.count(candidate), fraction, fraction)
        if energy(realised) - energy(current) <= temperature * mover.rng.expovariate(1):
            points, current = candidate, realised
        if current <= best.realised:
            yield Progress(fraction)
            continue
        best = SearchResult(chosen, points, current)
        yield Progress(fraction, best)
        if best.optimal:
            if size <= _MOST_TO_TIDY:
                points = yield from stage(tidied(points, chosen, seed, box), fraction, fraction)
            return (yield from checked(points))
    return (yield from checked(best.point_set))


def tidied(points: PointSet, chosen: HypothesisClass, seed: int, box: Box | None = None) -> Job[PointSet]:
    """Spread the points out without lowering their count, so that the lines between them can be seen."""
    mover, counter = _Mover(chosen, seed, box), _Counter(chosen, len(points))
    if len(points) < 3 or not counter.by_cuts:
        return points
    realised, clearance = (yield from counter.count(points)), clearances(points.floats[None])[0]
    for _ in range(_TIDYING_MOVES * len(points)):
        candidate = mover.moved(points, 0.15)
        clearer = clearances(candidate.floats[None])[0]
        if clearer > clearance and (yield from counter.count(candidate)) >= realised:
            points, clearance = candidate, clearer
        yield Progress(0)
    return points
