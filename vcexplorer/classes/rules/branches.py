"""Writing out the classes that a rule mentions, and splitting it at each `either` and `signed`."""

import math
from dataclasses import replace
from itertools import count, product

from vcexplorer.classes.rules.library import operand_names, operand_rule
from vcexplorer.classes.rules.parser import parse_formula
from vcexplorer.classes.rules.syntax import Node, axis

MAX_BRANCHES = 100
MAX_PARAMETERS = 100


def without_classes(tree: Node, inputs: tuple[str, ...]) -> Node:
    """The rule with each class replaced by its own rule, whose parameters get names not yet in use."""
    taken = set(tree.names("parameter"))

    def fresh(name: str, mention: Node) -> str:
        letter = name.rstrip("0123456789")
        names = (f"{letter}{number}" for number in count(1))
        name = next(other for other in names if other not in taken) if name in taken else name
        taken.add(name)
        if len(taken) > MAX_PARAMETERS:
            raise mention.mistake(f"a rule may have {MAX_PARAMETERS} parameters at most")
        return name

    def renamed(node: Node, names: dict[str, str], mention: Node) -> Node:
        text = inputs[axis(node.text)] if node.kind == "input" else names.get(node.text, node.text)
        parts = tuple(renamed(part, names, mention) for part in node.parts)
        return replace(node, text=text, parts=parts, start=mention.start, end=mention.end)

    def visit(node: Node) -> Node:
        if node.kind != "class":
            return replace(node, parts=tuple(map(visit, node.parts)))
        own = parse_formula(operand_rule(node, len(inputs)), operand_names())
        return visit(renamed(own, {name: fresh(name, node) for name in own.names("parameter")}, node))

    if len(taken) > MAX_PARAMETERS:
        raise tree.mistake(f"a rule may have {MAX_PARAMETERS} parameters at most")
    return visit(tree)


def branches(node: Node) -> list[tuple[Node, tuple[Node, ...]]]:
    """A condition and its limits for each way to choose at every `either` and `signed`."""
    if node.kind == "compare":
        return [(node, ())]
    if node.kind == "where":
        return [(body, (*limits, node.parts[1])) for body, limits in branches(node.parts[0])]
    options = [branches(part) for part in node.parts]
    if node.kind == "signed":
        options.append([(replace(node, kind="not", parts=(body,)), limits) for body, limits in options[0]])
    union = node.kind in ("either", "signed")
    if (sum if union else math.prod)(map(len, options)) > MAX_BRANCHES:
        raise node.mistake(f"either, signed and stump may give a rule {MAX_BRANCHES} forms at most")
    if union:
        return [branch for option in options for branch in option]
    return [
        (replace(node, parts=tuple(body for body, _ in chosen)), sum((limits for _, limits in chosen), ()))
        for chosen in product(*options)
    ]
