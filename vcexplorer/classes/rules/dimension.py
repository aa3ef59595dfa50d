"""A rule's VC dimension: a shattered set from below, and a proof from above."""

from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from itertools import count, pairwise

from vcexplorer.classes.dimension import FoundDimension, Placed
from vcexplorer.classes.labellings import MAX_LISTED
from vcexplorer.classes.rules.arguments import ceiling, span
from vcexplorer.classes.rules.formulas import Comparison, System
from vcexplorer.classes.rules.growth import linear_inequality
from vcexplorer.classes.rules.placing import Placer, independent_points
from vcexplorer.classes.rules.rule import TypedRule
from vcexplorer.classes.rules.solver import Algebraic, Solver, as_fraction, polynomial, statement
from vcexplorer.core.jobs import Job, Progress, relay
from vcexplorer.core.numbers import grouped
from vcexplorer.core.words import plural
from vcexplorer.geometry.decimals import near

# The first round's allowances for the search and for the solver. Each later round has four times as much.
_WORK, _EFFORT = 150, 5_000_000
ROUNDS = 2
_MAX_COPIES = 6_000  # of comparisons, in one question to the solver
_MAX_SEARCHED = 14


@lru_cache(maxsize=64)
def at_a_glance(rule: TypedRule) -> FoundDimension:
    """The bracket that needs no search and no solver."""
    above = ceiling(rule)
    known = FoundDimension(0, above.dimension, "The empty set is shattered by any class.", above.reason, ())
    if inequality := linear_inequality(rule):
        size = span(inequality)
        reason = (
            f"At {plural(size, 'well-chosen point')}, the parameters can give the two sides of the "
            "inequality any difference that we like, and so any labels."
        )
        points = independent_points(rule, size) if size <= MAX_LISTED else None
        return replace(known, lower=size, lower_reason=reason, points=points)
    return known


def find_dimension(
    rule: TypedRule, rounds: int | None = ROUNDS, upper_only: bool = False
) -> Job[FoundDimension]:
    """Narrow the bracket until it closes or the rounds are over. With None, there is no last round.

    Every partial result is a `FoundDimension` that is proved. The work is counted and not timed, so the same
    number of rounds gives the same result. With `upper_only`, it stops when the upper end cannot fall.
    """
    known, placer = at_a_glance(rule), Placer(rule)

    def showing(job: Job, done: int) -> Job:
        return relay(job, lambda _: Progress(done / (rounds or done + 1), known))

    for done in count() if rounds is None else range(rounds):
        while not known.exact and known.points is not None and known.lower < _MAX_SEARCHED:
            size = len(known.points) + 1
            if upper_only and not _can_ask(rule, size):
                return known
            points = yield from showing(placer.extend(known.points, _WORK << 2 * done), done)
            if points is None:
                yield Progress(done / (rounds or done + 1), known)
                answer = _ask(rule, size, min(_EFFORT << 2 * done, 1 << 31))
                if answer is False:
                    return replace(known, upper=size - 1, upper_reason=_solver_reason(size))
                points = yield from showing(_in_decimals(placer, answer), done)
            if points is None:
                break
            points = yield from showing(placer.tidied(points), done)
            reason = f"All {plural(1 << size, 'labelling')} of a set of {plural(size, 'point')} are realised."
            known = replace(known, lower=size, lower_reason=reason, points=points)
        else:
            break
    return known


def _solver_reason(size: int) -> str:
    return (
        f"No set of {plural(size, 'point')} is shattered. The solver Z3 took the coordinates as unknowns, "
        f"with a copy of the parameters for each of the {grouped(1 << size)} labellings, and proved that "
        "there is no solution."
    )


def _is_linear(rule: TypedRule) -> bool:
    terms = (term for form in rule.forms for each in form.system.comparisons for term in each.terms)
    return not any(inputs and product for (inputs, product), _ in terms)


def _can_ask(rule: TypedRule, size: int) -> bool:
    copies = sum(len(form.system.comparisons) for form in rule.forms) * size << size
    return copies <= (_MAX_COPIES if _is_linear(rule) else _MAX_COPIES // 100)


def _ask(rule: TypedRule, size: int, effort: int) -> list[tuple[Algebraic, ...]] | bool | None:
    """Points that may be shattered, False if no set of this size is, or None if the solver cannot tell.

    Products of inputs, and products of parameters, count as unknowns of their own while no input multiplies
    a parameter. That makes the question linear, and can only add solutions.
    """
    systems = [form.system for form in rule.forms]
    if not _can_ask(rule, size):
        return None
    linear = _is_linear(rule)
    names = dict.fromkeys(f"x{point}_{axis}" for point in range(size) for axis in range(len(rule.inputs)))

    def factors(prefix: str, indices: Iterable[int]) -> list[str]:
        found = [f"{prefix}_{index}" for index in indices]
        found = ["".join(found)] if linear and found else found
        names.update(dict.fromkeys(found))
        return found

    def realises(system: System, copy: str, mask: int) -> str:
        def at(point: int, each: Comparison) -> str:
            return polynomial((c, factors(f"x{point}", i) + factors(copy, p)) for (i, p), c in each.terms)

        claims = [statement(system.limits, lambda each: at(0, each))]
        for point in range(size):
            claim = statement(system.formula, lambda each, point=point: at(point, each))  # type: ignore[misc]
            claims.append(claim if mask >> point & 1 else f"(not {claim})")
        return f"(and {' '.join(claims)})"

    # The points may as well be in order along the first axis.
    given = [f"(<= x{left}_0 x{right}_0)" for left, right in pairwise(range(size))]
    for mask in range(1 << size):
        given.append(f"(or {' '.join(realises(s, f'p{mask}_{i}', mask) for i, s in enumerate(systems))})")
    solver = Solver(list(names), f"(and {' '.join(given)})", [], linear=linear)
    if not (answer := solver.check([], effort if linear else effort // 20)):
        return answer
    values, width = solver.values(), len(rule.inputs)
    return [values[point * width : (point + 1) * width] for point in range(size)]


def _in_decimals(placer: Placer, points: list[tuple[Algebraic, ...]] | bool | None) -> Job[Placed | None]:
    """The solver's points with short coordinates, if they are then shattered."""

    if isinstance(points, list):
        for digits in (1, 2, 3, 5, 9, 20):
            tolerance = Fraction(1, 10**digits)
            short = tuple(tuple(near(as_fraction(value), tolerance) for value in point) for point in points)
            if all(value.adjusted() < 25 for point in short for value in point) and (
                yield from placer.shatters(short)
            ):
                return short
    return None
