"""The classes that a typed rule can be seen to contain, and their hypotheses as hypotheses of the rule."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import combinations, pairwise, product
from math import comb

from vcexplorer.classes.convex.witnesses import Disc, Polygon
from vcexplorer.classes.nets.witnesses import Network
from vcexplorer.classes.polynomials.witnesses import Polynomial
from vcexplorer.classes.protocol import HypothesisClass
from vcexplorer.classes.registry import parse_class
from vcexplorer.classes.rules.branches import without_classes
from vcexplorer.classes.rules.fitting import constant
from vcexplorer.classes.rules.formulas import ALWAYS, Join
from vcexplorer.classes.rules.library import operand_ids
from vcexplorer.classes.rules.rule import PlainRule, TypedRule, read_rule, rule_of
from vcexplorer.classes.rules.rule_class import RuleClass
from vcexplorer.classes.rules.shapes import Boundary, placings, skeleton, spans
from vcexplorer.classes.rules.solver import Algebraic
from vcexplorer.classes.rules.syntax import Node
from vcexplorer.classes.rules.witness import RuleWitness
from vcexplorer.classes.witness import Witness
from vcexplorer.core.errors import Refusal
from vcexplorer.core.jobs import Job, Progress
from vcexplorer.geometry.points import PointSet

_FEW = 50  # a hypothesis is tried on so many points before it is tried on all


class _Operand(RuleClass):
    """A piece of a rule, which takes the inputs that the whole rule does."""

    def __init__(self, tree: Node, inputs: tuple[str, ...]) -> None:
        self.rule = rule_of(tree, inputs)
        self.id, self.inputs = f"{self.rule.text}, on {len(inputs)} inputs", len(inputs)


@cache
def _shipped(inputs: int) -> dict[HypothesisClass, TypedRule]:
    """The classes that can be written as rules. Of two that are the same, the simpler comes first."""
    found: dict[HypothesisClass, TypedRule] = {}
    for each in map(parse_class, operand_ids()):
        with suppress(Refusal):  # a net with many inputs has too many parameters for a rule
            found |= {each: read_rule(each.id, inputs)} if inputs in each.input_counts else {}
    return found


def contained_in(chosen: HypothesisClass, inputs: int) -> tuple[list[tuple[HypothesisClass, bool]], bool]:
    """What `contained_classes` returns, for a class that is not from the menu."""
    if not isinstance(chosen, RuleClass):
        return [], False
    rule = chosen.rule_for(inputs)
    if own := skeleton(rule):
        for shipped, written in _shipped(inputs).items():
            if skeleton(written) == own:
                return [(shipped, False)], all(form.system.limits == ALWAYS for form in rule.forms)
        if within := [(each, False) for each, written in _shipped(inputs).items() if spans(rule, written)]:
            return within, False
    tree, limits = without_classes(rule.tree, rule.inputs), list[Node]()
    while tree.kind == "where":
        tree, more = tree.parts
        limits[:0] = more.parts if more.kind == "and" else [more]
    found, covered = {}, tree.kind in ("either", "signed", "not")
    for operand, flipped in _operands(tree):
        names = {*operand.names("parameter")}
        its = tuple(limit for limit in limits if names.issuperset(limit.names("parameter")))
        covered &= all(limit in its or names.isdisjoint(limit.names("parameter")) for limit in limits)
        limited = (
            Node("where", "", (operand, Node("and", "", its) if its[1:] else its[0])) if its else operand
        )
        with suppress(Refusal):  # nothing meets this operand's limits
            part = _Operand(limited, rule.inputs)
            found[tuple(form.system for form in part.rule.forms), flipped] = part, flipped
    return list(found.values()), covered


def _operands(tree: Node) -> Iterator[tuple[Node, bool]]:
    """Each piece that the rest of a rule can leave to decide alone, and whether its labels are flipped."""
    if tree.kind in ("either", "signed"):
        yield from ((part, False) for part in tree.parts)
    if tree.kind in ("signed", "not"):
        yield tree.parts[0], True
    if tree.kind == "compare":
        links = zip(pairwise(tree.parts), tree.signs, strict=True)
        tree = Node("and", "", tuple(Node("compare", "", pair, (sign,)) for pair, sign in links))
    if tree.kind in ("and", "or", "xor") and (count := len(tree.parts)) > 1:
        # Leaving out one operand at a time leads to every subset, and those are soon too many.
        few = count <= 3 or len({_unnamed(part) for part in tree.parts}) == 1
        for kept in (*combinations(range(count), count - 1 if few else 1), *combinations(range(count), 1)):
            piece = replace(tree, parts=tuple(tree.parts[i] for i in kept))
            rest = replace(tree, parts=tuple(part for i, part in enumerate(tree.parts) if i not in kept))
            if (spare := {*rest.names("parameter")}) and spare.isdisjoint(piece.names("parameter")):
                yield piece if kept[1:] else piece.parts[0], False


def _unnamed(tree: Node) -> tuple[object, ...]:
    """The same for rules that differ only in the names of their parameters."""
    names = tree.names("parameter")
    return tuple(
        (node.kind, node.signs, names.index(node.text) if node.kind == "parameter" else node.text)
        for node in tree.walk()
    )


def as_hypothesis(
    chosen: HypothesisClass, witness: Witness, points: PointSet, labels: int
) -> Job[RuleWitness | None]:
    """A hypothesis of a rule that gives the points the labels that one of a contained class does."""
    assert isinstance(chosen, RuleClass)
    if isinstance(witness, RuleWitness):
        return _extended(chosen.rule_for(points.inputs), witness, points, labels)
    return _rewritten(chosen.rule_for(points.inputs), witness, points, labels)


def _extended(
    rule: TypedRule, operand: RuleWitness, points: PointSet, labels: int
) -> Job[RuleWitness | None]:
    """A hypothesis that keeps an operand's parameters, and sets the others so that they change no label."""
    known = dict(zip(operand.form.parameters, operand.values, strict=True))
    for form in (form for form in rule.forms if known.keys() <= {*form.parameters}):
        system = form.system
        values = [known.get(name, value) for name, value in zip(form.parameters, form.example, strict=True)]
        for part, numbers in system.parts:
            if known.keys().isdisjoint(form.parameters[number] for number in numbers):
                idle = isinstance(system.formula, Join) and system.formula.word == "and"
                for number, value in zip(numbers, (yield from constant(part, points, idle)), strict=False):
                    values[number] = value
        yield Progress(0)
        if witness := _checked(form, values, points, labels):
            return witness
    return None


def _rewritten(rule: TypedRule, shipped: Witness, points: PointSet, labels: int) -> Job[RuleWitness | None]:
    boundaries = _boundaries(shipped, points)
    for form in rule.forms:
        yield Progress(0)
        values: Sequence[Algebraic]
        if labels in (0, points.everything):
            values = yield from constant(form.system, points, bool(labels))
        else:
            values = next(placings(form, boundaries, points, labels), [])
        if values and (witness := _checked(form, values, points, labels)):
            return witness
    return None


def _boundaries(witness: Witness, points: PointSet) -> list[Boundary]:
    """The pieces that a shipped hypothesis is made of. A net may use each of its units either way round."""
    terms: dict[tuple[int, ...], Fraction] = defaultdict(Fraction)
    if isinstance(witness, Disc):
        for axis, at in enumerate(witness.centre):
            terms |= {(axis, axis): Fraction(-1), (axis,): 2 * Fraction(at)}
    elif isinstance(witness, Polynomial):
        a, b = (-Fraction(at) for at in witness.centre)
        for (i, j), c in zip(witness.powers, witness.coefficients, strict=True):
            for k, m in product(range(i + 1), range(j + 1)):
                terms[(0,) * k + (1,) * m] += c * comb(i, k) * comb(j, m) * a ** (i - k) * b ** (j - m)
        del terms[()]
    if terms:
        return [Boundary(terms, witness.labelling(points))]
    found = []
    for unit in witness.sides if isinstance(witness, Polygon) else getattr(witness, "hidden", ()):
        weights, above = [Fraction(w) for w in unit.weights[:-1]], unit.labelling(points)
        found.append(Boundary({(axis,): w for axis, w in enumerate(weights)}, above))
        if isinstance(witness, Network):
            found.append(Boundary({(axis,): -w for axis, w in enumerate(weights)}, above ^ points.everything))
    return found


def _checked(
    form: PlainRule, values: Sequence[Algebraic], points: PointSet, labels: int
) -> RuleWitness | None:
    witness, few = RuleWitness(form, tuple(values)), PointSet(points.coordinates[:_FEW])
    same = witness.labelling(few) == labels & few.everything and witness.labelling(points) == labels
    return witness if same and witness.allowed else None
