"""The proof by a ghost sample (Vapnik and Chervonenkis 1971; Anthony and Bartlett 1999, 4.3 and 4.5).

A pattern says which of the 2n examples, n in the sample and n in its ghost, a hypothesis gets wrong.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

import numpy as np

from vcexplorer.core.charts import ProofChain, ProofLine
from vcexplorer.core.numbers import brief, from_log10, grouped, rounded

_LN10 = math.log(10)


@dataclass(frozen=True)
class Argument:
    """The proof for n examples and a tolerance ε. Without noise it needs only the perfect fits."""

    n: int
    epsilon: float
    noisy: bool

    @property
    def _exact_epsilon(self) -> Fraction:
        return Fraction(str(self.epsilon))

    @property
    def wide(self) -> int:
        """The fewest mistakes that make a gap of ε/2."""
        return math.ceil(self.n * self._exact_epsilon / 2)

    @property
    def fewest(self) -> int:
        """The least n for which the ghost may stand in for the truth."""
        return math.ceil(2 / self._exact_epsilon ** (2 if self.noisy else 1))

    @property
    def applies(self) -> bool:
        return self.n >= self.fewest

    @property
    def condition(self) -> str:
        return "nε² ≥ 2" if self.noisy else "nε ≥ 2"

    def misled(self, mistakes: np.ndarray, true_error: np.ndarray) -> np.ndarray:
        """Whether a sample misleads about a hypothesis."""
        far = np.abs(true_error - mistakes / self.n) >= self.epsilon - 1e-12
        return far if self.noisy else far & (mistakes == 0)

    def split(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        """Whether so many mistakes on the sample and on the ghost set the two far apart."""
        far = np.abs(second - first) >= self.wide
        return far if self.noisy else far & (first == 0)

    def swap_chances(self, uneven: np.ndarray, mistakes: np.ndarray) -> np.ndarray:
        """The share of all swaps that split a pattern, from its mistakes and its pairs with just one."""
        if self.noisy:
            return _tails(self.n, self.wide)[uneven]
        # Every mistake must land in the ghost, which cannot happen if a pair holds two.
        return np.where(
            (uneven == mistakes) & (uneven >= self.wide), (0.5 ** np.arange(self.n + 1))[uneven], 0.0
        )

    @property
    def log_one_pattern(self) -> float:
        """ln of the bound on `swap_chances`."""
        if self.noisy:
            return math.log(2) - self.n * self.epsilon**2 / 8
        return -math.log(2) * self.n * self.epsilon / 2

    def log10_bound(self, log_patterns: float) -> float:
        """Of the theorem's bound, given ln Π(2n). Below `fewest` examples it is over 1, and so still true."""
        return (math.log(2) + log_patterns + self.log_one_pattern) / _LN10

    def proof(self, means: Mapping[str, float], runs: int, log10_bound: float) -> ProofChain:
        """Each line with its size, from the means over some runs of what `measure_lines` measures."""
        if self.noisy:
            start = r"P(\text{some } h \text{ has } |\text{true} - \text{training}| \ge \varepsilon)"
            one, why = r"2e^{-n\varepsilon^2/8}", "Hoeffding's inequality for each pattern"
        else:
            start = r"P(\text{some } h \text{ fits, yet has true error} \ge \varepsilon)"
            one, why = r"2^{-n\varepsilon/2}", "Each mistake must fall in the ghost"
        ghost = r"2\,P(\text{some } h \text{ is split})"

        def estimate(reason: str, latex: str, value: float) -> ProofLine:
            if not value:
                return ProofLine(reason, latex, f"0 in {grouped(runs)} runs")
            return ProofLine(reason, latex, f"≈ {rounded(value, figures=2, longest=1e5)}", math.log10(value))

        each = self.log10_bound(math.log(means["patterns"]))
        bound = rounded(10**log10_bound, "upper", 3, 1e5) if abs(log10_bound) < 300 else ""
        lines = [
            estimate("The chance that the sample misleads", start, means["misled"]),
            estimate(
                "A ghost sample stands in for the truth"
                if self.applies
                else f"No ≤ here: it needs {self.condition}, so n ≥ {grouped(self.fewest)}",
                rf"\le {ghost}" if self.applies else ghost,
                2 * means["split"],
            ),
            estimate(
                "Swapping does not change the chance",
                r"= 2\,P(\text{the swaps split some pattern})",
                2 * means["split_after_swaps"],
            ),
            estimate(
                "The union bound, over the patterns",
                r"\le 2\,\mathrm{E}(\text{sum of the patterns’ chances})",
                2 * means["union"],
            ),
            ProofLine(
                why,
                rf"\le 2\,\mathrm{{E}}(\text{{number of patterns}}) \cdot {one}",
                f"≈ {from_log10(each)}",
                each,
            ),
            ProofLine(
                "There are at most Π(2n) patterns",
                rf"\le 2\,\Pi(2n) \cdot {one}",
                bound or f"< {from_log10(math.ceil(log10_bound))}",
                log10_bound,
                estimated=False,
            ),
        ]
        return ProofChain(lines)

    @property
    def meaning_of_split(self) -> str:
        if self.noisy:
            return f"its errors on sample and ghost differ by ε/2 = {brief(self.epsilon / 2)} or more"
        return f"it fits the sample, yet errs on ε/2 = {brief(self.epsilon / 2)} or more of the ghost"


@lru_cache(maxsize=64)
def _tails(n: int, wide: int) -> np.ndarray:
    """For 0 to n fair coins, the chance that heads and tails differ by `wide` or more."""
    from scipy.special import bdtr

    coins = np.arange(n + 1)
    return np.where(coins >= wide, 2 * bdtr((coins - wide).clip(0) // 2, coins, 0.5), 0.0)
