import math

import mpmath
import numpy as np
import pytest

from vcexplorer.core.numbers import rounded, whole_bound
from vcexplorer.theory.capacity import Bracket, Capacity
from vcexplorer.theory.counts import cover, regions, sauer
from vcexplorer.theory.inversion import least
from vcexplorer.theory.logcounts import log_choose, log_exponential, log_sauer


def test_counts_match_the_published_values():
    assert [cover(n, 2) for n in range(2, 9)] == [4, 8, 14, 22, 32, 44, 58]
    assert [regions(k, 2) for k in range(1, 9)] == [2, 4, 7, 11, 16, 22, 29, 37]
    assert sauer(10, 3) == 176
    assert math.exp(log_exponential(10, 3)) == pytest.approx(743.909, rel=1e-6)


def test_sauers_sum_is_the_sum_of_binomials():
    for n in range(30):
        for h in range(33):
            assert sauer(n, h) == sum(math.comb(n, i) for i in range(h + 1))


@pytest.mark.parametrize("weight", [1, 4])
def test_the_logarithm_of_sauers_sum_is_never_below_it_and_close(weight):
    for n in (1, 7, 40, 65, 130, 900):
        for h in (0, 1, 5, 32, 33, 60, 200, 440, 470, 700, 2000):
            true = math.log(sum(math.comb(n, i) * weight**i for i in range(min(h, n) + 1)))
            slack = 1e-9 if h <= 32 or h < n / 4 else math.log(2)
            assert true - 1e-9 <= log_sauer(float(n), h, weight) <= true + slack


@pytest.mark.parametrize(("n", "k"), [(5, 0), (5, 5), (31, 9), (10**15, 3), (10**15, 10**9), (10**30, 40)])
def test_log_binomials_keep_their_figures_at_any_size(n, k):
    with mpmath.workdps(60):
        true = float(mpmath.log(mpmath.binomial(n, k)))
    assert log_choose(float(n), float(k)) == pytest.approx(true, rel=1e-14)


def test_growth_uses_counted_point_sets_on_both_sides():
    capacity = Capacity(Bracket(3, 9)).refined(found={5: 32, 9: 400}, exact={7: 124})
    assert (capacity.vc.lower, capacity.vc.upper) == (5, 6)
    assert [capacity.growth(n) for n in (5, 7, 8, 10)] == [(32, 32), (124, 124), (200, 247), (400, 848)]


def test_an_infinite_dimension_gives_every_labelling():
    capacity = Capacity(Bracket.of(math.inf))
    assert capacity.growth(70) == (2**70, 2**70)
    assert capacity.log_growth(np.array([3.0, 1e15])) == pytest.approx(np.array([3, 1e15]) * math.log(2))


def test_an_integer_formula_also_serves_for_huge_samples():
    rays = Capacity(Bracket.of(1), exact_growth=lambda n: n + 1)
    assert rays.log_growth(np.array([[9.0], [1e30]])).ravel() == pytest.approx([math.log(10), math.log(1e30)])


def test_the_integer_formula_of_a_large_class_is_left_alone():
    capacity = Capacity(Bracket.of(10_000), exact_growth=lambda n: pytest.fail("this would take seconds"))
    assert capacity.log_growth(1e30) == log_sauer(1e30, 10_000)


def test_contradictory_brackets_are_refused():
    with pytest.raises(ValueError, match="between 5 and 4"):
        Bracket(5, 9) & Bracket(1, 4)


@pytest.mark.parametrize(
    "shortfall",
    [lambda ratio: np.log(ratio), lambda ratio: np.log(ratio) ** 3, lambda ratio: np.sign(ratio - 1)],
    ids=["straight", "flat", "step"],
)
def test_the_search_finds_the_least_whole_number_whatever_the_shape(shortfall):
    answers = np.array([1, 2, 3, 470, 10**9 + 7, 10**15 - 1, 10**15], dtype=float)
    with np.errstate(all="ignore"):
        found = least(lambda x: shortfall(answers / x), 1000.0, 1.0, 1e140, whole=True)
        assert least(lambda x: shortfall(answers / x), 5.0, 1.0, 400.0, whole=True)[3] == np.inf
    assert found.tolist() == answers.tolist()


def test_figures_are_rounded_to_the_safe_side():
    assert whole_bound(1.2345671e20, "upper") == 123457 * 10**15
    assert whole_bound(1.2345679e20, "lower") == 123456 * 10**15
    assert rounded(0.153162, "upper", 3) == "0.154"
    assert rounded(0.153862, "lower", 3) == "0.153"
    assert rounded(0.0030000000003, "upper", 3) == "0.003"
    assert [rounded(x) for x in (3851, 1e-9, 2.5e20)] == ["3,851", "10⁻⁹", "2.5×10²⁰"]
