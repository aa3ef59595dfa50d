"""Which classes can do all that another can, so that none is ever fitted worse than one that it contains.

A class contains another here if it can give any finite set of points every labelling that the other can.
So the discs contain the lines: a large enough circle is as good as straight.
"""

from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction

from vcexplorer.classes.axial.witnesses import Intervals, Rectangle, Stump
from vcexplorer.classes.convex.convex import tight_hull
from vcexplorer.classes.convex.disc_fits import disc_like, disc_near
from vcexplorer.classes.convex.witnesses import Polygon
from vcexplorer.classes.margins.witnesses import LineWithBand, PolynomialGraph
from vcexplorer.classes.nets.witnesses import Network
from vcexplorer.classes.perceptrons.witnesses import Unit
from vcexplorer.classes.polynomials.witnesses import Polynomial, powers_up_to
from vcexplorer.classes.protocol import HypothesisClass
from vcexplorer.classes.registry import parse_class
from vcexplorer.classes.witness import Witness
from vcexplorer.core.jobs import Job
from vcexplorer.geometry.decimals import in_integers
from vcexplorer.geometry.points import PointSet, mask_within, members


def contained_classes(
    chosen: HypothesisClass, inputs: int
) -> tuple[list[tuple[HypothesisClass, bool]], bool]:
    """The next smaller classes that take so many inputs, and whether between them they make up the whole.

    Each comes with whether its labels are flipped, as those of `disc` are in the rule `not disc`.
    """
    if not chosen.family:
        # The code for rules is loaded only when one is written.
        from vcexplorer.classes.rule_containment import contained_in

        return contained_in(chosen, inputs)
    if chosen.family in ("net", "polygon", "polynomial") and chosen.value == 1:
        return [(parse_class("perceptron"), False)], True
    if chosen.family == "margin" and not chosen.gamma:
        return [(parse_class("perceptron"), False)], True
    if inputs == 1 and chosen.family in ("perceptron", "disc"):
        return [(parse_class("stump" if chosen.family == "perceptron" else "intervals:1"), False)], True
    smaller = map(parse_class, _smaller(chosen, inputs))
    return [(other, False) for other in smaller if inputs in other.input_counts], False


def _smaller(chosen: HypothesisClass, inputs: int) -> Iterator[str]:
    size = int(chosen.value)
    match chosen.family:
        case "perceptron":
            yield from ("stump", "homogeneous", "fat-polynomial:1,0")
        case "rectangle":
            yield from ("stump", "intervals:1")
        case "disc":
            yield "perceptron"
        case "convex":
            yield from ("polygon:4", "disc")
        case "polynomial":
            yield f"polynomial:{size - 1}"
            yield from ("disc", "intervals:1") if size == 2 else ()
            yield f"fat-polynomial:{size},0"
        case "fat-polynomial" if size > 1:
            yield f"fat-polynomial:{size - 1},{chosen.gamma}"
        case "polygon" | "net":
            yield f"{chosen.family}:{size - 1}"
            if chosen.family == "net" and size <= 4:
                yield f"polygon:{size}"
            if size == 2 or (chosen.family == "net" and size % 2 == 0):
                yield f"intervals:{size // 2}"
            if size == 2 * inputs:
                yield "rectangle"


def as_member(
    chosen: HypothesisClass, witness: Witness, points: PointSet, mask: int, mistakes: int
) -> Job[Witness | None]:
    """A hypothesis of the class that does as well as one of a contained class, which has these mistakes.

    A rule may have none, if its limits forbid it or its other operands cannot be kept out of the way.
    """
    if not chosen.family:
        from vcexplorer.classes.rule_containment import as_hypothesis

        if isinstance(witness, Unit | Stump | Polygon | Intervals | Rectangle):
            witness = Polygon(_as_vote(witness, points)[0])  # only its sides are read
        return (yield from as_hypothesis(chosen, witness, points, mask ^ mistakes))
    if chosen.family == "polynomial" and isinstance(witness, Unit):
        return Polynomial((Decimal(0), Decimal(0)), powers_up_to(1), tuple(in_integers(witness.weights)))
    if chosen.family == "polynomial" and isinstance(witness, Polynomial):
        return witness
    if chosen.family == "disc" and isinstance(witness, Unit):
        return (yield from disc_like(witness, points, mask))
    if chosen.family == "disc" and isinstance(witness, Intervals):
        middle = sum(Fraction(end) for ends in witness.ends for end in ends) / Fraction(2)
        return (yield from disc_near(points, mask, [middle]))
    if chosen.family == "convex":
        return tight_hull(points, members(mask & ~mistakes))
    if chosen.family not in ("perceptron", "margin", "polygon", "net"):
        right = members(points.everything ^ mistakes)
        return chosen.witness(points.subset(right), mask_within(mask, right))
    if isinstance(witness, Network):
        return witness
    units, quorum = _as_vote(witness, points)
    if chosen.family == "net":
        return Network(units, (*[1] * len(units), -quorum))
    if chosen.family == "margin":
        return LineWithBand(units[0], chosen.gamma)
    return Polygon(units) if chosen.family == "polygon" else units[0]


def _as_vote(witness: Witness, points: PointSet) -> tuple[tuple[Unit, ...], int]:
    """Threshold units, and how many of them must output 1, for the same labels."""

    def side(axis: int, sign: int, at: Decimal) -> Unit:
        weights = (sign if each == axis else 0 for each in range(points.inputs))
        return Unit(*weights, at.copy_negate() if sign > 0 and at else at)

    inside = [points.coordinates[i] for i in members(witness.labelling(points))]
    if not inside:
        return (Unit(*[0] * points.inputs, -1),), 1
    if isinstance(witness, Unit):
        return (witness,), 1
    if isinstance(witness, PolynomialGraph):
        slope, height = map(Fraction, witness.coefficients)
        return (
            Unit(*in_integers((slope, -witness.denominator, height - slope * Fraction(witness.centre)))),
        ), 1
    if isinstance(witness, Stump):
        return (side(witness.axis, 1 if witness.rising else -1, witness.threshold),), 1
    if isinstance(witness, Polygon):
        return witness.sides, len(witness.sides)
    if isinstance(witness, Intervals):
        # A point passes one of the two ends of every interval, and both only if it lies inside.
        ends = (unit for start, end in witness.ends for unit in (side(0, 1, start), side(0, -1, end)))
        return tuple(ends), len(witness.ends) + 1
    # What is left is a rectangle.
    ranges = enumerate(zip(*inside, strict=True))
    sides = tuple(unit for axis, at in ranges for unit in (side(axis, 1, min(at)), side(axis, -1, max(at))))
    return sides, len(sides)
