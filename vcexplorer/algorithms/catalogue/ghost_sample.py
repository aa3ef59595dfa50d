"""The proof that a small class generalises, as steps on one sample and its ghost."""

import math
from collections import Counter
from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np

from vcexplorer.algorithms.algorithm import Algorithm, Moment, Run, RunInputs
from vcexplorer.algorithms.pictures import SWAPS, Illustration, Pairs
from vcexplorer.classes.double_samples import log_growth, measure_lines
from vcexplorer.classes.population import BOX, Population, population
from vcexplorer.core.charts import Axis, Bars, Chart, Panel, Rule, Series
from vcexplorer.core.figures import Dots, Examples, Figure, Lines, Words
from vcexplorer.core.jobs import Job, Progress, remembered
from vcexplorer.core.numbers import brief, grouped, large, rounded
from vcexplorer.core.parameters import Number
from vcexplorer.core.words import plural
from vcexplorer.theory.symmetrisation import Argument

_RUNS = 200
_LINES_SHOWN = (1, 2, 2, 3, 4, 5, 6)  # at each step
_CIRCLE = 0.3 * np.array([(math.cos(turn), math.sin(turn)) for turn in np.linspace(0, math.tau, 25)])
_CROSS = 0.3 * np.array([[(-1, -1), (1, 1)], [(-1, 1), (1, -1)]])


def swaps_that_split(patterns: np.ndarray, argument: Argument) -> int:
    """How many of the 2ⁿ swaps split some pattern. `patterns` is patterns × 2 × n, and true at a mistake."""
    swaps = (np.arange(1 << argument.n)[:, None] >> np.arange(argument.n) & 1).astype(np.float32)
    sample, ghost = patterns.astype(np.float32).swapaxes(0, 1)
    first = np.einsum("si,ip->sp", swaps, (ghost - sample).T.copy()) + sample.sum(axis=1)
    return int(argument.split(first, (sample + ghost).sum(axis=1) - first).any(axis=1).sum())


@lru_cache(maxsize=16)
def _drawn(world: Population, index: int) -> Figure:
    """A hypothesis that gives the places one of their labellings."""
    return world.hypothesis_class.witness(world.places, int(world.masks[index])).picture(BOX).within(BOX)


class GhostRun(Run):
    last = len(_LINES_SHOWN) - 1

    def __init__(self, world: Population, settings: Any, means: dict[str, float]) -> None:
        n, noise = settings["n"], settings["noise"]
        self.world, self.argument = world, Argument(n, settings["epsilon"], noise > 0)
        argument, uniform = self.argument, np.random.default_rng(settings["seed"]).random((n, 2, 2)).T
        self.places, self.labels = world.examples(uniform[0], uniform[1], noise)
        wrong = world.labels[:, self.places] != self.labels

        # The pictures follow the hypothesis that the sample flatters most.
        training, truth = wrong[:, 0].mean(axis=1), world.true_errors(noise)
        worst = np.where(argument.noisy | (training == 0), truth - training, -np.inf).argmax()
        self.wrong = wrong[worst]
        self.drawing, self.target = (_drawn(world, index) for index in (int(worst), world.target_index))

        patterns = wrong[world.distinct(self.places)]
        chances = argument.swap_chances(
            (patterns[:, 0] != patterns[:, 1]).sum(axis=1), patterns.sum(axis=(1, 2))
        )
        order = np.argsort(-chances, kind="stable")
        self.patterns, self.chances = patterns[order], chances[order]
        self.swapped = (settings[SWAPS.id] >> np.arange(n) & 1).astype(bool)

        log10_bound = argument.log10_bound(float(log_growth(world, n)))
        self.proof = argument.proof(means, _RUNS, log10_bound)
        self.result = {
            "training_error": float(training[worst]),
            "true_error": float(truth[worst]),
            "ghost_error": float(self.wrong[1].mean()),
            "patterns": len(patterns),
            "growth": world.hypothesis_class.capacity_for_bounds().growth(2 * n)[1],
            "split_now": int(self._pairs(self.swapped).split.sum()),
            "all_swaps": 1 << n,
            "swaps_that_split": swaps_that_split(patterns[chances > 0], argument),
            "union": float(chances.sum()),
            "likeliest": float(chances.max()),
            "one_pattern_bound": math.exp(argument.log_one_pattern),
            "bound": 10**log10_bound,
            **{f"mean_{name}": value for name, value in means.items()},
        }
        self.applies, self.outcome, self.tone = argument.applies, "The proof is complete", "open"
        fault = "has training and true errors that differ by" if noise else "fits it, yet has a true error of"
        self.guarantee = (
            f"A sample misleads if some hypothesis h {fault} ε = {brief(argument.epsilon)} or more."
        )
        if not self.applies:
            self.outcome = "Too few examples for the proof"
            self.guarantee += f" The proof needs {argument.condition}: raise n or ε."

    def moment(self, step: int) -> Moment:
        found, n, unswapped = self.result, self.argument.n, np.zeros_like(self.swapped)
        picture: Illustration
        match step:
            case 0:
                text = (
                    "The sample flatters the shaded hypothesis more than any other. How often does a sample "
                    "mislead? We cannot add up a chance for each hypothesis, as there may be infinitely many."
                )
                state, picture = self._figures("training_error", "true_error"), self._plane(1)
            case 1:
                text = (
                    f"Draw a second sample, the ghost. Call h “split” if {self.argument.meaning_of_split}. "
                ) + (
                    "When the sample misleads, at least half of all ghosts split some h."
                    if self.applies
                    else "With so few examples, the ghost may well mislead too."
                )
                state, picture = self._figures("training_error", "true_error", "ghost_error"), self._plane(2)
            case 2:
                text = (
                    f"Now only these {2 * n} examples matter. Hypotheses that make the same mistakes on them "
                    f"count as one, so the class collapses to {plural(found['patterns'], 'pattern')} "
                    "of mistakes. Each row is one, and its gap is its ghost's mistakes minus its sample's."
                )
                state = {"patterns": found["patterns"], "Π(2n)_is_at_most": large(found["growth"])}
                picture = self._pairs(unswapped)
            case 3:
                text = (
                    "Click a pair to swap its examples between sample and ghost. Both have one source, so "
                    "every way of swapping is equally likely. The patterns stay; only their gaps change."
                )
                splitting = f"{grouped(found['swaps_that_split'])} of {grouped(1 << n)}"
                state = {"patterns_split_now": found["split_now"], "swaps_that_split_some_pattern": splitting}
                picture = self._pairs(self.swapped, swappable=True)
            case 4:
                text = (
                    "The patterns were fixed before the swaps, so we may add up their chances. The sum "
                    "overshoots when one swap splits many similar patterns at once. The two figures above "
                    "are exact, for these examples."
                )
                state = {
                    "chance_that_some_pattern_is_split": found["swaps_that_split"] / (1 << n),
                    "sum_of_the_chances": found["union"],
                }
                picture = replace(self._pairs(self.swapped, swappable=True), chances=self.chances)
            case 5:
                text = "Each swap is a coin toss. " + (
                    "A gap is a sum of such tosses, so Hoeffding's inequality limits each chance."
                    if self.argument.noisy
                    else "To be split, a pattern needs at least nε/2 mistakes, and all must land in the "
                    "ghost. Each does so with a chance of ½ at most."
                )
                bound = rounded(found["one_pattern_bound"], "upper", 3)
                state = {"largest_chance_of_a_pattern": found["likeliest"], "bound_for_any_pattern": bound}
                picture = self._one_pattern()
            case _:
                text = (
                    "The last line holds for every distribution. With a finite VC dimension, Π(2n) grows "
                    "like a power of n while the other factor shrinks exponentially: the bound falls to 0."
                )
                state = {"bound_at_this_n": self.proof.lines[-1].text}
                picture = self._as_n_grows()
        return Moment(text, state, picture)

    def progress(self, step: int) -> Panel:
        note = f"≈ is an estimate from {_RUNS} fresh samples, and E is an average over samples."
        return Panel("The proof, and what each line gives away", self.proof.up_to(_LINES_SHOWN[step]), note)

    def _figures(self, *names: str) -> dict[str, Any]:
        return {name: self.result[name] for name in names}

    def _plane(self, samples: int) -> Figure:
        spots, drawn = self.world.places.floats, self.places[:samples].ravel()
        crosses = [arm + spot for spot in spots[drawn[self.wrong[:samples].ravel()]] for arm in _CROSS]
        repeats = [(spots[place] + 0.22, count) for place, count in Counter(drawn).items() if count > 1]
        rings = [(_CIRCLE + spot).tolist() for spot in spots[drawn[self.argument.n :]]]
        layers = [
            *self.drawing.layers,
            Lines("", self.target.paths("boundary"), "green", "dashed", 2.5),
            Dots("", spots[:, 0], spots[:, 1], "control", small=True),
            Lines("", rings, "teal"),
            Lines("", [arm.tolist() for arm in crosses], "purple", width=2.5),
            Examples(spots[drawn, 0], spots[drawn, 1], self.labels[:samples].ravel()),
            *(Words(f"×{count}", *spot) for spot, count in repeats),
        ]
        key = f"Examples come from these {len(spots)} places. The dashes are the target."
        return Figure(
            layers, BOX, key="The ghost's examples are ringed. A cross is a mistake." if rings else key
        )

    def _pairs(self, swapped: np.ndarray, swappable: bool = False) -> Pairs:
        patterns = np.where(swapped, self.patterns[:, ::-1], self.patterns)
        labels = np.where(swapped, self.labels[::-1], self.labels)
        split = self.argument.split(*patterns.sum(axis=2).T)
        rule = (
            "a gap of {} or more, either way"
            if self.argument.noisy
            else "none in the sample, {} or more in the ghost"
        )
        key = f"Crosses are mistakes. Split: {rule.format(self.argument.wide)}."
        return Pairs(labels, patterns, split, swapped, swappable, key=key)

    def _one_pattern(self) -> Panel:
        bound, count = self.result["one_pattern_bound"], len(self.chances)
        chart = Chart(
            Axis("patterns, the likeliest first", limits=(0, count), whole=True),
            Axis("chance of being split", limits=(0, 1.15 * bound)),
            bars=[Bars("exact chance", np.arange(count + 1), self.chances)],
            rules=[Rule("bound for any pattern", bound, level=True, colour="orange")],
        )
        return Panel("", chart, "The room between the bars and the line is what this step gives away.")

    def _as_n_grows(self) -> Panel:
        sizes = np.unique(np.geomspace(2, 100_000, 160).round())
        bounds = np.array(
            [
                replace(self.argument, n=int(n)).log10_bound(growth)
                for n, growth in zip(sizes, log_growth(self.world, sizes), strict=True)
            ]
        )
        kept = np.flatnonzero((bounds < -6) | (bounds > 60))
        end = max(kept[0] + 1, 12) if len(kept) else len(sizes)
        chart = Chart(
            Axis("examples n", "log"),
            Axis("bound on the chance of being misled", "exponent"),
            [Series("the last line of the proof", sizes[:end], bounds[:end], "orange")],
            rules=[Rule("1", 0, level=True), Rule(f"n = {self.argument.n}", self.argument.n, colour="muted")],
        )
        useful = "It says something once it is below 1."
        return Panel("", chart, useful if bounds[-1] < 0 else "For this class it does not fall below 1 here.")


@remembered(32)
def _means(world: Population, argument: Argument, noise: float) -> Job[dict[str, float]]:
    yield Progress(0)
    lines = measure_lines(world, argument, noise, np.random.default_rng(1).random((5, _RUNS, argument.n)))
    return {name: float(values.mean()) for name, values in lines.items()}


def run(task: RunInputs) -> Job[Run]:
    settings, world = task.settings, (yield from population(task.hypothesis_class))
    argument = Argument(settings["n"], settings["epsilon"], settings["noise"] > 0)
    return GhostRun(world, settings, (yield from _means(world, argument, settings["noise"])))


_SETTINGS = (
    Number("noise", "Noise", default=0.0, low=0, high=0.45, about="The chance that a label is flipped"),
    Number("n", "Examples n", default=10, low=2, high=12, about="In each sample", advanced=True),
    Number("epsilon", "ε", default=0.5, low=0.05, high=0.95, about="The gap that misleads", advanced=True),
    Number(
        "seed",
        "Sample",
        default=251,
        low=1,
        high=999,
        about="Each gives other examples. 251 was picked as one of the few that mislead about lines",
        advanced=True,
    ),
    SWAPS,
)
ALGORITHM = Algorithm(
    "ghost-sample", "The ghost sample, step by step", 11, "class", run, _SETTINGS, detailed=False
)
