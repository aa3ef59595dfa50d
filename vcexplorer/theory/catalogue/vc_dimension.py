"""Upper bounds on the VC dimension of a program, or of a net.

A net has d inputs, k hidden units to a layer, and L layers.
"""

import math
from functools import partial
from operator import attrgetter
from typing import Any

import numpy as np

from vcexplorer.theory.capacity import GROWTH_REASON, Activation, Architecture
from vcexplorer.theory.catalogue.common import BOOK, NET, THRESHOLD_NET, UNITS, VC, WEIGHTS
from vcexplorer.theory.counting import counting_dimension
from vcexplorer.theory.inversion import dimension_from_growth
from vcexplorer.theory.logcounts import LN2, Numbers
from vcexplorer.theory.problem import Problem
from vcexplorer.theory.record import Bound, Condition, FormulaTerm

INPUTS = FormulaTerm("d", lambda p: p.net.inputs)
HIDDEN = FormulaTerm("k", lambda p: p.net.hidden)
LAYERS = FormulaTerm("L", lambda p: p.net.layers)
_SIGN_WEIGHTS = FormulaTerm("W", attrgetter("capacity.signs.parameters"))
_TESTS = FormulaTerm("q", attrgetter("capacity.signs.polynomials"))
_DEGREE = FormulaTerm("l", attrgetter("capacity.signs.degree"))
_PROGRAM_WEIGHTS = FormulaTerm("W", attrgetter("capacity.program.parameters"))
_STEPS = FormulaTerm("t", attrgetter("capacity.program.steps"))
_PIECES, _PIECE_DEGREE = FormulaTerm("p", lambda p: p.net.pieces), FormulaTerm("l", lambda p: p.net.degree)


def _units(text: str, *activations: Activation) -> Condition:
    return Condition(f"a net of {text} units", lambda p: NET.holds(p) and p.net.activation in activations)


SIGMOID = _units("sigmoid", "sigmoid")
_PIECEWISE = _units("piecewise-polynomial", "piecewise")
# On finitely many points a steep sigmoid does all that a threshold does (Theorem 6.5 of the book).
STEP_LIKE = _units("threshold or sigmoid", "threshold", "sigmoid")
_WHOLE = Condition("whole-number inputs from −M to M", lambda p: p.net.input_range > 0)
TWO_LAYERS = Condition("two layers", lambda p: p.net.layers == 2)
SEVERAL = Condition("k ≥ 2", lambda p: p.net.hidden >= 2)


def is_exact(net: Architecture) -> Any:
    """Whether a threshold net is one of those whose growth function is Cover's count."""
    return (net.hidden == 1) | ((net.inputs == 1) & (net.layers == 2))


def sigmoid_dimension(weights: Numbers, units: Numbers) -> Numbers:
    product = 1.0 * weights * units
    return product**2 + 11 * product * np.log2(18 * product * units)


def _on_whole_numbers(p: Problem) -> Numbers:
    degree = p.net.hidden * (2.0 * p.net.inputs * p.net.input_range + 1) + 1
    return 2 * p.net.weights * np.log2(12 * degree)


def _piecewise(p: Problem) -> Numbers:
    depth, size = p.net.layers, 2.0 * p.net.weights * p.net.layers
    by_layer = size * np.log2(2 * size * p.net.pieces * p.net.units / LN2)
    return by_layer + size * depth * math.log2(p.net.degree + 1) + 2 * depth


def _has_own_growth(p: Problem) -> bool:
    """Two-layer threshold nets are left out, as the bounds `vc-counting` and `vc-exact` say the same."""
    net = p.capacity.architecture
    if net:
        return net.activation != "threshold" or net.layers > 2
    return p.capacity.log_upper_growth is not None and not p.capacity.exact_growth


def _by_growth(p: Problem) -> np.ndarray:
    assert p.capacity.log_upper_growth
    return dimension_from_growth(p.capacity.log_upper_growth, 1000.0)


def _refuted(p: Problem) -> Numbers:
    """The VC dimension of a net that computation has settled, and ∞ for any other."""
    best: Numbers = np.inf
    for known in p.known:
        assert known.architecture
        same = (p.net.inputs == known.architecture.inputs) & (p.net.hidden == known.architecture.hidden)
        best = np.where(same & known.vc.exact, known.vc.upper, best)
    return best


_upper = partial(Bound, settings=("vc",), direction="upper")

BOUNDS = (
    _upper(
        id="vc-baum-haussler",
        name="Baum–Haussler",
        formula=rf"{VC} \leq 2W\log_2(eu)",
        source="Baum and Haussler 1989",
        conditions=(THRESHOLD_NET,),
        terms=(WEIGHTS, UNITS),
        value=lambda p: 2 * p.net.weights * np.log2(math.e * p.net.units),
        default=True,
    ),
    _upper(
        id="vc-ab-threshold",
        name="Anthony–Bartlett",
        formula=rf"{VC} \leq 2W\log_2\frac{{2u}}{{\ln 2}}"
        "\n"
        r"\Pi(n) \leq (enu/W)^W \text{ for } n \geq W",
        source=f"{BOOK}, Theorem 6.1",
        conditions=(THRESHOLD_NET,),
        terms=(WEIGHTS, UNITS),
        value=lambda p: 2 * p.net.weights * np.log2(2 * p.net.units / LN2),
    ),
    _upper(
        id="vc-counting",
        name="Counting",
        formula=r"2^n \leq \binom{D(n,d)/2 + k - 1}{k}\,D(\min(n, 2^k),\ k)"
        "\n"
        rf"\text{{at }} n = {VC},\quad D(n,d) = 2\sum_{{i \leq d}}\binom{{n-1}}{{i}}",
        source="From the count of Cover 1965",
        reason="Past the upper end, the labellings outnumber the ways to choose what each unit does "
        "(from Cover 1965).",
        note="Choose how each hidden unit splits the points, then what the output unit makes of that.",
        conditions=(THRESHOLD_NET, TWO_LAYERS, SEVERAL),
        terms=(INPUTS, HIDDEN),
        value=lambda p: counting_dimension(p.net),
        default=True,
    ),
    _upper(
        id="vc-exact",
        name="One unit or one input",
        formula=rf"{VC} = \max(d, k) + 1",
        source=f"Cover 1965; {BOOK}, Theorem 3.1",
        note="One hidden unit is a perceptron, and along a line k units allow k changes of label.",
        conditions=(THRESHOLD_NET, Condition("k = 1, or d = 1 and two layers", lambda p: is_exact(p.net))),
        terms=(INPUTS, HIDDEN),
        value=lambda p: np.maximum(p.net.inputs, p.net.hidden) + 1,
    ),
    _upper(
        id="vc-order-types",
        name="Every order type",
        formula=rf"\Pi(n) < 2^n \Rightarrow {VC} < n",
        reason="No arrangement of one more point is shattered.",
        source="This program's own count over order types (Goodman and Pollack 1983)",
        conditions=(
            THRESHOLD_NET,
            TWO_LAYERS,
            Condition("a net small enough to try on every order type", lambda p: _refuted(p) < np.inf),
        ),
        terms=(INPUTS, HIDDEN),
        value=_refuted,
    ),
    _upper(
        id="vc-sigmoid",
        name="Karpinski–Macintyre",
        formula=rf"{VC} \leq (Wu)^2 + 11\,Wu\log_2(18\,Wu^2)"
        "\n"
        r"\Pi(n) \leq 2^{(Wu)^2/2}(18\,Wu^2)^{5Wu}(en/W)^W \text{ for } n \geq W",
        source=f"Karpinski and Macintyre 1997; {BOOK}, Theorem 8.13",
        conditions=(SIGMOID,),
        terms=(WEIGHTS, UNITS),
        value=lambda p: sigmoid_dimension(p.net.weights, p.net.units),
        default=True,
    ),
    _upper(
        id="vc-sigmoid-whole",
        name="Whole-number inputs",
        formula=rf"{VC} \leq 2W\log_2(12(k(2dM + 1) + 1))",
        source=f"{BOOK}, Theorem 8.11, corrected",
        note="The book prints 2W·log₂(60dM), but clearing k denominators multiplies the degree by about k.",
        conditions=(SIGMOID, TWO_LAYERS, _WHOLE),
        terms=(WEIGHTS, INPUTS, HIDDEN, FormulaTerm("M", lambda p: p.net.input_range)),
        value=_on_whole_numbers,
        default=True,
    ),
    _upper(
        id="vc-piecewise",
        name="Piecewise polynomial",
        formula=rf"{VC} \leq 2WL\log_2\frac{{4WLpu}}{{\ln 2}} + 2WL^2\log_2(l+1) + 2L"
        "\n"
        r"\Pi(n) \leq 2^L(2enup(l+1)^{L-1})^{WL} \text{ for } n \geq W",
        source=f"{BOOK}, Theorem 8.8",
        note="Each unit has p pieces of degree at most l. A ReLU has p = 2 and l = 1.",
        conditions=(_PIECEWISE,),
        terms=(WEIGHTS, UNITS, LAYERS, _PIECES, _PIECE_DEGREE),
        value=_piecewise,
        default=True,
    ),
    _upper(
        id="vc-signs",
        name="Signs of polynomials",
        formula=rf"{VC} \leq 2W\log_2(12\,ql)" "\n" r"\Pi(n) \leq 2(2enql/W)^W \text{ for } n \geq W/q",
        source=f"Goldberg and Jerrum 1995; {BOOK}, Theorem 8.3",
        conditions=(
            Condition("a class given by the signs of q polynomials", lambda p: bool(p.capacity.signs)),
        ),
        terms=(_SIGN_WEIGHTS, _TESTS, _DEGREE),
        value=lambda p: 2 * _SIGN_WEIGHTS.value(p) * math.log2(12 * _TESTS.value(p) * _DEGREE.value(p)),
        default=True,
    ),
    _upper(
        id="vc-program",
        name="Arithmetic steps",
        formula=rf"{VC} \leq 4W(t + 2)",
        source=f"Goldberg and Jerrum 1995; {BOOK}, Theorem 8.4",
        note="A step is +, −, ×, / or a jump on a comparison. No floor, sine or exponential is allowed.",
        conditions=(Condition("a class given as a program of t steps", lambda p: bool(p.capacity.program)),),
        terms=(_PROGRAM_WEIGHTS, _STEPS),
        value=lambda p: 4 * _PROGRAM_WEIGHTS.value(p) * (_STEPS.value(p) + 2),
        default=True,
    ),
    _upper(
        id="vc-growth",
        name="Too few labellings",
        formula=rf"\Pi(n) < 2^n \Rightarrow {VC} < n",
        source="From the class's own bound on the growth function",
        reason=GROWTH_REASON,
        note="It finds the first n at which that bound falls below 2ⁿ.",
        conditions=(
            Condition(
                "a sigmoid, piecewise or deep net, signs of polynomials, or a polygon with J ≥ 2",
                _has_own_growth,
            ),
        ),
        value=_by_growth,
        default=True,
    ),
)
