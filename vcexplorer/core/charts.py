"""What a plot shows, as plain data. The window draws a chart, and export reads its numbers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np

from vcexplorer.core.words import point_name

Values: TypeAlias = Sequence[float] | np.ndarray
# Names of the theme's colours; the theme decides what they look like.
Colour: TypeAlias = Literal[
    "ink", "muted", "control", "blue", "orange", "green", "purple", "gold", "teal", "violet"
]
Stroke: TypeAlias = Literal["solid", "dashed", "dotted", "dash-dot", "none"]
Marker: TypeAlias = Literal["none", "disc", "square", "triangle", "diamond"]


class Table(NamedTuple):
    """Rows of text and numbers for a spreadsheet."""

    header: Sequence[str]
    rows: Sequence[Sequence[Any]]


@dataclass(frozen=True)
class Axis:
    """An axis. Values on a "log" axis are given as they are, and on an "exponent" axis as their log10,
    which lets them pass the range of a float. Without limits the axis fits the data."""

    label: str
    scale: Literal["linear", "log", "exponent", "percent"] = "linear"
    limits: tuple[float, float] | None = None
    whole: bool = False  # ticks at whole numbers only


@dataclass(frozen=True)
class Series:
    """A curve or a set of marks. NaN leaves a gap. A series with no name stays out of the legend."""

    name: str
    x: Values
    y: Values
    colour: Colour = "blue"
    stroke: Stroke = "solid"
    marker: Marker = "none"
    old: bool = False  # being recomputed, and drawn faded
    advanced: bool = False  # Experiments keeps it behind "More curves"
    id: str = ""  # by which a step of a lesson asks for it
    reading: str = ""  # its value at the chart's rule, which the legend gives after its name

    @property
    def legend(self) -> str:
        return f"{self.name}: {self.reading}" if self.reading else self.name


@dataclass(frozen=True)
class Band:
    """The shaded area between two curves."""

    name: str
    x: Values
    low: Values
    high: Values
    colour: Colour = "blue"
    id: str = ""


@dataclass(frozen=True)
class Bars:
    """A histogram or bar chart, with one more edge than heights."""

    name: str
    edges: Values
    heights: Values
    colour: Colour = "blue"


@dataclass(frozen=True)
class Rule:
    """A labelled line across the plot at one value of x, or of y if it is level."""

    label: str
    at: float
    level: bool = False
    colour: Colour = "ink"
    draggable: bool = False


@dataclass(frozen=True)
class Chart:
    x: Axis
    y: Axis
    series: Sequence[Series] = ()
    bands: Sequence[Band] = ()
    bars: Sequence[Bars] = ()
    rules: Sequence[Rule] = ()
    message: str = ""  # shown across the plot, to say why it is empty

    def table(self) -> Table:
        """Every plotted number, a row to a value."""
        curves = [(series.legend, series.x, series.y) for series in self.series]
        for band in self.bands:
            curves += [(f"{band.name} (low)", band.x, band.low), (f"{band.name} (high)", band.x, band.high)]
        curves += [(f"{bars.name} (from)", bars.edges[:-1], bars.heights) for bars in self.bars]
        header = [f"log10 {a.label}" if a.scale == "exponent" else a.label for a in (self.x, self.y)]
        rows = [
            (name, float(x), float(y))
            for name, xs, ys in curves
            for x, y in zip(xs, ys, strict=True)
            if np.isfinite(y)
        ]
        return Table(["series", *header], rows)


class BitRow(NamedTuple):
    bits: str
    name: str = ""
    label: int | None = None
    wrong: bool = False
    lit: bool = False  # this step is about it


@dataclass(frozen=True)
class Bits:
    """Strings of 0 and 1, one under another, with rows of weights beneath their columns."""

    columns: Sequence[str]
    rows: Sequence[BitRow]
    weights: Mapping[str, Sequence[str]] = field(default_factory=dict)
    column: int | None = None  # the one that this step is about
    key: str = ""

    def table(self) -> Table:
        rows: list[Sequence[object]] = [
            (row.name, *map(int, row.bits), "" if row.label is None else row.label, int(row.wrong))
            for row in self.rows
        ]
        rows += [
            (name, *(int(value.replace("−", "-")) for value in values), "", "")
            for name, values in self.weights.items()
        ]
        return Table(["row", *self.columns, "label", "wrong"], rows)


class ProofLine(NamedTuple):
    reason: str
    latex: str
    text: str  # its size, as it is shown
    log10: float | None = None  # of its size, if that is not 0
    estimated: bool = True


class ProofChain(NamedTuple):
    """A chain of inequalities, with the size of each line."""

    lines: Sequence[ProofLine]
    shown: int | None = None  # how many lines have been reached, if they appear one by one

    @property
    def visible(self) -> Sequence[ProofLine]:
        return self.lines[: self.shown]

    def up_to(self, count: int) -> "ProofChain":
        return self._replace(shown=count)

    def table(self) -> Table:
        rows = [(line.reason, line.latex, line.text, int(line.estimated)) for line in self.visible]
        return Table(["reason", "formula", "size", "estimated"], rows)


@dataclass(frozen=True, eq=False)
class Globe:
    """The sphere of a perceptron's weights, which a great circle for each point cuts into cells."""

    normals: np.ndarray  # a row for each point, towards the weights that give it label 1
    cells: Sequence[int]  # their labellings, as masks
    chosen: int  # the points' own labelling, which may have no cell

    @property
    def split(self) -> set[int]:
        """The halves of the cells that the last circle runs through."""
        last, cells = (1 << len(self.normals)) >> 1, set(self.cells)
        return {mask for mask in cells if last and mask ^ last in cells}

    def table(self) -> Table:
        points, split = range(len(self.normals)), self.split
        rows = [[*(mask >> i & 1 for i in points), int(mask in split)] for mask in self.cells]
        return Table([*map(point_name, points), "just split"], rows)


class Panel(NamedTuple):
    """A chart, a table of bits, a proof or a globe, with its title and a sentence on how to read it.

    `picks` says what a click on the chart chooses: a size if it is "n", and a run if it is a measure's id.
    """

    title: str
    content: Chart | Bits | ProofChain | Globe
    note: str = ""
    picks: str = ""

    @property
    def chart(self) -> Chart:
        assert isinstance(self.content, Chart)
        return self.content
