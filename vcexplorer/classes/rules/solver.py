"""Exact answers from Z3 (de Moura and Bjørner 2008), which is imported on first use.

Z3 is limited by its own count of the work that it has done, never by the clock, so a slow machine and a fast
one give up on the same questions. Questions are written in SMT-LIB, which Z3 reads far faster than it builds
terms through Python. That text is made here from numbers alone: nothing that a user typed enters it.
"""

import builtins
import sys
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any, ClassVar, TypeAlias

from vcexplorer.classes.rules.formulas import Comparison, Formula
from vcexplorer.core.jobs import interruptible

UNLIMITED = 0


@cache
def _z3() -> Any:
    # Z3 would look for its compiled library in the current folder first, and run whatever had that name.
    spec = find_spec("z3")
    assert spec and spec.origin
    vars(builtins)["Z3_LIB_DIRS"] = [str(Path(spec.origin).with_name("lib")), str(Path(sys.prefix, "lib"))]
    import z3

    return z3


@dataclass(frozen=True)
class Root:
    """An irrational number: the `index`th real root, counted from 1, of Σ coefficients[i]·tⁱ."""

    coefficients: tuple[int, ...]
    index: int
    near: Fraction = field(compare=False)  # right to `PLACES` decimal places

    PLACES: ClassVar[int] = 60

    def __float__(self) -> float:
        return float(self.near)


Algebraic: TypeAlias = Fraction | Root


def as_fraction(value: Algebraic) -> Fraction:
    """The number itself or, for a root, a fraction that is very near."""
    return value.near if isinstance(value, Root) else value


def numeral(value: int | Algebraic) -> str:
    if isinstance(value, Root):
        powers = polynomial((c, ["x"] * i) for i, c in enumerate(value.coefficients))
        return f"(root-obj {powers.replace('.0', '')} {value.index})"
    size = f"{abs(value.numerator)}.0"
    size = size if value.denominator == 1 else f"(/ {size} {value.denominator}.0)"
    return f"(- {size})" if value < 0 else size


def polynomial(terms: Iterable[tuple[int, Sequence[str]]]) -> str:
    """A sum of terms, each a whole number and the factors that it multiplies."""
    written = [
        f"(* {numeral(c)} {' '.join(factors)})" if factors else numeral(c) for c, factors in terms if c
    ]
    return f"(+ {' '.join(written)})" if written[1:] else written[0] if written else "0.0"


def statement(formula: Formula, value: Callable[[Comparison], str]) -> str:
    """A formula, given the text of each of its polynomials."""
    if not isinstance(formula, Comparison):
        return f"({formula.word} {' '.join(statement(part, value) for part in formula.parts)})"
    relation = {"==": "=", "!=": "distinct"}.get(formula.relation, formula.relation)
    return f"({relation} {value(formula)} 0.0)"


class Solver:
    """Decides whether some of a fixed list of `claims` can hold together, along with `given`.

    It has a Z3 context to itself, so it may move between threads, but only one may use it at a time.
    """

    def __init__(self, unknowns: Sequence[str], given: str, claims: Sequence[str], *, linear: bool) -> None:
        z3 = _z3()
        self._z3, self._linear, self._context = z3, linear, z3.Context()
        self._unknowns = [z3.Real(name, self._context) for name in unknowns]
        self._declared = "".join(f"(declare-const {name} Real)" for name in unknowns)
        if linear:
            # This solver keeps what it learns, so each claim is stated once, behind a switch.
            self._solver = z3.SimpleSolver(self._context)
            switches = [f"claim{i}" for i in range(len(claims))]
            self._declared += "".join(f"(declare-const {name} Bool)" for name in switches)
            stated = "".join(
                f"(assert (= {name} {claim}))" for name, claim in zip(switches, claims, strict=True)
            )
            self._solver.from_string(f"{self._declared}(assert {given}){stated}")
            claims = switches
        else:
            self._solver = z3.Tactic("qfnra-nlsat", self._context).solver()
        # Z3 would otherwise take over Ctrl+C for the whole process.
        self._solver.set("ctrl_c", False)
        self._effort = UNLIMITED
        self._given, *self._claims = self._read([given, *claims])
        self._denials = [z3.Not(claim) for claim in self._claims]

    def _read(self, statements: Iterable[str]) -> list[Any]:
        text = self._declared + "".join(f"(assert {each})" for each in statements)
        return list(self._z3.parse_smt2_string(text, ctx=self._context))

    def check(self, wanted: Iterable[tuple[int, bool]], effort: int) -> bool | None:
        """Whether each of these claims can have this truth value at once. None if `effort` is not enough."""
        z3, context, solver = self._z3, self._context.ref(), self._solver
        chosen = [(self._claims if truth else self._denials)[index].ast for index, truth in wanted]
        if effort != self._effort:
            solver.set("rlimit", effort)
            self._effort = effort
        if not self._linear:
            solver.reset()
            for claim in (self._given.ast, *chosen):
                z3.Z3_solver_assert(context, solver.solver, claim)
            chosen = []
        with interruptible(self._context.interrupt):
            assumed = (z3.Ast * len(chosen))(*chosen)
            answer = z3.Z3_solver_check_assumptions(context, solver.solver, len(chosen), assumed)
        return None if answer == z3.Z3_L_UNDEF else bool(answer == z3.Z3_L_TRUE)

    def values(self) -> tuple[Algebraic, ...]:
        """The unknowns, after a check that returned True."""
        model = self._solver.model()
        return tuple(self._real(model.eval(unknown, model_completion=True)) for unknown in self._unknowns)

    def _real(self, value: Any) -> Algebraic:
        if not isinstance(value, self._z3.AlgebraicNumRef):
            return Fraction(value.as_string())
        coefficients = tuple(int(c.as_string()) for c in value.poly())
        return Root(coefficients, value.index(), Fraction(value.approx(Root.PLACES).as_string()))


def signs(polynomials: Sequence[str]) -> list[int]:
    """The exact sign of each of some polynomials in numerals, which may be irrational."""
    z3 = _z3()
    text = "".join(f"(assert (> {each} 0.0))(assert (< {each} 0.0))" for each in polynomials)
    truths = [
        z3.is_true(z3.simplify(each, max_degree=1 << 30))
        for each in z3.parse_smt2_string(text, ctx=z3.Context())
    ]
    return [above - below for above, below in zip(truths[::2], truths[1::2], strict=True)]
