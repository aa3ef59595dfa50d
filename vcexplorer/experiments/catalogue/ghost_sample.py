"""Each line of the proof by a ghost sample, measured at sizes large enough for its bound to say something."""

from dataclasses import replace

import numpy as np

from vcexplorer.classes.double_samples import log_growth, measure_lines
from vcexplorer.classes.population import population
from vcexplorer.core.charts import Axis, Band, Chart, Panel, ProofChain, Series
from vcexplorer.core.jobs import Job
from vcexplorer.core.numbers import grouped
from vcexplorer.core.words import plural
from vcexplorer.experiments import plots
from vcexplorer.experiments.draws import Draws
from vcexplorer.experiments.experiment import Curves, Experiment, Learner, Measures, Setup
from vcexplorer.experiments.figures import Trial
from vcexplorer.experiments.parameters import GAP, NOISE
from vcexplorer.experiments.tally import Tallies
from vcexplorer.theory.symmetrisation import Argument

_SIZES = (5, 10, 15, 25, 40, 60, 100, 150, 250, 400, 700, 1000, 1300, 1600, 2000)


def _argument(setup: Setup, n: int) -> Argument:
    return Argument(n, setup["epsilon"], setup["noise"] > 0)


class GhostSample(Experiment):
    id = "ghost-sample"
    title = "The ghost sample"
    about = "Examples come from a few fixed places, so true errors are exact. Noise 0 has a sharper proof."
    place, first_course = (0, 4), True
    learners = (Learner("all", "Every hypothesis of the class", _SIZES, 200),)
    settings = (replace(NOISE, default=0.1),)
    n, epsilon, delta = 25, replace(GAP, default=0.3), None
    measure, measure_name = "misled", "share of samples that mislead"
    yes_or_no = True
    uses_class = True
    cost = 6, 5000

    def trials(self, setup: Setup, draws: Draws) -> Job[Measures]:
        world, argument = (yield from population(setup.hypothesis_class)), _argument(setup, draws.n)
        lines = measure_lines(world, argument, setup["noise"], draws.uniform(5))
        exponent = np.full(draws.runs, argument.log10_bound(float(log_growth(world, draws.n))))
        # A bound too small for a float is rounded up, never down to 0.
        return lines | {"bound": 10 ** exponent.clip(-300, 0), "_log10_bound": exponent}

    def trial(self, setup: Setup) -> Job[Trial]:
        world, argument = (yield from population(setup.hypothesis_class)), _argument(setup, setup.n)
        uniform = setup.shown.uniform(5)[:, 0]
        places, labels = world.examples(uniform[:2], uniform[2:4], setup["noise"])
        mistakes = (world.labels[world.distinct(places)][:, places] != labels).sum(axis=2)
        # Patterns that would be drawn on top of one another share a mark.
        split, half = argument.split(*mistakes.T), argument.epsilon / 2
        calm, wild = (
            errors[np.unique((errors * 50).round() @ [1, 64], return_index=True)[1]].T
            for errors in (mistakes[~split] / setup.n, mistakes[split] / setup.n)
        )
        chart = Chart(
            Axis("error on the sample", limits=(-0.03, 1.03)),
            Axis("error on the ghost", limits=(-0.03, 1.03)),
            [
                Series("a pattern of mistakes", calm[0], calm[1], "blue", "none", "disc"),
                Series("split", wild[0], wild[1], "orange", "none", "diamond"),
            ],
            [Band("less than ε/2 apart", [0, 1], [-half, 1 - half], [half, 1 + half], "green")]
            if argument.noisy
            else [],
        )
        caption = (
            f"A hypothesis is “split” if {argument.meaning_of_split}. "
            f"Split here: {grouped(int(split.sum()))} of {plural(len(split), 'pattern')}."
        )
        return Trial(chart, caption)

    def cards(self, setup: Setup, curves: Curves, chosen: Tallies) -> list[Panel]:
        argument, curve, proof = _argument(setup, setup.n), curves.get("all", {}), ProofChain([])
        if chosen:
            means = {name: float(tally.mean) for name, tally in chosen.items()}
            proof = argument.proof(means, chosen["misled"].runs, means["_log10_bound"])
        in_range = {n: at for n, at in curve.items() if n >= argument.fewest}
        ghost = plots.means("line 2 (estimate)", in_range, "split", "green")
        series = [
            plots.means("line 1 (estimate)", curve, "misled"),
            replace(ghost, y=np.minimum(2 * np.asarray(ghost.y), 1), marker="square"),
            plots.means("line 6, the bound", curve, "bound", "orange", stroke="dashed", marker="none"),
        ]
        note = (
            "A second sample, the ghost, stands in for the true error. Each jump in the bars is what a line "
            "gives away. Raise n until all are below 1. ≈ marks an estimate, and E an average over samples."
        )
        return [
            Panel(f"The proof at n = {grouped(setup.n)}", proof, note),
            plots.against_size(setup, "Three of its lines as n grows, cut off at 1", "chance", series),
        ]


EXPERIMENTS = [GhostSample()]
