"""What every experiment supplies, and the checked set-up that it is given."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from vcexplorer.classes.protocol import HypothesisClass
from vcexplorer.classes.registry import parse_class
from vcexplorer.core.charts import Panel
from vcexplorer.core.jobs import Job
from vcexplorer.core.parameters import Number, Parameter
from vcexplorer.core.polygons import Path
from vcexplorer.experiments.draws import Draws
from vcexplorer.experiments.figures import Trial
from vcexplorer.experiments.parameters import DELTA, EPSILON
from vcexplorer.experiments.tally import Tallies

Measures: TypeAlias = dict[str, np.ndarray]  # a row to a run
Curve: TypeAlias = dict[int, Tallies]  # by sample size
Curves: TypeAlias = dict[str, Curve]  # by learner

GROUPS = (
    "Why a small class generalises",
    "A target in the class",
    "Noisy labels",
    "Choosing the class",
    "Hard distributions",
    "Real values",
)


class Learner(NamedTuple):
    """A learner with its default sizes and runs, and any settings that are its alone."""

    id: str
    name: str
    sizes: Sequence[int]
    runs: int
    settings: Sequence[Parameter] = ()


class Experiment(ABC):
    """An experiment makes trials, pictures one of them, and charts their tallies.

    Its learners see the same samples. The first is the default, and the window runs them all.
    """

    id: str
    title: str
    about: str
    place: tuple[int, int]  # its group in GROUPS, and its rank there
    first_course = False  # if not, the window's list keeps it behind "More"
    learners: Sequence[Learner]
    settings: Sequence[Parameter] = ()
    n = 50
    examples = "examples"  # what n counts
    epsilon: Number | None = EPSILON
    delta: Number | None = DELTA
    measure = "error"  # the measure whose mean and 95th percentile the command reports
    measure_name = "true error"
    yes_or_no = False  # each run measures 0 or 1, so that a percentile says nothing
    judged = "excess"  # the measure that ε is held against, if there is one of this name; else `measure`
    cost = 4, 50  # for `work`: the numbers that a run handles for each example, and once
    has_fan = False
    uses_class = False  # whether it works on the class that the user has chosen

    @abstractmethod
    def trials(self, setup: "Setup", draws: Draws) -> Job[Measures]:
        """A batch of runs. "unfinished" marks those that did not converge. "_names" are not reported."""

    @abstractmethod
    def trial(self, setup: "Setup") -> Job[Trial]:
        """The run and size that the set-up has chosen."""

    @abstractmethod
    def cards(self, setup: "Setup", curves: Curves, chosen: Tallies) -> list[Panel]:
        """Charts, the main one first, of what has been measured so far over all sizes and at the chosen n."""

    def overall(self, setup: "Setup", n: int, tallies: Tallies) -> dict[str, float]:
        """Figures of all the runs at one size that are not means, such as a variance."""
        return {}

    def sizes(self, setup: "Setup") -> Sequence[int]:
        """The default sample sizes."""
        return setup.learner.sizes

    def fan(self, setup: "Setup", chosen: Tallies) -> list[Path]:
        """The boundary learned in each of the first runs, if the experiment has a fan."""
        return []

    def work(self, setup: "Setup", n: int) -> int:
        """Roughly how many numbers a run handles at once, from which the runner sizes its batches."""
        return self.cost[0] * n + self.cost[1]


@dataclass(frozen=True)
class Setup:
    """An experiment with a value for everything. `setup["noise"]` is the value of a setting."""

    experiment: Experiment
    learner: Learner
    values: Mapping[str, Any]
    given_sizes: tuple[int, ...] | None
    given_runs: int | None
    seed: int
    n: int
    run: int  # counted from 1
    log_scale: bool = False
    class_id: str = "perceptron"

    def __getitem__(self, setting: str) -> Any:
        return self.values[setting]

    @property
    def hypothesis_class(self) -> HypothesisClass:
        return parse_class(self.class_id)

    def with_class(self, class_id: str) -> "Setup":
        """For a chosen class, which most experiments ignore."""
        return replace(self, class_id=class_id) if self.experiment.uses_class else self

    @property
    def sizes(self) -> tuple[int, ...]:
        return self.given_sizes or tuple(self.experiment.sizes(self))

    @property
    def runs(self) -> int:
        return self.given_runs or self.learner.runs

    @property
    def settings(self) -> list[Parameter]:
        """The settings that apply to this learner."""
        tolerances = [slider for slider in (self.experiment.epsilon, self.experiment.delta) if slider]
        return [*self.experiment.settings, *self.learner.settings, *tolerances]

    @property
    def shown(self) -> Draws:
        return Draws(self.seed, self.run - 1, 1, self.n)

    @property
    def rivals(self) -> list["Setup"]:
        """The same set-up for each of the other learners."""
        return [replace(self, learner=other) for other in self.experiment.learners if other != self.learner]

    @property
    def measurement(self) -> tuple[Any, ...]:
        """Equal for two set-ups whose curves are the same."""
        values = tuple(self[setting.id] for setting in self.settings if setting.measured)
        return self.experiment.id, self.learner.id, self.sizes, self.runs, self.seed, values, self.class_id

    def at_chosen_size(self) -> "Setup":
        return replace(self, given_sizes=(self.n,))
