"""A typed rule fits as well as the shipped class that it spells out, and no worse than its operands."""

import numpy as np
import pytest

from vcexplorer.classes.containment import as_member, contained_classes
from vcexplorer.classes.fitting import best_fit
from vcexplorer.classes.registry import parse_class
from vcexplorer.classes.rules.witness import RuleWitness
from vcexplorer.core.jobs import finish
from vcexplorer.geometry.points import PointSet, mask_of
from vcexplorer.shattering.assessment import guarantee


def sample(inputs, seed):
    """Round, straight or constant labels with noise. Whole coordinates put points on the boundaries."""
    rng = np.random.default_rng(seed)
    places = rng.uniform(-5, 5, (rng.integers(22, 50), inputs)).round(seed % 2 * 2) * rng.choice([1, 1000])
    lengths = np.linalg.norm(places, axis=1)
    labels = [lengths < np.median(lengths), places @ rng.normal(size=inputs) > 1, lengths < 0][seed % 3]
    return PointSet.of(places, None), mask_of(
        np.flatnonzero(labels ^ (rng.random(len(places)) < 0.15)).tolist()
    )


def errors(name, points, mask):
    fit = finish(best_fit(points, mask, parse_class(name)))
    assert fit.witness.labelling(points) ^ mask == fit.mistakes
    assert parse_class(name).family or (isinstance(fit.witness, RuleWitness) and fit.witness.allowed)
    return fit.errors


@pytest.mark.parametrize(
    ("rule", "shipped", "inputs"),
    [
        ("x > a", "ray", 2),
        ("a*x + b*y < c", "perceptron", 2),
        ("a*x + b*y + c*z >= 0", "homogeneous", 3),
        ("(x - a)^2 + (y - b)^2 < r^2", "disc", 2),
        ("(a + x)^2 + (y - b)^2 + (z - c)^2 <= r", "disc", 3),
        ("c <= y <= d and a < x < b", "rectangle", 2),
        ("either(rectangle, rectangle)", "rectangle", 10),
        ("either(x >= t, x <= t, y >= t, y <= t)", "stump", 2),
        ("a <= x <= b or c < x < d", "intervals:2", 2),
        ("perceptron and perceptron and perceptron", "polygon:3", 2),
        ("either(perceptron or perceptron, perceptron and perceptron)", "net:2", 3),
        ("a*x^2 + b*x*y + c*y^2 + d*x + e*y <= f", "polynomial:2", 2),
    ],
)
def test_a_rule_that_is_a_shipped_class_makes_as_many_errors(rule, shipped, inputs):
    for seed in range(3):
        points, mask = sample(inputs, seed + len(rule))
        assert errors(rule, points, mask) == errors(shipped, points, mask)


@pytest.mark.parametrize(
    "rule",
    ["y >= a*x + b", "(x - a)^2 + (y - b)^2 <= r^2 + 1", "(x - a)^2 + (y - a)^2 <= r^2", "x >= a^2",
     "a*x + b*y > 0", "a <= x <= b and a <= y <= c", "a*x + b*y >= c where a > 0"],
)  # fmt: skip
def test_a_rule_that_only_looks_like_a_shipped_class_is_not_taken_for_it(rule):
    assert not contained_classes(parse_class(rule), 2)[1]


@pytest.mark.parametrize(
    ("rule", "parts", "inputs"),
    [
        ("signed(disc)", ["disc", "not disc"], 4),
        ("either(disc, x >= a and y >= b)", ["disc", "x >= a and y >= b"], 2),
        ("disc and perceptron", ["disc", "perceptron"], 6),
        ("not disc or rectangle", ["not disc", "rectangle"], 2),
        ("ray xor disc", ["ray", "disc"], 2),
        (
            "abs(x - a) + abs(y - b) <= r and y <= c where r > 0",
            ["abs(x - a) + abs(y - b) <= r where r > 0"],
            2,
        ),
        ("ray or y <= c or disc", ["ray or disc", "ray or y <= c"], 2),
        ("(x - a)^2 + (y - b)^2 <= r^2 where r > 0", ["disc"], 2),
        ("a*x^2 + b*y^2 + c*x + d*y + e >= 0", ["disc"], 2),
    ],
)
def test_a_rule_never_fits_worse_than_its_operands(rule, parts, inputs):
    points, mask = sample(inputs, len(rule))
    assert errors(rule, points, mask) <= min(errors(part, points, mask) for part in parts)
    # Whether or not the rule's own search did better, each operand's fit can be made one of the rule.
    chosen = parse_class(rule)
    for other, flipped in contained_classes(chosen, inputs)[0]:
        fit = finish(best_fit(points, mask ^ points.everything if flipped else mask, other))
        member = finish(as_member(chosen, fit.witness, points, mask, fit.mistakes))
        assert member.allowed and member.labelling(points) ^ mask == fit.mistakes


def test_a_rule_s_limits_are_kept_even_where_its_operand_would_do_better():
    points, mask = PointSet.of([(x, 0) for x in range(40)]), mask_of(range(10, 40))
    assert errors("x >= a where a > 20", points, mask) == 11
    assert errors("either(x >= a, x >= b) where a > b and b > 20", points, mask) == 11


@pytest.mark.parametrize("rule", ["max(abs(x - a), abs(y - b)) <= r", "signed(disc)"])
def test_the_guarantee_is_the_one_that_the_whole_search_for_the_dimension_gives(rule):
    quick, whole = (
        finish(parse_class(rule).capacity_for_guarantee(2)),
        parse_class(rule).capacity_for_bounds(2),
    )
    assert guarantee(quick, 5000, 50, 0.05).value == guarantee(whole, 5000, 50, 0.05).value < 1


def ellipse(x, y):
    return (x - 14) ** 2 / 120 + (y - 16) ** 2 / 50 <= 1


def parabola(x, y):
    return y >= (x - 14) ** 2 / 8 + 5


@pytest.mark.parametrize(
    ("rule", "target"),
    [
        ("y >= a*x^2 + b*x + c", parabola),
        ("y >= a*(x - b)^2 + c", parabola),
        ("y >= a*x^3 + b*x^2 + c*x + d", lambda x, y: y >= (x - 5) * (x - 15) * (x - 25) / 50 + 15),
        ("p*(x - a)^2 + q*(y - b)^2 <= 1", ellipse),
        ("a*x^2 + b*y^2 + c*x + d*y + f >= 0", ellipse),
        ("abs(y - m*x - c) <= w where w > 0", lambda x, y: abs(y - 0.7 * x - 4) <= 5.005),
        ("y >= a*x^2 + b*x + c and y <= d*x + f", lambda x, y: parabola(x, y) & (y < x / 2 + 15.01)),
    ],
)
def test_the_units_of_a_column_do_not_spoil_the_fit_of_a_rule(rule, target):
    places = np.random.default_rng(1).uniform(0, 30, (200, 2)).round(1)
    mask = mask_of(np.flatnonzero(target(*places.T)).tolist())
    for factors, shifts in [(1, (1990, 0)), ((1, 1000), 0), ((1, 0.001), 0), ((1e5, 1e-4), (1.7e9, -3))]:
        assert errors(rule, PointSet.of((places * factors + shifts).round(7), None), mask) == 0


@pytest.mark.parametrize(
    "rule",
    [
        "x*y >= 1",
        "a >= b or x >= 1",
        "a*x >= b*x",
        "a*x + b*y == c",
        "a*b*x >= y where c > a",
        "a^6*x^6 >= b*y",
    ],
)
@pytest.mark.parametrize("factors", [(1e9, 1e-9), (0, 1), (0, 0)])
def test_idle_parameters_and_constant_columns_still_give_a_fit_with_its_true_errors(rule, factors):
    places = np.random.default_rng(0).integers(-9, 9, (14, 2)) * factors
    points = PointSet.of(places.round(9), None)
    fit = finish(best_fit(points, 0b1011001, parse_class(rule)))
    assert fit.witness.allowed and fit.witness.labelling(points) ^ 0b1011001 == fit.mistakes


def test_a_rule_whose_operand_makes_no_errors_needs_no_search(monkeypatch):
    places = np.random.default_rng(0).uniform(0, 1, (100, 7)).round(2) * [1, 1, 1, 1, 10, 100, 5000]
    mask = mask_of(np.flatnonzero((places[:, 0] > 0.3) & (places[:, 1] < 0.6)).tolist())
    monkeypatch.setattr(type(parse_class("disc or rectangle")), "minimise", None)
    assert errors("disc or rectangle", PointSet.of(places.round(2), None), mask) == 0


@pytest.mark.parametrize("seed", range(3))
def test_flipping_the_labels_does_not_change_how_well_a_line_fits(seed):
    rng = np.random.default_rng(seed)
    points = PointSet.of(rng.normal(size=(150, 6)).round(2), None)
    mask = mask_of(np.flatnonzero(points.floats[:, 0] + rng.normal(size=150) > 0).tolist())
    line = errors("perceptron", points, mask)
    assert errors("not disc", points, mask) <= errors("not perceptron", points, mask) == line
