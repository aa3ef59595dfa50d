"""Round numbers for axes and grids."""

import math
from decimal import Decimal
from functools import lru_cache

from vcexplorer.core.numbers import from_log10, tick_text


def round_step(least: float) -> Decimal:
    """The smallest of 1, 2 or 5 times a power of ten that is at least this large."""
    exponent = math.floor(math.log10(least))
    return next(step for digit in (1, 2, 5, 10) if (step := Decimal(digit).scaleb(exponent)) >= least * 0.999)


def multiples(low: float, high: float, step: Decimal) -> list[Decimal]:
    first, last = math.ceil(low / float(step) - 1e-9), math.floor(high / float(step) + 1e-9)
    return [count * step for count in range(first, last + 1)]


@lru_cache(maxsize=64)
def linear_ticks(low: float, high: float, most: float, *, whole: bool = False) -> list[tuple[float, str]]:
    step = round_step(max((high - low) / max(most, 2), float(whole)))
    return [(float(value), tick_text(value)) for value in multiples(low, high, step)]


@lru_cache(maxsize=64)
def log_ticks(low: float, high: float, most: float) -> list[tuple[float, str]]:
    """For an axis that runs between two logarithms."""
    if high - low < 0.7 and abs(high) < 300:
        return [
            (math.log10(value), text)
            for value, text in linear_ticks(10**low, 10**high, most / 2)
            if value > 0
        ]
    for digits in ((1, 2, 5), (1, 3)):
        if (high - low) * len(digits) <= max(most, 3):
            powers = range(math.floor(low), math.ceil(high) + 1)
            places = (power + math.log10(digit) for power in powers for digit in digits)
            return [(place, from_log10(place)) for place in places if low - 1e-9 <= place <= high + 1e-9]
    return [(place, from_log10(place)) for place, _ in linear_ticks(low, high, most, whole=True)]
