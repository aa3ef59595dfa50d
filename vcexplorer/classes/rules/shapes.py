"""Recognising a shipped class in a typed rule, and giving one of its hypotheses the rule's parameters.

Most of a comparison's coefficients are free: each has a parameter of its own, and so can take any value. The
others are fixed numbers. That is its shape, and it does not depend on the letters or the order of the terms.
Rules that join comparisons of the same shapes in the same way are the same class.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from fractions import Fraction
from functools import cache, reduce
from itertools import product
from typing import NamedTuple, TypeAlias

import numpy as np

from vcexplorer.classes.rules.formulas import OPERATORS, Comparison, Formula, comparisons, parameters_of
from vcexplorer.classes.rules.rule import PlainRule, TypedRule
from vcexplorer.geometry.decimals import decimal_between, root_between
from vcexplorer.geometry.families import flags_of
from vcexplorer.geometry.points import PointSet

Factors: TypeAlias = tuple[int, ...]  # the inputs, or the parameters, that a term multiplies


class Boundary(NamedTuple):
    """A piece of a hypothesis: a polynomial in the inputs, less its constant, higher at some points."""

    terms: dict[Factors, Fraction]
    above: int  # the mask of those points


class Shape(NamedTuple):
    fixed: dict[Factors, int]
    free: dict[
        Factors, tuple[Factors, dict[Factors, int]]
    ]  # a term's own parameter, and its whole coefficient


@cache
def shape_of(comparison: Comparison) -> Shape | None:
    """None unless every coefficient is fixed or free. Free ones are in an order in which they can be set."""
    coefficients: dict[Factors, dict[Factors, int]] = defaultdict(dict)
    for (inputs, parameters), c in sorted(comparison.terms, key=lambda term: -len(term[0][0])):
        coefficients[inputs][parameters] = c
    shape, used = Shape({}, {}), set[int]()
    for inputs, terms in coefficients.items():
        new = [parameters for parameters in terms if not used.issuperset(parameters)]
        if terms.keys() == {()}:
            shape.fixed[inputs] = terms[()]
        elif len(new) == 1 and (len(new[0]) == 1 or (not inputs and _is_radius(new[0], terms, shape))):
            shape.free[inputs] = new[0], terms
            used.update(new[0])
        else:
            return None
    # On finitely many points, a free constant makes > as good as ≥.
    relations = (">=", ">") if () in shape.free else (">=",)
    return shape if comparison.relation in relations else None


def _is_radius(own: Factors, constant: dict[Factors, int], rest: Shape) -> bool:
    """A square is never negative, but that costs a disc nothing: r² − Σ (x − a)²."""
    centre = rest.free.values()
    return (
        own == (own[0], own[0])
        and rest.fixed == {inputs * 2: -1 for inputs in rest.free}
        and all(terms in ({a: 2}, {a: -2}) for a, terms in centre)
        and constant == {own: 1} | {a * 2: -1 for a, _ in centre}
    )


def skeleton(rule: TypedRule) -> Hashable:
    """What rules of one class have in common, limits apart. None if their parameters are tied together."""

    def of(formula: Formula, uses: Counter[Comparison]) -> Hashable:
        if not isinstance(formula, Comparison):
            return formula.word, frozenset(Counter(of(part, uses) for part in formula.parts).items())
        shape = shape_of(formula)
        assert shape
        size = max(map(abs, shape.fixed.values()), default=1)
        fixed = frozenset((inputs, Fraction(c, size)) for inputs, c in shape.fixed.items())
        return fixed, frozenset(shape.free), uses[formula]

    found = set()
    for formula in (form.system.formula for form in rule.forms):
        uses = Counter(comparisons(formula))
        shared = sum(len(parameters_of(each)) for each in uses) > len(parameters_of(formula))
        if shared or not all(map(shape_of, uses)):
            return None
        found.add(of(formula, uses))
    return frozenset(found)


def spans(rule: TypedRule, other: TypedRule) -> bool:
    """Whether both are one comparison, and the first has a free coefficient for every term of the second."""
    formula, smaller = rule.forms[0].system.formula, other.forms[0].system.formula
    if rule.forms[1:] or other.forms[1:] or not isinstance(formula, Comparison):
        return False
    shape = shape_of(formula)
    if not shape or shape.fixed or not isinstance(smaller, Comparison):
        return False
    return all(inputs in shape.free for (inputs, _), _ in smaller.terms)


def placings(
    form: PlainRule, boundaries: Sequence[Boundary], points: PointSet, labels: int
) -> Iterator[list[Fraction]]:
    """Parameters that make each comparison follow a boundary, so that the points get these labels."""

    def labelling(formula: Formula, chosen: dict[Comparison, Boundary]) -> int:
        if isinstance(formula, Comparison):
            return chosen[formula].above
        return reduce(OPERATORS[formula.word], (labelling(part, chosen) for part in formula.parts))

    shapes = {each: shape for each in comparisons(form.system.formula) if (shape := shape_of(each))}
    fitting = [[*filter(None, (_scaled(each, shape) for each in boundaries))] for shape in shapes.values()]
    for choice in product(*fitting):
        if labelling(form.system.formula, dict(zip(shapes, choice, strict=True))) == labels:
            values = [Fraction(0)] * form.system.size
            for shape, boundary in zip(shapes.values(), choice, strict=True):
                _follow(boundary, shape, points, values)
            yield values


def _scaled(boundary: Boundary, shape: Shape) -> Boundary | None:
    """The boundary with the shape's fixed coefficients, if a positive factor gives it those."""
    others = {inputs: c for inputs, c in boundary.terms.items() if c and inputs not in shape.free}
    if others.keys() != shape.fixed.keys():
        return None
    factor, *more = {shape.fixed[inputs] / c for inputs, c in others.items()} or {Fraction(1)}
    terms = {inputs: c * factor for inputs, c in boundary.terms.items()}
    return boundary._replace(terms=terms) if factor > 0 and not more else None


def _follow(boundary: Boundary, shape: Shape, points: PointSet, values: list[Fraction]) -> None:
    """Set one comparison's parameters. The constant goes in the middle of the gap between the two sides."""
    for inputs, (own, terms) in shape.free.items():
        others = sum(c * math.prod(values[p] for p in each) for each, c in terms.items() if each != own)
        wanted = [boundary.terms.get(inputs, Fraction(0))] if inputs else _constants(boundary, points)
        ends: list[Fraction] = sorted((each - others) / terms[own] for each in wanted)
        if inputs:
            values[own[0]] = ends[0]
        elif own[1:]:
            values[own[0]] = Fraction(root_between(max(ends[0], Fraction(0)), ends[1]))
        else:
            values[own[0]] = Fraction(decimal_between(ends[0], ends[1]))


def _constants(boundary: Boundary, points: PointSet) -> list[Fraction]:
    """The two between which a constant makes the polynomial positive at just the right points."""
    columns, degree = np.array(points.lattice, dtype=object).T, max(map(len, boundary.terms))
    below = math.lcm(*(c.denominator for c in boundary.terms.values())) * points.scale**degree
    heights = sum(
        int(c * below / points.scale ** len(inputs)) * columns[[*inputs]].prod(axis=0)
        for inputs, c in boundary.terms.items()
    )
    heights, above = np.asarray(heights), flags_of(boundary.above, len(points))
    room = heights.max() - heights.min() or below
    ends = heights[above].min(initial=heights.max() + room), heights[~above].max(initial=heights.min() - room)
    return [Fraction(-end, below) for end in ends]
