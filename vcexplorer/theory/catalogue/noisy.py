"""Any labels: the true error given the training error, the gap between them, and the excess over the best."""

from functools import partial

import numpy as np

from vcexplorer.theory import hypergeometric
from vcexplorer.theory.catalogue.common import (
    BOOK,
    COIN,
    FINITE_CLASS,
    FINITE_LOWER_VC,
    FINITE_VC,
    LOG_GROWTH_2N,
    LOG_SIZE,
    LOWER_VC,
    NET,
    POSITIVE_VC,
    THRESHOLD_NET,
    TRAIN_ER,
    TRAIN_ERROR,
    UNITS,
    UPPER_VC,
    VC,
    WEIGHTS,
    coin_tosses,
)
from vcexplorer.theory.logcounts import Numbers, log_exponential
from vcexplorer.theory.problem import Problem
from vcexplorer.theory.record import Bound, Condition, FormulaTerm

_ALL_AT_ONCE = "Every member of the class at once, so any learner that picks one."
_MINIMISER = "Any learner that picks a member of the class with the least training error."
_COURSE = "as in Abu-Mostafa's course Learning From Data"
_ABOVE_TRAINING = Condition("ε above the training error", lambda p: p.epsilon > p.train_error)


def _log_union(p: Problem, factor: int, n: Numbers) -> Numbers:
    """ln(factor·Π(n)/δ)."""
    return np.log(factor / p.delta) + p.log_growth(n)


def _vc_root(p: Problem) -> Numbers:
    """√(ln(4Π(2n)/δ)/n), with (2en/VCdim)^VCdim for Π(2n)."""
    return np.sqrt((log_exponential(2 * p.n, p.vc_upper) + np.log(4 / p.delta)) / p.n)


def _rademacher(p: Problem) -> Numbers:
    complexity = np.sqrt(2 * (np.log(2 * p.n) + p.log_growth(p.n)) / p.n)
    return complexity + np.sqrt(-2 * np.log(p.delta) / p.n) + 1 / p.n


def _relative(p: Problem) -> Numbers:
    spread = _log_union(p, 4, 2 * p.n) / p.n
    return p.train_error + 2 * spread * (1 + np.sqrt(1 + p.train_error / spread))


def _log_nets(p: Problem) -> Numbers:
    """ln (2uen/W)^W, which bounds a net's labellings of 2n points."""
    return log_exponential(2 * p.n, p.net.weights, p.net.units)


def _baum_haussler(p: Problem) -> Numbers:
    for_confidence = 16 * (np.log(8 / p.delta) + _log_nets(p))
    return np.maximum(32 * p.net.weights * np.log(32 * p.net.units / p.epsilon), for_confidence) / p.epsilon


def biased_coins(p: Problem) -> Numbers:
    """The examples needed when each point of a shattered set is a coin; 0 unless ε and δ are below 1/64."""
    return np.where((p.epsilon < 1 / 64) & (p.delta < 1 / 64), p.vc_lower / (320 * p.epsilon**2), 0)


_on_gap = partial(Bound, settings=("gap",), direction="upper", learners=_ALL_AT_ONCE)
_on_error = partial(Bound, settings=("error",), direction="upper", learners=_ALL_AT_ONCE, default=True)
_on_excess = partial(Bound, settings=("excess",), direction="upper", learners=_MINIMISER, default=True)

BOUNDS = (
    _on_gap(
        id="hoeffding",
        name="Hoeffding",
        formula=r"\varepsilon = \sqrt{\frac{1}{2n}\ln\frac{2|H|}{\delta}}",
        source=f"{BOOK}, Theorem 2.3",
        conditions=(FINITE_CLASS,),
        terms=(LOG_SIZE,),
        error=lambda p: np.sqrt((p.log_size + np.log(2 / p.delta)) / (2 * p.n)),
        default=True,
    ),
    _on_gap(
        id="vc",
        name="Vapnik–Chervonenkis",
        formula=r"\varepsilon = \sqrt{\frac{8}{n}\ln\frac{4\,\Pi(2n)}{\delta}}",
        source=f"Vapnik and Chervonenkis 1971; {BOOK}, Theorem 4.3",
        conditions=(FINITE_VC,),
        terms=(LOG_GROWTH_2N,),
        error=lambda p: np.sqrt(8 / p.n * _log_union(p, 4, 2 * p.n)),
        default=True,
    ),
    _on_gap(
        id="vapnik",
        name="Vapnik",
        formula=rf"\varepsilon = \sqrt{{\frac{{1}}{{n}}\left({VC}\left(\ln\frac{{2n}}{{{VC}}} + 1\right)"
        r" + \ln\frac{4}{\delta}\right)} + \frac{1}{n}",
        source="Vapnik 1998",
        note="The training error plus this ε is called the guaranteed risk. Many texts drop the last term.",
        conditions=(FINITE_VC, POSITIVE_VC, Condition("n ≥ VCdim", lambda p: p.n >= p.vc_upper)),
        terms=(UPPER_VC,),
        error=lambda p: _vc_root(p) + 1 / p.n,
        default=True,
    ),
    _on_gap(
        id="rademacher",
        name="Rademacher penalty",
        formula=r"\varepsilon = \sqrt{\frac{2\ln(2n\,\Pi(n))}{n}} + \sqrt{\frac{2}{n}\ln\frac{1}{\delta}}"
        r" + \frac{1}{n}",
        source=f"The Rademacher penalty bound, {_COURSE}",
        conditions=(FINITE_VC,),
        terms=(FormulaTerm("ln Π(n)", lambda p: p.log_growth(p.n)),),
        error=_rademacher,
    ),
    _on_gap(
        id="parrondo",
        name="Parrondo–Van den Broeck",
        formula=r"\varepsilon = \frac{1 + \sqrt{1 + nL}}{n},\quad L = \ln\frac{6\,\Pi(2n)}{\delta}",
        source=f"Parrondo and Van den Broeck 1993, {_COURSE}",
        conditions=(FINITE_VC,),
        terms=(LOG_GROWTH_2N,),
        error=lambda p: (1 + np.sqrt(1 + p.n * _log_union(p, 6, 2 * p.n))) / p.n,
    ),
    _on_gap(
        id="devroye",
        name="Devroye",
        formula=r"\varepsilon = \frac{2 + \sqrt{4 + (2n-4)L}}{2n-4},\quad L = \ln\frac{4\,\Pi(n^2)}{\delta}",
        source=f"Devroye 1982, {_COURSE}",
        conditions=(FINITE_VC, Condition("n > 2", lambda p: p.n > 2)),
        terms=(FormulaTerm("ln Π(n²)", lambda p: p.log_growth(p.n**2)),),
        error=lambda p: (2 + np.sqrt(4 + (2 * p.n - 4) * _log_union(p, 4, p.n**2))) / (2 * p.n - 4),
        default=True,
    ),
    _on_error(
        id="relative",
        name="Relative deviation",
        formula=rf"\varepsilon = {TRAIN_ER} + 2E\left(1 + \sqrt{{1 + {TRAIN_ER}/E}}\right),\quad "
        r"E = \frac{1}{n}\ln\frac{4\,\Pi(2n)}{\delta}",
        source=f"{BOOK}, equation 5.11",
        conditions=(FINITE_VC, _ABOVE_TRAINING),
        terms=(TRAIN_ERROR, LOG_GROWTH_2N),
        error=_relative,
    ),
    _on_error(
        id="hypergeometric",
        name="Hypergeometric",
        settings=("consistent", "error"),
        formula=rf"\varepsilon = \frac{{\max(1,\ K-1-e)}}{{4n}},\quad e = \lfloor n\,{TRAIN_ER}\rfloor"
        "\n"
        r"K \text{ least with } \sum_{i \leq e}\frac{\binom{K}{i}\binom{5n-K}{n-i}}{\binom{5n}{n}}"
        r" \leq \frac{\delta}{4\,\Pi(5n)}",
        source="Leboeuf, LeBlanc and Marchand 2021",
        note="It does not fall steadily with n. With no training error the best value up to n is given; "
        "otherwise a size that passes where one example fewer fails.",
        conditions=(FINITE_VC, _ABOVE_TRAINING),
        terms=(TRAIN_ERROR, FormulaTerm("ln Π(5n)", lambda p: p.log_growth(5 * p.n))),
        size=hypergeometric.size,
        rounded=True,
        error=hypergeometric.error,
        risk=hypergeometric.risk,
    ),
    _on_error(
        id="baum-haussler",
        name="Baum–Haussler",
        formula=r"n \geq \frac{32\,W}{\varepsilon}\ln\frac{32\,u}{\varepsilon},\quad "
        r"8\left(\frac{2uen}{W}\right)^W e^{-\varepsilon n/16} \leq \delta",
        source="Baum and Haussler 1989",
        learners="Any learner that finds weights with a training error of at most ε/2.",
        note="The first size fixes its own δ, and is raised if that is not small enough.",
        conditions=(
            THRESHOLD_NET,
            Condition("a training error of at most ε/2", lambda p: p.train_error <= p.epsilon / 2),
            Condition("ε ≤ ½", lambda p: p.epsilon <= 0.5),
        ),
        terms=(
            WEIGHTS,
            UNITS,
            FormulaTerm("its own δ", lambda p: 8 * np.exp(_log_nets(p) - p.epsilon * p.n / 16)),
        ),
        size=_baum_haussler,
        implicit=True,
        largest_error=0.5,
    ),
    Bound(
        id="rule-of-thumb",
        name="Rule of thumb",
        settings=("consistent", "error"),
        direction="guide",
        formula=r"n \approx \frac{W}{\varepsilon}",
        source="Marques de Sá 2001, Section 6.1",
        note="Not a theorem: it promises nothing.",
        conditions=(NET,),
        terms=(WEIGHTS,),
        size=lambda p: p.net.weights / p.epsilon,
    ),
    _on_excess(
        id="finite-erm",
        name="Finite class",
        formula=r"n \geq \frac{2}{\varepsilon^2}\ln\frac{2|H|}{\delta}",
        source=f"{BOOK}, Theorems 2.4 and 2.5",
        conditions=(FINITE_CLASS,),
        terms=(LOG_SIZE,),
        size=lambda p: 2 / p.epsilon**2 * (p.log_size + np.log(2 / p.delta)),
    ),
    _on_excess(
        id="ab-erm",
        name="Anthony–Bartlett",
        formula=rf"n \geq \frac{{64}}{{\varepsilon^2}}\left(2\,{VC}\,"
        r"\ln\frac{12}{\varepsilon} + \ln\frac{4}{\delta}\right)"
        "\n"
        rf"\varepsilon = \sqrt{{\frac{{32}}{{n}}\left({VC}\,\ln\frac{{2en}}{{{VC}}}"
        r" + \ln\frac{4}{\delta}\right)}",
        source=f"{BOOK}, Theorem 4.2",
        note="The theorem has a formula for each direction, and that for n is the looser.",
        conditions=(FINITE_VC, POSITIVE_VC, Condition("n ≥ VCdim/2", lambda p: 2 * p.n >= p.vc_upper)),
        terms=(UPPER_VC,),
        size=lambda p: 64 / p.epsilon**2 * (2 * p.vc_upper * np.log(12 / p.epsilon) + np.log(4 / p.delta)),
        error=lambda p: np.sqrt(32) * _vc_root(p),
    ),
    Bound(
        id="erm-rate",
        name="Best possible rate",
        settings=("excess",),
        direction="statement",
        formula=rf"n = \frac{{c}}{{\varepsilon^2}}\left({VC} + \ln\frac{{1}}{{\delta}}\right)",
        source=f"{BOOK}, Theorem 4.10",
        learners=_MINIMISER,
        note="The factor ln(1/ε) can be dropped, which matches the lower bound. The constant c is not given.",
    ),
    Bound(
        id="ab-lower",
        name="Anthony–Bartlett, lower",
        settings=("excess",),
        direction="lower",
        formula=rf"n \geq \max\left(\frac{{{VC}}}{{320\,\varepsilon^2}},\ {COIN}\right)",
        source=f"{BOOK}, Theorem 5.2",
        learners="Every learner, on the worst distribution.",
        note="The first term counts only for ε and δ below 1/64.",
        conditions=(
            FINITE_LOWER_VC,
            Condition("two or more functions", lambda p: p.vc_lower >= 1),
            Condition("δ < ¼", lambda p: p.delta < 0.25),
        ),
        terms=(LOWER_VC,),
        size=lambda p: np.maximum(biased_coins(p), coin_tosses(p)),
        default=True,
    ),
)
