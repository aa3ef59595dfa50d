import random
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

from vcexplorer.core.jobs import finish
from vcexplorer.geometry.decimals import decimal_between, root_between, roundest
from vcexplorer.geometry.elimination import independent_rows, solve
from vcexplorer.geometry.patterns import avoiding
from vcexplorer.geometry.simplex import maximise, widest_clearance


@pytest.mark.parametrize(
    ("low", "high", "expected"),
    [
        ("-1", "5", "0"),
        ("0.1", "0.9", "0.5"),
        ("93", "140", "100"),
        ("-2.72", "-2.66", "-2.7"),
        ("1.25", "1.25", "1.25"),
    ],
)
def test_the_roundest_decimal_in_a_range(low, high, expected):
    assert str(roundest(Fraction(low), Fraction(high))) == expected


def test_short_decimals_stay_inside_gaps_of_any_size():
    assert 10**60 < decimal_between(10**60, 10**60 + 1) < 10**60 + 1
    assert 10**60 < Fraction(root_between(10**60, 10**60 + 1)) ** 2 < 10**60 + 1
    assert root_between(0, 1, 10**9) == Decimal("5e-10")


@pytest.mark.parametrize("seed", range(10))
def test_the_exact_simplex_agrees_with_a_floating_point_solver(seed):
    from scipy.optimize import linprog

    rng = np.random.default_rng(seed)
    rows, least = rng.integers(-3, 4, (7, 3)), rng.integers(-3, 4, 7)
    weights = widest_clearance(rows.astype(object), least.astype(object), 5)
    best = linprog(
        [0, 0, 0, -1], np.column_stack([-rows, [1] * 7]), -least, bounds=[(None, None)] * 3 + [(None, 5)]
    )
    assert min(5, *(rows.astype(object) @ weights - least.astype(object))) == pytest.approx(-best.fun)


@pytest.mark.parametrize("seed", range(30))
def test_the_simplex_finds_the_best_vertex_with_free_unknowns_and_ties(seed):
    from scipy.optimize import linprog

    rng, free = np.random.default_rng(seed), seed % 5
    rows = np.vstack([rng.integers(-2, 3, (6, 4)), np.eye(4, dtype=int), -np.eye(4, dtype=int)])
    gains, limits = rng.integers(-3, 4, 4), np.r_[rng.integers(0, 2, 6), [3] * 8]
    values, scale, _ = maximise(gains.tolist(), rows.T.tolist(), limits.tolist(), free)
    assert (rows @ values <= limits * scale).all()
    assert min(values[free:], default=0) >= 0
    best = linprog(-gains, rows, limits, bounds=[(None, None)] * free + [(0, None)] * (4 - free))
    assert gains @ values / scale == pytest.approx(-best.fun)


def test_the_simplex_does_not_cycle_on_beales_example():
    columns = [[25, 25, 0], [-6000, -4500, 0], [-4, -1, 1], [900, 150, 0]]
    values, scale, _ = maximise([75, -15000, 2, -600], columns, [0, 0, 1])
    assert [Fraction(value, scale) for value in values] == [Fraction(1, 25), 0, 1, 0]


@pytest.mark.parametrize("seed", range(20))
def test_elimination_agrees_with_floating_point_ranks(seed):
    rng, rank = np.random.default_rng(seed), np.linalg.matrix_rank
    left = rng.integers(-1, 2, (5, 1 + seed % 5)) @ rng.integers(-2, 3, (1 + seed % 5, 4))
    ranks = [0, *(rank(left[:count]) for count in range(1, 6))]
    assert independent_rows(left.tolist()) == np.flatnonzero(np.diff(ranks)).tolist()
    sides = [left @ rng.integers(-3, 4, 4), rng.integers(-3, 4, 5)]
    solutions, scale = solve(left.tolist(), [side.tolist() for side in sides])
    for side, solution in zip(sides, solutions, strict=True):
        assert (solution is None) == (rank(np.column_stack([left, side])) > ranks[-1])
        assert solution is None or (scale > 0 and (left @ solution == scale * side).all())


@pytest.mark.parametrize("size", [1, 5, 9, 18])
def test_labellings_that_match_a_pattern_are_struck_out(size):
    rng, masks = random.Random(size), np.arange(1 << size)
    subsets = np.array([rng.getrandbits(size) | 1 << size - 1 for _ in range(size)])
    ones = subsets & [rng.getrandbits(size) for _ in subsets]
    expected = (masks[:, None] & subsets != ones).all(axis=1)
    assert (finish(avoiding(size, subsets, ones)) == expected).all()
