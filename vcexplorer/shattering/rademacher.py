"""The exact Rademacher complexity of a class on some points."""

from fractions import Fraction

from vcexplorer.classes.labellings import Labellings
from vcexplorer.core.jobs import Job, Progress
from vcexplorer.geometry.families import family_of, one_larger, one_smaller


def rademacher(labellings: Labellings) -> Job[tuple[Fraction, Fraction]]:
    """E max over h of (1/n) Σ σᵢh(xᵢ), for random signs σ and outputs ±1, on 1 to 20 points.

    The two values take the undecided labellings as impossible and as realised.
    """
    realised = family_of(labellings.flags("realised"))
    lower = upper = yield from _mean_agreement(realised, labellings.size)
    if labellings.count("undecided"):
        possible = realised | family_of(labellings.flags("undecided"))
        upper = yield from _mean_agreement(possible, labellings.size)
    return lower, upper


def _mean_agreement(reached: int, size: int) -> Job[Fraction]:
    """The best hypothesis scores 1 − 2d/n on signs that are d flips from the nearest realised labelling."""
    total, flips = 1 << size, 0
    for _ in range(size):
        if not (beyond := total - reached.bit_count()):
            break
        flips += beyond
        reached |= one_smaller(reached, size) | one_larger(reached, size)
        yield Progress(1 - beyond / total)
    return 1 - Fraction(2 * flips, size * total)
