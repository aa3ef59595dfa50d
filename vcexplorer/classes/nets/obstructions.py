"""Why no net labels some points: too many changes along a line or round a convex outline."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations

from vcexplorer.classes.common.reasons import from_first, label_changes, meeting_hulls, path
from vcexplorer.classes.nets.marking import MAX_EXACT
from vcexplorer.classes.protocol import Reason
from vcexplorer.core.words import plural, point_name, point_names
from vcexplorer.geometry.elimination import independent_rows
from vcexplorer.geometry.hulls import collinear_runs, hull
from vcexplorer.geometry.outlines import outlines
from vcexplorer.geometry.points import PointSet, boundary_name, mask_of

_POLYGONS = {4: "quadrilateral", 6: "hexagon", 8: "octagon", 10: "decagon", 12: "dodecagon"}


@lru_cache(maxsize=4)
def change_limits(points: PointSet, units: int) -> list[tuple[list[int], int]]:
    """Paths through the points, each with the most changes of label that a net allows along it.

    They are the coincident pairs, the lines and the convex outlines. Where the outlines serve only to
    word a verdict, those left when at most one corner is taken off the hull will do.
    """
    lattice, everyone = points.lattice, frozenset(range(len(points)))
    twins = [[i, j] for i, j in combinations(everyone, 2) if lattice[i] == lattice[j]]
    if units > MAX_EXACT:
        rings = outlines(points, 2 * units + 2)
    else:
        outer = hull(lattice, everyone, edges=True)
        rings = [outer, *(hull(lattice, everyone - {corner}, edges=True) for corner in outer)]
    return [
        *((pair, 0) for pair in twins),
        *((line, units) for line in collinear_runs(lattice) if len(line) > units + 1),
        *((ring + ring[:1], 2 * units) for ring in rings),
    ]


def suspects(points: PointSet, mask: int, units: int) -> Iterator[int]:
    limits = change_limits(points, units)
    return (mask_of(set(chain)) for chain, limit in limits if label_changes(mask, chain) > limit)


def explain(points: PointSet, mask: int, obstruction: tuple[int, ...], units: int) -> Reason:
    if units == 1:
        return meeting_hulls(points, mask, obstruction)
    hidden = plural(units, "hidden unit", spelled=True)
    flat, planar = boundary_name(points.inputs), points.inputs == 2
    if len(independent_rows([(1, *points.lattice[i]) for i in obstruction])) == 2:
        order = sorted(obstruction, key=points.lattice.__getitem__)
        order = min(order, order[::-1])
        return Reason(
            obstruction,
            f"{point_names(order)} lie in order on one line, and the label changes "
            f"{label_changes(mask, order)} times along it. Each hidden unit's {flat} crosses it at most "
            f"once, so {hidden} make at most {units} changes.",
            f"Move {point_name(order[1])} off the line, or add a unit."
            if points.inputs > 1
            else "Add a unit.",
            [path(points, order)] if planar else [],
            hulls=[[order[0], order[-1]]],
        )
    ring = from_first(hull(points.lattice, obstruction, edges=True)) if planar else []
    if (changes := label_changes(mask, ring, closed=True)) > 2 * units:
        corners = len(hull(points.lattice, ring))
        shape = _POLYGONS.get(corners, "polygon") if corners == len(ring) else "outline"
        return Reason(
            obstruction,
            f"{point_names(ring)} lie in order round a convex {shape}, and the label changes {changes} times "
            f"on the way. A line crosses a convex outline at most twice, so {hidden} make at most "
            f"{2 * units} changes.",
            f"Drag {point_name(ring[-1])} to the middle, or add a unit.",
            [path(points, ring, closed=True)],
        )
    return Reason(
        obstruction,
        f"{point_names(obstruction)} alone are too much for {hidden}: every choice of "
        f"{plural(units, flat, spelled=True)} was tried with every output unit, and none gives them these "
        "labels. Without any one of them, the rest could be labelled.",
        "Move one of these points, or add a unit.",
        [path(points, ring, closed=True)] if planar else [],
    )
