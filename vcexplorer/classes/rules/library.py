"""The data file of rules: shipped classes that a rule may mention, and textbook classes to pick from."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

from vcexplorer.classes.rules.syntax import Node
from vcexplorer.core.words import listed

# "[and #: a# <= x#]" repeats what follows the colon for each input, and joins the copies with "and".
# With @ for #, it repeats as often as the number in the class's id says.
_REPEAT = re.compile(r"\[(\S+) ([#@]): ([^\[\]]*)\]")


@dataclass(frozen=True)
class NamedRule:
    """A textbook class. `growth` is Π(n) as a polynomial in n, which holds for every n from 1 on."""

    id: str
    title: str
    about: str
    rule: str
    growth: str = ""


@cache
def _data() -> dict[str, Any]:
    return tomllib.loads(files("vcexplorer.resources").joinpath("rules.toml").read_text(encoding="utf-8"))


@cache
def named_rules() -> tuple[NamedRule, ...]:
    """The textbook classes, in the order of the menu."""
    return tuple(NamedRule(**entry) for entry in _data()["named"])


def operand_names() -> tuple[str, ...]:
    """The families of the shipped classes that a rule may mention."""
    return tuple(_data()["operands"])


def operand_ids() -> list[str]:
    """The ids of those classes."""
    return [
        f"{family}:{number}" if number else family
        for family, entry in _data()["operands"].items()
        for number in range(1, entry.get("most", 0) + 1) or [0]
    ]


def operand_inputs(mention: Node) -> int | None:
    """How many inputs a class reads, or None if it takes any number."""
    inputs: int | None = _data()["operands"][mention.text.partition(":")[0]].get("inputs")
    return inputs


def operand_rule(mention: Node, inputs: int) -> str:
    """A shipped class as the text of a rule in x1, x2, …"""
    family, _, count = mention.text.partition(":")
    entry = _data()["operands"][family]
    counts = [str(number) for number in range(1, entry.get("most", 0) + 1)]
    if count not in (counts or [""]):
        forms = listed(f"{family}:{number}" for number in counts) if counts else f"{family}, with no number"
        raise mention.mistake(f"a rule can use only {forms}")
    text = entry["rules"][int(count) - 1] if "rules" in entry else entry["rule"]

    def repeated(match: re.Match[str]) -> str:
        word, mark, body = match.groups()
        numbers = range(1, (inputs if mark == "#" else int(count)) + 1)
        return f" {word} ".join(body.replace(mark, str(number)) for number in numbers)

    while _REPEAT.search(text):
        text = _REPEAT.sub(repeated, text)
    return str(text)
