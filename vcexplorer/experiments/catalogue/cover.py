"""Cover's count, measured: how many random labellings of random points a perceptron realises."""

from collections.abc import Sequence

import numpy as np

from vcexplorer.classes.common.smallest_weights import nearest_mixture
from vcexplorer.core.charts import Axis, Chart, Colour, Panel, Rule, Series, Stroke
from vcexplorer.core.figures import Examples, Figure, Layer, Lines
from vcexplorer.core.jobs import Job, Progress
from vcexplorer.core.parameters import Number
from vcexplorer.core.words import plural
from vcexplorer.experiments import pictures, plots
from vcexplorer.experiments.draws import Draws
from vcexplorer.experiments.experiment import Curves, Experiment, Learner, Measures, Setup
from vcexplorer.experiments.figures import Trial
from vcexplorer.experiments.tally import Tallies
from vcexplorer.geometry.simplex import widest_clearance
from vcexplorer.theory.logcounts import LN2, log_choose

_MOST_INPUTS = 50
_ROUNDING = 1e-13  # more than the relative rounding error in a sum of 53 products


def sample(draws: Draws, inputs: int) -> tuple[np.ndarray, np.ndarray]:
    """Points in the unit cube as runs × n × inputs, and labels that are coin tosses."""
    coin, *coordinates = draws.uniform(inputs + 1)
    return np.stack(coordinates, axis=2), coin < 0.5


def _surround_origin(rows: np.ndarray) -> bool:
    """Whether it is certain, for all rounding, that the origin is a weighted average of these rows."""
    matrix = np.vstack([rows.T, np.ones(len(rows))])
    if matrix.shape[0] != matrix.shape[1] or np.linalg.slogdet(matrix).sign == 0:
        return False
    # The weights are the last column of the true inverse, and `miss` limits the error in that.
    inverse = np.linalg.inv(matrix)
    residue = abs(np.eye(len(rows)) - inverse @ matrix) + _ROUNDING * abs(inverse) @ abs(matrix)
    miss = residue.sum(axis=1).max()
    weights = inverse[:, -1]
    return bool(miss < 0.5 and weights.min() > 2 * miss * abs(weights).max())


def separator(rows: np.ndarray) -> np.ndarray | None:
    """Weights w with rows·w > 0 in every row, or None if it is proved that there are none.

    The point of the rows' hull nearest to the origin gives either w or the proof. Floating point only
    proposes it: where that fails or its answer cannot be checked, the simplex method decides in integers.
    """
    if len(rows) <= 12 and rows.shape[1] <= 3:  # too small to be worth loading the quick solver
        return _exact_separator(rows)
    try:
        shares = nearest_mixture(rows)
    except (RuntimeError, np.linalg.LinAlgError):  # it gave up
        shares = np.zeros(len(rows))
    weights = shares @ rows
    if (rows @ weights > _ROUNDING * abs(rows) @ abs(weights)).all():
        return weights
    return None if _surround_origin(rows[shares > 0]) else _exact_separator(rows)


def _exact_separator(rows: np.ndarray) -> np.ndarray | None:
    whole = (rows * 2.0**53).astype(np.int64).astype(object)  # exact, as random numbers have 53 bits
    exact = widest_clearance(whole, np.zeros(len(rows), object), 1)
    return np.array(exact, float) if all(row @ exact > 0 for row in whole) else None


def separable_share(sizes: Sequence[int] | np.ndarray, inputs: int) -> np.ndarray:
    """The share 2·Σ C(n − 1, i)/2ⁿ over i ≤ d (Cover 1965)."""
    others, chosen = np.asarray(sizes)[:, None] - 1, np.arange(inputs + 1)
    terms = np.exp(log_choose(others, np.minimum(chosen, others)) - others * LN2)
    return (terms * (chosen <= others)).sum(axis=1).clip(0, 1)


class Cover(Experiment):
    id = "cover"
    title = "How many labellings a perceptron fits"
    about = "Random points with d inputs get random labels. Can one line, or one flat cut, separate them?"
    place, first_course = (0, 8), True
    learners = (Learner("perceptron", "Perceptron", (), 200),)
    settings = (
        Number(
            "inputs", "Inputs d", default=2, low=1, high=_MOST_INPUTS, about="The coordinates of each point"
        ),
    )
    n, examples, epsilon, delta = 6, "points", None, None
    measure, measure_name = "separable", "share of labellings that are separable"
    yes_or_no = True

    def sizes(self, setup: Setup) -> Sequence[int]:
        return sorted({max(1, step * (setup["inputs"] + 1) // 4) for step in (*range(2, 13), 14, 16)})

    def trials(self, setup: Setup, draws: Draws) -> Job[Measures]:
        points, labels = sample(draws, setup["inputs"])
        rows = np.dstack([points - 0.5, np.full(labels.shape, 0.5)]) * np.where(labels, 1, -1)[..., None]
        separable, weights = np.zeros(draws.runs), np.zeros((draws.runs, setup["inputs"] + 1))
        for run, each in enumerate(rows):
            if (found := separator(each)) is not None:
                separable[run], weights[run] = True, found
            if run % 16 == 15:
                yield Progress(run / draws.runs)
        return {"separable": separable, "_weights": weights}

    def trial(self, setup: Setup) -> Job[Trial]:
        run, inputs = (yield from self.trials(setup, setup.shown)), setup["inputs"]
        (points,), (labels,) = sample(setup.shown, inputs)
        cut = {1: "threshold", 2: "line", 3: "plane"}.get(inputs, "flat cut")
        x, y = points[:, 0], points[:, 1] if inputs > 1 else np.full(setup.n, 0.5)
        layers: list[Layer] = []
        caption = f"No {cut} separates the discs from the squares. Draw again for other points and labels."
        view = " The picture shows the first two inputs."
        if run["separable"][0]:
            *weights, bias = run["_weights"][0]
            line = np.array([[weights[0], weights[-1] if inputs > 1 else 0, (bias - sum(weights)) / 2]])
            if inputs > 2:
                sums = (points - 0.5) @ weights + bias / 2
                x, line = 0.5 + 0.45 * sums / abs(sums).max(), np.array([[1, 0, -0.5]])
                view = " The picture looks at the cut edge on."
            layers = [pictures.side_of_one(line), Lines(f"separating {cut}", pictures.chords(line))]
            caption = f"A {cut} separates the discs from the squares. Draw again for other points and labels."
        return Trial(Figure([*layers, Examples(x, y, labels)]), caption + (view if inputs > 2 else ""))

    def cards(self, setup: Setup, curves: Curves, chosen: Tallies) -> list[Panel]:
        inputs, sizes = setup["inputs"], plots.size_grid(setup)
        half = 2 * (inputs + 1)
        series = [
            Series("Cover’s formula", sizes, separable_share(sizes, inputs), "ink"),
            plots.means("measured", curves.get("perceptron", {}), "separable", stroke="none"),
        ]
        rules = [Rule("half", 0.5, level=True, colour="muted"), Rule("d + 1", inputs + 1, colour="green")]
        note = (
            f"With {plural(inputs, 'input')}, every labelling of d + 1 = {inputs + 1} points is separable. "
            f"At twice as many, n = {half}, exactly half are."
        )
        looks: dict[int, tuple[Colour, Stroke]]
        looks = {2: ("green", "dotted"), 10: ("orange", "dashed"), 50: ("purple", "solid")}
        falls = []
        for d, look in looks.items():
            n = np.arange(1, 4 * (d + 1) + 1)
            falls.append(Series(f"d = {d}", n / (d + 1), separable_share(n, d), *look))
        axes = Axis("points for each weight, n/(d + 1)", limits=(0, 4)), Axis("share", limits=(0, 1.08))
        storage = "A perceptron can store about two random labels for each weight."
        return [
            plots.against_size(setup, "Labellings that are separable", "share", series, (), rules, note),
            Panel("With more inputs the fall becomes a cliff", Chart(*axes, falls), storage),
        ]

    def work(self, setup: Setup, n: int) -> int:
        return (n + 20) * (setup["inputs"] + 20)


EXPERIMENTS = [Cover()]
