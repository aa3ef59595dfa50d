"""The labellings that sin(ax) gives some points.

Lengths are counted in the largest unit that makes every x a whole number X, and a is 2πt. A point gets 1
when the fractional part of tX is at most ½, so its label changes at the multiples of 1/(2|X|), and
everything repeats after t = 1.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import combinations
from typing import NamedTuple

import numpy as np

from vcexplorer.classes.labellings import Labellings
from vcexplorer.core.jobs import Job, Progress, stage
from vcexplorer.geometry.decimals import decimal_between
from vcexplorer.geometry.points import mask_of

# Up to this many changes, floats tell any two apart and give equal ones the same value.
MAX_CHANGES = 1 << 22
_CHANGES_A_STEP = 1 << 14
_CHANGES_IN_A_SUBSET = 1 << 16
_PRIME = 2**31 - 1


class Waves(NamedTuple):
    labellings: Labellings
    rate: Callable[[int], Fraction]  # a/π for a realised labelling


def _reduced(xs: Sequence[int]) -> tuple[list[int], int]:
    unit = math.gcd(*xs) or 1
    return [x // unit for x in xs], unit


def _changes(xs: Sequence[int]) -> int:
    return 2 * sum(map(abs, _reduced(xs)[0]))


def waves(xs: Sequence[int], scale: int) -> Job[Waves]:
    """For the points x/scale."""
    return (_swept if _changes(xs) <= MAX_CHANGES else _sampled)(xs, scale)


def _swept(xs: Sequence[int], scale: int) -> Job[Waves]:
    """Each labelling keeps the range of t that is widest for its size, which favours slow waves."""
    whole, unit = _reduced(xs)
    scores, lows, highs = table = np.empty((3, 1 << len(xs)))
    for start in range(0, table.size, 1 << 17):
        table.ravel()[start : start + (1 << 17)] = 0
        yield Progress(0)
    # If every x is 0, nothing ever changes.
    scores[-1], lows[-1], highs[-1] = 1e-300, 1, 1
    moving = [(2 * abs(x), 1 << i) for i, x in enumerate(whole) if x]
    mask, last = mask_of(i for i, x in enumerate(whole) if x >= 0), 0.0
    pieces = -(-_changes(xs) // _CHANGES_A_STEP)
    for piece in range(pieces):
        runs = [np.arange(piece * n // pieces + 1, (piece + 1) * n // pieces + 1) / n for n, _ in moving]
        times = np.concatenate(runs)
        order = times.argsort()
        times = times[order]
        flips = np.bitwise_xor.accumulate(np.repeat([bit for _, bit in moving], list(map(len, runs)))[order])
        settled = np.flatnonzero(np.diff(times, append=2))
        after, ends = mask ^ flips[settled], times[settled]
        before, starts = np.append(mask, after[:-1]), np.append(last, ends[:-1])
        # At the instant of a change the sine is 0, so each changing point has label 1.
        instants = before | after
        rare = np.flatnonzero((instants != before) & (instants != after))
        for masks, low, high, score in (
            (before, starts, ends, (ends - starts) / ends**2),
            (instants[rare], ends[rare], ends[rare], 1e-200 / ends[rare]),
        ):
            np.maximum.at(scores, masks, score)
            best = np.flatnonzero(scores[masks] == score)
            lows[masks[best]], highs[masks[best]] = low[best], high[best]
        mask, last = after[-1], ends[-1]
        if piece + 1 < pieces and (len(xs) <= 16 or piece % 16 == 0) and scores.all():
            break
        yield Progress(piece / pieces)

    def rate(labelling: int) -> Fraction:
        low, high = Fraction(lows[labelling]), Fraction(highs[labelling])
        if low == high:
            return low.limit_denominator(MAX_CHANGES) * 2 * scale / unit
        return Fraction(decimal_between(2 * scale * low, 2 * scale * high, unit))

    return Waves(Labellings.flagged(scores > 0), rate)


def _trials(xs: Sequence[int], scale: int) -> Iterator[tuple[Fraction, np.ndarray]]:
    """Batches of rates a/π, each a step and its multipliers: slow waves, simple fractions, then any."""
    unit = _reduced(xs)[1]
    slow = Fraction(10) ** (math.floor(math.log10(scale) - math.log10(4 * max(map(abs, xs)))))
    for start in range(1, 8192, 1024):
        yield slow, np.arange(start, start + 1024)
    yield Fraction(scale, 420 * unit), np.arange(1, 841)
    rng = np.random.default_rng(0)
    for _ in range(min(8 << max(len(xs) - 10, 0), 1024)):
        yield Fraction(2 * scale, _PRIME * unit), rng.integers(1, _PRIME, 8192)


def _small_subsets(xs: Sequence[int]) -> set[tuple[int, ...]]:
    """Subsets with few enough changes to sweep, each grown from a pair."""
    found: set[tuple[int, ...]] = set()
    for pair in combinations(range(len(xs)), 2):
        if _changes([xs[i] for i in pair]) > _CHANGES_IN_A_SUBSET or any(set(pair) <= set(s) for s in found):
            continue
        subset = list(pair)
        while others := [
            (_changes([xs[j] for j in (*subset, i)]), i) for i in range(len(xs)) if i not in subset
        ]:
            if min(others)[0] > _CHANGES_IN_A_SUBSET:
                break
            subset.append(min(others)[1])
        found.add(tuple(sorted(subset)))
    return found


def _sampled(xs: Sequence[int], scale: int) -> Job[Waves]:
    """Refute by sweeping subsets, and realise by trying rates in exact modular arithmetic."""
    masks = np.arange(1 << len(xs), dtype=np.int32)
    possible = np.ones(len(masks), dtype=bool)
    for subset in _small_subsets(xs):
        part = (yield from stage(_swept([xs[i] for i in subset], scale), 0, 0)).labellings
        if not part.shattered:
            realised = part.masks("realised")
            allowed = np.zeros(len(masks), dtype=bool)
            allowed[sum((realised >> at & 1) << i for at, i in enumerate(subset))] = True
            possible &= allowed[masks & mask_of(subset)]
    steps: list[Fraction] = []
    batches, multipliers = np.zeros((2, len(masks)), dtype=np.int64)
    missing = np.count_nonzero(possible)
    for step, tried in _trials(xs, scale):
        labels = np.zeros(len(tried), dtype=np.int64)
        for i, x in enumerate(xs):
            above, half = (step * x / scale).as_integer_ratio()
            exact = tried if 2 * half * int(tried.max()) < 2**63 else tried.astype(object)
            labels |= (exact * (above % (2 * half)) % (2 * half) <= half) << i
        new, first = np.unique(labels, return_index=True)
        new, first = new[multipliers[new] == 0], first[multipliers[new] == 0]
        batches[new], multipliers[new] = len(steps), tried[first]
        steps.append(step)
        if not (missing := missing - len(new)):
            break
        yield Progress(len(steps) / 1034)
    return Waves(
        Labellings.flagged(multipliers > 0, possible),
        lambda labelling: steps[batches[labelling]] * int(multipliers[labelling]),
    )
