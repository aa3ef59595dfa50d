"""The exact growth function of a rule, where one is known."""

from functools import cache, lru_cache

from vcexplorer.classes.rules.arguments import span
from vcexplorer.classes.rules.expanding import Expander
from vcexplorer.classes.rules.formulas import ALWAYS, Comparison, System
from vcexplorer.classes.rules.library import named_rules
from vcexplorer.classes.rules.parser import parse_formula
from vcexplorer.classes.rules.rule import TypedRule, read_rule
from vcexplorer.theory.capacity import CountFormula
from vcexplorer.theory.counts import cover, sauer


def linear_inequality(rule: TypedRule) -> Comparison | None:
    """The rule's one inequality, if it is no more than that and is linear in parameters with no limits."""
    system = rule.forms[0].system
    if rule.forms[1:] or system.limits != ALWAYS or system.degree != 1:
        return None
    formula = system.formula
    return formula if isinstance(formula, Comparison) and formula.relation in (">=", ">") else None


@lru_cache(maxsize=64)
def growth_formula(rule: TypedRule) -> CountFormula | None:
    """That of a textbook class, whatever letters the rule uses for it, or that of one linear inequality."""
    if known := _textbook().get(_meaning(rule)):
        return known
    if not (inequality := linear_inequality(rule)):
        return None
    size = span(inequality)
    if span(inequality, fixed_part=True) > size:
        # The points cut the space of parameters by planes in general position (Dudley 1978, Floyd 1989).
        return lambda n: sauer(n, size)
    if span(inequality, constants=True) == size:
        # Those planes all meet in one place (Cover 1965), and a free constant moves any tie off them.
        return lambda n: cover(n, size - 1)
    return None


def _meaning(rule: TypedRule) -> frozenset[System]:
    return frozenset(form.system for form in rule.forms)


@cache
def _textbook() -> dict[frozenset[System], CountFormula]:
    known = {named.rule: named.growth for named in named_rules() if named.growth}
    # One interval is a shipped class, and so not in the menu, but it is the first rule that people type.
    known |= dict.fromkeys(["a <= x <= b", "a < x < b"], "n*(n + 1)/2 + 1")
    known["either(x >= a, x <= a)"] = "2*n"  # the usual way to type rays of either sign
    return {_meaning(read_rule(rule)): _polynomial(growth) for rule, growth in known.items()}


def _polynomial(text: str) -> CountFormula:
    tree = parse_formula(f"{text} >= 0").parts[0]
    terms = Expander(tree).polynomial(tree, ["n"])

    return lambda n: int(sum(c * n ** len(power) for (_, power), c in terms.items()))
