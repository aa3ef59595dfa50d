"""A target in the class, and a learner that makes no training error."""

from functools import partial

import numpy as np

from vcexplorer.theory.catalogue.common import (
    BOOK,
    FINITE_CLASS,
    FINITE_LOWER_VC,
    FINITE_VC,
    LOG_GROWTH_2N,
    LOG_SIZE,
    LOWER_VC,
    POSITIVE_VC,
    UPPER_VC,
    VC,
    just_below,
)
from vcexplorer.theory.logcounts import LN2, Numbers, log_choose
from vcexplorer.theory.problem import Problem
from vcexplorer.theory.record import Bound, Condition, FormulaTerm

_SETTINGS = ("consistent",)
_ANY_CONSISTENT = "Any learner that picks a member of the class with no training error."
_EVERY = "Every learner, on the worst distribution. An easy distribution may need fewer."
_NO_ERROR = Condition("no training error", lambda p: p.train_error == 0)


def _kept(p: Problem) -> Numbers:
    return p.capacity.compression.size * 1.0 if p.capacity.compression else np.nan


def _compression_error(p: Problem) -> Numbers:
    return -np.expm1(-(np.log(p.n / p.delta) + log_choose(p.n, _kept(p))) / (p.n - _kept(p)))


def _literals(p: Problem) -> int:
    return 2 * (p.capacity.conjunction_variables or 0)


def _has_three_functions(p: Problem) -> bool | np.ndarray:
    if np.ndim(p.vc_lower):
        return np.asarray(p.vc_lower >= 2)
    return bool(p.vc_lower >= 2) or (p.capacity.size or p.capacity.growth(2)[0]) >= 3


def rare_points(p: Problem) -> Numbers:
    """The examples needed when most of a shattered set is rarely seen; 0 unless ε < 1/8 and δ < 1/100."""
    return np.where((p.epsilon < 1 / 8) & (100 * p.delta < 1), (p.vc_lower - 1) / (32 * p.epsilon), 0)


def one_rare_point(p: Problem) -> Numbers:
    """The examples needed to see, with probability 1 − δ, the one point on which two targets differ."""
    return -np.log(p.delta) / (2 * p.epsilon)


_upper = partial(Bound, settings=_SETTINGS, direction="upper", learners=_ANY_CONSISTENT)
_lower = partial(Bound, settings=_SETTINGS, direction="lower", learners=_EVERY)

BOUNDS = (
    _upper(
        id="finite-consistent",
        name="Finite class",
        formula=r"n \geq \frac{1}{\varepsilon}\ln\frac{|H|}{\delta}",
        source=f"{BOOK}, Theorem 2.6",
        conditions=(FINITE_CLASS, _NO_ERROR),
        terms=(LOG_SIZE,),
        size=lambda p: (p.log_size - np.log(p.delta)) / p.epsilon,
        default=True,
    ),
    _upper(
        id="blumer-upper",
        name="Blumer et al.",
        formula=r"n \geq \max\left(\frac{4}{\varepsilon}\log_2\frac{2}{\delta},\ "
        rf"\frac{{8\,{VC}}}{{\varepsilon}}\log_2\frac{{13}}{{\varepsilon}}\right)",
        source="Blumer, Ehrenfeucht, Haussler and Warmuth 1989",
        conditions=(FINITE_VC, _NO_ERROR),
        terms=(UPPER_VC,),
        size=lambda p: (
            np.maximum(4 * np.log2(2 / p.delta), 8 * p.vc_upper * np.log2(13 / p.epsilon)) / p.epsilon
        ),
        default=True,
    ),
    _upper(
        id="ab-consistent",
        name="Anthony–Bartlett",
        formula=rf"n \geq \frac{{4}}{{\varepsilon}}\left({VC}\,"
        r"\log_2\frac{12}{\varepsilon} + \log_2\frac{2}{\delta}\right)",
        source=f"{BOOK}, Theorem 4.8",
        note="The book prints ln where its proof gives log₂.",
        conditions=(FINITE_VC, POSITIVE_VC, _NO_ERROR),
        terms=(UPPER_VC,),
        size=lambda p: 4 / p.epsilon * (p.vc_upper * np.log2(12 / p.epsilon) + np.log2(2 / p.delta)),
    ),
    _upper(
        id="growth-consistent",
        name="Growth function",
        formula=r"2\,\Pi(2n)\,2^{-\varepsilon n/2} \leq \delta,\quad n \geq \frac{8}{\varepsilon}",
        source=f"{BOOK}, Section 4.5",
        conditions=(FINITE_VC, _NO_ERROR),
        terms=(LOG_GROWTH_2N,),
        error=lambda p: np.maximum(8, 2 * (np.log(2 / p.delta) + p.log_growth(2 * p.n)) / LN2) / p.n,
    ),
    _upper(
        id="compression",
        name="Compression",
        formula=r"\varepsilon = 1 - \left(\frac{\delta}{n\binom{n}{s}}\right)^{1/(n-s)}",
        source="Littlestone and Warmuth 1986",
        learners="Only a learner whose answer is fixed by s of its examples, such as the widest-margin line.",
        only_for=lambda p: p.capacity.compression.learner if p.capacity.compression else "",
        conditions=(
            Condition("a learner fixed by s of its examples", lambda p: _kept(p) > 0),
            _NO_ERROR,
            Condition("n > s", lambda p: p.n > _kept(p)),
        ),
        terms=(FormulaTerm("s", _kept),),
        error=_compression_error,
    ),
    _upper(
        id="rectangle",
        name="Rectangle game",
        formula=r"n \geq \frac{4}{\varepsilon}\ln\frac{4}{\delta}",
        source="Blumer et al. 1989; Marques de Sá 2001, Section 2.4",
        learners="Only the tightest rectangle round the positive examples.",
        only_for=lambda p: "the tightest rectangle",
        conditions=(Condition("the class of rectangles", lambda p: p.capacity.tightest_rectangle), _NO_ERROR),
        size=lambda p: 4 / p.epsilon * np.log(4 / p.delta),
        default=True,
    ),
    _upper(
        id="conjunction",
        name="Literal elimination",
        formula=r"n \geq \frac{2d}{\varepsilon}\left(\ln 2d + \ln\frac{1}{\delta}\right)",
        source="Marques de Sá 2001, Section 2.4",
        learners="Only the learner that deletes contradicted literals: those false on a positive example.",
        only_for=lambda p: "the learner that deletes contradicted literals",
        conditions=(Condition("the class of conjunctions", lambda p: _literals(p) > 0), _NO_ERROR),
        terms=(FormulaTerm("d", lambda p: p.capacity.conjunction_variables),),
        size=lambda p: _literals(p) / p.epsilon * np.log(_literals(p) / p.delta),
        default=True,
    ),
    Bound(
        id="optimal-rate",
        name="Best possible rate",
        settings=_SETTINGS,
        direction="statement",
        formula=rf"n = \frac{{c}}{{\varepsilon}}\left({VC} + \ln\frac{{1}}{{\delta}}\right)",
        source="Hanneke 2016",
        learners="Only a majority vote of perfect fits to overlapping parts of the sample, not every fit.",
        note="The factor ln(1/ε) can be dropped, which matches the lower bound. Here c is some constant.",
    ),
    _lower(
        id="blumer-lower",
        name="Blumer et al., lower",
        formula=r"n \geq \max\left(\frac{1-\varepsilon}{\varepsilon}\ln\frac{1}{\delta},\ "
        rf"{VC}\,(1 - 2(\varepsilon(1-\delta) + \delta))\right)",
        source="Blumer, Ehrenfeucht, Haussler and Warmuth 1989",
        conditions=(
            FINITE_LOWER_VC,
            Condition("VCdim ≥ 2", lambda p: p.vc_lower >= 2),
            Condition("ε < ½", lambda p: p.epsilon < 0.5),
        ),
        terms=(LOWER_VC,),
        size=lambda p: np.maximum(
            (p.epsilon - 1) / p.epsilon * np.log(p.delta),
            p.vc_lower * (1 - 2 * (p.epsilon * (1 - p.delta) + p.delta)),
        ),
        largest_error=just_below(0.5),
        default=True,
    ),
    _lower(
        id="ab-lower-consistent",
        name="Anthony–Bartlett, lower",
        formula=rf"n \geq \max\left(\frac{{{VC} - 1}}{{32\,\varepsilon}},\ "
        r"\frac{1}{2\varepsilon}\ln\frac{1}{\delta}\right)",
        source=f"{BOOK}, Theorem 5.3",
        note="The first term counts only for ε < 1/8 and δ < 1/100.",
        conditions=(
            FINITE_LOWER_VC,
            Condition("three or more functions", _has_three_functions),
            Condition("ε < ¾", lambda p: p.epsilon < 0.75),
        ),
        terms=(LOWER_VC,),
        size=lambda p: np.maximum(rare_points(p), one_rare_point(p)),
        largest_error=just_below(0.75),
    ),
)
