"""The rectangle game of Blumer, Ehrenfeucht, Haussler and Warmuth 1989."""

from dataclasses import replace

import numpy as np

from vcexplorer.classes.registry import parse_class
from vcexplorer.core.charts import Panel
from vcexplorer.core.figures import Area, Examples, Figure, Layer, Lines
from vcexplorer.core.jobs import Job, done
from vcexplorer.core.parameters import Handles
from vcexplorer.core.polygons import Box, Path
from vcexplorer.experiments import guarantees, pictures, plots
from vcexplorer.experiments.distributions import DISTRIBUTION, DISTRIBUTIONS, Boxes
from vcexplorer.experiments.draws import Draws
from vcexplorer.experiments.experiment import Curves, Experiment, Learner, Measures, Setup
from vcexplorer.experiments.figures import Trial
from vcexplorer.experiments.parameters import EPSILON
from vcexplorer.experiments.tally import Tallies

_CAPACITY = parse_class("rectangle").capacity()
_THINNEST = 0.01  # at this ε the strips are lost under the target's outline, so nothing is said of them


def _target(setup: Setup) -> np.ndarray:
    return np.sort(np.reshape(setup["target"], (2, 2)), axis=0).ravel()


def _within(rectangle: np.ndarray, x: np.ndarray, y: np.ndarray) -> np.ndarray:
    left, bottom, right, top = rectangle
    return (left <= x) & (x <= right) & (bottom <= y) & (y <= top)


def _sample(setup: Setup, draws: Draws) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    x, y = DISTRIBUTIONS[setup["distribution"]].sample(draws.uniform(2))
    return x, y, _within(_target(setup), x, y)


def _border(rectangle: np.ndarray) -> Path:
    corners = Box(*rectangle.tolist()).corners
    return [*corners, corners[0]] if rectangle[0] <= rectangle[2] else []


def side_strips(target: np.ndarray, distribution: Boxes, mass: float) -> np.ndarray:
    """The strip of a given mass inside each side of the target, or all of it if it holds less."""
    sides, opposite = np.arange(4), (np.arange(4) + 2) % 4
    found, thin, thick = np.tile(target, (4, 1)), target, target[opposite]
    for _ in range(40):
        found[sides, opposite] = middle = (thin + thick) / 2
        enough = distribution.rectangle_mass(found) >= mass
        thin, thick = np.where(enough, thin, middle), np.where(enough, middle, thick)
    return found


class RectangleGame(Experiment):
    id = "rectangle"
    title = "The rectangle game"
    about = "The tightest rectangle round the 1s errs by at most ε once they hit four strips of mass ε/4."
    place, first_course = (1, 1), True
    learners = (Learner("tightest", "Tightest rectangle", range(10, 201, 10), 1000),)
    settings = (
        DISTRIBUTION,
        Handles(
            "target", default=(0.15, 0.2, 0.85, 0.8), about="Drag the target, or a green ring to resize it"
        ),
    )
    n, epsilon = 40, replace(EPSILON, default=0.1, advanced=False)
    has_fan = True

    def trials(self, setup: Setup, draws: Draws) -> Job[Measures]:
        x, y, labels = _sample(setup, draws)
        # With no 1 in the sample the rectangle comes out inside out, which is the empty set.
        away = np.where(labels, 0.0, 2.0)
        learned = np.array([(x + away).min(1), (y + away).min(1), (x - away).max(1), (y - away).max(1)]).T
        mass = DISTRIBUTIONS[setup["distribution"]].rectangle_mass
        training = (_within(learned.T[..., None], x, y) != labels).mean(axis=1)
        error = mass(_target(setup)) - mass(learned)
        return done({"error": error, "training_error": training, "_box": learned})

    def trial(self, setup: Setup) -> Job[Trial]:
        x, y, labels = _sample(setup, setup.shown)
        run = yield from self.trials(setup, setup.shown)
        target, learned, distribution = _target(setup), run["_box"][0], DISTRIBUTIONS[setup["distribution"]]
        four = side_strips(target, distribution, setup["epsilon"] / 4)
        hit = [_within(strip, x, y).any() for strip in four]
        drawn = setup["epsilon"] > _THINNEST
        bands = [
            Area("strip hit", [_border(strip) for strip in four[hit]], "teal", "solid"),
            Area("strip missed", [_border(strip) for strip in four[np.logical_not(hit)]], "gold", "solid"),
        ]
        layers: list[Layer] = [
            *distribution.shading(),
            Area("", [_border(learned)], "blue", "faint"),
            # Tracing the inner rectangle the other way round leaves it as a hole.
            Area("error region", [[*_border(target), *_border(learned)[::-1]]], "purple", "hatch"),
            *(bands if drawn else []),
            Lines("target", [_border(target)], "green", "dashed", role="target"),
            Lines("learned", [_border(learned)]),
            Examples(x[0], y[0], labels[0]),
        ]
        verdict = (
            "All four strips are hit, so the error is at most ε."
            if all(hit)
            else f"The 1s hit {sum(hit)} of the 4 strips, so nothing is promised."
        )
        if distribution.rectangle_mass(target) < setup["epsilon"]:
            verdict = "The whole target has mass below ε, so no run can fail."
        return Trial(Figure(layers), pictures.errors_caption(run) + (f" {verdict}" if drawn else ""))

    def cards(self, setup: Setup, curves: Curves, chosen: Tallies) -> list[Panel]:
        curve = guarantees.consistent_curve(setup, curves, _CAPACITY, ["rectangle", "hypergeometric"])
        return [curve, plots.histogram(setup, chosen)]

    def fan(self, setup: Setup, chosen: Tallies) -> list[Path]:
        return [_border(rectangle) for rectangle in chosen["_box"].first]


EXPERIMENTS = [RectangleGame()]
