"""What can be said of a growth function: its formula, its break point, and whether it meets Sauer's bound."""

import math
from collections.abc import Callable
from functools import lru_cache

from vcexplorer.core.numbers import grouped, large, polynomial_text, rounded
from vcexplorer.geometry.decimals import lowest_terms
from vcexplorer.geometry.elimination import solve
from vcexplorer.theory.capacity import Capacity
from vcexplorer.theory.counts import cover, sauer

# Past this dimension no formula is written and no break is plotted: 2ⁿ would soon be too large for a float.
FARTHEST = 300
_HIGHEST_POWER = 4  # a longer polynomial reads better as a sum


def _equals(capacity: Capacity, other: Callable[[int], int], first: int = 1) -> bool:
    """Whether the class's exact formula is `other` from `first` on.

    Each formula is a polynomial of degree at most VCdim past its break point, where VCdim + 1 values settle
    it. A table's formula levels off instead, which the far value detects.
    """
    if not capacity.exact_growth or not capacity.vc.exact or capacity.vc.upper > FARTHEST:
        return False
    sizes = (10**6, *range(first, 2 * int(capacity.vc.upper) + 22))
    return all(capacity.growth(n)[0] == other(n) for n in sizes)


@lru_cache(maxsize=64)
def meets_sauer(capacity: Capacity) -> bool:
    """Whether Π(n) is known to equal Sauer's bound at every n."""
    return _equals(capacity, lambda n: sauer(n, min(n, int(capacity.vc.upper))))


@lru_cache(maxsize=64)
def formula(capacity: Capacity) -> str:
    """As in "n² − n + 2", or "" if no formula is known."""
    if capacity.vc.lower == math.inf:
        return "2ⁿ"
    if not capacity.exact_growth or capacity.vc.upper > FARTHEST:
        return ""
    vc = int(capacity.vc.upper)
    if vc > _HIGHEST_POWER and meets_sauer(capacity):
        return f"Σ C(n, i) over i ≤ {vc}"
    if vc > _HIGHEST_POWER and _equals(capacity, lambda n: cover(n, vc - 1)):
        return f"2·Σ C(n − 1, i) over i ≤ {vc - 1}"
    # The polynomial through the first few values past the break point, as whole terms over one divisor.
    sizes = range(vc + 1, vc + 2 + min(vc, 10))
    powers = [[n**power for power in range(len(sizes))] for n in sizes]
    (solution,), scale = solve(powers, [[capacity.growth(n)[0] for n in sizes]])
    *terms, divisor = lowest_terms([*(solution or []), scale])
    text = polynomial_text(terms, "n") if divisor == 1 else f"({polynomial_text(terms, 'n')})/{divisor}"
    for first in range(1, vc + 2):
        if _equals(capacity, lambda n: sum(c * n**power for power, c in enumerate(terms)) // divisor, first):
            return text + (f" for n ≥ {first}" if first > 1 else "")
    return ""


def count_text(lower: int, upper: int) -> str:
    """A count, or the two ends between which it lies, each shortened to its safe side."""
    if lower == upper:
        return large(lower)
    return f"{rounded(lower, 'lower', 3, 1e9)} to {rounded(upper, 'upper', 3, 1e9)}"


def growth_note(capacity: Capacity) -> str:
    """The formula, and the break point: the first n for which no n points are shattered."""
    vc, known = capacity.vc, formula(capacity)
    if vc.lower == math.inf:
        return "Π(n) = 2ⁿ for every n, so there is no break point."
    same = ", which equals Sauer's bound" if meets_sauer(capacity) else ""
    start = f"Π(n) = {known}{same}. It" if known else "Π(n)"
    first = large(int(vc.lower) + 1)
    if vc.upper == math.inf:
        return f"Π(n) = 2ⁿ below n = {first}. Whether it ever falls short is not known."
    if not vc.exact:
        last = large(int(vc.upper) + 1)
        return f"{start} first falls short of 2ⁿ at a break point between {first} and {last}."
    text = f"{start} first falls short of 2ⁿ at the break point, n = {first}"
    if (n := int(vc.lower) + 1) <= 30 and not same:
        lower, upper = capacity.growth(n)
        text += f", with {'' if lower == upper else 'at most '}{grouped(upper)} of {grouped(2**n)} labellings"
    return f"{text}."
