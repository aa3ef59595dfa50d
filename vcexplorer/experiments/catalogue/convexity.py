"""The rates 1/n and 1/√n: a coin's bias estimated from the convex class [0, 1], and from {0, 1}."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from vcexplorer.core.charts import Axis, Chart, Panel, Rule, Series
from vcexplorer.core.jobs import Job, done
from vcexplorer.core.numbers import brief, grouped
from vcexplorer.core.words import listed
from vcexplorer.experiments import plots
from vcexplorer.experiments.draws import Draws
from vcexplorer.experiments.experiment import Curves, Experiment, Learner, Measures, Setup
from vcexplorer.experiments.figures import Trial
from vcexplorer.experiments.parameters import EPSILON
from vcexplorer.experiments.tally import Tallies
from vcexplorer.theory.logcounts import log_choose

_SIZES = (3, 5, 11, 21, 51, 101, 201, 501, 1001)


@lru_cache(maxsize=1024)
def worst_coin(learner: str, n: int) -> tuple[float, float]:
    """The bias at which the mean excess squared loss is largest, and that mean."""
    if learner == "convex":
        return 0.5, 1 / (4 * n)
    # A tie goes to 1, so the worst coin leans to 0, and each wrong answer costs 1 − 2p. Terms more than
    # ten standard deviations out add nothing.
    heads = np.arange((n + 1) // 2, min(n, n // 2 + int(5 * np.sqrt(n)) + 1) + 1.0)
    ways, low, high = log_choose(float(n), heads), max(0.5 - 1 / np.sqrt(n), 0.01), 0.5
    for _ in range(5):
        p = np.linspace(low, high, 17)
        chance = np.exp(ways + heads * np.log(p[:, None]) + (n - heads) * np.log1p(-p[:, None])).sum(axis=1)
        best = int(np.argmax((1 - 2 * p) * chance))
        low, high = p[max(best - 1, 0)], p[min(best + 1, 16)]
    return float(p[best]), float((1 - 2 * p[best]) * chance[best])


class Convexity(Experiment):
    id = "convexity"
    title = "Convex against non-convex"
    about = "Predict a coin by one constant, under squared loss. [0, 1] learns faster than {0, 1}."
    place = (5, 2)
    learners = (
        Learner("convex", "Any constant in [0, 1]", _SIZES, 1000),
        Learner("non-convex", "Only 0 or 1", _SIZES, 1000),
    )
    n, epsilon = 11, replace(EPSILON, about="A run fails if its excess loss is ε or more")
    measure, measure_name = "excess", "excess loss"

    def trials(self, setup: Setup, draws: Draws) -> Job[Measures]:
        bias = worst_coin(setup.learner.id, draws.n)[0]
        share = (draws.uniform(1)[0] < bias).mean(axis=1)
        # The loss of a constant c is (c − p)² + p(1 − p).
        guess, best = (share, bias) if setup.learner.id == "convex" else (1.0 * (share >= 0.5), 0.0)
        return done({"excess": (guess - bias) ** 2 - (best - bias) ** 2, "_share": share, "_guess": guess})

    def trial(self, setup: Setup) -> Job[Trial]:
        run = yield from self.trials(setup, setup.shown)
        bias, constants = worst_coin(setup.learner.id, setup.n)[0], np.linspace(0, 1, 101)
        share, guess = run["_share"][0], run["_guess"]

        def loss(constant: np.ndarray, chance: float) -> np.ndarray:
            return (constant - chance) ** 2 + chance * (1 - chance)

        series = [
            Series("true loss", constants, loss(constants, bias)),
            Series("training loss", constants, loss(constants, share), "green", "dashed"),
        ]
        if setup.learner.id != "convex":
            ends = np.array([0, 1])
            series.append(Series("the class", ends, loss(ends, bias), "orange", "none", "square"))
        series.append(Series("learned", guess, loss(guess, bias), "ink", "none", "diamond"))
        axes = Axis("constant", limits=(-0.04, 1.04)), Axis("squared loss", limits=(0, 1))
        heads = round(share * setup.n)
        caption = (
            f"The worst coin for this class and n has bias {brief(bias)}. Heads: "
            f"{grouped(heads)} in {grouped(setup.n)}. Excess loss {brief(run['excess'][0])}."
        )
        return Trial(Chart(*axes, series, rules=[Rule("bias", bias, colour="muted")]), caption)

    def cards(self, setup: Setup, curves: Curves, chosen: Tallies) -> list[Panel]:
        sizes, measured, exact, slopes = np.array(setup.sizes), [], [], []
        for learner in self.learners:
            convex = learner.id == "convex"
            name = "[0, 1]" if convex else "{0, 1}"
            means = [worst_coin(learner.id, n)[1] for n in setup.sizes]
            exact.append(Series(f"{name}, exact", sizes, means, "blue" if convex else "orange", "dashed"))
            points = plots.means(f"{name}, measured", curves.get(learner.id, {}), "excess", exact[-1].colour)
            measured.append(replace(points, stroke="none", marker="disc" if convex else "square"))
            slopes += list(np.diff(np.log(means[-2:])) / np.diff(np.log(sizes[-2:])))
        note = "The convex class falls as 1/n, and the other as 1/√n."
        if slopes:
            note += f" The last slopes here are {listed(brief(round(slope, 2)) for slope in slopes)}."
        title, label = "The worst case of each class", "mean excess loss"
        worst = plots.against_size(setup, title, label, measured, exact, note=note, log=True)
        chart = replace(worst.chart, x=Axis("examples n", "log"), y=Axis(label, "log"))
        return [worst._replace(content=chart), plots.histogram(setup, chosen, "excess", "excess loss")]


EXPERIMENTS = [Convexity()]
