"""A family of subsets of n points as one integer of 2ⁿ bits, so that one operation acts on them all.

Bit m is set when the subset with mask m belongs to the family.
"""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np


def flags_of(mask: int, size: int) -> np.ndarray:
    """A mask of any length as an array of Booleans."""
    packed = np.frombuffer(mask.to_bytes(size // 8 + 1, "little"), dtype=np.uint8)
    return np.unpackbits(packed, count=size, bitorder="little").view(bool)


def family_of(flags: np.ndarray) -> int:
    """An array of Booleans as the bits of one integer."""
    return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")


@lru_cache(maxsize=8)
def lacking(size: int) -> tuple[int, ...]:
    """For each point, the family of the subsets without it. Adding point i to them is a shift by 2ⁱ."""
    families: list[int] = []
    for point in range(size):
        families = [family | family << (1 << point) for family in families] + [(1 << (1 << point)) - 1]
    return tuple(families)


def one_smaller(family: int, size: int) -> int:
    """The subsets made by taking one point out of a member."""
    found = 0
    for point, without in enumerate(lacking(size)):
        found |= family >> (1 << point) & without
    return found


def one_larger(family: int, size: int) -> int:
    """The subsets made by adding one point to a member."""
    found = 0
    for point, without in enumerate(lacking(size)):
        found |= (family & without) << (1 << point)
    return found


def with_subsets(family: int, size: int) -> int:
    """The members and all their subsets."""
    for point, without in enumerate(lacking(size)):
        family |= family >> (1 << point) & without
    return family


def subset_xors(values: Iterable[int], kind: type = np.int64) -> np.ndarray:
    """The XOR of each subset of the values, in the order of the subsets' masks."""
    table: np.ndarray = np.zeros(1, dtype=kind)
    for value in values:
        table = np.concatenate([table, table ^ value])
    return table
