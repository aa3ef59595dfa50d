"""What a hypothesis class is. It must define `labellings` and `witness`; all else has a sound default.

What a class may add, such as a learner or a quicker way to fit, is in `abilities.py`.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from vcexplorer.classes.abilities import OptionalAbilities
from vcexplorer.classes.labellings import MAX_LISTED, Labellings
from vcexplorer.classes.witness import Witness
from vcexplorer.core.figures import Figure
from vcexplorer.core.jobs import Job
from vcexplorer.core.polygons import Box, Path
from vcexplorer.core.words import point_names
from vcexplorer.geometry.points import PointSet
from vcexplorer.theory.capacity import Bracket, Capacity


@dataclass(frozen=True)
class Reason:
    """Why a labelling is impossible. Without any one of `points`, the rest could be labelled."""

    points: tuple[int, ...]
    text: str
    advice: str = field(default="", repr=False)  # something to try
    outline: Sequence[Path] = field(default=(), repr=False)  # lines that show the obstruction in the plane
    # Beyond the plane, what to draw is given by the points' indices.
    hulls: Sequence[Sequence[int]] = field(default=(), repr=False)  # groups, each drawn as its convex hull
    boxed: Sequence[int] = field(default=(), repr=False)  # a group, drawn as the tightest box round it
    # For each of `points`, its whole weight λ in a dependency Σ λ·x = 0: positive on 1s, negative on 0s.
    weights: Sequence[int] = field(default=(), repr=False)


class HypothesisClass(OptionalAbilities, ABC):
    """A set of functions from points to the labels 0 and 1. A labelling is a mask: bit i is point i.

    An instance may set its own `id`, `title`, `about` and `inputs`. It must not change once it is in use.
    """

    title: str = "Custom class"  # for menus
    about: str = ""  # one sentence on what its hypotheses are
    inputs: int = 2  # how many coordinates its hypotheses read, unless `input_counts` allows others
    on_bits: bool = False  # whether every coordinate must be 0 or 1

    @abstractmethod
    def labellings(self, points: PointSet) -> Job[Labellings]:
        """Decide every labelling of one or more points, exactly."""

    @abstractmethod
    def witness(self, points: PointSet, mask: int) -> Witness:
        """A hypothesis that gives the points a realised labelling."""

    @cached_property
    def id(self) -> str:
        """What results and files call the class."""
        return type(self).__name__

    @property
    def name(self) -> str:
        """For use inside a sentence, as in "the perceptron" or "a net with 2 hidden units"."""
        return f"the {self.title.lower()}"

    @property
    def input_counts(self) -> Sequence[int]:
        """How many coordinates a point may have. A class with one input reads x alone in the plane."""
        return (1, 2) if self.inputs == 1 else (self.inputs,)

    @property
    def max_points(self) -> int:
        """The most points whose labellings it can decide."""
        return MAX_LISTED

    def point_limit(self, inputs: int) -> int:
        """The same for points with so many coordinates."""
        return self.max_points if inputs <= 2 else min(self.max_points, MAX_LISTED)

    def name_for(self, inputs: int) -> str:
        """Its name on points with so many coordinates: in space, "a disc" is "a ball"."""
        return self.name

    def check_points(self, points: PointSet) -> None:
        """Raise a Refusal if the class's hypotheses cannot read these coordinates."""

    def sketch(self, points: PointSet, mask: int, box: Box) -> Figure:
        """The witness's picture for a thumbnail. A class may have a cheaper way to the same look."""
        return self.witness(points, mask).picture(box)

    def explain(self, points: PointSet, mask: int, obstruction: tuple[int, ...]) -> Reason:
        """Say why these few points cannot have their labels. A class should do so in its own terms."""
        labels = ", ".join(str(mask >> i & 1) for i in obstruction)
        asked = f"the labels {labels}" if len(obstruction) > 1 else f"the label {labels}"
        text = f"No hypothesis of the class gives {point_names(obstruction)} {asked}."
        return Reason(obstruction, text, "Flip one of the marked labels.")

    def capacity(self, inputs: int = 2) -> Capacity:
        """All that is proved of the VC dimension and the growth function."""
        return Capacity(Bracket(0, math.inf))

    def capacity_for_bounds(self, inputs: int = 2) -> Capacity:
        """What the bounds on 0/1 errors may rely on, which for nearly every class is all of `capacity`."""
        return self.capacity(inputs)

    def capacity_for_guarantee(self, inputs: int) -> Job[Capacity]:
        """The same for a guarantee, which rests on upper bounds alone. A class may skip the other work."""
        if work := self.search_dimension(inputs):
            yield from work
        return self.capacity_for_bounds(inputs)
