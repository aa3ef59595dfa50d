"""The parameters that many experiments share."""

from dataclasses import dataclass, replace
from typing import Any

from vcexplorer.core.parameters import Handles, Number

LARGEST_SAMPLE = 10_000
MOST_SIZES = 100
SIZE = Number(
    "n",
    "Examples n",
    default=50,
    low=1,
    high=LARGEST_SAMPLE,
    about="The sample size of the picture and the histogram",
    log=True,
)
RUNS = Number(
    "runs", "Runs", default=200, low=1, high=100_000, about="Independent samples at each size", log=True
)
SEED = Number(
    "seed",
    "Seed",
    default=0,
    low=0,
    high=999_999_999,
    about="The same seed gives the same numbers everywhere",
)
EPSILON = Number(
    "epsilon",
    "ε",
    default=0.05,
    low=0.001,
    high=0.5,
    about="A run fails if its error is ε or more",
    advanced=True,
    log=True,
    measured=False,
)
DELTA = replace(EPSILON, id="delta", label="δ", about="The share of runs that may fail")
GAP = Number(
    "epsilon",
    "ε",
    default=0.2,
    low=0.05,
    high=0.95,
    about="A sample misleads if training error and true error differ by ε or more",
)
RISK = replace(DELTA, measured=True, about="The chance that the guarantee fails")
INTERVALS = Number(
    "intervals", "Intervals", default=3, low=1, high=12, about="A union of j intervals has VCdim 2j"
)
NOISE = Number("noise", "Noise", default=0.15, low=0.0, high=0.45, about="The chance that a label is flipped")
RANDOM = "random"


@dataclass(frozen=True, kw_only=True)
class TargetLine(Handles):
    """The line through two handles, or "random" for a fresh line in each run."""

    def checked(self, given: Any) -> Any:
        if not isinstance(given, str) or "," in given:
            return super().checked(given)
        if given.strip().lower() != RANDOM:
            raise self.refusal(f"{RANDOM}, or four numbers x1,y1,x2,y2", given)
        return RANDOM
