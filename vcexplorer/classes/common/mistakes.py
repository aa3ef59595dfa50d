"""Checking a hypothesis on a large sample without making the window wait."""

from functools import lru_cache

from vcexplorer.classes.protocol import HypothesisClass
from vcexplorer.classes.witness import Witness
from vcexplorer.core.jobs import Job, Progress
from vcexplorer.geometry.points import PointSet

_POINTS_A_STEP = 250


def find_mistakes(chosen: HypothesisClass | None, witness: Witness, points: PointSet, mask: int) -> Job[int]:
    """The mask of the points that a hypothesis gets wrong, worked out a few points at a time.

    The class says what counts as wrong. Without one, only the label does.
    """
    found = 0
    for start in range(0, len(points), _POINTS_A_STEP):
        yield Progress(start / len(points))
        some = _few_from(points, start)
        labels = mask >> start & some.everything
        wrong = chosen.mistakes(witness, some, labels) if chosen else witness.labelling(some) ^ labels
        found |= wrong << start
    return found


@lru_cache(maxsize=40)
def _few_from(points: PointSet, start: int) -> PointSet:
    """The pieces of one sample are kept, because a fit counts the mistakes of many hypotheses."""
    return PointSet(points.coordinates[start : start + _POINTS_A_STEP])
