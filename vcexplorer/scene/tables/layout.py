"""Which rows of a grid are points, and what its columns are called.

A row that does not fit is taken for a point all the same. It is then found incomplete, and the user is asked.
"""

import re
import unicodedata
from collections import Counter
from contextlib import suppress
from decimal import Decimal
from itertools import dropwhile, product, takewhile, zip_longest
from statistics import median_high
from typing import NamedTuple, get_args

from vcexplorer.core.errors import Refusal
from vcexplorer.core.numbers import grouped
from vcexplorer.core.words import quoted
from vcexplorer.scene.scene import MAX_POINTS
from vcexplorer.scene.tables.cells import MISSING, NUMBER, Grid, Mark, Row, counts, distinct, number
from vcexplorer.scene.tables.choices import NONE, Doubt, TableChoices

_UNIT = re.compile(
    r"|-|[(\[].*[)\]]|[%°$€£]\w?|([kcdmnµμMG]?([mgslLVAWJNK]|Hz|Pa|mol)|h|min|sec|in|ft|lbs?|yrs?|years|days)"
    r"(\^?[23²³])?(/\S+)?"
)
_SUMMARY = re.compile(
    r"(grand |sub)?totals?|sum|summe|gesamt|mean|average|median|variance|st?d|st(d|andard)?\.? ?dev(iation)?"
)
Shape = frozenset[int]  # the columns in which most rows have their numbers


class Layout(NamedTuple):
    header: int | None  # its line
    names: list[str]  # one for each column, and empty where a column has none
    rows: list[Row]  # the points, complete or not
    columns: list[tuple[str, ...]]  # the same cells, a column to each name
    left_out: list[Row]  # titles, units and totals; comments go unmentioned
    hash_rows: bool  # whether some rows could be either points or comments

    def name(self, column: int) -> str:
        return self.names[column] or f"column {column + 1}"

    def mention(self, column: int) -> str:
        """The same, for use inside a sentence."""
        return quoted(self.names[column]) if self.names[column] else self.name(column)


def plain_name(name: str) -> str:
    """Without case, punctuation or a unit in brackets."""
    name = unicodedata.normalize("NFKC", name[:100]).lower()
    return re.sub(r"[(\[].*|[\W_]|coord(inate)?|value", "", name)


def named_inputs(names: list[str]) -> list[int]:
    """The columns called x1 to xd, or else x, y and perhaps z."""
    plain = [plain_name(name) for name in names]
    numbered = sorted((int(name[1:]), c) for c, name in enumerate(plain) if re.fullmatch(r"x\d+", name))
    if len(numbered) > 1 and numbered[0][0] <= 1:
        return [column for _, column in numbered]
    return [plain.index(name) for name in "xyz" if name in plain] if {"x", "y"} <= {*plain} else []


def find_layout(grid: Grid, choices: TableChoices, doubts: list[Doubt]) -> Layout:
    rows, hash_rows = _without_comments(grid.rows, choices, doubts)
    body = [row for row in rows if row.line >= (choices.start or 0)]
    if not (shapes := Counter(filter(None, (row.numbers for row in body[:200] + body[200:][-200:])))):
        where = f"line {rows[-1].line} has {quoted(' '.join(rows[-1].cells))}" if rows else "it is empty"
        raise Refusal(f"no row of the table has a number: {where}")
    shape = max(shapes, key=lambda each: (shapes[each] * len(each), len(each)))
    # The first row that is surely a point. Once the user has said where they start, nothing is in doubt.
    first = body[0] if choices.start else next(row for row in body if shape <= row.numbers)
    header = next((row for row in grid.rows if row.line == choices.header), None)
    if choices.header is None:
        header = _header_above(grid, rows, first, shape, [] if choices.start else doubts)
        if not header and not choices.start and _could_be_header(first, body, shape):
            doubts.append(Doubt("header", f"line {first.line} could be a header or a point"))
            header = first
    elif header is None and choices.header != NONE:
        raise Refusal(f"line {choices.header} cannot be the header: the table has nothing there")
    if header:
        body = [row for row in body if row.line > header.line and row.cells != header.cells]
    if not choices.start:
        lead = (lambda row: _is_units(row, shape)) if header else lambda row: _is_title(row, first, shape)
        body = list(dropwhile(lambda row: row is not first and lead(row), body))
    if not header and (worded := [row for row in body[: body.index(first)] if _has_word(row, shape)]):
        doubts.append(Doubt("start", f"line {worded[0].line} could be a title or a point"))
        body = body[body.index(first) :]
    body = body[: len(body) - _count_summaries(body, shape)]
    if not body:
        raise Refusal("the table has no points below its header")
    if len(body) > MAX_POINTS:
        raise Refusal(f"the limit is {grouped(MAX_POINTS)} points, and the table has {grouped(len(body))}")
    left_out = [row for row in rows if not body[0].line <= row.line <= body[-1].line and row is not header]
    names = _names(grid, header, body, doubts if choices.columns is None else [])
    columns = [*zip_longest(*(row.cells for row in body), fillvalue=""), *[("",) * len(body)] * len(names)]
    return Layout(header.line if header else None, names, body, columns[: len(names)], left_out, hash_rows)


def _without_comments(rows: list[Row], choices: TableChoices, doubts: list[Doubt]) -> tuple[list[Row], bool]:
    """A # starts a comment, unless it starts a point's name, as in "#1", or a spreadsheet's error."""
    starts = ("#", "%", "//", "```")
    marked = {r.line: r for r in rows if r.cells[0].startswith(starts) and not MISSING.fullmatch(r.cells[0])}
    others = [row for row in rows if row.line not in marked]
    has_names = not any(NUMBER.fullmatch(row.cells[0]) for row in others[-20:])
    named = [row for row in marked.values() if has_names and row.numbers and re.match(r"#\S", row.cells[0])]
    unclear = [row for row in named if not re.fullmatch(r"#(\d+|[\dA-Fa-f]{6})", row.cells[0])]
    if unclear and choices.hash_rows is None:
        doubts.append(Doubt("hash_rows", f"line {unclear[0].line} could be a point or a comment"))
    for row in named if choices.hash_rows != "comments" else []:
        del marked[row.line]
    return [row for row in rows if row.line not in marked], bool(named)


def _header_above(grid: Grid, rows: list[Row], first: Row, shape: Shape, doubts: list[Doubt]) -> Row | None:
    """A header has words, and no numbers, where the points have numbers."""
    above = rows[: rows.index(first)]
    named = [row for row in grid.rows[:200] if row.line < first.line and named_inputs(row.cells)]
    if named and named[-1] in above:
        return named[-1]
    others = [row for row in above if not _is_title(row, first, shape, spare=1)]
    heads = [row for row in others if _has_word(row, shape) and not shape & row.numbers]
    heads = heads[:-1] if heads[1:] and _is_units(heads[-1], shape) else heads
    # pandas heads unnamed columns 0, 1, 2, after an empty cell if it writes the rows' numbers too.
    heads = heads or [
        row for row in above[-1:] if not row.cells[0] and row.width > 2 and counts(row.cells[1:], 0)
    ]
    if not heads:
        return named[-1] if named else None  # NumPy writes its header as a comment
    # Any other row above it that is as wide could be the real header, or a point.
    if rivals := [row for row in others if row.line < heads[-1].line and row.width >= heads[-1].width]:
        doubts.append(Doubt("start", f"line {rivals[-1].line} or line {heads[-1].line} could be the header"))
    return heads[-1]


def _has_word(row: Row, columns: Shape) -> bool:
    cells = (row.cell(column) for column in columns)
    return any(re.match(r"\W*[^\W\d]", cell) and not MISSING.fullmatch(cell) for cell in cells)


def _is_title(row: Row, point: Row, shape: Shape, spare: int = 0) -> bool:
    """A title is text that fills one cell, or that runs on past a point's cells and any spare ones."""
    filled = [cell for cell in row.cells if cell] or [""]
    is_text = not NUMBER.fullmatch(filled[0]) and not MISSING.fullmatch(filled[0])
    return is_text and (len(filled) < min(2, len(shape)) or row.width > len(point.cells) + spare)


def _is_units(row: Row, shape: Shape) -> bool:
    cells = [row.cell(column) for column in shape]
    return any(cell.strip("-") for cell in cells) and all(map(_UNIT.fullmatch, cells))


def _could_be_header(row: Row, rows: list[Row], shape: Shape) -> bool:
    """Whether a row of numbers is 0, 1, 2 or years, where the rows below it are nothing like that."""
    if not (below := rows[rows.index(row) + 1 :][:200]):
        return False
    if len(row.cells) > 1 and counts(row.cells, 0):
        small = all(re.fullmatch(r"-?\d\d?", cell) for each in below for cell in each.cells)
        return not small or (len(row.cells) > 2 and all(each.cell(2) != "2" for each in below))
    is_year = re.compile(r"(19|20)\d\d").fullmatch
    return len(shape) > 1 and all(is_year(row.cell(c)) and not is_year(below[0].cell(c)) for c in shape)


def _count_summaries(rows: list[Row], shape: Shape) -> int:
    """How many of the last rows are totals, means and the like."""
    names = [row.cells[0].lower().rstrip(".:") for row in rows]
    last = list(takewhile(lambda name: _SUMMARY.fullmatch(name) and names.count(name) == 1, names[:0:-1]))
    if last not in (["sum"], ["mean"], ["average"], ["sd"]):
        return len(last)
    # On its own, such a word could be a point's name or label, so the row must add up.
    for column, mark in product(shape, get_args(Mark)):
        with suppress(Refusal):
            *values, found = (number(row.cell(column), mark) for row in rows)
            if abs(found - sum(values) / Decimal(1 if last == ["sum"] else len(values))) <= abs(found) / 50:
                return 1
    return 0


def _names(grid: Grid, header: Row | None, rows: list[Row], doubts: list[Doubt]) -> list[str]:
    """The header's cells, each over its own column."""
    width = median_high(row.width for row in rows)
    names, firsts = header.cells[: header.width] if header else [], [row.cells[0] for row in rows]
    if names and names[0] in ("", "#", "%") and len(names) > max(len(row.cells) for row in rows):
        names = names[1:]
    elif header and names[0] and len(header.cells) == width - 1 and len({*firsts}) == len(firsts):
        # Either the first column has no heading, as R writes its rows' names, or the last has none.
        ends_in_label = width == 3 and len(distinct((row.cell(2) for row in rows), 2)) <= 2
        if grid.quoted_row_names or not NUMBER.fullmatch(firsts[0]):
            names = ["", *names]
        elif all(map(str.isdecimal, firsts)) and not ends_in_label:
            names = ["", *names]
            if not counts(firsts, 1):
                doubts.append(Doubt("columns", "the header has one name fewer than the rows have cells"))
    return names + [""] * (width - len(names))
