"""The perceptron rule, the linear program, the slow example and Splitting."""

import itertools
import math
import random
from fractions import Fraction

import numpy as np
import pytest
from scipy.optimize import linprog, nnls

from vcexplorer import algorithm, shatter
from vcexplorer.algorithms.catalogue import perceptron
from vcexplorer.algorithms.catalogue.slow_perceptron import nested_rule, sample
from vcexplorer.classes.perceptrons.splitting import splitting
from vcexplorer.core.jobs import finish

SQUARE = [(0, 0), (0, 1), (1, 0), (1, 1)]


def samples(count, size=7):
    """On a coarse grid, so that points coincide and line up. Every other one is separable."""
    rng = random.Random(size)
    for case in range(count):
        points = [(rng.randint(-4, 4) / 2, rng.randint(-3, 3) / 5) for _ in range(rng.randint(1, size))]
        a, b, c = (rng.uniform(-1, 1) for _ in range(3))
        yield points, [int(a * x + b * y > c / 2) if case % 2 else rng.getrandbits(1) for x, y in points]


def signed(points, labels):
    return np.c_[points, np.ones(len(points))] * (2 * np.array(labels)[:, None] - 1)


def test_the_rule_learns_and_in_11_updates_of_a_possible_51():
    result = algorithm("perceptron", SQUARE, "0001").result
    assert (result["updates"], result["bound"], result["mistakes"]) == (11, 51, 0)
    assert result["margin"] == pytest.approx(1 / math.sqrt(17))


def test_each_step_is_the_textbooks_update_and_the_run_keeps_within_its_bound():
    for points, labels in samples(60):
        run = algorithm("perceptron", points, labels)
        examples = itertools.cycle(zip(points, labels, strict=True))
        w, theta = np.array([Fraction(0)] * 2), 0
        for step in list(run)[1:60]:
            for point, label in examples:
                x = np.array([Fraction(str(part)) for part in point])
                if error := label - (w @ x - theta >= 0):
                    w, theta = w + error * x, theta - error
                    break
            assert (step.state["weights"], step.state["threshold"]) == (tuple(w), theta)
        assert run.applies == (shatter(points).verdict(labels).status == "realised")
        rows = signed(points, labels)
        shares, _ = nnls(np.vstack([rows.T, np.ones(len(rows))]), [0, 0, 0, 1])
        assert run.result["margin"] == pytest.approx(np.linalg.norm(shares @ rows) / shares.sum(), abs=1e-7)
        assert not run.applies or (run.result["converged"] and run.last <= run.result["bound"])


def test_on_xor_the_rule_goes_round_and_claims_no_bound():
    run = algorithm("perceptron", SQUARE, "0110")
    assert not run.applies and run.result["bound"] is None
    assert "No guarantee" in run.guarantee and "go round for ever" in run[-1].text


def test_a_run_that_is_cut_off_is_not_called_impossible(monkeypatch):
    monkeypatch.setattr(perceptron, "MOST_UPDATES", 50)
    run = algorithm("perceptron", [("1", 0), ("1.000000000000000000000000000001", 0)], "01")
    assert run.tone == "undecided" and run.result["separable"] and not run.result["converged"]
    assert run.result["bound"] > 10**60 and "would succeed in the end" in run[-1].text


def test_the_program_gives_and_a_margin_of_a_seventh_and_xor_none():
    seventh = Fraction(1, 7)
    assert algorithm("linear-program", SQUARE, "0001").result == {
        "separable": True,
        "margin": seventh,
        "weights": (2 * seventh, 2 * seventh),
        "threshold": 3 * seventh,
    }
    xor = algorithm("linear-program", SQUARE, "0110").result
    assert (xor["separable"], xor["margin"]) == (False, 0)


def test_the_program_agrees_with_scipy():
    for points, labels in samples(40, 15):
        rows = signed(points, labels)
        limits = np.vstack([np.c_[np.ones(len(rows)), -rows, rows], [0, 1, 1, 1, 1, 1, 1]])
        best = -linprog([-1, 0, 0, 0, 0, 0, 0], limits, [0] * len(rows) + [1]).fun
        result = algorithm("linear-program", points, labels).result
        weights = np.array([*result["weights"], -result["threshold"]], dtype=float)
        assert float(result["margin"]) == pytest.approx(best, abs=1e-9)
        assert (rows @ weights).min() == pytest.approx(best, abs=1e-9) and abs(weights).sum() < 1 + 1e-12


@pytest.mark.parametrize(("level", "updates"), list(enumerate([15, 150, 1394, 9957, 51383, 350908], 1)))
def test_the_slow_example_takes_exponentially_many_updates(level, updates):
    run = algorithm("slow-perceptron", level=level)
    weights = run.result["weights"]
    assert run.result["updates"] == updates >= run.result["at_least"]
    assert min(weights) > 0 and weights[-1] >= math.sqrt(3) ** (level - 1) * min(weights[:2])
    assert run[-2].state["mistakes"] > run[-1].state["mistakes"] == 0


def test_the_slow_example_forces_its_function_on_the_whole_cube():
    assert sample(2) == ["0101", "1001", "1101", "1110", "0011"]
    result = algorithm("slow-perceptron", level=2).result
    assert (result["weights"], result["threshold"]) == ((2, 1, 3, 7), 10)
    for x in itertools.product((0, 1), repeat=4):
        wanted = bool(x[3] and (x[2] or (x[0] and x[1])))
        assert nested_rule("".join(map(str, x))) == wanted == (np.dot(result["weights"], x) >= 10)


@pytest.mark.parametrize(("dimension", "fan_in", "count"), [(2, 2, 14), (3, 3, 104), (3, 2, 32)])
def test_splitting_counts_the_threshold_functions_on_a_cube(dimension, fan_in, count):
    cube = list(itertools.product((0, 1), repeat=dimension))
    found = finish(splitting(cube, fan_in))
    assert len(found) == count
    for split in found:
        sums = np.c_[cube, np.ones(len(cube), int)] @ split.weights
        assert [split.labelling >> i & 1 for i in range(len(cube))] == list(sums >= 0)
        assert list(sums[list(split.points)]) == [sign * split.scale for sign in split.signs]
        assert np.count_nonzero(split.weights[:-1]) <= fan_in


@pytest.mark.parametrize(("fan_in", "family"), [(1, "stump"), (2, "perceptron")])
def test_splitting_finds_every_labelling_and_so_the_fewest_mistakes(fan_in, family):
    huge = [("1e30", "1e-20"), (0, 0), ("2e30", "2e-20"), ("1e30", "1.1e-20")], [1, 0, 0, 1]
    for points, labels in [*samples(25), huge]:
        masks = shatter(points, family).labellings.masks("realised").tolist()
        target = sum(label << i for i, label in enumerate(labels))
        result = algorithm("splitting", points, labels, fan_in=fan_in).result
        assert result["labellings"] == len(masks)
        assert result["mistakes"] == min((mask ^ target).bit_count() for mask in masks)


def test_the_bound_holds_far_from_the_origin_where_the_distance_to_the_line_would_promise_sixteen():
    run = algorithm("perceptron", [(50, 0), (100, 0)], "01")
    assert (100 / 25) ** 2 < 7000 < run.result["updates"] <= run.result["bound"]
    assert "below the distance" in run.guarantee
