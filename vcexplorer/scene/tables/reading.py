"""A reading says just how to take points from a table. Applying one decides nothing."""

from collections.abc import Iterator
from decimal import Decimal
from itertools import repeat
from typing import NamedTuple

from vcexplorer.core.errors import Refusal
from vcexplorer.core.words import listed, plural, quoted
from vcexplorer.geometry.points import MAX_INPUTS
from vcexplorer.scene.scene import Point
from vcexplorer.scene.tables.cells import MISSING, Mark, distinct, label_value, number, some
from vcexplorer.scene.tables.layout import Layout


class Reading(NamedTuple):
    layout: Layout  # the header, and the rows that are points
    inputs: list[int]  # columns, counted from 0
    label: int | None
    positive: str | None  # the label's value that counts as 1; every other counts as 0
    decimal: Mark
    skip_incomplete: bool


class Sample(NamedTuple):
    places: list[tuple[Decimal, ...]]
    labels: list[int]
    input_names: tuple[str, ...]  # each is empty if its column has no name
    label_words: tuple[str, str] | None  # what labels 0 and 1 stand for, unless that is just 0 and 1
    incomplete: dict[int, str]  # by line, what is wrong with each row that gave no point
    note: str  # what was read, in a sentence or two

    @property
    def points(self) -> tuple[Point, ...]:
        return tuple(Point((*place, label)) for place, label in zip(self.places, self.labels, strict=True))


def apply(reading: Reading) -> Sample:
    layout, inputs, label = reading.layout, reading.inputs, reading.label
    if not 1 <= len(inputs) <= MAX_INPUTS:
        raise Refusal(f"choose from 1 to {MAX_INPUTS} columns as inputs, not {len(inputs)}")
    width, lines = len(layout.names), [row.line for row in layout.rows]
    faults = {
        row.line: f"line {row.line} has more columns than the rest: {quoted(' | '.join(row.cells))}"
        for row in layout.rows
        if any(row.cells[width:])
    }
    found = zip(*[_numbers(reading, column, faults) for column in inputs], strict=True)
    places, cells = [], []
    for line, place, cell in zip(
        lines, found, repeat("0") if label is None else layout.columns[label], strict=False
    ):
        if MISSING.fullmatch(cell):
            faults.setdefault(line, f"line {line} has no label")
        elif line not in faults:
            places.append(place)
            cells.append(cell)
    incomplete = dict(sorted(faults.items()))
    if incomplete and not (reading.skip_incomplete and places):
        raise Refusal(next(iter(incomplete.values())))
    one = None if reading.positive is None else label_value(reading.positive)
    is_one = {cell: int(label_value(cell) == one) for cell in {*cells}}
    words, meaning = _meaning(reading, cells)
    note = f"Read {plural(len(places), 'point')}, with {listed(map(layout.mention, inputs))} as "
    note += "the input" if len(inputs) == 1 else "inputs"
    note += "" if label is None else f" and {layout.mention(label)} as the label"
    if lines := sorted([*incomplete, *(row.line for row in layout.left_out)]):
        note += f", leaving out {'line' if len(lines) == 1 else 'lines'} {some([str(n) for n in lines])}"
    if any("%" in "".join(layout.columns[column]) for column in inputs):
        meaning += " A percentage is read as a share, so 5% is 0.05."
    names = tuple(layout.names[column] for column in inputs)
    return Sample(places, [is_one[cell] for cell in cells], names, words, incomplete, f"{note}.{meaning}")


def _numbers(reading: Reading, column: int, faults: dict[int, str]) -> Iterator[Decimal]:
    """Each row's number in a column. Where there is none, it gives 0 and notes the fault under the line."""
    layout, mark = reading.layout, reading.decimal
    for row, cell in zip(layout.rows, layout.columns[column], strict=True):
        try:
            yield number(cell, mark)
        except Refusal as error:
            cause = f": {error}" if cell else f" has no value for {layout.mention(column)}"
            faults.setdefault(row.line, f"line {row.line}{cause}")
            yield Decimal(0)


def _meaning(reading: Reading, cells: list[str]) -> tuple[tuple[str, str] | None, str]:
    """The words for labels 0 and 1, and a sentence that says so."""
    if reading.label is None:
        return None, " There is no column of labels, so every label is 0."
    values = distinct(cells)
    if reading.positive is None:
        return None, " Every label is 0."
    one = label_value(reading.positive)
    if one == 1 and {*values} <= {0, 1}:
        return None, ""
    word, rest = values.get(one, reading.positive), [cell for value, cell in values.items() if value != one]
    zero = f" and {quoted(rest[0]) if len(rest) == 1 else 'the rest'} became label 0" if rest else ""
    return (rest[0] if len(rest) == 1 else f"not {word}", word), f" {quoted(word)} became label 1{zero}."
