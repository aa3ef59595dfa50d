"""Classifying by whether a real function passes ½. An example counts in êr^γ if its margin is below γ."""

import math
from dataclasses import replace
from functools import partial

import numpy as np

from vcexplorer.theory.catalogue.common import BOOK, COIN, FAT, PDIM, coin_tosses, just_below
from vcexplorer.theory.catalogue.fat import (
    FINITE_PSEUDO,
    LOG_FAMILY_SIZE,
    MARGIN,
    PSEUDO,
    fat_dimension,
    pseudo_dimension,
)
from vcexplorer.theory.logcounts import LN2, Numbers, log_exponential, log_sauer
from vcexplorer.theory.problem import Problem
from vcexplorer.theory.record import Bound, Condition, FormulaTerm, Quantity

_ALL_AT_ONCE = "Every member of the class at once, for a margin γ fixed before the sample is seen."
_MINIMISER = "Any learner that picks a member with the fewest margins below γ."
_A = r"A = D\log_2\frac{32en}{D}\,\ln(128n)"
_N = r"N = N_\infty(\gamma/2,\ \pi_\gamma F,\ 2n)"
_BEST_N = (
    "π clips the class to ½ ± γ. N is the best of Theorem 12.2, Theorem 12.13 and the size of the class."
)


def _fat(p: Problem) -> np.ndarray:
    return fat_dimension(p, p.margin / 8)


def _entropy(p: Problem) -> Numbers:
    """A, where ln N ≤ ln 2 + A (Theorem 12.13)."""
    fat = _fat(p)
    return np.where(fat <= 2 * p.n, fat * np.log2(32 * math.e * p.n / fat) * np.log(128 * p.n), np.inf)


def _log_cover(p: Problem) -> Numbers:
    # Clipped to ½ ± γ, the range is four times the radius γ/2.
    best = np.minimum(LN2 + _entropy(p), log_sauer(2 * p.n, pseudo_dimension(p), 4.0))
    return np.minimum(best, LOG_FAMILY_SIZE.value(p)) if p.functions.family == "finite" else best


def _halved(quantity: Quantity) -> Quantity:
    """The same quantity at half the margin."""
    return lambda p: quantity(replace(p, margin=p.margin / 2))


def _minimiser_size(p: Problem) -> Numbers:
    """The two terms of the failure probability have exponents in the ratio 1 to 16."""
    both = np.logaddexp(LN2 + _log_cover(p), -15 * p.epsilon**2 * p.n / 72)
    return 72 / p.epsilon**2 * (both - np.log(p.delta))


def _fat_size(p: Problem) -> Numbers:
    fat = _fat(p)
    return 144 / p.epsilon**2 * (27 * fat * np.log(3456 * fat / p.epsilon**2) ** 2 + np.log(6 / p.delta))


_LOG_N = FormulaTerm("ln N", _log_cover)
_ENOUGH = Condition("fat(γ/8) ≤ 2n", lambda p: _fat(p) <= 2 * p.n)

_on_gap = partial(Bound, settings=("margin-gap",), direction="upper", learners=_ALL_AT_ONCE)
_on_excess = partial(Bound, settings=("margin-excess",), direction="upper", learners=_MINIMISER)

BOUNDS = (
    _on_gap(
        id="margin-fat",
        name="Fat-shattering",
        formula=r"\varepsilon = \sqrt{\frac{8}{n}\left(A + \ln\frac{4}{\delta}\right)}"
        f"\n{_A},\\quad D = {FAT}(\\gamma/8)",
        source=f"{BOOK}, Theorems 10.4 and 12.13",
        conditions=(_ENOUGH,),
        terms=(MARGIN, FormulaTerm("D", _fat), FormulaTerm("A", _entropy)),
        error=lambda p: np.sqrt(8 * (_entropy(p) + np.log(4 / p.delta)) / p.n),
        default=True,
    ),
    _on_gap(
        id="margin-cover",
        name="Covering number",
        formula=rf"2N e^{{-\varepsilon^2 n/8}} \leq \delta,\quad {_N}",
        source=f"{BOOK}, Theorems 10.1 and 10.4",
        note=_BEST_N,
        terms=(MARGIN, _LOG_N),
        error=lambda p: np.sqrt(8 * (_log_cover(p) + np.log(2 / p.delta)) / p.n),
        default=True,
    ),
    _on_gap(
        id="margin-every",
        name="Every margin at once",
        formula=r"\varepsilon = \sqrt{\frac{8}{n}\left(A + \ln\frac{8}{\gamma\delta}\right)}"
        f"\n{_A},\\quad D = {FAT}(\\gamma/16)",
        source=f"{BOOK}, Theorems 10.4 and 12.13 with Lemma 15.5",
        learners="Every member of the class and every γ ≤ 1 at once, so γ may be chosen from the sample.",
        conditions=(Condition("fat(γ/16) ≤ 2n", _halved(_ENOUGH.holds)),),
        terms=(MARGIN, FormulaTerm("D", _halved(_fat)), FormulaTerm("A", _halved(_entropy))),
        error=lambda p: np.sqrt(8 * (_halved(_entropy)(p) + np.log(8 / (p.margin * p.delta))) / p.n),
    ),
    _on_excess(
        id="margin-erm-fat",
        name="Fat-shattering",
        formula=r"n \geq \frac{144}{\varepsilon^2}\left(27D\ln^2\frac{3456D}{\varepsilon^2}"
        rf" + \ln\frac{{6}}{{\delta}}\right),\quad D = {FAT}(\gamma/8)"
        "\n"
        rf"\varepsilon = \sqrt{{\frac{{72}}{{n}}\left(A + \ln\frac{{6}}{{\delta}}\right)}},\quad {_A}",
        source=f"{BOOK}, Theorem 13.4",
        note="The theorem has a formula for each direction, and that for n is the looser.",
        conditions=(_ENOUGH,),
        terms=(MARGIN, FormulaTerm("D", _fat)),
        size=_fat_size,
        error=lambda p: np.sqrt(72 * (_entropy(p) + np.log(6 / p.delta)) / p.n),
        default=True,
    ),
    _on_excess(
        id="margin-erm-cover",
        name="Covering number",
        formula=r"2N e^{-\varepsilon^2 n/72} + e^{-2\varepsilon^2 n/9} \leq \delta" f"\n{_N}",
        source=f"{BOOK}, Theorem 13.2",
        note=_BEST_N,
        terms=(MARGIN, _LOG_N),
        size=_minimiser_size,
        implicit=True,
    ),
    _on_excess(
        id="margin-erm-pseudo",
        name="Pseudo-dimension",
        formula=rf"\varepsilon = \sqrt{{\frac{{72}}{{n}}\left({PDIM}\,\ln\frac{{8en}}{{{PDIM}}}"
        r" + \ln\frac{3}{\delta}\right)}",
        source=f"{BOOK}, Theorem 13.6",
        note="It counts weights, and gains nothing from the margin.",
        conditions=(FINITE_PSEUDO, Condition("Pdim ≤ 2n", lambda p: pseudo_dimension(p) <= 2 * p.n)),
        terms=(PSEUDO,),
        error=lambda p: np.sqrt(
            72 * (log_exponential(8 * p.n, pseudo_dimension(p)) + np.log(3 / p.delta)) / p.n
        ),
        default=True,
    ),
    Bound(
        id="margin-lower",
        name="Anthony–Bartlett, lower",
        settings=("margin-excess",),
        direction="lower",
        formula=rf"n \geq \max\left(\frac{{D}}{{640\,\varepsilon^2}},\ {COIN}\right)"
        f"\nD = {FAT}_{{\\pi_{{4\\gamma}}F}}(2\\gamma)",
        source=f"{BOOK}, Theorem 13.5, corrected",
        learners="Every learner, on the worst distribution.",
        note="The book prints 320, but its proof shatters only D/2 points.",
        conditions=(
            Condition("a class closed under adding constants", lambda p: p.functions.is_vector_space),
            Condition("δ < 1/64", lambda p: p.delta < 1 / 64),
            Condition("ε < 1/64", lambda p: p.epsilon < 1 / 64),
        ),
        terms=(FormulaTerm("D", pseudo_dimension),),
        size=lambda p: np.maximum(pseudo_dimension(p) / (640 * p.epsilon**2), coin_tosses(p)),
        largest_error=just_below(1 / 64),
        default=True,
    ),
)
