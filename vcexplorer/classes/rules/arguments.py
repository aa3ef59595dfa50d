"""Upper bounds on a rule's VC dimension and growth function that need no search, each with its reason."""

import math
from bisect import bisect_left
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import count
from typing import NamedTuple

import numpy as np

from vcexplorer.classes.rules.formulas import (
    Comparison,
    Formula,
    Join,
    System,
    comparisons,
    join,
    negated,
    parameters_of,
    pieces,
)
from vcexplorer.classes.rules.rule import TypedRule
from vcexplorer.core.numbers import large, superscript
from vcexplorer.core.words import plural
from vcexplorer.geometry.elimination import independent_rows
from vcexplorer.theory.capacity import CountFormula
from vcexplorer.theory.counts import cover, sauer


class Ceiling(NamedTuple):
    """The VC dimension is at most `dimension`, and n points have at most `growth(n)` labellings."""

    dimension: int
    reason: str
    growth: CountFormula


def _by_dimension(dimension: int, reason: str) -> Ceiling:
    return Ceiling(dimension, reason, lambda n: sauer(n, dimension))


def _by_growth(growth: CountFormula, cause: str) -> Ceiling:
    """Any n with fewer than 2ⁿ labellings bounds the dimension. Halving finds the first, or one near it."""

    def falls_short(n: int) -> bool:
        return growth(n) < 1 << n

    top = next(1 << power for power in count() if falls_short(1 << power))
    high = bisect_left(range(top), True, lo=top // 2 + 1, key=falls_short)
    reason = (
        f"{cause} That leaves {plural(high, 'point')} at most {large(growth(high))} labellings, "
        f"and shattering them needs 2{superscript(high)} = {large(1 << high)}."
    )
    return Ceiling(high - 1, reason.replace(f" = 2{superscript(high)}.", "."), growth)


def _best(ceilings: list[Ceiling]) -> Ceiling:
    """The lowest, and of equals the first, which is the easiest to follow. All of them bound the growth."""
    best = min(ceilings, key=lambda each: each.dimension)
    bounds = [each.growth for each in (*ceilings, _by_dimension(best.dimension, ""))]
    return best._replace(growth=lru_cache(maxsize=64)(lambda n: min(bound(n) for bound in bounds)))


@lru_cache(maxsize=64)
def ceiling(rule: TypedRule) -> Ceiling:
    """The best that these arguments give for a rule."""
    forms = [_of_formula(form.system.formula, _positive(form.system)) for form in rule.forms]
    found = forms[:1] if len(forms) == 1 else []
    if len(rule.inputs) == 1:
        found += [_on_a_line(rule), _in_intervals(rule, 1), _in_intervals(rule, 0)]
    if forms[1:]:
        found += _in_one_space([form.system.formula for form in rule.forms])
        cause = (
            f"The class is a union of {len(forms)} classes, so their numbers of labellings at most add up."
        )
        found.append(_by_growth(lambda n: sum(form.growth(n) for form in forms), cause))
    return _best(found)


def _in_one_space(formulas: list[Formula]) -> Iterator[Ceiling]:
    """For a union of single inequalities: all are signs of functions from one space that holds them.

    The constants are put in the space too. Adding a tiny one turns > into ≥, so the two count alike.
    """
    inequalities = [each for each in formulas if isinstance(each, Comparison) and _weight(each) == 1]
    if len(inequalities) == len(formulas):
        # Each form's weights are made distinct from the others', and its fixed part gets a weight too.
        terms = (((i, (form, *p)), c) for form, each in enumerate(inequalities) for (i, p), c in each.terms)
        size = span(Comparison(tuple(terms), ">="), constants=True)
        reason = f"Every hypothesis is the sign of a function from one space of dimension {size}. "
        yield _by_dimension(size, reason + _dudley(size))


def _dudley(dimension: int) -> str:
    return (
        f"On any {dimension + 1} points, the values of such functions obey a linear relation, which forbids "
        "one labelling (Dudley 1978)."
    )


def _on_a_line(rule: TypedRule) -> Ceiling:
    changes = max(_changes(form.system.formula) for form in rule.forms)
    return Ceiling(
        changes + 1,
        f"From left to right, the label changes at most {_times(changes)}, as a comparison of degree "
        f"k in x changes at most k times. So {changes + 2} points cannot be labelled 1, 0, 1, … in turn.",
        lambda n: cover(n, changes),
    )


def _in_intervals(rule: TypedRule, label: int) -> Ceiling:
    formulas = [form.system.formula for form in rule.forms]
    most = max(_intervals(each if label else negated(each)) for each in formulas)
    return _by_dimension(
        2 * most,
        f"Whatever the parameters, the label is {label} on at most {plural(most, 'interval', spelled=True)} "
        f"of the line. So {2 * most + 1} points cannot be labelled {label}, {1 - label}, {label}, … in turn, "
        f"since each {label} would need an interval of its own.",
    )


def _changes(formula: Formula) -> int:
    """The most times that a formula in one input can change its truth, from left to right."""
    return sum(_weight(each) * _degree_in_inputs(each) for each in set(comparisons(formula)))


def _intervals(formula: Formula) -> int:
    """The most separate intervals on which a formula in one input holds. A ray or a point counts as one."""
    most = _changes(formula) // 2 + 1
    if isinstance(formula, Comparison) or formula.word == "xor":
        return most
    parts = [_intervals(part) for part in formula.parts]
    # Under "and", each gap between the intervals must hold a gap of some part.
    return min(most, sum(parts) if formula.word == "or" else 1 + sum(each - 1 for each in parts))


def _times(number: int) -> str:
    return {1: "once", 2: "twice"}.get(number, f"{number} times")


def _weight(comparison: Comparison) -> int:
    """An equation counts as two inequalities."""
    return 2 if comparison.relation in ("==", "!=") else 1


def _degree_in_inputs(comparison: Comparison) -> int:
    return max((len(inputs) for (inputs, _), _ in comparison.terms), default=0)


def _positive(system: System) -> frozenset[int]:
    """The parameters that a limit of the form p > 0 keeps positive."""
    found = set()
    for limit in pieces(system.limits, "and"):
        match limit:
            case Comparison(terms=[(((), (parameter,)), 1)], relation=">"):
                found.add(parameter)
    return frozenset(found)


def span(comparison: Comparison, *, fixed_part: bool = False, constants: bool = False) -> int:
    """The dimension of the space of functions that the parameters multiply.

    The flags add to it the part that has no parameter, and the constant functions.
    """
    terms = [(inputs, p, c) for (inputs, p), c in comparison.terms if p or fixed_part]
    terms += [((), (-1,), 1)] if constants else []
    rows, columns = ({key: i for i, key in enumerate({term[side] for term in terms})} for side in (0, 1))
    matrix = np.zeros((len(rows), len(columns)), dtype=object)
    for inputs, product, c in terms:
        matrix[rows[inputs], columns[product]] = c
    return len(independent_rows(matrix.tolist()))


def _nested(formula: Formula) -> bool:
    """Whether it compares a fixed function with a level. Of two such regions, one holds the other."""
    if isinstance(formula, Join) or _weight(formula) == 2:
        return False
    return not any(inputs and product for (inputs, product), _ in formula.terms)


@lru_cache(maxsize=1024)
def _of_formula(formula: Formula, positive: frozenset[int]) -> Ceiling:
    if not parameters_of(formula):
        return _by_dimension(0, "No parameter affects the labels, so even one point has only one labelling.")
    if isinstance(formula, Comparison):
        return _best(list(_of_comparison(formula, positive)))
    return _best([*_of_join(formula, positive), _by_signs(formula)])


def _of_comparison(comparison: Comparison, positive: frozenset[int]) -> Iterator[Ceiling]:
    if _nested(comparison):
        yield _by_dimension(
            1,
            "The rule compares one fixed function of the point with a level. So of any two points, one gets "
            "label 1 whenever the other does, and they are not shattered.",
        )
    size = span(comparison)
    reason = f"The parameters choose from a space of functions of dimension {size}. "
    if any(product[1:] for (_, product), _ in comparison.terms):
        reason = f"Let each product of parameters be a free weight, which can only add hypotheses. {reason}"
    yield _by_dimension(size, reason + _dudley(size))
    weights: dict[tuple[int, ...], list[tuple[int, ...]]] = {}
    for (inputs, product), _ in comparison.terms:
        weights.setdefault(inputs, []).append(product)
    if any(len(each) == 1 and positive.issuperset(each[0]) for each in weights.values()):
        yield _by_dimension(
            len(weights) - 1,
            f"Dividing by a weight that is never 0 leaves {plural(len(weights) - 1, 'weight')} to choose. "
            + _dudley(len(weights) - 1),
        )


def _of_join(formula: Join, positive: frozenset[int]) -> Iterator[Ceiling]:
    levels = [part for part in formula.parts if _nested(part) and parameters_of(part)]
    if levels and formula.word != "xor":
        others = [part for part in formula.parts if part not in levels]
        rest = _of_formula(join(formula.word, others), positive).dimension
        yield _by_dimension(len(levels) + rest, _levels_reason(formula.word, len(levels), rest))
    flat = all(isinstance(part, Comparison) and _weight(part) == 1 for part in formula.parts)
    inputs = {inputs for each in comparisons(formula) for (inputs, _), _ in each.terms}
    if flat and formula.word != "xor" and inputs <= {(), (0,), (1,)}:
        sides = len(formula.parts)
        yield _by_dimension(
            2 * sides + 1,
            f"The points labelled {int(formula.word == 'and')} lie in a convex region with at most {sides} "
            f"sides. So {2 * sides + 2} shattered points would have to form a convex ring, and labelling "
            f"them 1, 0, 1, … round it would take {sides + 1} sides (Blumer and others 1989).",
        )
    parts = [_of_formula(part, positive) for part in formula.parts]
    yield _by_growth(
        lambda n: math.prod(part.growth(n) for part in parts),
        f"A labelling is fixed by those of the {len(parts)} conditions that “{formula.word}” joins, so their "
        "numbers at most multiply, and Sauer's lemma bounds each.",
    )


def _levels_reason(word: str, levels: int, rest: int) -> str:
    label, verb = (1, "fails") if word == "and" else (0, "holds")
    return (
        f"The rule has {plural(levels, 'condition', spelled=True)} like x ≥ a, in which a fixed function "
        f"of the point is compared with a level. {'For each, pick' if levels > 1 else 'Pick'} the point at "
        f"which it {verb} most readily. While every point picked is labelled {label}, such a condition "
        f"{verb} at no point. "
    ) + (
        f"The rest of the rule must then shatter the other points alone, and it manages {rest} at most."
        if rest
        else "Then no other point's label can change, so a shattered set has no other points."
    )


def _by_signs(formula: Formula) -> Ceiling:
    """Count the cells into which the comparisons, taken at every point, cut the space of parameters."""
    system = System(formula, formula, len(parameters_of(formula)))
    size, degree = system.size, system.degree
    tests = sum(_weight(each) for each in system.comparisons if parameters_of(each))

    def cells(n: int) -> int:
        flat = sauer(n * tests, len(system.products) - 1)
        if degree == 1 or n * tests < size:
            return flat
        return min(flat, math.floor(2 * (2 * Fraction("2.7183") * n * tests * degree / size) ** size))

    if size == degree == 1:
        cause = f"As the one parameter grows, each point's label changes at most {_times(tests)}."
    else:
        cause = (
            f"Each point cuts the space of the {plural(size, 'parameter')} along {plural(tests, 'surface')} "
            f"of degree at most {degree}, and each cell gives one labelling. The cells can be counted "
            "(Anthony and Bartlett 1999, Theorem 8.3)."
        )
    return _by_growth(cells, cause)
