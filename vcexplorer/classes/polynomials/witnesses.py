"""The sign of a polynomial in x and y."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from vcexplorer.classes.contours import contour_picture
from vcexplorer.classes.perceptrons.witnesses import Weight
from vcexplorer.classes.witness import Witness
from vcexplorer.core.figures import Figure, hypothesis_figure
from vcexplorer.core.numbers import superscript, weighted_sum
from vcexplorer.core.polygons import Box
from vcexplorer.geometry.decimals import less
from vcexplorer.geometry.families import family_of
from vcexplorer.geometry.frames import Centre, Powers, monomials, offsets
from vcexplorer.geometry.points import PointSet


def powers_up_to(degree: int) -> Powers:
    """The highest first, and the constant last."""
    return [(total - j, j) for total in range(degree, -1, -1) for j in range(total + 1)]


def written_out(centre: Centre, powers: Powers, coefficients: Sequence[Weight]) -> str:
    """As in "3x² − xy + 2". The last power is the constant."""
    x, y = less("x", centre[0]), less("y", centre[1])

    def raised(name: str, power: int) -> str:
        return {0: "", 1: name}.get(power, name + superscript(power))

    return weighted_sum(coefficients, [raised(x, i) + raised(y, j) for i, j in powers[:-1]])


def on_grid(us: np.ndarray, vs: np.ndarray, powers: Powers, coefficients: np.ndarray) -> np.ndarray:
    """A polynomial's values, a row to each v."""
    size = sum(powers[0]) + 1
    table = np.zeros((size, size))
    table[tuple(zip(*powers, strict=True))] = coefficients
    return np.vander(vs, size, increasing=True) @ table.T @ np.vander(us, size, increasing=True).T


@dataclass(frozen=True)
class Polynomial(Witness):
    """1 where Σ c·(x − a)ⁱ(y − b)ʲ ≥ 0, with (a, b) the centre and an integer c for each power (i, j)."""

    centre: Centre
    powers: Powers
    coefficients: tuple[int, ...]

    def labelling(self, points: PointSet) -> int:
        exact, scale = offsets(points, self.centre)
        degree = sum(self.powers[0])
        scaled = [c * scale ** (degree - sum(p)) for p, c in zip(self.powers, self.coefficients, strict=True)]
        return family_of(monomials(exact, self.powers) @ np.array(scaled, dtype=object) >= 0)

    def picture(self, box: Box) -> Figure:
        if not any(self.coefficients[:-1]):
            return hypothesis_figure([box.corners] if self.coefficients[-1] >= 0 else [])
        xs, ys = np.linspace(box.left, box.right, 320), np.linspace(box.bottom, box.top, 240)
        largest = max(map(abs, self.coefficients))
        floats = np.array([c / largest for c in self.coefficients])
        a, b = map(float, self.centre)
        return contour_picture(xs, ys, on_grid(xs - a, ys - b, self.powers, floats))

    def to_json(self) -> dict[str, Any]:
        terms = [[c, *power] for c, power in zip(self.coefficients, self.powers, strict=True) if c]
        return {"centre": list(self.centre), "terms": terms}

    def describe(self) -> str:
        if not any(self.coefficients[:-1]):
            return f"{int(self.coefficients[-1] >= 0)} everywhere: the polynomial is a constant"
        return f"1 where {written_out(self.centre, self.powers, self.coefficients)} ≥ 0"
