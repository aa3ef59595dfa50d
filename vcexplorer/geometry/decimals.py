"""Short decimals in exact ranges, so that a witness's parameters are easy to read and to check."""

import math
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from typing import TypeAlias

from vcexplorer.core.numbers import said

Rational: TypeAlias = int | Fraction


def in_integers(numbers: Iterable[Rational | Decimal]) -> list[int]:
    """The numbers times their least common denominator. Put a 1 among them to learn that too."""
    ratios = [number.as_integer_ratio() for number in numbers]
    common = math.lcm(*[below for _, below in ratios])
    return [above * (common // below) for above, below in ratios]


def lowest_terms(numbers: Iterable[Rational | Decimal]) -> list[int]:
    """The smallest integers in the same proportions, and with the same signs."""
    integers = in_integers(numbers)
    common = math.gcd(*integers) or 1
    return [integer // common for integer in integers]


def roundest(low: Rational, high: Rational, scale: int = 1) -> Decimal:
    """The decimal with the fewest digits from low/scale to high/scale, and of those the most central."""
    below = low.denominator * high.denominator * scale
    start, end = low.numerator * high.denominator, high.numerator * low.denominator
    if start <= 0 <= end:
        return Decimal(0)
    # A step longer than the range has at most one multiple in it, which is then the roundest of all.
    exponent = math.floor(math.log10(end - start or abs(end)) - math.log10(below)) + 2
    while True:
        up, down = (10**exponent * below, 1) if exponent >= 0 else (below, 10**-exponent)
        units = ((start + end) * down + up) // (2 * up)
        if start * down <= units * up <= end * down:
            break
        exponent -= 1
    while exponent < 0 and units % 10 == 0:
        units, exponent = units // 10, exponent + 1
    return Decimal(units * 10**exponent if exponent >= 0 else f"{units}e{exponent}")


def near(value: Rational, tolerance: Rational) -> Decimal:
    """The decimal with the fewest digits within `tolerance` of a value."""
    return roundest(value - tolerance, value + tolerance)


def is_decimal(value: Rational) -> bool:
    """Whether its digits come to an end, that is, whether its denominator divides a power of ten."""
    return not pow(10, value.denominator.bit_length(), value.denominator)


def as_decimal(value: Rational, scale: int = 1) -> Decimal:
    """value/scale exactly, for a number whose digits come to an end."""
    return roundest(value, value, scale)


def decimal_between(low: Rational, high: Rational, scale: int = 1) -> Decimal:
    """A short decimal in the middle third of the gap from low/scale to high/scale."""
    return roundest(2 * low + high, low + 2 * high, 3 * scale)


def root_between(low: Rational, high: Rational, scale: int = 1) -> Decimal:
    """A short decimal well inside the gap from √low/scale to √high/scale."""
    fine = 1 << 8 + math.ceil((high + 1) / Fraction(high - low)).bit_length()
    return decimal_between(math.isqrt(int(low * fine**2)), math.isqrt(int(high * fine**2)), scale * fine)


def less(name: str, number: Decimal) -> str:
    """As in "x", "(x − 2)" or "(x + 0.5)"."""
    return f"({name} {'−' if number > 0 else '+'} {said(number.copy_abs())})" if number else name
