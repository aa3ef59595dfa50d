"""Elimination (Valiant 1984): conjunctions, and three-term DNF as 3-CNF (Pitt and Valiant 1988)."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from itertools import combinations, product

import numpy as np

from vcexplorer.core.charts import Panel
from vcexplorer.core.jobs import Job, done
from vcexplorer.core.numbers import grouped, subscript
from vcexplorer.core.parameters import Number
from vcexplorer.core.words import plural
from vcexplorer.experiments import guarantees, pictures, plots
from vcexplorer.experiments.draws import Draws
from vcexplorer.experiments.experiment import Curves, Experiment, Learner, Measures, Setup
from vcexplorer.experiments.figures import Board, Tile, Trial
from vcexplorer.experiments.tally import Tallies
from vcexplorer.geometry.points import labels_of
from vcexplorer.theory.presets import finite_capacity, sized_capacity

# A literal is +i for xᵢ and −i for ¬xᵢ. A clause is an OR of literals, and a term an AND.
Literals = tuple[int, ...]
_VARIABLES = Number(
    "variables", "Variables", default=10, low=4, high=14, about="Inputs are uniform strings of this many bits"
)
_KEY = (
    Tile("true of the target", "right"),
    Tile("not yet refuted", "wrong"),
    Tile("just struck", "just struck"),
)


def _written(literals: Iterable[int], join: str) -> str:
    return join.join(f"{'¬' if literal < 0 else ''}x{subscript(abs(literal))}" for literal in literals)


def _truth(bits: np.ndarray, literals: Literals) -> np.ndarray:
    """The value of each literal, along the last axis."""
    return bits[..., np.abs(literals) - 1] == (np.array(literals) > 0)


@cache
def clauses(variables: int, width: int) -> list[Literals]:
    return [
        tuple(sign * variable for sign, variable in zip(signs, chosen, strict=True))
        for size in range(1, width + 1)
        for chosen in combinations(range(1, variables + 1), size)
        for signs in product((1, -1), repeat=size)
    ]


@cache
def _cube(variables: int, width: int) -> tuple[np.ndarray, np.ndarray]:
    """Every input, and for each which clauses it makes false."""
    bits = np.arange(2**variables)[:, None] >> np.arange(variables) & 1 == 1
    false = [~_truth(bits, clause).any(axis=1) for clause in clauses(variables, width)]
    return bits, np.array(false, np.float32).T


class _Elimination(Experiment):
    """Start with every clause of up to `width` literals, and strike out those that a 1 makes false."""

    width: int
    part: str

    def terms(self, setup: Setup) -> list[Literals]:
        """The target, as an OR of terms."""
        raise NotImplementedError

    def _labels(self, setup: Setup) -> np.ndarray:
        bits, _ = _cube(setup["variables"], self.width)
        return np.any([_truth(bits, term).all(axis=1) for term in self.terms(setup)], axis=0)

    def _inputs(self, setup: Setup, draws: Draws) -> np.ndarray:
        return (draws.uniform(1)[0] * 2 ** setup["variables"]).astype(int)

    def trials(self, setup: Setup, draws: Draws) -> Job[Measures]:
        (_, false), target = _cube(setup["variables"], self.width), self._labels(setup)
        inputs, rows = self._inputs(setup, draws), np.arange(draws.runs)[:, None]
        seen = np.zeros((draws.runs, len(target)), np.float32)
        seen[rows, inputs] = 1
        kept = seen[:, target] @ false[target] == 0
        wrong = (kept.astype(np.float32) @ false.T == 0) != target
        return done({"error": wrong.mean(axis=1), "training_error": wrong[rows, inputs].mean(axis=1)})

    def trial(self, setup: Setup) -> Job[Trial]:
        run = yield from self.trials(setup, setup.shown)
        (bits, false), target = _cube(setup["variables"], self.width), self._labels(setup)
        inputs = self._inputs(setup, setup.shown)[0]
        before, after, ever = (
            false[np.unique(some[target[some]])].any(axis=0)
            for some in (inputs[:-1], inputs, np.arange(len(bits)))
        )
        states = np.select([before, after, ever], ["struck", "just struck", "wrong"], "right")
        tiles = [
            Tile(_written(clause, "∨"), state)
            for clause, state in zip(clauses(setup["variables"], self.width), states, strict=True)
        ]
        latest = [
            Tile(f"{labels_of(i, len(bits[i]))} → {int(target[i])}", "right" if target[i] else "plain")
            for i in inputs[::-1][:4]
        ]
        groups = [
            ("Target: " + " ∨ ".join(f"({_written(term, ' ∧ ')})" for term in self.terms(setup)), []),
            ("Latest examples, newest first", latest),
            (f"Hypothesis: the AND of {np.sum(~after)} of {plural(len(tiles), self.part)}", tiles),
        ]
        struck = int(np.sum(after & ~before))
        step = f"a 1, and strikes out {plural(struck, self.part, spelled=True)}"
        step = step if target[inputs[-1]] else "a 0, which strikes out nothing"
        return Trial(
            Board(groups, _KEY), f"{pictures.errors_caption(run)} Example {grouped(setup.n)} is {step}."
        )

    def work(self, setup: Setup, n: int) -> int:
        return 2 * n + 3 * 2 ** setup["variables"] * self.width


class ConjunctionExperiment(_Elimination):
    id = "conjunction"
    title = "Conjunctions"
    about = "Start with every literal, and strike out those that an example labelled 1 contradicts."
    place = (1, 2)
    learners = (Learner("elimination", "Literal elimination", range(5, 151, 5), 500),)
    settings = (
        _VARIABLES,
        Number(
            "literals",
            "Target literals",
            default=2,
            low=1,
            high=4,
            about="With more literals, examples labelled 1 are rarer",
        ),
    )
    n, width, part = 20, 1, "literal"

    def terms(self, setup: Setup) -> list[Literals]:
        return [(-1, 3, 4, -2)[: setup["literals"]]]

    def cards(self, setup: Setup, curves: Curves, chosen: Tallies) -> list[Panel]:
        capacity = finite_capacity("conjunctions", 0, setup["variables"], 0)
        curve = guarantees.consistent_curve(setup, curves, capacity, ["finite-consistent", "conjunction"])
        return [curve, plots.histogram(setup, chosen)]


class ThreeTermDnf(_Elimination):
    id = "three-term-dnf"
    title = "Three-term DNF as 3-CNF"
    about = (
        "Fitting three terms is NP-hard, yet striking out clauses of three literals learns the same target."
    )
    place = (1, 3)
    learners = (Learner("elimination", "Clause elimination", range(10, 301, 10), 500),)
    settings = (replace(_VARIABLES, default=5, high=8),)
    n, width, part = 20, 3, "clause"

    def terms(self, setup: Setup) -> list[Literals]:
        return [(1, 2), (-1, 3), (-2, -3, setup["variables"])]

    def cards(self, setup: Setup, curves: Curves, chosen: Tallies) -> list[Panel]:
        # The hypothesis is a 3-CNF, and there are no more of those than sets of clauses, or functions.
        variables = setup["variables"]
        capacity = sized_capacity(2 ** min(len(clauses(variables, 3)), 2**variables))
        curve = guarantees.consistent_curve(setup, curves, capacity, ["finite-consistent"])
        return [curve, plots.histogram(setup, chosen)]


EXPERIMENTS = [ConjunctionExperiment(), ThreeTermDnf()]
