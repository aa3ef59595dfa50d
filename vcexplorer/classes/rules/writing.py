"""A rule's tree as text: to type and save, to read in a sentence, and as LaTeX."""

import re
from collections.abc import Mapping
from dataclasses import replace

from vcexplorer.classes.rules.syntax import GREEK, Node
from vcexplorer.core.numbers import superscript

# How tightly each kind holds its parts. A part that holds less tightly than its place needs gets brackets.
_GRIP = {
    "where": 0, "or": 1, "xor": 1, "and": 1, "not": 2, "compare": 3,
    "sum": 4, "product": 5, "negative": 6, "power": 7,
}  # fmt: skip
_TIGHTEST = 8
_READABLE = {"<=": "≤", ">=": "≥", "!=": "≠", "==": "=", "-": "−", "*": "·"}
_LATEX = {"<=": r"\le", ">=": r"\ge", "!=": r"\ne", "==": "="}


def _needs_brackets(node: Node, index: int) -> bool:
    """Mixed “and” and “or” always get brackets, so that the reader sees how they were understood."""
    if node.kind not in _GRIP:
        return False
    part = node.parts[index]
    if node.kind == "not" and part.kind == "compare":
        return True
    if index and node.kind in ("sum", "product"):
        leading = part.parts[0] if part.kind == "product" else part
        if leading.kind == "negative":
            return True
    return _GRIP.get(part.kind, _TIGHTEST) <= _GRIP[node.kind]


def _between(parts: list[str], signs: list[str]) -> str:
    return parts[0] + "".join(sign + part for sign, part in zip(signs, parts[1:], strict=True))


def canonical(node: Node) -> str:
    """The one spelling of a rule, which reads back as the same tree."""
    parts = [
        f"({canonical(part)})" if _needs_brackets(node, i) else canonical(part)
        for i, part in enumerate(node.parts)
    ]
    match node.kind:
        case "number" | "input" | "parameter" | "class":
            return node.text
        case "negative":
            return f"-{parts[0]}"
        case "not":
            return f"not {parts[0]}"
        case "power":
            return f"{parts[0]}^{node.text}"
        case "product":
            return _between(parts, list(node.signs))
        case "sum" | "compare":
            return _between(parts, [f" {sign} " for sign in node.signs])
        case "and" | "or" | "xor" | "where":
            return f" {node.kind} ".join(parts)
    return f"{node.kind}({', '.join(parts)})"


def readable(node: Node, values: Mapping[str, str] | None = None) -> str:
    """For a sentence, as in "x² + y² ≤ r²". The parameters in `values` are replaced by their numbers."""
    text = canonical(_filled(node, values or {}))
    text = re.sub(r"\^([0-9]+)", lambda match: superscript(int(match[1])), text)
    text = re.sub(r"(?<=[0-9])\*(?=[0-9])", " × ", text)  # 2·8 would pass for 2.8
    return re.sub(r"[<>!=]=|[-*]", lambda match: _READABLE[match[0]], text)


def _filled(node: Node, values: Mapping[str, str]) -> Node:
    if node.kind == "parameter" and node.text in values:
        number = Node("number", values[node.text].lstrip("-"))
        return Node("negative", "", (number,)) if values[node.text].startswith("-") else number
    parts, signs = [_filled(part, values) for part in node.parts], list(node.signs)
    for i in range(1, len(parts) if node.kind == "sum" and values else 0):
        # x + (−2)·y reads better as x − 2·y.
        first, *rest = parts[i].parts if parts[i].kind == "product" else (parts[i],)
        if first.kind == "negative":
            parts[i] = replace(parts[i], parts=(first.parts[0], *rest)) if rest else first.parts[0]
            signs[i - 1] = "+" if signs[i - 1] == "-" else "-"
    return replace(node, parts=tuple(parts), signs=tuple(signs))


def latex_name(name: str) -> str:
    """An input or a parameter as LaTeX, as in θ_{2} for theta2."""
    letter = name.rstrip("0123456789")
    index = name[len(letter) :]
    return GREEK.get(letter, letter) + (f"_{{{index}}}" if index else "")


def latex(node: Node) -> str:
    """The rule as a book would print it."""
    parts = [
        rf"\left({latex(part)}\right)" if _needs_brackets(node, i) else latex(part)
        for i, part in enumerate(node.parts)
    ]
    match node.kind:
        case "number":
            digits, _, exponent = node.text.partition("e")
            return rf"\left({digits} \times 10^{{{exponent}}}\right)" if exponent else digits
        case "input" | "parameter":
            return latex_name(node.text)
        case "class":
            return rf"\text{{{node.text}}}"
        case "negative":
            return f"-{parts[0]}"
        case "not":
            return rf"\text{{not}}\;{parts[0]}"
        case "power":
            return f"{{{parts[0]}}}^{{{node.text}}}"
        case "abs":
            return rf"\left|{parts[0]}\right|"
        case "product":
            signs = [
                " / " if sign == "/" else r" \cdot " if part[0].isdigit() or "/" in node.signs else " "
                for sign, part in zip(node.signs, parts[1:], strict=True)
            ]
            return _between(parts, signs)
        case "sum" | "compare":
            return _between(parts, [f" {_LATEX.get(sign, sign)} " for sign in node.signs])
        case "and" | "or" | "xor" | "where":
            return rf"\;\;\text{{{node.kind}}}\;\;".join(parts)
    arguments = r",\;".join(parts)
    return rf"\text{{{node.kind}}}\left({arguments}\right)"
