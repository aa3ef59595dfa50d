"""Lines that vote, with few training errors on a large sample. The true minimum may be lower.

A point gets label 1 if at least a quorum of the lines vote for it. In a polygon the quorum is all of them.
"""

import math
from collections.abc import Iterator
from itertools import product

import numpy as np

from vcexplorer.classes.common.fewest_errors import best_line, nearest_zero
from vcexplorer.classes.perceptrons.line_fits import search_line, short_unit, standardised
from vcexplorer.classes.perceptrons.witnesses import Unit
from vcexplorer.core.jobs import Job, Progress, remembered, stage
from vcexplorer.geometry.families import flags_of
from vcexplorer.geometry.points import PointSet

# Starting positions are compared on this many points, and only the best is refined on them all.
_SUBSAMPLE = 400

# Lines (w1, …, wd, b) on the standardised points, and their quorum.
Vote = tuple[np.ndarray, int]


def _votes(places: np.ndarray, lines: np.ndarray) -> np.ndarray:
    return lines[:, :-1] @ places.T + lines[:, -1:] >= 0


def _errors(places: np.ndarray, ones: np.ndarray, vote: Vote) -> int:
    return int(np.count_nonzero((_votes(places, vote[0]).sum(axis=0) >= vote[1]) != ones))


def _refined(places: np.ndarray, ones: np.ndarray, start: Vote, sweeps: int) -> Job[Vote]:
    """Move each line in turn to suit the points on which its vote decides. No move adds an error."""
    lines, quorum, gains = start[0].copy(), start[1], np.where(ones, 1, -1)
    votes = _votes(places, lines)
    for _ in range(sweeps):
        before = votes.copy()
        for unit, line in enumerate(lines):
            deciding = votes.sum(axis=0) - votes[unit] == quorum - 1
            if deciding.any():
                near = line if line[:-1].any() else None
                some = np.flatnonzero(deciding)
                if near is not None:
                    some = some[nearest_zero(places[some] @ line[:-1] + line[-1])]
                moved = yield from best_line(places[some], gains[some], near, 12)
                vote = _votes(places, moved[None])[0]
                if gains[deciding & vote].sum() >= gains[deciding & votes[unit]].sum():
                    lines[unit], votes[unit] = moved, vote
        if (votes == before).all():
            break
    return lines, quorum


def _fences(places: np.ndarray, sides: int, turns: int) -> Iterator[np.ndarray]:
    """Polygons round most of some places, turned in several ways, and with one side or none left open."""
    random, inputs = np.random.default_rng(0), places.shape[1]
    for turn, slots, left_out in (
        product(range(turns), (sides, sides + 1), (0.05, 0.3)) if len(places) else ()
    ):
        angles = math.tau * (np.arange(sides) / slots + turn / turns / (sides if slots == sides else 1))
        normals = np.column_stack([np.cos(angles), np.sin(angles)])
        if inputs != 2:
            normals = normals @ random.normal(size=(2, inputs)) + random.normal(size=(sides, inputs)) / 3
        yield np.column_stack([normals, -np.quantile(places @ normals.T, left_out, axis=0)])


def _starts(places: np.ndarray, ones: np.ndarray, smaller: Vote, *, polygon: bool) -> Iterator[Vote]:
    """First the smaller vote with a constant line that changes nothing, then some fresh positions."""
    (lines, quorum), random = smaller, np.random.default_rng(len(smaller[0]))
    count, always = len(lines) + 1, np.eye(lines.shape[1])[-1]
    turns = 4 if count <= 4 else 1
    yield np.vstack([always, lines]), quorum + 1
    yield from ((fence, count) for fence in _fences(places[ones], count, turns))
    if not polygon:
        yield np.vstack([-always, lines]), quorum
        yield from ((-fence, 1) for fence in _fences(places[~ones], count, turns))
        # Majorities of lines through random points can wind, as no polygon does.
        for _ in range(12 if count > 2 else 0):
            normals = random.normal(size=(count, places.shape[1]))
            through = places[random.integers(len(places), size=count)]
            yield np.column_stack([normals, -(normals * through).sum(axis=1)]), (count + 1) // 2


@remembered(64)
def _vote(points: PointSet, mask: int, count: int, polygon: bool) -> Job[Vote]:
    """It grows from the vote with one line fewer, and so never has more errors."""
    everywhere, labels = standardised(points, centred=True, square=False).places, flags_of(mask, len(points))
    if count == 1:
        return (yield from search_line(points, mask, True))[None], 1
    smaller = yield from stage(_vote(points, mask, count - 1, polygon), 0, 0.5)
    if not _errors(everywhere, labels, smaller):
        return smaller
    few = np.random.default_rng(0).permutation(len(points))[:_SUBSAMPLE]
    places, ones = everywhere[few], labels[few]
    tried = starts = list(_starts(places, ones, smaller, polygon=polygon))
    # Every start gets one sweep, and the better ones two more.
    for sweeps, kept in ((1, len(starts) // (2 if len(points) <= 2000 else 4)), (2, 1)):
        refined = []
        for done, start in enumerate(tried):
            share = 0.3 + 0.2 * (sweeps + done / len(tried))
            refined.append((yield from stage(_refined(places, ones, start, sweeps), share, share)))
        tried = sorted(refined, key=lambda vote: _errors(everywhere, labels, vote))[:kept]
    best = min([starts[0], *tried], key=lambda vote: _errors(everywhere, labels, vote))
    return (yield from stage(_refined(everywhere, labels, best, 3 if len(points) <= 2000 else 2), 0.9, 0.9))


def fit_vote(
    points: PointSet, mask: int, count: int, *, polygon: bool = True
) -> Job[tuple[tuple[Unit, ...], int]]:
    """Up to `count` lines and their quorum."""
    own = standardised(points, centred=True, square=False)
    yield Progress(0)
    lines, quorum = yield from _vote(points, mask, count, polygon)
    units = [short_unit(own, line) for line in lines]
    # A line that gives every point the same vote need not be shown.
    if telling := tuple(unit for unit in units if any(unit.weights[:-1])):
        left = quorum - sum(unit.weights[-1] >= 0 for unit in units if unit not in telling)
        if left <= len(telling):
            return telling, left
    return tuple(units), quorum
