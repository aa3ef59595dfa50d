"""Multiplying a rule out, and turning abs, min and max into logic. Work past a fixed amount is refused."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import reduce
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from vcexplorer.classes.rules.formulas import (
    ALWAYS,
    NEVER,
    RELATIONS,
    Comparison,
    Formula,
    Monomial,
    join,
    negated,
)
from vcexplorer.classes.rules.syntax import Node, axis
from vcexplorer.geometry.decimals import lowest_terms

MAX_DEGREE = 12
MAX_COMPARISONS = 1_000
_MAX_STEPS = 40_000
_MAX_BITS = 2_000

Terms: TypeAlias = dict[Monomial, Fraction | int]
_ONE: Monomial = ((), ())


class _Extreme(NamedTuple):
    largest: bool  # max, not min
    options: tuple["_Value", ...]


class _Cases(NamedTuple):
    test: Formula
    options: tuple["_Value", "_Value"]  # where the test holds, and where it does not


_Value: TypeAlias = Terms | _Extreme | _Cases


def _constant(value: _Value) -> Fraction | int | None:
    return value.get(_ONE, 0) if isinstance(value, dict) and value.keys() <= {_ONE} else None


def _each(value: _Extreme | _Cases, change: Callable[[_Value], _Value]) -> _Value:
    if isinstance(value, _Extreme):
        return _Extreme(value.largest, tuple(map(change, value.options)))
    return _Cases(value.test, (change(value.options[0]), change(value.options[1])))


class Expander:
    """Turns trees into formulas. One serves a whole rule, so that the limits hold for all of it."""

    def __init__(self, whole: Node) -> None:
        self._steps, self._comparisons = 0, 0
        self._at = whole  # the piece to blame
        self._parameters: Sequence[str] = ()

    def formula(self, node: Node, parameters: Sequence[str]) -> Formula:
        """`node` is a condition with no class, either, signed or where in it."""
        self._parameters = parameters
        if node.kind == "not":
            return negated(self.formula(node.parts[0], parameters))
        if node.kind != "compare":
            return join(node.kind, [self.formula(part, parameters) for part in node.parts])
        self._at = node
        sides = pairwise(map(self._value, node.parts))
        return join("and", [self._compare(*pair, sign) for pair, sign in zip(sides, node.signs, strict=True)])

    def polynomial(self, node: Node, parameters: Sequence[str]) -> Terms:
        """`node` is a number with no abs, min or max in it."""
        self._parameters = parameters
        value = self._value(node)
        assert isinstance(value, dict)
        return value

    def _spend(self, steps: int, comparisons: int = 0) -> None:
        self._steps += steps
        self._comparisons += comparisons
        if self._steps > _MAX_STEPS or self._comparisons > MAX_COMPARISONS:
            raise self._at.mistake(
                "the rule is too large once it is multiplied out; use lower powers, or fewer of abs, min, "
                "max and either"
            )

    def _value(self, node: Node) -> _Value:
        parts = [self._value(part) for part in node.parts]
        match node.kind:
            case "number":
                number = Fraction(node.text)
                return {_ONE: int(number) if number.denominator == 1 else number} if number else {}
            case "input":
                return {((axis(node.text),), ()): 1}
            case "parameter":
                return {((), (self._parameters.index(node.text),)): 1}
            case "negative":
                return self._minus(parts[0])
            case "power":
                # An even power does not need the sign that abs takes away.
                even = node.parts[0].kind == "abs" and int(node.text) % 2 == 0
                base = parts[0].options[0] if even and isinstance(parts[0], _Extreme) else parts[0]
                one: _Value = {_ONE: 1}
                return reduce(self._times, [base] * int(node.text), one)
            case "abs" | "min" | "max":
                options = (parts[0], self._minus(parts[0])) if node.kind == "abs" else tuple(parts)
                numbers = [number for number in map(_constant, options) if number is not None]
                if len(numbers) == len(options):
                    return options[numbers.index(min(numbers) if node.kind == "min" else max(numbers))]
                return _Extreme(node.kind != "min", options)
        total = parts[0]
        for sign, part, written in zip(node.signs, parts[1:], node.parts[1:], strict=True):
            if sign in "+-":
                total = self._plus(total, self._minus(part) if sign == "-" else part)
            elif sign == "*":
                total = self._times(total, part)
            elif divisor := _constant(part):
                total = self._times(total, {_ONE: 1 / Fraction(divisor)})
            else:
                raise written.mistake("this divides by zero")
        return total

    def _minus(self, value: _Value) -> _Value:
        return self._times(value, {_ONE: -1})

    def _plus(self, left: _Value, right: _Value) -> _Value:
        self._spend(4)
        if not isinstance(left, dict):
            return _each(left, lambda option: self._plus(option, right))
        if not isinstance(right, dict):
            return _each(right, lambda option: self._plus(left, option))
        self._spend(len(right) + len(left) // 8)
        total = left | {monomial: left.get(monomial, 0) + c for monomial, c in right.items()}
        return {monomial: c for monomial, c in total.items() if c}

    def _times(self, left: _Value, right: _Value) -> _Value:
        self._spend(4)
        if isinstance(left, dict):
            return self._multiply(left, right) if isinstance(right, dict) else self._times(right, left)
        if isinstance(left, _Extreme):
            factor = _constant(right)
            if factor is None:
                # The sign of the other factor is unknown, so ask which option is the extreme one.
                half = len(left.options) // 2
                first, second = (
                    _Extreme(left.largest, some) if some[1:] else some[0]
                    for some in (left.options[:half], left.options[half:])
                )
                left = _Cases(self._compare(first, second, ">=" if left.largest else "<="), (first, second))
            elif factor < 0:
                left = _Extreme(not left.largest, left.options)
        return _each(left, lambda option: self._times(option, right))

    def _multiply(self, left: Terms, right: Terms) -> Terms:
        self._spend(len(left) * len(right))
        total: Terms = {}
        for (inputs, parameters), c in left.items():
            for (more_inputs, more_parameters), d in right.items():
                monomial = tuple(sorted(inputs + more_inputs)), tuple(sorted(parameters + more_parameters))
                if max(map(len, monomial)) > MAX_DEGREE:
                    raise self._at.mistake(f"a rule's degree may be {MAX_DEGREE} at most")
                total[monomial] = number = total.get(monomial, 0) + c * d
                if max(number.numerator.bit_length(), number.denominator.bit_length()) > _MAX_BITS:
                    raise self._at.mistake("the numbers in this rule grow too long; use shorter ones")
        return {monomial: c for monomial, c in total.items() if c}

    def _compare(self, left: _Value, right: _Value, sign: str) -> Formula:
        if sign in ("<", "<="):
            left, right, sign = right, left, sign.replace("<", ">")
        return self._against_zero(self._plus(left, self._minus(right)), sign)

    def _against_zero(self, value: _Value, relation: str) -> Formula:
        if isinstance(value, _Cases):
            yes, no = (self._against_zero(option, relation) for option in value.options)
            self._spend(0, 2 * _size(value.test))
            return join("or", [join("and", [value.test, yes]), join("and", [negated(value.test), no])])
        if isinstance(value, _Extreme):
            if relation in ("==", "!="):
                zero = join("and", [self._against_zero(value, ">="), negated(self._against_zero(value, ">"))])
                return zero if relation == "==" else negated(zero)
            # The largest of some numbers is positive if any of them is, and the least if all are.
            word = "or" if value.largest else "and"
            return join(word, [self._against_zero(option, relation) for option in value.options])
        self._spend(len(value), 1)
        if (number := _constant(value)) is not None:
            return ALWAYS if RELATIONS[relation](number, 0) else NEVER
        whole = lowest_terms(value.values())
        return Comparison(tuple(sorted(zip(value, whole, strict=True))), relation)


def _size(formula: Formula) -> int:
    return 1 if isinstance(formula, Comparison) else sum(map(_size, formula.parts))
