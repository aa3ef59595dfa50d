"""Natural logarithms of counts too large to write down, for whole arrays at once."""

import math
from typing import TypeAlias

import numpy as np

Numbers: TypeAlias = float | np.ndarray

LN2 = math.log(2)
_TERMS = 32
_SERIES_FROM = 32
_SMALL_REMAINDERS = np.array(
    [0.0] + [math.lgamma(n + 1) - n * math.log(n / math.e) - math.log(math.tau * n) / 2 for n in range(1, 32)]
)


def stirling_remainder(n: Numbers) -> np.ndarray:
    """ln n! − ln(√(2πn)·(n/e)ⁿ) for whole n ≥ 1."""
    small = n < _SERIES_FROM
    inverse = 1 / np.maximum(n, _SERIES_FROM)
    square = inverse * inverse
    series = inverse * (1 / 12 - square * (1 / 360 - square * (1 / 1260 - square / 1680)))
    if not np.count_nonzero(small):
        return series
    return np.where(small, _SMALL_REMAINDERS[np.fmin(n, _SERIES_FROM - 1).astype(int)], series)


def floats(values: Numbers) -> np.ndarray:
    """As an array of doubles, or of long doubles if they are that already."""
    array = np.asarray(values)
    return array if array.dtype.kind == "f" else array.astype(float)


def log_count(count: int, like: Numbers) -> float:
    """ln of a whole number of any size, to the precision of `like`."""
    if np.result_type(like, 1.0) == np.float64:
        return math.log(count)
    shift = max(count.bit_length() - 64, 0)
    return np.log(np.longdouble(count >> shift)) + shift * np.log(np.longdouble(2))


def log_choose(n: Numbers, k: Numbers) -> np.ndarray:
    """ln C(n, k) for whole 0 ≤ k ≤ n. A difference of log-gammas would lose every figure at n = 10¹⁵."""
    few = np.minimum(k, n - k)
    k = np.maximum(few, 1.0)
    rest = np.maximum(n - few, 1.0)
    n = k + rest
    remainders = stirling_remainder(np.array([n, k, rest]))
    value = k * np.log(n / k) + (rest + 0.5) * np.log1p(k / rest) - np.log(math.tau * k) / 2
    return np.where(few > 0, value + remainders[0] - remainders[1] - remainders[2], 0.0)


def log_sauer(n: Numbers, h: Numbers, weight: Numbers = 1.0) -> np.ndarray:
    """ln Σ C(n, i)·weightⁱ over i ≤ h, or a little more: past 32 terms a geometric series bounds the rest."""
    n, h, weight = floats(n), floats(h), floats(weight)
    most = h.max()
    if most <= _TERMS:
        i = np.arange(most, dtype=n.dtype)
        factors = np.where(i < h[..., None], (n[..., None] - i) * (weight[..., None] / (i + 1)), 0.0)
        logs = np.log(np.maximum(factors, 1e-300)).cumsum(axis=-1)
        top = logs.max(axis=-1, initial=0.0)
        return top + np.log(np.exp(-top) + np.exp(np.maximum(logs - top[..., None], -60)).sum(axis=-1))
    # Well past its largest term, the sum is that of the whole row to within a factor of two.
    whole = (h >= n) | (h > n * weight / (1 + weight) + _TERMS)
    top = np.where(whole, 0.0, h)
    steep = (
        top <= 1e-3 * n * np.minimum(weight, 1)
    ).all()  # then each term is under a thousandth of the last
    i = np.maximum(top[..., None] - np.arange(4 if steep else _TERMS + 1), 0.0)
    tail = log_series(i / ((n[..., None] - i + 1) * weight[..., None]))
    partial = np.where(whole, np.inf, log_choose(n, top) + top * np.log(weight) + tail)
    return np.minimum(partial, n * np.log1p(weight))


def log_series(ratios: np.ndarray) -> np.ndarray:
    """An upper bound on ln(1 + r₀ + r₀r₁ + …), given the first few of its falling ratios on the last axis."""
    products = ratios.cumprod(axis=-1)
    rest = products[..., -1] / np.maximum(1 - ratios[..., -1], 1e-30)
    return np.log1p(products[..., :-1].sum(axis=-1) + rest)


def log_exponential(n: Numbers, h: Numbers, weight: Numbers = 1.0) -> np.ndarray:
    """ln (e·n·weight/h)ʰ, the usual bound on the sum above for n ≥ h ≥ 1."""
    return h * (1 + np.log(n * weight / h))


def log_cover(n: Numbers, d: Numbers) -> np.ndarray:
    """ln of Cover's count, for n ≥ 1."""
    return LN2 + log_sauer(n - 1.0, d)
