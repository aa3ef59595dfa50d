import random
from decimal import Decimal

import numpy as np
import pytest

from tests import oracles
from vcexplorer.core.numbers import in_full
from vcexplorer.core.polygons import Box, clipped
from vcexplorer.geometry.cuts import cuts
from vcexplorer.geometry.hulls import collinear_runs, gap, hull
from vcexplorer.geometry.points import PointSet, labels_of, members, shortest_decimal
from vcexplorer.geometry.strips import strips


@pytest.mark.parametrize(
    ("value", "tolerance", "expected"),
    [
        (1.2345, 0.01, "1.23"),
        (1.2961, 0.01, "1.3"),
        (-0.004, 0.01, "0"),
        (1234.5, 40, "1200"),
        (0.996, 0.01, "1"),
    ],
)
def test_the_shortest_decimal_within_a_tolerance(value, tolerance, expected):
    assert str(shortest_decimal(value, tolerance)) == expected


@pytest.mark.parametrize(
    "text", ["1.5", "-100", "1e-9", "1e9", "0.001", "0", "1234567890123456789012345678901.5"]
)
def test_decimals_are_written_as_people_write_them(text):
    assert in_full(Decimal(text)) == text


@pytest.mark.parametrize("seed", range(40))
def test_the_gap_between_hulls_is_found_exactly_when_there_is_one(seed):
    given = oracles.degenerate_points(6, seed)
    points, mask = PointSet.of(given), random.Random(seed).randrange(1, 63)
    found = gap(points.lattice, members(mask), members(63 ^ mask))
    assert (found.normal is not None) == oracles.separable_exactly(given, labels_of(mask, 6))


def test_the_float_strips_match_the_exact_gaps():
    points = PointSet.of(oracles.random_points(9, 0))
    assert set(strips(points)) == set(cuts(points)[1:-1])
    for cut, strip in strips(points).items():
        u, v = gap(points.lattice, members(cut), members(511 ^ cut)).normal
        assert strip.middle[:2] == pytest.approx((u / (u * u + v * v) ** 0.5, v / (u * u + v * v) ** 0.5))


def test_hull_and_lines_of_a_grid():
    grid = [(x, y) for x in range(3) for y in range(3)]
    assert hull(grid, range(9)) == [0, 6, 8, 2]
    assert hull(grid, range(9), edges=True) == [0, 3, 6, 7, 8, 5, 2, 1]
    assert len(collinear_runs(grid)) == 8


def test_a_clipped_path_keeps_its_direction_and_its_area_inside_the_box():
    box = Box(-1, -1, 1, 1)
    assert clipped([(0, 0), (2e49, 1e49)], box, closed=False) == [(0, 0), (1, 0.5)]
    assert clipped([(5, 5), (1e49, 7)], box, closed=False) == []
    xs, ys = np.array(clipped([(0, 0), (1e49, 0), (0, 1e49)], box, closed=True)).T
    assert xs @ np.roll(ys, -1) - ys @ np.roll(xs, -1) == 2


def test_moving_a_point_gives_the_set_that_is_built_afresh():
    chance = random.Random(5)

    def place():
        return tuple(Decimal(chance.randint(-40, 40)) / chance.choice([1, 1, 2, 10, 100]) for _ in range(2))

    places = [place() for _ in range(3)]
    points = PointSet(places)
    for _ in range(300):
        places[index := chance.randrange(3)] = place()
        points, afresh = points.moved(index, places[index]), PointSet(places)
        assert points == afresh and hash(points) == hash(afresh)
        assert points.coordinates == afresh.coordinates and (points.floats == afresh.floats).all()
