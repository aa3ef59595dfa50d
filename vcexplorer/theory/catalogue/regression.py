"""Squared loss, with functions and labels in [0, 1]. The book's B, a bound on |f(x) − y|, is therefore 1."""

from functools import partial

import numpy as np

from vcexplorer.theory.catalogue.common import BOOK, FAT, PDIM
from vcexplorer.theory.catalogue.covering import log_mean_cover, log_uniform_cover
from vcexplorer.theory.catalogue.fat import (
    FINITE_FAMILY,
    FINITE_PSEUDO,
    LOG_FAMILY_SIZE,
    MARGIN,
    PSEUDO,
    fat_dimension,
    pseudo_dimension,
)
from vcexplorer.theory.logcounts import LN2, Numbers
from vcexplorer.theory.problem import Problem
from vcexplorer.theory.record import Bound, Condition, FormulaTerm

_EXCESS = ("regression-excess",)
_NEAR_MINIMISER = "Any learner whose training loss is within 8/(3√n) of the least."
_BEST_COVER = "The covering number is the best of the bounds under Covering numbers."
_RATE = "A rate with unknown constants."


def _by_fat(p: Problem) -> Numbers:
    capacity = 18 * fat_dimension(p, p.epsilon / 256) * np.log(128 / p.epsilon) ** 2
    return 256 / p.epsilon**2 * (capacity + np.log(16 / p.delta))


def _by_pseudo(p: Problem) -> Numbers:
    return 128 / p.epsilon**2 * (2 * pseudo_dimension(p) * np.log(34 / p.epsilon) + np.log(16 / p.delta))


_upper = partial(Bound, settings=_EXCESS, direction="upper", default=True)
_statement = partial(Bound, settings=_EXCESS, direction="statement")

BOUNDS = (
    _upper(
        id="regression-uniform",
        name="Covering number",
        settings=("regression-gap",),
        formula=r"4\,N_1(\varepsilon/16,\ F,\ 2n)\,e^{-\varepsilon^2 n/32} \leq \delta",
        source=f"{BOOK}, Theorem 17.1",
        learners="Every member of the class at once, so any learner that picks one.",
        note=_BEST_COVER,
        terms=(FormulaTerm("ln N₁", lambda p: log_mean_cover(p, p.epsilon / 16)),),
        size=lambda p: 32 / p.epsilon**2 * (log_mean_cover(p, p.epsilon / 16) + np.log(4 / p.delta)),
        implicit=True,
    ),
    _upper(
        id="regression-finite",
        name="Finite class",
        formula=r"\varepsilon = \sqrt{\frac{2}{n}\ln\frac{2|F|}{\delta}}",
        source=f"{BOOK}, Theorem 16.2",
        learners="Any learner that picks a member with the least training loss.",
        conditions=(FINITE_FAMILY,),
        terms=(LOG_FAMILY_SIZE,),
        error=lambda p: np.sqrt(2 / p.n * (LOG_FAMILY_SIZE.value(p) + np.log(2 / p.delta))),
    ),
    _upper(
        id="regression-fat",
        name="Fat-shattering",
        formula=rf"n \geq \frac{{256}}{{\varepsilon^2}}\left(18\,{FAT}"
        r"\left(\frac{\varepsilon}{256}\right)"
        r"\ln^2\frac{128}{\varepsilon} + \ln\frac{16}{\delta}\right)",
        source=f"{BOOK}, Theorem 19.1",
        learners=_NEAR_MINIMISER,
        terms=(FormulaTerm("fat(ε/256)", lambda p: fat_dimension(p, p.epsilon / 256)),),
        size=_by_fat,
    ),
    _upper(
        id="regression-pseudo",
        name="Pseudo-dimension",
        formula=rf"n \geq \frac{{128}}{{\varepsilon^2}}\left(2\,{PDIM}\,"
        r"\ln\frac{34}{\varepsilon} + \ln\frac{16}{\delta}\right)",
        source=f"{BOOK}, Theorem 19.2",
        learners=_NEAR_MINIMISER,
        conditions=(FINITE_PSEUDO,),
        terms=(PSEUDO,),
        size=_by_pseudo,
    ),
    _upper(
        id="regression-convex",
        name="Convex class",
        formula=r"6\,N_1\left(\frac{\varepsilon}{96B^3},\ F,\ 2n\right)"
        r"e^{-\varepsilon n/(5216B^4)} \leq \delta",
        source=f"Lee, Bartlett and Williamson 1996; {BOOK}, Theorems 20.7 and 20.10",
        learners="Any learner whose training loss is within 1/n of the least.",
        note=f"n grows as 1/ε, not 1/ε². {_BEST_COVER}",
        conditions=(
            Condition(
                "a class that is convex once clipped to [0, 1], or one that holds the best predictor E[y|x]",
                lambda p: p.functions.family == "variation" or p.functions.holds_best,
            ),
        ),
        terms=(
            FormulaTerm("B", lambda p: 1),
            FormulaTerm("ln N₁", lambda p: log_mean_cover(p, p.epsilon / 96)),
        ),
        size=lambda p: 5216 / p.epsilon * (log_mean_cover(p, p.epsilon / 96) + np.log(6 / p.delta)),
        implicit=True,
    ),
    _statement(
        id="regression-convex-rate",
        name="Convex class, rate",
        formula=rf"n = O\left(\frac{{B^4}}{{\varepsilon}}\left({PDIM}\,"
        r"\ln\frac{B}{\varepsilon} + \ln\frac{1}{\delta}\right)\right)",
        source=f"{BOOK}, Theorem 20.7",
        note=_RATE,
    ),
    _statement(
        id="regression-non-convex",
        name="Non-convex class, lower",
        formula=r"n \geq \frac{c}{\varepsilon^2}\ln\frac{1}{\delta}",
        source=f"{BOOK}, Theorem 20.2",
        learners="Every learner, for a class that is not closure convex, small ε and labels of wide range.",
        note=f"{_RATE} A sigmoid net with a fixed number of units is not convex.",
    ),
    _statement(
        id="regression-lower",
        name="Fat-shattering, lower",
        formula=rf"n \geq \frac{{{FAT}(\varepsilon/\alpha) - 1}}{{16\,\alpha}},"
        r"\quad 0 < \alpha < \frac{1}{4}",
        source=f"{BOOK}, Theorem 19.5",
        learners="Every learner, for δ < 0.01 and labels from 1 − B to B with B ≥ 2.",
        note="The constant is unconfirmed: the proof applies Markov's inequality to what can be negative.",
    ),
    _upper(
        id="interpolation",
        name="Covering number",
        settings=("interpolation",),
        formula=r"2\,N_\infty(\gamma/2,\ F,\ 2n)\,2^{-\varepsilon n/2} \leq \delta",
        source=f"{BOOK}, Theorem 21.13",
        learners="Any learner that picks a member within η of the target on every example, for any η.",
        note=_BEST_COVER,
        terms=(MARGIN, FormulaTerm("ln N∞", lambda p: log_uniform_cover(p, p.margin / 2))),
        error=lambda p: 2 * (log_uniform_cover(p, p.margin / 2) + np.log(2 / p.delta)) / (p.n * LN2),
    ),
    _statement(
        id="interpolation-rate",
        name="Fat-shattering, rate",
        settings=("interpolation",),
        formula=r"n = \frac{c}{\varepsilon}\left(\ln\frac{1}{\delta}"
        r" + D\ln^2\frac{D}{\gamma\varepsilon}\right),"
        rf"\quad D = {FAT}(\gamma/8)",
        source=f"{BOOK}, Theorem 21.14",
        note=_RATE,
    ),
)
