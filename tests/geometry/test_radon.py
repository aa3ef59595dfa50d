import math
from itertools import product

import numpy as np
import pytest
from scipy.optimize import linprog

from vcexplorer.core.jobs import finish
from vcexplorer.geometry.points import members
from vcexplorer.geometry.radon import dependency, forbidden_patterns, separable


@pytest.mark.parametrize(("bits", "count"), [(1, 4), (2, 14), (3, 104), (4, 1882)])
def test_cubes_have_the_published_numbers_of_threshold_functions(bits, count):
    assert finish(separable(list(product((0, 1), repeat=bits)))).sum() == count  # OEIS A000609


@pytest.mark.parametrize(("size", "inputs"), [(0, 2), (1, 3), (10, 3), (11, 10), (14, 10), (18, 4)])
def test_points_in_general_position_have_covers_count(size, inputs):
    points = [[t**power for power in range(1, inputs + 1)] for t in range(100, 100 + size)]
    count = 2 * sum(math.comb(size - 1, i) for i in range(inputs + 1)) if size else 1
    assert finish(separable(points)).sum() == count


@pytest.mark.parametrize("bias", [True, False])
@pytest.mark.parametrize("seed", range(8))
def test_degenerate_sets_agree_with_a_linear_program_and_obstructions_check_by_hand(seed, bias):
    rng, rank = np.random.default_rng(seed), 1 + seed % 4
    points = rng.integers(-1, 2, (6, rank)) @ rng.integers(-1, 2, (rank, 4))
    vectors = np.column_stack([points, [int(bias)] * 6])
    for mask, flag in enumerate(finish(separable(points.tolist(), bias=bias))):
        zeros = 1 - (mask >> np.arange(6) & 1)
        answer = linprog([0] * 5, (2 * zeros[:, None] - 1) * vectors, -zeros, bounds=(None, None))
        assert flag == answer.success
    for subset, ones in zip(*finish(forbidden_patterns(vectors.astype(object))), strict=True):
        held = list(members(int(subset)))
        labels = [bool(ones >> i & 1) for i in held]
        weights = dependency(points[held].tolist(), sum(x << i for i, x in enumerate(labels)), bias=bias)
        assert not (weights @ vectors[held]).any()
        assert np.sign(weights).tolist() == [1 if label else -1 for label in labels]
        assert np.linalg.matrix_rank(vectors[held]) == len(held) - 1
