import random
from decimal import Decimal
from itertools import combinations

import numpy as np
import pytest

from tests import class_oracles, oracles
from vcexplorer.classes.fitting import best_fit
from vcexplorer.classes.margins.witnesses import BrokenLine
from vcexplorer.classes.nets.net_fits import fit_net
from vcexplorer.classes.registry import CLASS_FAMILIES, parse_class
from vcexplorer.core.jobs import finish
from vcexplorer.core.polygons import Box
from vcexplorer.geometry.points import PointSet, labels_of, mask_of

CLASSES = [
    family.default().id for name, family in CLASS_FAMILIES.items() if name != "net" and not family.on_bits
]


def fitted(class_id, points, mask):
    """The fit, once its errors have been counted again from its printed parameters."""
    fit = finish(best_fit(PointSet.of(points), mask, parse_class(class_id)))
    given = class_oracles.labels_by_hand(class_id, fit.witness.to_json(), points)
    wanted = labels_of(mask, len(points))
    assert fit.mistakes == mask_of(i for i in range(len(points)) if given[i] != wanted[i])
    assert fit.witness.describe()
    fit.witness.picture(Box.around(PointSet.of(points).floats.tolist()))
    return fit


def differences(first, second):
    return sum(a != b for a, b in zip(first, second, strict=True))


@pytest.mark.parametrize("class_id", ["ray", "intervals:2", "stump", "rectangle"])
@pytest.mark.parametrize("seed", range(3))
def test_thresholds_are_fitted_with_the_fewest_errors(class_id, seed):
    rng = random.Random(seed)
    points, mask = [(rng.randint(0, 6), rng.randint(0, 5)) for _ in range(24)], rng.getrandbits(24)
    fewest = min(
        differences(labels, labels_of(mask, 24)) for labels in class_oracles.realised(class_id, points)
    )
    fit = fitted(class_id, points, mask)
    assert (fit.errors, fit.optimal) == (fewest, True)


@pytest.mark.parametrize("class_id", CLASSES)
def test_a_small_fit_is_called_optimal_only_if_no_larger_subset_can_be_labelled(class_id):
    points, labels = [(0, 0), (1, 2), (2, 0), (3, 2), (1, 1)], "10010"
    fit = fitted(class_id, points, 0b01001)
    assert fit.optimal or fit.errors > 1
    for kept in combinations(range(5), 6 - fit.errors) if fit.optimal else ():
        assert "".join(labels[i] for i in kept) not in class_oracles.realised(
            class_id, [points[i] for i in kept]
        )


TARGETS = {
    "perceptron": lambda x, y: 2 * x - y > 1,
    "ray": lambda x, y: x > 1,
    "intervals:2": lambda x, y: abs(abs(x) - 3) < 1,
    "stump": lambda x, y: y < 1,
    "rectangle": lambda x, y: (abs(x - 1) < 2) & (abs(y) < 3),
    "disc": lambda x, y: np.hypot(x - 1, y) < 3,
    "polygon:3": lambda x, y: (y > -2) & (y < 3 - 2 * abs(x)),
    "convex": lambda x, y: np.hypot(x / 2, y) < 2,
    "polynomial:2": lambda x, y: x * y > 1,
    "polynomial:3": lambda x, y: y > x**3 / 8 - x,
    "sine": lambda x, y: np.sin(7.3 * x) >= 0,
    "margin:0.001": lambda x, y: x + y > 0.005,
    "fat-polynomial:2,0": lambda x, y: x * x / 3 - 2 >= y,
    "variation:12,0": lambda x, y: np.where(abs(x) < 2, 3, -2) >= y,
}


def sample(target, size, noise):
    rng = np.random.default_rng(size)
    places, flipped = rng.uniform(-5, 5, (size, 2)).round(2), rng.random(size) < noise
    return PointSet.of(places), mask_of(np.flatnonzero(target(*places.T) ^ flipped).tolist()), flipped.sum()


@pytest.mark.parametrize("noise", [0, 0.1])
@pytest.mark.parametrize("class_id", TARGETS)
def test_a_large_fit_does_about_as_well_as_the_target_that_made_the_labels(class_id, noise):
    points, mask, flipped = sample(TARGETS[class_id], 600, noise)
    fit = finish(best_fit(points, mask, parse_class(class_id)))
    assert fit.mistakes == parse_class(class_id).mistakes(fit.witness, points, mask)
    assert fit.errors <= flipped + (6 if noise or class_id == "polygon:3" else 0)
    assert fit.optimal or fit.errors


def test_a_net_is_fitted_to_a_stripe():
    points, mask, flipped = sample(lambda x, y: abs(x + y / 2) > 2, 600, 0.05)
    net = finish(fit_net(points, mask, 2))
    assert len(net.hidden) == 2
    assert (
        differences(oracles.labels_by_hand(net.to_json(), points.coordinates), labels_of(mask, 600))
        <= flipped + 6
    )


AWKWARD = {
    "one place": [(0, 0)] * 24,
    "upright line": [(7, y) for y in range(24)],
    "level line": [(x % 9, 7) for x in range(24)],
    "far": [(10**20 + i % 5, 10**20 + i // 5) for i in range(24)],
    "unlike": [(f"{i % 5}e{9 if i % 2 else -9}", f"{i % 7}e{9 if i % 3 else -9}") for i in range(24)],
}


@pytest.mark.parametrize("points", AWKWARD.values(), ids=AWKWARD)
@pytest.mark.parametrize("class_id", CLASSES)
def test_awkward_samples_are_fitted_and_counted_exactly(class_id, points):
    for mask in (0, 2**24 - 1, 0x9A3C65):
        fit = fitted(class_id, points * (9 if class_id == "perceptron" else 1), mask)
        assert fit.optimal or fit.errors


def test_nearest_neighbour_predicts_new_points_exactly_from_a_large_store():
    sites = [(x, y) for x in range(8) for y in range(8)]
    fit = fitted("nearest", sites, random.Random(0).getrandbits(64))
    queries = [(x / 2, y / 2 + 0.25 * (x % 3)) for x in range(-1, 9) for y in range(5)]
    expected = class_oracles.labels_by_hand("nearest", fit.witness.to_json(), queries)
    assert class_oracles.text(fit.witness.predict(queries)) == expected


def test_there_must_be_points_to_fit():
    with pytest.raises(ValueError, match="no points"):
        finish(best_fit(PointSet.of([]), 0, parse_class("disc")))


def test_a_broken_line_clears_points_as_its_printed_knots_say():
    rng = random.Random(1)

    def number():
        return Decimal(rng.randint(-30, 30)).scaleb(-rng.randint(0, 2))

    for _ in range(200):
        knots, gamma = [(x, number()) for x in sorted({number() for _ in range(4)})], abs(number())
        places = [*((number(), number()) for _ in range(8)), knots[0], (knots[-1][0], knots[-1][1] + gamma)]
        line, points = BrokenLine(tuple(knots), gamma), PointSet(places)
        expected = class_oracles.labels_by_hand(f"variation:1000,{gamma}", line.to_json(), places)
        close, ones = labels_of(line.too_close(points), 10), labels_of(line.labelling(points), 10)
        assert "".join("?" if near == "1" else one for near, one in zip(close, ones, strict=True)) == expected
