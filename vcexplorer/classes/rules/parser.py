"""Reading a rule's tokens as a tree, by recursive descent. Nothing that the user types is ever run."""

from collections.abc import Callable, Collection
from dataclasses import replace
from typing import cast

from vcexplorer.classes.rules.syntax import CONDITIONS, GREEK, Kind, Mistake, Node, Unfinished
from vcexplorer.classes.rules.tokens import Token, tokens
from vcexplorer.core.numbers import grouped

MAX_LENGTH = 2_000
MAX_DEPTH = 20
MAX_POWER = 12

_COMPARISONS = ("<", "<=", ">", ">=", "==", "!=")
_INTERVAL = "write an interval as x in [a, b] or x in (a, b); for grouping, use round brackets"
_FUNCTIONS = ("abs", "min", "max", "either", "signed")


def parse_formula(text: str, classes: Collection[str] = ()) -> Node:
    """The tree of a rule, or a `Mistake`. `classes` are the words that name a class."""
    if len(text) > MAX_LENGTH:
        raise Mistake(f"a rule may have {grouped(MAX_LENGTH)} characters at most", MAX_LENGTH, len(text))
    if not text.strip():
        raise Mistake("the rule is empty; write when the label is 1, as in a <= x <= b", 0, 0)
    parser = _Parser(_one_spelling(tokens(text, classes)))
    tree = parser.limited()
    if parser.next.kind != "end":
        raise parser.unexpected()
    letters = {token.text for token in parser.tokens if token.kind in ("input", "parameter", "class")}
    if letters == {"x", "z"}:
        z = next(token for token in parser.tokens if token.text == "z")
        raise Mistake("z is a point's third coordinate; for a parameter, write a letter such as a", *z[2:])
    return _condition(tree)


def _one_spelling(found: list[Token]) -> list[Token]:
    """With θ and theta both spelt as the first was. Inputs must be all numbered, or none."""
    inputs = [token for token in found if token.kind == "input"]
    for token in inputs:
        if token.text[1:].isdigit() != inputs[0].text[1:].isdigit():
            problem = "name the inputs x, y, z or x1, x2, …, not both; for a square, write x^2"
            raise Mistake(problem, token.start, token.end)
    spellings: dict[tuple[str, str], str] = {}

    def respelt(token: Token) -> Token:
        letter = token.text.rstrip("0123456789")
        key = GREEK.get(letter, letter), token.text[len(letter) :]
        return token._replace(text=spellings.setdefault(key, token.text))

    return [respelt(token) if token.kind == "parameter" else token for token in found]


def _condition(node: Node) -> Node:
    if node.kind not in CONDITIONS:
        raise node.mistake("this is a number, not a condition; compare it with something, as in … >= 0")
    return node


def _number(node: Node) -> Node:
    if node.kind in CONDITIONS:
        raise node.mistake("this is true or false, not a number; join conditions with “and”, “or” or “xor”")
    return node


def _joined(kind: Kind, parts: list[Node], signs: Collection[str] = ()) -> Node:
    return Node(kind, "", tuple(parts), tuple(signs), parts[0].start, parts[-1].end)


class _Parser:
    """Each method reads one level of the grammar, from the loosest to the tightest."""

    def __init__(self, found: list[Token]) -> None:
        self.tokens, self.at = found, 0
        self.open: list[str] = []  # what has been opened and not yet closed

    @property
    def next(self) -> Token:
        return self.tokens[self.at]

    def take(self, *signs: str) -> str:
        """Step over the next token if it is one of these signs, and return it. Otherwise return ""."""
        token = self.next
        if token.kind != "sign" or token.text not in signs:
            return ""
        self.at += 1
        return token.text

    def blame(self, problem: str) -> Mistake:
        problem = _INTERVAL if self.next.text in ("[", "]") else problem
        return self.lacking(problem, self.next)

    def lacking(self, problem: str, blamed: Token) -> Mistake:
        """The next token is not the one that is needed, perhaps only because the text ends here."""
        return (Unfinished if self.next.kind == "end" else Mistake)(problem, blamed.start, blamed.end)

    def unexpected(self) -> Mistake:
        if self.next.text == ")":
            return self.blame("this bracket closes nothing")
        if self.next.text == ",":
            return self.blame("a comma has no meaning here; write “and”, or a point in a decimal such as 0.5")
        return self.blame(f"“{self.next.text}” cannot come here; is a sign, “and” or “or” missing before it?")

    def within(self, opening: Token, read: Callable[[], Node]) -> Node:
        if len(self.open) == MAX_DEPTH:
            raise Mistake(f"a rule may be nested {MAX_DEPTH} deep at most", opening.start, opening.end)
        self.open.append(opening.text)
        node = read()
        self.open.pop()
        return node

    def limited(self) -> Node:
        body = self.logic()
        if not self.take("where"):
            return body
        limits = [_condition(self.logic())]
        while not self.open and self.take(","):
            limits.append(_condition(self.logic()))
        limit = limits[0] if len(limits) == 1 else _joined("and", limits)
        for node in limit.walk():
            if node.kind in ("input", "class", "either", "signed", "where"):
                raise node.mistake("“where” limits the parameters alone; join this to the rule with “and”")
        return _joined("where", [_condition(body), limit])

    def logic(self, words: tuple[Kind, ...] = ("or", "xor", "and")) -> Node:
        if not words:
            return self.negation()
        parts = [self.logic(words[1:])]
        while self.take(words[0]):
            parts.append(self.logic(words[1:]))
        return _joined(words[0], list(map(_condition, parts))) if parts[1:] else parts[0]

    def negation(self) -> Node:
        first = self.next
        if self.take("not"):
            part = _condition(self.within(first, self.negation))
            return Node("not", "", (part,), (), first.start, part.end)
        node = self.chain("compare", _COMPARISONS, self.sum)
        if sign := self.take("in", "∉"):
            node = self.interval(_number(node))
        return Node("not", "", (node,), (), node.start, node.end) if sign == "∉" else node

    def interval(self, member: Node) -> Node:
        """What follows “x in”, as a chain of comparisons. A square bracket includes its end."""

        def expect(*signs: str) -> str:
            if not (sign := self.take(*signs)):
                raise self.blame(_INTERVAL)
            return "<=" if sign in "[]" else "<"

        opening, lower = self.next, expect("[", "(")
        low = _number(self.within(opening, self.sum))
        expect(",")
        high = _number(self.within(opening, self.sum))
        end, upper = self.next.end, expect("]", ")")
        return Node("compare", "", (low, member, high), (lower, upper), member.start, end)

    def sum(self) -> Node:
        return self.chain("sum", ("+", "-"), self.product)

    def chain(self, kind: Kind, allowed: tuple[str, ...], read: Callable[[], Node]) -> Node:
        parts, signs = [read()], []
        while sign := self.take(*allowed):
            signs.append(sign)
            parts.append(read())
        return _joined(kind, list(map(_number, parts)), signs) if signs else parts[0]

    def product(self) -> Node:
        parts, signs = [self.factor()], list[str]()
        while (sign := self.take("*", "/")) or self.side_by_side(parts[-1]):
            if not sign and signs[-1:] == ["/"]:
                raise self.blame("it is unclear what is divided; put * before this, as in 1/2*x")
            signs.append(sign or "*")
            parts.append(self.factor())
            if sign == "/" and (parts[-1].names("input") or parts[-1].names("parameter")):
                raise parts[-1].mistake("a rule can divide only by a number; multiply both sides instead")
        return _joined("product", list(map(_number, parts)), signs) if signs else parts[0]

    def side_by_side(self, last: Node) -> bool:
        """Whether a factor follows with no sign before it, as in 2x."""
        token = self.next
        if last.kind in CONDITIONS:
            return False
        if token.text == "(" and last.kind == "parameter":
            inside = self.tokens[self.at + 1 : self.at + 3]
            if inside[0].kind == "input" and inside[1].text in (")", ","):
                raise last.mistake(
                    f"a rule cannot name a function; write its formula, or {last.text}*x for a product"
                )
        if token.text == "|":
            return self.open[-1:] != ["|"]
        return token.kind in ("input", "parameter") or token.text in ("(", "abs", "min", "max")

    def factor(self) -> Node:
        first = self.next
        if sign := self.take("-", "+"):
            # A minus sign does not hide the bar that is open round it.
            part = _number(self.within(first._replace(text="".join(self.open[-1:])), self.factor))
            return Node("negative", "", (part,), (), first.start, part.end) if sign == "-" else part
        base = self.primary()
        if not self.take("^"):
            return base
        power = None if self.next.text in ("-", "+") else self.primary()
        if power is None or power.kind != "number" or not power.text.isdigit() or int(power.text) > MAX_POWER:
            problem = f"a power must be a whole number from 0 to {MAX_POWER}"
            raise power.mistake(problem) if power else self.blame(problem)
        if self.next.text == "^":
            raise self.blame("a power of a power needs brackets, as in (x^2)^3")
        return Node("power", power.text, (_number(base),), (), base.start, power.end)

    def primary(self) -> Node:
        first = self.next
        if first.kind in ("number", "input", "parameter", "class"):
            self.at += 1
            return Node(cast(Kind, first.kind), first.text, (), (), first.start, first.end)
        if self.take("("):
            node = self.within(first, self.limited)
        elif self.take("|"):
            inside = self.within(first, self.sum)
            node = Node("abs", "", (_number(inside),))
        elif self.take(*_FUNCTIONS):
            if not self.take("("):
                raise self.lacking(f"{first.text} needs brackets, as in {first.text}(…)", first)
            node = self.within(first, lambda: self.call(first))
        elif first.kind == "end":
            raise self.blame("the rule stops too soon; something is missing at its end")
        else:
            raise self.blame(f"a number, a letter or a bracket is missing before “{first.text}”")
        end = self.next.end
        if first.text == "|" and not self.take("|"):
            problem = "this bar is never closed; write |x - a| or abs(x - a), and “or” for ||"
            raise self.lacking(problem, first)
        if first.text != "|" and not self.take(")"):
            unclosed = self.lacking("this bracket is never closed", first)
            raise unclosed if self.next.kind == "end" else self.unexpected()
        return replace(node, start=first.start, end=end)

    def call(self, name: Token) -> Node:
        parts = [self.limited()]
        while self.take(","):
            parts.append(self.limited())
        if (name.text in ("abs", "signed")) != (len(parts) == 1):
            wanted = "two or more things, with commas between" if len(parts) == 1 else "one thing"
            raise Mistake(f"{name.text} takes {wanted}", name.start, name.end)
        check = _condition if name.text in CONDITIONS else _number
        return Node(cast(Kind, name.text), "", tuple(map(check, parts)))
