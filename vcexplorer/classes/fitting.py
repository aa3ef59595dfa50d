"""Finding a hypothesis of any class with few training errors."""

import math
from collections import Counter
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from vcexplorer.classes.analysis import check_inputs
from vcexplorer.classes.common.mistakes import find_mistakes
from vcexplorer.classes.protocol import HypothesisClass
from vcexplorer.classes.witness import Witness
from vcexplorer.core.errors import Refusal
from vcexplorer.core.jobs import Job, Progress, relay, remembered, stage
from vcexplorer.core.numbers import grouped
from vcexplorer.geometry.points import PointSet, mask_within, members

MAX_FITTED = 10_000
_SUBSAMPLES = 8
_FIRST_LOOK = 150  # a sample over three times as large gets a quick first fit, to this many of its points


class Fit(NamedTuple):
    """A hypothesis with few training errors. In a class with a margin, a point within γ is an error."""

    witness: Witness
    mistakes: int  # the mask of the points that it gets wrong
    optimal: bool  # whether it is proved that no hypothesis of the class makes fewer

    @property
    def errors(self) -> int:
        return self.mistakes.bit_count()


def best_fit(points: PointSet, mask: int, chosen: HypothesisClass, *, watched: bool = False) -> Job[Fit]:
    """A hypothesis with few training errors, on up to 10,000 points.

    If it is `watched`, it reports a first fit soon, and then the best so far. Either way, the same points,
    labels and class always give the same fit in the end.
    """
    if not len(points):
        raise Refusal("there are no points to fit")
    if len(points) > MAX_FITTED:
        raise Refusal(
            f"the limit for a fit is {grouped(MAX_FITTED)} points, not {grouped(len(points))}; "
            "fit a sample of them"
        )
    check_inputs(points, chosen)
    chosen.check_points(points)
    return (
        yield from _watched(points, mask, chosen) if watched else stage(_best_fit(points, mask, chosen), 0, 1)
    )


def _watched(points: PointSet, mask: int, chosen: HypothesisClass) -> Job[Fit]:
    from vcexplorer.classes.containment import contained_classes

    search, shown, seen = _best_fit(points, mask, chosen), None, None
    # Nearest neighbour stores all the points sooner than it could predict them from a few.
    slow = len(points) > _most_listed(points, chosen) and chosen.family != "nearest"
    slow = slow and (len(points) > 3 * _FIRST_LOOK or contained_classes(chosen, points.inputs)[1])
    if slow and (first := (yield from _first_look(points, mask, chosen))):
        yield Progress(0, shown := (yield from _counted(points, mask, chosen, first, 0)))
    # What a search reports on the way is only shown. Kept, it could by luck beat a larger class's fit.
    while True:
        try:
            share, found = next(search)
        except StopIteration as end:
            fit: Fit = end.value
            return fit
        if found is None or found is seen:
            yield Progress(share)
            continue
        seen = found
        fit = found if isinstance(found, Fit) else (yield from _counted(points, mask, chosen, found, share))
        yield Progress(share, shown := _fewest([shown or fit, fit]))


@remembered(96)
def _best_fit(points: PointSet, mask: int, chosen: HypothesisClass) -> Job[Fit]:
    """It reports a `Fit`, or a hypothesis whose errors have not been counted."""
    # This loads the hypotheses of every class, which the window's first frame need not wait for.
    from vcexplorer.classes.containment import as_member, contained_classes

    fits, fewest = [], 0  # no hypothesis of the class makes fewer errors than that

    def unbeatable(fit: Fit) -> bool:
        inputs = 1 if chosen.inputs == 1 else points.inputs
        return fit.optimal or fit.errors <= fewest or fit.errors <= _forced_errors(points, mask, inputs)

    if len(points) <= _most_listed(points, chosen):
        listed = yield from _nearest_labelling(points, mask, chosen)
        # With a margin, leaving a point inside the band can be cheaper than flipping its label.
        if listed.optimal and (listed.errors <= 1 or not (chosen.has_margin and chosen.gamma)):
            return listed
        fits, fewest = [listed], int(listed.optimal)
    smaller, covered = contained_classes(chosen, points.inputs)
    # Operands that are classes from the menu go first: they are quick, and may leave nothing to search for.
    early = [each for each in smaller if not each[0].family and contained_classes(each[0], points.inputs)[1]]
    # None is the class's own search. One that the smaller ones make up has none, or it might beat them all.
    turns = [*early, *([] if covered else [None]), *(each for each in smaller if each not in early)]
    rivals, share = [], 0.0
    for turn in turns:
        if any(map(unbeatable, fits)):
            break
        yield Progress(start := share, _fewest(fits) if fits else None)
        share += 0.5 / len(smaller) if turn else 0.5
        if not turn:
            fits.append((yield from _searched(points, mask, chosen, start)))
            continue
        other, flipped = turn
        labels = mask ^ points.everything if flipped else mask
        rivals.append(rival := (yield from stage(_best_fit(points, labels, other), start, share)))
        if all(rival.errors < fit.errors for fit in fits):
            member = as_member(chosen, rival.witness, points, mask, rival.mistakes)
            if witness := (yield from stage(member, share, share)):
                fits.append((yield from _counted(points, mask, chosen, witness, share)))
    if covered and len(rivals) == len(smaller) and all(rival.optimal for rival in rivals):
        fewest = max(fewest, min((rival.errors for rival in rivals), default=0))
    best = _fewest(fits or [(yield from _searched(points, mask, chosen, share))])
    return best._replace(optimal=unbeatable(best))


def _fewest(fits: list[Fit]) -> Fit:
    """Of equally good fits, the last."""
    return min(reversed(fits), key=lambda fit: fit.errors)


def _counted(
    points: PointSet, mask: int, chosen: HypothesisClass, witness: Witness, share: float
) -> Job[Fit]:
    return Fit(witness, (yield from stage(find_mistakes(chosen, witness, points, mask), share, share)), False)


def _most_listed(points: PointSet, chosen: HypothesisClass) -> int:
    """With more inputs, the labellings soon become too many to list for the sake of one fit."""
    return min(
        chosen.max_listed_to_fit, chosen.point_limit(points.inputs), 8 if points.inputs > 2 else MAX_FITTED
    )


def _searched(points: PointSet, mask: int, chosen: HypothesisClass, start: float) -> Job[Fit]:
    """The class's own search, which takes half of the progress."""
    search = chosen.minimise(points, mask) or _from_subsamples(points, mask, chosen)
    witness, optimal = yield from relay(search, lambda at: at._replace(fraction=start + at.fraction / 2))
    return (yield from _counted(points, mask, chosen, witness, start + 0.5))._replace(optimal=optimal)


@remembered(16)
def _first_look(points: PointSet, mask: int, chosen: HypothesisClass) -> Job[Witness | None]:
    """The first hypothesis that the class's search comes up with on a few of the points."""
    few = np.random.default_rng(0).permutation(len(points))[:_FIRST_LOOK].tolist()
    if search := chosen.minimise(points.subset(few), mask_within(mask, few)):
        try:
            while (found := next(search).partial) is None:
                yield Progress(0)
        except StopIteration as end:
            return end.value[0]
        return found
    return None


def _nearest_labelling(points: PointSet, mask: int, chosen: HypothesisClass) -> Job[Fit]:
    labellings = yield from chosen.labellings(points)
    nearest, errors = _nearest(labellings.masks("realised"), mask)
    if errors == math.inf:
        raise Refusal(f"no labelling of these points was found for {chosen.name}; try another class")
    rival = _nearest(labellings.masks("undecided"), mask)[1]
    return Fit(chosen.witness(points, nearest), nearest ^ mask, errors <= rival)


def _from_subsamples(points: PointSet, mask: int, chosen: HypothesisClass) -> Job[tuple[Witness, bool]]:
    """For a class with no search of its own: fit a few small random samples, and keep the best on all."""
    random, tried = np.random.default_rng(0), []
    for done in range(_SUBSAMPLES):
        few = random.permutation(len(points))[: _most_listed(points, chosen)].tolist()
        labels, share = mask_within(mask, few), done / _SUBSAMPLES
        fit = yield from stage(_nearest_labelling(points.subset(few), labels, chosen), share, share)
        tried.append((yield from _counted(points, mask, chosen, fit.witness, share)))
        yield Progress(share, fit.witness)
    return _fewest(tried).witness, False


def _nearest(masks: np.ndarray, mask: int) -> tuple[int, float]:
    """The labelling that differs from a mask at the fewest points, and at how many."""
    if not len(masks):
        return mask, math.inf
    differences = masks ^ mask
    counts = [d.bit_count() for d in differences] if masks.dtype == object else np.bitwise_count(differences)
    best = int(np.argmin(counts))
    return int(masks[best]), int(counts[best])


@lru_cache(maxsize=2)
def _forced_errors(points: PointSet, mask: int, inputs: int) -> int:
    """The errors that every function of so many inputs makes, because equal inputs have different labels."""
    places = [place[:inputs] for place in points.lattice]
    ones = Counter(places[i] for i in members(mask))
    return (ones & (Counter(places) - ones)).total()
