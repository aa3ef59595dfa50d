"""Checking every arrangement: the most labellings that any n points have, by running through order types.

Sets whose triples all turn the same way have the same labellings, and nudging points off a common line
loses none. So one set of each type stands for all.
"""

import math
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from vcexplorer.classes.analysis import analyse
from vcexplorer.classes.protocol import HypothesisClass
from vcexplorer.core.errors import Refusal
from vcexplorer.core.jobs import Job, Progress, finish
from vcexplorer.core.numbers import grouped
from vcexplorer.core.parameters import Number
from vcexplorer.core.results import ReadableByKey
from vcexplorer.core.words import plural
from vcexplorer.geometry.order_types import MAX_ARRANGED, PUBLISHED_COUNTS, order_types
from vcexplorer.geometry.points import PointSet

CHECKED = "arrangements are checked for the perceptron, nets of up to four units, polygons and convex sets"


def arrangement(size: int, index: int) -> PointSet:
    """One of the order types, with both coordinates between −5 and 5."""
    return PointSet((Decimal(x) / 20, Decimal(y) / 20) for x, y in order_types(size)[index].tolist())


@dataclass(frozen=True, repr=False)
class Proof(ReadableByKey):
    """`counts` holds the number of labellings of each order type."""

    hypothesis_class: HypothesisClass
    size: int
    counts: tuple[int, ...]

    @property
    def order_types(self) -> int:
        return PUBLISHED_COUNTS[self.size]

    @property
    def total(self) -> int:
        return 1 << self.size

    @property
    def best(self) -> int:
        """The growth function at this number of points."""
        return max(self.counts)

    @property
    def shattered_types(self) -> int:
        return self.counts.count(self.total)

    @property
    def points(self) -> list[list[float]]:
        """A set with the best count."""
        return arrangement(self.size, self.counts.index(self.best)).floats.tolist()

    @property
    def text(self) -> str:
        types, shattered, points = self.order_types, self.shattered_types, plural(self.size, "point")
        if types == 1:
            subject = f"The one arrangement of {points} is{'' if shattered else ' not'}"
        elif shattered == types:
            subject = f"{'Both' if types == 2 else f'All {grouped(types)}'} arrangements of {points} are"
        elif (types, shattered) == (2, 0):
            subject = f"Neither of the 2 arrangements of {points} is"
        else:
            some = grouped(shattered) if shattered else "None"
            subject = (
                f"{some} of the {grouped(types)} arrangements of {points} {'are' if shattered > 1 else 'is'}"
            )
        return f"{subject} shattered. {self.conclusion}"

    @property
    def conclusion(self) -> str:
        if self.shattered_types:
            return f"One is enough, so VCdim ≥ {self.size}."
        return f"So VCdim < {self.size}, and Π({self.size}) = {self.best} of the {self.total} labellings."

    def to_json(self) -> dict[str, Any]:
        keys = ("order_types", "best", "shattered_types", "total", "points", "counts")
        return {"class": self.hypothesis_class.id, **{key: getattr(self, key) for key in keys}}

    def __repr__(self) -> str:
        return f"<{self.text}>"


def telling_size(chosen: HypothesisClass) -> int:
    """The first number of points that may not be shattered, which is where the proof lies."""
    lower = chosen.capacity().vc.lower
    return 6 if lower == math.inf else min(int(lower) + 1, MAX_ARRANGED)


def textbook_argument(chosen: HypothesisClass) -> str:
    """Where shattering stops, and why, for a class that order types do not settle."""
    vc = chosen.capacity().vc
    if vc.lower == math.inf:
        return f"There is no limit: it shatters some set of every size. {vc.lower_reason}"
    if vc.upper == math.inf:
        return f"No limit is known to the number of points that it shatters. {vc.upper_reason}".strip()
    return f"It shatters no {grouped(int(vc.upper) + 1)} points. {vc.upper_reason}"


def check_arrangements(chosen: HypothesisClass, points: object) -> Job[Proof]:
    if not chosen.by_order_type:
        raise Refusal(f"{CHECKED}, and not for {chosen.name}. {textbook_argument(chosen)}")
    size = Number("the number of points", low=1, high=MAX_ARRANGED).checked(points)
    counts = []
    for index in range(PUBLISHED_COUNTS[size]):
        counts.append(finish(analyse(arrangement(size, index), chosen)).realised)
        yield Progress(len(counts) / PUBLISHED_COUNTS[size])
    return Proof(chosen, size, tuple(counts))
