"""Every labelling's verdict under a system that does not fall into independent parts.

A walk through the parameters finds nearly all the realised labellings. For each that is left, a few of its
points already show a pattern that no labelling found so far has. The solver is asked about those points
alone. If it proves the pattern impossible, every labelling that shows it is struck out at once.
"""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from itertools import pairwise

import numpy as np

from vcexplorer.classes.labellings import Labellings
from vcexplorer.classes.rules.exploring import Explorer
from vcexplorer.classes.rules.formulas import ALWAYS, Comparison
from vcexplorer.classes.rules.instance import LARGEST, Instance
from vcexplorer.classes.rules.solver import UNLIMITED, Algebraic, Solver, as_fraction
from vcexplorer.core.jobs import Job, Progress, stage
from vcexplorer.geometry.patterns import avoiding
from vcexplorer.geometry.points import members
from vcexplorer.geometry.radon import forbidden_patterns
from vcexplorer.geometry.simplex import widest_clearance

# The solver's allowance for one question, in its own units.
EFFORT = 300_000
# For one set of points: how many questions it is asked, and how often it may give up before it is let off.
MAX_QUESTIONS, MAX_FAILURES = 20_000, 12


def as_floats(values: Sequence[Algebraic]) -> list[float]:
    most = Fraction(LARGEST)
    return [float(max(-most, min(as_fraction(value), most))) for value in values]


class Decider:
    """Run `labellings` once; `values` then gives parameters for any labelling that it found realised."""

    def __init__(self, instance: Instance, effort: int) -> None:
        """With an `effort` of 0 the solver is never asked, and what the walk misses stays undecided."""
        self.instance, self.system, self.size, self._effort = instance, instance.system, instance.size, effort
        self._solved: dict[int, tuple[Algebraic, ...]] = {}

    @cached_property
    def _explorer(self) -> Explorer:
        return Explorer(self.instance)

    def labellings(self) -> Job[Labellings]:
        system = self.system
        if system.size <= 1 and system.degree <= 1:
            self._sweep()
            return Labellings.of(self.size, self._solved)
        possible = np.ones(1 << self.size, dtype=bool)
        inequality = isinstance(system.formula, Comparison) and system.formula.relation in (">=", ">")
        if inequality:
            possible = yield from stage(self._allowed_by_dependencies(), 0, 0.5)
            if system.degree <= 1 and system.limits == ALWAYS:
                return Labellings.flagged(possible)
        return (yield from stage(self._settle(possible, relax=not inequality), 0.5 if inequality else 0, 1))

    def values(self, mask: int) -> tuple[Algebraic, ...]:
        if mask in self._solved:
            return self._solved[mask]
        if mask in self._explorer.found:
            return tuple(map(Fraction, self._explorer.found[mask].tolist()))
        # Only a linear inequality is known to be realised before any parameters are.
        return self._linear_solution(mask)

    def _linear_solution(self, mask: int) -> tuple[Algebraic, ...]:
        """Parameters that clear every point by as much as they can, up to 1."""
        table = self.instance.exact[0] * np.array([[1 if mask >> i & 1 else -1] for i in range(self.size)])
        values = [Fraction(0)] * self.system.size
        if self.system.degree:
            cap = np.abs(table[:, 1:]).max(axis=0).min() or 1
            weights = widest_clearance(table[:, 1:], -table[:, 0], cap)
            for (parameter,), weight in zip(self.system.products[1:], weights, strict=True):
                values[parameter] = weight
        if self.instance.labelling(values) == mask:
            return tuple(values)
        # Some point must lie on the boundary itself.
        solver = self.instance.solver()
        solver.check([(i, bool(mask >> i & 1)) for i in range(self.size)], UNLIMITED)
        return solver.values()

    def _sweep(self) -> None:
        """With one parameter, try each value at which a comparison changes, and one in each gap."""
        lines = self.instance.exact.reshape(-1, len(self.system.products)).tolist()
        roots = sorted({Fraction(-line[0], line[1]) for line in lines if any(line[1:])}) or [Fraction(0)]
        gaps = [(low + high) / 2 for low, high in pairwise(roots)]
        for value in (*gaps, roots[0] - 1, roots[-1] + 1, *roots):
            values = (value,) if self.system.size else ()
            if (mask := self.instance.labelling(values)) is not None:
                self._solved.setdefault(mask, values)

    def _allowed_by_dependencies(self) -> Job[np.ndarray]:
        """The labellings that one inequality could give if each product of parameters were free."""
        assert isinstance(self.system.formula, Comparison)
        strict, table = self.system.formula.relation == ">", self.instance.exact[0]
        patterns = yield from stage(forbidden_patterns(table[:, 1:], -table[:, 0], strict=strict), 0, 0.9)
        return (yield from stage(avoiding(self.size, *patterns), 0.9, 1))

    def _settle(self, waiting: np.ndarray, *, relax: bool) -> Job[Labellings]:
        """Decide the labellings that are flagged as waiting. The rest are known to be impossible."""
        undecided, found = np.zeros_like(waiting), np.zeros(0, dtype=np.int32)
        at_first, mask = np.count_nonzero(waiting) or 1, 0
        questions = _Questions(self.instance, self._effort, relax=relax)

        def keep(new: list[int]) -> bool:
            nonlocal found
            waiting[new], found = False, np.concatenate([found, np.array(new, dtype=np.int32)])
            return bool(new)

        def walk(patience: int) -> Job[None]:
            """Until so many steps in a row have found nothing."""
            idle = 0
            while idle < patience and (left := np.count_nonzero(waiting) + np.count_nonzero(undecided)):
                yield Progress(max(0, 1 - left / at_first))
                idle = 0 if keep(self._explorer.step()) else idle + 1

        yield from walk(2 + self.size // 12)
        while questions.open and waiting[mask := mask + int(waiting[mask:].argmax())]:
            yield Progress(1 - np.count_nonzero(waiting) / at_first)
            subset = _unseen_pattern(found, mask, self.size)
            answer = questions.ask(subset, mask)
            if isinstance(answer, tuple):
                reached = self.instance.labelling(answer)
                assert reached is not None and not (reached ^ mask) & subset
                self._solved[reached] = answer
                self._explorer.visit(as_floats(answer))
                keep([reached])
                yield from walk(1)
                continue
            # With an axis for each point, the labellings that show the pattern are one slice.
            shape, points = (2,) * self.size, reversed(range(self.size))
            showing = tuple(mask >> i & 1 if subset >> i & 1 else slice(None) for i in points)
            if answer is None:
                undecided.reshape(shape)[showing] |= waiting.reshape(shape)[showing]
            else:
                undecided.reshape(shape)[showing] = False
            waiting.reshape(shape)[showing] = False
        if self._effort:
            yield from walk(30)
        realised = np.zeros_like(waiting)
        realised[found] = True
        return Labellings.flagged(realised, undecided | waiting)


class _Questions:
    """The solver, and what is left of its allowance for one set of points."""

    def __init__(self, instance: Instance, effort: int, *, relax: bool) -> None:
        self._instance, self._effort, self._asked, self._failures = instance, effort, 0, 0
        self._relax = relax and instance.system.degree > 1

    @cached_property
    def _relaxed(self) -> Solver:
        return self._instance.solver(relaxed=True)

    @cached_property
    def _exact(self) -> Solver:
        return self._instance.solver()

    @property
    def open(self) -> bool:
        hopeful = self._relax or self._failures < MAX_FAILURES
        return bool(self._effort) and hopeful and self._asked < MAX_QUESTIONS

    def ask(self, subset: int, mask: int) -> tuple[Algebraic, ...] | bool | None:
        """Parameters that give a subset its labels, False if there are none, or None if that is unknown."""
        self._asked += 1
        wanted = [(i, bool(mask >> i & 1)) for i in members(subset)]
        if self._relax and self._relaxed.check(wanted, self._effort) is False:
            return False
        answer = self._exact.check(wanted, self._effort) if self._failures < MAX_FAILURES else None
        self._failures += answer is None
        return self._exact.values() if answer else answer


def _unseen_pattern(found: np.ndarray, mask: int, size: int) -> int:
    """A subset on which a labelling differs from all those found, and from which no point can be spared."""
    subset, differences = (1 << size) - 1, found ^ mask
    for point in range(size):
        fewer = differences & ~(1 << point)
        if fewer.all():
            subset, differences = subset ^ 1 << point, fewer
    return subset
