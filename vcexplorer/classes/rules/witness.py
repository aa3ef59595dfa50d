"""One hypothesis of a rule: a value for each parameter."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cached_property, reduce
from typing import Any

import numpy as np

from vcexplorer.classes.contours import contour_picture
from vcexplorer.classes.rules.deciding import as_floats
from vcexplorer.classes.rules.formulas import ALWAYS, Comparison, Formula, System, comparisons
from vcexplorer.classes.rules.instance import ExactPoints, Instance
from vcexplorer.classes.rules.rule import PlainRule
from vcexplorer.classes.rules.shortening import shortened
from vcexplorer.classes.rules.solver import Algebraic, Root
from vcexplorer.classes.rules.verdicts import Verdicts
from vcexplorer.classes.rules.writing import readable
from vcexplorer.classes.witness import Witness
from vcexplorer.core.errors import Refusal
from vcexplorer.core.figures import Figure, hypothesis_figure
from vcexplorer.core.numbers import in_full, polynomial_text, rounded, signed
from vcexplorer.core.polygons import Box
from vcexplorer.core.words import listed, plural
from vcexplorer.geometry.decimals import as_decimal, is_decimal
from vcexplorer.geometry.points import PointSet, coordinate

# How the depths of two conditions give the depth of their join. “xor” is “or”, but not “and”.
_JOINED_DEPTH: dict[str, Callable[[np.ndarray, np.ndarray], np.ndarray]] = {
    "and": np.minimum,
    "or": np.maximum,
    "xor": lambda first, second: np.minimum(np.maximum(first, second), -np.minimum(first, second)),
}


@dataclass(frozen=True)
class RuleWitness(Witness):
    form: PlainRule
    values: tuple[Algebraic, ...]  # in the order of the form's parameters

    @classmethod
    def of(cls, form: PlainRule, values: Mapping[str, object]) -> "RuleWitness":
        """From decimals by name, as sliders give them. A parameter that is left out takes `form.example`."""
        pairs = zip(form.parameters, form.example, strict=True)
        return cls(form, tuple(Fraction(coordinate(values[p])) if p in values else own for p, own in pairs))

    @classmethod
    def found(cls, verdicts: Verdicts, points: ExactPoints, mask: int) -> "RuleWitness":
        """A hypothesis with short parameters for a labelling that is realised."""
        form, values = verdicts.solution(mask)
        return cls(form, shortened(Instance(form.system, points), values, mask))

    @property
    def allowed(self) -> bool:
        """Whether the values meet the rule's limits, which values from sliders need not."""
        system = self.form.system
        return Instance(System(ALWAYS, system.limits, system.size), [(0,)]).labelling(self.values) is not None

    def labelling(self, points: PointSet) -> int:
        if not len(points):
            return 0
        system = self.form.system
        if points.inputs not in self.input_counts:
            wanted = plural(self.form.inputs, "coordinate")
            raise Refusal(f"this rule reads {wanted}, and the points have {points.inputs}")
        unlimited = System(system.formula, ALWAYS, system.size)
        mask = Instance(unlimited, points.coordinates).labelling(self.values)
        assert mask is not None
        return mask

    @property
    def input_counts(self) -> Sequence[int]:
        return (1, 2) if self.form.inputs == 1 else (self.form.inputs,)

    def to_json(self) -> dict[str, Any]:
        parameters = dict(zip(self.form.parameters, map(_json, self.values), strict=True))
        return {"rule": self.form.text, "parameters": parameters}

    def describe(self) -> str:
        values = dict(zip(self.form.parameters, self.values, strict=True))
        decimals = {name: in_full(d) for name, v in values.items() if (d := _decimal(v)) is not None}
        others = [_in_words(name, value) for name, value in values.items() if name not in decimals]
        text = f"1 where {readable(self.form.condition, decimals)}"
        return f"{text}, with {listed(others)}" if others else text

    @cached_property
    def _polynomials(self) -> dict[Comparison, dict[tuple[int, ...], float]]:
        """Each comparison as a polynomial in the inputs, scaled so that floats can hold it."""
        values = [Fraction(value) for value in as_floats(self.values)]
        found = {}
        for comparison in comparisons(self.form.system.formula):
            terms: dict[tuple[int, ...], Fraction] = {}
            for (inputs, product), c in comparison.terms:
                term = math.prod((values[p] for p in product), start=Fraction(c))
                terms[inputs] = terms.get(inputs, 0) + term
            scale = max((abs(c) for inputs, c in terms.items() if inputs), default=0)
            scale = max(scale, abs(terms.get((), Fraction())) / 10**200) or Fraction(1)
            found[comparison] = {inputs: float(c / scale) for inputs, c in terms.items() if c}
        return found

    def _value(self, comparison: Comparison, coordinates: tuple[np.ndarray, ...]) -> np.ndarray:
        total = np.zeros(np.broadcast_shapes(*(each.shape for each in coordinates)))
        with np.errstate(all="ignore"):
            for inputs, c in self._polynomials[comparison].items():
                total += math.prod((coordinates[i] for i in inputs), start=c)
        return np.clip(np.nan_to_num(total), -1e300, 1e300)

    def depth(self, *coordinates: np.ndarray) -> np.ndarray:
        """Roughly, a number that is positive where the label is 1. It takes an array for each input."""

        def of(formula: Formula) -> np.ndarray:
            if isinstance(formula, Comparison):
                value = self._value(formula, coordinates)
                value = {"==": -np.abs(value), "!=": np.abs(value)}.get(formula.relation, value)
                return np.where(value == 0, 1e-300 if formula.relation in (">=", "==") else -1e-300, value)
            return reduce(_JOINED_DEPTH[formula.word], map(of, formula.parts))

        return of(self.form.system.formula)

    def picture(self, box: Box, cells: int = 320) -> Figure:
        """Drawn from a grid, which has extra lines along every upright or level boundary."""
        if not (drawn := self._drawn.get((box, cells))):
            self._drawn.clear()
            drawn = self._drawn[box, cells] = self._draw(box, cells)
        return drawn

    @cached_property
    def _drawn(self) -> dict[tuple[Box, int], Figure]:
        """The latest picture, since the plane is repainted whenever the pointer passes over a point."""
        return {}

    def _draw(self, box: Box, cells: int) -> Figure:
        if self.form.inputs > 2:
            return hypothesis_figure()
        left, bottom, right, top = box
        xs = self._grid(0, left, right, cells)
        ys = self._grid(1, bottom, top, cells if self.form.inputs == 2 else 2)
        drawn = contour_picture(xs, ys, self.depth(xs[None], ys[:, None]))
        # Where two sides are equal is a curve, which has no inside to shade.
        equalities = [each for each in self._polynomials if each.relation in ("==", "!=")]
        curves = [contour_picture(xs, ys, self._value(each, (xs[None], ys[:, None]))) for each in equalities]
        guides = [line for curve in curves for line in curve.paths("boundary")]
        return hypothesis_figure(drawn.regions, drawn.paths("boundary"), guides)

    def rough_picture(self, box: Box) -> Figure:
        return self.picture(box, 110)

    def _grid(self, axis: int, low: float, high: float, cells: int) -> np.ndarray:
        # The odd margins keep the grid off round numbers, at which a rule's pieces tend to meet.
        span = high - low
        lines = np.linspace(low - 0.0213 * span, high + 0.0179 * span, cells)
        edges = [root + side * 1e-7 * span for root in self._roots(axis) for side in (-1, 1)]
        return np.union1d(lines, [edge for edge in edges if lines[0] < edge < lines[-1]])

    def _roots(self, axis: int) -> Iterator[float]:
        for terms in self._polynomials.values():
            if {i for inputs in terms for i in inputs} == {axis}:
                powers = range(max(map(len, terms)), -1, -1)
                coefficients = np.array([terms.get((axis,) * power, 0) for power in powers])
                coefficients[np.abs(coefficients) < 1e-100] = 0
                if len(coefficients) == 2 and coefficients[0]:  # the usual case, for which `roots` is slow
                    yield float(-coefficients[1] / coefficients[0])
                else:
                    yield from np.roots(coefficients).real.tolist()


def _decimal(value: Algebraic) -> Decimal | None:
    """The number as a decimal, if one equals it."""
    return as_decimal(value) if isinstance(value, Fraction) and is_decimal(value) else None


def _json(value: Algebraic) -> object:
    if isinstance(value, Root):
        return {"root_of": list(value.coefficients), "index": value.index, "near": float(value)}
    return str(value) if (decimal := _decimal(value)) is None else decimal


def _in_words(name: str, value: Algebraic) -> str:
    if not isinstance(value, Root):
        return f"{name} = {signed(value)}"
    equation = f"{polynomial_text(value.coefficients, name)} = 0"
    return f"{name} the solution of {equation} that is near {rounded(value.near)}"
