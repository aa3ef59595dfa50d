"""Margin error against γ, and γ chosen by penalty, for lines through the centre of the unit disc."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from vcexplorer.core.charts import Axis, Chart, Panel, Rule, Series
from vcexplorer.core.figures import Area, Examples, Figure, Layer, Lines
from vcexplorer.core.jobs import Job, done, remembered
from vcexplorer.core.numbers import brief, grouped, rounded
from vcexplorer.core.parameters import Number
from vcexplorer.core.polygons import Box
from vcexplorer.experiments import pictures, plots, selection
from vcexplorer.experiments.distributions import Boxes, square
from vcexplorer.experiments.draws import Draws
from vcexplorer.experiments.experiment import Curves, Experiment, Learner, Measures, Setup
from vcexplorer.experiments.figures import Trial
from vcexplorer.experiments.parameters import NOISE, RISK
from vcexplorer.experiments.tally import Tallies
from vcexplorer.geometry.areas import sides
from vcexplorer.theory.bounds import BOUNDS
from vcexplorer.theory.presets import bare_capacity
from vcexplorer.theory.problem import Problem

_STEP = 0.025
MARGINS = _STEP * np.arange(1, 33)
_ANGLES = np.arange(72) * 2 * np.pi / 72
LINES = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES), np.zeros(72)])
# Where the 1s lie, within the unit disc. The 0s are their mirror image through the centre.
_ONES = Boxes(
    (square(0.48, 0.48, 0.2), square(0.44, 0.44, 0.26), square(0.4, 0.4, 0.3), square(0.25, 0.25, 0.45))
)
_VIEW = Box(-0.8, -0.8, 0.8, 0.8)
_AXIS = Axis("margin γ")
_INPUTS = Number(
    "inputs",
    "Inputs d",
    default=2,
    low=2,
    high=100_000,
    about="The points lie in one plane within a space of this many inputs. Only the VC bound depends on it",
    log=True,
    measured=False,
)


def sample(draws: Draws, noise: float) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    uniform = draws.uniform(4)
    (x, y), side = _ONES.sample(uniform[:2]), np.where(uniform[2] < 0.5, 1, -1)
    return side * x, side * y, (side > 0) ^ (uniform[3] < noise)


def penalties(n: int, delta: float) -> np.ndarray:
    """er ≤ margin error + 2/(γ√n) + √(ln(K/δ)/(2n)), for all K margins and unit weights at once.

    This is the Rademacher bound of Koltchinskii and Panchenko 2002, which holds in any dimension.
    """
    return 2 / (MARGINS * np.sqrt(n)) + np.sqrt(np.log(len(MARGINS) / delta) / (2 * n))


@lru_cache(maxsize=4096)
def vc_risk(inputs: int, n: int, delta: float, training_error: float) -> float:
    """The VC bound on the true error. Hyperplanes through the origin have a VC dimension of `inputs`."""
    problem = Problem(bare_capacity(inputs), delta=delta, n=float(n), train_error=training_error)
    return float(BOUNDS["relative"].errors(problem))


@remembered(64)  # moving the penalty chooses again without fitting again
def _fit(draws: Draws, noise: float) -> Job[Measures]:
    """For each γ, the line with the fewest examples of margin below γ."""
    x, y, labels = sample(draws, noise)
    margins = LINES[:, :2] / _STEP @ (np.stack([x, y], axis=1) * np.where(labels, 1, -1)[:, None])
    # Margins are counted in steps; all those below the first γ share a bin, as do all beyond the last.
    bins = len(MARGINS) + 1
    offsets = bins * np.arange(draws.runs * len(LINES)).reshape(-1, len(LINES), 1)
    cells = margins.clip(0, bins - 1).astype(int) + offsets
    below = np.bincount(cells.ravel(), minlength=draws.runs * len(LINES) * bins).reshape(draws.runs, -1, bins)
    below = below.cumsum(axis=2)[..., :-1]
    best = below.argmin(axis=1)
    true = noise + (1 - 2 * noise) * _ONES.mass(LINES[:, None], lambda x, y: ~sides(LINES, x, y))
    return done({"training": below.min(axis=1) / draws.n, "true": true[best], "line": best})


def _picture(setup: Setup, line: np.ndarray, gamma: float) -> Figure:
    edges = line + np.array([[0, 0, gamma], [0, 0, -gamma]])
    band = pictures.polygons(edges, lambda x, y: sides(edges[:1], x, y) & ~sides(edges[1:], x, y), _VIEW)
    x, y, labels = sample(setup.shown, setup["noise"])
    layers: list[Layer] = [
        Area(f"within γ = {brief(gamma)}", band, "gold"),
        Lines("learned", pictures.chords(line[None], _VIEW)),
        Examples(x[0], y[0], labels[0]),
    ]
    return Figure(layers, _VIEW)


class Margin(Experiment):
    id = "margin"
    title = "Choosing the margin"
    about = "A wider margin γ counts more examples as errors, but earns a smaller penalty."
    place = (3, 2)
    learners = (Learner("margin", "Least margin error", (50, 100, 200, 500, 1000, 2000), 100),)
    settings = (replace(NOISE, default=0.0), selection.PENALTY, _INPUTS)
    n, epsilon, delta = 500, None, RISK
    cost = 48, 4000

    def trials(self, setup: Setup, draws: Draws) -> Job[Measures]:
        fits = yield from _fit(draws, setup["noise"])
        run = selection.choose(fits, setup["penalty"] * penalties(draws.n, setup["delta"]))
        run["margin_error"] = run.pop("training_error")
        return run | {"margin": MARGINS[run["_chosen"].argmax(axis=1)]}

    def trial(self, setup: Setup) -> Job[Trial]:
        fits = yield from _fit(setup.shown, setup["noise"])
        run = yield from self.trials(setup, setup.shown)
        choice = int(run["_chosen"].argmax())
        training = fits["training"][0]
        penalty = penalties(setup.n, setup["delta"])
        gamma, line = MARGINS[choice], LINES[fits["line"][0, choice]]
        x, y, labels = sample(setup.shown, setup["noise"])
        series = [
            Series("margin error", MARGINS, training, "green", id="training"),
            Series("true error", MARGINS, fits["true"][0], advanced=True, id="true"),
            Series("penalty", MARGINS, penalty, "muted", "dotted", id="penalty"),
            *selection.scores(MARGINS, training, penalty, setup["penalty"]),
        ]
        risk = training[choice] + penalty[choice]
        y_axis = Axis("error", limits=(0, max(1.1, 1.3 * risk, 1.2 * series[-1].y[choice])))
        note = f"Chosen: γ = {brief(gamma)}, {selection.promise(risk, setup['penalty'])}"
        mistakes = float(np.mean(sides(line[None], x, y) != labels))
        rival = vc_risk(setup["inputs"], setup.n, setup["delta"], mistakes)
        says = f"gives {brief(rival)}" if rival < 1 else "promises nothing"
        note += f" With {grouped(setup['inputs'])} inputs, the VC bound ({BOUNDS['relative'].name}) {says}."
        card = selection.choice_panel("margin", _AXIS, y_axis, series, choice, note)
        caption = (
            f"True error {brief(run['error'][0])}, margin error {brief(training[choice])}. "
            f"The minimiser is approximate: it tries {len(LINES)} directions."
        )
        return Trial(_picture(setup, line, gamma), caption, card)

    def cards(self, setup: Setup, curves: Curves, chosen: Tallies) -> list[Panel]:
        curve = curves.get("margin", {})
        series = [plots.means("γ", curve, "margin", "purple"), plots.means("true error", curve, "error")]
        trend = plots.against_size(setup, "The choice over all runs", "mean", series)
        return [trend, selection.choices(setup, chosen, _AXIS, MARGINS)]


class MarginAgainstInputs(Margin):
    id = "margin-inputs"
    title = "A margin against many inputs"
    about = "The same points lie in one plane of a space with d inputs. Neither bound is told of the plane."
    place = (3, 3)
    settings = (replace(_INPUTS, default=100, measured=True), replace(NOISE, default=0.0, advanced=True))  # type: ignore[assignment]
    n = 1000

    def trials(self, setup: Setup, draws: Draws) -> Job[Measures]:
        fits, penalty = (yield from _fit(draws, setup["noise"])), penalties(draws.n, setup["delta"])
        run = selection.choose(fits, penalty)
        x, y, labels = sample(draws, setup["noise"])
        lines = LINES[fits["line"][run["_chosen"]]]
        training = (sides(lines, x, y) != labels).mean(axis=1)
        risks = [vc_risk(setup["inputs"], draws.n, setup["delta"], each) for each in training]
        # No error exceeds 1, so that is all that can be said where a bound is larger or does not apply.
        return {
            "error": run["error"],
            "training_error": training,
            "margin_bound": np.fmin((fits["training"] + penalty).min(axis=1), 1),
            "vc_bound": np.fmin(risks, 1),
            "_chosen": run["_chosen"],
            "_line": lines,
        }

    def trial(self, setup: Setup) -> Job[Trial]:
        run = yield from self.trials(setup, setup.shown)
        names = "error", "training_error", "margin_bound", "vc_bound"
        error, training, margin, vc = (float(run[name][0]) for name in names)
        inputs = np.unique(np.geomspace(2, max(1000, 2 * setup["inputs"]), 32).round())
        risks = np.fmin([vc_risk(int(d), setup.n, setup["delta"], training) for d in inputs], 1)
        series = [
            Series("VC guarantee", inputs, risks, "purple"),
            Series("margin guarantee", inputs, np.full(len(inputs), margin), "gold", "dashed"),
            Series("true error", inputs, np.full(len(inputs), error), stroke="dotted"),
        ]
        axes = Axis("inputs d", "log", (2, inputs[-1])), Axis("error", limits=(-0.03, 1.08))
        here = Rule(f"d = {grouped(setup['inputs'])}", setup["inputs"], colour="muted")
        chart = Chart(*axes, series, rules=[here])
        note = (
            "More inputs push the VC guarantee up to 1, which says nothing. The margin’s stays where it is."
        )
        picture = _picture(setup, run["_line"][0], MARGINS[run["_chosen"].argmax()])
        caption = (
            f"The true error is {brief(error)}. The margin guarantees at most {rounded(margin, 'upper', 3)}, "
            f"and the VC bound {'nothing' if vc == 1 else 'at most ' + rounded(vc, 'upper', 3)}."
        )
        return Trial(picture, caption, Panel("Two guarantees for one line", chart, note))

    def cards(self, setup: Setup, curves: Curves, chosen: Tallies) -> list[Panel]:
        curve = curves.get("margin", {})
        series = [
            plots.means("VC guarantee", curve, "vc_bound", "purple"),
            plots.means("margin guarantee", curve, "margin_bound", "gold", stroke="dashed", marker="square"),
        ]
        title = f"With {grouped(setup['inputs'])} inputs, as the sample grows"
        return [plots.against_size(setup, title, "error", series)]


EXPERIMENTS = [Margin(), MarginAgainstInputs()]
