"""A rule's verdicts and witnesses, against the shipped classes and a fresh solver for each labelling."""

import random
from decimal import Decimal
from itertools import product

import numpy as np
import pytest

from tests.rule_oracles import by_hand, fresh_solver, random_rule
from vcexplorer import shatter
from vcexplorer.classes.rules import verdicts as module
from vcexplorer.classes.rules.arguments import ceiling
from vcexplorer.classes.rules.fitting import fit_rule
from vcexplorer.classes.rules.formulas import OPERATORS
from vcexplorer.classes.rules.rule import read_rule
from vcexplorer.classes.rules.verdicts import decide
from vcexplorer.classes.rules.witness import RuleWitness
from vcexplorer.core.jobs import finish
from vcexplorer.core.polygons import Box
from vcexplorer.geometry.points import PointSet, mask_of

DEGENERATE = [
    [(0, 0), (1, 0), (2, 0), (0, 1), (1, 1), (2, 1), (1, 1)],
    [(5, 0), (3, 4), (0, 5), (-4, 3), (-5, 0), (0, -5), (0, 0)],
    [(10**20 + x, Decimal(y) / 10**12) for x, y in [(0, 0), (1, 1), (2, 2), (0, 3), (3, 1)]],
]
SHIPPED = [
    *("perceptron", "ray", "intervals:1", "intervals:3", "stump", "rectangle", "disc", "polygon:2"),
    *("polygon:3", "polynomial:1", "polynomial:2", "polynomial:3", "net:1", "net:2", "net:3"),
]


def witness(text, points, mask):
    return RuleWitness.found(finish(decide(read_rule(text), points)), points, mask)


@pytest.mark.parametrize("name", SHIPPED)
def test_a_shipped_class_and_its_rule_agree(name):
    for points in DEGENERATE:
        verdicts, shipped = finish(decide(read_rule(name), points)), shatter(points, name).labellings
        assert not verdicts.count("undecided")
        assert verdicts.masks("realised").tolist() == shipped.masks("realised").tolist()
        for mask in shipped.masks("realised").tolist()[::9]:
            assert by_hand(RuleWitness.found(verdicts, points, mask).to_json(), points) == mask


@pytest.mark.parametrize("seed", range(30))
def test_a_random_rule_agrees_with_a_fresh_solver(seed):
    chance = random.Random(seed)
    rule = read_rule(random_rule(chance, curved=seed % 3 == 0))
    points = [(chance.randint(-2, 2), chance.randint(-2, 2)) for _ in range(4)]
    verdicts = finish(decide(rule, points))
    assert verdicts.count("realised") <= ceiling(rule).growth(4)
    for mask, realised in fresh_solver([form.text for form in rule.forms], points).items():
        if realised is not None:
            assert verdicts.status(mask) == ("realised" if realised else "impossible")
        found = RuleWitness.found(verdicts, points, mask).to_json() if realised else None
        if found and not any(isinstance(value, dict) for value in found["parameters"].values()):
            assert by_hand(found, points) == mask


@pytest.mark.parametrize("text", ["abs(x - a) + abs(y - b) <= r", "(x - a)^2 + (y - b)^2 <= 9 xor x >= c"])
def test_what_the_solver_gives_up_on_is_undecided(text):
    points = [(0, 0), (1, 3), (2, 1), (4, 4), (3, 0), (5, 2), (6, 6)]
    truth = finish(decide(read_rule(text), points))
    for effort in (0, 1, 300):
        hasty = finish(decide(read_rule(text), points, effort=effort))
        assert all(hasty.status(mask) in ("undecided", truth.status(mask)) for mask in range(128))
        assert hasty.count("undecided") or effort == 300


@pytest.mark.parametrize("word", OPERATORS)
def test_many_pairs_of_masks_combine_as_few_do(word):
    firsts, seconds = (
        np.random.default_rng(seed).choice(1 << 13, 800, replace=False) & ~5 for seed in (0, 1)
    )
    flags = finish(module._combinations(word, firsts, seconds, 13))
    assert np.flatnonzero(flags).tolist() == np.unique(OPERATORS[word](firsts[:, None], seconds)).tolist()


def test_witnesses_are_short():
    points = [(Decimal("0.13"), Decimal("2.71")), (Decimal("3.14"), Decimal("1.41")), (-2, Decimal("-1.73"))]
    for text, mask in product(["max(abs(x - a), abs(y - b)) <= r", "disc", "perceptron"], range(8)):
        values = witness(text, points, mask).to_json()["parameters"].values()
        assert all(len(value.normalize().as_tuple().digits) <= 2 for value in values)


def test_a_number_that_no_decimal_equals_is_shown_as_it_is():
    third = witness("3*a == x", [(1,), (2,)], 0b01)
    assert third.to_json()["parameters"] == {"a": "1/3"}
    assert third.describe() == "1 where 3·a = x, with a = 1/3"
    root = witness("a^2 == x where a > 0", [(2,), (3,)], 0b01)
    assert root.to_json()["parameters"] == {"a": {"root_of": [-2, 0, 1], "index": 2, "near": 2**0.5}}
    assert "a² − 2 = 0 that is near 1.41421" in root.describe()
    assert root.labelling(PointSet.of([(2, 0), ("2." + "0" * 40 + "1", 0)])) == 0b01


def test_a_region_is_drawn_where_the_rule_holds():
    form = read_rule("a <= x <= a + 0.001 and y^2 <= r").forms[0]
    (ring,) = RuleWitness.of(form, {"a": 1, "r": 4}).picture(Box(-9, -9, 9, 9)).regions
    assert np.allclose([np.min(ring, axis=0), np.max(ring, axis=0)], [(1, -2), (1.001, 2)], atol=1e-4)


def test_values_from_sliders_may_break_the_limits():
    form = read_rule("a <= x <= b where a < b").forms[0]
    assert RuleWitness.of(form, {}).allowed
    assert not RuleWitness.of(form, {"a": 3, "b": 2}).allowed


@pytest.mark.parametrize(
    ("text", "target"),
    [
        ("(x - a)^2 + (y - b)^2 <= r^2", lambda x, y: (x - 130) ** 2 + (y + 70) ** 2 <= 200**2),
        ("signed(a <= x <= a + w) where w > 0", lambda x, y: not 20 <= x <= 90),
        ("y >= a*x^2 + b*x + c", lambda x, y: y >= x * x / 200 - 100),
    ],
)
def test_a_fit_finds_the_target_and_counts_its_errors_exactly(text, target):
    points = np.random.default_rng(0).integers(-400, 400, (300, 2)).tolist()
    labels = mask_of(i for i, point in enumerate(points) if target(*point))
    clean = finish(fit_rule(read_rule(text), points, labels))
    assert (clean.errors, clean.optimal, by_hand(clean.witness.to_json(), points)) == (0, True, labels)
    noisy = finish(fit_rule(read_rule(text), points, labels ^ 0x3FF))
    assert noisy.errors == (by_hand(noisy.witness.to_json(), points) ^ labels ^ 0x3FF).bit_count() <= 11
    assert not noisy.optimal


def test_one_error_is_proved_fewest():
    fitted = finish(fit_rule(read_rule("x >= a"), [(x,) for x in range(100)], mask_of([3, *range(50, 100)])))
    assert (fitted.errors, fitted.optimal) == (1, True)


@pytest.mark.parametrize("index", range(4))
def test_a_disc_round_one_point_is_large_enough_to_see(index):
    points = [(-2, 2), (3, 2), (2, -2), (-3, -1)]
    verdicts = finish(decide(read_rule("(x - a)^2 + (y - b)^2 <= r^2"), points))
    found = RuleWitness.found(verdicts, points, 1 << index)
    assert by_hand(found.to_json(), points) == 1 << index
    assert found.to_json()["parameters"]["r"] >= 1
