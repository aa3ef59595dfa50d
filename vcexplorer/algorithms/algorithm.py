"""What every algorithm supplies, and what it is given."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any, Literal, NamedTuple

import numpy as np

from vcexplorer.algorithms.graphs import Graph
from vcexplorer.algorithms.pictures import Illustration
from vcexplorer.classes.protocol import HypothesisClass
from vcexplorer.core.charts import Panel
from vcexplorer.core.errors import Refusal
from vcexplorer.core.jobs import Job
from vcexplorer.core.numbers import grouped, short
from vcexplorer.core.parameters import Number, checked_values
from vcexplorer.core.words import plural
from vcexplorer.geometry.families import flags_of
from vcexplorer.geometry.points import PointSet


@dataclass(frozen=True)
class RunInputs:
    """Everything that a run may depend on."""

    points: PointSet
    mask: int
    hypothesis_class: HypothesisClass
    graph: Graph
    settings: Mapping[str, Any]

    @cached_property
    def labels(self) -> np.ndarray:
        return flags_of(self.mask, len(self.points))


class Moment(NamedTuple):
    """One step: a sentence on what it did, and the state and the picture after it."""

    text: str
    state: dict[str, Any]
    picture: Illustration


class Run(ABC):
    """A finished run. Step 0 sets the problem and gives nothing away, and step `last` ends it."""

    last: int
    outcome: str  # a few words on how it ended
    tone: Literal["realised", "impossible", "undecided", "open"] = "realised"
    guarantee: str
    gist = ""  # the guarantee with no formula, to go with the overview
    applies = True  # False if the guarantee's conditions fail here, and `guarantee` says why
    result: dict[str, Any]

    @abstractmethod
    def moment(self, step: int) -> Moment: ...

    @abstractmethod
    def progress(self, step: int) -> Panel:
        """How far the run has come, against its guarantee."""

    def detail(self, step: int) -> Panel:
        """A second view of the same step, if the algorithm is `detailed`."""
        return self.progress(step)

    def overview(self, step: int) -> Panel:
        """What a newcomer sees in place of both, if the algorithm `has_overview`."""
        return self.progress(step)

    def __len__(self) -> int:
        return self.last + 1

    def __getitem__(self, step: int) -> Moment:
        return self.moment(range(len(self))[step])

    def __iter__(self) -> Iterator[Moment]:
        return map(self.moment, range(len(self)))

    def __repr__(self) -> str:
        return f"<{self.outcome}>"


@dataclass(frozen=True)
class Algorithm:
    id: str
    title: str
    place: int  # in the menu
    works_on: Literal["points", "labellings", "class", "graph", "nothing"]
    run: Callable[[RunInputs], Job[Run]]
    settings: Sequence[Number] = ()
    max_points: int = 0
    example: Sequence[tuple[float, float, int]] = ()  # labelled points that show it well
    detailed: bool = True  # False if its progress takes the room of the second view too
    has_overview: bool = False  # its two views are for experts, and wait behind a plainer one

    @property
    def uses_class(self) -> bool:
        return self.works_on in ("labellings", "class")

    @property
    def uses_points(self) -> bool:
        return self.works_on in ("points", "labellings")

    def checked(self, settings: Mapping[str, Any]) -> dict[str, Any]:
        return checked_values(self.id, self.settings, settings)

    def start(self, task: RunInputs) -> Job[Run]:
        size = len(task.points)
        if self.uses_points and not size:
            raise Refusal("there are no points to work on")
        if self.works_on == "points" and (inputs := task.points.inputs) != 2:
            raise Refusal(
                f"{self.id} is shown on points in the plane, and these have {plural(inputs, 'input')}; "
                "use two of their columns, or the algorithm's own example"
            )
        if self.uses_points and size > self.max_points:
            raise Refusal(
                f"the limit for {self.id} is {grouped(self.max_points)} points, and there are {grouped(size)}"
            )
        return (yield from self.run(task))


def state_text(value: Any) -> str:
    """A value of a state, briefly: text, a number, a point or a list."""
    if isinstance(value, str):
        return value
    if isinstance(value, tuple):
        return f"({', '.join(state_text(part).replace(',', '') for part in value)})"
    if isinstance(value, list):
        return ", ".join(map(state_text, value)) or "none"
    if value is None or isinstance(value, bool):
        return {None: "none", True: "yes", False: "no"}[value]
    return short(value)


def plain(value: Any) -> Any:
    """A state or a result with its fractions as floats, for JSON and spreadsheets."""
    if isinstance(value, dict):
        return {key: plain(each) for key, each in value.items()}
    if isinstance(value, tuple | list):
        return [plain(each) for each in value]
    if isinstance(value, Fraction):
        return int(value) if value.denominator == 1 else float(value)
    return value
