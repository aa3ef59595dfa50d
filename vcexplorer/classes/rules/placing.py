"""Looking for points that a rule shatters, with short coordinates."""

import math
import random
from collections.abc import Iterator
from decimal import Decimal
from itertools import count, cycle, islice
from typing import TypeAlias

import numpy as np

from vcexplorer.classes.dimension import Placed
from vcexplorer.classes.rules.deciding import EFFORT
from vcexplorer.classes.rules.instance import Instance
from vcexplorer.classes.rules.rule import TypedRule
from vcexplorer.classes.rules.verdicts import decide
from vcexplorer.core.jobs import Job, Progress, relay
from vcexplorer.core.numbers import in_full
from vcexplorer.geometry.elimination import independent_rows

_Place: TypeAlias = tuple[Decimal, ...]


def independent_points(rule: TypedRule, size: int) -> Placed:
    """For one linear inequality: points at which the parameters can give it any values at all."""
    chance, points = random.Random(0), list[_Place]()
    for tries in count():
        if len(points) == size:
            break
        reach = 2 + tries // 8
        point = tuple(Decimal(chance.randint(-reach, reach)) for _ in rule.inputs)
        table = Instance(rule.forms[0].system, [*points, point]).exact[0, :, 1:]
        if len(independent_rows(table.tolist())) > len(points):
            points.append(point)
    return tuple(sorted(points))


class Placer:
    """Moves one point at a time, and keeps a move unless it loses labellings. Every run is the same."""

    def __init__(self, rule: TypedRule) -> None:
        self.rule, self.work = rule, 0  # the work done so far, in steps of about a millisecond
        self._chance = random.Random(0)
        # Lengths that the rule mentions say how far apart the points should be.
        numbers = [Decimal(text) for text in rule.tree.names("number")]
        sizes = sorted({0, *(min(max(number.adjusted(), -20), 20) for number in numbers if number)}, key=abs)
        self._units = cycle([Decimal(1).scaleb(size - finer) for size in sizes for finer in (0, 1)])
        self._landmarks = [
            Decimal(0),
            *(sign * n for n in numbers if abs(n.adjusted()) < 20 for sign in (1, -1)),
        ]
        relations = {each.relation for form in rule.forms for each in form.system.comparisons}
        # A walk through the parameters never lands on an equation, so there the solver is always needed.
        self._effort = EFFORT // 10 if relations & {"==", "!="} else 0

    def _missing(self, points: Placed, effort: int) -> Job[int]:
        """How many labellings are not known to be realised."""

        def counted(_: Progress) -> Progress:
            self.work += 1
            return Progress(0)

        self.work += len(self.rule.forms)
        yield Progress(0)
        labellings = yield from relay(decide(self.rule, points, effort=effort), counted)
        return labellings.total - labellings.count("realised")

    def shatters(self, points: Placed) -> Job[bool]:
        return not (yield from self._missing(points, EFFORT))

    def extend(self, known: Placed, work: int) -> Job[Placed | None]:
        """A shattered set with one point more than a known one, if about so much work finds it."""
        end, size, chance = self.work + work, len(known) + 1, self._chance
        while self.work < end:
            unit = next(self._units)
            scored = []
            for points in self._starts(known, unit):
                scored.append(((yield from self._missing(points, self._effort)), points))
                if not scored[-1][0]:
                    return points
            (missing, points), idle = min(scored, key=lambda pair: pair[0]), 0
            if missing < 3 and (yield from self.shatters(points)):
                return points
            while idle < 12 * size and self.work < end:
                index = chance.randrange(size)
                moved = (*points[:index], self._moved(points[index], unit), *points[index + 1 :])
                now = yield from self._missing(moved, self._effort)
                if not now or (now < min(missing, 3) and (yield from self.shatters(moved))):
                    return moved
                idle = 0 if now < missing else idle + 1
                if now <= missing:
                    missing, points = now, moved
        return None

    def counts(self, known: Placed, most: int, work: int) -> Job[dict[int, int]]:
        """How many labellings some sets have, of each size past a known set's, until the work is done."""
        end, unit, found = self.work + work, next(self._units), {}
        while len(known) < most and self.work < end:
            scored = []
            for points in islice(self._starts(known, unit), 3):
                scored.append(((yield from self._missing(points, self._effort)), points))
            missing, known = min(scored)
            found[len(known)] = (1 << len(known)) - missing
        return found

    def _random_point(self, unit: Decimal) -> _Place:
        centres = self._landmarks if self._chance.random() < 0.3 else [Decimal(0)]
        return tuple(
            self._chance.choice(centres) + unit * self._chance.randint(-9, 9) for _ in self.rule.inputs
        )

    def _moved(self, point: _Place, unit: Decimal) -> _Place:
        if self._chance.random() < 0.3:
            return self._random_point(unit)
        step = unit / self._chance.choice((1, 1, 2))
        return tuple(value + step * self._chance.randint(-2, 2) for value in point)

    def _starts(self, known: Placed, unit: Decimal) -> Iterator[Placed]:
        size, inputs, chance = len(known) + 1, len(self.rule.inputs), self._chance
        if inputs == 1:
            yield tuple((unit * (i + 1),) for i in range(size))
        elif inputs == 2:
            for radius, turn in ((max(2, size - 1), 0), (10, chance.random())):
                angles = 2 * math.pi * (np.arange(size) + turn) / size
                ring = np.rint(radius * np.array([np.sin(angles), np.cos(angles)])).astype(int).T.tolist()
                yield tuple((unit * x, unit * y) for x, y in ring)
        else:
            ends = [(axis, sign) for sign in (1, -1) for axis in range(inputs)]
            axes = [tuple(unit * sign * (i == axis) for i in range(inputs)) for axis, sign in ends]
            yield (*axes, *(self._random_point(unit) for _ in range(size)))[:size]
        for _ in range(3):
            yield (*known, self._random_point(unit))

    def tidied(self, points: Placed) -> Job[Placed]:
        """The plainest version of a shattered set that is still shattered, in order."""
        for plainer in _plainer(points):
            if not (yield from self._missing(plainer, self._effort)):
                points = plainer
                break
        return tuple(sorted(tuple(Decimal(in_full(value + 0, spare=200)) for value in p) for p in points))


def _plainer(points: Placed) -> Iterator[Placed]:
    """With each coordinate replaced by its rank, then ten times larger, then ever less rounded."""
    axes = [sorted(set(values)) for values in zip(*points, strict=True)]
    yield tuple(
        tuple(Decimal(axis.index(value) - len(axis) // 2) for value, axis in zip(point, axes, strict=True))
        for point in points
    )
    if all(abs(value) <= 1 for point in points for value in point):
        yield tuple(tuple(10 * value for value in point) for point in points)
    places = max(-int(value.normalize().as_tuple().exponent) for point in points for value in point)
    for digits in range(min(places, 6)):
        yield tuple(
            tuple(round(value.scaleb(digits)) * Decimal(1).scaleb(-digits) for value in p) for p in points
        )
