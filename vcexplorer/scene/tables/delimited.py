"""From text to a grid of cells."""

import csv
import re
from typing import Any

from vcexplorer.core.errors import Refusal
from vcexplorer.core.numbers import grouped
from vcexplorer.scene.tables.cells import Grid, Row, check_size

MAX_LINES = 100_000
# Full-width forms, and the dashes that word processors put for a minus sign.
_PLAIN = {0xFF00 + i: 0x20 + i for i in range(1, 95)} | dict.fromkeys(map(ord, "−–‐‑"), ord("-")) | {0: None}
_FILLED = re.compile(r"[^\W_]|\?")
_BRACKETED = re.compile(r"\s*[(\[].*[)\]],?\s*")


def decoded(data: bytes) -> str:
    import chardet

    found = chardet.detect(data, encoding_era=chardet.EncodingEra.MODERN_WEB, max_bytes=len(data) + 1)
    if found["encoding"] is None:
        raise Refusal("this is not a text file; save the table as CSV, or copy its cells and paste them")
    return data.decode(found["encoding"], "replace")


def lines_of(text: str) -> list[str]:
    text = text.removeprefix("\ufeff").translate(_PLAIN).rstrip(",; \t\r\n")
    # Typed pairs, such as "(1, 2), (3, 4)", take a line each and lose their brackets.
    text = re.sub(r"[)\]](?<=\w.) ?,? ?[(\[](?=[-\d.])", ")\n(", text, count=MAX_LINES)
    lines = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n").split("\n", MAX_LINES)
    if len(lines) > MAX_LINES:
        raise Refusal(f"a table of points may have up to {grouped(MAX_LINES)} lines")
    return [s.strip().removesuffix(",").strip("()[] ") if _BRACKETED.fullmatch(s) else s for s in lines]


def split_cells(lines: list[str], skipped: int = 0, **dialect: Any) -> list[Row]:
    """Split lines into cells. `skipped` is the number of lines in the file before these."""
    reader = csv.reader((line + "\n" for line in lines), skipinitialspace=True, **dialect)
    try:
        return [Row(skipped + reader.line_num, [*map(str.strip, cells)]) for cells in reader]
    except csv.Error as error:
        raise Refusal(f"line {skipped + reader.line_num}: {error}") from None


def read_delimited(lines: list[str]) -> Grid:
    """Rows of punctuation alone, such as the rule under a heading, count as blank."""
    delimiter = _delimiter(lines)
    lines = [" ".join(line.split()) for line in lines] if delimiter == " " else lines
    check_size(0, sum(line.count(delimiter) for line in lines))
    rows = [row for row in split_cells(lines, delimiter=delimiter) if _FILLED.search("".join(row.cells))]
    check_size(max((len(row.cells) for row in rows), default=0), 0)
    # A quotation mark that is never closed would swallow the points below it.
    for line, cell in ((row.line, cell) for row in rows for cell in row.cells if "\n" in cell):
        if re.search(rf"\n[-+]?[\d.,]+ *{re.escape(delimiter)} *[-+]?\d", cell):
            raise Refusal(f"line {line - cell.count(chr(10))}: a quotation mark is not closed")
    names_alone_quoted = re.match(rf'"[^"]*"{re.escape(delimiter)}(?!"[-\d.])', lines[-1])
    return Grid(rows, delimiter, quoted_row_names=bool(names_alone_quoted))


def _delimiter(lines: list[str]) -> str:
    """The one that gives the most rows two numbers, and then leaves the fewest cells that are not numbers.

    General sniffers look for an even count of cells, and so mistake decimal commas for delimiters.
    """
    sample = [line[:500] for line in lines[:200] if re.search(r"\d", line)][:40]

    def merit(delimiter: str) -> tuple[int, int]:
        rows = split_cells(sample, delimiter=delimiter)
        words = [sum(map(bool, row.cells)) - len(numbers) for row in rows if len(numbers := row.numbers) > 1]
        return len(words), -sum(words)

    best = max("\t;| ,", key=merit)
    return best if merit(best)[0] else next((d for d in "\t;," if d in "".join(sample)), " ")
