"""Shifting, the two reductions, and the sigmoid look-alike."""

import itertools
import math
import random
from decimal import Decimal

import numpy as np
import pytest
from scipy.optimize import linprog

from vcexplorer import algorithm
from vcexplorer.algorithms.catalogue.shifting import shattered_sets
from vcexplorer.algorithms.catalogue.sigmoid import frequency, net_sum, ripple


def shattered(family, size):
    return {s for s in range(1 << size) if len({mask & s for mask in family}) == 1 << s.bit_count()}


def test_the_shattered_sets_are_those_found_by_trying_each():
    rng = random.Random(0)
    for size in (1, 2, 3, 4, 5, 6) * 4:
        family = rng.sample(range(1 << size), rng.randint(1, 1 << size))
        assert set(shattered_sets(np.array(family), size)) == shattered(family, size)


@pytest.mark.parametrize("family", ["perceptron", "intervals:1", "rectangle", "net:2", "stump"])
def test_shifting_keeps_the_size_gains_no_shattered_set_and_ends_closed_downwards(family):
    run = algorithm("shifting", [(0, 3), (1, 0), (2, 5), (3, 2), (4, 6), (5, 1)], hypothesis_class=family)
    families = [{int(row.bits[::-1], 2) for row in step.picture.rows} for step in run]
    for before, after in itertools.pairwise(families):
        assert len(before) == len(after) and shattered(after, 6) <= shattered(before, 6)
    assert families[-1] == shattered(families[-1], 6)
    dimension = max(each.bit_count() for each in shattered(families[0], 6))
    assert (
        run.result["labellings"] <= run.result["bound"] == sum(math.comb(6, i) for i in range(dimension + 1))
    )


def test_sauers_bound_for_lines_on_ten_points_is_176():
    result = algorithm("shifting", [(x, x * x) for x in range(10)]).result
    assert result == {"labellings": 92, "dimension": 3, "bound": 176}


def separable(examples):
    rows = [[(1 - 2 * label) * int(bit) for bit in bits + "1"] for bits, label in examples]
    return linprog([0] * len(rows[0]), rows, [-1] * len(rows), bounds=(None, None)).status == 0


def sample_of(run):
    return [(row.bits, row.label) for row in run.progress(run.last).content.rows]


def test_no_perceptron_makes_fewer_mistakes_than_the_cover_has_vertices():
    run = algorithm("vertex-cover", edges="12,23,13,14")
    assert (run.result["examples"], run.result["mistakes"], len(run.result["cover"])) == (12, 2, 2)
    assert not any(separable(kept) for kept in itertools.combinations(sample_of(run), 11))


def test_the_books_graph_needs_three_hidden_units():
    run = algorithm("colouring", edges="12,14,15,23,34,45")
    assert run.result["units"] == 3 and run[-1].state["mistakes"] == 0
    # Whichever way two units share the job of rejecting the 0s, one of them cannot do its part.
    zeros, ones = ([each for each in sample_of(run) if each[1] == label] for label in (0, 1))
    can = [separable(ones + [zeros[i] for i in range(5) if share >> i & 1]) for share in range(32)]
    assert not any(can[share] and can[31 - share] for share in range(32))


@pytest.mark.parametrize("seed", range(12))
def test_both_reductions_agree_with_a_plain_search(seed):
    rng, size = random.Random(seed), 2 + seed % 5
    edges = [pair for pair in itertools.combinations(range(1, size + 1), 2) if rng.random() < seed / 11]
    cover = algorithm("vertex-cover", edges=edges, vertices=size).result
    covers = [mask for mask in range(2 << size) if all(mask >> i & 1 or mask >> j & 1 for i, j in edges)]
    assert cover["mistakes"] == len(cover["cover"]) == min(map(int.bit_count, covers))
    assert sum(1 << i for i in cover["cover"]) in covers

    def proper(colours):
        return all(colours[i - 1] != colours[j - 1] for i, j in edges)

    run = algorithm("colouring", edges=edges, vertices=size)
    fewest = next(k for k in range(1, 9) if any(map(proper, itertools.product(range(k), repeat=size))))
    assert run.result["units"] == fewest and proper(run.result["colours"])
    assert all(step.state["mistakes"] == len(step.picture.faulty) for step in list(run)[3:])


def test_the_look_alike_has_the_books_values():
    assert math.tau * frequency("101") == pytest.approx(5 * math.pi / 8)
    sums = [float(net_sum(frequency("101") * x, 0.05)) for x in (1, 2, 4)]
    assert sums == pytest.approx([0.0148035, -8.59603e-7, 7.86688e-26], rel=1e-5, abs=0)
    t = np.array([1, -1]) * 5 * math.pi / 8
    assert (1 / (1 + np.exp(-t)) + ripple(t, 0.05)).sum() - 1 == pytest.approx(sums[0])


def test_one_weight_fits_every_labelling_even_past_the_range_of_floats():
    run = algorithm("sigmoid", points=6)
    assert [step.state["labels"] for step in list(run)[1:]] == [f"{n:06b}" for n in range(64)]
    assert 0 < abs(run[1].state["sum_at_last_point"]) < Decimal("1e-1000")
