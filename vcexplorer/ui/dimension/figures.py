"""The wording of the table that measures one or two classes on the user's points."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias

from vcexplorer.classes.analysis import past_limit
from vcexplorer.classes.labellings import MAX_LISTED
from vcexplorer.classes.nets.witnesses import Network
from vcexplorer.classes.protocol import HypothesisClass
from vcexplorer.classes.witness import Witness
from vcexplorer.core.numbers import large, told_apart
from vcexplorer.core.words import plural, point_names, sentence
from vcexplorer.shattering.growth_chart import vc_ends
from vcexplorer.shattering.measures import Richness, hidden_regions
from vcexplorer.theory.counts import regions


class ClassColumn(NamedTuple):
    hypothesis_class: HypothesisClass
    measures: Richness | None  # None while they are being worked out
    refusal: str = ""  # why there will be none


class Cell(NamedTuple):
    text: str
    tip: str = ""
    linked: bool = False  # to the shattered subset


FigureRow: TypeAlias = Sequence[Cell]


def _heading(chosen: HypothesisClass, side: int) -> Cell:
    """A rule or a table can be too long to head a column."""
    text = chosen.id if len(chosen.id) <= 24 else "second class" if side else "this class"
    return Cell(text, sentence(chosen.name) if chosen.family else chosen.about)


def figure_rows(
    size: int, inputs: int, columns: Sequence[ClassColumn], witness: Witness | None
) -> list[FigureRow]:
    """A heading row, then a row for each measure."""

    def cells(word: Callable[[Richness], Cell]) -> list[Cell]:
        def missing(chosen: HypothesisClass, refusal: str) -> Cell:
            if refusal:
                return Cell("not for these points", sentence(refusal))
            problem = past_limit(size, chosen, inputs)
            return Cell("too many points", sentence(problem)) if problem else Cell("…" if size else "–")

        return [
            word(measures) if measures else missing(chosen, refusal) for chosen, measures, refusal in columns
        ]

    classes = [column.hypothesis_class for column in columns]
    rows: list[FigureRow] = [
        [Cell(f"On {plural(size, 'point')}"), *(_heading(c, side) for side, c in enumerate(classes))]
    ]
    if len(columns) > 1:
        names = " or ".join(dict.fromkeys(chosen.dimension_name for chosen in classes))
        ends = (vc_ends(each, inputs) if inputs in each.input_counts else ["–"] for each in classes)
        rows.append([Cell(names), *(Cell(" to ".join(each)) for each in ends)])
    about = (
        "The empirical Rademacher complexity: how well the best hypothesis agrees with random labels, "
        "averaged over all of them. It is 1 when the points are shattered."
    )
    rows += [
        [Cell("Labellings"), *cells(_labellings)],
        [Cell("Largest shattered", "The largest subset of your points that is shattered"), *cells(_subset)],
        [Cell("Rademacher", about), *cells(_rademacher)],
    ]
    if isinstance(witness, Network) and inputs == 2:
        lines = len(witness.hidden)
        about = (
            "The regions that the hidden lines on the plane make, against the most that so many lines can. "
            "The output unit cannot label them freely, and their number is no bound on the VC dimension."
        )
        count = f"{hidden_regions(witness)} of at most R({lines}, 2) = {regions(lines, 2)}"
        rows.append([Cell("Regions", about), Cell(count, about)])
    return rows


def _labellings(measures: Richness) -> Cell:
    analysis = measures.analysis
    sign = "≥ " if analysis.undecided else ""
    return Cell(f"{sign}{large(analysis.realised)} of {large(analysis.total)}")


def _subset(measures: Richness) -> Cell:
    subset, analysis = measures.subset, measures.analysis
    if len(subset) == len(analysis.points):
        return Cell(f"all {len(subset)}")
    if not subset:
        return Cell("no points")
    text = ("≥ " if analysis.undecided else "") + plural(len(subset), "point")
    return Cell(text, f"{point_names(subset)}. Click to keep only these.", linked=True)


def _rademacher(measures: Richness) -> Cell:
    if measures.analysis.hypothesis_class.has_margin:
        return Cell(
            "–", "With a margin, a hypothesis that leaves a point inside its band gives no labelling."
        )
    if measures.rademacher is None:
        return Cell(f"to {MAX_LISTED} points only")
    lower, upper = measures.rademacher
    ends = [told_apart(float(end), 1) for end in (lower, upper)]  # a near miss must not read as 1
    tip = f"Exactly {lower}" if lower == upper else "A range, since some labellings are undecided"
    return Cell(" to ".join(dict.fromkeys(ends)), tip)
