"""Points with more than three inputs, flattened so that the hypothesis's boundary is drawn truly.

Across goes the number that the hypothesis compares with a threshold. Up goes the remaining direction in which
the points spread most, which is their first principal component (Pearson 1901).
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from vcexplorer.classes.axial.witnesses import Rectangle, Stump
from vcexplorer.classes.convex.witnesses import Disc
from vcexplorer.classes.nets.witnesses import Network, net_picture
from vcexplorer.classes.perceptrons.witnesses import line_picture
from vcexplorer.core.figures import Layer, Lines, Points
from vcexplorer.core.polygons import Box
from vcexplorer.geometry.decimals import in_integers
from vcexplorer.ui.canvas.viewpoint import Drawing, Subject, Viewpoint, obstruction_layers, planes_of
from vcexplorer.ui.theme import UNIT_COLOURS

_SPREAD = "Up: a direction in which the points spread most."
_FAR = 3  # shapes run this many boxes beyond the box, so that they fill a view of any shape


class _Score(NamedTuple):
    """A number for each point that decides its label."""

    values: np.ndarray
    name: str
    meaning: str
    threshold: float = 0
    rising: bool = True  # label 1 is at and above the threshold
    direction: np.ndarray | None = None  # if the number is linear in the coordinates


@dataclass(frozen=True)
class AlongWitness(Viewpoint):
    names: Sequence[str]

    def draw(self, subject: Subject, *, small: bool = False) -> Drawing:
        spots, net = subject.points.floats, subject.witness
        if isinstance(net, Network) and len(net.hidden) > 1:
            return _by_units(net, spots)
        if score := self._score(subject):
            places = np.column_stack([score.values, spread(spots, spots, score.direction)[:, 0]])
            box, sign = _around(places, [score.threshold, places[0, 1]]), 1 if score.rising else -1
            picture = line_picture(box.grown(_FAR), (sign, 0, -sign * score.threshold))
            caption = f"Across: {score.meaning}. {_SPREAD}"
            return Drawing(Points(places=places), picture.layers, box, (score.name, "spread"), caption)
        blamed = list(subject.reason.points) if subject.reason and len(subject.reason.points) > 2 else []
        places = spread(spots, spots[blamed] if blamed else spots)
        caption = (
            f"The axes are the two directions in which the {'marked ' if blamed else ''}points spread most."
        )
        layers = obstruction_layers(subject, places, small)
        return Drawing(Points(places=places), layers, _around(places), ("most spread", "next most"), caption)

    def _score(self, subject: Subject) -> _Score | None:
        spots, witness = subject.points.floats, subject.witness
        planes, output = planes_of(witness, subject.points.inputs)
        if isinstance(witness, Stump):
            name, threshold = self.names[witness.axis], float(witness.threshold)
            meaning = f"{name}, the one input that the stump reads"
            return _Score(spots[:, witness.axis], name, meaning, threshold, witness.rising, planes[0, :-1])
        if len(planes) and (output[1] >= 0) != (rising := output[0] + output[1] >= 0):
            meaning = f"the weighted sum, which is {'at least' if rising else 'below'} 0 for label 1"
            values = spots @ planes[0, :-1] + planes[0, -1]
            return _Score(values, "weighted sum", meaning, 0, rising, planes[0, :-1])
        if isinstance(witness, Disc):
            meaning = "how far inside the ball, which is below 0 outside"
            return _Score(_depths(witness, spots), "depth in the ball", meaning)
        if isinstance(witness, Rectangle):
            low, high = np.array(witness.sides, float).T
            values = np.minimum(spots - low, high - spots).min(1)
            return _Score(values, "depth in the box", "how far inside the box, which is below 0 outside")
        return None


def _depths(ball: Disc, spots: np.ndarray) -> np.ndarray:
    """The radius less the distance from the centre.

    A ball that stands in for a plane is so large that floats would lose that difference. So the difference of
    the squares is taken, exactly at the first point and from there on in floats.
    """
    if not len(spots):
        return np.empty(0)
    arm = [Fraction(at) - Fraction(middle) for at, middle in zip(spots[0], ball.centre, strict=True)]
    first, steps = float(Fraction(ball.radius) ** 2 - sum(each**2 for each in arm)), spots - spots[0]
    arms = steps + np.array(arm, float)
    sums = float(ball.radius) + np.linalg.norm(arms, axis=1)
    return np.asarray((first - (steps * (2 * arms - steps)).sum(axis=1)) / np.where(sums, sums, 1))


def _by_units(net: Network, spots: np.ndarray) -> Drawing:
    """The first two hidden units' sums are the axes. With no more units, they decide the label."""
    planes = planes_of(net, spots.shape[1])[0][:2]
    places = spots @ planes[:, :-1].T + planes[:, -1]
    far = (box := _around(places, [0, 0])).grown(_FAR)
    first, second, *others = net.names
    layers: list[Layer] = [
        *([] if others else net_picture(far, [(1, 0, 0), (0, 1, 0)], in_integers(net.output)).layers[:1]),
        Lines("", [[(0, far.bottom), (0, far.top)]], UNIT_COLOURS[0], width=2.5),
        Lines("", [[(far.left, 0), (far.right, 0)]], UNIT_COLOURS[1], width=2.5),
    ]
    caption = f"The axes are the weighted sums of hidden units {first} and {second}, which turn on at 0."
    caption += " The other units cannot be shown." if others else ""
    return Drawing(Points(places=places), layers, box, (f"sum of {first}", f"sum of {second}"), caption)


def spread(spots: np.ndarray, among: np.ndarray, without: np.ndarray | None = None) -> np.ndarray:
    """Places along the two directions in which `among` spreads most, at right angles to `without`."""
    if not len(among):
        return np.empty((0, 2))
    centred = among - among.mean(0)
    if without is not None and (length := np.linalg.norm(without)):
        centred = centred - np.outer(centred @ without / length, without / length)
    # Symmetric sets, such as a cube's corners, spread alike in many directions, and along most of those
    # some points hide others. Slightly uneven weights on the inputs settle such ties.
    uneven = np.linspace(0.5, 1.5, spots.shape[1]) ** 2
    scatter = centred.T @ centred
    leaning = np.array([uneven, np.cos(9 * uneven)]) @ scatter / (np.trace(scatter) or 1)
    scatter += leaning.T @ (leaning * [[0.01], [0.0001]]) * np.trace(scatter)
    directions = np.linalg.eigh(scatter)[1][:, :-3:-1]
    directions *= np.where(uneven @ directions < 0, -1, 1)
    return np.asarray((spots - among.mean(0)) @ directions)


def _around(places: np.ndarray, *also: Sequence[float]) -> Box:
    """An axis on which the points differ only by rounding gets the length of the other."""
    spots = np.vstack([places, *also])
    if not len(spots):
        return Box.around([])
    low, high = spots.min(0), spots.max(0)
    high = np.where(high - low > 1e-9 * (high - low).max(), high, low)
    box = Box.around([low.tolist(), high.tolist()], 0.18, separately=True)
    # The foot of the picture is kept for the axis's numbers and name.
    return box._replace(bottom=box.bottom - 0.09 * (box.top - box.bottom))
