"""The argument from counting to a guarantee, against exact sums, enumeration and its own inequalities."""

import math
from fractions import Fraction
from itertools import pairwise, product

import numpy as np
import pytest

from vcexplorer import algorithm, experiment
from vcexplorer.classes.double_samples import measure_lines
from vcexplorer.classes.population import population
from vcexplorer.classes.registry import CLASS_FAMILIES, parse_class
from vcexplorer.core.errors import Refusal
from vcexplorer.core.jobs import finish
from vcexplorer.experiments.catalogue.union_bound import union_sums
from vcexplorer.experiments.draws import Draws
from vcexplorer.experiments.registry import set_up
from vcexplorer.experiments.runner import measure
from vcexplorer.theory.symmetrisation import Argument


def is_split(pairs, epsilon, noise):
    first, second = (Fraction(sum(map(int, half)), len(pairs)) for half in zip(*pairs, strict=True))
    return abs(first - second) >= Fraction(str(epsilon)) / 2 and bool(noise or first == 0)


def under_every_swap(pairs, epsilon, noise):
    return [is_split(way, epsilon, noise) for way in product(*((pair, pair[::-1]) for pair in pairs))]


@pytest.mark.parametrize(("noise", "epsilon"), [(0, 0.4), (0, 0.7), (0.2, 0.8), (0.3, 0.5)])
def test_the_steps_agree_with_trying_every_swap(noise, epsilon):
    run = algorithm(
        "ghost-sample", hypothesis_class="stump", n=5, noise=noise, epsilon=epsilon, seed=2, swaps=5
    )
    patterns = [list(zip(*each, strict=True)) for each in run[2].picture.patterns.tolist()]
    table, found = np.array([under_every_swap(each, epsilon, noise) for each in patterns]), run.result
    assert len(set(map(tuple, patterns))) == found["patterns"] <= found["growth"]
    assert run[4].picture.chances == pytest.approx(table.mean(axis=1))
    assert found["swaps_that_split"] == table.any(axis=0).sum() > 0
    assert found["split_now"] == table[:, 0b10100].sum()
    assert found["swaps_that_split"] / 32 <= found["union"] + 1e-12
    assert found["likeliest"] <= found["one_pattern_bound"] + 1e-12


@pytest.mark.parametrize("noise", [0, 0.25])
def test_each_measured_line_is_what_a_plain_count_gives(noise):
    world, uniform = finish(population(parse_class("ray"))), Draws(1, 0, 25, 4).uniform(5)
    found = measure_lines(world, Argument(4, 0.5, noise > 0), noise, uniform)
    for run in range(25):
        places, labels = world.examples(uniform[:2, run], uniform[2:4, run], noise)
        patterns, misled = set(), False
        for hypothesis in world.labels:
            wrong = hypothesis[places] != labels
            truth = np.where(hypothesis == world.target, noise, 1 - noise).mean()
            misled |= abs(truth - wrong[0].mean()) >= 0.5 and bool(noise or not wrong[0].any())
            patterns.add(tuple(zip(*wrong.tolist(), strict=True)))
        table = np.array([under_every_swap(each, 0.5, noise) for each in patterns])
        swap = int("".join("01"[int(coin < 0.5)] for coin in uniform[4, run]), 2)
        expected = misled, table[:, 0].any(), table[:, swap].any(), table.mean(axis=1).sum(), len(patterns)
        assert [float(each[run]) for each in found.values()] == pytest.approx(list(map(float, expected)))


@pytest.mark.parametrize("name", ["perceptron", "intervals:1"])
@pytest.mark.parametrize(
    ("noise", "epsilon", "n"), [(0, 0.3, 10), (0, 0.2, 40), (0.2, 0.3, 23), (0.2, 0.4, 90)]
)
def test_each_inequality_of_the_proof_holds_as_measured(name, noise, epsilon, n):
    setup = set_up(
        "ghost-sample", {"noise": noise, "epsilon": epsilon}, sizes=n, n=n, runs=400, hypothesis_class=name
    )
    lines = setup.experiment.cards(setup, {}, finish(measure(setup))[n])[0].content.lines
    sizes = [0 if line.log10 is None else 10**line.log10 for line in lines]
    # Lines 2 and 3 are equal, and each is twice a share of 400 runs, with a standard error of 0.05 at most.
    assert sizes[0] <= sizes[1] == pytest.approx(sizes[2], abs=0.2)
    assert all(before <= after for before, after in pairwise(sizes[2:]))
    growth = {"perceptron": 4 * n * n - 2 * n + 2, "intervals:1": math.comb(2 * n + 1, 2) + 1}[name]
    tail = 2 * math.exp(-n * epsilon**2 / 8) if noise else 2 ** (-n * epsilon / 2)
    assert sizes[-1] == pytest.approx(2 * growth * tail)
    assert [line.text.startswith(("≈", "0 in")) for line in lines] == [True] * 5 + [False]


@pytest.mark.parametrize(("noise", "epsilon", "fewest"), [(0.1, 0.5, 8), (0, 0.2, 10), (0, 0.3, 7)])
def test_the_lemma_is_not_shown_outside_its_range(noise, epsilon, fewest):
    for n in (fewest - 1, fewest):
        run = algorithm("ghost-sample", n=n, noise=noise, epsilon=epsilon)
        assert (r"\le" in run.progress(6).content.lines[1].latex) == run.applies == (n == fewest)
    setup = set_up("ghost-sample", {"noise": noise, "epsilon": epsilon}, sizes=[fewest - 1, fewest], runs=2)
    ghost = setup.experiment.cards(setup, {"all": finish(measure(setup))}, {})[1].chart.series[1]
    assert ghost.x.tolist() == [fewest]


@pytest.mark.parametrize("epsilon", [0.1, 0.35, 0.95])
def test_without_noise_half_of_all_ghosts_do_expose_a_bad_hypothesis(epsilon):
    fewest = Argument(1, epsilon, False).fewest
    for n in range(fewest, fewest + 40):
        missed = range(Argument(n, epsilon, False).wide)
        assert sum(math.comb(n, k) * epsilon**k * (1 - epsilon) ** (n - k) for k in missed) <= 0.5


@pytest.mark.parametrize(
    "name", [*(each.default().id for each in CLASS_FAMILIES.values()), "a <= x <= a + 1"]
)
def test_every_class_goes_through_the_steps_or_says_why_not(name):
    chosen = parse_class(name)
    try:
        run = algorithm("ghost-sample", hypothesis_class=name, noise=0.1, n=8)
    except Refusal:
        assert chosen.has_margin or 2 not in chosen.input_counts or name in ("conjunction", "parity")
    else:
        assert len(list(run)) == 7 and 1 < run.result["patterns"] <= run.result["growth"]


def test_a_class_is_refused_where_it_would_be_ignored_or_cannot_be_drawn():
    with pytest.raises(Refusal, match="takes no class"):
        experiment("union-bound", hypothesis_class="ray")
    with pytest.raises(Refusal, match="one or two inputs"):
        experiment("ghost-sample", hypothesis_class="x + y + z >= a")


@pytest.mark.parametrize(("n", "epsilon"), [(20, "0.25"), (7, "0.3"), (1, "0.5")])
def test_the_union_bound_is_a_sum_of_exact_binomial_tails(n, epsilon):
    errors = [Fraction(min(j, 16 - j), 8) for j in range(16)]
    exact = sum(
        math.comb(n, k) * p**k * (1 - p) ** (n - k)
        for p in errors
        for k in range(n + 1)
        if abs(Fraction(k, n) - p) >= Fraction(epsilon)
    )
    assert union_sums(n, float(epsilon))[3] == pytest.approx(float(exact))


def test_the_lines_mislead_and_bunch_as_plain_geometry_says():
    setup, draws = set_up("union-bound", {"lines": 32}), Draws(0, 0, 60, 12)
    found, turns = finish(setup.experiment.trials(setup, draws)), np.arange(32) / 32
    for run, places in enumerate(draws.uniform(2)[0]):
        wrong = (np.sin(2 * np.pi * (places - turns[:, None])) > 0) != (places < 0.5)
        gaps = np.abs(wrong.mean(axis=1) - 2 * np.minimum(turns, 1 - turns))
        assert found["misled"][run] == (gaps >= 0.25 - 1e-9).any()
        assert found["patterns"][run] == len(np.unique(wrong, axis=0))


def test_the_growth_function_in_place_of_the_count_makes_a_false_promise():
    (row,) = experiment("tempting-shortcut", sizes=12, runs=300).rows
    assert row.means["shortcut"] == pytest.approx(2 * 2**12 * math.exp(-24 * 0.49))
    assert row.means["shortcut"] < 0.07 and row.failed == 1
    assert row.means["ghost_error"] == pytest.approx(row.mean, abs=0.02)


def test_the_three_properties_hold_together_or_fail_together():
    finite, infinite = (
        experiment("fundamental-theorem", learner, 1000, 40).rows[0].means
        for learner in ("finite", "infinite")
    )
    assert finite["largest_gap"] < 0.06 and finite["excess"] < 0.01
    # The nearest example's label has error 2η(1 − η) in the limit (Cover and Hart 1967).
    assert infinite["excess"] == pytest.approx(2 * 0.2 * 0.8 - 0.2, abs=0.01)
    assert infinite["largest_gap"] == pytest.approx(0.8) and infinite["training_error"] == 0
