"""A rule that has been read and checked: its text, its inputs and parameters, and its meaning."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property, lru_cache

from vcexplorer.classes.rules.branches import branches, without_classes
from vcexplorer.classes.rules.expanding import Expander
from vcexplorer.classes.rules.formulas import System, join
from vcexplorer.classes.rules.instance import Instance
from vcexplorer.classes.rules.library import operand_inputs, operand_names
from vcexplorer.classes.rules.parser import parse_formula
from vcexplorer.classes.rules.solver import Algebraic
from vcexplorer.classes.rules.syntax import Node, axis
from vcexplorer.classes.rules.writing import canonical, latex

_EFFORT_ON_LIMITS = 200_000


@dataclass(frozen=True)
class PlainRule:
    """One plain rule: the whole of most rules, or one way to choose at every `either` and `signed`."""

    condition: Node  # with the classes that the rule mentions written out
    limits: Node | None
    inputs: int  # how many coordinates it takes
    parameters: tuple[str, ...]
    system: System = field(repr=False)
    example: tuple[Algebraic, ...] = field(repr=False)  # values of the parameters that meet the limits

    @cached_property
    def text(self) -> str:
        tree = Node("where", "", (self.condition, self.limits)) if self.limits else self.condition
        return canonical(tree)


@dataclass(frozen=True)
class TypedRule:
    """Make one with `read_rule`. Its class is the union of those of its `forms`."""

    text: str  # the one spelling that is saved and compared
    inputs: tuple[str, ...]  # every coordinate up to the last that it reads, as in ("x", "y")
    tree: Node = field(compare=False, repr=False)
    forms: tuple[PlainRule, ...] = field(compare=False, repr=False)

    @property
    def parameters(self) -> tuple[str, ...]:
        """In reading order, with those of the classes that it mentions."""
        return tuple(dict.fromkeys(name for form in self.forms for name in form.parameters))

    @property
    def latex(self) -> str:
        return latex(self.tree)

    @cached_property
    def stretches(self) -> bool:
        """Whether it mentions a class, such as `rectangle`, that takes any number of inputs."""
        return None in map(operand_inputs, _mentions(self.tree))

    @property
    def fewest_inputs(self) -> int:
        return max(_input_counts(self.tree, 1))


def _input_counts(tree: Node, inputs: int) -> list[int]:
    """How many inputs each part needs, if a class that takes any number of them gets `inputs`."""
    named = [axis(name) + 1 for name in tree.names("input")]
    return named + [operand_inputs(node) or inputs for node in _mentions(tree)]


def _mentions(tree: Node) -> list[Node]:
    return [node for node in tree.walk() if node.kind == "class"]


@lru_cache(maxsize=64)
def read_rule(text: str, inputs: int = 2) -> TypedRule:
    """The rule that a text states, or a `Mistake` that points into the text.

    A class that takes any number of inputs, such as `rectangle`, gets `inputs` of them, or more if the rule
    itself names more.
    """
    tree = parse_formula(text, operand_names())
    if not (counts := _input_counts(tree, inputs)):
        raise tree.mistake("the rule never mentions a point; its coordinates are x and y, as in x >= a")
    numbered = max(counts) > 3 or any(name[1:] for name in tree.names("input"))
    names = tuple(f"x{i + 1}" if numbered else "xyz"[i] for i in range(max(counts)))
    return rule_of(tree, names)


def rule_of(tree: Node, names: tuple[str, ...]) -> TypedRule:
    """The rule that a tree states, for points with these coordinates."""
    expander, forms = Expander(tree), []
    for condition, limits in dict.fromkeys(branches(without_classes(tree, names))):
        if form := _form(condition, limits, len(names), expander):
            forms.append(form)
    if not forms:
        raise limits[-1].mistake("no values of the parameters meet these limits, so the class is empty")
    return TypedRule(canonical(tree), names, tree, tuple(forms))


def _form(condition: Node, limits: Sequence[Node], inputs: int, expander: Expander) -> PlainRule | None:
    """None if nothing meets the limits."""
    parameters = Node("and", "", (condition, *limits)).names("parameter")
    allowed = join("and", [expander.formula(limit, parameters) for limit in limits])
    system = System(expander.formula(condition, parameters), allowed, len(parameters))
    example: tuple[Algebraic, ...] = tuple(Fraction(index + 1) for index in range(system.size))
    if (
        limits
        and (alone := Instance(System(allowed, allowed, system.size), [(0,)])).labelling(example) is None
    ):
        solver = alone.solver()
        met = solver.check([], _EFFORT_ON_LIMITS)
        if met is None:
            raise limits[-1].mistake("these limits are too hard to solve; use lower powers in them")
        if not met:
            return None
        example = solver.values()
    limit = Node("and", "", tuple(limits)) if limits[1:] else limits[0] if limits else None
    return PlainRule(condition, limit, inputs, parameters, system, example)
