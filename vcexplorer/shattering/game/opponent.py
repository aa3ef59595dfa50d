"""The program's moves: the labellings that it asks for, and the points that it places."""

import math
from collections.abc import Sequence
from decimal import Decimal
from random import Random
from typing import NamedTuple

import numpy as np

from vcexplorer.classes.analysis import Analysis, analyse
from vcexplorer.classes.dimension import FoundDimension
from vcexplorer.classes.protocol import HypothesisClass
from vcexplorer.core.jobs import Job, nth_stage, stage
from vcexplorer.geometry.points import PointSet
from vcexplorer.shattering.plain_sets import plain_sets, reach

LABELLINGS_ASKED = 3
_WON_BEFORE_LOSING = 2  # a claim that is too low first wins a few rounds, to show how little they prove
_Place = tuple[Decimal, ...]


class AwkwardSet(NamedTuple):
    """A set of points of a kind that a proof must cover."""

    id: str
    name: str
    analysis: Analysis


def hardest_first(analysis: Analysis, masks: np.ndarray, seed: int) -> list[int]:
    """A labelling counts as hard when points that are close together get different labels."""
    places = analysis.points.floats[:, : 1 if analysis.hypothesis_class.inputs == 1 else None]
    squares = ((places[:, None] - places) ** 2).sum(axis=2)
    closeness = 1 / (squares / (squares.max() or 1) + 0.05)
    shuffled = np.random.default_rng(seed).permutation(masks)
    labels = shuffled[:, None] >> np.arange(len(places)) & 1
    hardness = ((labels @ closeness) * (1 - labels)).sum(axis=1)
    return [int(mask) for mask in shuffled[np.argsort(-hardness.round(6), kind="stable")]]


def nastiest(analysis: Analysis, seed: int, given: int | None = None) -> list[int]:
    """An impossible labelling if there is one, and otherwise the hardest few. None is undecided.

    The labelling that is `given` already would win a round by itself, so it is the last resort. The opposite
    of the labelling before waits a round, since swapping a line's sides would win it.
    """
    if analysis.impossible:
        return hardest_first(analysis, analysis.labellings.masks("impossible"), seed)[:1]
    masks = hardest_first(analysis, analysis.labellings.masks("realised"), seed)
    left, asked, before = [mask for mask in masks if mask != given] or masks, list[int](), given
    while left and len(asked) < LABELLINGS_ASKED:
        before = next((mask for mask in left if mask ^ analysis.points.everything != before), left[0])
        left.remove(before)
        asked.append(before)
    return asked


def awkward_sets(
    chosen: HypothesisClass, inputs: int, size: int, seed: int
) -> dict[str, tuple[str, PointSet]]:
    """By id, a name and a set of points for each case that a proof must cover."""
    random, read = Random(seed), 1 if chosen.inputs == 1 else inputs
    if size == 1:
        sets = {"single": ("a single point", _scattered(random, 1, read))}
    else:
        sets = (_on_a_line if read == 1 else _in_the_plane if read == 2 else _in_space)(random, size)
        others = _scattered(random, size - 1, read)
        sets["repeated"] = "two points in the same place", [*others, random.choice(others)]
    scale, padding = math.ceil(reach(chosen) / 4), (0,) * (inputs - read)
    return {
        id: (name, PointSet.of([(*(scale * value for value in place), *padding) for place in places], inputs))
        for id, (name, places) in sets.items()
    }


def _tenths(*values: float) -> _Place:
    return tuple(Decimal(round(10 * value)) / 10 for value in values)


def _scattered(random: Random, size: int, inputs: int) -> list[_Place]:
    """No two of these points share a coordinate."""
    reach = max(4, size)
    columns = [random.sample(range(-reach, reach + 1), size) for _ in range(inputs)]
    return [_tenths(*place) for place in zip(*columns, strict=True)]


def _ring(random: Random, size: int) -> list[_Place]:
    start = random.uniform(0, math.tau)
    angles = (start + math.tau * (i + random.uniform(-0.12, 0.12)) / size for i in range(size))
    return [_tenths(4 * math.sin(angle), 4 * math.cos(angle)) for angle in angles]


def _with_middle(places: list[_Place], among: Sequence[_Place]) -> list[_Place]:
    return [*places, tuple(sum(values, Decimal(0)) / len(among) for values in zip(*among, strict=True))]


def _on_a_line(random: Random, size: int) -> dict[str, tuple[str, list[_Place]]]:
    return {
        "even": ("points in order along the line", [_tenths(i + 1) for i in range(size)]),
        "scattered": ("points scattered along the line", _scattered(random, size, 1)),
    }


def _in_the_plane(random: Random, size: int) -> dict[str, tuple[str, list[_Place]]]:
    corners = {2: "two points apart", 3: "the corners of a triangle"}.get(size, "no point inside the others")
    sets = {"convex": (corners, _ring(random, size))}
    if size > 3:
        sets["inside"] = "one point inside the others", [*_ring(random, size - 1), _tenths(0.3, -0.2)]
    if size > 2:
        ring = _ring(random, size - 1)
        sets["collinear"] = "three points in line", _with_middle(ring, [ring[0], ring[len(ring) // 2]])
    across = math.ceil(math.sqrt(size))
    grid = [_tenths(3 * (i % across) - 2, 2 * (i // across) - 1) for i in range(size)]
    return sets | {"ties": ("points that share an x or a y", grid)}


def _in_space(random: Random, size: int) -> dict[str, tuple[str, list[_Place]]]:
    sets = {"scattered": ("points scattered in space", _scattered(random, size, 3))}
    if size > 4:
        others = _scattered(random, size - 1, 3)
        sets["inside"] = "one point in the middle of four others", _with_middle(others, others[:4])
    if size > 3:
        sets["ties"] = "all the points at one height", [(*at, Decimal(1)) for at in _ring(random, size)]
    if size > 2:
        others = _scattered(random, size - 1, 3)
        sets["collinear"] = "three points in line", _with_middle(others, others[:2])
    return sets


def shattered_example(
    chosen: HypothesisClass, inputs: int, size: int, known: FoundDimension
) -> Job[Analysis | None]:
    """A shattered set of this size, if one is at hand."""
    if not 0 < size <= known.lower:
        return None
    sets = [[(*place, 0)[:inputs] for place in known.points[:size]]] if known.points else []
    if inputs <= 2:
        sets += [[place[:inputs] for place in each.coordinates] for each in plain_sets(chosen, size)]
    for places in sets:
        if (analysis := (yield from analyse(PointSet.of(places, inputs), chosen))).shattered:
            return analysis
    return None


def cases(
    chosen: HypothesisClass, inputs: int, size: int, known: FoundDimension, seed: int
) -> Job[list[AwkwardSet]]:
    """The sets to play, in order. A shattered one comes last, and an undecided one is left out."""
    sets, found = awkward_sets(chosen, inputs, size, seed), []
    for number, (id, (name, points)) in enumerate(sets.items()):
        analysis = yield from nth_stage(analyse(points, chosen), number, len(sets))
        found.append(AwkwardSet(id, name, analysis))
    failing = [case for case in found if case.analysis.shattered is False]
    winner = next((case for case in found if case.analysis.shattered), None)
    if not winner and (example := (yield from stage(shattered_example(chosen, inputs, size, known), 1, 1))):
        winner = AwkwardSet("chosen", "points placed with care", example)
    return [*failing[:_WON_BEFORE_LOSING], winner] if winner else failing
