"""VC dimensions and growth functions of rules and tables, against published values and brute force."""

import math
import random
from decimal import Decimal
from itertools import combinations, pairwise

import pytest

from tests.rule_oracles import TEXTBOOK_DIMENSIONS, by_hand, random_rule
from vcexplorer.classes.rules.arguments import ceiling
from vcexplorer.classes.rules.dimension import at_a_glance, find_dimension
from vcexplorer.classes.rules.growth import growth_formula
from vcexplorer.classes.rules.library import named_rules
from vcexplorer.classes.rules.placing import Placer
from vcexplorer.classes.rules.rule import read_rule
from vcexplorer.classes.rules.tables import read_table, shattering
from vcexplorer.classes.rules.verdicts import decide
from vcexplorer.classes.rules.witness import RuleWitness
from vcexplorer.core.errors import Refusal
from vcexplorer.core.jobs import finish
from vcexplorer.geometry.points import labels_of, mask_of


def realised(rule, points):
    return finish(decide(rule, points)).count("realised")


@pytest.mark.parametrize(("text", "expected"), TEXTBOOK_DIMENSIONS.items())
def test_a_textbook_dimension_is_settled_with_a_set_that_checks_by_hand(text, expected):
    found = finish(find_dimension(read_rule(text)))
    assert (found.lower, found.upper, len(found.points)) == (expected,) * 3
    assert all(len(str(value)) <= 5 for point in found.points for value in point)
    verdicts = finish(decide(read_rule(text), found.points))
    for mask in range(1 << expected):
        assert by_hand(RuleWitness.found(verdicts, found.points, mask).to_json(), found.points) == mask


@pytest.mark.parametrize(
    ("text", "inputs", "expected"),
    [("not perceptron", 6, 7), ("not homogeneous", 4, 4), ("not rectangle", 3, 6), ("not disc", 3, 4)],
)
def test_dimensions_with_more_inputs(text, inputs, expected):
    found = finish(find_dimension(read_rule(text, inputs)))
    assert (found.lower, found.upper) == (expected, expected)


def test_a_hard_bracket_narrows_and_holds_the_truth():
    job = find_dimension(read_rule("a <= x + m*y <= b and c <= y - m*x <= d"), 1)
    brackets = [(step.partial.lower, step.partial.upper) for step in job]
    assert brackets[0][0] == 0 and brackets[-1] == (7, 9)
    assert all(before[0] <= after[0] and before[1] >= after[1] for before, after in pairwise(brackets))


def test_the_easier_reason_wins_a_tie():
    assert "left to right" in at_a_glance(read_rule("signed(a <= x <= b)")).upper_reason
    assert "Z3" not in finish(find_dimension(read_rule("x >= a and y >= b"))).upper_reason


def test_no_search_beats_the_arguments():
    chance, tried = random.Random(5), 0
    while tried < 12:
        rule = read_rule(random_rule(chance, curved=True))
        if (most := ceiling(rule).dimension) <= 3:
            tried += 1
            start = ((Decimal(1),) * len(rule.inputs),) * most
            assert finish(Placer(rule).extend(start, 40)) is None, rule.text


@pytest.mark.parametrize("count", [2, 3, 5])
@pytest.mark.parametrize("form", ["{}", "not ({})"])
def test_a_union_of_intervals_that_is_spelled_out_has_twice_their_number(count, form):
    union = " or ".join(f"x in [a{i}, b{i}]" for i in range(count))
    found = finish(find_dimension(read_rule(form.format(union))))
    assert (found.lower, found.upper) == (
        2 * count,
        2 * count,
    ) and "interval of its own" in found.upper_reason


def test_no_rule_on_a_line_has_more_labellings_than_the_arguments_allow():
    chance, points, used = random.Random(2), [(Decimal(x),) for x in range(-2, 4)], 0
    for _ in range(60):
        rule = read_rule(random_rule(chance).replace("y", "x"))
        if len(rule.inputs) == 1:
            used += "interval of its own" in ceiling(rule).reason
            assert realised(rule, points) <= ceiling(rule).growth(6), rule.text
    assert used


@pytest.mark.parametrize("named", named_rules(), ids=lambda named: named.id)
def test_a_named_rule_keeps_within_its_bound_and_meets_its_formula(named):
    rule, chance = read_rule(named.rule), random.Random(0)
    assert rule.text == read_rule(rule.text).text and named.title and named.about.endswith(".")
    # Points close together, and on a falling curve, are the best for each class that has a formula.
    xs = [Decimal(x) / 10_000 for x in sorted(chance.sample(range(1, 3000), 6))]
    points = [(x, Decimal("0.3") - x - x * x / 3 + x**5 / 7) for x in xs]
    if named.id == "unit-discs":
        points = [(x, Decimal(chance.randrange(3000)) / 10_000) for x in xs]
    assert realised(rule, points) <= ceiling(rule).growth(6)
    if formula := growth_formula(rule):
        assert [formula(n) for n in (1, 3, 6)] == [realised(rule, points[:n]) for n in (1, 3, 6)]


def test_a_formula_is_found_whatever_the_letters():
    assert growth_formula(read_rule("signed(intervals:1)"))(10) == 10**2 - 10 + 2
    assert growth_formula(read_rule("not perceptron", 3))(10) == 260
    either = read_rule("either(x >= t, x <= t)")
    assert growth_formula(either)(7) == realised(either, [(Decimal(x),) for x in range(7)]) == 14
    assert growth_formula(read_rule("a*x + b*y >= 0")) is None


def table_of(size, rows):
    return read_table("table:" + ",".join(labels_of(row, size) for row in rows))


@pytest.mark.parametrize("ones", range(7))
def test_tables_of_so_many_ones(ones):
    exactly = finish(shattering(table_of(6, [row for row in range(64) if row.bit_count() == ones])))
    assert exactly.dimension.lower == exactly.dimension.upper == min(ones, 6 - ones)
    at_most = finish(shattering(table_of(6, [row for row in range(64) if row.bit_count() <= ones])))
    assert (at_most.dimension.upper, at_most.shortfall) == (ones, 0)
    assert at_most.table.growth()[5] == sum(math.comb(5, i) for i in range(ones + 1))


@pytest.mark.parametrize("seed", range(10))
def test_a_table_shatters_what_brute_force_says(seed):
    rows = random.Random(seed).choices(range(128), k=3 + 5 * seed)
    subsets = [mask_of(some) for size in range(8) for some in combinations(range(7), size)]
    expected = [s for s in subsets if len({row & s for row in rows}) == 1 << s.bit_count()]
    assert sorted(finish(shattering(table_of(7, rows))).subsets) == sorted(expected)


@pytest.mark.parametrize("text", ["Table: 011, 110", "011\n110\n", "0\t1\t1\r\n1\t1\t0", "0,1,1\n\n1, 1, 0"])
def test_a_table_may_be_pasted(text):
    assert read_table(text).text == "table:011,110"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("table:", "needs a row"),
        ("table:01,2", "'2'"),
        ("table:01,1", "row 2"),
        ("table:" + "1" * 21, "20 digits"),
    ],
)
def test_a_bad_table_is_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_table(text)
