"""Which columns are the inputs, and which is the label."""

import re
from decimal import Decimal
from itertools import filterfalse

from vcexplorer.core.errors import Refusal
from vcexplorer.core.words import quoted
from vcexplorer.geometry.points import MAX_INPUTS
from vcexplorer.scene.tables.cells import MISSING, NUMBER, counts, distinct, is_conventional, some, value_of
from vcexplorer.scene.tables.choices import NONE, Doubt, TableChoices
from vcexplorer.scene.tables.layout import Layout, named_inputs, plain_name

_LABEL_NAMES = ("label", "labels", "class", "target", "category", "group")
_LIKELY_LABEL_NAMES = ("species", "kind", "type", "variety", "outcome")
_ROW_NAMES = ("id", "index", "no", "nr", "row", "rownames", "point", "name", "unnamed0")
_MOST_KINDS = 30


class Column:
    """What a column looks like."""

    def __init__(self, layout: Layout, at: int) -> None:
        cells, heading = [*filterfalse(MISSING.fullmatch, layout.columns[at])], layout.names[at]
        spread = cells[:: len(cells) // 200 + 1]
        self.at, self.name, self.mention = at, plain_name(heading), layout.mention(at)
        self.values = values = distinct(cells, _MOST_KINDS)
        self.numeric = 2 * sum(1 for cell in spread if NUMBER.fullmatch(cell)) >= len(spread) > 0
        self.whole = all(value == int(value) for value in values if isinstance(value, Decimal))
        repeats = len({*cells}) < len(cells) or len(values) < min(len(cells), _MOST_KINDS)
        self.two_valued = len(values) == 2 or (len(values) == 1 and is_conventional(*values))
        self.has_kinds = self.whole and repeats and 1 < len(values) <= _MOST_KINDS
        # pandas and R put the rows' names in a first column that has no heading.
        unnamed = at == 0 and not heading and any(layout.names) and not repeats
        says_so = self.name in _ROW_NAMES or re.search(r"[\s_.](?i:id)$", heading)
        self.names_rows = self.whole and bool(says_so or unnamed)


def find_columns(layout: Layout, choices: TableChoices, doubts: list[Doubt]) -> tuple[list[int], int | None]:
    given, label = _given(layout, choices)
    columns = [Column(layout, at) for at in range(len(layout.names))]
    named = [at for at in named_inputs(layout.names) if columns[at].numeric or not columns[at].values]
    named = named if len(named) > 1 else []
    free = [c for c in columns if c.values and not c.names_rows and c.at not in (label, *given, *named)]
    if choices.label is None:
        label = _find_label(layout, free, bool(named or given), choices, doubts)
    if choices.columns is not None:
        return given, label
    numeric = [c for c in free if c.numeric and c.at != label and c.name not in _LABEL_NAMES]
    if named and numeric and label is None and choices.label is None:
        doubts.append(Doubt("label", f"{numeric[0].mention} could be an input or the label"))
    found = [at for at in named if at != label] or _measurements(layout, numeric, label, doubts)
    if len(found) > MAX_INPUTS:
        cause = f"the table has {len(found)} inputs, {some([*map(layout.mention, found)])}"
        doubts.insert(0, Doubt("columns", f"{cause}, and a point may have up to {MAX_INPUTS}"))
    return found[:MAX_INPUTS], label


def _measurements(layout: Layout, numeric: list[Column], label: int | None, doubts: list[Doubt]) -> list[int]:
    """The inputs, where neither the user nor the header has named them."""
    firsts = layout.columns[0]
    if (
        len(numeric) > 2
        and numeric[0].at == 0
        and len(firsts) > 2
        and (counts(firsts, 0) or counts(firsts, 1))
    ):
        first, *numeric = numeric
        if first.name or (label is None and numeric[-1].whole):
            doubts.append(Doubt("columns", f"{first.mention} could be an input or the rows' numbers"))
    if len(numeric) < 2 and not (numeric and numeric[0].name in ("x", "x1") and len(layout.names) <= 2):
        doubts.append(Doubt("columns", "the table has fewer than two columns of measurements"))
    return [column.at for column in numeric] or [at for at in range(len(layout.names)) if at != label][:1]


def _find_label(
    layout: Layout, free: list[Column], inputs_known: bool, choices: TableChoices, doubts: list[Doubt]
) -> int | None:
    for name in _LABEL_NAMES:
        if found := next((column for column in free if column.name == name), None):
            return found.at
    numeric = [column for column in free if column.numeric]
    if not inputs_known:
        # Two columns of numbers are needed as inputs, however few values they have.
        ends_in_label = len(free) > 2 and free[-1].two_valued
        needed = numeric if len(numeric) <= 2 else numeric[:2] if ends_in_label else []
        free = [column for column in free if column not in needed]
    for column in free:
        if column.name in ("y", "t") and (column.two_valued or (column.name == "y" and inputs_known)):
            return column.at
    # Beside a column with two values, numbers that happen to repeat are no rival.
    paired = any(column.two_valued for column in free)
    likely = [c for c in free if c.two_valued or (c.has_kinds and not (paired and c.numeric))]
    likely = likely or [c for c in free[-1:] if c.at and not c.numeric and not layout.header]
    if choices.positive is not None:
        likely = [c for c in likely or free if value_of(choices.positive) in c.values] or likely
    if not likely:
        return None
    best = max(likely, key=lambda c: (c.name in _LIKELY_LABEL_NAMES, c.two_valued or not c.numeric, c.at))
    usual = best.two_valued and all(is_conventional(value) or value == 2 for value in best.values)
    if len(likely) > 1:
        doubts.append(Doubt("label", f"any of {some([c.mention for c in likely])} could be the label"))
    elif (
        best.numeric
        and choices.positive is None
        and not (usual and (best.name or inputs_known or best is numeric[-1]))
    ):
        doubts.append(Doubt("label", f"{best.mention} could be an input or the label"))
    return best.at


def _given(layout: Layout, choices: TableChoices) -> tuple[list[int], int | None]:
    """The columns that the user chose. Where the headings are numbers too, a number from 1 goes first."""
    has_label = choices.label is not None and choices.label.lower() != NONE
    words = [*(choices.columns or ()), *([str(choices.label)] if has_label else [])]
    numbers = {str(at + 1): at for at in range(len(layout.names))}
    if any(word.isdecimal() and word not in numbers and word in layout.names for word in words):
        numbers = {}
    found = [numbers[word] if word in numbers else _called(layout, word) for word in words]
    if twice := [at for at in found if found.count(at) > 1]:
        raise Refusal(f"{layout.mention(twice[0])} is chosen twice")
    return (found[:-1], found[-1]) if has_label else (found, None)


def _called(layout: Layout, word: str) -> int:
    found = [at for at, name in enumerate(layout.names) if name and name == word]
    found = found or [at for at, name in enumerate(layout.names) if name and name.lower() == word.lower()]
    if len(found) == 1:
        return found[0]
    names = [quoted(name) for name in layout.names if name]
    remedy = f"give a number from 1 to {len(layout.names)}" + (f", or one of {some(names)}" if names else "")
    raise Refusal(f"{'more than one column is' if found else 'no column is'} called {quoted(word)}; {remedy}")
