"""Rows of cells, and what a cell means: a number with either decimal mark, or the value of a label."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from decimal import Context, Decimal
from typing import Literal, NamedTuple, TypeAlias

from vcexplorer.core.errors import Refusal
from vcexplorer.core.numbers import grouped
from vcexplorer.core.words import listed, quoted
from vcexplorer.geometry.points import coordinate

Value: TypeAlias = Decimal | str
Mark: TypeAlias = Literal["point", "comma"]

MAX_COLUMNS, MAX_CELLS = 1000, 1_000_000
_DIGITS = r"(?:\d+(?:[.,'’\s]\d{3})*(?:[.,]\d+|\.)?|[.,]\d+)"
SIGNS = "%$€£¥₹"  # what a spreadsheet's formats put beside a number
_SIGN = re.compile(rf"\s*[{SIGNS}]\s*")
NUMBER = re.compile(
    rf"[-+]?(?:(?:[{SIGNS[1:]}]\s*-?)?{_DIGITS}(?:e[-+]?\d+)?(?:\s*[{SIGNS}])?|nan|inf|infinity)",
    re.IGNORECASE,
)
# What programs write where a value is missing. The last form is a spreadsheet's error, such as #DIV/0!.
MISSING = re.compile(r"|\?|(?i:n/?a|nan|null|<na>)|#N/A|#[A-ZÜ/0]{3,}[!?]")
_YES = {"yes", "y", "true", "t", "positive", "pos", "+", "in", "inside", "blue", "ja", "oui", "wahr", "vrai"}
_NO = {"no", "n", "false", "f", "negative", "neg", "-", "out", "outside", "orange"}
_NO |= {"nein", "non", "falsch", "faux"}
_SIMPLE = {
    "point": re.compile(r"-?\d{1,40}(?:\.\d{1,40})?"),
    "comma": re.compile(r"-?\d{1,40}(?:,\d{1,40})?"),
}
_GROUPED = {mark: re.compile(rf"[-+]?[1-9]\d{{0,2}}(?:\{mark}\d{{3}})+(?:[^\d\{mark}]\d+)?") for mark in ".,"}


class Row(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def numbers(self) -> frozenset[int]:
        """The columns in which this row has a number."""
        return frozenset(column for column, cell in enumerate(self.cells) if NUMBER.fullmatch(cell))

    @property
    def width(self) -> int:
        """How many cells there are, up to the last that is filled."""
        width = len(self.cells)
        while width and not self.cells[width - 1]:
            width -= 1
        return width


class Grid(NamedTuple):
    rows: list[Row]  # without the blank ones
    delimiter: str = ","
    quoted_row_names: bool = False  # the rows have their first cell in quotation marks, as R writes them
    sheets: tuple[str, ...] = ()  # of a workbook, those that are not empty
    sheet: str = ""  # the one that these rows come from


def check_size(columns: int, cells: int) -> None:
    if columns > MAX_COLUMNS or cells > MAX_CELLS:
        raise Refusal(
            f"a table of points may have up to {grouped(MAX_COLUMNS)} columns and {grouped(MAX_CELLS)} cells"
        )


def counts(cells: Sequence[str], start: int) -> bool:
    return all(cell == str(n) for n, cell in enumerate(cells, start))


def some(items: list[str]) -> str:
    """A list for a sentence, cut short if it is long."""
    return listed(items if len(items) <= 6 else [*items[:5], f"{grouped(len(items) - 5)} more"])


def label_value(cell: str) -> Value:
    """A label, without the differences of case, form and punctuation that typing brings."""
    try:
        return coordinate(cell.replace(",", "."))
    except Refusal:
        return " ".join(unicodedata.normalize("NFKC", cell).casefold().split()).rstrip(".")


def distinct(cells: Iterable[str], most: int | None = None) -> dict[Value, str]:
    """The values in a column, each as it was first written. Counting stops just past `most`."""
    found: dict[Value, str] = {}
    for cell in dict.fromkeys(cells):
        if not MISSING.fullmatch(cell):
            found.setdefault(label_value(cell), cell)
        if most is not None and len(found) > most:
            break
    return found


def is_conventional(value: Value) -> bool:
    """Whether a value is one that people use for labels and seldom for anything else."""
    return value in _YES or value in _NO or value in (-1, 0, 1)


def usual_positive(values: dict[Value, str]) -> str | None:
    """Of numbers the largest; of words the affirmative one, or else the last in the alphabet."""
    if numbers := [value for value in values if isinstance(value, Decimal)]:
        return values[max(numbers)] if len(values) > 1 or numbers[0] > 0 else None
    # Such as "not admitted", or "unsafe" beside "safe".
    denials = _NO | {w for w in map(str, values) if re.match(r"(not?|non|nicht)[\W_]", w)}
    denials |= {prefix + str(word) for word in values for prefix in ("un", "in", "non", "not")}
    word = max(values, key=lambda word: (word in _YES, word not in denials, word), default=None)
    return None if word is None or (len(values) == 1 and word in denials) else values[word]


def decimal_mark(cells: list[str], delimiter: str) -> tuple[Mark, str | None]:
    """The decimal mark of some numbers, and one such as 1,250 if nothing shows what its mark means.

    Semicolons go with decimal commas, so between those a point may mark thousands too.
    """
    doubtful = re.compile("[,.]" if delimiter == ";" else ",")
    if not doubtful.search("".join(cells)):
        return "point", None
    numbers = [_SIGN.sub("", cell) for cell in cells if NUMBER.fullmatch(cell)]
    points, commas = (any(m in cell and not _GROUPED[m].fullmatch(cell) for cell in numbers) for m in ".,")
    if commas or (not points and delimiter == ";" and not any("." in cell for cell in numbers)):
        return "comma", None
    return "point", None if points else next(filter(doubtful.search, numbers), None)


def number(cell: str, mark: Mark) -> Decimal:
    if _SIMPLE[mark].fullmatch(cell):  # nearly every cell, for which the checks below are slow
        return Decimal(cell.replace(",", ".")) or Decimal(0)
    if NUMBER.fullmatch(cell):
        if _SIGN.search(cell):
            bare = number(_SIGN.sub("", cell), mark)
            return coordinate(bare.scaleb(-2, Context(len(cell)))) if "%" in cell else bare
        thousands = "." if mark == "comma" else ","
        if thousands in cell and not _GROUPED[thousands].fullmatch(cell):
            raise Refusal(f"{quoted(cell)} does not have the decimal {mark} that the other numbers have")
        cell = re.sub(r"(?<=\d)['’\s](?=\d{3}(?!\d))", "", cell).replace(thousands, "").replace(",", ".")
    return coordinate(cell)
