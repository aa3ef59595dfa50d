"""A question put to the bounds, and their answers as numbers and sentences."""

import math
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np

from vcexplorer.core.charts import Table
from vcexplorer.core.numbers import rounded, whole_bound
from vcexplorer.theory.bounds import BOUNDS, bounds_for
from vcexplorer.theory.capacity import Bracket
from vcexplorer.theory.catalogue.common import whole_part
from vcexplorer.theory.problem import Problem
from vcexplorer.theory.record import LEAST_ERROR, LEAST_RISK, MOST_EXAMPLES, ROUNDING, Bound
from vcexplorer.theory.settings import Setting

Ask: TypeAlias = Literal["n", "epsilon", "delta"]
SYMBOLS = {"n": "n", "epsilon": "ε", "delta": "δ"}

_SAMPLE_ROLES = {"upper": "enough", "lower": "needed", "guide": "no theorem", "statement": "formula only"}
_VALUE_ROLES = {"upper": "at most", "lower": "at least", "guide": "no bound", "statement": "formula only"}


class Answer(NamedTuple):
    """What one bound says: a value, or why it has none."""

    bound: Bound
    role: str  # how to read the value, such as "enough" or "at most"
    value: float | None = None
    why_not: str = ""
    vacuous: bool = False
    only_for: str = ""

    def text(self, figures: int = 6, longest: float = 1e15) -> str:
        return "" if self.value is None else rounded(self.value, self.bound.direction, figures, longest)

    @property
    def remark(self) -> str:
        if self.vacuous:
            return "Vacuous: it promises nothing here."
        return self.why_not or (f"Only for {self.only_for}." if self.only_for else "")


@dataclass(frozen=True)
class Question:
    """For a sample, `ask` is the unknown, which is found from the problem's other two of n, ε and δ."""

    setting: Setting
    problem: Problem
    ask: Ask = "n"
    _answered: dict[str, Answer] = field(default_factory=dict, init=False, repr=False, compare=False)
    _best: dict[str, Answer | None] = field(default_factory=dict, init=False, repr=False, compare=False)

    @property
    def unknown(self) -> str:
        """The key under which an answer's value is reported."""
        return self.ask if self.setting.kind == "sample" else "value"

    @property
    def unknown_label(self) -> str:
        if self.setting.kind == "sample":
            labels = {"n": "examples n", "delta": "chance of failure δ"}
            return labels.get(self.ask, f"{self.setting.quantity} ε")
        return "ln N" if self.setting.kind == "logarithm" else self.setting.quantity

    def evaluate(self, bound: Bound, problem: Problem) -> np.ndarray:
        """A bound's answer for this or a neighbouring problem; NaN outside its range."""
        if self.setting.kind == "sample":
            return {"n": bound.sizes, "epsilon": bound.errors, "delta": bound.risks}[self.ask](problem)
        values = bound.values(problem)
        if self.setting.kind == "logarithm":
            return values
        return np.ceil(values * (1 - ROUNDING)) if bound.direction == "lower" else whole_part(values)

    @property
    def answers(self) -> dict[str, Answer]:
        return {bound.id: self.answer(bound.id) for bound in bounds_for(self.setting.id)}

    def answer(self, id: str) -> Answer:
        if id not in self._answered:
            self._answered[id] = self._answer(BOUNDS[id])
        return self._answered[id]

    def _answer(self, bound: Bound) -> Answer:
        sizes = self.unknown == "n"
        answer = Answer(bound, (_SAMPLE_ROLES if sizes else _VALUE_ROLES)[bound.direction])
        if self.setting.kind == "sample" and bound.direction == "guide":
            answer = answer._replace(role=_SAMPLE_ROLES["guide"])
        if bound.direction == "statement":
            return answer._replace(why_not=bound.note)
        value = float(self.evaluate(bound, self.problem))
        if not math.isfinite(value):
            return Answer(bound, "", why_not=self._why_not(bound))
        if sizes or self.setting.kind == "dimension":
            value = whole_bound(value, bound.direction)
        if bound.only_for:
            answer = answer._replace(only_for=bound.only_for(self.problem))
        if bound.direction == "lower":
            least = 0 if self.unknown == "delta" else LEAST_ERROR
            return answer._replace(value=value, vacuous=value <= least)
        return answer._replace(value=value, vacuous=self.unknown in ("epsilon", "delta") and value >= 1)

    def _why_not(self, bound: Bound) -> str:
        if self.unknown == "delta" and bound.direction == "guide":
            return "Needs no δ, so it cannot give one."
        easiest = {"n": MOST_EXAMPLES, "delta": LEAST_RISK}.get(self.unknown, bound.largest_error)
        unmet = bound.unmet(self.solved(easiest))
        if unmet:
            return f"Needs {unmet.text}."
        return "Needs more examples." if self.unknown in ("epsilon", "delta") else "Too large to compute."

    def solved(self, value: float) -> Problem:
        """The problem with this value for its unknown."""
        change: dict[str, Any] = {self.ask: float(value)}
        return replace(self.problem, **change) if self.setting.kind == "sample" else self.problem

    def numbers(self, answer: Answer) -> list[tuple[str, str]]:
        """The numbers that went into an answer, by symbol."""
        if answer.value is None:
            return []
        problem = self.solved(answer.value)
        given = {
            "n": ["ε", "δ"],
            "epsilon": ["n", "δ"],
            "delta": ["n", "ε"],
            "value": ["ε", "n"] if self.setting.kind == "logarithm" else [],
        }
        values = {"ε": problem.epsilon, "δ": problem.delta, "n": problem.n}
        numbers = [(symbol, values[symbol]) for symbol in given[self.unknown]]
        with np.errstate(all="ignore"):
            numbers += [(term.symbol, term.value(problem)) for term in answer.bound.terms]
        return [(symbol, rounded(float(value))) for symbol, value in numbers]

    @cached_property
    def first_promises(self) -> "Question":
        """The question of how many examples it takes for each bound to say anything at all."""
        return Question(self.setting, self.solved(1 - 1e-9), "n")

    def ranked(self, only: Collection[str] | None = None) -> list[Answer]:
        """Those with a value, then the formulas that never have one, then the rest. `only` gives ids."""
        ids = (bound.id for bound in bounds_for(self.setting.id))
        answers = [self.answer(id) for id in ids if only is None or id in only]
        return sorted(answers, key=lambda a: (a.value is None, a.bound.direction != "statement"))

    def useful(self, direction: str, among: Iterable[Bound] | None = None) -> Iterator[Answer]:
        """The answers in one direction that say something, each worked out only when it is reached."""
        bounds = bounds_for(self.setting.id) if among is None else among
        answers = (self.answer(each.id) for each in bounds if each.direction == direction)
        return (answer for answer in answers if answer.value is not None and not answer.vacuous)

    def best(self, direction: str) -> Answer | None:
        if direction not in self._best:
            self._best[direction] = self._find_best(direction)
        return self._best[direction]

    def _find_best(self, direction: str) -> Answer | None:
        bounds = [each for each in bounds_for(self.setting.id) if each.direction == direction]
        if self.unknown == "n" and direction == "upper":
            # Finding a size may take a search, which is spared if the bound cannot match the usual ones.
            sizes = (self.answer(each.id).value or math.inf for each in bounds if each.default)
            usual = float(min(sizes, default=math.inf))
            bounds = [b for b in bounds if b.id in self._answered or not b.exceeds(self.problem, usual)]
        tightest = min if direction == "upper" else max
        return tightest(self.useful(direction, bounds), key=lambda answer: answer.value or 0, default=None)

    def table(self) -> Table:
        """Every bound with its value, for a spreadsheet."""
        rows = [
            (id, a.bound.name, a.role, "" if a.value is None else a.value, a.remark, a.bound.source)
            for id, a in self.answers.items()
        ]
        return Table(("id", "bound", "says", self.unknown_label, "remark", "source"), rows)


def bracket_text(vc: Bracket, name: str = "VCdim") -> str:
    """As in "VCdim 3" or "VCdim 15 to 47"."""
    lower, upper = rounded(vc.lower, "lower", 3, 1e10), rounded(vc.upper, "upper", 3, 1e10)
    if vc.exact:
        return f"{name} {rounded(vc.lower)}"
    return f"{name} {lower} to {upper}" if vc.lower else f"{name} at most {upper}"
