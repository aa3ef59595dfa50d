"""The questions that bounds answer. Only bounds on the same question can be compared."""

from dataclasses import dataclass
from functools import partial
from typing import Literal, TypeAlias

SettingId: TypeAlias = Literal[
    "consistent",
    "error",
    "gap",
    "excess",
    "vc",
    "margin-gap",
    "margin-excess",
    "regression-gap",
    "regression-excess",
    "interpolation",
    "fat",
    "covering",
]


@dataclass(frozen=True)
class Setting:
    id: SettingId
    title: str
    quantity: str  # what is bounded, as it reads after "the"
    meaning: str  # the quantity in full
    kind: Literal["sample", "dimension", "logarithm"] = "sample"
    real: bool = False  # it concerns real-valued functions
    numbers: tuple[str, ...] = ()  # the fields of the scene that it reads, besides a sample's ε, δ and n
    assumes: str = ""  # a sentence that explains the first word of the title

    @property
    def epsilon_name(self) -> str:
        return self.quantity if self.kind == "sample" else "radius"


_realisable = partial(
    Setting, assumes="Realisable means that some hypothesis in the class gets every label right."
)
_agnostic = partial(
    Setting, assumes="Agnostic means that nothing is assumed about the labels, so they may be noisy or not."
)
_real_valued = partial(Setting, real=True)
_with_margin = partial(_real_valued, numbers=("margin",))

_IN_ORDER = (
    _realisable(
        "consistent",
        "Realisable: true error",
        "error",
        "the true error after a perfect fit",
        numbers=("growth",),
    ),
    _agnostic("error", "Agnostic: true error", "error", "the true error", numbers=("train_error", "growth")),
    _agnostic(
        "gap",
        "Agnostic: generalisation gap",
        "gap",
        "the gap between true and training error",
        numbers=("growth",),
    ),
    _agnostic("excess", "Agnostic: excess error", "excess", "the excess error over the best in the class"),
    Setting("vc", "VC dimension of a net", "VC dimension", "the most points shattered", "dimension"),
    _with_margin(
        "margin-gap",
        "Margins: generalisation gap",
        "gap",
        "the true error less the share of training margins below γ",
    ),
    _with_margin(
        "margin-excess",
        "Margins: excess error",
        "excess",
        "the excess error over the least margin error in the class",
    ),
    _real_valued(
        "regression-gap", "Regression: generalisation gap", "gap", "the gap between true and training loss"
    ),
    _real_valued(
        "regression-excess",
        "Regression: excess loss",
        "excess",
        "the excess squared loss over the best in the class",
        numbers=("holds_best",),
    ),
    _with_margin(
        "interpolation",
        "Regression: interpolation",
        "miss rate",
        "the chance of missing by γ more than on the sample",
    ),
    _with_margin(
        "fat",
        "Fat-shattering dimension",
        "fat-shattering dimension",
        "the most points shattered with a margin γ",
        "dimension",
    ),
    _real_valued(
        "covering",
        "Covering numbers",
        "logarithm of the covering number",
        "the fewest members that come within ε of all, on average over n points",
        "logarithm",
        numbers=("epsilon", "n"),
    ),
)
SETTINGS: dict[str, Setting] = {setting.id: setting for setting in _IN_ORDER}
