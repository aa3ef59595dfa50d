"""What experiments that choose a class by penalty share: the slider, the choice and the chart."""

from collections.abc import Sequence

import numpy as np

from vcexplorer.core.charts import Axis, Bars, Chart, Panel, Rule, Series
from vcexplorer.core.numbers import brief, grouped
from vcexplorer.core.parameters import Number
from vcexplorer.experiments import plots
from vcexplorer.experiments.experiment import Curves, Measures, Setup
from vcexplorer.experiments.tally import Tallies

PENALTY = Number(
    "penalty",
    "Penalty c",
    default=1.0,
    low=0.0,
    high=1.5,
    about="Multiplies the penalty. Only c = 1 is the guarantee",
)


def choose(fits: Measures, penalties: np.ndarray) -> Measures:
    """Take in each run the class of least training error plus penalty; in a tie, the first."""
    training, true = fits["training"], fits["true"]
    chosen = (training + penalties).argmin(axis=1)[:, None] == np.arange(len(penalties))
    return {
        "error": true[chosen],
        "training_error": training[chosen],
        "best_error": true.min(1),
        "_chosen": chosen,
    }


def choice_panel(noun: str, x: Axis, y: Axis, series: Sequence[Series], choice: int, note: str) -> Panel:
    """Curves by class, with the choice marked at the foot of the last, which is the score."""
    at = series[-1].x[choice]
    mark = Series("", [at], [series[-1].y[choice]], "ink", "none", "diamond")
    chart = Chart(x, y, [*series, mark], rules=[Rule("chosen", at)])
    return Panel(f"Each {noun} on this sample", chart, note)


def scores(classes: np.ndarray, training: np.ndarray, penalties: np.ndarray, constant: float) -> list[Series]:
    """The guaranteed risk and, if the penalty has been scaled, the score that chooses in its place."""
    guaranteed = Series("guaranteed risk", classes, training + penalties, "gold", "dashed", id="guaranteed")
    score = training + constant * penalties
    scaled = Series(f"score with c = {brief(constant)}", classes, score, "purple", id="score")
    return [guaranteed] if constant == 1 else [guaranteed, scaled]


def promise(risk: float, constant: float) -> str:
    """The end of a sentence on the chosen hypothesis: what its guaranteed risk is worth."""
    worth = ", which promises no more than a coin toss does" if risk >= 0.5 else ""
    if risk >= 1:
        worth = ": vacuous, as no error exceeds 1"
    scaled = " With c below 1 the score is no guarantee." if constant < 1 else ""
    return f"with guaranteed risk {brief(risk)}{worth}.{scaled}"


def chosen_against_best(setup: Setup, curves: Curves, label: str = "mean true error") -> Panel:
    curve = curves.get(setup.learner.id, {})
    series = [
        plots.means("chosen", curve, "error"),
        plots.means("best in hindsight", curve, "best_error", "orange", marker="square"),
    ]
    return plots.against_size(setup, "The choice over all runs", label, series)


def choices(setup: Setup, chosen: Tallies, x: Axis, classes: np.ndarray) -> Panel:
    """How often each class was chosen at the chosen n."""
    title = f"Choices at n = {grouped(setup.n)}"
    if not chosen:
        return Panel(title, Chart(x, Axis("runs"), message=plots.WAITING))
    half = (classes[1] - classes[0]) / 2
    bars = Bars("", np.append(classes - half, classes[-1] + half), chosen["_chosen"].total)
    return Panel(title, Chart(x, Axis("runs", whole=True), bars=[bars]))
