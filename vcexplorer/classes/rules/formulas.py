"""A rule in the form that the engine works on: and, or and xor of polynomials compared with 0."""

import operator
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from typing import Any, NamedTuple, TypeAlias

# The inputs and the parameters that are multiplied, by number and in order: a·x² is ((0, 0), (0,)).
Monomial: TypeAlias = tuple[tuple[int, ...], tuple[int, ...]]

RELATIONS = {">=": operator.ge, ">": operator.gt, "==": operator.eq, "!=": operator.ne}
# These work alike on truth values, on masks and on arrays of either.
OPERATORS = {"and": operator.and_, "or": operator.or_, "xor": operator.xor}


class Comparison(NamedTuple):
    """A polynomial with whole coefficients, compared with 0."""

    terms: tuple[tuple[Monomial, int], ...]
    relation: str


class Join(NamedTuple):
    word: str  # "and", "or" or "xor"
    parts: tuple["Formula", ...]


Formula: TypeAlias = Comparison | Join

ALWAYS, NEVER = Comparison((), ">="), Comparison((), ">")


def join(word: str, parts: Iterable[Formula]) -> Formula:
    """The parts joined by a word, with what is constant or repeated left out."""
    flat = [inner for part in parts for inner in pieces(part, word)]
    idle, decisive = (ALWAYS, NEVER) if word == "and" else (NEVER, ALWAYS)
    if word != "xor":
        flat = [decisive] if decisive in flat else list(dict.fromkeys(flat))
    flat = [part for part in flat if part != idle] or [idle]
    return Join(word, tuple(flat)) if flat[1:] else flat[0]


def pieces(formula: Formula, word: str) -> tuple[Formula, ...]:
    """What a word joins at the top of a formula. That is the whole formula, if the word is not there."""
    return formula.parts if isinstance(formula, Join) and formula.word == word else (formula,)


def negated(formula: Formula) -> Formula:
    if isinstance(formula, Join):
        if formula.word == "xor":
            return Join("xor", (negated(formula.parts[0]), *formula.parts[1:]))
        return Join("or" if formula.word == "and" else "and", tuple(map(negated, formula.parts)))
    if formula.relation in ("==", "!="):
        return formula._replace(relation="!=" if formula.relation == "==" else "==")
    opposite = tuple((monomial, -coefficient) for monomial, coefficient in formula.terms)
    return Comparison(opposite, ">" if formula.relation == ">=" else ">=")


def comparisons(formula: Formula) -> Iterator[Comparison]:
    if isinstance(formula, Comparison):
        yield formula
    else:
        for part in formula.parts:
            yield from comparisons(part)


def parameters_of(formula: Formula) -> set[int]:
    return {p for each in comparisons(formula) for (_, parameters), _ in each.terms for p in parameters}


def satisfied(formula: Formula, value: Callable[[Comparison], Any]) -> Any:
    """Whether a formula holds, given each polynomial's value: a number or an array."""
    if isinstance(formula, Comparison):
        return RELATIONS[formula.relation](value(formula), 0)
    return reduce(OPERATORS[formula.word], (satisfied(part, value) for part in formula.parts))


def _renumbered(formula: Formula, kept: Sequence[int]) -> Formula:
    if isinstance(formula, Join):
        return Join(formula.word, tuple(_renumbered(part, kept) for part in formula.parts))
    terms = (((inputs, tuple(map(kept.index, parameters))), c) for (inputs, parameters), c in formula.terms)
    return formula._replace(terms=tuple(terms))


@dataclass(frozen=True)
class System:
    """Label 1 where `formula` holds, for all values of `size` parameters that meet the `limits`."""

    formula: Formula
    limits: Formula
    size: int

    @cached_property
    def comparisons(self) -> tuple[Comparison, ...]:
        return tuple(dict.fromkeys([*comparisons(self.formula), *comparisons(self.limits)]))

    @cached_property
    def products(self) -> tuple[tuple[int, ...], ...]:
        """The products of parameters that occur. The first is the empty product, 1."""
        return tuple(sorted({(), *(product for each in self.comparisons for (_, product), _ in each.terms)}))

    @cached_property
    def degree(self) -> int:
        """The highest degree in the parameters."""
        return max(map(len, self.products))

    @cached_property
    def parts(self) -> tuple[tuple["System", tuple[int, ...]], ...]:
        """Systems that share no parameter and that the formula's top word joins, each with its parameters.

        It is empty if the formula does not fall apart. Limits that touch no part are left out.
        """
        if isinstance(self.formula, Comparison):
            return ()
        groups: list[tuple[set[int], list[Formula], list[Formula]]] = []
        items = [(parameters_of(part), [part], list[Formula]()) for part in self.formula.parts]
        items += [(parameters_of(limit), [], [limit]) for limit in pieces(self.limits, "and")]
        for used, formulas, limits in items:
            for other in [group for group in groups if group[0] & used]:
                groups.remove(other)
                used, formulas, limits = other[0] | used, other[1] + formulas, other[2] + limits
            groups.append((used, formulas, limits))
        found = []
        for used, formulas, limits in groups:
            if formulas:
                kept = tuple(sorted(used))
                formula, limit = join(self.formula.word, formulas), join("and", limits)
                found.append((System(_renumbered(formula, kept), _renumbered(limit, kept), len(kept)), kept))
        return tuple(found) if found[1:] else ()
