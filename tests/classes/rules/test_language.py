"""Reading rules: what is understood, what is refused and where, and that nothing else can happen."""

import random
from fractions import Fraction

import pytest

from tests.rule_oracles import by_hand, random_rule
from vcexplorer.classes.rules.instance import Instance
from vcexplorer.classes.rules.library import named_rules
from vcexplorer.classes.rules.rule import read_rule
from vcexplorer.classes.rules.syntax import Mistake
from vcexplorer.classes.rules.writing import readable
from vcexplorer.core.typesetting import typeset


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("a≤x≤a+1 ∨ x⩾a+2", "a <= x <= a + 1 or x >= a + 2"),
        ("x ∈ [a, b] and 2y in (c, c + 1]", "a <= x <= b and c < 2*y <= c + 1"),
        ("x ∉ [a, b)", "not (a <= x < b)"),
        ("x²+y² ≤ r**2", "x^2 + y^2 <= r^2"),
        ("2x − 3y = a", "2*x - 3*y == a"),
        ("|x − a| + 2|y| < r", "abs(x - a) + 2*abs(y) < r"),
        ("||x| - a| <= |-b|", "abs(abs(x) - a) <= abs(-b)"),
        ("ax + by + cxy ≥ 0", "a*x + b*y + c*x*y >= 0"),
        ("w₁x₁ + w_2 x_{2} ≠ θ", "w1*x1 + w2*x2 != θ"),
        ("(x − x₀)² + (y − y_0)² ≤ r²", "(x - x0)^2 + (y - y0)^2 <= r^2"),
        ("|x - X| < π₁", "abs(x - X) < π1"),
        ("theta x > θ", "theta*x > theta"),
        ("ax^2y > (x-a)(x-b)", "a*x^2*y > (x - a)*(x - b)"),
        ("-x^2 > (-x)^2 - -a", "-x^2 > (-x)^2 - (-a)"),
        ("x > a OR y > b AND NOT x > .50", "x > a or (y > b and not (x > 0.5))"),
        ("x > a where a > 0, a < 1e1", "x > a where a > 0 and a < 10"),
        ("Signed( Intervals : 1 )", "signed(intervals:1)"),
        ("x/2/4 >= a - (b - c)", "x/2/4 >= a - (b - c)"),
    ],
)
def test_book_notation_means_what_it_says(typed, meant):
    assert read_rule(typed).text == meant
    assert read_rule(typed) == read_rule(meant)


@pytest.mark.parametrize(
    ("typed", "blamed", "advice"),
    [
        ("x >= ab", "ab", "a*b"),
        ("rectangel or disc", "rectangel", "“rectangle”"),
        ("sin(ax) >= 0", "sin", "cannot use sin"),
        ("sqrt(x^2 + y^2) <= r", "sqrt", "square both sides"),
        ("x/a >= 1", "a", "multiply both sides"),
        ("1/2x >= a", "x", "1/2*x"),
        ("x/(1 - 1) >= a", "(1 - 1)", "zero"),
        ("x^a >= 1", "a", "whole number"),
        ("x^0.5 >= a", "0.5", "whole number"),
        ("x^2^3 >= a", "^", "brackets"),
        ("x => a", "=>", ">="),
        ("a*x + b", "a*x + b", "not a condition"),
        ("(x > a) + 1 > 0", "(x > a)", "not a number"),
        ("(x > a", "(", "never closed"),
        ("x > a)", ")", "closes nothing"),
        ("x > 0,5", ",", "0.5"),
        ("x > a || y > b", "|", "“or”"),
        ("x in [a b]", "]", "x in [a, b]"),
        ("x ∈ [a, b] ∪ [c, d]", "[", "x in [a, b]"),
        ("x ∈ {a, b}", "{", "a <= x <= b"),
        ("x = z", "z", "third coordinate"),
        ("h(x) = a*x", "h", "name a function"),
        ("x2 + y > a", "y", "x^2"),
        ("X > a", "X", "neither"),
        ("x0 > a", "x0", "neither"),
        ("w0x0 + w1x1 > 0", "w0x0", "neither"),
        ("x + Y > a", "Y", "neither"),
        ("x + y + y2 > a", "y2", "neither"),
        ("x11 > a", "x11", "neither"),
        ("x <= πr", "πr", "one letter"),
        ("x <= pi", "pi", "3.14"),
        ("x > a where x > 0", "x", "parameters alone"),
        ("x > a where a > 1 and a^2 < 1", "a > 1 and a^2 < 1", "empty"),
        ("a > b", "a > b", "never mentions a point"),
        ("intervals:9 or disc", "intervals:9", "intervals:4"),
        ("either(x > a)", "either", "two or more"),
        ("__import__('os')", "_", "no meaning"),
    ],
)
def test_a_mistake_is_pointed_at_with_its_remedy(typed, blamed, advice):
    with pytest.raises(Mistake) as caught:
        read_rule(typed)
    assert typed[caught.value.start : caught.value.end] == blamed
    assert advice in str(caught.value)


@pytest.mark.parametrize(
    "text",
    [
        "x + " * 10_000 + "x > a",
        "(" * 500 + "x > a" + ")" * 500,
        "not " * 400 + "x > a",
        "-" * 1000 + "x > a",
        "(x + y + z + a + b + c + d + e)^12 > 0",
        "((x^12)^12)^12 > a",
        "((((9^12)^12)^12)^12)^12 > x",
        " + ".join(f"abs(x - a{i})" for i in range(40)) + " < 1",
        "*".join(f"max(x, a{i}, y)" for i in range(12)) + " < 1",
        " or ".join(["stump"] * 100),
        " or ".join(["rectangle"] * 100),
        "signed(" * 19 + "x > a" + ")" * 19,
        "x > 1e9999",
    ],
    ids=range(13),
)
def test_a_rule_that_is_too_large_is_refused(text):
    with pytest.raises(Mistake, match=r"at most|too l"):
        read_rule(text)


def test_inputs_and_parameters_are_named():
    rule = read_rule("disc and y >= r")
    assert (rule.inputs, rule.parameters) == (("x", "y"), ("c1", "c2", "r1", "r"))
    assert read_rule("x >= a").inputs == ("x",)
    assert read_rule("x3 >= λ").inputs == ("x1", "x2", "x3")
    assert len(read_rule("rectangle or rectangle", 5).parameters) == 20


def test_multiplying_out_keeps_the_meaning():
    chance = random.Random(0)
    points = [(x, y) for x in (-1, 0, 2) for y in (-2, 0, 1)]
    for _ in range(150):
        rule = read_rule(random_rule(chance, curved=True).partition(" where ")[0])
        assert read_rule(rule.text).tree == rule.tree
        for form in rule.forms:
            values = [Fraction(chance.randint(-4, 4), 2) for _ in form.parameters]
            witness = {"rule": form.text, "parameters": dict(zip(form.parameters, values, strict=True))}
            assert Instance(form.system, points).labelling(values) == by_hand(witness, points), rule.text


def test_any_text_is_a_rule_or_a_mistake():
    chance = random.Random(1)
    pieces = [
        *"xyab()|,+-*/^<=>².0 2θ≤_:\n\0٣ς",
        " and ",
        " where ",
        "not ",
        "max(",
        "signed(",
        "disc",
        "1e",
        "x1",
    ]
    read = 0
    for _ in range(3000):
        text = chance.choice([random_rule(chance), chance.choice(named_rules()).rule[:80]])
        for _ in range(chance.randint(1, 3)):
            at = chance.randrange(len(text) + 1)
            text = text[:at] + chance.choice(pieces) + text[at + chance.randint(0, 2) :]
        try:
            rule = read_rule(text)
        except Mistake as mistake:
            assert 0 <= mistake.start <= len(text) and mistake.problem, text
        else:
            read += 1
            assert read_rule(rule.text).tree == rule.tree, text
    assert read > 100


def test_a_rule_is_typeset():
    rule = read_rule("not |x - theta1|^2 <= 2*3*a/4 xor signed(ray) where a != 1e-20")
    assert r"{\left|x - θ_{1}\right|}^{2} \le 2 \cdot 3 \cdot a / 4" in rule.latex
    assert b"<path" in typeset(rule.latex, 12, "#000000")


def test_two_numbers_that_are_multiplied_cannot_be_taken_for_one_decimal():
    assert readable(read_rule("a*x <= a*b").tree, {"a": "2", "b": "8"}) == "2·x ≤ 2 × 8"
