"""Where the perceptron rule takes exponentially long (Anthony and Bartlett 1999, 24.8 to 24.10)."""

import math
from typing import NamedTuple

import numpy as np

from vcexplorer.algorithms.algorithm import Algorithm, Moment, Run, RunInputs
from vcexplorer.algorithms.catalogue.perceptron import correction
from vcexplorer.algorithms.pictures import judged
from vcexplorer.classes.perceptrons.best_margin import linear_program, signed_examples
from vcexplorer.classes.perceptrons.perceptron_rule import corrections
from vcexplorer.core.charts import Axis, Bars, BitRow, Bits, Chart, Panel, Series
from vcexplorer.core.jobs import Job, Progress, remembered, stage
from vcexplorer.core.numbers import short, signed, subscript
from vcexplorer.core.parameters import Number
from vcexplorer.core.words import plural, point_name
from vcexplorer.geometry.points import mask_of

LEVEL = Number(
    "level", "Level j", default=2, low=1, high=6, about="The sample has 2j + 1 examples of 2j bits each"
)
_KEPT_EVERY = 256


def nested_rule(bits: str) -> bool:
    """f₁ = x₁ ∧ x₂, and each level makes f into x₂ⱼ ∧ (x₂ⱼ₋₁ ∨ f)."""
    return len(bits) > 0 and bits[-1] == "1" and (bits[-2] == "1" or nested_rule(bits[:-2]))


def sample(level: int) -> list[str]:
    """2j + 1 strings whose labels under f no other threshold function on the cube shares."""
    if level == 1:
        return ["01", "10", "11"]
    width = 2 * level - 2
    return [bits + "01" for bits in sample(level - 1)] + ["1" * width + "10", "0" * width + "11"]


class Race(NamedTuple):
    """Both learners on one level. Weights (w, b) are kept now and then, and the rest added up again."""

    examples: np.ndarray  # signed
    culprits: np.ndarray
    kept: np.ndarray
    pivots: int

    def weights(self, step: int) -> list[int]:
        block = step // _KEPT_EVERY
        since = self.examples[self.culprits[block * _KEPT_EVERY : step]].sum(axis=0)
        return (self.kept[block] + since).tolist()


@remembered(int(LEVEL.high))
def _race(level: int) -> Job[Race]:
    inputs = [[int(bit) for bit in bits] for bits in sample(level)]
    target = mask_of(i for i, bits in enumerate(sample(level)) if nested_rule(bits))
    culprits, kept = bytearray(), []
    for step, (weights, culprit) in enumerate(corrections(inputs, target)):
        if not step % _KEPT_EVERY:
            kept.append(weights)
            yield Progress(step / (step + 7**level))
        if culprit is not None:
            culprits.append(culprit)
    examples = signed_examples(inputs, target)
    pivots = linear_program(examples).pivots
    return Race(np.array(examples), np.array(culprits), np.array(kept), pivots)


def fewest_updates(level: int) -> float:
    """√3^(j−1). The last weight must reach this multiple of w₁ or w₂, and grows by at most 1 an update."""
    return math.sqrt(3 ** (level - 1))


class SlowRun(Run):
    def __init__(self, races: list[Race]) -> None:
        self.races, self.race, self.level = races, races[-1], len(races)
        self.strings, self.last = sample(self.level), len(self.race.culprits)
        self.outcome = f"{plural(self.last, 'update')} for {2 * self.level + 1} examples"
        self.guarantee = (
            f"In any order the rule needs at least √3ʲ⁻¹ = {short(fewest_updates(self.level))} updates, "
            "which is exponential in the number of bits. The linear program settles the same examples in "
            f"{self.race.pivots} simplex pivots."
        )
        *weights, b = self.race.weights(self.last)
        self.result = {
            "updates": self.last,
            "at_least": fewest_updates(self.level),
            "pivots": self.race.pivots,
            "weights": tuple(weights),
            "threshold": -b,
        }

    def moment(self, step: int) -> Moment:
        *weights, b = self.race.weights(step)
        culprit = int(self.race.culprits[step - 1]) if step else None
        named = enumerate(self.strings)
        rows = [BitRow(bits, point_name(i), int(nested_rule(bits)), lit=i == culprit) for i, bits in named]
        rows = judged(rows, [weights], -b)
        if culprit is None:
            text = f"Start with w = 0 and θ = 0, on {len(rows)} examples that a perceptron can separate."
            text += " The output is 1 where w·x ≥ θ."
        else:
            text = correction(culprit, self.strings[culprit], nested_rule(self.strings[culprit]))
            text += " A whole pass now finds no mistake." if step == self.last else ""
        state = {
            "updates": step,
            "largest_weight": max(weights),
            "threshold": -b,
            "mistakes": sum(row.wrong for row in rows),
        }
        columns = [f"x{subscript(i + 1)}" for i in range(len(weights))]
        key = "A row is an example, with its label. ✕: wrong."
        return Moment(text, state, Bits(columns, rows, {"w": list(map(signed, weights))}, key=key))

    def progress(self, step: int) -> Panel:
        levels, every = range(1, self.level + 1), range(1, int(LEVEL.high) + 1)
        updates = [*(len(race.culprits) for race in self.races[:-1]), step]
        series = [
            Series("updates", levels, updates, "blue", marker="disc"),
            Series("pivots", levels, [race.pivots for race in self.races], "green", marker="diamond"),
            Series("√3ʲ⁻¹", every, list(map(fewest_updates, every)), "orange", "dashed"),
        ]
        chart = Chart(Axis("level j", whole=True), Axis("work", "log", (1, max(2 * self.last, 30))), series)
        return Panel("The rule against the program", chart, "On this scale a straight rise is exponential.")

    def detail(self, step: int) -> Panel:
        weights, final = self.race.weights(step)[:-1], self.result["weights"]
        inputs = np.arange(1, len(weights) + 1)
        chart = Chart(
            Axis("input", whole=True),
            Axis("weight", whole=True),
            [Series("at the end", inputs, final, "ink", "none", "diamond")],
            bars=[Bars("now", np.r_[0, inputs] + 0.5, weights)],
        )
        note = "Later bits need far larger weights, and an update adds at most 1."
        return Panel("The weights", chart, note)


def run(task: RunInputs) -> Job[Run]:
    races, last = [], task.settings["level"]
    for level in range(1, last + 1):
        races.append((yield from stage(_race(level), 7.0 ** (level - 1 - last), 7.0 ** (level - last))))
    return SlowRun(races)


ALGORITHM = Algorithm("slow-perceptron", "Perceptron at its slowest", 3, "nothing", run, [LEVEL])
