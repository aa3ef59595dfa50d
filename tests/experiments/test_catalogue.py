"""Each experiment against sampling, brute force or published values."""

from fractions import Fraction
from itertools import combinations_with_replacement, product

import numpy as np
import pytest
from scipy import stats

from vcexplorer import experiment
from vcexplorer.classes.nets.batched import VotingNets
from vcexplorer.core.jobs import finish
from vcexplorer.experiments import noisy_intervals
from vcexplorer.experiments.catalogue import (
    convexity,
    covering,
    label_noise,
    margin,
    rectangle,
    regression,
    structural_risk,
    two_gaussians,
    version_space,
)
from vcexplorer.experiments.distributions import DISTRIBUTIONS
from vcexplorer.experiments.draws import Draws
from vcexplorer.experiments.registry import set_up
from vcexplorer.geometry.areas import sides

FRESH = Draws(99, 0, 1, 100_000)  # test examples that no learner has seen


def batch(name, n, runs, learner=None, **settings):
    setup = set_up(name, settings, learner=learner)
    return finish(setup.experiment.trials(setup, Draws(0, 0, runs, n)))


def shown(name, n=None, **settings):
    setup = set_up(name, settings, n=n)
    return finish(setup.experiment.trial(setup))


def test_the_study_case_defaults_to_the_settings_of_the_lecture_notes():
    svm, rule = set_up("study-case"), set_up("study-case", learner="perceptron")
    assert (svm.sizes, svm.runs) == (tuple(range(10, 151, 5)), 200)
    assert (rule.sizes, rule.runs) == (tuple(range(10, 151, 10)), 25)


@pytest.mark.parametrize(("n", "mean", "deviation"), [(50, 0.0220, 0.0176), (150, 0.0071, 0.0057)])
def test_the_widest_margin_line_has_the_known_mean_error(n, mean, deviation):
    errors = batch("study-case", n, 6000)["error"]
    assert errors.mean() == pytest.approx(mean, abs=4 * deviation * (2 / 6000) ** 0.5)
    assert errors.std() == pytest.approx(deviation, rel=0.08)


@pytest.mark.parametrize("distribution", DISTRIBUTIONS)
@pytest.mark.parametrize("learner", ["svm", "perceptron"])
def test_the_error_of_a_line_agrees_with_sampling(distribution, learner):
    run = batch("study-case", 6, 12, learner, distribution=distribution, target=(0.1, 0.4, 0.9, 0.6))
    x, y = DISTRIBUTIONS[distribution].sample(FRESH.uniform(2))
    sampled = (sides(run["_line"], x, y) != (y >= 0.375 + x / 4)).mean(axis=1)
    assert run["error"] == pytest.approx(sampled, abs=0.006)


def test_error_depends_on_the_distribution():
    uniform, apart = (
        batch("study-case", 30, 200, distribution=name)["error"] for name in ("uniform", "apart")
    )
    assert apart.mean() < uniform.mean() / 20


def test_runs_that_hit_the_cap_are_counted_and_stay_in_the_mean():
    run = batch("study-case", 100, 50, "perceptron", updates=30)
    (row,) = experiment("study-case", "perceptron", [100], 50, updates=30).rows
    assert 0 < row.unconverged == np.sum(run["training_error"] > 0) < 50
    assert row.mean == pytest.approx(run["error"].mean())


@pytest.mark.parametrize("distribution", DISTRIBUTIONS)
def test_the_error_of_a_rectangle_agrees_with_sampling(distribution):
    run = batch("rectangle", 4, 20, distribution=distribution)
    x, y = DISTRIBUTIONS[distribution].sample(FRESH.uniform(2))
    left, bottom, right, top = run["_box"].T[..., None]
    learned, target = (
        (left <= x) & (x <= right) & (bottom <= y) & (y <= top),
        (abs(x - 0.5) <= 0.35) & (abs(y - 0.5) <= 0.3),
    )
    assert run["error"] == pytest.approx((learned != target).mean(axis=1), abs=0.006)


@pytest.mark.parametrize("distribution", DISTRIBUTIONS.values())
def test_each_strip_holds_a_quarter_of_epsilon(distribution):
    x, y = distribution.sample(FRESH.uniform(2))
    for left, bottom, right, top in rectangle.side_strips(
        np.array([0.15, 0.2, 0.85, 0.8]), distribution, 0.05
    ):
        assert np.mean((left <= x) & (x <= right) & (bottom <= y) & (y <= top)) == pytest.approx(
            0.05, abs=0.003
        )


def test_a_literal_survives_exactly_if_no_positive_example_contradicts_it():
    inputs = [[i >> k & 1 for k in range(5)] for i in (Draws(0, 0, 1, 12).uniform(1)[0, 0] * 32).astype(int)]
    positives = np.array([bits for bits in inputs if not bits[0] and bits[2]])
    kept = [bool((positives[:, k] == value).all()) for k in range(5) for value in (1, 0)]
    tiles = shown("conjunction", 12, variables=5).picture.groups[-1][1]
    assert ["struck" not in tile.state for tile in tiles] == kept
    assert [tile.text for tile in tiles if tile.state == "right"] == ["¬x₁", "x₃"]
    assert batch("conjunction", 12, 1, variables=5)["error"][0] == 1 / 4 - 2.0 ** -sum(kept)


def test_clause_elimination_learns_a_three_term_dnf_exactly():
    assert batch("three-term-dnf", 5, 20)["error"].min() > 0
    assert batch("three-term-dnf", 1000, 20)["error"].max() == 0
    assert batch("three-term-dnf", 15, 20)["training_error"].max() == 0


def test_the_version_space_is_what_trying_every_line_finds_and_only_shrinks():
    lines, target, errors = version_space.finite_class("1000")
    run, larger = batch("version-space", 15, 10), batch("version-space", 16, 10)
    for x, y, count, worst in zip(
        *Draws(0, 0, 10, 15).uniform(2), run["survivors"], run["error"], strict=True
    ):
        fits = (sides(lines.reshape(-1, 3), x, y) == sides(target, x, y)).all(axis=1)
        assert (count, worst) == (fits.sum(), errors.ravel()[fits].max())
    assert (larger["survivors"] >= 1).all() and (larger["survivors"] <= run["survivors"]).all()


def test_the_error_of_intervals_agrees_with_sampling():
    ends, target = np.array([0.0, 0.1, 0.25, 0.5, 0.95, 0.95]), structural_risk.TARGET
    x, labels = noisy_intervals.sample(FRESH, target, 0.2)
    sampled = np.mean(((x <= 0.1) | (abs(x - 0.375) <= 0.125)) != labels)
    assert noisy_intervals.true_error(ends, target, 0.2) == pytest.approx(sampled, abs=0.005)


def test_the_largest_gap_is_what_trying_every_interval_finds():
    x, labels = noisy_intervals.sample(Draws(1, 0, 15, 8), label_noise.TARGET, 0.2)
    for xs, ones, gap in zip(x, labels, label_noise.largest_gaps(x, labels, 0.2), strict=True):
        places = np.sort([*(xs - 1e-9), *(xs + 1e-9), *np.linspace(0, 1, 21)])
        ends = np.array(list(combinations_with_replacement(places, 2)))
        training = (((ends[:, :1] < xs) & (xs < ends[:, 1:])) != ones).mean(axis=1)
        assert gap == pytest.approx(
            (noisy_intervals.true_error(ends, label_noise.TARGET, 0.2) - training).max()
        )


@pytest.mark.parametrize(("name", "best"), [("label-noise", 0.15), ("two-gaussians", 0.193238)])
def test_training_and_true_error_meet_at_the_best_error(name, best):
    small, large = experiment(name, sizes=[20, 2000], runs=60).rows
    assert small.means["training_error"] + 0.03 < best < small.mean - 0.03
    assert [large.means["training_error"], large.mean] == pytest.approx([best, best], abs=0.005)
    assert large.mean - large.means["excess"] == pytest.approx(best, abs=1e-6)


def test_the_error_of_a_discriminant_agrees_with_sampling():
    points, labels = two_gaussians._sample(set_up("two-gaussians"), Draws(0, 0, 5, 12))
    weights, bias = two_gaussians.discriminants(points, labels)
    rng = np.random.default_rng(0)
    fresh, ones = rng.normal(size=(100_000, 7)), rng.random(100_000) < 0.5
    fresh[:, 0] += (ones - 0.5) * 3**0.5
    sampled = ((fresh @ weights.T + bias >= 0) != ones[:, None]).mean(axis=0)
    assert batch("two-gaussians", 12, 5)["error"] == pytest.approx(sampled, abs=0.006)


def test_a_real_sine_fits_the_sample_and_has_the_reported_error():
    exponents = (Draws(0, 0, 1, 30).uniform(1)[0, 0] * 100).astype(int).tolist()
    turns = sum(Fraction(1, 2 ** (i + 1)) for i in {i for i in exponents if i < 50}) + Fraction(1, 2**101)
    wrong = [(turns * 2**i % 1 <= Fraction(1, 2)) != (i >= 50) for i in range(100)]
    assert not any(wrong[i] for i in exponents)
    assert batch("sine", 30, 1, support=100)["error"][0] == sum(wrong) / 100


def test_the_sine_does_not_learn_where_the_ray_does():
    assert batch("sine", 1000, 20)["error"].min() > 0.499
    assert batch("sine", 1000, 20, "ray")["error"].mean() < 0.003


def test_coin_tosses_are_fitted_as_often_as_the_growth_function_says():
    assert batch("falsifiability", 6, 200)["fitted"].all()
    assert batch("falsifiability", 10, 4000)["fitted"].mean() == pytest.approx(848 / 1024, abs=0.02)


def test_the_error_of_a_net_agrees_with_sampling():
    fits = finish(structural_risk.EXPERIMENTS[1].fit(Draws(0, 0, 4, 60), 0.1))
    x, y, labels = structural_risk._plane_sample(FRESH, 0.1)
    for k in range(6):
        net = VotingNets(fits[f"units {k}"], fits["quorums"][:, k])
        assert fits["true"][:, k] == pytest.approx((net.predict(x, y) != labels).mean(axis=1), abs=0.006)


def test_no_penalty_overfits_the_safe_one_underfits_and_plenty_of_data_finds_the_target():
    def usual_choice(n, **settings):
        return 1 + batch("srm-intervals", n, 40, **settings)["_chosen"].sum(axis=0).argmax()

    assert usual_choice(200, penalty=0) == 12
    assert usual_choice(100, bound="vc") == 1
    assert usual_choice(2000) == 3


def test_a_vacuous_guarantee_and_an_approximate_minimiser_are_called_so():
    small, large = shown("srm-nets", 20, bound="vc"), shown("srm-intervals", 5000)
    assert "vacuous" in small.card.note and "approximate" in small.caption
    assert "vacuous" not in large.card.note and "exact" in large.caption
    assert "no guarantee" in shown("srm-intervals", penalty=0.3).card.note


@pytest.mark.parametrize("name", ["rare-points", "one-rare-point", "biased-coins", "one-biased-coin"])
def test_a_hard_distribution_defeats_the_best_learner_below_its_term(name):
    setup = set_up(name)
    below, far_above = experiment(name, sizes=[int(setup.experiment.term(setup)) - 1, 10_000], runs=300).rows
    assert below.failed > setup["delta"] >= far_above.failed


def test_the_simplest_hard_distributions_fail_as_often_as_they_should():
    assert experiment("one-rare-point", sizes=20, runs=10_000).rows[0].failed == pytest.approx(
        0.95**20, abs=0.02
    )
    misled = stats.binom.cdf(30, 61, 0.55)
    assert experiment("one-biased-coin", sizes=61, runs=10_000).rows[0].failed == pytest.approx(
        misled, abs=0.02
    )


def test_margin_errors_are_the_least_over_the_lines_and_true_errors_agree_with_sampling():
    draws = Draws(0, 0, 1, 80)
    fits, (x, y, labels) = finish(margin._fit(draws, 0.1)), margin.sample(draws, 0.1)
    margins = (margin.LINES[:, :1] * x + margin.LINES[:, 1:2] * y) * np.where(labels, 1, -1)
    assert fits["training"][0].tolist() == [(margins < gamma).mean(axis=1).min() for gamma in margin.MARGINS]
    x, y, labels = margin.sample(FRESH, 0.1)
    assert np.hypot(x, y).max() <= 1
    sampled = (sides(margin.LINES[fits["line"][0]], x, y) != labels).mean(axis=1)
    assert fits["true"][0] == pytest.approx(sampled, abs=0.005)


def test_a_larger_penalty_chooses_a_wider_margin():
    narrow, wide = (batch("margin", 500, 10, penalty=c)["margin"] for c in (0.1, 1))
    assert (narrow < wide).all()


@pytest.mark.parametrize(("distance", "n"), list(product(["max", "rms", "mean"], [2, 9])))
def test_greedy_covers_lie_between_the_packings_and_under_the_bounds(distance, n):
    run = Draws(0, 0, 1, n)
    values = covering.ENDS @ np.vstack([1 - run.uniform(1)[0], run.uniform(1)[0]])
    gaps = np.abs(values[:, None] - values)
    direct = {"max": gaps.max(2), "rms": np.sqrt((gaps**2).mean(2)), "mean": gaps.mean(2)}[distance]
    assert np.allclose(covering.distances(run, distance), direct)
    packing, cover, doubled, *bounds = (
        one.y for one in shown("covering", n, distance=distance).card.chart.series
    )
    assert (doubled <= cover).all() and (cover <= packing).all()
    assert len(bounds) == 1 + (distance == "mean")
    assert (cover <= bounds[0]).all() and all((packing <= bound).all() for bound in bounds[1:])


def test_regression_agrees_with_polyfit_and_with_sampling():
    draws = Draws(0, 0, 1, 40)
    fits, ((x,), (y,)) = finish(regression._fit(draws, 0.2)), regression.sample(draws, 0.2)
    fresh_x, fresh_y = regression.sample(FRESH, 0.2)
    assert 0 <= fresh_y.min() < fresh_y.max() <= 1
    for degree in (0, 3, 9):
        fitted = np.polynomial.Polynomial.fit(x, y, degree)
        assert fits["training"][0, degree] == pytest.approx(np.mean((fitted(x).clip(0, 1) - y) ** 2))
        assert fits["true"][0, degree] == pytest.approx(
            np.mean((fitted(fresh_x).clip(0, 1) - fresh_y) ** 2), rel=0.03
        )


def test_the_default_penalty_on_the_degree_beats_none():
    assert (
        batch("regression", 20, 100)["error"].mean()
        < 0.8 * batch("regression", 20, 100, penalty=0)["error"].mean()
    )


@pytest.mark.parametrize(
    ("learner", "at_101", "slope"), [("convex", 0.00247525, -1), ("non-convex", 0.01685, -0.5)]
)
def test_the_worst_coin_has_the_known_excess_and_rate(learner, at_101, slope):
    assert convexity.worst_coin(learner, 101)[1] == pytest.approx(at_101, rel=1e-3)
    assert np.log10(
        convexity.worst_coin(learner, 9999)[1] / convexity.worst_coin(learner, 999)[1]
    ) == pytest.approx(slope, abs=0.01)
    assert batch("convexity", 101, 10_000, learner)["excess"].mean() == pytest.approx(at_101, rel=0.07)


@pytest.mark.parametrize("n", [1, 2, 7, 50, 1000])
def test_no_coin_is_worse_for_the_non_convex_class(n):
    p = np.linspace(0, 1, 4001)
    says_one = stats.binom.sf((n - 1) // 2, n, p)
    worst = (np.abs(1 - 2 * p) * np.where(p < 0.5, says_one, 1 - says_one)).max()
    assert convexity.worst_coin("non-convex", n)[1] == pytest.approx(worst, rel=1e-3)
