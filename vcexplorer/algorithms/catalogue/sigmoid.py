"""A net of two smooth, sigmoid-like units with infinite VC dimension (Anthony and Bartlett 1999, 7.1)."""

import math
from decimal import Decimal
from fractions import Fraction

import numpy as np

from vcexplorer.algorithms.algorithm import Algorithm, Moment, Run, RunInputs
from vcexplorer.core.charts import Axis, Chart, Panel, Rule, Series
from vcexplorer.core.jobs import Job, done
from vcexplorer.core.numbers import short
from vcexplorer.core.parameters import Number
from vcexplorer.core.words import listed, plural

POINTS = Number("points", "Points n", default=3, low=1, high=6, about="The points are 1, 2, 4, 8, …")
RIPPLE = Number(
    "ripple",
    "Ripple c",
    default=0.05,
    low=0.001,
    high=0.5,
    about="Any c above 0 will do, however small",
    log=True,
)


def ripple(t: np.ndarray, size: float) -> np.ndarray:
    """c·t³·exp(−t²)·sin t, which the activation s adds to the logistic curve."""
    return size * t**3 * np.exp(-(t**2)) * np.sin(t)


def frequency(labels: str) -> Fraction:
    """a/2π for a labelling of 1, 2, 4, …: its binary digits are the flipped labels, and then a 1."""
    return Fraction(int(labels.translate(str.maketrans("01", "10")) + "1", 2), 2 ** (len(labels) + 1))


def net_sum(cycles: Fraction, size: float) -> Decimal:
    """s(t) + s(−t) − 1 at t = 2π·cycles. The logistic parts cancel and leave twice the ripple.

    Adding them up in floats would lose the ripple, and exp(−t²) soon passes their range.
    """
    t = math.tau * cycles
    return Decimal(2 * size * t**3 * math.sin(math.tau * (cycles % 1))) * Decimal(-t * t).exp()


class SigmoidRun(Run):
    """A step for each labelling."""

    def __init__(self, size: int, strength: float) -> None:
        self.size, self.strength, self.last = size, strength, 2**size
        self.inputs = [2**i for i in range(size)]
        self.outcome = f"All {self.last} labellings of {plural(size, 'point')}"
        self.guarantee = (
            "The same works for any number of points and any c > 0, so this net of two hidden units has "
            "infinite VC dimension. Looking like a sigmoid is not enough to bound it."
        )
        self.result = {"labellings": len({self._outputs(step) for step in range(1, self.last + 1)})}

    def _turns(self, step: int) -> Fraction:
        return frequency(f"{step - 1:0{self.size}b}")

    def _outputs(self, step: int) -> str:
        return "".join("01"[net_sum(self._turns(step) * x, self.strength) >= 0] for x in self.inputs)

    def moment(self, step: int) -> Moment:
        axes = Axis("x", "log", (0.8, 1.25 * self.inputs[-1])), Axis("sin ax", limits=(-1, 1))
        zero, x = [Rule("", 0, level=True, colour="muted")], np.array(self.inputs)
        note = "The net's sum has the sign of sin ax, so it gives 1 above the line."
        if not step:
            text = (
                "The net gives 1 where s(ax) + s(−ax) − 1 ≥ 0. Its one free weight a must fit every "
                f"labelling of x = {listed(map(str, self.inputs))}."
            )
            points = Series("the points", x, 0 * x, "ink", "none", "diamond")
            return Moment(text, {"labellings_fitted": 0}, Panel("", Chart(*axes, [points], rules=zero), note))
        share, labels = self._turns(step), self._outputs(step)
        a, ones = math.tau * share, np.array([label == "1" for label in labels])
        digits = f"{share.numerator:0{self.size + 1}b}"
        text = (
            f"For the labels {labels}, flip each and add a 1: a/2π = 0.{digits} in binary. Doubling x moves "
            "the next digit to the front, and that digit sets the sign of sin ax."
        )
        state = {
            "labels": labels,
            "a": a,
            "sum_at_first_point": net_sum(share, self.strength),
            "sum_at_last_point": net_sum(share * self.inputs[-1], self.strength),
        }
        along = np.linspace(0.8**0.5, (1.25 * self.inputs[-1]) ** 0.5, max(200, 28 * self.inputs[-1])) ** 2
        series = [
            Series("", along, np.sin(a * along), "muted"),
            Series("label 1", x[ones], np.sin(a * x[ones]), "blue", "none", "disc"),
            Series("label 0", x[~ones], np.sin(a * x[~ones]), "orange", "none", "square"),
        ]
        return Moment(text, state, Panel("", Chart(*axes, series, rules=zero), note))

    def progress(self, step: int) -> Panel:
        t = np.linspace(-5, 5, 161)
        logistic, added = 1 / (1 + np.exp(-t)), ripple(t, self.strength)
        series = [Series("s", t, logistic + added), Series("logistic", t, logistic, "orange", "dashed")]
        note = f"They differ by at most {short(abs(ripple(np.linspace(1, 2, 2001), self.strength)).max())}."
        return Panel("The activation s", Chart(Axis("t"), Axis("output", limits=(0, 1)), series), note)

    def detail(self, step: int) -> Panel:
        t = np.linspace(0, 5, 161)
        chart = Chart(Axis("t"), Axis("s(t) + s(−t) − 1"), [Series("", t, 2 * ripple(t, self.strength))])
        note = "2c·t³·exp(−t²)·sin t. Too small to see, it still changes sign at every multiple of π."
        return Panel("What the net adds up to", chart, note)


def run(task: RunInputs) -> Job[Run]:
    return done(SigmoidRun(task.settings["points"], task.settings["ripple"]))


ALGORITHM = Algorithm("sigmoid", "A sigmoid look-alike", 10, "nothing", run, [POINTS, RIPPLE])
