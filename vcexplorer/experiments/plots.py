"""The charts that experiments share: curves against n, and the histogram at one n."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from vcexplorer.core.charts import Axis, Bars, Chart, Colour, Marker, Panel, Rule, Series, Stroke
from vcexplorer.core.numbers import brief, grouped, percent
from vcexplorer.core.words import plural
from vcexplorer.experiments.experiment import Curve, Curves, Setup
from vcexplorer.experiments.tally import Tallies, Tally, round_edges

WAITING = "Not measured yet."


def _by_size(curve: Curve, measure: str, figure: Callable[[Tally], object]) -> tuple[np.ndarray, np.ndarray]:
    """The sizes measured so far, and a figure from one measure's tally at each."""
    return np.array(list(curve), float), np.array([figure(at[measure]) for at in curve.values()], float)


def means(
    name: str,
    curve: Curve,
    measure: str,
    colour: Colour = "blue",
    stroke: Stroke = "solid",
    marker: Marker = "disc",
) -> Series:
    sizes, heights = _by_size(curve, measure, lambda tally: tally.mean)
    return Series(name, sizes, heights, colour, stroke, marker, id=measure)


def percentiles(name: str, curve: Curve, measure: str) -> Series:
    sizes, heights = _by_size(curve, measure, lambda tally: tally.p95)
    return Series(name, sizes, heights, "purple", marker="triangle", id=f"{measure}_p95")


def failures(name: str, curve: Curve, measure: str, epsilon: float) -> Series:
    """The share of runs in which a measure is ε or more."""
    sizes, shares = _by_size(curve, measure, lambda tally: tally.reaching(epsilon) / tally.runs)
    return Series(name, sizes, shares, marker="disc", id="failures")


def several(name: str, x: np.ndarray, rows: Sequence[np.ndarray] | np.ndarray, colour: Colour) -> Series:
    """Several curves under one name."""
    gapped = np.column_stack([rows, np.full(len(rows), np.nan)])
    return Series(name, np.tile(np.append(x, x[-1]), len(rows)), gapped.ravel(), colour)


def extra(series: Series) -> Series:
    """A curve that waits behind "More curves"."""
    return replace(series, advanced=True)


def size_grid(setup: Setup) -> np.ndarray:
    """Whole sizes across the plot, close enough together for a smooth curve."""
    low, high = min(setup.sizes[0], setup.n), max(setup.sizes[-1], setup.n)
    return np.unique(np.concatenate([np.geomspace(low, high, 60).round(), setup.sizes]))


def _all_missing(series: Series) -> bool:
    return bool(series.name) and len(series.y) > 0 and bool(np.isnan(series.y).all())


def against_size(
    setup: Setup,
    title: str,
    up: str | Axis,
    measured: Sequence[Series],
    theory: Sequence[Series] = (),
    rules: Sequence[Rule] = (),
    note: str = "",
    log: bool = False,
) -> Panel:
    """Curves against n, on which a click chooses the size.

    `up` is the upright axis, or only its label. Then it fits the measurements and the lowest theory.
    """
    across = [*setup.sizes, setup.n, *(rule.at for rule in rules if not rule.level)]
    # Sizes that bunch at the small end get a logarithmic axis.
    if np.median(setup.sizes) < max(across) / 4:
        x = Axis(f"{setup.experiment.examples} n", "log", (min(across) / 1.1, max(across) * 1.1))
    else:
        x = Axis(f"{setup.experiment.examples} n", limits=(0, max(across) * 1.03), whole=True)
    theory = [replace(one, id=one.id or "theory") for one in theory if np.isfinite(one.y).any()]
    heights = np.concatenate([[rule.at for rule in rules if rule.level], *(series.y for series in measured)])
    lowest = [np.nanmin(series.y) for series in theory]
    series = [*measured, *theory]
    if isinstance(up, Axis):
        y = up
    elif log or setup.log_scale:
        series = [replace(one, y=np.where(np.asarray(one.y) > 0, one.y, np.nan)) for one in series]
        series = [replace(one, name=f"{one.name} = 0") if _all_missing(one) else one for one in series]
        floor = max(min(heights[heights > 0], default=0.1) / 2, 1e-7)
        y = Axis(up, "log", (floor, 1.2 * max(heights.max(initial=0), 1.0 if theory else 2 * floor)))
    else:
        top = max(1.1 * heights.max(initial=0.0), *(min(1.6 * value, 1.05) for value in lowest), 1e-3)
        y = Axis(up, limits=(-0.02 * top, top))
    chosen = Rule(f"n = {grouped(setup.n)}", setup.n, colour="muted", draggable=True)
    return Panel(title, Chart(x, y, series, rules=[*rules, chosen]), note, "n")


def level(setup: Setup, name: str, height: float) -> Series:
    """A constant that curves close in on. Its name goes in the legend, where it covers none of them."""
    sizes = size_grid(setup)
    return Series(name, sizes, np.full(len(sizes), height), "ink", "dotted")


def learning_curve(setup: Setup, curves: Curves, theory: Sequence[Series] = (), note: str = "") -> Panel:
    """The mean, 95th percentile and training error, with each rival learner's mean."""
    curve = curves.get(setup.learner.id, {})
    measured = [
        means("mean true error", curve, "error"),
        percentiles("95th percentile", curve, "error"),
        means("training error", curve, "training_error", "green", marker="none"),
    ]
    # Three curves show at first. A bound is read against the 95th percentile. Without one, the training
    # error tells more, beside a rival or else the level that both errors approach.
    bounded = any(series.stroke == "dashed" for series in theory)
    spare = 2 if bounded else 1
    measured[spare] = extra(measured[spare])
    theory = [
        extra(one) if rank or (setup.rivals and not bounded) else one for rank, one in enumerate(theory)
    ]
    for rival in setup.rivals:
        name, theirs = f"{rival.learner.name.lower()}, mean", curves.get(rival.learner.id, {})
        mean = means(name, theirs, "error", "orange", marker="square")
        measured.append(replace(mean, advanced=bounded, id=rival.learner.id))
    capped = {n: at for n, at in curve.items() if unfinished(at)}
    if capped:
        measured.append(means("some not converged", capped, "error", "ink", "none", "diamond"))
        total = sum(at["error"].runs for at in curve.values())
        stopped = sum(map(unfinished, capped.values()))
        note += f" Not converged, but counted: {grouped(stopped)} of {grouped(total)} runs."
    return against_size(setup, "Learning curve", "error", measured, theory, note=note.strip())


def unfinished(tallies: Tallies) -> int:
    """How many runs stopped before they converged."""
    return int(tallies["unfinished"].total) if "unfinished" in tallies else 0


def size_that_sufficed(setup: Setup, curves: Curves, measure: str = "error") -> str:
    """A sentence on the smallest measured size from which at most δ of the runs failed."""
    curve = curves.get(setup.learner.id, {})
    if len(curve) < len(setup.sizes):
        return WAITING
    sizes, shares = _by_size(curve, measure, lambda tally: tally.reaching(setup["epsilon"]) / tally.runs)
    passing = sizes[sizes > sizes[shares > setup["delta"]].max(initial=0)]
    goal = f"To stay below ε = {brief(setup['epsilon'])} in all but δ = {percent(setup['delta'])} of runs"
    fewest = min(at[measure].runs for at in curve.values())
    where = "here" if fewest == setup.runs else f"in the first {plural(fewest, 'run')}"
    if len(passing):
        return f"{goal}, {plural(int(passing[0]), 'example')} sufficed {where}."
    return f"{goal}, {plural(int(sizes[-1]), 'example')} did not suffice {where}."


def histogram(setup: Setup, chosen: Tallies, measure: str = "error", label: str = "true error") -> Panel:
    """The runs at the chosen n, with ε marked and the share at or beyond it set against δ."""
    title = f"{label.capitalize()} at n = {grouped(setup.n)}"
    if not chosen:
        return Panel(title, Chart(Axis(label), Axis("runs"), message=WAITING))
    tally, epsilon, delta = chosen[measure], setup["epsilon"], setup["delta"]
    # When every run is far below ε, the shape of the runs matters more than the mark.
    worst = float(tally.largest[-1])
    edges = round_edges(min(max(worst, 1.15 * epsilon if worst == 0 or epsilon < 12 * worst else 1e-4), 1))
    # The bin that holds ε is split there, so that the colours agree with the count.
    if edges[-1] > epsilon:
        edges = np.union1d(edges.round(14), [epsilon])
    heights, split = tally.histogram(edges), int(edges.searchsorted(epsilon))
    bars = [Bars("", edges[: split + 1], heights[:split])]
    if split < len(heights):
        bars.append(Bars("", edges[split:], heights[split:], "orange"))
    failed = tally.reaching(epsilon)
    verdict = "within" if failed / tally.runs <= delta else "more than"
    note = (
        f"{grouped(failed)} of {plural(tally.runs, 'run')} failed ({label} ≥ ε): "
        f"{percent(failed / tally.runs)}, {verdict} δ = {percent(delta)}."
    )
    if unfinished(chosen):
        bars.append(Bars("not converged", edges, chosen["_unfinished_error"].histogram(edges), "ink"))
        note += f" Not converged: {grouped(unfinished(chosen))}."
    rules = [Rule("ε", epsilon)] if edges[-1] > epsilon else []
    if setup.run <= len(tally.first):
        rules.append(Rule(f"run {setup.run}", tally.first[setup.run - 1], colour="muted"))
    axes = Axis(label, limits=(0, edges[-1])), Axis("runs", limits=(0, 1.1 * heights.max()), whole=True)
    return Panel(title, Chart(*axes, bars=bars, rules=rules), note, measure)
