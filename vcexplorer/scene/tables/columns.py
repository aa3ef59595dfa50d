"""Which columns are the inputs, and which is the label."""

import re
from decimal import Decimal
from itertools import filterfalse

from vcexplorer.core.errors import Refusal
from vcexplorer.core.words import quoted
from vcexplorer.geometry.points import MAX_INPUTS
from vcexplorer.scene.tables.cells import (
    MISSING,
    NUMBER,
    SIGNS,
    counts,
    distinct,
    is_conventional,
    label_value,
    some,
)
from vcexplorer.scene.tables.choices import NONE, Doubt, TableChoices
from vcexplorer.scene.tables.layout import Layout, named_inputs, plain_name

_SURE_LABEL_NAMES = ("label", "labels", "target")
_LABEL_NAMES = (*_SURE_LABEL_NAMES, "class", "category", "group")  # never inputs, unless the user says so
_LIKELY_LABEL_NAMES = (*_LABEL_NAMES, "species", "kind", "type", "variety", "outcome")
_ROW_NAMES = ("id", "index", "no", "nr", "row", "rownames", "point", "name", "unnamed0")
_MOST_KINDS = 30
_WITH_UNIT = re.compile(r"[^\w#]*([A-Z]{3} |[A-Z]+\$|Rs\.?)?\s*-?\d[\d.,\s]*\D*")  # "5 kg", "CHF 5" or "<5"


class Column:
    """What a column looks like."""

    def __init__(self, layout: Layout, at: int) -> None:
        cells, heading = [*filterfalse(MISSING.fullmatch, layout.columns[at])], layout.names[at]
        spread = cells[:: len(cells) // 200 + 1]
        self.at, self.name, self.mention = at, plain_name(heading), layout.mention(at)
        self.values = values = distinct(cells, _MOST_KINDS)
        self.numeric = 2 * sum(1 for cell in spread if NUMBER.fullmatch(cell)) >= len(spread) > 0
        self.whole = all(v == int(v) if isinstance(v, Decimal) else not NUMBER.fullmatch(v) for v in values)
        with_units = sum(1 for cell in spread if not self.numeric and _WITH_UNIT.fullmatch(cell[:40]))
        self.has_units = 2 * with_units > len(spread)
        self.mixes_signs = any(0 < count < len(cells) for count in map("".join(cells).count, SIGNS))
        repeats = len({*cells}) < len(cells) or len(values) < min(len(cells), _MOST_KINDS)
        self.two_valued = len(values) == 2 or (len(values) == 1 and is_conventional(*values))
        self.has_kinds = self.whole and repeats and 1 < len(values) <= _MOST_KINDS
        self.few_kinds = self.has_kinds and len(values) <= min(5, len(cells) // 5)
        self.called_label = self.name in _LABEL_NAMES or (self.name in _LIKELY_LABEL_NAMES and self.has_kinds)
        # pandas and R put the rows' names in a first column that has no heading.
        unnamed = at == 0 and not heading and any(layout.names) and not repeats
        says_so = self.name in _ROW_NAMES or re.search(r"([\s_.]id|[\s_.a-z]I[dD])$", heading)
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
    for column in columns:
        if column.at in found and column.mixes_signs:
            doubts.append(Doubt("columns", f"{column.mention} mixes units, such as % or currencies"))
        elif column in free and column.has_units and column.at != label and not (named or column.has_kinds):
            example = quoted(next(iter(column.values.values())))
            doubts.append(
                Doubt("columns", f"{column.mention} cannot be an input, as {example} is not a number")
            )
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
    called = [column for column in free if column.called_label]
    sure = [column for column in called if column.name in _SURE_LABEL_NAMES]
    truth_table = all(column.numeric and column.two_valued for column in free)
    if len(sure := sure or (called if truth_table else [])) == 1:
        return sure[0].at
    numeric = [column for column in free if column.numeric]
    if not inputs_known:
        # Two columns of numbers are needed as inputs, however few values they have.
        needed = [column for column in numeric if column not in called]
        if len(needed) > 2:
            ends_in_label = free[-1].two_valued
            needed = [c for c in needed[:2] if ends_in_label and (truth_table or not c.few_kinds)]
        free = [column for column in free if column not in needed]
    for column in free:
        if column.name == "y" and (column.two_valued or inputs_known) and not called:
            return column.at
    # Beside a likelier column, numbers that happen to repeat are no rival, unless they are few or come last.
    likely = [c for c in free if c.called_label or c.two_valued]
    likely = [
        c
        for c in free
        if c in likely or c.few_kinds or (c.has_kinds and (not likely or not c.numeric or c is free[-1]))
    ]
    likely = likely or [c for c in free[-1:] if c.at and not c.numeric and not layout.header]
    if choices.positive is not None:
        likely = [c for c in likely or free if label_value(choices.positive) in c.values] or likely
    if not likely:
        return None
    usual = [c for c in likely if c.two_valued and all(is_conventional(v) or v == 2 for v in c.values)]
    best = max(
        likely,
        key=lambda c: (c in usual and c is free[-1], c.called_label, c.two_valued or not c.numeric, c.at),
    )
    if len(likely) > 1:
        doubts.append(Doubt("label", f"any of {some([c.mention for c in likely])} could be the label"))
    elif (
        best.numeric
        and choices.positive is None
        and best.name not in _LABEL_NAMES
        and not (best in usual and (best.name or inputs_known or best is numeric[-1]))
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
