"""Finding a class by its id."""

import re
from collections.abc import Iterator
from functools import lru_cache
from importlib import import_module
from inspect import getmembers, isclass
from pkgutil import iter_modules
from typing import Any

from vcexplorer import classes
from vcexplorer.classes.protocol import HypothesisClass
from vcexplorer.classes.shipped import ShippedClass
from vcexplorer.core.errors import Refusal
from vcexplorer.core.registry import Registry
from vcexplorer.core.words import plural, quoted


def _load(only: str | None = None) -> Iterator[type[ShippedClass]]:
    """The classes in every module that a family's folder names, or in the one with this name."""
    folders = (found.name for found in iter_modules(classes.__path__) if found.ispkg)
    for folder in folders:
        package = import_module(f"vcexplorer.classes.{folder}")
        for name in getattr(package, "CLASS_MODULES", ()):
            if only not in (None, name):
                continue
            module = import_module(f"{package.__name__}.{name}")
            for _, each in getmembers(module, isclass):
                if issubclass(each, ShippedClass) and each.__module__ == module.__name__:
                    yield each


# Every shipped class, by its id up to the colon.
CLASS_FAMILIES = Registry("class", _load, lambda family: family.order, id_field="family")


def parse_class(text: object) -> HypothesisClass:
    """Read an id such as "perceptron" or "net:2", a rule such as "a <= x <= b", or a table."""
    if isinstance(text, type):
        raise Refusal(f"a class of your own is passed as an instance: write {text.__name__}()")
    return text if isinstance(text, HypothesisClass) else _parse(str(text))


def is_rule(text: str) -> bool:
    """Whether a text is meant as a rule, rightly or not: it has a sign or a word that no id has."""
    return bool(re.search(r"[<>=≤≥≠⩽⩾≦≧∈*^(\[\\|&∧∨⊕∩∪¬]|\b(and|or|xor|not|where)\b", text, re.IGNORECASE))


def pattern(family: type[ShippedClass]) -> str:
    """The form of a family's ids, as in "net:K" or "variation:V,γ"."""
    symbols = ",".join(parameter.id for parameter in family.parameters().values())
    return f"{family.family}:{symbols}" if symbols else family.family


@lru_cache(maxsize=64)
def _parse(text: str) -> HypothesisClass:
    name, colon, rest = text.partition(":")
    # The code for rules and tables is loaded only when one is written.
    if name.strip().lower() == "table":
        from vcexplorer.classes.rules.table_class import TableClass

        return TableClass(text)
    if is_rule(text):
        from vcexplorer.classes.rules.rule_class import RuleClass

        typed = RuleClass(text)
        return typed if is_rule(typed.id) else _parse(typed.id)
    # Most classes are in a module of their own name, and then the others need not be loaded.
    id = name.strip().lower()
    family = next((each for each in _load(id) if each.family == id), None) or CLASS_FAMILIES.get(id)
    if family is None:
        ids = ", ".join(map(pattern, CLASS_FAMILIES.values()))
        raise Refusal(f"unknown class {quoted(text)}; choose from {ids}, or write a rule such as a <= x <= b")
    parameters, numbers = family.parameters(), rest.split(",") if colon else []
    if numbers and not parameters:
        raise Refusal(f"the class {family.family} takes no parameter, but got {quoted(text)}")
    if len(numbers) != len(parameters):
        wanted = "a number" if len(parameters) == 1 else plural(len(parameters), "number", spelled=True)
        raise Refusal(f"the class {family.family} needs {wanted}, as in {family.default().id}")
    try:
        values: dict[str, Any] = {
            field: parameter.checked(number)
            for (field, parameter), number in zip(parameters.items(), numbers, strict=True)
        }
    except Refusal as error:
        raise Refusal(f"in the class {pattern(family)}, {error}") from None
    return family(**values)
