"""Moving parameters to short decimals, well clear of the points, without changing the labelling."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

import numpy as np

from vcexplorer.classes.rules.deciding import as_floats
from vcexplorer.classes.rules.formulas import System
from vcexplorer.classes.rules.instance import Instance
from vcexplorer.classes.rules.solver import Algebraic, Root, as_fraction
from vcexplorer.geometry.decimals import near, roundest

_MAX_CROSSINGS = 60


def shorter(value: Algebraic, figures: int) -> Fraction:
    """A short decimal that is right to about so many significant figures."""
    exact = as_fraction(value)
    return Fraction(near(exact, abs(exact) / 10**figures))


def shortened(instance: Instance, values: Sequence[Algebraic], mask: int) -> tuple[Algebraic, ...]:
    """Every move is checked exactly, so a number that must be long, or irrational, stays as it is."""
    values = list(values)
    for figures in (3, 8, 30) if any(isinstance(value, Root) for value in values) else ():
        if instance.labelling(rational := [shorter(value, figures) for value in values]) == mask:
            values = list(rational)
            break
    # The first pass centres each parameter in the room that the others leave it. The second rounds it.
    for leeway in (0.05, 0.25):
        for index in range(len(values)):
            for candidate in _candidates(instance, values, index, mask, leeway):
                moved = [*values[:index], candidate, *values[index + 1 :]]
                if candidate == values[index] or instance.labelling(moved) == mask:
                    values = moved
                    break
    return without_needless_signs(instance.system, values)


def without_needless_signs(system: System, values: Sequence[Algebraic]) -> tuple[Algebraic, ...]:
    """A parameter that occurs only in even powers, as a radius does, is made positive."""
    odd = _in_odd_powers(system)
    return tuple(v if p in odd or isinstance(v, Root) else abs(v) for p, v in enumerate(values))


def _in_odd_powers(system: System) -> set[int]:
    return {p for product in system.products for p in product if product.count(p) % 2}


def _candidates(
    instance: Instance, values: Sequence[Algebraic], index: int, mask: int, leeway: float
) -> Iterator[Fraction]:
    if room := _room(instance, np.array(as_floats(values)), index, mask):
        if room[0] < 0 < room[1] and index not in _in_odd_powers(instance.system):
            room = 0, max(-room[0], room[1])  # or a radius would be 0, and its disc could not be seen
        middle, reach = sum(room) / 2, leeway * (room[1] - room[0])
        yield Fraction(roundest(Fraction(middle - reach), Fraction(middle + reach)))
    yield from (shorter(values[index], figures) for figures in (1, 2, 3, 4, 6, 9, 13, 20))


def _room(instance: Instance, values: np.ndarray, index: int, mask: int) -> tuple[float, float] | None:
    """The widest range of one parameter that seems to keep the labelling, cut short if it has no end."""
    step = np.zeros((len(values), 1))
    step[index] = abs(values[index]) or 1
    crossings = instance.crossings(values[:, None], step).ravel()
    crossings = crossings[np.argsort(np.abs(crossings))[:_MAX_CROSSINGS]]
    places = np.unique(values[index] + step[index] * crossings[np.isfinite(crossings)])
    if not len(places):
        return -1, 1
    beyond = (np.median(np.diff(places)) if len(places) > 1 else 0) * 2
    beyond = beyond if beyond > 1e-9 * np.abs(places).max() else max(abs(places[0]), 2)
    edges = np.concatenate([[places[0] - beyond], places, [places[-1] + beyond]])
    tries = np.repeat(values[:, None], len(edges) - 1, axis=1)
    tries[index] = (edges[:-1] + edges[1:]) / 2
    labels, allowed = instance.labels(instance.totals(tries))
    right = allowed & (labels == [[bool(mask >> i & 1)] for i in range(instance.size)]).all(axis=0)
    runs = edges[np.flatnonzero(np.diff(right, prepend=False, append=False))].reshape(-1, 2)
    if not len(runs):
        return None
    low, high = runs[np.argmax(runs[:, 1] - runs[:, 0])].tolist()
    return low, high
