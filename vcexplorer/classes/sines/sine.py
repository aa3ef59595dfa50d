"""Signs of sine waves: one parameter, and infinite VC dimension."""

import math
from collections.abc import Iterable
from fractions import Fraction

import numpy as np

from vcexplorer.classes.common.reasons import along, on_axis, reading, twins
from vcexplorer.classes.labellings import Labellings
from vcexplorer.classes.protocol import Reason
from vcexplorer.classes.shipped import ShippedClass
from vcexplorer.classes.sines.waves import Waves, waves
from vcexplorer.classes.sines.witnesses import Wave
from vcexplorer.classes.witness import Witness
from vcexplorer.core.figures import Figure
from vcexplorer.core.jobs import Job, Progress, finish, remembered
from vcexplorer.core.numbers import said, signed
from vcexplorer.core.polygons import Box
from vcexplorer.core.words import point_name, point_names
from vcexplorer.geometry.families import flags_of
from vcexplorer.geometry.points import PointSet
from vcexplorer.theory.capacity import Bracket, Capacity

_RATES_TRIED = 50_000
_WAVES_IN_A_SKETCH = 7

_remembered_waves = remembered(2)(waves)  # witnesses come from the sweep


def _waves(points: PointSet) -> Job[Waves]:
    return _remembered_waves(tuple(x for x, *_ in points.lattice), points.scale)


class Sines(ShippedClass):
    family = "sine"
    title = "Sine wave"
    about = "A wave with one parameter, its frequency a, and label 1 under its crests."
    order = 10
    inputs = 1
    name = "a sine wave"
    max_listed_to_fit = 20

    def labellings(self, points: PointSet) -> Job[Labellings]:
        return (yield from _waves(points)).labellings

    def witness(self, points: PointSet, mask: int) -> Wave:
        labellings, rate = finish(_waves(points))
        if labellings.status(mask) != "realised":
            raise ValueError("no sine wave is known that realises this labelling")
        return Wave(rate(mask))

    def sketch(self, points: PointSet, mask: int, box: Box) -> Figure:
        wave = self.witness(points, mask)
        return wave.picture(box, 160) if wave.count(box) <= _WAVES_IN_A_SKETCH else wave.arches(points, box)

    def suspects(self, points: PointSet, mask: int) -> Iterable[int]:
        zeros = [(x, 1 << i) for i, (x, *_) in enumerate(points.lattice) if not mask >> i & 1]
        yield from (bit for x, bit in zeros if not x)
        yield from twins(points, mask, 1)
        places = dict(zeros)
        yield from (bit | places[-x] for x, bit in zeros if -x in places)

    def reason(self, points: PointSet, mask: int, obstruction: tuple[int, ...]) -> Reason:
        order = along(points, obstruction)
        xs, last = [points.lattice[i][0] for i in order], point_name(order[-1])
        if len(xs) == 1:
            text = f"{last} is at x = 0, where sin(ax) is 0 whatever a is, so its label is always 1."
        elif xs == [-xs[-1], xs[-1]]:
            text = (
                f"{point_names(order)} are at −{said(points.coordinates[order[-1]][0])} and "
                f"{said(points.coordinates[order[-1]][0])}. As sin(−ax) = −sin(ax), they cannot both be 0."
            )
        else:
            ratio = " : ".join(signed(x // math.gcd(*xs)) for x in xs)
            text = (
                f"{reading(mask, order)}, and their x are in the ratio {ratio}. Their labels therefore "
                "repeat as a grows. One whole period was swept, and these labels never come up in it."
            )
        advice = f"Move {last} a little. Points at 1, 2, 4, 8, … are always shattered."
        return Reason(obstruction, text, advice, [on_axis(points, order)])

    def known_capacity(self, inputs: int) -> Capacity:
        reason = (
            "The points 1, 2, 4, …, 2ⁿ⁻¹ are shattered for every n: each reads one binary digit of a/2π as "
            "its label (Anthony and Bartlett 1999, Lemma 7.2)."
        )
        return Capacity(Bracket.of(math.inf, reason))

    def minimise(self, points: PointSet, mask: int) -> Job[tuple[Witness, bool]]:
        """Try the slower waves on a few hundred points, then look closely at the best on all of them."""
        xs, ones = points.floats[:, 0], flags_of(mask, len(points))
        step = Fraction(10) ** math.floor(-math.log10(10 * np.abs(xs).max() or 1))
        few = np.random.default_rng(0).permutation(len(xs))[:400]
        errors = []
        for start in range(1, _RATES_TRIED, 250):
            errors.append(_errors(np.arange(start, start + 250) * float(step), xs[few], ones[few]))
            yield Progress(0.8 * start / _RATES_TRIED)
        tried: list[tuple[int, int]] = []
        for coarse in (np.concatenate(errors).argsort(kind="stable")[:6] + 1).tolist():
            for start in range(100 * coarse - 99, 100 * coarse + 100, 10):
                fine = range(start, start + 10)
                tried += zip(_errors(np.array(fine) * float(step / 100), xs, ones), fine, strict=True)
                yield Progress(0.8 + len(tried) / 6000)
        return Wave(min(tried)[1] * step / 100), False


def _errors(rates: np.ndarray, xs: np.ndarray, ones: np.ndarray) -> np.ndarray:
    turns = rates[:, None] * (xs / 2)
    return np.count_nonzero((turns - np.floor(turns) <= 0.5) != ones, axis=1)
