"""Which labellings of up to 20 points a rule gives, exactly, and parameters that give each."""

from collections.abc import Callable, Sequence
from functools import reduce
from typing import NamedTuple

import numpy as np

from vcexplorer.classes.labellings import MAX_LISTED, Labellings
from vcexplorer.classes.rules.deciding import EFFORT, Decider
from vcexplorer.classes.rules.formulas import OPERATORS, Join, System
from vcexplorer.classes.rules.instance import ExactPoints, Instance
from vcexplorer.classes.rules.rule import PlainRule, TypedRule
from vcexplorer.classes.rules.solver import Algebraic
from vcexplorer.core.errors import Refusal
from vcexplorer.core.jobs import Job, Progress, nth_stage, stage
from vcexplorer.core.numbers import grouped

_PAIRS_A_STEP = 500_000


class _Decided(NamedTuple):
    labellings: Labellings
    values: Callable[[int], dict[int, Algebraic]]  # for a realised labelling: the parameters that matter


class Verdicts(Labellings):
    """A rule's labellings, which also know how each realised one comes about."""

    def __init__(self, forms: Sequence[PlainRule], decided: Sequence[_Decided]) -> None:
        self._forms = list(zip(forms, decided, strict=True))
        realised = reduce(np.union1d, (each.labellings.masks("realised") for each in decided))
        undecided = reduce(np.union1d, (each.labellings.masks("undecided") for each in decided))
        super().__init__(decided[0].labellings.size, realised, undecided[~np.isin(undecided, realised)])

    def solution(self, mask: int) -> tuple[PlainRule, tuple[Algebraic, ...]]:
        """A form of the rule, and values of its parameters that give a realised labelling."""
        form, decided = next(pair for pair in self._forms if pair[1].labellings.status(mask) == "realised")
        values = decided.values(mask)
        return form, tuple(values.get(index, spare) for index, spare in enumerate(form.example))


def decide(rule: TypedRule, points: ExactPoints, *, effort: int = EFFORT) -> Job[Verdicts]:
    """Decide every labelling. What the solver cannot settle with `effort` for each question is undecided."""
    if not 0 < len(points) <= MAX_LISTED:
        raise Refusal(f"a rule takes from 1 to {MAX_LISTED} points, and here are {grouped(len(points))}")
    known: dict[System, _Decided] = {}
    decided, count = [], len(rule.forms)
    for index, form in enumerate(rule.forms):
        decided.append((yield from nth_stage(_decide(form.system, points, effort, known), index, count)))
    return Verdicts(rule.forms, decided)


def _decide(system: System, points: ExactPoints, effort: int, known: dict[System, _Decided]) -> Job[_Decided]:
    """Parts that share no parameter are decided apart, and a part that comes twice is decided once."""
    if system in known:
        return known[system]
    if not system.parts:
        decider = Decider(Instance(system, points), effort)
        labellings = yield from decider.labellings()
        whole = _Decided(labellings, lambda mask: dict(enumerate(decider.values(mask))))
    else:
        assert isinstance(system.formula, Join)
        count = len(system.parts)
        for index, (part, kept) in enumerate(system.parts):
            start, middle, end = ((index + share) / count for share in (0, 0.8, 1))
            placed = _placed((yield from stage(_decide(part, points, effort, known), start, middle)), kept)
            if index:
                placed = yield from stage(_joined(system.formula.word, whole, placed), middle, end)
            whole = placed
    known[system] = whole
    return whole


def _placed(part: _Decided, kept: tuple[int, ...]) -> _Decided:
    """With the part's parameters numbered as in the whole."""
    return _Decided(part.labellings, lambda mask: {kept[i]: value for i, value in part.values(mask).items()})


def _joined(word: str, left: _Decided, right: _Decided) -> Job[_Decided]:
    size, sides = left.labellings.size, (left.labellings, right.labellings)
    firsts, seconds = (side.masks("realised") for side in sides)
    realised, possible = (yield from _combinations(word, firsts, seconds, size)), None
    if any(side.count("undecided") for side in sides):
        wide = [np.concatenate([side.masks("realised"), side.masks("undecided")]) for side in sides]
        possible = yield from _combinations(word, wide[0], wide[1], size)

    def values(mask: int) -> dict[int, Algebraic]:
        candidates, partners = firsts, seconds
        if word != "xor":
            candidates, partners = (
                masks[OPERATORS[word](masks, mask) == mask] for masks in (firsts, seconds)
            )
        # The first part does as much of the work as it can, which makes the simplest picture.
        for first in candidates[np.argsort(np.bitwise_count(candidates ^ mask), kind="stable")].tolist():
            if len(fitting := partners[OPERATORS[word](partners, first) == mask]):
                return left.values(first) | right.values(int(fitting[-1 if word == "and" else 0]))
        raise AssertionError("a realised labelling comes from some pair")

    return _Decided(Labellings.flagged(realised, possible), values)


def _combinations(word: str, firsts: np.ndarray, seconds: np.ndarray, size: int) -> Job[np.ndarray]:
    """2ⁿ flags, set for each mask that one of the firsts and one of the seconds make together."""
    if len(firsts) * len(seconds) <= max(_PAIRS_A_STEP, 4 * size << size):
        flags, step = np.zeros(1 << size, dtype=bool), max(1, _PAIRS_A_STEP // max(len(seconds), 1))
        for start in range(0, len(firsts), step):
            yield Progress(start / len(firsts))
            flags[OPERATORS[word](firsts[start : start + step, None], seconds)] = True
        return flags
    # With so many pairs it is quicker to count those that make each mask. Sums over subsets (for "or"), over
    # supersets (for "and") or with alternating signs (for "xor") turn that count into a product.
    counts = np.zeros((2, 1 << size), dtype=np.int64)
    counts[0, firsts] = counts[1, seconds] = 1
    for sign in (1, -1):
        for bit in range(size):
            yield Progress((bit / size + (sign < 0)) / 2)
            without, with_it = counts.reshape(-1, 2, 1 << bit).swapaxes(0, 1)
            if word == "or":
                with_it += sign * without
            elif word == "and":
                without += sign * with_it
            else:
                without[:], with_it[:] = without + with_it, without - with_it
        counts = counts.prod(axis=0, keepdims=True)
    return np.asarray(counts[0] != 0)
