"""Rademacher complexity, bias and variance, Cover's count, random targets and margins, against oracles."""

from itertools import product
from math import comb, log, sqrt

import numpy as np
import pytest
from scipy.optimize import linprog

from vcexplorer import experiment
from vcexplorer.core.charts import Chart
from vcexplorer.core.jobs import finish
from vcexplorer.experiments.catalogue import bias_variance, cover
from vcexplorer.experiments.draws import Draws
from vcexplorer.experiments.registry import EXPERIMENTS, set_up
from vcexplorer.experiments.runner import measure


def exact_rademacher(n, intervals):
    signs = np.array(list(product((-1, 1), repeat=n)))
    starts = (np.diff(signs, prepend=-1) > 0).sum(axis=1)
    return (signs @ signs[starts <= intervals].T).max(axis=1).mean() / n


@pytest.mark.parametrize("intervals", [1, 2])
def test_the_estimate_of_rademacher_complexity_agrees_with_trying_all_signs(intervals):
    exact = exact_rademacher(10, intervals)
    (row,) = experiment("rademacher", sizes=[10], runs=4000, intervals=intervals).rows
    assert row.mean == pytest.approx(exact, abs=0.012)
    growth = sum(comb(10, i) for i in range(2 * intervals + 1))
    assert exact <= row.means["massart"] == pytest.approx(min(1, sqrt(2 * log(growth) / 10)))


def test_only_the_corrected_estimate_enters_the_guarantee():
    exact = exact_rademacher(10, 1)
    rows = [experiment("rademacher", None, [10], 5, seed, intervals=1).rows[0] for seed in range(60)]
    assert sum(row.mean < exact for row in rows) > 15
    assert all(row.means["corrected"] >= exact for row in rows)
    means = rows[0].means
    assert means["guaranteed_gap"] == pytest.approx(means["corrected"] + 3 * sqrt(log(2 / 0.025) / 20))


@pytest.mark.parametrize(
    ("learner", "bias", "variance"),
    [("constant", 0.5, 0.25), ("line", 0.21, 1.67), ("origin-line", 0.27, 0.24)],
)
def test_two_examples_of_the_sine_give_the_known_bias_and_variance(learner, bias, variance):
    (row,) = experiment("bias-variance", learner, [2], 20_000).to_json()["rows"]
    assert row["bias"] == row["means"]["bias"] == pytest.approx(bias, abs=0.01)
    assert row["variance"] == pytest.approx(variance, rel=0.04)


def test_bias_and_variance_agree_with_fitting_each_sample_and_integrating():
    setup = set_up(
        "bias-variance", {"noise": 0.3, "degree": 3}, learner="polynomial", sizes=[12], n=12, runs=80
    )
    grid = (np.arange(2000) + 0.5) / 1000 - 1
    samples = zip(*bias_variance.sample(Draws(0, 0, 80, 12), 0.3), strict=True)
    fits = np.array([np.polyval(np.polyfit(x, y, 3), grid) for x, y in samples])
    bias, variance = np.mean((fits.mean(axis=0) - np.sin(np.pi * grid)) ** 2), fits.var(axis=0).mean()
    (row,) = experiment("bias-variance", "polynomial", [12], 80, noise=0.3, degree=3).rows
    expected = pytest.approx([bias + variance + 0.09, bias, variance], rel=1e-3)
    assert [row.mean, row.bias, row.variance] == expected
    by_degree = setup.experiment.cards(setup, {}, finish(measure(setup))[12])[1].chart
    assert [series.y[3] for series in by_degree.series] == expected


def test_a_bias_that_wild_fits_swamp_is_left_out_of_the_chart():
    setup = set_up("bias-variance", {"noise": 0.3}, sizes=[12], n=12, runs=500)
    _, bias, _ = setup.experiment.cards(setup, {}, finish(measure(setup))[12])[1].chart.series
    assert bias.y[:2] == pytest.approx([0.5, 0.2], abs=0.02) and np.isnan(bias.y[-1])


@pytest.mark.parametrize(("inputs", "runs"), [(1, 400), (2, 400), (10, 200), (50, 50)])
def test_the_separable_share_follows_covers_formula(inputs, runs):
    sizes = [inputs + 1, 2 * inputs + 2, 3 * inputs + 3]
    exact = [2 * sum(comb(n - 1, i) for i in range(inputs + 1)) / 2**n for n in sizes]
    assert exact[:2] == [1, 0.5] and cover.separable_share(sizes, inputs) == pytest.approx(exact)
    for row, share in zip(experiment("cover", None, sizes, runs, inputs=inputs).rows, exact, strict=True):
        assert abs(row.mean - share) <= 4 * sqrt(share * (1 - share) / runs)
    assert sizes[1] in set_up("cover", {"inputs": inputs}).sizes


@pytest.mark.parametrize("solver", ["working", "giving up", "wrong"])
def test_each_verdict_is_that_of_a_linear_program_whatever_the_quick_solver_does(solver, monkeypatch):
    def broken(matrix, _, maxiter):
        if solver == "giving up":
            raise RuntimeError("Maximum number of iterations reached.")
        return 1.0 * (np.arange(matrix.shape[1]) < len(matrix)), 0.0

    if solver != "working":
        monkeypatch.setattr("scipy.optimize.nnls", broken)
    setup, draws = set_up("cover", {"inputs": 3}), Draws(0, 0, 30, 8)
    expected = [
        linprog(
            np.zeros(4), np.c_[x, np.ones(8)] * (1 - 2 * y[:, None]), -np.ones(8), bounds=(None, None)
        ).success
        for x, y in zip(*cover.sample(draws, 3), strict=True)
    ]
    assert finish(setup.experiment.trials(setup, draws))["separable"].tolist() == expected
    assert 5 < sum(expected) < 25


def test_a_random_target_gives_the_perceptron_rule_its_known_errors():
    few, many = experiment("study-case", "perceptron", [10, 100], 400, target="random").rows
    assert few.mean == pytest.approx(0.11, abs=0.02) and many.mean == pytest.approx(0.013, abs=0.003)
    setups = [set_up("study-case", {"target": "random"}, run=run) for run in (1, 2)]
    first, second = (finish(each.experiment.trial(each)).picture.paths("target") for each in setups)
    assert first != second
    with pytest.raises(ValueError, match="random, or four numbers"):
        set_up("study-case", {"target": "randm"})


def test_in_one_chart_the_margin_guarantee_overtakes_the_vc_guarantee_and_both_hold():
    setup = set_up("margin-inputs")
    vc, margin, true = (series.y for series in finish(setup.experiment.trial(setup)).card.chart.series)
    assert true[0] < vc[0] < margin[0] == margin[-1] < 0.5 and vc[-1] == 1 and (np.diff(vc) >= 0).all()


@pytest.mark.parametrize("name", EXPERIMENTS)
def test_no_chart_opens_with_more_than_three_curves(name):
    setup = set_up(name)
    cards = filter(None, [finish(setup.experiment.trial(setup)).card, *setup.experiment.cards(setup, {}, {})])
    for card in (card for card in cards if isinstance(card.content, Chart)):
        assert (
            sum(bool(one.name) and not one.advanced and one.stroke != "none" for one in card.chart.series)
            <= 3
        )
