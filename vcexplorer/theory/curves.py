"""The bounds on one question as curves against one of its numbers."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import cycle
from typing import Any, Literal, TypeAlias

import numpy as np

from vcexplorer.core.charts import Axis, Band, Chart, Colour, Rule, Series, Stroke, Table
from vcexplorer.core.numbers import short, whole_bound
from vcexplorer.theory.bounds import BOUNDS, bounds_for
from vcexplorer.theory.functions import FAMILIES
from vcexplorer.theory.networks import family_capacity
from vcexplorer.theory.presets import bare_capacity
from vcexplorer.theory.problem import Problem
from vcexplorer.theory.question import Question
from vcexplorer.theory.record import LEAST_ERROR, LEAST_RISK, Bound, Direction
from vcexplorer.theory.settings import SETTINGS

Variable: TypeAlias = Literal["epsilon", "n", "delta", "vc", "hidden", "inputs", "margin", "norm"]
# The noun and the symbol of each.
VARIABLES: dict[Variable, tuple[str, str]] = {
    "epsilon": ("accuracy", "ε"),
    "n": ("examples", "n"),
    "delta": ("chance of failure", "δ"),
    "vc": ("VC dimension", "VCdim"),
    "hidden": ("hidden units", "k"),
    "inputs": ("inputs", "d"),
    "margin": ("margin", "γ"),
    "norm": ("size of weights", "V"),
}
_SHAPE = ("hidden", "inputs", "norm")
# Curves pass through round numbers, which the readout under the pointer then shows.
_FINE = (1, 1.1, 1.2, 1.3, 1.4, 1.5, 1.6, 1.8, 2, 2.2, 2.5, 2.8, 3, 3.5, 4, 4.5, 5, 5.5, 6, 7, 8, 9)
_COARSE = (1, 1.5, 2, 3, 4, 5, 7)
_PRECISION = 1e-4
_SILENT = "No chosen bound says anything in this range."
_STYLES: dict[str, list[tuple[Colour, Stroke]]] = {
    "upper": [
        ("blue", "solid"),
        ("green", "dash-dot"),
        ("purple", "solid"),
        ("ink", "dash-dot"),
        ("gold", "solid"),
        ("teal", "dotted"),
        ("muted", "solid"),
    ],
    "lower": [(colour, "dashed") for colour in ("orange", "gold", "ink", "purple", "teal", "muted")],
    "guide": [("muted", "dotted"), ("ink", "dotted")],
}


def variables(question: Question) -> list[Variable]:
    """What the question can be plotted against, the most natural first."""
    setting, problem = question.setting, question.problem
    order = (
        ("epsilon", "delta")
        if question.ask == "n"
        else ("n", "delta" if question.ask == "epsilon" else "epsilon")
    )
    given = order if setting.kind == "sample" else ()
    if setting.real:
        shape = FAMILIES[problem.functions.family].fields
    elif given and problem.capacity == bare_capacity(problem.capacity.vc.upper):
        shape = ("vc",)
    else:
        shape = ("hidden", "inputs") if problem.capacity.architecture else ()
    return [name for each in (*given, *setting.numbers, *shape) for name in VARIABLES if name == each]


def value_of(question: Question, variable: Variable) -> float:
    problem = question.problem
    if variable == "vc":
        return problem.capacity.vc.upper
    shaped = problem.functions if question.setting.real else problem.capacity.architecture
    return getattr(shaped if variable in _SHAPE else problem, variable)


def _moved(question: Question, variable: Variable, values: Any) -> Problem:
    problem, change = question.problem, {variable: values}
    if variable == "vc":
        return replace(problem, capacity=bare_capacity(values))
    if variable not in _SHAPE:
        return replace(problem, **change)
    if question.setting.real:
        return replace(problem, functions=replace(problem.functions, **change))
    return replace(problem, capacity=family_capacity(replace(problem.net, **change), problem.known))


def axis_label(question: Question, variable: Variable) -> str:
    noun, symbol = VARIABLES[variable]
    noun = question.setting.epsilon_name if variable == "epsilon" else noun
    return noun if variable == "vc" else f"{noun} {symbol}"


def _axis(question: Question, variable: Variable) -> Axis:
    """A range that holds the present value, and changes seldom so that it stays still under a drag."""
    value, setting = value_of(question, variable), question.setting
    label = axis_label(question, variable)
    if variable == "vc" and value <= 50:
        return Axis(label, "linear", (1, 20 if value <= 20 else 50), whole=True)
    if variable == "vc":
        return Axis(label, "log", (1, 10_000 if value <= 10_000 else 1e9))
    if variable in ("hidden", "inputs"):
        few = value <= 20 and not setting.real
        return Axis(label, "linear", (1, 20), whole=True) if few else Axis(label, "log", (1, 10_000))
    if variable == "norm":
        return Axis(label, "log", (0.1, 1000))
    if variable == "n":
        # Long enough for the curves to come down from 1.
        wanted = (
            (1e10 if setting.kind == "sample" else 1) if setting.real else 1e3 * question.problem.vc_upper
        )
        top = next((top for top in (1e6, 1e9, 1e12) if top >= max(value, wanted)), 1e15)
        return Axis(label, "log", (1 if value < 10 else 10, top))
    lows = (1e-6, 1e-9) if variable == "delta" else (1e-3, 1e-6, 1e-9)
    low = next((low for low in lows if low <= value), value)
    return Axis(label, "log", (low, 1.0 if variable == "margin" else 0.49 if value <= 0.49 else 0.999))


@lru_cache(maxsize=32)
def _grid(axis: Axis, whole: bool) -> np.ndarray:
    assert axis.limits
    low, high = axis.limits
    if axis.whole:
        return np.arange(low, high + 1.0)
    decades = range(math.floor(math.log10(low)), math.ceil(math.log10(high)))
    stops = (float(f"{m}e{decade}") for decade in decades for m in (_FINE if len(decades) <= 5 else _COARSE))
    return np.array([*(x for x in stops if low <= x < high and (x.is_integer() or not whole)), high])


@lru_cache(maxsize=8)
def _sweep(question: Question, variable: Variable, axis: Axis) -> tuple[np.ndarray, Problem]:
    xs = _grid(axis, whole=variable in ("n", "vc", "hidden", "inputs"))
    return xs, replace(_moved(question, variable, xs), precision=_PRECISION)


@lru_cache(maxsize=64)
def _curve(question: Question, variable: Variable, axis: Axis, bound: Bound) -> np.ndarray:
    xs, problem = _sweep(question, variable, axis)
    return _drawable(question, np.broadcast_to(question.evaluate(bound, problem), xs.shape))


def _drawable(question: Question, ys: np.ndarray) -> np.ndarray:
    """Leave a gap wherever a bound is vacuous. A δ falls so steeply that its curve must start from 1."""
    if question.unknown == "delta":
        return np.maximum(ys, LEAST_RISK)
    top = 1 if question.unknown == "epsilon" else 1e300
    return np.where((ys > LEAST_ERROR) & (ys < top), ys, np.nan)


def _theorems(question: Question) -> list[str]:
    """The ids of the bounds that can narrow the band. A question with no lower bound has no band."""
    bounds = [each for each in bounds_for(question.setting.id) if each.direction in ("upper", "lower")]
    return [each.id for each in bounds] if any(each.direction == "lower" for each in bounds) else []


def chart(
    question: Question,
    variable: Variable,
    shown: Sequence[str],
    *,
    names: Mapping[str, str] | None = None,
) -> Chart:
    """The bounds `shown`, a rule at the present value, and the band between the best on each side.

    The band comes from every theorem on the question, shown or not, as the headline does.
    `names` make a plain chart with no band. They replace the names of the bounds.
    """
    axis, value = _axis(question, variable), value_of(question, variable)
    # The curves do not depend on where the rule stands, so dragging it reuses them.
    key = (
        question
        if variable in _SHAPE
        else replace(question, problem=_moved(question, variable, 1 if variable == "vc" else 0.5))
    )
    grid = _sweep(key, variable, axis)[0]
    before, after = grid < value, grid > value
    xs = np.concatenate([grid[before], [value], grid[after]])
    styles = {direction: cycle(each) for direction, each in _STYLES.items()}
    sides: dict[str, list[np.ndarray]] = {direction: [] for direction in _STYLES}
    series, proved = [], []
    along = _moved(question, variable, xs) if question.unknown == "n" and variable not in _SHAPE else None
    for bound in (
        BOUNDS[id] for id in dict.fromkeys((*shown, *(_theorems(question) if names is None else ())))
    ):
        if bound.direction == "statement":
            continue
        # A bound that is not drawn matters only where it lowers the top of the band.
        idle = np.zeros(len(xs), dtype=bool)
        if along and sides["upper"] and bound.id not in shown:
            idle |= bound.exceeds(along, np.fmin.reduce(sides["upper"]))
        if idle.all():
            continue
        here = np.array([None if idle[before.sum()] else question.answer(bound.id).value], dtype=float)
        curve = _curve(key, variable, axis, bound)
        ys = np.concatenate([curve[before], _drawable(question, here), curve[after]])
        if np.isnan(ys).all():
            continue
        sides[bound.direction].append(ys)
        if bound.id in shown:
            answer = question.answer(bound.id)
            figure = "vacuous" if answer.vacuous else answer.text(figures=3, longest=1e9) or "out of range"
            name = (names or {}).get(bound.id, bound.name)
            series.append(Series(name, xs, ys, *next(styles[bound.direction]), id=bound.id, reading=figure))
            proved += [ys] if bound.direction != "guide" else []
    bands = []
    if sides["upper"] and sides["lower"] and names is None:
        low, high = np.fmax.reduce(sides["lower"]), np.fmin.reduce(sides["upper"])
        bands = [Band("left open by theory", xs, low, high, id="open")]
        proved += [low, high]
    symbol = VARIABLES[variable][1]
    height = Axis(question.unknown_label, "log", _height(question, proved, sides["guide"]))
    if variable == "vc" and axis.whole and question.unknown == "n" and proved:
        height = Axis(
            height.label, "linear", (0, 1.05 * np.nanmax(proved))
        )  # so that a straight line shows as one
    return Chart(
        axis,
        height,
        series,
        bands,
        rules=[Rule(f"{symbol} = {short(float(value))}", value, draggable=True)],
        message="" if series or bands else _SILENT if shown else "Tick a bound in the table to plot it.",
    )


def _height(question: Question, proved: list[np.ndarray], guides: list[np.ndarray]) -> tuple[float, float]:
    """Whole decades that hold the theorems. A guide may leave by the top, as R(k, d) soon does."""
    if question.unknown == "delta":
        return 1e-9, 2.0
    if not proved and not guides:
        return (0.001, 1.0) if question.unknown == "epsilon" else (1.0, 1000.0)
    low = math.floor(math.log10(np.nanmin(proved + guides)))
    return 10.0**low, 10.0 ** max(math.ceil(math.log10(np.nanmax(proved or guides))), low + 1)


def network_table(problem: Problem) -> Table:
    """VC bounds by the number of hidden units, as in the table of Marques de Sá 2001."""
    question = Question(SETTINGS["vc"], problem)
    counts = np.unique([*range(1, 13), problem.net.hidden]).astype(float)
    nets = _moved(question, "hidden", counts)
    columns = {"k": counts, "VCdim ≥": nets.vc_lower, "VCdim ≤": nets.vc_upper}
    for title, bound in (("Baum–Haussler", BOUNDS["vc-baum-haussler"]), ("R(k, d)", BOUNDS["regions"])):
        if not bound.unmet(nets):
            columns[title] = question.evaluate(bound, nets)
    sides: tuple[Direction, ...] = ("guide", "lower", "upper", "upper", "guide")
    rows = [
        [whole_bound(float(v), side) if np.isfinite(v) else "" for v, side in zip(row, sides, strict=False)]
        for row in zip(*np.broadcast_arrays(*columns.values()), strict=True)
    ]
    return Table(list(columns), rows)
