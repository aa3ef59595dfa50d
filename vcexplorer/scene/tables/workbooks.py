"""From a workbook (.xlsx, .xls or .ods) to a grid of cells."""

import io
import re
import struct
import zipfile
import zlib
from collections.abc import Iterator

from vcexplorer.core.errors import Refusal
from vcexplorer.core.numbers import grouped
from vcexplorer.core.words import listed, quoted
from vcexplorer.scene.tables.cells import MAX_CELLS, Grid, Row, check_size

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # how a zip file starts, and an .xls
_UNREADABLE = "this workbook cannot be read ({}); save the table as CSV"
_MAX_UNPACKED = 100_000_000
# In each form, a cell that holds a value. In .xls that is a record of a text, a number or a truth value.
_XLSX_CELL = re.compile(rb'<(?:\w+:)?c [^<>]*?\br="([A-Z]{1,3})(\d{1,9})"[^<>]*(?<!/)>(?!</)')
_XLS_CELL = re.compile(rb"(?:\xfd\0\x0a|\x03\x02\x0e|\x7e\x02\x0a|\x05\x02\x08)\0(...\0)", re.DOTALL)
_ODS_TAG = re.compile(rb"<table:(?:covered-)?table(-row|-cell|)([ /][^<>]*)?>")


def read_workbook(data: bytes, wanted: str | None) -> Grid:
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum

    _check_extents(data)
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        names = [each.name for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
        every = (book.get_sheet_by_name(name, load_merged_cells=False) for name in names)
        sheets = {sheet.name: sheet for sheet in every if sheet.height}
    except CalamineError as error:
        raise Refusal(_UNREADABLE.format(error)) from None
    if not sheets:
        raise Refusal("the workbook is empty")
    if wanted is not None and wanted not in sheets:
        raise Refusal(f"no sheet is called {quoted(wanted)}; the workbook has {listed(map(quoted, sheets))}")
    # A sheet of notes often comes first, so the first that has numbers is proposed.
    for name in [wanted] if wanted else sheets:
        sheet = sheets[name]
        check_size(sheet.width, sheet.width * sheet.height)
        lines = enumerate(sheet.to_python(), sheet.start[0] + 1 if sheet.start else 1)
        rows = [Row(line, list(map(_shown, cells))) for line, cells in lines]
        if any(row.numbers for row in rows[:100]):
            break
    return Grid([row for row in rows if row.width], sheets=tuple(sheets), sheet=name)


def _shown(value: object) -> str:
    """A spreadsheet works to 15 digits, so its 0.1 + 0.2 is 0.3."""
    return f"{value:.15g}" if isinstance(value, float) else str(value).strip()


def _check_extents(data: bytes) -> None:
    """The library makes room for every cell up to the last value, so one stray value could take gigabytes.

    This only looks for the places of values. It is lenient, since another sheet may be the one to read.
    """
    for rows, columns in _extents(data):
        if rows * columns > 3 * MAX_CELLS:
            raise Refusal(
                f"a sheet has values as far as row {grouped(rows)} and column {grouped(columns)}, and the "
                f"limit is {grouped(MAX_CELLS)} cells; delete any stray value, or "
                "copy the table's cells and paste them"
            )


def _extents(data: bytes) -> Iterator[tuple[int, int]]:
    """How many rows and columns the values reach over."""
    if not data.startswith(b"PK"):
        places = [struct.unpack("<HH", place) for place in _XLS_CELL.findall(data)] or [(0, 0)]
        yield max(row for row, _ in places) + 1, max(column for _, column in places) + 1
        return
    for name, content in _unpacked(data).items():
        if name == "content.xml":
            yield from _ods_extents(content)
        elif cells := _XLSX_CELL.findall(content):
            last = max({letters.rjust(3, b"@") for letters, _ in cells})  # @ comes just before A
            column = sum((letter - ord("@")) * 26**place for place, letter in enumerate(reversed(last)))
            yield max(int(row) for _, row in cells), column


def _unpacked(data: bytes) -> dict[str, bytes]:
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
        parts = [
            p for p in archive.infolist() if ".xml" in p.filename and p.compress_type <= zipfile.ZIP_DEFLATED
        ]
        if sum(part.file_size for part in parts) <= _MAX_UNPACKED:
            return {part.filename: archive.read(part) for part in parts}
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
        raise Refusal(_UNREADABLE.format(error)) from None
    raise Refusal(_UNREADABLE.format(f"it unpacks to over {_MAX_UNPACKED // 10**6} MB"))


def _ods_extents(content: bytes) -> Iterator[tuple[int, int]]:
    """Its rows and cells have no addresses, but say how often they are repeated."""
    row = column = widest = 0
    for tag in _ODS_TAG.finditer(content):
        repeated = re.search(rb'-repeated="(\d{1,12})"', tag[0])
        count = int(repeated[1]) if repeated else 1
        if not tag[1]:
            row = widest = 0
        elif tag[1] == b"-row":
            row, column = row + count, 0
        else:
            column += count
            if b"value-type" in tag[0]:
                yield row, (widest := max(widest, column))
