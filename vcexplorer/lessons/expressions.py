"""A lesson's expressions, such as `points == 6 and shattered`.

Python's parser reads them, but Python never runs them: `evaluate` knows numbers, arithmetic, comparisons
and the names in `facts`, and nothing else. What the engine has not settled is carried along as a range, so
an expression has a value only if it would have that value however the matter were settled.
"""

import ast
import math
import operator
import re
import warnings
from collections.abc import Generator
from decimal import Decimal
from difflib import get_close_matches
from fractions import Fraction
from functools import lru_cache
from inspect import signature
from typing import Any

from vcexplorer.core.errors import Refusal
from vcexplorer.core.jobs import Job, finish
from vcexplorer.core.numbers import rounded
from vcexplorer.core.words import listed, quoted
from vcexplorer.lessons.arithmetic import MATHEMATICS, SIGNS, dusted, tidy
from vcexplorer.lessons.facts import FUNCTIONS, NAMES, Case
from vcexplorer.lessons.ranges import (
    OpenStatus,
    Range,
    Undecided,
    anything,
    doubt,
    equal,
    maybe,
    negation,
    ordered,
    truth,
)
from vcexplorer.lessons.scenes import SECTIONS, changed, field, nested
from vcexplorer.scene.scene import Scene

MAX_LENGTH = 400
_IN_ANSWERS = ("ln", "log2", "exp", "sqrt", "ceil", "floor", "choose", "C", "binom")
# A computed value inside a text.
SLOT = re.compile(r"\{\{([^{}]+)\}\}")
_SIGNS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.Pow: "^"}
_ORDERS = {ast.Lt: operator.lt, ast.LtE: operator.le, ast.Gt: operator.gt, ast.GtE: operator.ge}
_JOINTS = (
    *(ast.BinOp, ast.UnaryOp, ast.Compare, ast.BoolOp),
    *(ast.And, ast.Or, ast.Not, ast.USub, ast.UAdd, ast.Eq, ast.NotEq, *_SIGNS, *_ORDERS),
)


@lru_cache(maxsize=1024)
def parse(text: str) -> ast.expr:
    """The expression's tree, or a Refusal if it has anything that `evaluate` does not know."""
    if len(text) > MAX_LENGTH:
        raise Refusal(f"an expression has at most {MAX_LENGTH} characters")
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(" ".join(text.replace("^", "**").replace("\0", "?").split()), mode="eval").body
        _vet(tree, 0)
    except (SyntaxError, UnicodeError, MemoryError, RecursionError):
        raise Refusal(f"{quoted(text)} cannot be read as an expression") from None
    return tree


def _vet(node: ast.AST, depth: int) -> None:
    parts: list[Any] = []
    match node:
        case ast.Constant(value=str() | int() | float() as value):
            if isinstance(value, float) and not math.isfinite(value):
                raise Refusal("a number is too large")
        case ast.Name(id=name):
            _known(name, list(NAMES), "name")
        case ast.Attribute() if re.fullmatch(rf"({'|'.join(SECTIONS)})(\.\w+)+", ast.unparse(node)):
            pass
        case ast.Call(func=ast.Name(id=name), keywords=[]):
            _known(name, [*FUNCTIONS, *MATHEMATICS, "given"], "function")
            parts = node.args
        case _ if isinstance(node, _JOINTS) and depth < 40:
            parts = list(ast.iter_child_nodes(node))
        case _:
            raise SyntaxError
    for part in parts:
        _vet(part, depth + 1)


def _known(name: str, names: list[str], kind: str) -> None:
    if name not in names:
        guess = "".join(f"; did you mean {close}?" for close in get_close_matches(name, names, 1))
        raise Refusal(f"there is no {kind} {quoted(name)}{guess}")


def evaluate(text: str, case: Case) -> Job[Any]:
    """An expression's value. It raises `Undecided` if that depends on what the engine has not settled."""
    return _known_value((yield from _value(parse(text), case)))


def holds(text: str, case: Case) -> Job[bool]:
    """Whether an expression is true. It raises `Undecided` if it may be either."""
    return _known_value(truth((yield from _value(parse(text), case))))


def quantity(text: str, case: Case) -> Job[float]:
    """An expression's number, which is an int if it is whole, however it was computed."""
    value = yield from evaluate(text, case)
    if isinstance(value, str | bool) or not abs(value) < 1e50:
        raise Refusal(f"{quoted(text)} does not come to a number below 1e50")
    return _plain(dusted(value))


def calculate(text: str) -> float:
    """A learner's arithmetic, which may not ask the engine anything."""
    if not {node.id for node in ast.walk(parse(text)) if isinstance(node, ast.Name)} <= set(_IN_ANSWERS):
        raise Refusal(f"an answer may use only {listed(_IN_ANSWERS)}")
    return finish(quantity(text, Case(Scene())))


def _known_value(value: Any) -> Any:
    if isinstance(value, Range):
        raise Undecided(value.why)
    return value


def _plain(value: Any) -> Any:
    """A fraction as a float, since only this module and `arithmetic` work with fractions."""
    return SIGNS["*"](1.0, value) if isinstance(value, Fraction) else value


def _value(node: ast.expr, case: Case) -> Job[Any]:
    value: Any
    match node:
        case ast.Constant():
            value = _as_written(node.value)
        case ast.Name():
            value = NAMES[node.id](case)
        case ast.Attribute():
            value = _as_written(field(case.scene, ast.unparse(node)))
        case ast.Call(func=ast.Name(id="given")):
            value = _given(node.args, case)
        case ast.Call(func=ast.Name(id=name)):
            value = _call(name, (yield from _values(node.args, case)), case)
        case ast.BoolOp():
            value = _joined(node, case)
        case ast.UnaryOp(op=ast.Not()):
            value = negation((yield from _value(node.operand, case)))
        case ast.UnaryOp():
            sign = "-" if isinstance(node.op, ast.USub) else "+"
            value = SIGNS[sign](0, (yield from _value(node.operand, case)))
        case ast.BinOp():
            value = SIGNS[_SIGNS[type(node.op)]](*(yield from _values([node.left, node.right], case)))
        case ast.Compare():
            sides = yield from _values([node.left, *node.comparators], case)
            links = [_compared(sign, *sides[i : i + 2]) for i, sign in enumerate(node.ops)]
            value = False if False in links else maybe(why) if (why := doubt(links)) else True
    if isinstance(value, Generator):
        value = yield from value
    if not isinstance(value, str | Range | int | float | Fraction | Decimal):
        raise Refusal(f"{quoted(ast.unparse(node))} is not a single number or text")
    return value if isinstance(value, str | Range) else tidy(value)


def _as_written(value: Any) -> Any:
    """A float as its shortest decimal, so that 0.1 is exactly one tenth."""
    return Decimal(str(value)) if isinstance(value, float) else value


def _given(arguments: list[ast.expr], case: Case) -> Job[Any]:
    if len(arguments) % 2 == 0:
        raise Refusal("given needs an expression, and then pairs of a field and its value")
    scene, pairs = case.scene, (yield from _values(arguments[1:], case))
    if why := doubt(pairs):
        return anything(why)
    for path, setting in zip(pairs[::2], pairs[1::2], strict=True):
        scene = changed(scene, nested(str(path), _plain(setting)))
    return (yield from _value(arguments[0], Case(scene, case.reply)))


def _call(name: str, values: list[Any], case: Case) -> Any:
    if name in MATHEMATICS:
        return MATHEMATICS[name](*values)
    if len(values) != (wanted := len(signature(FUNCTIONS[name]).parameters) - 1):
        raise Refusal(f"{name} has the wrong things to work on: it takes {wanted}, not {len(values)}")
    return anything(why) if (why := doubt(values)) else FUNCTIONS[name](case, *map(_plain, values))


def _joined(node: ast.BoolOp, case: Case) -> Job[bool | Range]:
    """One true part settles an `or`, and one false part an `and`, whatever the others may be."""
    settles, parts = isinstance(node.op, ast.Or), []
    for part in node.values:
        parts.append(truth((yield from _value(part, case))))
        if parts[-1] is settles:
            return settles
    return maybe(why) if (why := doubt(parts)) else not settles


def _compared(sign: Any, left: Any, right: Any) -> bool | Range:
    if isinstance(sign, ast.Eq | ast.NotEq):
        return equal(left, right) if isinstance(sign, ast.Eq) else negation(equal(left, right))
    if isinstance(left, str) != isinstance(right, str):
        raise Refusal("a comparison has the wrong things to work on: a text and a number")
    if isinstance(left, OpenStatus) or isinstance(right, OpenStatus):
        return maybe(OpenStatus.why)
    return ordered(_ORDERS[type(sign)], left, right)


def _values(nodes: list[ast.expr], case: Case) -> Job[list[Any]]:
    values = []
    for node in nodes:
        values.append((yield from _value(node, case)))
    return values


def shown(value: Any) -> str:
    """A whole number in full, any other to three figures, and a range as no more than is known."""
    if isinstance(value, Range):
        if isinstance(value.low, bool) or value.low == -math.inf:
            return "undecided"
        low = rounded(_plain(value.low), "lower", 3)
        if value.high == math.inf:
            return f"at least {low}"
        return f"between {low} and {rounded(_plain(value.high), 'upper', 3)}"
    if isinstance(value, bool):
        return "yes" if value else "no"
    return str(value) if isinstance(value, str) else rounded(_plain(value), figures=3)


def fill(text: str, case: Case) -> Job[str]:
    """A text with each {{expression}} replaced by its value."""
    pieces = SLOT.split(text)
    for index in range(1, len(pieces), 2):
        pieces[index] = shown((yield from _value(parse(pieces[index]), case)))
    return "".join(pieces)
