"""Covering numbers at radius ε on n points, for functions into [0, 1]. Every value here is a logarithm.

N∞ uses the largest difference and N₁ the mean difference, so N₁ ≤ N∞.
"""

import math
from dataclasses import replace
from functools import partial

import numpy as np

from vcexplorer.theory.catalogue.common import BOOK, FAT, PDIM
from vcexplorer.theory.catalogue.fat import (
    FINITE_FAMILY,
    FINITE_PSEUDO,
    LOG_FAMILY_SIZE,
    PSEUDO,
    fat_dimension,
    is_fat_exact,
    pseudo_dimension,
)
from vcexplorer.theory.logcounts import LN2, Numbers, log_sauer
from vcexplorer.theory.problem import Problem
from vcexplorer.theory.record import Bound, Condition, FormulaTerm, tightest


def _by_fat_uniform(p: Problem) -> Numbers:
    fat = fat_dimension(p, p.epsilon / 4)
    return LN2 + fat * np.log2(4 * math.e * p.n / (fat * p.epsilon)) * np.log(4 * p.n / p.epsilon**2)


def _by_fat_mean(p: Problem) -> Numbers:
    fat = fat_dimension(p, p.epsilon / 8)
    return LN2 + 3 * fat * np.log2(16 * math.e * p.n / (fat * p.epsilon)) * np.log(4 / p.epsilon)


def _haussler(p: Problem) -> Numbers:
    pseudo = pseudo_dimension(p)
    return 1 + np.log1p(pseudo) + pseudo * np.log(2 * math.e / p.epsilon)


_bound = partial(Bound, settings=("covering",), default=True)

_upper = partial(_bound, direction="upper")
_UNIFORM = (
    _upper(
        id="cover-finite",
        name="Finite class",
        formula=r"N_\infty \leq |F|",
        source="The class covers itself",
        conditions=(FINITE_FAMILY,),
        terms=(LOG_FAMILY_SIZE,),
        value=LOG_FAMILY_SIZE.value,
    ),
    _upper(
        id="cover-pseudo",
        name="N∞ by Pdim",
        formula=rf"N_\infty \leq \sum_{{i=0}}^{{{PDIM}}}\binom{{n}}{{i}}\frac{{1}}{{\varepsilon^i}}"
        rf" \leq \left(\frac{{en}}{{\varepsilon\,{PDIM}}}\right)^{{{PDIM}}}",
        source=f"{BOOK}, Theorem 12.2",
        note="The sum is used; the closed form needs n ≥ Pdim. The book starts the sum at 1, its proof at 0.",
        conditions=(FINITE_PSEUDO,),
        terms=(PSEUDO,),
        value=lambda p: log_sauer(p.n, pseudo_dimension(p), 1 / p.epsilon),
    ),
    _upper(
        id="cover-fat",
        name="N∞ by fat",
        formula=r"N_\infty < 2\left(\frac{4n}{\varepsilon^2}\right)^{D\log_2(4en/(D\varepsilon))},\quad "
        rf"D = {FAT}(\varepsilon/4)",
        source=f"Alon, Ben-David, Cesa-Bianchi and Haussler 1993; {BOOK}, Theorem 12.8",
        conditions=(Condition("n ≥ fat(ε/4)", lambda p: p.n >= fat_dimension(p, p.epsilon / 4)),),
        terms=(FormulaTerm("D", lambda p: fat_dimension(p, p.epsilon / 4)),),
        value=_by_fat_uniform,
    ),
)

BOUNDS = (
    *_UNIFORM,
    _upper(
        id="cover-mean-pseudo",
        name="N₁ by Pdim",
        formula=rf"N_1 \leq M_1 < e({PDIM} + 1)\left(\frac{{2e}}{{\varepsilon}}\right)^{{{PDIM}}}",
        source=f"Haussler 1995; {BOOK}, Theorem 18.4",
        note="It bounds the packing number M₁ too, and does not grow with n.",
        conditions=(FINITE_PSEUDO,),
        terms=(PSEUDO,),
        value=_haussler,
    ),
    _upper(
        id="cover-mean-fat",
        name="N₁ by fat",
        formula=r"N_1 < 2\left(\frac{4}{\varepsilon}\right)^{3D\log_2(16en/(D\varepsilon))},\quad "
        rf"D = {FAT}(\varepsilon/8)",
        source=f"{BOOK}, Theorem 18.2",
        conditions=(Condition("n ≥ fat(ε/8)", lambda p: p.n >= fat_dimension(p, p.epsilon / 8)),),
        terms=(FormulaTerm("D", lambda p: fat_dimension(p, p.epsilon / 8)),),
        value=_by_fat_mean,
    ),
    _bound(
        id="cover-lower",
        name="Lower bound",
        direction="lower",
        formula=rf"N_\infty \geq N_1 \geq e^{{D/8}},\quad D = {FAT}(16\,\varepsilon)",
        source=f"{BOOK}, Theorem 12.10",
        conditions=(
            Condition("a class whose fat-shattering dimension is known exactly", is_fat_exact),
            Condition("16ε ≤ ½", lambda p: p.epsilon <= 1 / 32),
            Condition("n ≥ fat(16ε)", lambda p: p.n >= fat_dimension(p, 16 * p.epsilon)),
        ),
        terms=(FormulaTerm("D", lambda p: fat_dimension(p, 16 * p.epsilon)),),
        value=lambda p: fat_dimension(p, 16 * p.epsilon) / 8,
    ),
    _bound(
        id="cover-packing",
        name="Covering and packing",
        direction="statement",
        formula=r"M(2\varepsilon) \leq N(\varepsilon) \leq M(\varepsilon)",
        source=f"{BOOK}, Theorem 12.1",
        note="M(ε) is the most members that are pairwise ε apart. A packing that cannot grow is a cover.",
    ),
)


def log_uniform_cover(p: Problem, radius: Numbers) -> np.ndarray:
    """The best bound on ln N∞(radius, F, 2n)."""
    return tightest(_UNIFORM, "upper", replace(p, epsilon=radius, n=2 * p.n))


def log_mean_cover(p: Problem, radius: Numbers) -> np.ndarray:
    """The best bound on ln N₁(radius, F, 2n)."""
    return tightest(BOUNDS, "upper", replace(p, epsilon=radius, n=2 * p.n))
