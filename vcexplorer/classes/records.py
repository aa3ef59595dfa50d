"""What computation has shown in the plane: each class's best point sets, and the counts that none beats."""

import json
import math
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

from vcexplorer.core.numbers import grouped
from vcexplorer.geometry.order_types import PUBLISHED_COUNTS
from vcexplorer.theory.capacity import Bracket, Capacity


class BestSet(NamedTuple):
    """Some points with `realised` labellings. If `proved`, no set of as many points has more."""

    realised: int
    proved: bool
    points: Sequence[Sequence[float]]

    @property
    def size(self) -> int:
        return len(self.points)

    @property
    def shattered(self) -> bool:
        return self.realised == 1 << self.size


@cache
def _resource(name: str) -> Any:
    return json.loads(files("vcexplorer.resources").joinpath(name).read_bytes())


@cache
def ceilings(class_id: str) -> dict[int, int]:
    """By number of points, the most labellings that any of their arrangements allows.

    These come from trying every arrangement, which tests/generate/upper_bounds.py does.
    """
    table = _resource("upper_bounds.json")
    found = {int(size): most for size, most in table.get(class_id, {}).items()}
    for size, row in table["order_types"].items():
        if class_id in row.get("most_labellings", ()):
            found[int(size)] = row["most_labellings"][class_id]
        elif class_id == "net:3" and not row["shattered"]:
            # A net that misses a labelling misses its opposite too.
            found[int(size)] = 2 ** int(size) - 2
    return found


@cache
def all_records() -> dict[str, list[BestSet]]:
    """By class id, fewest points first. Of the shattered sets, only the largest is kept."""
    return {
        class_id: [_best_set(class_id, **row) for row in rows]
        for class_id, rows in _resource("best_sets.json").items()
    }


def _best_set(class_id: str, realised: int, proved: bool, points: list[list[float]]) -> BestSet:
    return BestSet(realised, proved or realised == ceilings(class_id).get(len(points)), points)


def records(class_id: str) -> list[BestSet]:
    return all_records().get(class_id, [])


def shattered_record(class_id: str) -> BestSet | None:
    return next((record for record in records(class_id) if record.shattered), None)


def with_records(capacity: Capacity, class_id: str, inputs: int = 2) -> Capacity:
    """Sets in the plane bound the growth from below in any larger space, and from above only in the plane."""
    known = records(class_id) if inputs >= 2 else []
    exact = {record.size: record.realised for record in known if record.proved and inputs == 2}
    if inputs == 2:
        exact |= {size: most for size, most in ceilings(class_id).items() if capacity.growth(size)[0] == most}
    bracket = Bracket(0, math.inf)
    if inputs >= 2 and (record := shattered_record(class_id)):
        count = grouped(record.realised)
        reason = f"A search found {record.size} points on which all {count} labellings are realised."
        bracket = Bracket(record.size, math.inf, reason)
    if too_many := [size for size, count in exact.items() if count < 1 << size]:
        size = min(too_many)

        among = "A computer search shows that none of the"
        if size in PUBLISHED_COUNTS and class_id != "rectangle":  # order types do not settle rectangles
            among = f"None of the {grouped(PUBLISHED_COUNTS[size])}"
        reason = (
            f"{among} arrangements of {size} points is shattered: "
            f"the best has {grouped(exact[size])} labellings of {grouped(1 << size)}."
        )
        bracket &= Bracket(0, size - 1, "", reason)
    return capacity.refined(bracket, {record.size: record.realised for record in known}, exact)
