"""A rule as a hypothesis class like any other."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from weakref import WeakValueDictionary

from vcexplorer.classes.common.reasons import by_label, twins
from vcexplorer.classes.dimension import FoundDimension
from vcexplorer.classes.protocol import HypothesisClass, Reason
from vcexplorer.classes.rules.arguments import ceiling
from vcexplorer.classes.rules.dimension import ROUNDS, find_dimension
from vcexplorer.classes.rules.fitting import fit_rule
from vcexplorer.classes.rules.growth import growth_formula
from vcexplorer.classes.rules.library import NamedRule, named_rules
from vcexplorer.classes.rules.placing import Placer
from vcexplorer.classes.rules.rule import TypedRule, read_rule
from vcexplorer.classes.rules.tokens import MAX_INPUTS
from vcexplorer.classes.rules.verdicts import Verdicts, decide
from vcexplorer.classes.rules.witness import RuleWitness
from vcexplorer.classes.rules.writing import readable
from vcexplorer.classes.witness import Witness
from vcexplorer.core.errors import Refusal
from vcexplorer.core.figures import Figure
from vcexplorer.core.jobs import Job, finish, remembered
from vcexplorer.core.numbers import grouped
from vcexplorer.core.polygons import Box
from vcexplorer.core.words import point_names
from vcexplorer.geometry.points import PointSet
from vcexplorer.theory.capacity import Capacity

_THUMBNAIL_CELLS = 64
_MOST_COUNTED, _COUNTING_WORK = 10, 50  # for the lower bound on a growth function with no formula
# For as long as anything shows some verdicts, their witnesses come from them and need no second solving.
_in_use: WeakValueDictionary[tuple[TypedRule, PointSet], Verdicts] = WeakValueDictionary()


class RuleClass(HypothesisClass):
    """Its id is the rule's text. A class within it, such as `rectangle`, takes all of a point's inputs."""

    name = "this rule"

    def __init__(self, text: str) -> None:
        self.rule = read_rule(text)
        self.id, self.inputs = self.rule.text, len(self.rule.inputs)
        named = _named().get(self.id)
        self.title = named.title if named else "Your rule"
        self.about = named.about if named else f"Label 1 where {readable(self.rule.tree)}."

    def __eq__(self, other: object) -> bool:
        return isinstance(other, RuleClass) and self.id == other.id

    def __hash__(self) -> int:
        return hash(self.id)

    def __repr__(self) -> str:
        return f"RuleClass({self.id!r})"

    @property
    def input_counts(self) -> Sequence[int]:
        if self.rule.stretches:
            return range(self.rule.fewest_inputs, MAX_INPUTS + 1)
        return super().input_counts

    def rule_for(self, inputs: int) -> TypedRule:
        """The rule as it applies to points with so many coordinates."""
        if not self.rule.stretches:
            return self.rule
        if inputs > MAX_INPUTS:
            raise Refusal(f"a rule may have {MAX_INPUTS} inputs at most, not {grouped(inputs)}")
        return read_rule(self.id, inputs)

    def labellings(self, points: PointSet) -> Job[Verdicts]:
        rule = self.rule_for(points.inputs)
        if (verdicts := _in_use.get((rule, points))) is None:
            verdicts = _in_use[rule, points] = yield from decide(rule, points.coordinates)
        return verdicts

    def witness(self, points: PointSet, mask: int) -> RuleWitness:
        if not len(points):
            return RuleWitness.of(self.rule_for(points.inputs).forms[0], {})
        return RuleWitness.found(finish(self.labellings(points)), points.coordinates, mask)

    def sketch(self, points: PointSet, mask: int, box: Box) -> Figure:
        return self.witness(points, mask).picture(box, _THUMBNAIL_CELLS)

    def suspects(self, points: PointSet, mask: int) -> Iterable[int]:
        return twins(points, mask, len(self.rule_for(points.inputs).inputs))

    def explain(self, points: PointSet, mask: int, obstruction: tuple[int, ...]) -> Reason:
        (ones, zeros), read = by_label(mask, obstruction), len(self.rule_for(points.inputs).inputs)
        if len(obstruction) == 2 and len({points.lattice[i][:read] for i in obstruction}) == 1:
            text = f"{point_names(obstruction)} are the same input to the rule, so they get the same label."
            return Reason(obstruction, text, "Drag one of them aside.")
        if ones and zeros:
            text = (
                f"Whatever the parameters, if the rule holds at {point_names(ones)}, it also holds at "
                f"{'one or more of ' if zeros[1:] else ''}{point_names(zeros)}."
            )
        else:
            together = " together" if obstruction[1:] else ""
            outcome = f"{'hold' if ones else 'fail'} at {point_names(obstruction)}{together}"
            text = f"No values of the parameters make the rule {outcome}."
        return Reason(obstruction, text, "Flip one of the marked labels, or drag a marked point.")

    def search_dimension(self, inputs: int, *, endless: bool = False) -> Job[FoundDimension]:
        rule = self.rule_for(inputs)
        return find_dimension(rule, None) if endless else _usual_dimension(rule)

    def capacity(self, inputs: int = 2) -> Capacity:
        """This waits for `search_dimension`, unless that has been run. On a hard rule it takes seconds."""
        return _capacity(self.rule_for(inputs))

    def capacity_for_guarantee(self, inputs: int) -> Job[Capacity]:
        rule = self.rule_for(inputs)
        vc = yield from _usual_dimension(rule, ROUNDS, True)
        if formula := growth_formula(rule):
            return Capacity(vc, exact_growth=formula)
        return Capacity(vc, upper_growth=ceiling(rule).growth)

    def minimise(self, points: PointSet, mask: int) -> Job[tuple[Witness, bool]]:
        fitted = yield from fit_rule(self.rule_for(points.inputs), points.coordinates, mask)
        return fitted.witness, fitted.optimal


_usual_dimension = remembered(64)(find_dimension)


@lru_cache(maxsize=64)
def _capacity(rule: TypedRule) -> Capacity:
    vc = finish(_usual_dimension(rule))
    if formula := growth_formula(rule):
        return Capacity(vc, exact_growth=formula)
    counts = finish(Placer(rule).counts(vc.points, _MOST_COUNTED, _COUNTING_WORK)) if vc.points else {}
    return Capacity(vc, upper_growth=ceiling(rule).growth, found=tuple(counts.items()))


@cache
def _named() -> dict[str, NamedRule]:
    return {named.rule: named for named in named_rules()}
