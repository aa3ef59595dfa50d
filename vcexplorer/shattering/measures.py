"""How rich a class is on some points, in the few numbers by which two classes are compared."""

from fractions import Fraction
from typing import NamedTuple

from vcexplorer.classes.analysis import Analysis
from vcexplorer.classes.nets.witnesses import Network
from vcexplorer.core.jobs import Job
from vcexplorer.geometry.arrangements import count_regions
from vcexplorer.geometry.decimals import in_integers
from vcexplorer.shattering.rademacher import rademacher
from vcexplorer.shattering.subsets import largest_shattered


class Richness(NamedTuple):
    analysis: Analysis
    subset: list[int]  # a largest one among those known to be shattered
    rademacher: tuple[Fraction, Fraction] | None  # None for too many labellings to list, or with a margin


def richness(analysis: Analysis) -> Job[Richness]:
    """For one or more points."""
    from vcexplorer.classes.margins.margin_class import MarginClass  # not needed for the first frame

    labellings, chosen = analysis.labellings, analysis.hypothesis_class
    if isinstance(chosen, MarginClass):
        # A hypothesis may leave other points inside its margin, so these labellings do not tell all.
        return Richness(analysis, (yield from chosen.largest_shattered(analysis.points)), None)
    subset = yield from largest_shattered(labellings, chosen.capacity(analysis.points.inputs).vc.upper)
    return Richness(analysis, subset, (yield from rademacher(labellings)) if labellings.listable else None)


def hidden_regions(net: Network) -> int:
    """How many regions the hidden units' lines make in the whole plane."""
    return count_regions(in_integers(unit.weights) for unit in net.hidden)
