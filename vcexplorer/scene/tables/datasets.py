"""The two forms of text that collections of data sets use: ARFF and LIBSVM."""

import re

from vcexplorer.core.errors import Refusal
from vcexplorer.scene.tables.cells import Grid, Row, check_size
from vcexplorer.scene.tables.delimited import split_cells

_ATTRIBUTE = re.compile(r"""\s*@attribute\s+('[^']*'|"[^"]*"|[^\s{]+)""", re.IGNORECASE)
_LIBSVM_ROW = re.compile(r"[-+]?[\d.]+(\s+(0|[1-9]\d{0,8}):[-+.\deE]+)*")


def read_arff(lines: list[str]) -> Grid | None:
    """Weka's form: a line that declares each column, then @data, then rows with commas."""
    start = next((n for n, line in enumerate(lines, 1) if line.strip().lower() == "@data"), None)
    names = [found[1].strip("'\"") for line in lines[: start or 0] if (found := _ATTRIBUTE.match(line))]
    if start is None or not names:
        return None
    rows = [Row(start, names)]
    for number, line in enumerate(map(str.strip, lines[start:]), start + 1):
        if line.startswith("{"):
            raise Refusal(f"line {number} is in sparse ARFF, which is not read; save the table as CSV")
        if line and not line.startswith("%"):
            rows += split_cells([line], number - 1, quotechar='"' if '"' in line else "'", escapechar="\\")
    check_size(len(names), len(names) * len(rows))
    return Grid(rows)


def read_libsvm(lines: list[str]) -> Grid | None:
    """A label, then pairs such as 2:0.7 for the inputs that are not 0. The header is made up, as line 0."""
    found = []
    for number, line in enumerate(lines, 1):
        if line := line.partition("#")[0].strip():
            if not _LIBSVM_ROW.fullmatch(line):
                return None
            label, *pairs = line.split()
            values = {int(k): v for k, v in (pair.split(":") for pair in pairs)}
            if len(values) < len(pairs):
                raise Refusal(f"line {number} gives the same input twice; keep one of its values")
            found.append((number, label, values))
    used = {index for _, _, values in found for index in values}
    if not used:
        return None
    indices = range(min(1, *used), max(used) + 1)
    check_size(len(indices), len(indices) * len(found))
    rows = [Row(line, [label, *(values.get(i, "0") for i in indices)]) for line, label, values in found]
    return Grid([Row(0, ["label", *(f"x{i}" for i in indices)]), *rows])
