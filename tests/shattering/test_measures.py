from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest

from tests import oracles
from vcexplorer import shatter
from vcexplorer.classes.labellings import Labellings
from vcexplorer.core.jobs import finish
from vcexplorer.geometry.arrangements import count_regions
from vcexplorer.shattering.measures import richness
from vcexplorer.shattering.rademacher import rademacher
from vcexplorer.shattering.subsets import largest_shattered


def shatters(masks, subset):
    return len(np.unique(masks & sum(1 << i for i in subset))) == 2 ** len(subset)


@pytest.mark.parametrize(
    ("size", "count"), [(1, 1), (5, 2), (6, 20), (9, 60), (9, 400), (13, 3500), (12, 3900)]
)
@pytest.mark.parametrize("seed", range(3))
def test_the_largest_shattered_subset_of_any_family(size, count, seed):
    masks = np.sort(np.random.default_rng(seed).choice(2**size, count, replace=False))
    subset = finish(largest_shattered(Labellings(size, masks)))
    assert shatters(masks, subset)
    assert not any(shatters(masks, larger) for larger in combinations(range(size), len(subset) + 1))


def test_one_point_off_a_long_line_is_in_the_largest_subset():
    line = [(x, 0) for x in range(70)]
    assert len(finish(largest_shattered(shatter(line).labellings))) == 2
    subset = finish(largest_shattered(shatter([*line, (5, 1)]).labellings, 3))
    assert (len(subset), subset[-1]) == (3, 70)


@pytest.mark.parametrize("make", [oracles.random_points, oracles.degenerate_points])
@pytest.mark.parametrize("units", [1, 2])
def test_rademacher_complexity_follows_its_definition(make, units):
    points = make(7, 1)
    realised = oracles.net_labellings(points, units)
    scores = [
        max(sum(1 if a == b else -1 for a, b in zip(signs, labels, strict=True)) for labels in realised)
        for signs in oracles.labellings(7)
    ]
    expected = Fraction(sum(scores), 7 * 2**7)
    assert finish(rademacher(shatter(points, f"net:{units}").labellings)) == (expected, expected)


def test_undecided_labellings_make_the_complexity_a_bracket():
    assert finish(rademacher(Labellings(2, np.array([0]), np.array([3])))) == (0, Fraction(1, 2))


@pytest.mark.parametrize(
    ("lines", "regions"),
    [
        ([], 1),
        ([(0, 0, 1), (1, 0, 0), (-2, 0, 0)], 2),
        ([(1, 0, 0), (1, 0, 1)], 3),
        ([(1, 0, 0), (0, 1, 0), (1, 1, 0)], 6),
        ([(1, 0, 0), (0, 1, 0), (1, 1, 1)], 7),
        ([(2 * t, -1, -t * t) for t in range(8)], 37),
    ],
)
def test_regions_allow_for_parallel_repeated_and_concurrent_lines(lines, regions):
    assert count_regions(lines) == regions


def test_with_a_margin_a_subset_is_shattered_whatever_lies_in_its_band():
    crowded = shatter([(0, 0), (0.9, 0), (1.8, 0), (2.7, 0)], "margin:1")
    assert (crowded.realised, finish(richness(crowded)).subset) == (2, [0, 3])
