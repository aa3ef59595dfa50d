"""What the classes with a margin γ add to the protocol."""

from abc import abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cached_property
from typing import Self

from vcexplorer.classes.labellings import Labellings
from vcexplorer.classes.margins.witnesses import Clearing
from vcexplorer.classes.protocol import Reason
from vcexplorer.classes.shipped import GAMMA, ShippedClass
from vcexplorer.classes.witness import Witness
from vcexplorer.core.jobs import Job, finish
from vcexplorer.geometry.points import PointSet, mask_of, members


class _Cleared(Labellings):
    """Labellings under a margin, whose subsets are decided afresh."""

    def __init__(self, whole: Labellings, decide: Callable[[list[int]], Labellings]) -> None:
        super().__init__(whole.size, whole.masks("realised"))
        self._decide = decide

    def restricted(self, subset: int) -> Labellings:
        return self._decide(members(subset)) if subset else Labellings.of(0, [0])

    @cached_property
    def growth(self) -> list[int]:
        starts = (self.restricted((1 << size) - 1) for size in range(1, self.size))
        return [labellings.count("realised") for labellings in (*starts, self)]


class MarginClass(ShippedClass):
    """A class whose hypotheses must clear every point by γ. At γ = 0, a tie gets label 1.

    A hypothesis that clears a subset need not clear the other points. So unlike in other classes, a subset
    can have more labellings than those of the whole set show, and must be decided by itself.
    """

    has_margin = True

    def with_gamma(self, gamma: object) -> Self:
        return replace(self, gamma=GAMMA.checked(gamma))

    def mistakes(self, witness: Witness, points: PointSet, mask: int) -> int:
        too_close = witness.too_close(points) if isinstance(witness, Clearing) else 0
        return super().mistakes(witness, points, mask) | too_close

    @abstractmethod
    def decide(self, points: PointSet) -> Job[Labellings]:
        """The labellings that can be given with every point cleared."""

    def labellings(self, points: PointSet) -> Job[Labellings]:
        decided = yield from self.decide(points)
        if not self.gamma or decided.shattered:
            return decided
        return _Cleared(decided, lambda kept: finish(self.decide(points.subset(kept))))

    @abstractmethod
    def obstruction(self, points: PointSet, mask: int) -> tuple[int, ...]:
        """A minimal subset that, by itself, cannot be given its part of an impossible labelling."""

    def suspects(self, points: PointSet, mask: int) -> Iterable[int]:
        return [mask_of(self.obstruction(points, mask))]

    def explain(self, points: PointSet, mask: int, obstruction: tuple[int, ...]) -> Reason:
        """The given obstruction may fail only because other points must be cleared too, so it is not used."""
        return self.reason(points, mask, self.obstruction(points, mask))

    @abstractmethod
    def largest_shattered(self, points: PointSet) -> Job[list[int]]:
        """The indices of a largest γ-shattered subset of one or more points."""

    @abstractmethod
    def reach(self, points: PointSet) -> float:
        """A γ past which little more happens to these points, or 0 if they suggest none."""

    @abstractmethod
    def fat_dimension(self, points: PointSet, gamma: float) -> float:
        """The most points that theory allows to be γ-shattered, among sets as spread out as this one."""

    @abstractmethod
    def fat_formula(self, points: PointSet) -> str:
        """The same in a few words, for a legend."""
