"""The distributions behind the lower bounds (Anthony and Bartlett 1999, Theorems 5.2 and 5.3).

Each lives on a shattered set and forces one term of its bound. ε and δ are kept within that term's range.
"""

from dataclasses import replace

import numpy as np

from vcexplorer.core.charts import Axis, Chart, Panel, Rule, Series
from vcexplorer.core.jobs import Job, done
from vcexplorer.core.numbers import brief, grouped, rounded
from vcexplorer.core.parameters import Number
from vcexplorer.core.words import plural, point_name
from vcexplorer.experiments import plots
from vcexplorer.experiments.draws import Draws
from vcexplorer.experiments.experiment import Curves, Experiment, Learner, Measures, Setup
from vcexplorer.experiments.figures import Board, Tile, Trial
from vcexplorer.experiments.parameters import DELTA, EPSILON
from vcexplorer.experiments.tally import Tallies
from vcexplorer.theory.capacity import Bracket, Capacity
from vcexplorer.theory.catalogue.common import coin_tosses
from vcexplorer.theory.catalogue.consistent import one_rare_point, rare_points
from vcexplorer.theory.catalogue.noisy import biased_coins
from vcexplorer.theory.problem import Problem
from vcexplorer.theory.record import Quantity

_POINTS = Number(
    "points", "VCdim", default=20, low=2, high=100, about="The number of points in the shattered set"
)
_EPSILON = replace(EPSILON, measured=True, about="The distribution is built to be hard for this ε")
_SMALL_DELTA = replace(DELTA, default=0.009, high=0.0099)
_MOST_TILES = 150
_SIZES = (2, 5, 10, 20, 35, 50, 75, 100, 150, 200, 500)


def _counts(points: np.ndarray, size: int, weights: np.ndarray | None = None) -> np.ndarray:
    """How often each point was drawn in each run."""
    cells = (points + size * np.arange(len(points))[:, None]).ravel()
    counts = np.bincount(cells, None if weights is None else weights.ravel(), size * len(points))
    return counts.reshape(-1, size)


def _points(masses: np.ndarray, draws: Draws) -> np.ndarray:
    return masses[:-1].cumsum().searchsorted(draws.uniform(1)[0], side="right")


def _tosses(draws: Draws, size: int, alpha: float) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Whether each point leans to 1, and the points and labels of the sample."""
    leans_to_one = draws.per_run(size) < 0.5
    toss, points = np.modf(draws.uniform(1)[0] * size)
    points = points.astype(int)
    return leans_to_one, points, np.take_along_axis(leans_to_one, points, 1) == (toss < (1 + alpha) / 2)


class _Hard(Experiment):
    forces: tuple[str, Quantity]  # the term, in words and as the theory has it

    def term(self, setup: Setup) -> float:
        """The sample size below which every learner fails more often than δ."""
        capacity = Capacity(Bracket.of(setup.values.get("points", 1)))
        return float(self.forces[1](Problem(capacity, setup["epsilon"], setup["delta"])))

    def cards(self, setup: Setup, curves: Curves, chosen: Tallies) -> list[Panel]:
        term = self.term(setup)
        failing = plots.failures("", curves.get(setup.learner.id, {}), self.measure, setup["epsilon"])
        rules = [Rule("δ", setup["delta"], level=True)]
        if term >= 1:
            rules.append(Rule("needed", term, colour="orange"))
        note = f"On its worst target, every learner needs n ≥ {self.forces[0]} = {rounded(round(term, 1))}. "
        note += plots.size_that_sufficed(setup, curves, self.measure)
        return [
            plots.against_size(setup, "Share of runs that fail", "share", [failing], (), rules, note),
            plots.histogram(setup, chosen, self.measure, self.measure_name),
        ]


class RarePoints(_Hard):
    id = "rare-points"
    title = "Many rare points"
    about = (
        "One point has mass 1 − 8ε and the rest share 8ε. Labels are random, so an unseen point is a guess."
    )
    place = (4, 0)
    learners = (Learner("memorise", "Memorise, else say 0", _SIZES, 2000),)
    settings = (_POINTS,)
    n, epsilon, delta = 20, replace(_EPSILON, high=0.124), _SMALL_DELTA
    forces = "(VCdim − 1)/(32ε)", rare_points

    def world(self, setup: Setup, draws: Draws) -> tuple[np.ndarray, np.ndarray]:
        """The mass of each point, and each run's target."""
        rare, total = setup["points"] - 1, 8 * setup["epsilon"]
        return np.array([1 - total, *[total / rare] * rare]), draws.per_run(rare + 1) < 0.5

    def trials(self, setup: Setup, draws: Draws) -> Job[Measures]:
        masses, target = self.world(setup, draws)
        seen = _counts(_points(masses, draws), len(masses))
        wrong = target & (seen == 0)
        return done({"error": (wrong * masses).sum(axis=1), "_seen": seen, "_wrong": wrong})

    def trial(self, setup: Setup) -> Job[Trial]:
        run = yield from self.trials(setup, setup.shown)
        masses, seen, wrong = self.world(setup, setup.shown)[0], run["_seen"][0], run["_wrong"][0]
        tiles = [
            Tile(f"{point_name(i)} ×{grouped(count)}", "right" if count else "wrong" if wrong[i] else "plain")
            for i, count in enumerate(seen)
        ]
        groups = [
            (f"Common: mass {brief(masses[0])}", tiles[:1]),
            (f"Rare: mass {brief(masses[1])} each", tiles[1:]),
        ]
        key = Tile("seen", "right"), Tile("guessed right"), Tile("guessed wrong", "wrong")
        unseen = plural(int(np.sum(seen == 0)), "point")
        caption = f"True error {brief(run['error'][0])}: {unseen} unseen, {wrong.sum()} guessed wrong."
        return Trial(Board(groups, key), caption)


class OneRarePoint(RarePoints):
    id = "one-rare-point"
    title = "One rare point"
    about = (
        "One point has mass ε. Whatever a learner guesses when it goes unseen, some target makes that wrong."
    )
    place = (4, 1)
    learners = (Learner("memorise", "Memorise, else say 0", range(5, 121, 5), 2000),)
    settings = ()  # type: ignore[assignment]
    epsilon, delta = _EPSILON, DELTA
    forces = "ln(1/δ)/(2ε)", one_rare_point

    def world(self, setup: Setup, draws: Draws) -> tuple[np.ndarray, np.ndarray]:
        return np.array([1 - setup["epsilon"], setup["epsilon"]]), np.array([False, True])

    def trial(self, setup: Setup) -> Job[Trial]:
        rare = _points(self.world(setup, setup.shown)[0], setup.shown)[0].tolist()
        tiles = [Tile("B", "right") if drawn else Tile("A") for drawn in rare[:_MOST_TILES]]
        heading = f"Examples 1 to {len(tiles)}. B has mass {brief(setup['epsilon'])} and label 1"
        caption = (
            f"B first came as example {grouped(rare.index(1) + 1)}, so the true error is 0."
            if any(rare)
            else f"B never came, so the learner says 0 there: true error {brief(setup['epsilon'])}."
        )
        return done(Trial(Board([(heading, tiles)]), caption))


class BiasedCoins(_Hard):
    id = "biased-coins"
    title = "Many biased coins"
    about = "Points have equal mass, and each label is a coin of bias (1 ± 8ε)/2. Which way does each lean?"
    place = (4, 2)
    learners = (Learner("majority", "Majority vote", (20, 50, 100, 200, 500, 1000, 2000, 4000, 8000), 500),)
    settings = (_POINTS,)
    n = 500
    epsilon = replace(_EPSILON, default=0.015, high=0.0156)
    delta = replace(DELTA, default=0.015, high=0.0156)
    measure, measure_name = "excess", "excess error"
    forces = "VCdim/(320ε²)", biased_coins

    def coins(self, setup: Setup) -> tuple[int, float]:
        """The number of points, and α: each says 1 with chance (1 ± α)/2."""
        return setup["points"], 8 * setup["epsilon"]

    def trials(self, setup: Setup, draws: Draws) -> Job[Measures]:
        size, alpha = self.coins(setup)
        leans_to_one, points, labels = _tosses(draws, size, alpha)
        seen, ones = _counts(points, size), _counts(points, size, labels).astype(int)
        wrong = (2 * ones >= seen) != leans_to_one
        excess = alpha * wrong.mean(axis=1)
        error = (1 - alpha) / 2 + excess
        return done({"excess": excess, "error": error, "_seen": seen, "_ones": ones, "_wrong": wrong})

    def trial(self, setup: Setup) -> Job[Trial]:
        run = yield from self.trials(setup, setup.shown)
        alpha, wrong = self.coins(setup)[1], run["_wrong"][0]
        tiles = [
            Tile(
                f"{'↑' if (2 * ones >= seen) != wrong[i] else '↓'} {grouped(ones)} : {grouped(seen - ones)}",
                "wrong" if wrong[i] else "right",
            )
            for i, (ones, seen) in enumerate(zip(run["_ones"][0], run["_seen"][0], strict=True))
        ]
        up, down = (rounded((1 + lean) / 2, figures=4) for lean in (alpha, -alpha))
        heading = f"1s : 0s from a bias of {up} (↑) or {down} (↓)"
        key = Tile("majority right", "right"), Tile("majority misled", "wrong")
        misled = f"misled on {wrong.sum()} of {plural(len(wrong), 'coin')}"
        caption = f"Excess error {brief(run['excess'][0])}: {misled}."
        return Trial(Board([(heading, tiles)], key), caption)


class OneBiasedCoin(BiasedCoins):
    id = "one-biased-coin"
    title = "One biased coin"
    about = "One point, whose label is a coin of bias (1 ± ε)/2. Guessing its lean wrongly costs exactly ε."
    place = (4, 3)
    learners = (Learner("majority", "Majority vote", range(20, 501, 20), 1000),)
    settings = ()  # type: ignore[assignment]
    n, epsilon, delta = 60, replace(_EPSILON, default=0.1), replace(DELTA, high=0.249)
    forces = "2⌊(1 − ε²)/(2ε²)·ln(1/(8δ(1 − 2δ)))⌋", coin_tosses

    def coins(self, setup: Setup) -> tuple[int, float]:
        return 1, setup["epsilon"]

    def trial(self, setup: Setup) -> Job[Trial]:
        run = yield from self.trials(setup, setup.shown)
        alpha, tosses = setup["epsilon"], np.arange(1, setup.n + 1)
        leans_to_one, _, labels = _tosses(setup.shown, 1, alpha)
        bias = (1 + alpha) / 2 if leans_to_one.item() else (1 - alpha) / 2
        series = [
            Series("share of 1s so far", tosses, labels[0].cumsum() / tosses),
            Series("the true bias", [0, setup.n], [bias] * 2, "green", "dashed"),
            Series("the other bias", [0, setup.n], [1 - bias] * 2, "muted", "dotted"),
        ]
        verdict = f"misleads, for an excess error of {brief(alpha)}" if run["_wrong"].item() else "is right"
        caption = (
            f"Tosses that gave 1: {grouped(labels.sum())} of {grouped(setup.n)}. The majority {verdict}."
        )
        return Trial(Chart(Axis("tosses", whole=True), Axis("share", limits=(0, 1)), series), caption)


EXPERIMENTS = [RarePoints(), OneRarePoint(), BiasedCoins(), OneBiasedCoin()]
