"""Numbers as text. Every number that a user reads is written here, so that all are written alike.

`in_full` loses nothing and can be read back. The others are for the eye: they group thousands, use a true
minus sign, and write a very large or very small number with a power of ten, as in 2.5×10²⁰.
"""

import math
from collections.abc import Sequence
from decimal import ROUND_CEILING, ROUND_FLOOR, ROUND_HALF_EVEN, Context, Decimal
from fractions import Fraction
from typing import TypeAlias

Real: TypeAlias = int | float | Decimal | Fraction

# Floats hold every whole number up to here, with room to spare.
LARGEST_WHOLE = 1e15
_ROUNDING = {"upper": ROUND_CEILING, "lower": ROUND_FLOOR}
_RAISED = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def superscript(number: int) -> str:
    return str(number).translate(_RAISED)


def subscript(number: int) -> str:
    return str(number).translate(_LOWERED)


def signed(number: object) -> str:
    """A number with a true minus sign."""
    return str(number).replace("-", "−")


def in_full(number: Decimal | int, spare: int = 5) -> str:
    """Every digit of a decimal, in ASCII. It has an exponent only where that saves `spare` characters."""
    plain = format(Decimal(number), "f")
    plain = plain.rstrip("0").rstrip(".") if "." in plain else plain
    digits, exponent = format(Decimal(number), "e").split("e")
    short = f"{digits.rstrip('0').rstrip('.') if '.' in digits else digits}e{int(exponent)}"
    return short if len(short) + spare <= len(plain) else plain


def said(number: Decimal | int) -> str:
    """Every digit of a decimal for a sentence, with a true minus sign."""
    return signed(in_full(number))


def grouped(count: int) -> str:
    """Every digit of a whole number, as in "1,024"."""
    return signed(f"{count:,}")


def to_figures(value: Real, figures: int, side: str = "") -> Decimal:
    """Round to so many significant figures: an "upper" bound up, a "lower" one down, else to the nearest."""
    # Error from floats or from a search, beyond the ninth figure, must not turn 0.003 into 0.003001.
    clean = Context(9)
    if isinstance(value, Fraction):
        exact = clean.divide(value.numerator, value.denominator)
    else:
        exact = clean.create_decimal(value if isinstance(value, int | Decimal) else float(value))
    return Context(figures, _ROUNDING.get(side, ROUND_HALF_EVEN)).normalize(exact)


def whole_bound(value: float, side: str) -> int:
    """A bound on a whole number as an int: itself up to 10¹⁵, and beyond that to six figures."""
    if value <= LARGEST_WHOLE:
        return int(value)
    return int(Context(6, _ROUNDING.get(side, ROUND_HALF_EVEN)).create_decimal(repr(value)))


def rounded(value: Real, side: str = "", figures: int = 6, longest: float = LARGEST_WHOLE) -> str:
    """As in "3,851", "0.0235" or "1.23457×10²⁰". A whole number up to `longest` keeps all its digits.

    A bound names its `side`, so that it is still true once rounded.
    """
    if isinstance(value, float) and math.isnan(value):
        return "–"
    if value in (math.inf, -math.inf):
        return "∞" if value > 0 else "−∞"
    if -longest <= value <= longest and value == int(value):
        return grouped(int(value))
    return _written(to_figures(value, figures, side), longest)


def _written(number: Decimal, longest: float) -> str:
    if Decimal("0.0001") <= abs(number) <= longest:
        return signed(f"{number:,f}")
    digits = number.scaleb(-number.adjusted())
    lead = {"1": "", "-1": "-"}.get(str(digits), f"{digits}×")
    return f"{signed(lead)}10{superscript(number.adjusted())}"


def short(value: Real) -> str:
    """A computed number to three figures. A fraction stays exact if it is short, as 0.0625 and 2/3 are."""
    if isinstance(value, Fraction) and to_figures(value, 7) == value:
        return rounded(value, figures=7, longest=1e9)
    if isinstance(value, Fraction) and abs(value.numerator) < 1000 and value.denominator < 30:
        return signed(value)
    return rounded(value, figures=3, longest=1e9)


def tick_text(value: Decimal) -> str:
    """Every digit of a round number on an axis. A far one has a power of ten if that is shorter."""
    value = value.normalize()
    return min(signed(f"{value:,f}"), _written(value, 1e7 - 1), key=len) if value else "0"


def brief(value: Real) -> str:
    """A measured number to three figures. What is left of zero by floating-point error is zero."""
    return short(round(float(value), 12))


def told_apart(value: float, other: float = 0.0) -> str:
    """A measurement to three figures, or to as many more as show that it differs from another number."""
    contexts = [Context(figures) for figures in range(3, 17)]
    enough = next((c for c in contexts if c.create_decimal(value) != c.create_decimal(other)), contexts[0])
    return _written(enough.normalize(Decimal(value)), LARGEST_WHOLE) if value else "0"


def percent(share: float, figures: int = 3, side: str = "") -> str:
    """A share as a percentage, which reads 100% only if the share is 1, or if it is an upper bound."""
    text = rounded(round(100 * float(share), 12), side, figures)
    if side:
        return f"{text}%"
    return f">{100 - 10 ** (2 - figures):g}%" if text == "100" and share < 1 - 1e-12 else f"{text}%"


def within_room(value: Decimal | int, room: int) -> str:
    """A decimal in full if it takes no more than `room` characters, or else marked as rounded.

    It is never rounded where that would save nothing.
    """
    text = said(value)
    return text if len(text) <= room else min(text, f"≈{rounded(value, figures=3, longest=1e5)}", key=len)


def large(count: float) -> str:
    """A count in full while it is readable, and beyond that as a power of two or to three figures."""
    if count == math.inf:
        return "∞"
    if (count := int(count)) >= 10**12 and count.bit_count() == 1:
        return f"2{superscript(count.bit_length() - 1)}"
    return grouped(count) if count < 10**12 else from_log10(math.log10(count))


def from_log10(exponent: float) -> str:
    """The number whose logarithm this is, to three figures. It may be far beyond the range of a float."""
    power, fraction = divmod(float(exponent), 1)
    digits = to_figures(10**fraction, 3)
    if abs(power) < 300:
        return _written(digits.scaleb(int(power)), 1e5)
    lead = "" if digits in (1, 10) else f"{digits}×"
    return f"{lead}10{superscript(int(power) + (digits == 10))}"


def weighted_sum(weights: Sequence[Decimal | int], names: Sequence[str]) -> str:
    """As in "2x − y + 3". The last weight is the constant, and has no name."""
    text = ""
    for weight, name in zip(weights, [*names, ""], strict=True):
        if weight:
            size = in_full(weight).removeprefix("-")
            plus, minus = (" + ", " − ") if text else ("", "−")
            factor = "" if size == "1" and name else signed(size)
            times = "·" if "e" in size and name else ""
            text += f"{minus if weight < 0 else plus}{factor}{times}{name}"
    return text or "0"


def polynomial_text(coefficients: Sequence[int], letter: str) -> str:
    """As in "n² − n + 2". The coefficients start with the constant."""
    powers = range(len(coefficients) - 1, 0, -1)
    return weighted_sum(coefficients[::-1], [letter + (superscript(p) if p > 1 else "") for p in powers])
