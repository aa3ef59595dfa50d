"""The pseudo-dimension Pdim, and the fat-shattering dimension fat(γ) ≤ Pdim, of real-valued classes.

V bounds the size of the weights, λ is a unit's Lipschitz constant, and every output lies in [−b, b], b = 1.
"""

import math
from dataclasses import replace
from functools import partial

import numpy as np

from vcexplorer.theory.catalogue.common import BOOK, FAT, PDIM, counted, whole_part
from vcexplorer.theory.catalogue.vc_dimension import sigmoid_dimension
from vcexplorer.theory.counts import sauer
from vcexplorer.theory.functions import Family
from vcexplorer.theory.logcounts import Numbers, log_choose, log_count, log_sauer
from vcexplorer.theory.problem import Problem
from vcexplorer.theory.record import Bound, Condition, FormulaTerm, tightest


def family(text: str, *families: Family) -> Condition:
    return Condition(text, lambda p: p.functions.family in families)


MARGIN = FormulaTerm("γ", lambda p: p.margin)
FINITE_FAMILY = family("a finite class", "finite")
LOG_FAMILY_SIZE = FormulaTerm("ln |F|", lambda p: log_count(p.functions.hypotheses, p.delta))
_NETWORK = family("a sigmoid net", "network")
_D = FormulaTerm("d", lambda p: p.functions.inputs)
_V = FormulaTerm("V", lambda p: p.functions.norm)
_W = FormulaTerm("W", lambda p: p.functions.net.weights)
_L = FormulaTerm("L", lambda p: p.functions.layers)
_LAMBDA = FormulaTerm("λ", lambda p: p.functions.lipschitz)
_DEGREE = FormulaTerm("l", lambda p: p.functions.degree)
_B = FormulaTerm("b", lambda p: 1)


def _gain(p: Problem) -> Numbers:
    return p.functions.lipschitz * p.functions.norm


def _by_weights(p: Problem) -> Numbers:
    weights, gain = p.functions.net.weights, _gain(p)
    logs = p.functions.layers * np.log(gain) + 2 * np.log(32.0 * weights) - np.log(p.margin * (gain - 1))
    return 16 * weights * logs


def _two_layers(p: Problem) -> Numbers:
    ratio = p.functions.norm / p.margin
    return 2**16 * (p.functions.inputs + 3) * ratio**2 * np.log(256 * ratio)


def _any_width(p: Problem) -> Numbers:
    layers = p.functions.layers
    growth = np.power(32 / p.margin, 2 * layers) * np.power(2.0 * _gain(p), layers * (layers + 1))
    return 4 * growth * np.log(2 * p.functions.inputs + 2)


_upper = partial(Bound, settings=("fat",), direction="upper", default=True)

_PSEUDO = (
    _upper(
        id="pdim-space",
        name="Vector space",
        formula=rf"{PDIM} = \dim F",
        source=f"{BOOK}, Theorem 11.4",
        conditions=(family("a vector space of given dimension", "space"),),
        terms=(FormulaTerm("dim F", lambda p: p.functions.dimension),),
        value=lambda p: p.functions.dimension,
    ),
    _upper(
        id="pdim-linear",
        name="Number of weights",
        formula=rf"{FAT}(\gamma) \leq {PDIM} = d",
        source=f"{BOOK}, Theorem 11.4",
        conditions=(family("linear functions", "linear", "linear-l1"),),
        terms=(_D,),
        value=lambda p: p.functions.inputs,
    ),
    _upper(
        id="pdim-polynomial",
        name="Polynomials",
        formula=rf"{PDIM} = \binom{{d + l}}{{l}}",
        source=f"{BOOK}, Theorems 11.6 and 11.8",
        note="Degree l = 1 gives the affine functions, with d + 1.",
        conditions=(family("polynomials of real inputs", "polynomial"),),
        terms=(_D, _DEGREE),
        value=lambda p: counted(
            math.comb, log_choose, p.functions.inputs + p.functions.degree, p.functions.degree
        ),
    ),
    _upper(
        id="pdim-boolean",
        name="Polynomials on bits",
        formula=rf"{PDIM} = \sum_{{i \leq l}}\binom{{d}}{{i}}",
        source=f"{BOOK}, Theorems 11.7 and 11.9",
        conditions=(family("polynomials of inputs 0 and 1", "boolean-polynomial"),),
        terms=(_D, _DEGREE),
        value=lambda p: counted(sauer, log_sauer, p.functions.inputs, p.functions.degree),
    ),
    _upper(
        id="pdim-sigmoid",
        name="Number of weights",
        formula=rf"{PDIM} \leq ((W+2)u)^2 + 11(W+2)u\log_2(18(W+2)u^2)",
        source=f"{BOOK}, Theorem 14.2",
        note="It holds however large the weights are.",
        conditions=(_NETWORK,),
        terms=(_W, FormulaTerm("u", lambda p: p.functions.net.units)),
        value=lambda p: sigmoid_dimension(p.functions.net.weights + 2, p.functions.net.units),
    ),
    _upper(
        id="pdim-finite",
        name="Finite class",
        formula=rf"{PDIM} \leq \log_2 |F|",
        source="Each pattern needs a function of its own",
        conditions=(FINITE_FAMILY,),
        terms=(LOG_FAMILY_SIZE,),
        value=lambda p: p.functions.hypotheses.bit_length() - 1,
    ),
)

BOUNDS = (
    *_PSEUDO,
    _upper(
        id="fat-linear",
        name="Size of weights, ‖w‖₂",
        formula=rf"{FAT}(\gamma) \leq (V/\gamma)^2",
        source=f"{BOOK}, Theorem 14.21",
        note="The number of inputs plays no part. There is no bias, so lines off the origin are not covered.",
        conditions=(family("linear functions with ‖x‖₂ ≤ 1 and ‖w‖₂ ≤ V", "linear"),),
        terms=(_V, MARGIN),
        value=lambda p: (p.functions.norm / p.margin) ** 2,
    ),
    _upper(
        id="fat-linear-l1",
        name="Size of weights, ‖w‖₁",
        formula=rf"{FAT}(\gamma) \leq 4096\,(V/\gamma)^2\ln(2d + 2)",
        source=f"{BOOK}, Theorem 14.20",
        note="There is no bias, so lines off the origin are not covered.",
        conditions=(family("linear functions with ‖x‖∞ ≤ 1 and ‖w‖₁ ≤ V", "linear-l1"),),
        terms=(_V, MARGIN, _D),
        value=lambda p: 4096 * (p.functions.norm / p.margin) ** 2 * np.log(2 * p.functions.inputs + 2),
    ),
    _upper(
        id="fat-weights",
        name="Number and size",
        formula=rf"{FAT}(\gamma) \leq 16W\left(L\ln(\lambda V) + 2\ln(32W)"
        r" + \ln\frac{b}{\gamma(\lambda V - 1)}\right)",
        source=f"{BOOK}, Theorem 14.9",
        conditions=(
            _NETWORK,
            Condition("λV > 1", lambda p: _gain(p) > 1),
            Condition("γ ≤ 2b", lambda p: p.margin <= 2),
        ),
        terms=(_W, _L, _V, _LAMBDA, _B, MARGIN),
        value=_by_weights,
    ),
    _upper(
        id="fat-two-layer",
        name="Size of weights, two layers",
        formula=rf"{FAT}(\gamma) \leq 2^{{16}}(d + 3)\left(\frac{{bV}}{{\gamma}}\right)^2"
        r"\ln\frac{256\,bV}{\gamma}",
        source=f"{BOOK}, Theorem 14.18",
        note="The number of hidden units plays no part.",
        conditions=(
            _NETWORK,
            Condition("two layers", lambda p: p.functions.layers == 2),
            Condition("V ≥ 1", lambda p: p.functions.norm >= 1),
            Condition("γ ≤ b", lambda p: p.margin <= 1),
        ),
        terms=(_D, _V, _B, MARGIN),
        value=_two_layers,
    ),
    _upper(
        id="fat-deep",
        name="Size of weights, any depth",
        formula=rf"{FAT}(\gamma) \leq 4\left(\frac{{32\,b}}{{\gamma}}\right)^{{2L}}"
        r"(2V\lambda)^{L(L+1)}\ln(2d + 2)",
        source=f"{BOOK}, Theorem 14.19",
        note="The width of the layers plays no part.",
        conditions=(
            _NETWORK,
            Condition("V ≥ 1/(2λ)", lambda p: _gain(p) >= 0.5),
            Condition("γ ≤ 16Vbλ", lambda p: p.margin <= 16 * _gain(p)),
        ),
        terms=(_D, _L, _V, _LAMBDA, _B, MARGIN),
        value=_any_width,
    ),
    _upper(
        id="fat-variation",
        name="Total variation",
        formula=rf"{FAT}(\gamma) = 1 + \left\lfloor\frac{{V}}{{2\gamma}}\right\rfloor,\quad {PDIM} = \infty",
        source=f"{BOOK}, Theorem 11.12",
        note="Above γ = ½ it is 0, which the book leaves out.",
        conditions=(family("functions from [0, 1] to [0, 1] of total variation ≤ V", "variation"),),
        terms=(_V, MARGIN),
        value=lambda p: np.where(p.margin <= 0.5, 1 + whole_part(p.functions.norm / (2 * p.margin)), 0),
    ),
)


def _dimension(bounds: tuple[Bound, ...], p: Problem, scale: Numbers) -> np.ndarray:
    """It depends only on the class, the scale and the length of the floats, and so not on n."""
    scales = np.asarray(scale)
    key = bounds, id(p.functions), scales.shape, scales.tobytes(), np.result_type(p.delta)
    if key not in p.remembered:
        best = tightest(bounds, "upper", replace(p, margin=scale))
        p.remembered[key] = np.maximum(whole_part(best), 1), p.functions  # kept, so its id is not used again
    return np.asarray(p.remembered[key][0])


def pseudo_dimension(p: Problem) -> np.ndarray:
    """The best upper bound on Pdim; at least 1, as the theorems that use it assume."""
    return _dimension(_PSEUDO, p, 0.0)


def fat_dimension(p: Problem, scale: Numbers) -> np.ndarray:
    """The best upper bound on fat(scale); at least 1, as the theorems that use it assume."""
    return _dimension(BOUNDS, p, scale)


def is_fat_exact(p: Problem) -> bool:
    """Whether `fat_dimension` is the dimension itself, at scales up to ½."""
    return p.functions.is_vector_space or p.functions.family == "variation"


PSEUDO = FormulaTerm("Pdim", pseudo_dimension)
FINITE_PSEUDO = Condition("a finite pseudo-dimension", lambda p: pseudo_dimension(p) < np.inf)
