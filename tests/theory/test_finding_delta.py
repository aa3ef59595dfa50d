"""Every bound solved for δ, and the working that is shown for each answer."""

import math
import random
import re
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest

import vcexplorer
from vcexplorer.classes.registry import parse_class
from vcexplorer.scene.bounds import BoundsSection
from vcexplorer.theory.bounds import BOUNDS
from vcexplorer.theory.curves import chart, variables
from vcexplorer.theory.record import LEAST_RISK
from vcexplorer.theory.settings import SETTINGS
from vcexplorer.theory.working import substituted, working

SAMPLE = [id for id, setting in SETTINGS.items() if setting.kind == "sample"]
SOLVABLE = {
    id
    for id, bound in BOUNDS.items()
    if bound.settings[0] in SAMPLE and bound.direction in ("upper", "lower")
}
CLASSES = [
    ("perceptron", {"functions": "space", "holds_best": True}),
    ("rectangle", {"functions": "finite", "train_error": 0.001}),
    ("net:2", {"source": "finite", "preset": "conjunctions", "inputs": 5}),
]


def questions(seed):
    rng = random.Random(seed)
    for name, fields in CLASSES:
        for setting in SAMPLE:
            numbers = {"epsilon": rng.choice([0.005, 0.01, 0.1]), "delta": 10 ** rng.uniform(-8, -2)}
            if name == "perceptron":
                numbers["epsilon"] = 0.01  # within the range of every lower bound
            yield BoundsSection(setting=setting, **numbers, **fields).question(parse_class(name))


def asking(question, ask, **numbers):
    return replace(question, ask=ask, problem=replace(question.problem, **numbers))


@pytest.mark.parametrize("seed", range(2))
def test_each_bound_comes_back_from_delta_on_its_safe_side(seed):
    seen = set()
    for question in questions(seed):
        delta, epsilon = question.problem.delta, question.problem.epsilon
        for id, answer in question.answers.items():
            if id not in SOLVABLE or not answer.value:
                continue
            seen.add(id)
            bound, upper = answer.bound, answer.bound.direction == "upper"
            n = float(answer.value if upper else answer.value - 1)
            found = asking(question, "delta", n=n).answer(id).value
            if not upper:
                # One example too few rules out this δ, and the δ found is ruled out too.
                assert found >= delta * (1 - 1e-6), id
                assert asking(question, "n", delta=found).answer(id).value > n, id
                continue
            assert found <= delta * (1 + 1e-6), id
            back = asking(question, "epsilon", n=n, delta=found).answer(id).value
            assert back <= epsilon * (1 + 1e-9), id
            if found > LEAST_RISK and bound.error:
                assert asking(question, "epsilon", n=n, delta=found * 0.99).answer(id).value > epsilon, id
            elif found > LEAST_RISK:
                assert asking(question, "n", delta=found * 0.99).answer(id).value > n, id
    assert seen == SOLVABLE


def test_delta_matches_the_closed_forms():
    finite = vcexplorer.bounds(hypotheses=1000, epsilon=0.1, n=10_000).bounds
    assert finite["hoeffding"].delta == pytest.approx(2000 * math.exp(-200), rel=1e-9, abs=0)
    assert finite["finite-consistent"].delta == LEAST_RISK
    plane = vcexplorer.bounds("perceptron", epsilon=0.1, n=20_000).bounds
    assert plane["vc"].delta == pytest.approx(4 * (40_000**2 - 40_000 + 2) * math.exp(-25), rel=1e-9)
    n, bad = 470, 95
    tail = Fraction(math.comb(5 * n - bad, n), math.comb(5 * n, n))
    exact = 4 * (25 * n * n - 5 * n + 2) * tail
    found = vcexplorer.bounds("perceptron", epsilon=0.05, n=n).bounds["hypergeometric"].delta
    assert exact <= found <= exact * (1 + 1e-9)


def test_no_delta_is_given_outside_a_range():
    found = vcexplorer.bounds("perceptron", epsilon=0.6, n=2).bounds
    assert found["blumer-lower"] == {"not_applicable": "Needs ε < ½."}
    assert found["vapnik"] == {"not_applicable": "Needs n ≥ VCdim."}
    assert (found["vc"].delta, found["vc"].vacuous) == (1, True)
    assert "not_applicable" in found["rule-of-thumb"]
    assert 0 < vcexplorer.bounds("perceptron", epsilon=0.001, n=1).bounds["ab-lower"].delta < 0.25


@pytest.mark.parametrize("setting", SAMPLE)
def test_delta_can_be_plotted_on_every_question(setting):
    section = BoundsSection(setting=setting, ask="delta", epsilon=0.01, functions="space")
    question = section.question(parse_class("net:2"))
    for variable in variables(question):
        plotted = chart(question, variable, section.shown)
        assert plotted.series and all(np.nanmax(each.y) <= 1 for each in plotted.series)


def by_calculator(text):
    text = re.sub(
        r"10([⁻⁰¹²³⁴-⁹]+)\)",
        lambda m: f"10**{m[1].translate(str.maketrans('⁻⁰¹²³⁴⁵⁶⁷⁸⁹', '-0123456789'))})",
        text,
    )
    for sign, python in zip(
        "·×−²^√₂⌊⌋", ["*", "*", "-", "**2", "**", "sqrt", "2", "floor(", ")"], strict=True
    ):
        text = text.replace(sign, python)
    return eval(text, vars(math) | {"ln": math.log, "C": math.comb})


@pytest.mark.parametrize("ask", ["n", "epsilon", "delta"])
def test_the_working_gives_its_number_when_typed_into_a_calculator(ask):
    seen = set()
    for question in questions(0):
        for n in (3000.0, 1e9):
            asked = asking(question, ask, n=n)
            for id, answer in asked.answers.items():
                assert all(working(asked, answer))
                if not answer.vacuous and (filled := substituted(asked, answer)):
                    seen.add(id)
                    assert by_calculator(filled[1]) == pytest.approx(filled[2], rel=1e-3), (id, filled)
    assert ask != "n" or seen == SOLVABLE - {"hypergeometric"} | {"rule-of-thumb"}


@pytest.mark.parametrize("ask", ["n", "epsilon", "delta"])
@pytest.mark.parametrize("setting", ["consistent", "error", "gap", "excess"])
def test_a_curve_against_the_dimension_passes_through_each_answer(setting, ask):
    def section(vc):
        return BoundsSection(setting=setting, ask=ask, source="vc", vc=vc, n=20_000, epsilon=0.2)

    chosen = parse_class("perceptron")
    plotted = chart(section(3).question(chosen), "vc", section(3).shown)
    assert plotted.series
    for series in plotted.series:
        answers = section(12).question(chosen).answers.values()
        answer = next(each for each in answers if series.id == each.bound.id)
        value = np.nan if answer.vacuous and ask != "delta" else max(answer.value, LEAST_RISK)
        assert series.y[11] == pytest.approx(value, rel=0.02, abs=0, nan_ok=True)
