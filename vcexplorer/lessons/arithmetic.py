"""The signs and mathematical functions of expressions. Whatever can be exact is: 0.1 + 0.2 equals 0.3."""

import math
import operator
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from statistics import NormalDist
from typing import Any

from vcexplorer.core.errors import Refusal
from vcexplorer.core.numbers import grouped
from vcexplorer.core.words import quoted
from vcexplorer.lessons.ranges import Number, anything, doubt, ends, monotone

_MAX_BITS = 4096
_LARGEST_COUNT = 2000


def _bits(number: int | Fraction) -> int:
    return max(number.numerator.bit_length(), number.denominator.bit_length())


def tidy(number: Number | Decimal) -> Number:
    """A whole number as an int, and a fraction too long to keep as a float."""
    if isinstance(number, Decimal):
        number = Fraction(number) if abs(number.adjusted()) < 400 and number.is_finite() else float(number)
    if isinstance(number, Fraction) and number.denominator == 1:
        number = number.numerator
    if isinstance(number, float):
        if math.isnan(number):
            raise Refusal("a step of the arithmetic has no value")
    elif _bits(number) > _MAX_BITS:
        if not -1e300 < number < 1e300:
            raise Refusal("a number is too large")
        return float(number)
    return number


def dusted(number: Number) -> Number:
    """A float that only rounding keeps from being whole, such as ln(125) / ln(5), as that whole number."""
    if not isinstance(number, float) or not abs(number) < 1e15:
        return number
    return round(number) if abs(number - round(number)) <= min(1e-6, 1e-14 * abs(number)) else number


def count(value: Any, most: int = _LARGEST_COUNT) -> int:
    value = dusted(value)
    if not isinstance(value, int) or not 0 <= value <= most:
        raise Refusal(f"{quoted(value)} is not a whole number from 0 to {grouped(most)}")
    return int(value)


def _power(base: Number, exponent: Number) -> Number:
    if isinstance(exponent, Fraction) and exponent.denominator == 2:
        base, exponent = _root(base), exponent.numerator
    if (
        isinstance(exponent, int)
        and not isinstance(base, float)
        and abs(exponent) <= _MAX_BITS // max(_bits(base) - 1, 1)
    ):
        return Fraction(base) ** exponent
    return math.pow(base, exponent)


def _root(number: Number) -> Number:
    if not isinstance(number, float):
        root = Fraction(math.isqrt(number.numerator), math.isqrt(number.denominator))
        if root * root == number:
            return root
    return math.sqrt(number)


def _divide(above: Number, below: Number) -> Number:
    return above / below if isinstance(above, float) else Fraction(above) / below


def _plain(name: str, function: Callable[..., Any], least: int = 1, most: int = 1) -> Callable[..., Any]:
    """A function of numbers alone. It must not call the engine, whose faults would pass for refusals here."""

    def exactly(*numbers: Number) -> Number:
        try:
            value = function(*numbers)
        except ArithmeticError:
            raise Refusal("the arithmetic divides by zero or is too large") from None
        except ValueError:  # the math module's word for ln(0) and sqrt(-1)
            raise Refusal(f"{name} has no value at {', '.join(map(quoted, numbers))}") from None
        return tidy(value)

    def checked(*values: Any) -> Any:
        if not least <= len(values) <= most or any(isinstance(value, str) for value in values):
            raise Refusal(f"{name} has the wrong things to work on")
        if (why := doubt(values)) and _turns(name, [ends(value) for value in values]):
            return anything(why)
        return monotone(exactly, values)

    return checked


def _turns(name: str, spans: list[tuple[Number, Number]]) -> bool:
    """Whether a function may both rise and fall over these ranges, so that their ends do not bound it."""
    (low, high), (last_low, last_high) = spans[0], spans[-1]
    match name:
        case "/":
            return last_low <= 0 <= last_high
        case "^":
            return low <= 0
        case "abs":
            return low < 0 < high
        case "ln" | "round":
            return len(spans) > 1 and last_low != last_high
    return False


SIGNS = {
    "+": _plain("+", operator.add, 2, 2),
    "-": _plain("-", operator.sub, 2, 2),
    "*": _plain("*", operator.mul, 2, 2),
    "/": _plain("/", _divide, 2, 2),
    "^": _plain("^", _power, 2, 2),
}

# Each takes numbers or ranges.
MATHEMATICS = {
    "ln": _plain("ln", math.log, 1, 2),
    "log2": _plain("log2", math.log2),
    "exp": _plain("exp", math.exp),
    "sqrt": _plain("sqrt", _root),
    "ceil": _plain("ceil", lambda number: math.ceil(dusted(number))),
    "floor": _plain("floor", lambda number: math.floor(dusted(number))),
    "normal": _plain("normal", lambda number: NormalDist().cdf(float(number))),
    "abs": _plain("abs", abs),
    "min": _plain("min", min, 2, 200),
    "max": _plain("max", max, 2, 200),
    "round": _plain("round", lambda number, places: round(number, count(places, 15)), 2, 2),
}
