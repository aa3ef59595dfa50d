"""Structural risk minimisation (Vapnik 1998), over unions of intervals and over hidden units."""

from abc import abstractmethod
from dataclasses import replace
from functools import lru_cache

import numpy as np

from vcexplorer.classes.axial.batched import best_unions
from vcexplorer.classes.nets.batched import VotingNets, grow_nets
from vcexplorer.classes.registry import parse_class
from vcexplorer.core.charts import Axis, Panel, Series
from vcexplorer.core.figures import Examples, Figure
from vcexplorer.core.jobs import Job, done, remembered
from vcexplorer.core.parameters import Menu
from vcexplorer.core.words import plural
from vcexplorer.experiments import guarantees, noisy_intervals, pictures, selection
from vcexplorer.experiments.distributions import DISTRIBUTIONS
from vcexplorer.experiments.draws import Draws
from vcexplorer.experiments.experiment import Curves, Experiment, Learner, Measures, Setup
from vcexplorer.experiments.figures import Trial
from vcexplorer.experiments.parameters import NOISE, RISK
from vcexplorer.experiments.tally import Tallies
from vcexplorer.theory.bounds import BOUNDS
from vcexplorer.theory.capacity import Capacity

_BOUND = Menu(
    "bound",
    "Bound",
    options={bound: BOUNDS[bound].name for bound in ("vapnik", "vc")},
    about="The bound on the gap that is used as the penalty",
    advanced=True,
)
TARGET = np.array([0.08, 0.28, 0.42, 0.6, 0.76, 0.9])
TRIANGLE = VotingNets(np.array([[[-0.1, 1.0, -0.06], [0.9, -0.42, 0.0], [-0.8, -0.5, 0.87]]]), np.array([3]))


class _StructuralRisk(Experiment):
    """Fit each class j = 1, 2, …, and take the least training error plus c times a bound on the gap."""

    part: str
    classes: np.ndarray
    epsilon, delta = None, RISK

    @abstractmethod
    def capacity(self, size: int) -> Capacity: ...

    @abstractmethod
    def fit(self, draws: Draws, noise: float) -> Job[Measures]:
        """The "training" and "true" errors of each class, and its hypothesis."""

    @abstractmethod
    def picture(self, setup: Setup, fits: Measures, choice: int) -> tuple[Figure, str]:
        """The chosen hypothesis, and a sentence on how it was found."""

    @lru_cache(maxsize=256)  # noqa: B019 (an experiment lives as long as the program)
    def penalties(self, bound: str, delta: float, n: int) -> np.ndarray:
        """Class j spends δ/(j(j + 1)), so all the bounds hold at once. Out of its range a bound is 1."""
        gaps = [
            guarantees.errors(bound, self.capacity(j), delta / (j * j + j), (n,))[0]
            for j in self.classes.tolist()
        ]
        return np.maximum.accumulate(np.nan_to_num(gaps, nan=1))

    def trials(self, setup: Setup, draws: Draws) -> Job[Measures]:
        fits = yield from self.fit(draws, setup["noise"])
        penalties = self.penalties(setup["bound"], setup["delta"], draws.n)
        return selection.choose(fits, setup["penalty"] * penalties)

    def trial(self, setup: Setup) -> Job[Trial]:
        fits = yield from self.fit(setup.shown, setup["noise"])
        run = yield from self.trials(setup, setup.shown)
        training, true, choice = fits["training"][0], fits["true"][0], int(run["_chosen"].argmax())
        penalties = self.penalties(setup["bound"], setup["delta"], setup.n)
        series = [
            Series("coin toss", self.classes, np.full(len(true), 0.5), "muted", "dotted", advanced=True),
            Series("training error", self.classes, training, "green", marker="square", id="training"),
            Series("true error", self.classes, true, marker="disc", id="true"),
            *selection.scores(self.classes, training, penalties, setup["penalty"]),
        ]
        y = Axis("error", limits=(0, 1.05 * max(np.max(one.y) for one in series)))
        promise = selection.promise(training[choice] + penalties[choice], setup["penalty"])
        note = f"Chosen: {plural(choice + 1, self.part)}, {promise}"
        note += f" The true error is least with {true.argmin() + 1}."
        card = selection.choice_panel("class", Axis(f"{self.part}s", whole=True), y, series, choice, note)
        picture, how = self.picture(setup, fits, choice)
        return Trial(picture, f"{pictures.errors_caption(run)} {how}", card)

    def cards(self, setup: Setup, curves: Curves, chosen: Tallies) -> list[Panel]:
        counts = selection.choices(setup, chosen, Axis(f"{self.part}s", whole=True), self.classes)
        return [selection.chosen_against_best(setup, curves), counts]


class OverIntervals(_StructuralRisk):
    id = "srm-intervals"
    title = "Structural risk: intervals"
    about = "More intervals never fit worse. A penalty that grows with the class decides where to stop."
    place, first_course = (3, 0), True
    learners = (Learner("erm", "Best union of intervals", (20, 50, 100, 200, 500, 1000), 200),)
    settings = (NOISE, selection.PENALTY, _BOUND)
    n, part, classes = 500, "interval", np.arange(1, 13)
    cost = 10, 1000

    def capacity(self, size: int) -> Capacity:
        return guarantees.unions(size)

    @remembered(64)  # moving the penalty chooses again without fitting again
    def fit(self, draws: Draws, noise: float) -> Job[Measures]:
        ends, mistakes = best_unions(*noisy_intervals.sample(draws, TARGET, noise), len(self.classes))
        true = noisy_intervals.true_error(ends, TARGET, noise)
        return done({"training": mistakes / draws.n, "true": true, "first_ends": ends[0].copy()})

    def picture(self, setup: Setup, fits: Measures, choice: int) -> tuple[Figure, str]:
        x, labels = noisy_intervals.sample(setup.shown, TARGET, setup["noise"])
        sketch = pictures.on_a_line(x[0], labels[0], TARGET, fits["first_ends"][choice])
        return sketch, "Each class's training error is its exact minimum."


def _plane_sample(draws: Draws, noise: float) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    x, y, coin = draws.uniform(3)
    return x, y, TRIANGLE.predict(x, y) ^ (coin < noise)


def _disagreement(nets: VotingNets) -> np.ndarray:
    lines = np.concatenate([nets.units, TRIANGLE.units.repeat(len(nets.units), axis=0)], axis=1)
    return DISTRIBUTIONS["uniform"].mass(lines, lambda x, y: nets.predict(x, y) != TRIANGLE.predict(x, y))


class OverHiddenUnits(_StructuralRisk):
    id = "srm-nets"
    title = "Structural risk: hidden units"
    about = (
        "Add hidden units and stop at the least guaranteed risk. Where VCdim is open, its upper bound counts."
    )
    place = (3, 1)
    learners = (Learner("search", "Local search", (50, 100, 200, 500, 1000, 2000), 20),)
    settings = (replace(NOISE, default=0.1), selection.PENALTY, _BOUND)
    n, part, classes = 1000, "hidden unit", np.arange(1, 7)
    cost = 50, 2000

    def capacity(self, size: int) -> Capacity:
        return parse_class(f"net:{size}").capacity()

    @remembered(64)
    def fit(self, draws: Draws, noise: float) -> Job[Measures]:
        x, y, labels = _plane_sample(draws, noise)
        nets = yield from grow_nets(x, y, labels, len(self.classes))
        return {
            "training": np.column_stack([(net.predict(x, y) != labels).mean(axis=1) for net in nets]),
            "true": noise + (1 - 2 * noise) * np.column_stack([_disagreement(net) for net in nets]),
            "quorums": np.column_stack([net.quorum for net in nets]),
            **{f"units {k}": net.units for k, net in enumerate(nets)},
        }

    def picture(self, setup: Setup, fits: Measures, choice: int) -> tuple[Figure, str]:
        x, y, labels = _plane_sample(setup.shown, setup["noise"])
        net = VotingNets(fits[f"units {choice}"], fits["quorums"][:, choice])
        layers = pictures.comparison(
            np.vstack([net.units[0], TRIANGLE.units[0]]), net.predict, TRIANGLE.predict
        )
        how = "The minimiser is approximate: a local search among nets whose output is a vote."
        return Figure([*layers, Examples(x[0], y[0], labels[0])]), how


EXPERIMENTS = [OverIntervals(), OverHiddenUnits()]
