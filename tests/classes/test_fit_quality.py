"""A fit is no worse than that of a smaller class, whatever the units and the number of inputs."""

from decimal import Decimal
from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest
from scipy.optimize import linprog

import vcexplorer
from vcexplorer.classes import fitting
from vcexplorer.classes.common.fewest_errors import best_threshold
from vcexplorer.classes.containment import as_member, contained_classes
from vcexplorer.classes.margins.witnesses import PolynomialGraph
from vcexplorer.classes.registry import parse_class
from vcexplorer.core.jobs import finish
from vcexplorer.geometry.points import PointSet, mask_of

CHAINS = [
    ("ray", "stump", "perceptron", "polygon:2", "polygon:3", "net:3", "net:4"),
    ("perceptron", "disc", "polynomial:2", "polynomial:3"),
    ("intervals:1", "rectangle", "polygon:4", "convex"),
    ("homogeneous", "perceptron", "polygon:1", "perceptron", "polynomial:1", "net:1", "net:2"),
    ("fat-polynomial:1,0", "perceptron"),
    tuple(f"variation:{most},0.25" for most in (0, 0.5, 1, 2.5, 3, 7, 20)),
]


def sample(size, inputs, seed, noise=0.1):
    rng = np.random.default_rng(seed)
    places = rng.uniform(-5, 5, (size, inputs)).round(2)
    return places, (places @ rng.normal(size=inputs) > 1) ^ (rng.random(size) < noise)


@pytest.mark.parametrize("chain", CHAINS, ids=lambda chain: chain[-1])
@pytest.mark.parametrize("seed", range(2))
def test_a_class_never_fits_worse_than_one_that_it_contains(chain, seed):
    places, labels = sample(24 + 9 * seed, 2, seed, 0.03 + 0.1 * seed)
    errors = [vcexplorer.fit(places, labels, name).errors for name in chain]
    assert errors == sorted(errors, reverse=True)


@pytest.mark.parametrize(
    "name",
    ["perceptron", "margin:0", "rectangle", "disc", "convex", "polygon:2", "polygon:4", "net:2", "net:4",
     "polynomial:2", "fat-polynomial:2,0.1"],
)  # fmt: skip
def test_a_smaller_class_s_fit_becomes_one_of_the_larger_class_with_no_more_errors(name):
    places, labels = sample(24, 2, 0)
    points, mask, chosen = PointSet.of(places), mask_of(np.flatnonzero(labels).tolist()), parse_class(name)
    smaller = contained_classes(chosen, 2)[0]
    assert smaller
    for other, _ in smaller:
        fit = vcexplorer.fit(places, labels, other)
        member = finish(as_member(chosen, fit.witness, points, mask, mask_of(fit.mistakes)))
        assert type(member) is type(vcexplorer.fit(places, labels, chosen).witness)
        assert chosen.mistakes(member, points, mask).bit_count() <= fit.errors


@pytest.mark.parametrize(
    ("name", "inputs"),
    [("perceptron", 2), ("perceptron", 4), ("polygon:2", 2), ("net:2", 3), ("rectangle", 3)],
)
def test_the_units_of_a_column_change_nothing(name, inputs):
    places, labels = sample(210, inputs, 1)
    changed = [(Decimal(str(x)) * 86_400 + 10**9, Decimal(str(y)) / 10**6, *rest) for x, y, *rest in places]
    assert vcexplorer.fit(changed, labels, name).errors == vcexplorer.fit(places, labels, name).errors


@pytest.mark.parametrize("inputs", [1, 3, 10])
@pytest.mark.parametrize("name", ["perceptron", "homogeneous", "stump", "rectangle", "disc", "net:2"])
def test_with_any_number_of_inputs_a_fit_does_about_as_well_as_the_target(name, inputs):
    rng = np.random.default_rng(inputs)
    places, flipped = rng.uniform(-5, 5, (150, inputs)).round(2), rng.random(150) < 0.05
    distances = np.linalg.norm(places - 1, axis=1)
    target = {
        "stump": places[:, -1] > 1,
        "rectangle": (abs(places[:, :3]) < 3.5).all(axis=1),
        "disc": distances < np.median(distances),
        "homogeneous": places.sum(axis=1) > 0,
    }.get(name, places.sum(axis=1) > 1)
    fit = vcexplorer.fit(places, target ^ flipped, name)
    assert fit.mistakes == np.flatnonzero(np.array(fit.witness.predict(places)) != target ^ flipped).tolist()
    assert fit.errors <= flipped.sum() + 2


def separable(places, labels):
    rows = np.where(labels, -1, 1)[:, None] * np.column_stack([places, np.ones(len(places))])
    return linprog(np.zeros(rows.shape[1]), rows, -np.ones(len(rows)), bounds=(None, None)).success


@pytest.mark.parametrize("seed", range(3))
def test_a_fit_in_space_is_called_optimal_only_if_no_larger_subset_is_separable(seed):
    places, labels = sample(8, 3, seed, 0.5)
    places[1], labels[1] = places[0], not labels[0]
    fit = vcexplorer.fit(places, labels)
    assert fit.optimal
    assert not any(
        separable(places[[*kept]], labels[[*kept]]) for kept in combinations(range(8), 9 - fit.errors)
    )


def test_a_net_s_fit_improves_as_it_goes_and_always_ends_the_same():
    places, _ = sample(500, 2, 3)
    points, mask = PointSet.of(places), mask_of(np.flatnonzero(np.hypot(*places.T) < 3.5).tolist())
    search = fitting.best_fit(points, mask, parse_class("net:3"), watched=True)
    seen = [at.partial.errors for at in search if at.partial]
    assert seen == sorted(seen, reverse=True) and seen[0] > 2 * seen[-1]
    assert vcexplorer.fit(places, np.hypot(*places.T) < 3.5, "net:3").errors == seen[-1]


def test_the_best_threshold_is_the_best_of_all_even_among_equal_heights():
    rng = np.random.default_rng(0)
    for size in rng.integers(1, 9, 200):
        heights, gains = rng.integers(0, 4, (3, size)).astype(float), rng.choice([-1, 1], size)
        gain, threshold, row = best_threshold(heights, gains)
        best = max(gains[each > cut].sum() for each in heights for cut in np.arange(-0.5, 4))
        assert gain == gains[heights[row] > threshold].sum() == best and threshold not in heights[row]


def test_a_curve_s_labels_and_near_misses_agree_with_fractions():
    rng = np.random.default_rng(0)
    for degree in [0, 1, 2, 3] * 10:
        centre, *coefficients = (Decimal(int(n)) / 2 for n in rng.integers(-3, 4, degree + 2))
        curve = PolynomialGraph(centre, tuple(coefficients), Decimal("0.25"), int(rng.integers(1, 4)))
        points = PointSet.of(rng.integers(-8, 9, (40, 2)) / 4)
        exact = [(Fraction(x - centre), Fraction(y)) for x, y in points.coordinates]
        gaps = [np.polyval([*map(Fraction, coefficients)], u) / curve.denominator - y for u, y in exact]
        assert curve.labelling(points) == mask_of(i for i, gap in enumerate(gaps) if gap >= 0)
        assert curve.too_close(points) == mask_of(i for i, gap in enumerate(gaps) if abs(gap) < 0.25)
