"""A finite class, written as a table with a row to each hypothesis and a column to each point."""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from vcexplorer.classes.dimension import FoundDimension
from vcexplorer.classes.labellings import MAX_LISTED, Labellings
from vcexplorer.core.errors import Refusal
from vcexplorer.core.jobs import Job, Progress, remembered
from vcexplorer.core.numbers import grouped
from vcexplorer.core.words import plural, point_names, quoted
from vcexplorer.geometry.points import labels_of, members
from vcexplorer.theory.counts import sauer

MAX_ROWS = 4_096
_CELLS_A_STEP = 1 << 19
# The growth function is found by trying every subset, if that takes no more than so many cells.
_CELLS_FOR_GROWTH = 1 << 23


@dataclass(frozen=True)
class FiniteTable:
    """Make one with `read_table`. Each row is a mask, and rows may repeat."""

    size: int  # how many points
    rows: tuple[int, ...]

    @property
    def text(self) -> str:
        return "table:" + ",".join(labels_of(row, self.size) for row in self.rows)

    @cached_property
    def distinct(self) -> np.ndarray:
        return np.unique(np.array(self.rows, dtype=np.int32))

    def labellings(self, size: int) -> Labellings:
        """The verdicts on the first so many points."""
        return Labellings.of(size, (row & (1 << size) - 1 for row in self.rows))

    def counts(self, subsets: np.ndarray) -> np.ndarray:
        """How many labellings each of some subsets gets."""
        patterns = np.sort(subsets.astype(np.int32)[:, None] & self.distinct, axis=1)
        return np.asarray(1 + np.count_nonzero(patterns[:, 1:] != patterns[:, :-1], axis=1))

    def growth(self) -> dict[int, int]:
        """Π(n) by n: for every n if the table is small, and otherwise for all its points together."""
        if len(self.distinct) << self.size > _CELLS_FOR_GROWTH:
            return {self.size: len(self.distinct)}
        subsets = np.arange(1 << self.size)
        counts, sizes = self.counts(subsets), np.bitwise_count(subsets)
        return {n: int(counts[sizes == n].max()) for n in range(1, self.size + 1)}


@lru_cache(maxsize=16)
def read_table(text: str) -> FiniteTable:
    """Read "table:0110,1100", or a grid pasted with a line to each row and any spacing between its digits."""
    body = re.sub(r"^\s*table\s*:", "", text, flags=re.IGNORECASE).strip()
    if stray := re.search(r"[^01,;\s]", body):
        raise Refusal(f"a table holds only 0s and 1s, as in table:0110,1100, but this has {quoted(stray[0])}")
    lines = [re.findall("[01]+", line) for line in body.splitlines()]
    if sum(map(bool, lines)) > 1 and all(len(cell) == 1 for line in lines for cell in line):
        rows = ["".join(line) for line in lines if line]
    else:
        rows = [cell for line in lines for cell in line]
    if not rows:
        raise Refusal("a table needs a row of 0s and 1s for each hypothesis, as in table:0110,1100")
    if len(rows) > MAX_ROWS or len(rows[0]) > MAX_LISTED:
        raise Refusal(f"a table may have {grouped(MAX_ROWS)} rows of {MAX_LISTED} digits at most")
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise Refusal(
                f"row {number} of the table has {plural(len(row), 'digit')}, but row 1 has {len(rows[0])}; "
                "every row needs one digit for each point"
            )
    return FiniteTable(len(rows[0]), tuple(int(row[::-1], 2) for row in rows))


@dataclass(frozen=True)
class Shattering:
    """Which subsets of a table's points are shattered, and how that compares with Sauer's lemma."""

    table: FiniteTable
    subsets: tuple[int, ...]  # masks, smallest sets first, starting with the empty set

    @property
    def dimension(self) -> FoundDimension:
        size, hypotheses = self.subsets[-1].bit_count(), len(self.table.distinct)
        largest = next(subset for subset in self.subsets if subset.bit_count() == size)
        lower = "The empty set is shattered by any class."
        if size:
            names = point_names(members(largest))
            lower = (
                f"The rows give {names} {'both' if size == 1 else f'all {grouped(1 << size)}'} labellings."
            )
        if size == self.table.size:
            upper = f"The table has only {plural(size, 'point')}."
        elif hypotheses < 2 << size:
            upper = (
                f"Shattering {plural(size + 1, 'point')} takes {grouped(2 << size)} different rows, "
                f"and the table has {grouped(hypotheses)}."
            )
        else:
            upper = f"Every set of {plural(size + 1, 'point')} was tried, and each lacks some labelling."
        return FoundDimension(size, size, lower, upper)

    @property
    def sauer_bound(self) -> int:
        """The most rows that a table of this width and VC dimension can have."""
        return sauer(self.table.size, self.subsets[-1].bit_count())

    @property
    def shortfall(self) -> int:
        """How many different rows the table is short of Sauer's bound."""
        return self.sauer_bound - len(self.table.distinct)


@remembered(8)
def shattering(table: FiniteTable) -> Job[Shattering]:
    """Every subset of a shattered set is shattered, so a set is tried only if all its subsets are."""
    shattered = np.zeros(1 << table.size, dtype=bool)
    level, found = np.zeros(1, dtype=np.int64), list[int]()
    bits, step = 1 << np.arange(table.size), max(1, _CELLS_A_STEP // len(table.distinct))
    for size in range(1, table.size + 2):
        shattered[level] = True
        found += level.tolist()
        larger = (level[:, None] | bits)[level[:, None] < bits]
        for bit in bits:
            larger = larger[(larger & bit == 0) | shattered[larger ^ bit]]
        kept = [larger[:0]]
        for start in range(0, len(larger) if 1 << size <= len(table.distinct) else 0, step):
            yield Progress(size / len(table.distinct).bit_length())
            some = larger[start : start + step]
            kept.append(some[table.counts(some) == 1 << size])
        level = np.concatenate(kept)
    return Shattering(table, tuple(found))
