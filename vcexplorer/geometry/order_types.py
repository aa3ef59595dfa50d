"""Order types: the ways in which points in general position can lie, told apart by how each triple turns."""

import json
from functools import cache
from importlib.resources import files

import numpy as np

# Mirror images count once (Aichholzer, Aurenhammer and Krasser 2002).
PUBLISHED_COUNTS = {1: 1, 2: 1, 3: 1, 4: 2, 5: 3, 6: 16, 7: 135, 8: 3315}
MAX_ARRANGED = max(PUBLISHED_COUNTS)


@cache
def order_types(size: int) -> np.ndarray:
    """One set of each type, as integer coordinates of shape (types, size, 2), fullest hulls first."""
    table = json.loads(files("vcexplorer.resources").joinpath("order_types.json").read_bytes())
    return np.reshape(table[str(size)], (-1, size, 2))


def areas(sets: np.ndarray) -> np.ndarray:
    """areas[s, p, q, r] is twice the signed area of the triangle pqr of set s."""
    products = sets[:, :, None, 0] * sets[:, None, :, 1]
    crosses = products - products.transpose(0, 2, 1)
    return crosses[:, :, :, None] + crosses[:, None] - crosses[:, :, None]
