"""Fitting a rule to a large sample.

Along a line through the parameters, each point's label changes at a few known places, so sorting them finds
the best place on the whole line. Many hypotheses are improved in this way on a few of the points, and the
best of them on more and more.
"""

import math
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from vcexplorer.classes.rules.deciding import EFFORT, as_floats
from vcexplorer.classes.rules.exploring import gap_places
from vcexplorer.classes.rules.formulas import Comparison, System
from vcexplorer.classes.rules.instance import LARGEST, ExactPoints, Instance
from vcexplorer.classes.rules.rule import PlainRule, TypedRule
from vcexplorer.classes.rules.scales import Scales, fit_linear
from vcexplorer.classes.rules.shortening import shortened, shorter, without_needless_signs
from vcexplorer.classes.rules.solver import Algebraic
from vcexplorer.classes.rules.witness import RuleWitness
from vcexplorer.core.jobs import Job, Progress, relay, remembered
from vcexplorer.geometry.families import family_of
from vcexplorer.geometry.points import PointSet, members

# Each stage: how many points, how many hypotheses, and how many lines through each.
_STAGES = ((120, 48, 48), (800, 10, 60), (10_000, 2, 25))
_VALUES_A_STEP = 1_000_000
_LOOKED_AT = 300  # the most points that a search along one line works on
_MAX_QUESTIONS = 20


class Fitted(NamedTuple):
    witness: RuleWitness
    errors: int  # counted exactly
    optimal: bool  # whether it is proved that no hypothesis of the rule makes fewer


def fit_rule(rule: TypedRule, points: ExactPoints, mask: int) -> Job[Fitted]:
    """A hypothesis with few errors. Each partial result is the best `RuleWitness` so far."""
    random = np.random.default_rng(0)
    order = random.permutation(len(points)).tolist()
    points, labels = [points[i] for i in order], np.isin(order, members(mask))
    searches = [_Search(form, points, labels, random) for form in rule.forms]
    best: Fitted | None = None
    for number, (size, walkers, lines) in enumerate(_STAGES):
        for index, search in enumerate(searches):
            start = (number + index / len(searches)) / (len(_STAGES) + 1)
            yield from _showing(search.improve(size, walkers, lines), start, best)
        # Only the forms that lead go on to the next stage.
        searches = sorted(searches, key=lambda search: search.errors)[: max(1, 3 - 2 * number)]
        fitted = yield from _showing(searches[0].fitted(), start, best)
        best = fitted if best is None or fitted.errors < best.errors else best
        if not best.errors:
            return best._replace(optimal=True)
    assert best is not None
    if best.errors > 2 + len(points) // 200:
        return best
    # So few errors may be none, and one error is the fewest if the solver proves that none is impossible.
    proved = True
    for form in rule.forms:
        flawless = yield from _showing(_flawless(form.system, points, labels), 0.9, best)
        if isinstance(flawless, tuple):
            return Fitted(RuleWitness(form, flawless), 0, True)
        proved &= flawless is False
    return best._replace(optimal=proved and best.errors == 1)


def _showing(job: Job, fraction: float, best: Fitted | None) -> Job:
    return relay(job, lambda now: Progress(fraction, best.witness if best else now.partial))


def _mistakes(whole: Instance, values: tuple[Algebraic, ...], labels: np.ndarray) -> list[int] | None:
    given = whole.labelling(values)
    return None if given is None else members(given ^ family_of(labels))


def _flawless(
    system: System, points: ExactPoints, labels: np.ndarray, first: int = 8, *, centred: bool = True
) -> Job[tuple[Algebraic, ...] | bool | None]:
    """Parameters with no error, False if there are none, or None if that stays unknown.

    The solver is asked about the first points, and then again with some of those that its answer gets wrong.
    Each answer is `centred` in the room that they leave it.
    """
    whole, asked = Instance(system, points), list(range(min(len(points), first)))
    for _ in range(_MAX_QUESTIONS):
        yield Progress(0)
        some = Instance(system, [points[i] for i in asked])
        solver = some.solver()
        if not (answer := solver.check(enumerate(labels[asked].tolist()), EFFORT)):
            return answer
        values = solver.values()
        values = shortened(some, values, family_of(labels[asked])) if centred else values
        if not (wrong := _mistakes(whole, values, labels)):
            return values
        asked += wrong[:2]
    return None


@remembered(64)
def constant(system: System, points: PointSet, label: bool) -> Job[tuple[Algebraic, ...]]:
    """Parameters that give every point one label, or none if the solver finds none.

    It is first asked about places far out on every axis, since a convex set round those holds every point.
    """
    reach = 2 * points.inputs * math.ceil(np.abs(points.floats).max() + 1)
    far: ExactPoints = np.vstack(
        [sign * np.eye(points.inputs, dtype=object) * reach for sign in (1, -1)]
    ).tolist()
    for extra in (far, far[:0]):
        places = [*extra, *points.coordinates]
        found = yield from _flawless(
            system, places, np.full(len(places), label), len(extra) + 1, centred=False
        )
        if isinstance(found, tuple):
            return found
    return ()


class _Search:
    """The hypotheses of one form that are still in the running, best first."""

    def __init__(
        self, form: PlainRule, points: ExactPoints, labels: np.ndarray, random: np.random.Generator
    ) -> None:
        self.form, self.points, self.labels, self.random = form, points, labels, random
        self.hypotheses = np.array([as_floats(form.example)]).T
        self.errors = len(points)
        self._instances: dict[int, Instance] = {}
        self._scales = Scales(form.system, points)
        self._line = self.hypotheses[:, :0]  # the fit of a linear inequality, which enters every stage

    def _first(self, size: int) -> Instance:
        size = min(size, len(self.points))
        if size not in self._instances:
            self._instances[size] = Instance(self.form.system, self.points[:size])
        return self._instances[size]

    def _count(self, instance: Instance, hypotheses: np.ndarray) -> np.ndarray:
        """Roughly, each hypothesis's errors. Breaking the limits costs more than all the points."""
        given, allowed = instance.labels(instance.totals(hypotheses))
        return np.asarray(
            (given != self.labels[: instance.size, None]).sum(axis=0) + ~allowed * (instance.size + 1)
        )

    def improve(self, size: int, walkers: int, lines: int) -> Job[None]:
        system, random = self.form.system, self.random
        each = len(system.comparisons) * (1 + len(system.comparisons) * min(max(system.degree, 1), 2))
        instance = self._first(min(size, max(20, _VALUES_A_STEP // each)))
        walkers = max(1, min(walkers, _VALUES_A_STEP // (each * instance.size)))
        movable = system.size and self._scales.comparisons
        if self.hypotheses.shape[1] == 1 and movable:
            self.hypotheses = np.hstack([self.hypotheses, self._scales.starts(10 * walkers, random)])
            if isinstance(system.formula, Comparison) and system.degree == 1:
                self._line = (yield from fit_linear(self._first(len(self.points)), self.labels))[:, None]
        others = np.hstack([self._line, self.hypotheses])
        ranked = np.argsort(errors := self._count(instance, others), kind="stable")[:walkers]
        current, errors = others[:, ranked], errors[ranked]
        for line in range(lines + 4 * system.size if movable else 0):
            if not errors.min():
                break
            yield Progress(0, self._glimpse(current[:, errors.argmin()]) if line % 12 == 3 else None)
            if line % 12 == 0:
                steps = self._scales.steps(current)
            pool = np.hstack([current, others]) if walkers < 16 else current
            partners = pool[:, random.integers(pool.shape[1], size=current.shape[1])]
            moved = self._best_on_lines(instance, current, self._directions(steps, partners - current))
            better = (counts := self._count(instance, moved)) <= errors
            current[:, better], errors[better] = moved[:, better], counts[better]
            if line % 12 == 11 and (quarter := len(errors) // 4):
                ranked = np.argsort(errors, kind="stable")
                worst, leading = ranked[-quarter:], ranked[:quarter]
                current[:, worst], errors[worst] = current[:, leading], errors[leading]
        self.hypotheses = np.hstack([current[:, np.argsort(errors, kind="stable")], others[:, :4]])
        self.errors = errors.min() / instance.size

    def _directions(self, steps: np.ndarray, gaps: np.ndarray) -> np.ndarray:
        """Some lines follow one of the `steps`, some a mixture of them, and some the gap to a partner."""
        size, count = gaps.shape
        kind, single = self.random.integers(4, size=count), self.random.integers(size, size=count)
        shares = self.random.normal(size=gaps.shape) * ((kind > 0) | (np.arange(size)[:, None] == single))
        noise = np.einsum("hpq,qh->ph", steps, shares)
        return np.clip(np.where(kind < 2, noise, gaps + 0.03 * noise), -LARGEST, LARGEST)

    def _glimpse(self, hypothesis: np.ndarray) -> RuleWitness | None:
        """Something to show before any errors have been counted exactly."""
        witness = RuleWitness(self.form, tuple(shorter(Fraction(value), 7) for value in hypothesis.tolist()))
        return witness if witness.allowed else None

    def _best_on_lines(self, instance: Instance, starts: np.ndarray, directions: np.ndarray) -> np.ndarray:
        count = starts.shape[1]
        crossings, labels = instance.crossings(starts, directions), self.labels[: instance.size, None]
        values = np.array([instance.totals(starts + t * directions) for t in (-1, 0, 1)])
        if instance.size > (most := min(_LOOKED_AT, max(50, instance.size // 6))):
            # Only the points whose labels could change soonest are looked at, and no place beyond them.
            distances = np.fmin.reduce(np.abs(crossings), axis=0)
            order = np.argpartition(distances, most, axis=0)
            near, lines = order[:most], np.arange(count)
            crossings, values, labels = crossings[:, near, lines], values[..., near, lines], self.labels[near]
            crossings[np.abs(crossings) > distances[order[most], lines]] = np.nan
        crossings = np.sort(crossings, axis=0)
        places = np.nan_to_num(gap_places(crossings).swapaxes(0, 1).copy(), copy=False)
        behind, here, ahead = values[:, :, :, None]
        with np.errstate(all="ignore"):
            # These are the largest arrays of the search, so they are worked on in place.
            if instance.system.degree > 1:
                heights = places * ((ahead + behind) / 2 - here)
                heights += (ahead - behind) / 2
                heights *= places
            else:
                heights = places * (ahead - here)
            heights += here
            given, allowed = instance.labels(heights)
        costs = (given != labels[:, None]).astype(np.int32)
        costs[0] += ~allowed * (instance.size + 1)
        changes = np.diff(costs, axis=1).swapaxes(0, 1).reshape(-1, count)
        order = np.argsort(crossings := crossings.reshape(-1, count), axis=0)
        crossings, changes = (np.take_along_axis(each, order, axis=0) for each in (crossings, changes))
        totals = np.concatenate([np.zeros((1, count)), changes.cumsum(axis=0)])
        # Nothing lies between equal crossings. Of equally good places, any will do.
        totals[1:-1][np.diff(crossings, axis=0) < 1e-12] = np.inf
        places = gap_places(crossings)
        totals[np.isnan(places)] = np.inf
        chosen = places[(totals + self.random.random(totals.shape) / 2).argmin(axis=0), np.arange(count)]
        return np.asarray(np.clip(starts + np.nan_to_num(chosen) * directions, -LARGEST, LARGEST))

    def fitted(self) -> Job[Fitted]:
        """The leader, with each parameter as short as it can be without a further error."""
        whole, leader = self._first(len(self.points)), self.hypotheses[:, 0]
        values: list[Algebraic] = [Fraction(value) for value in leader.tolist()]
        for index, value in enumerate(values):
            yield Progress(0)
            candidates = [shorter(value, figures) for figures in (0, 1, 2, 3, 4, 5, 7, 10, 13, 17)]
            tries = np.repeat(np.array([as_floats(values)]).T, len(candidates), axis=1)
            tries[index] = as_floats(candidates)
            counts = self._count(whole, tries)
            # A round number may put a point on the boundary, where floats cannot tell its label.
            counts = np.append(np.where(whole.certain(tries), counts, np.inf)[:-1], counts[-1])
            values[index] = candidates[counts.argmin()]
        for chosen in (without_needless_signs(self.form.system, values), self.form.example):
            if (wrong := _mistakes(whole, chosen, self.labels)) is not None:
                break
        assert wrong is not None
        return Fitted(RuleWitness(self.form, chosen), len(wrong), False)
