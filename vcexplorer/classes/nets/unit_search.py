"""A local search for two-layer threshold nets, which moves one hidden unit at a time."""

import random
from collections.abc import Iterator
from itertools import combinations

import numpy as np

from vcexplorer.classes.abilities import LearnerStep
from vcexplorer.classes.nets.witnesses import Network
from vcexplorer.classes.perceptrons.widest_line import widest_line
from vcexplorer.core.numbers import subscript
from vcexplorer.core.words import plural
from vcexplorer.geometry.cuts import cuts
from vcexplorer.geometry.points import PointSet, mask_of

_MOST_MOVES = 24


def unit_search(points: PointSet, target: int, units: int) -> Iterator[LearnerStep]:
    """Make the move that lowers the errors most: one unit takes a new line and a new output weight.

    When no move helps, one unit jumps to a random line. The run depends only on the arguments.
    """
    rng = random.Random(target)
    choices, lines = np.array(cuts(points)), cuts(points)[1:-1] or cuts(points)
    hidden = [rng.choice(lines) for _ in range(units)]
    weights, threshold = [1] * units, (units + 1) // 2
    moved, action = None, "random start"
    for moves in range(_MOST_MOVES + 1):
        sums = [
            sum(w for w, cut in zip(weights, hidden, strict=True) if cut >> i & 1) for i in range(len(points))
        ]
        mistakes = target ^ mask_of(i for i, total in enumerate(sums) if total >= threshold)
        net = Network(tuple(widest_line(points, cut) for cut in hidden), (*weights, -threshold))
        over = not mistakes or moves == _MOST_MOVES
        text = plural(moves, "move") + ("" if over else f", {action}, {mistakes.bit_count()} wrong")
        yield LearnerStep(net, mistakes, text, unit=moved)
        if over:
            return
        options = []
        # The unit that has just jumped stays put, or it would jump straight back.
        for unit in (unit for unit in range(units) if unit != moved or units == 1):
            others = [total - weights[unit] * (hidden[unit] >> i & 1) for i, total in enumerate(sums)]
            options.append((*_best_move(others, target, choices, rng), unit))
        errors, cut, weight, level, moved = min(options)
        if errors < mistakes.bit_count():
            hidden[moved], weights[moved], threshold = cut, weight, level
            action = f"h{subscript(moved + 1)} moved"
        else:
            moved = rng.randrange(units)
            hidden[moved] = rng.choice(lines)
            action = f"stuck, so h{subscript(moved + 1)} jumped"


def _best_move(others: list[int], target: int, choices: np.ndarray, rng: random.Random) -> tuple[int, ...]:
    """The errors, cut, weight and threshold of one unit's best move, given the other units' sums.

    Points whose sum reaches `high` get 1, those short of `low` get 0, and the unit decides the rest.
    """
    reach = {max(others) + 1: 0}
    for level in sorted(set(others), reverse=True):
        reach[level] = mask_of(i for i, total in enumerate(others) if total >= level)
    pairs = list(combinations(reach, 2))
    sure, possible = np.array([(reach[high], reach[low]) for high, low in pairs]).T[:, :, None]
    errors = np.bitwise_count((sure | possible & choices) ^ target)
    pair, choice = divmod(int(rng.choice(np.flatnonzero(errors == errors.min()))), len(choices))
    high, low = pairs[pair]
    return int(errors[pair, choice]), int(choices[choice]), high - low, high
