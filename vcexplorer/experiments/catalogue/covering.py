"""Covering and packing a small class of straight-line functions from [0, 1] to [0, 1], greedily."""

from functools import lru_cache

import numpy as np

from vcexplorer.core.charts import Axis, Chart, Colour, Panel, Rule, Series
from vcexplorer.core.figures import Area, Dots, Figure, Layer, Lines
from vcexplorer.core.jobs import Job, Progress, done
from vcexplorer.core.parameters import Menu, Number
from vcexplorer.core.words import plural
from vcexplorer.experiments import plots
from vcexplorer.experiments.draws import Draws
from vcexplorer.experiments.experiment import Curves, Experiment, Learner, Measures, Setup
from vcexplorer.experiments.figures import Trial
from vcexplorer.experiments.tally import Tallies
from vcexplorer.geometry.covers import greedy_cover, greedy_packing
from vcexplorer.theory.bounds import BOUNDS
from vcexplorer.theory.functions import Functions
from vcexplorer.theory.problem import Problem

_LEVELS = 14
# A member is its values at 0 and at 1, in steps of 1/13.
_STEPS = np.indices((_LEVELS, _LEVELS)).reshape(2, -1)
ENDS = _STEPS.T / (_LEVELS - 1)
_RADII = np.geomspace(0.04, 0.5, 14)
_POWERS = {"max": np.inf, "rms": 2, "mean": 1}


def _length(differences: np.ndarray, distance: str) -> np.ndarray:
    power = _POWERS[distance]
    return np.linalg.norm(differences, power, axis=-1) / differences.shape[-1] ** (1 / power)


@lru_cache(maxsize=4)
def distances(run: Draws, distance: str) -> np.ndarray:
    """Between the value vectors of all members on one sample. Only the differences of their ends matter."""
    x, shifts = run.uniform(1)[0, 0], np.arange(1 - _LEVELS, _LEVELS) / (_LEVELS - 1)
    by_shift = np.array([_length(left * (1 - x) + shifts[:, None] * x, distance) for left in shifts])
    return by_shift[tuple(_STEPS[:, :, None] - _STEPS[:, None, :] + _LEVELS - 1)].round(12)


def _cover_and_packing(run: Draws, distance: str, radius: float) -> tuple[list[int], list[int]]:
    near = distances(run, distance) < radius
    packing = greedy_packing(near)
    return min(greedy_cover(near), packing, key=len), packing


@lru_cache(maxsize=4)
def _by_radius(run: Draws, distance: str) -> np.ndarray:
    """The sizes of a cover, a packing and a packing at twice the radius, a row to each."""
    doubled = [len(greedy_packing(distances(run, distance) < 2 * radius)) for radius in _RADII]
    sizes = [[len(found) for found in _cover_and_packing(run, distance, radius)] for radius in _RADII]
    return np.vstack([np.transpose(sizes), doubled])


class Covering(Experiment):
    id = "covering"
    title = "Covering and packing"
    about = (
        f"{len(ENDS)} straight-line functions, seen at n points. How few stand in for them all, to within ε?"
    )
    place = (5, 0)
    learners = (Learner("greedy", "Greedy", (1, 2, 3, 5, 10, 20, 50), 20),)
    settings = (
        Number(
            "radius",
            "Radius ε",
            default=0.2,
            low=0.04,
            high=0.5,
            about="Each function must be closer than this to a centre",
            log=True,
        ),
        Menu(
            "distance",
            "Distance",
            options={"max": "Largest gap", "rms": "Root mean square", "mean": "Mean gap"},
        ),
    )
    n, epsilon, delta = 2, None, None
    measure, measure_name = "cover", "size of the greedy cover"
    cost = 100, 20_000

    def trials(self, setup: Setup, draws: Draws) -> Job[Measures]:
        sizes = []
        for run in range(draws.runs):
            one = draws._replace(first=draws.first + run, runs=1)
            sizes.append([*map(len, _cover_and_packing(one, setup["distance"], setup["radius"]))])
            yield Progress(run / draws.runs)
        return dict(zip(("cover", "packing"), np.transpose(sizes), strict=True))

    def trial(self, setup: Setup) -> Job[Trial]:
        x, radius, distance = setup.shown.uniform(1)[0, 0], setup["radius"], setup["distance"]
        cover, packing = _cover_and_packing(setup.shown, distance, radius)
        layers: list[Layer]
        if setup.n == 2:
            values, angles = ENDS @ [1 - x, x], np.linspace(0, 2 * np.pi, 49)
            ring = np.column_stack([np.cos(angles), np.sin(angles)])
            balls = list(values[cover, None] + radius * ring / _length(ring, distance)[:, None])
            layers = [
                Area("", balls, "blue", "faint"),
                Lines("ball of radius ε", balls, "blue", width=0),
                Dots("function", values[:, 0], values[:, 1], "muted", small=True),
                Dots("centre", values[cover, 0], values[cover, 1], "blue"),
            ]
            view = "Each dot is a function's values at the two points."
        else:
            graphs = [[(0, left), (1, right)] for left, right in ENDS.tolist()]
            layers = [
                Lines("function", graphs, "muted", width=0),
                Lines("centre", [graphs[member] for member in cover], "blue"),
                Dots("sample point", x, np.full(len(x), 0.01)),
            ]
            view = "With n = 2 the functions become dots in the plane."
        caption = f"A cover by {plural(len(cover), 'centre')}; a packing holds {len(packing)}. {view}"
        return done(Trial(Figure(layers), caption, self._against_radius(setup)))

    def _against_radius(self, setup: Setup) -> Panel:
        cover, packing, doubled = _by_radius(setup.shown, setup["distance"])
        problem = Problem(epsilon=_RADII, n=float(setup.n), functions=Functions("polynomial", 1, degree=1))

        def bound(on: str, id: str, colour: Colour) -> Series:
            values = np.exp(BOUNDS[id].values(problem))
            return Series(f"bound on {on} ({BOUNDS[id].name})", _RADII, values, colour, "dashed")

        series = [
            Series("packing at ε", _RADII, packing, "purple", marker="triangle"),
            Series("cover at ε", _RADII, cover, marker="disc"),
            Series("packing at 2ε", _RADII, doubled, "green", marker="square", advanced=True),
            bound("the smallest cover", "cover-pseudo", "gold"),
        ]
        if setup["distance"] == "mean":
            series.append(bound("any packing", "cover-mean-pseudo", "teal"))
        chart = Chart(Axis("radius ε"), Axis("functions", "log"), series, rules=[Rule("ε", setup["radius"])])
        note = "The smallest cover lies between the packing at 2ε and the greedy cover. The class has Pdim 2."
        return Panel("Greedy sizes on this sample", chart, note)

    def cards(self, setup: Setup, curves: Curves, chosen: Tallies) -> list[Panel]:
        curve = curves.get("greedy", {})
        series = [plots.means("packing", curve, "packing", "purple"), plots.means("cover", curve, "cover")]
        return [plots.against_size(setup, "Mean sizes as the sample grows", "functions", series)]


EXPERIMENTS = [Covering()]
