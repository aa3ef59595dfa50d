"""Two ways in which counting hypotheses goes wrong: counting them all, and counting them on the sample."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from vcexplorer.core.charts import Axis, Chart, Panel, Rule, Series
from vcexplorer.core.figures import Area, Examples, Figure, Layer, Lines
from vcexplorer.core.jobs import Job, done
from vcexplorer.core.numbers import brief, grouped
from vcexplorer.core.parameters import Menu
from vcexplorer.core.polygons import Box
from vcexplorer.core.words import plural
from vcexplorer.experiments import guarantees, pictures, plots
from vcexplorer.experiments.draws import Draws
from vcexplorer.experiments.experiment import Curves, Experiment, Learner, Measures, Setup
from vcexplorer.experiments.figures import Trial
from vcexplorer.experiments.parameters import GAP, INTERVALS
from vcexplorer.experiments.tally import Tallies
from vcexplorer.theory.symmetrisation import Argument

_COUNTS = 2 ** np.arange(1, 11)  # of lines; each set of lines holds the one before it
_MOST = int(_COUNTS[-1])
# Line j says 1 on the half turn that starts j/_MOST of the way round. Line 0 is the target.
_TRUE_ERRORS = 1 - np.abs(1 - 2 * np.arange(_MOST) / _MOST)
_TOUCH = 0.003  # how far an interval reaches past its examples, so that it can be seen


@lru_cache(maxsize=64)
def union_sums(n: int, epsilon: float) -> np.ndarray:
    """For each number of lines, the sum of each line's exact chance of a gap of ε or more."""
    from scipy.special import bdtr, bdtrc

    low = np.floor(n * (_TRUE_ERRORS - epsilon + 1e-12)).astype(int)
    high = np.ceil(n * (_TRUE_ERRORS + epsilon - 1e-12)).astype(int)
    below = np.where(low < 0, 0, bdtr(low.clip(0), n, _TRUE_ERRORS))
    chances = below + bdtrc((high - 1).clip(0, n), n, _TRUE_ERRORS)
    return np.array([chances[:: _MOST // count].sum() for count in _COUNTS])


class UnionBound(Experiment):
    id = "union-bound"
    title = "The union bound is too crude"
    about = "M lines pass through the centre. A line misleads if its training and true errors differ by ε."
    place, first_course = (0, 2), True
    learners = (Learner("all", "Every line", (10, 20, 50, 100), 1000),)
    settings = (
        Menu(
            "lines", "Lines M", options={str(count): grouped(int(count)) for count in _COUNTS}, default="64"
        ),
    )
    n, epsilon, delta = 20, replace(GAP, default=0.25), None
    measure, measure_name = "misled", "share of samples on which some line misleads"
    yes_or_no = True
    cost = 2, 3 * _MOST

    def trials(self, setup: Setup, draws: Draws) -> Job[Measures]:
        sectors = (draws.uniform(2)[0] * _MOST).astype(int) + _MOST * np.arange(draws.runs)[:, None]
        held = np.bincount(sectors.ravel(), minlength=draws.runs * _MOST).reshape(draws.runs, 2, -1)
        # A turning line passes over two opposite sectors at once, and gets their examples wrong.
        folded = held.sum(axis=1)
        passed = folded.cumsum(axis=1) - folded
        argument = Argument(draws.n, setup["epsilon"], noisy=True)
        far = argument.misled(np.hstack([passed, draws.n - passed]), _TRUE_ERRORS)
        misled = np.column_stack([far[:, :: _MOST // count].any(axis=1) for count in _COUNTS])
        changes = [np.diff(passed[:, :: _MOST // count], append=draws.n) for count in _COUNTS]
        patterns = np.column_stack([2 * np.count_nonzero(each, axis=1) for each in changes])
        at = _COUNTS.searchsorted(int(setup["lines"]))
        union = np.tile(union_sums(draws.n, setup["epsilon"]), (draws.runs, 1))
        chosen = {"misled": misled[:, at].astype(float), "patterns": patterns[:, at], "union": union[:, at]}
        return done(chosen | {"_misled": misled, "_patterns": patterns, "_union": union})

    def trial(self, setup: Setup) -> Job[Trial]:
        run, count = (yield from self.trials(setup, setup.shown)), int(setup["lines"])
        turns, spread = setup.shown.uniform(2)[:, 0]

        def spot(turn: np.ndarray, radius: np.ndarray | float = 1) -> np.ndarray:
            return np.stack([radius * np.cos(2 * np.pi * turn), radius * np.sin(2 * np.pi * turn)], axis=-1)

        # Lines that have passed the same examples make the same mistakes, and form one bundle.
        angles = np.arange(count // 2) / count
        bundles = np.unique(np.sort(turns % 0.5).searchsorted(angles), return_inverse=True)[1]
        chords = np.stack([spot(angles), -spot(angles)], axis=1)
        width = 1.5 if count <= 256 else 0
        places = spot(turns, 0.35 + 0.6 * spread)
        layers: list[Layer] = [
            Area("", [spot(np.linspace(0, 0.5, 40)).tolist()], "blue", "faint"),
            Lines("a bundle of lines", chords[bundles % 2 == 0].tolist(), "teal", width=width),
            Lines("the next bundle", chords[bundles % 2 == 1].tolist(), "control", "dotted", width),
            Lines("target", [[(-1, 0), (1, 0)]], "ink", "dashed", 2.5),
            Examples(places[:, 0], places[:, 1], turns < 0.5),
        ]
        caption = (
            "Lines with no example between them make the same mistakes. Each counts twice, as either side "
            f"may be 1. These {grouped(count)} have {plural(int(run['patterns'][0]), 'pattern')}."
        )
        return Trial(Figure(layers, Box(-1, -1, 1, 1)), caption)

    def cards(self, setup: Setup, curves: Curves, chosen: Tallies) -> list[Panel]:
        def measured(name: str, measure: str) -> Series:
            means = chosen[measure].mean if chosen else np.empty(0)
            return Series(name, _COUNTS[: len(means)], means, marker="disc")

        across = Axis("lines M", "log", (1.8, 1.1 * _MOST))
        rules = [Rule(f"M = {grouped(int(setup['lines']))}", int(setup["lines"]), colour="muted")]
        sums = measured("the sum of each line's exact chance", "_union")
        chances = [
            measured("some line misleads (estimate)", "_misled"),
            replace(sums, colour="orange", stroke="dashed", marker="none"),
        ]
        patterns = [
            measured("mean number of patterns", "_patterns"),
            Series(f"Π(n) = {grouped(2 * setup.n)}", _COUNTS, [2 * setup.n] * len(_COUNTS), "ink", "dotted"),
        ]
        note = (
            "Add lines: the union bound, which adds up their chances, keeps rising. The real chance levels "
            "off, because lines in a bundle nearly always mislead together."
        )
        chance = Axis("chance", limits=(0, 1.05))
        count = Axis("patterns", limits=(0, 2.3 * setup.n), whole=True)
        return [
            Panel("Chance of being misled", Chart(across, chance, chances, rules=rules), note),
            Panel("Patterns of mistakes on the sample", Chart(across, count, patterns, rules=rules)),
        ]


def tightest_unions(x: np.ndarray, most: int) -> np.ndarray:
    """The ends of the shortest union of so many intervals that covers the examples of each run."""
    x = np.sort(x, axis=1)
    cuts = np.sort(np.argsort(-np.diff(x), axis=1)[:, : most - 1], axis=1)
    before, after = np.take_along_axis(x, cuts, 1), np.take_along_axis(x, cuts + 1, 1)
    reach = np.minimum(_TOUCH, (after - before) / 2)
    ends = [x[:, :1] - _TOUCH, before + reach, after - reach, x[:, -1:] + _TOUCH]
    return np.sort(np.hstack(ends), axis=1).clip(0, 1)


class TemptingShortcut(Experiment):
    id = "tempting-shortcut"
    title = "Why not put Π(n) for M?"
    about = "Every label is 1. After seeing the sample, we pick the shortest union of intervals that fits it."
    place, first_course = (0, 3), True
    learners = (Learner("tightest", "Shortest union that fits", range(2, 31, 2), 1000),)
    settings = (replace(INTERVALS, default=12, high=20, advanced=True),)
    n, epsilon, delta = 12, replace(GAP, default=0.7), None

    def trials(self, setup: Setup, draws: Draws) -> Job[Measures]:
        x, ghost = draws.uniform(2)
        ends = tightest_unions(x, setup["intervals"])
        error = 1 - (ends[:, 1::2] - ends[:, ::2]).sum(axis=1)
        missed = (ghost[..., None] > ends[:, None]).sum(axis=2) % 2 == 0
        return done(
            {
                "error": error,
                "training_error": np.zeros(draws.runs),
                "ghost_error": missed.mean(axis=1),
                "shortcut": np.full(draws.runs, self._shortcut(setup, np.array([draws.n]))[0]),
            }
        )

    def trial(self, setup: Setup) -> Job[Trial]:
        run, x = (yield from self.trials(setup, setup.shown)), setup.shown.uniform(2)[0]
        ends = tightest_unions(x, setup["intervals"])[0]
        picture = pictures.on_a_line(x[0], np.ones(setup.n, bool), np.array([0.0, 1.0]), ends)
        return Trial(
            picture,
            f"On the sample it has the same pattern as the target: no mistakes. Yet its true error is "
            f"{brief(run['error'][0])}. A pattern on the sample does not fix the true error.",
        )

    def _shortcut(self, setup: Setup, sizes: np.ndarray) -> np.ndarray:
        """2·Π(n)·exp(−2nε²), cut off at 1."""
        growth = guarantees.unions(setup["intervals"]).log_growth(sizes)
        return np.exp(np.minimum(np.log(2) + growth - 2 * sizes * setup["epsilon"] ** 2, 0))

    def cards(self, setup: Setup, curves: Curves, chosen: Tallies) -> list[Panel]:
        curve, sizes = curves.get("tightest", {}), plots.size_grid(setup)
        misled = plots.failures("true error is ε or more (estimate)", curve, "error", setup["epsilon"])
        shortcut = Series(
            "the false promise 2Π(n)·exp(−2nε²)", sizes, self._shortcut(setup, sizes), "orange", "dashed"
        )
        errors = [
            plots.means("true", curve, "error"),
            plots.means("on a second sample", curve, "ghost_error", "purple", "none", "diamond"),
            plots.means("training", curve, "training_error", "green", marker="none"),
        ]
        note = (
            "For M hypotheses listed before the sample, the chance is at most 2M·exp(−2nε²). But the "
            "patterns depend on the sample. With Π(n) for M the promise fails at dots above the dashes."
        )
        return [
            plots.against_size(setup, "Chance of being misled", "chance", [misled], [shortcut], note=note),
            plots.against_size(setup, "The way out: a second sample is not fooled", "mean error", errors),
        ]

    def work(self, setup: Setup, n: int) -> int:
        return n * (2 * setup["intervals"] + 4)


EXPERIMENTS = [UnionBound(), TemptingShortcut()]
