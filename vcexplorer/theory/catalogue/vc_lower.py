"""Lower bounds on the VC dimension of a net, and the guides and statements that are listed after them."""

from functools import partial

import numpy as np

from vcexplorer.theory.catalogue.common import BOOK, NET, THRESHOLD_NET, VC, WEIGHTS, counted
from vcexplorer.theory.catalogue.vc_dimension import (
    HIDDEN,
    INPUTS,
    LAYERS,
    SEVERAL,
    SIGMOID,
    STEP_LIKE,
    TWO_LAYERS,
)
from vcexplorer.theory.counts import regions
from vcexplorer.theory.logcounts import Numbers, log_sauer
from vcexplorer.theory.problem import Problem
from vcexplorer.theory.record import Bound, Condition

_ALSO_SIGMOID = "It holds for sigmoid units and for deeper nets too."
_REAL = Condition("real inputs", lambda p: not p.net.input_range)
_THREE_INPUTS = Condition("d ≥ 3", lambda p: p.net.inputs >= 3)


def _superlinear(p: Problem) -> Numbers:
    used = np.minimum(p.net.hidden, np.floor(np.exp2(np.minimum(p.net.inputs / 2 - 2, 60))))
    return p.net.inputs * used / 8 * np.log2(used / 4) + (p.net.hidden - used)


def _shattered(p: Problem) -> Numbers:
    """The most points that a smaller net is known to shatter, and one more for each further unit."""
    best: Numbers = 0.0
    for known in p.known:
        assert known.architecture
        extra = p.net.hidden - known.architecture.hidden
        inside = (p.net.inputs >= known.architecture.inputs) & (extra >= 0)
        best = np.maximum(best, np.where(inside, known.vc.lower + extra, 0))
    return best


_lower = partial(Bound, settings=("vc",), direction="lower", note=_ALSO_SIGMOID)
_guide = partial(Bound, settings=("vc",), direction="guide")
_statement = partial(Bound, settings=("vc",), direction="statement")

BOUNDS = (
    _lower(
        id="vc-one-unit",
        name="One unit",
        formula=rf"{VC} \geq d + 1",
        source="Cover 1965",
        note="On finitely many points, any net here can act as a single perceptron.",
        conditions=(NET,),
        terms=(INPUTS,),
        value=lambda p: p.net.inputs + 1,
    ),
    _lower(
        id="vc-polygon",
        name="Polygon and centre",
        formula=rf"{VC} \geq 2k + 2",
        source="A regular polygon of 2k + 1 points and its centre are shattered",
        reason="With k units, a regular polygon of 2k + 1 points and its centre are shattered.",
        conditions=(STEP_LIKE, _REAL, SEVERAL, Condition("d ≥ 2", lambda p: p.net.inputs >= 2)),
        terms=(HIDDEN,),
        value=lambda p: 2 * p.net.hidden + 2,
    ),
    _lower(
        id="vc-slabs",
        name="Thin slabs",
        formula=rf"{VC} \geq 2d\lfloor k/2\rfloor + 1 + (k \ \mathrm{{mod}}\ 2)",
        source="Baum 1988",
        reason="Each pair of units makes a thin slab through d points (Baum 1988).",
        note=f"Two units make a thin slab through d points, and a spare unit adds a point. {_ALSO_SIGMOID}",
        conditions=(STEP_LIKE, _REAL, SEVERAL),
        terms=(INPUTS, HIDDEN),
        value=lambda p: 2 * p.net.inputs * (p.net.hidden // 2) + 1 + p.net.hidden % 2,
        default=True,
    ),
    _lower(
        id="vc-packing",
        name="Packed corners",
        formula=rf"{VC} \geq dk + 1",
        source=f"{BOOK}, Theorem 6.2",
        conditions=(
            STEP_LIKE,
            _THREE_INPUTS,
            Condition(
                "k ≤ 2^(d+1) / (d² + d + 2)",
                lambda p: p.net.hidden * (p.net.inputs**2 + p.net.inputs + 2) <= np.exp2(p.net.inputs + 1.0),
            ),
        ),
        terms=(INPUTS, HIDDEN),
        value=lambda p: p.net.inputs * p.net.hidden + 1,
    ),
    _lower(
        id="vc-superlinear",
        name="Sakurai",
        formula=rf"{VC} \geq \frac{{dk}}{{8}}\log_2\frac{{k}}{{4}},\quad k \leq 2^{{d/2 - 2}}",
        source=f"Sakurai 1993; {BOOK}, Theorem 6.4",
        note=f"Each unit past the limit on k adds one point. {_ALSO_SIGMOID}",
        conditions=(
            STEP_LIKE,
            _REAL,
            Condition("d ≥ 9 and k ≥ 5", lambda p: (p.net.inputs >= 9) & (p.net.hidden >= 5)),
        ),
        terms=(INPUTS, HIDDEN),
        value=_superlinear,
    ),
    _lower(
        id="vc-shattered",
        name="Points shattered here",
        formula=rf"\Pi(n) = 2^n \Rightarrow {VC} \geq n",
        source="Point sets that this program shatters",
        reason="A search found a shattered set, and any further hidden unit adds a point to it.",
        note=f"Each further hidden unit adds at least one point. {_ALSO_SIGMOID}",
        conditions=(STEP_LIKE, _REAL, Condition("d ≥ 2 and k ≥ 2", lambda p: _shattered(p) > 0)),
        terms=(INPUTS, HIDDEN),
        value=_shattered,
        default=True,
    ),
    _guide(
        id="regions",
        name="Regions R(k, d)",
        formula=r"R(k,d) = \sum_{i \leq d}\binom{k}{i}",
        source="Mirchandani and Cao 1989",
        note="It counts regions, which the output unit cannot label freely, and is no lower bound: "
        "at d = 5 and k = 10 it is 638, yet VCdim ≤ 408.",
        conditions=(THRESHOLD_NET, TWO_LAYERS),
        terms=(INPUTS, HIDDEN),
        value=lambda p: counted(regions, log_sauer, p.net.hidden, p.net.inputs),
        default=True,
    ),
    _guide(
        id="vc-some-net",
        name="Some net of this size",
        formula=rf"{VC} \geq \lfloor L/2\rfloor\lfloor W/2\rfloor",
        source=f"{BOOK}, Theorem 8.9",
        note="Some net with L layers and W weights reaches this, though perhaps not this one.",
        conditions=(
            SIGMOID,
            _REAL,
            Condition("W ≥ 10L − 14", lambda p: p.net.weights >= 10 * p.net.layers - 14),
        ),
        terms=(WEIGHTS, LAYERS),
        value=lambda p: (p.net.layers // 2) * (p.net.weights // 2),
    ),
    _statement(
        id="vc-piecewise-rate",
        name="Piecewise, any shape",
        formula=rf"{VC} = O(W(W + ul\log_2 p))",
        source=f"{BOOK}, Theorem 8.7",
        note="A rate with unknown constants.",
    ),
    _statement(
        id="vc-look-alike",
        name="A sigmoid look-alike",
        formula=r"s(t) = \frac{1}{1 + e^{-t}} + c\,t^3 e^{-t^2}\sin t \ \Rightarrow\ " rf"{VC} = \infty",
        source=f"{BOOK}, Theorem 7.1 and Lemma 7.2",
        note="Two such units on one input can compute the sign of sin(ax), which shatters 1, 2, 4, 8, …",
    ),
)
