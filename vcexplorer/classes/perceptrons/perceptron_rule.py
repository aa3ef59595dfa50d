"""Rosenblatt's perceptron rule (1958), in exact integer arithmetic."""

from collections.abc import Iterator, Sequence
from decimal import Context, Decimal
from functools import lru_cache
from itertools import cycle
from operator import add, mul, sub

from vcexplorer.classes.abilities import LearnerStep
from vcexplorer.classes.perceptrons.witnesses import Unit, heights
from vcexplorer.core.words import plural, point_name
from vcexplorer.geometry.points import PointSet

Weights = tuple[int, ...]
MOST_UPDATES = 100  # where playback gives up
_EXACT = Context(prec=1000)  # more digits than any weight has


def corrections(
    inputs: Sequence[Sequence[int]], target: int, constant: int = 1
) -> Iterator[tuple[Weights, int | None]]:
    """From zero, cycle through the inputs, adding each wrong 1 to the weights and subtracting each wrong 0.

    Yields the weights (w, b), which give 1 where w·x + b ≥ 0, with the next input that they get wrong,
    or with None after a clean pass. An update moves b by `constant`, the square of the constant input.
    """
    examples = [
        (i, (*x, 1), True, (*x, constant))
        if target >> i & 1
        else (i, (*x, 1), False, (*[-part for part in x], -constant))
        for i, x in enumerate(inputs)
    ]
    weights, to_check = (0,) * (len(inputs[0]) + 1), len(inputs)
    for index, x, label, change in cycle(examples):
        if (sum(map(mul, weights, x)) >= 0) is not label:
            yield weights, index
            weights, to_check = tuple(map(add, weights, change)), len(inputs)
        elif not (to_check := to_check - 1):
            break
    yield weights, None


def perceptron_rule(points: PointSet, target: int, *, bias: bool = True) -> Iterator[LearnerStep]:
    """The rule with the origin in the middle of the points and a constant input as large as their radius,
    so that its pace does not depend on where they lie or on the unit of length. With no bias, the origin
    stays where it is."""
    middle = [(min(values) + max(values)) // 2 if bias else 0 for values in zip(*points.lattice, strict=True)]
    inputs = [tuple(map(sub, point, middle)) for point in points.lattice]
    constant = max(1, max(sum(map(mul, x, x)) for x in inputs) // 2) if bias else 0
    times, length = _EXACT.multiply, _EXACT.divide(Decimal(1), points.scale)
    area = times(length, length)
    plane = [(1 << i, x, y) for i, (x, y) in enumerate(inputs)] if points.inputs == 2 else []
    for updates, (weights, culprit) in enumerate(corrections(inputs, target, constant)):
        if plane:  # written out, since playback spends its time here
            w1, w2, b = weights
            mistakes = target ^ sum([bit for bit, x, y in plane if w1 * x + w2 * y >= -b])
            b -= w1 * middle[0] + w2 * middle[1]
            unit = Unit(times(w1, length), times(w2, length), times(b, area))
        else:
            *w, b = weights
            mistakes = target ^ sum([1 << i for i, height in enumerate(heights(inputs, w)) if height >= -b])
            unit = Unit(*[times(part, length) for part in w], times(b - sum(map(mul, w, middle)), area))
        if culprit is None or updates == MOST_UPDATES:
            yield LearnerStep(unit, mistakes, plural(updates, "update"))
            return
        yield LearnerStep(unit, mistakes, _caption(updates, culprit), culprit)


@lru_cache(maxsize=4096)
def _caption(updates: int, culprit: int) -> str:
    """Playback meets the same few again and again, and wording one takes as long as an update."""
    return f"{plural(updates, 'update')}, {point_name(culprit)} is wrong"
