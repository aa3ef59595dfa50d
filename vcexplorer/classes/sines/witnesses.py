"""The sign of a sine wave."""

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from vcexplorer.classes.axial.witnesses import stripe
from vcexplorer.classes.witness import Witness
from vcexplorer.core.figures import Figure, hypothesis_figure
from vcexplorer.core.numbers import said
from vcexplorer.core.polygons import Box
from vcexplorer.geometry.decimals import as_decimal, is_decimal
from vcexplorer.geometry.points import PointSet, mask_of

_SWING = 0.3  # of the box's height
_ARCH = [(step / 6, math.sin(math.pi * step / 6)) for step in range(7)]


@dataclass(frozen=True)
class Wave(Witness):
    """1 where sin(ax) ≥ 0, with a = π·rate. That is where rate·x, modulo 2, is at most 1."""

    rate: Fraction

    input_counts = (1, 2)

    def labelling(self, points: PointSet) -> int:
        above, half = self.rate.numerator, self.rate.denominator * points.scale
        return mask_of(i for i, (x, *_) in enumerate(points.lattice) if above * x % (2 * half) <= half)

    def count(self, box: Box) -> float:
        """How many whole waves cross a box."""
        return box.width * float(self.rate) / 2

    def arches(self, points: PointSet, box: Box) -> Figure:
        """Only the half wave over or under each point, for where the whole would be a blot."""
        above, half = self.rate.numerator, self.rate.denominator * points.scale
        ones, height, length = self.labelling(points), _SWING * box.height, 1 / float(self.rate)
        regions, arches = [], []
        for i, (x, *_) in enumerate(points.lattice):
            sign, phase = 1 if ones >> i & 1 else -1, above * x % (2 * half)
            start = x / points.scale - length * (phase if sign > 0 else phase - half) / half
            arches.append([(start + length * along, sign * height * up) for along, up in _ARCH])
            regions += [stripe(box, start, start + length)] if sign > 0 else []
        # Two points under one arch would cancel each other's stripe.
        return hypothesis_figure(
            list({round(ring[0][0] / length): ring for ring in regions}.values()), arches
        )

    def picture(self, box: Box, pixels: int = 1600) -> Figure:
        """The wave swings about y = 0. One too fast for the pixels fills its envelope, as its ink would."""
        height, rate = _SWING * box.height, float(self.rate)
        waves = self.count(box)
        if waves > pixels / 3:
            xs = np.linspace(box.left, box.right, pixels // 3 * 2)
            return hypothesis_figure(
                (), [np.column_stack([xs, height * (-1) ** np.arange(len(xs))]).tolist()]
            )
        # Samples fall on the crests and troughs, however few there are to a wave.
        each = 2 if waves > pixels / 8 else 4 * math.ceil(pixels / 8 / max(waves, 0.05))
        first = math.floor(Fraction(box.left) * self.rate / 2)
        start = float(2 * first / self.rate)
        turns = 0.25 + np.arange(-(each // 2), (waves + 1) * each + 1) / each
        xs = start + 2 * turns / rate
        shown = np.abs(xs - box.middle[0]) <= box.width / 2 + 2 / rate / each
        wave = np.column_stack([xs, height * np.sin(math.tau * turns)])[shown].tolist()
        rises = [start + 2 * turn / rate for turn in range(int(waves) + 2)] if each > 2 else []
        spans = ((max(x, box.left), min(x + 1 / rate, box.right)) for x in rises)
        return hypothesis_figure([stripe(box, left, right) for left, right in spans if left < right], [wave])

    def to_json(self) -> dict[str, Any]:
        return {"a_over_pi": list(self.rate.as_integer_ratio())}

    def describe(self) -> str:
        above, below = self.rate.as_integer_ratio()
        if not is_decimal(self.rate):
            a = f"{above if above > 1 else ''}π/{below}"
        else:
            number = said(as_decimal(self.rate))
            a = f"{'' if number == '1' else number}{'·' if 'e' in number else ''}π"
        return f"1 where sin(ax) ≥ 0, with a = {a}"
