"""Obstructions that several classes share."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from vcexplorer.classes.common.dependencies import balanced
from vcexplorer.classes.protocol import Reason
from vcexplorer.core.polygons import Path
from vcexplorer.core.words import point_name, point_names
from vcexplorer.geometry.hulls import gap, hull, in_line
from vcexplorer.geometry.points import PointSet, mask_of


def path(points: PointSet, indices: Sequence[int], *, closed: bool = False) -> Path:
    return points.floats[[*indices, *indices[:closed]]].tolist()


def by_label(mask: int, indices: Iterable[int]) -> tuple[list[int], list[int]]:
    """The points labelled 1, and those labelled 0."""
    indices = list(indices)
    return [i for i in indices if mask >> i & 1], [i for i in indices if not mask >> i & 1]


def label_changes(mask: int, order: Sequence[int], *, closed: bool = False) -> int:
    return sum((mask >> i ^ mask >> j) & 1 for i, j in pairwise([*order, *order[:closed]]))


def from_first(ring: list[int]) -> list[int]:
    """A ring of points, started and turned so that it reads as nearly alphabetically as it can."""
    start = ring.index(min(ring))
    ring = ring[start:] + ring[:start]
    return min(ring, ring[:1] + ring[:0:-1])


def coincident(obstruction: tuple[int, ...]) -> Reason:
    return Reason(
        obstruction,
        f"{point_names(obstruction)} are in the same place but have different labels. "
        "No function gives one input two outputs.",
        f"Move {point_name(obstruction[-1])} away, or flip its label.",
    )


def meeting_hulls(points: PointSet, mask: int, obstruction: tuple[int, ...]) -> Reason:
    """Why no line or hyperplane separates a minimal set of points (Radon 1921)."""
    if len(obstruction) == 2:
        return coincident(obstruction)
    if points.inputs != 2:
        return balanced(points, mask, obstruction)
    few, many = sorted(by_label(mask, obstruction), key=len)
    if len(few) == 2:
        dash = "–" if max(obstruction) >= 26 else ""  # past Z, a name is more than one letter
        first, second = (dash.join(map(point_name, pair)) for pair in sorted([few, many]))
        label = mask >> min(obstruction) & 1
        return Reason(
            obstruction,
            f"The segment {first}, labelled {label} at both ends, crosses {second}, labelled {1 - label} at "
            "both ends. A line with both ends of a segment on one side has all of it on that side, so the "
            "crossing would have to lie on both sides at once.",
            "Move a point until the segments no longer cross.",
            [path(points, few), path(points, many)],
        )
    inner, label = point_name(few[0]), mask >> many[0] & 1
    if in_line(points.lattice, obstruction):
        return Reason(
            obstruction,
            f"{inner} lies between {point_names(many)}, which are both labelled {label}. A line with both of "
            f"them on one side has {inner} on that side too, so {inner} cannot be {1 - label}.",
            f"Move {inner} off the segment.",
            [path(points, many)],
        )
    return Reason(
        obstruction,
        f"{inner} lies inside the triangle of {point_names(many)}, which are all labelled {label}. "
        "A line with all three corners on one side has the whole triangle on that side, "
        f"so {inner} cannot be {1 - label}.",
        f"Drag {inner} out of the triangle, and see which labelling fails then.",
        [path(points, hull(points.lattice, many), closed=True)],
    )


def same_input(points: PointSet, obstruction: tuple[int, ...]) -> Reason:
    """For a class that reads x alone."""
    return Reason(
        obstruction,
        f"{point_names(obstruction)} have the same x but different labels. "
        "No function gives one input two outputs.",
        f"Move {point_name(obstruction[-1])} along the line, or flip its label.",
        [on_axis(points, obstruction)],
    )


def on_axis(points: PointSet, indices: Iterable[int]) -> Path:
    """The points as they are shown on a number line."""
    return [(float(points.floats[i, 0]), 0.0) for i in indices]


def along(points: PointSet, indices: Iterable[int], axis: int = 0) -> list[int]:
    """The points in order of x, or of y."""
    return sorted(indices, key=lambda i: points.lattice[i][axis])


def reading(mask: int, order: Sequence[int]) -> str:
    """As in "A, C and B are labelled 1, 0, 1"."""
    return f"{point_names(order)} are labelled {', '.join(str(mask >> i & 1) for i in order)}"


def twins(points: PointSet, mask: int, inputs: int | None = None) -> Iterator[int]:
    """Pairs with different labels that agree on their first few inputs, or on all."""
    first: dict[tuple[int, ...], int] = {}
    for i, point in enumerate(points.lattice):
        other = first.setdefault(point[:inputs], i)
        if (mask >> i ^ mask >> other) & 1:
            yield 1 << i | 1 << other


def enclosures(points: PointSet, mask: int) -> Iterator[int]:
    """Coincident pairs, and then each 0 in the hull of the 1s, with a few 1s round it."""
    yield from twins(points, mask)
    ones, zeros = by_label(mask, range(len(points)))
    for zero in zeros if ones else ():
        normal, support = gap(points.lattice, ones, [zero])
        if normal is None:
            yield mask_of(support)


def enclosed(points: PointSet, mask: int, obstruction: tuple[int, ...], shape: str) -> Reason | None:
    """Why no convex shape, such as "a disc", fits a minimal set with a 0 in the hull of its 1s."""
    ones, zeros = by_label(mask, obstruction)
    if len(zeros) > 1 or gap(points.lattice, ones, zeros).normal:
        return None
    inner = point_name(zeros[0])
    where, whole = ("between", "segment") if len(ones) == 2 else ("inside the triangle of", "triangle")
    return Reason(
        obstruction,
        f"{inner} lies {where} {point_names(ones)}, which are labelled 1. {shape.capitalize()} that holds "
        f"them holds the whole {whole}, so {inner} cannot be 0.",
        f"Drag {inner} {'off' if len(ones) == 2 else 'out of'} the {whole}.",
        [path(points, ones, closed=len(ones) > 2)],
    )
