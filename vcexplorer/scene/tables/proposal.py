"""The best reading of a table, given what the user has said, and whether it is certain."""

import re
from typing import NamedTuple

from vcexplorer.core.errors import Refusal
from vcexplorer.core.words import plural, quoted
from vcexplorer.geometry.points import MAX_INPUTS
from vcexplorer.scene.tables.cells import Grid, decimal_mark, distinct, label_value, some, usual_positive
from vcexplorer.scene.tables.choices import NONE, Doubt, TableChoices, as_options
from vcexplorer.scene.tables.columns import find_columns
from vcexplorer.scene.tables.datasets import read_arff, read_libsvm
from vcexplorer.scene.tables.delimited import decoded, lines_of, read_delimited
from vcexplorer.scene.tables.layout import Layout, find_layout
from vcexplorer.scene.tables.reading import Reading, Sample, apply
from vcexplorer.scene.tables.workbooks import SIGNATURES, read_workbook

MAX_BYTES = 10_000_000
NOTHING_CHOSEN = TableChoices()


class Proposal(NamedTuple):
    data: bytes | str
    grid: Grid
    choices: TableChoices
    reading: Reading
    doubts: list[Doubt]
    sample: Sample | None  # what the reading gives
    fault: str  # or else why it gives nothing

    @property
    def certain(self) -> bool:
        return self.sample is not None and not self.doubts

    def revised(self, choices: TableChoices) -> "Proposal":
        return propose(self.data, choices, self.grid if choices.sheet == self.choices.sheet else None)


def propose(data: bytes | str, choices: TableChoices = NOTHING_CHOSEN, grid: Grid | None = None) -> Proposal:
    """Refuses only what no choice could mend, and choices that do not fit the table."""
    grid = grid or _read_grid(data, choices.sheet)
    doubts: list[Doubt] = []
    if len(grid.sheets) > 1 and choices.sheet is None:
        doubts.append(Doubt("sheet", f"the workbook has the sheets {some([*map(quoted, grid.sheets)])}"))
    layout = find_layout(grid, choices, doubts)
    inputs, label = find_columns(layout, choices, doubts)
    positive = _positive(layout, label, choices.positive, doubts)
    mark, unclear = decimal_mark([cell for at in inputs for cell in layout.columns[at]], grid.delimiter)
    if unclear and choices.decimal is None:
        sign = "comma" if "," in unclear else "point"
        doubts.append(Doubt("decimal", f"the {sign} in {quoted(unclear)} could mark decimals or thousands"))
    skip = choices.skip_incomplete is not False
    reading = Reading(layout, inputs, label, positive, choices.decimal or mark, skip)
    try:
        sample = apply(reading)
    except Refusal as fault:
        return Proposal(data, grid, choices, reading, doubts, None, str(fault))
    unused = [
        layout.mention(at) for at, name in enumerate(layout.names) if name and at not in (*inputs, label)
    ]
    if unused and choices.columns is None:
        sample = sample._replace(note=f"{sample.note} Not used: {some(unused)}.")
    if sample.incomplete and choices.skip_incomplete is None:
        first, *others = sample.incomplete.values()
        more = f", and {plural(len(others), 'more row')} cannot be read" if others else ""
        doubts.append(Doubt("skip_incomplete", first + more))
    return Proposal(data, grid, choices, reading, doubts, sample, "")


def _read_grid(data: bytes | str, sheet: str | None) -> Grid:
    """The form is told from the contents, since pasted text and standard input have no file name."""
    if len(data) > MAX_BYTES:
        raise Refusal(f"a table of points may take up to {MAX_BYTES // 10**6} MB")
    if isinstance(data, bytes) and data.startswith(SIGNATURES):
        return read_workbook(data, sheet)
    if sheet is not None:
        raise Refusal("this table is not a workbook, so it has no sheets to choose from")
    lines = lines_of(data if isinstance(data, str) else decoded(data))
    return read_arff(lines) or read_libsvm(lines) or read_delimited(lines)


def _positive(layout: Layout, label: int | None, given: str | None, doubts: list[Doubt]) -> str | None:
    if label is None:
        if given is not None:
            raise Refusal(f"{quoted(given)} cannot count as 1, since no column is the label")
        return None
    values = distinct(layout.columns[label])
    has = f"{layout.mention(label)} has the values {some([*map(quoted, values.values())] or ['none'])}"
    if given is not None:
        if label_value(given) not in values:
            raise Refusal(f"no label is {quoted(given)}: {has}")
        return values[label_value(given)]
    if len(values) > 2 or len({type(value) for value in values}) > 1:
        doubts.append(Doubt("positive", f"{has}, and one must count as 1 against the rest"))
    return usual_positive(values)


def remedy(proposal: Proposal) -> str:
    """Why a proposal is not certain, and the options that would settle it."""
    if proposal.sample is None:
        if not 1 <= len(proposal.reading.inputs) <= MAX_INPUTS:
            return f"{proposal.fault}; --columns says which"
        mend = "write each input as a plain number and give each row its label, or choose other columns"
        return f"{proposal.fault}; {mend}" + (
            "" if proposal.choices.columns else " with --columns and --label"
        )
    causes = "; ".join(doubt.cause for doubt in proposal.doubts)
    if any(doubt.choice == "header" for doubt in proposal.doubts):
        causes += "; --header none makes it a point"
    return f"{causes}. Say how to read the table, for example with: {as_options(settled(proposal))}"


def settled(proposal: Proposal) -> TableChoices:
    """The user's choices, with those added that accept the proposal wherever it is in doubt."""
    reading, layout = proposal.reading, proposal.reading.layout
    doubted = {doubt.choice for doubt in proposal.doubts}
    if doubted & {"columns", "label"}:
        doubted |= {"columns", "label"}
    answers = TableChoices(
        sheet=proposal.grid.sheet,
        header=NONE if layout.header is None else layout.header,
        start=layout.rows[0].line,
        hash_rows="points",
        columns=tuple(_spelled(layout, column) for column in reading.inputs),
        label=NONE if reading.label is None else _spelled(layout, reading.label),
        positive=reading.positive,
        decimal=reading.decimal,
        skip_incomplete=True,
    )
    if "start" in doubted:
        doubted.add("header")
    return proposal.choices._replace(**{choice: getattr(answers, choice) for choice in doubted})


def _spelled(layout: Layout, column: int) -> str:
    """A column by its name if that is easy to type and says which, or else by its number."""
    name = layout.names[column]
    usable = re.fullmatch(r"[^\W\d][\w.]*", name) and layout.names.count(name) == 1 and name.lower() != NONE
    return name if usable else str(column + 1)
