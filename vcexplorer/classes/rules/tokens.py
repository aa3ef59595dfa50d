"""Cutting a rule into numbers, names and signs. This is where the notation of books is understood."""

import difflib
import re
import unicodedata
from collections.abc import Collection, Iterator
from decimal import Decimal
from typing import Literal, NamedTuple

from vcexplorer.classes.rules.syntax import GREEK, Mistake
from vcexplorer.core.errors import Refusal
from vcexplorer.core.numbers import in_full
from vcexplorer.core.words import quoted
from vcexplorer.geometry.points import MAX_INPUTS, coordinate

_INPUTS = ("x", "y", "z", *(f"x{number}" for number in range(1, MAX_INPUTS + 1)))
KEYWORDS = ("and", "or", "not", "xor", "where", "abs", "min", "max", "either", "signed", "in")


class Token(NamedTuple):
    kind: Literal["number", "input", "parameter", "class", "sign", "end"]  # a keyword is a sign
    text: str
    start: int
    end: int


_SPELLINGS = {
    "<=": "≤ ⩽ ≦", ">=": "≥ ⩾ ≧", "!=": "≠ <>", "==": "=", "-": "− –", "*": "× · ⋅ ∗", "/": "÷", "^": "**",
    "and": "∧ && & ∩", "or": "∨ ∪", "not": "¬", "xor": "⊕", "|": "∣", "in": "∈", "∉": "",
    "<": "", ">": "", "+": "", "(": "", ")": "", "[": "", "]": "", ",": "",
}  # fmt: skip
_SIGNS = {other: sign for sign, others in _SPELLINGS.items() for other in (sign, *others.split())}

_ROOT = "a rule has no square roots; square both sides, as in x^2 + y^2 <= r^2"
_SET = "write only the condition for label 1, as in a <= x <= b or x in [a, b]"
_SIGN = "label 1 is where the rule holds, so write a comparison, as in a*x + b >= 0"
_PI = "π would be a parameter here, not 3.14…; write a decimal for the number, or use another letter"
_REMEDIES = {
    "=>": "write >= for “at least”",
    "=<": "write <= for “at most”",
    "!": "write “not”, or != for “is not equal to”",
    "\\": "a rule is plain text, not LaTeX; write <= for \\le, and theta for \\theta",
    "relu": "write max(0, …) for a ReLU",
    "‖": "write a length by its coordinates, as in x^2 + y^2 <= r^2",
    "∞": "a rule has no infinity; leave that side of the comparison out",
    "table": "a table cannot be part of a rule; write it alone, as in table:0110,1100",
    **dict.fromkeys(("if", "for", "with"), "limits on parameters follow “where”, as in … where r > 0"),
    **dict.fromkeys(("sqrt", "√"), _ROOT),
    **dict.fromkeys(("{", "}", ":"), _SET),
    **dict.fromkeys(("sign", "sgn", "step"), _SIGN),
    **dict.fromkeys(("pi", "π"), _PI),
    **{
        name: f"a rule cannot use {name}; it has + - * / ^, abs, min and max"
        for name in ("cos", "tan", "tanh", "exp", "log", "ln", "floor", "ceil", "mod", "%")
    },
    "sin": "a rule cannot use sin, but the class “sine” is ready made",
}

_LETTER = "[A-Za-zΑ-ΡΣ-Ωα-ωµϵϕϑ]"
_INDEX = r"(?:_?[0-9₀-₉]+|_\{[0-9]+\})"
_SYMBOLS = sorted((s for s in (*_SIGNS, *_REMEDIES) if not s.isalpha()), key=len, reverse=True)
_PIECE = re.compile(
    r"(?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]{1,4})?)"
    r"|(?P<raised>[⁰¹²³⁴-⁹]+)"
    rf"|(?P<word>(?:{_LETTER}{_INDEX}?)+)(?P<count>\s*:\s*[0-9]+)?"
    rf"|(?P<symbol>{'|'.join(map(re.escape, _SYMBOLS))}|\S)"
)
_NAME = re.compile(rf"(?:{'|'.join(GREEK)}|.)[0-9]*")


def tokens(text: str, classes: Collection[str]) -> list[Token]:
    """The tokens of a rule. `classes` are the words that name a class."""
    found: list[Token] = []
    for match in _PIECE.finditer(text):
        piece, place = match[0], match.span()
        if match["number"]:
            found.append(Token("number", _number(piece, *place), *place))
        elif match["raised"]:
            found += [Token("sign", "^", *place), Token("number", _plain(piece), *place)]
        elif match["word"]:
            found += _words(match, classes)
        elif piece in _SIGNS:
            found.append(Token("sign", _SIGNS[piece], *place))
        else:
            raise Mistake(_REMEDIES.get(piece, f"{quoted(piece)} has no meaning in a rule"), *place)
    _check_look_alikes(found)
    return [*found, Token("end", "", len(text), len(text))]


def _plain(text: str) -> str:
    """With raised and lowered digits put on the line."""
    return re.sub("[_{}]", "", unicodedata.normalize("NFKC", text))


def _number(text: str, start: int, end: int) -> str:
    try:
        return in_full(coordinate(Decimal(text)))
    except Refusal as refusal:
        raise Mistake(str(refusal), start, end) from None


def _words(match: re.Match[str], classes: Collection[str]) -> Iterator[Token]:
    word, place = _plain(match["word"]), match.span()
    if word.lower() in classes:
        yield Token("class", "".join(match[0].lower().split()), *place)
    elif word.lower() in _REMEDIES and word != "Π":
        raise Mistake(_REMEDIES[word.lower()], *place)
    elif match["count"]:
        raise Mistake(_unknown(word, classes), *place)
    elif word.lower() in KEYWORDS:
        yield Token("sign", word.lower(), *place)
    else:
        # Letters run together are a product only in the form that books use: a coefficient, then inputs.
        names = _NAME.findall(word)
        if any(name[0] not in "xyz" or name.startswith("xi") for name in names[1:]):
            raise Mistake(_unknown(word, classes), *place)
        yield from (_name(name, *place) for name in names)


def _name(name: str, start: int, end: int) -> Token:
    if name in ("pi", "π"):
        raise Mistake(_PI, start, end)
    return Token("input" if name in _INPUTS else "parameter", name, start, end)


def _check_look_alikes(found: list[Token]) -> None:
    """X or x0 may be a slip for an input, so it is a parameter only in a rule that has x itself too.

    Any other digit is refused, since y2 may have been meant as y².
    """
    inputs = {token.text for token in found if token.kind == "input"}
    for kind, name, start, end in found:
        if kind != "parameter" or name.rstrip("0123456789") not in "xyzXYZ":
            continue
        if name[0].lower() not in inputs or not (name[0].isupper() or name[1:] == "0"):
            problem = (
                f"{quoted(name)} is neither an input nor a parameter here; the inputs are x, y and z, or x1 "
                f"to x{MAX_INPUTS}, and a parameter takes another letter, such as a"
            )
            raise Mistake(problem, start, end)


def _unknown(word: str, classes: Collection[str]) -> str:
    if word[2:] and (near := difflib.get_close_matches(word.lower(), [*classes, *KEYWORDS], 1, 0.75)):
        return f"{quoted(word)} is not a word that rules know; did you mean “{near[0]}”?"
    names = _NAME.findall(word)
    product = f"; for a product, write {'*'.join(names)}" if len(names) <= 3 else ""
    return f"{quoted(word)} is not a class that a rule can use, and a parameter is one letter{product}"
