"""Nets of five units or more, whose gates are too many to try them all.

A labelling is realised if a net is found for it, impossible if its label changes too often along a line
or round a convex outline, and otherwise undecided.
"""

from collections.abc import Iterator

import numpy as np

from vcexplorer.classes.labellings import Labellings
from vcexplorer.classes.nets.chains import Chains
from vcexplorer.classes.nets.marking import MAX_EXACT, net_flags
from vcexplorer.classes.nets.obstructions import change_limits
from vcexplorer.classes.nets.plans import Plan, Planner, planner
from vcexplorer.core.jobs import Job, Progress, stage
from vcexplorer.geometry.cuts import cuts
from vcexplorer.geometry.families import subset_xors
from vcexplorer.geometry.points import PointSet

# So few labellings are left over that each can have a search of its own.
_FEW = 200


def extended_flags(size: int, line_cuts: tuple[int, ...], core: int, units: int) -> Job[np.ndarray]:
    """Flags for the nets of `core` units under any gate, with further units joined by AND and OR."""
    flags = yield from stage(net_flags(size, np.array(line_cuts), core), 0, 0.9)
    if units > core and not flags.all():
        chains = Chains(size, line_cuts)
        for _ in range(core, units):
            yield from stage(chains.add_unit(flags), 0.9, 0.9)
    return flags


def large_labellings(points: PointSet, units: int) -> Job[Labellings]:
    flags = yield from stage(extended_flags(len(points), cuts(points), MAX_EXACT - 1, units), 0, 0.05)
    # A labelling and its complement have the same verdict, so only those with 0 on the last point are tried.
    waiting = np.flatnonzero(~flags[: len(flags) // 2])
    if len(waiting):
        waiting = yield from stage(_unrefuted(points, waiting, units), 0.05, 0.15)
    if len(waiting) > _FEW:
        flags = yield from stage(extended_flags(len(points), cuts(points), MAX_EXACT, units), 0.15, 0.8)
        waiting = waiting[~flags[waiting]]
    if len(waiting) <= _FEW:
        for count, mask in enumerate(waiting.tolist()):
            for plan in attempts(points, mask, units):
                yield Progress(0.8 + 0.2 * count / len(waiting))
                if plan:
                    flags[[mask, points.everything ^ mask]] = True
                    break
    undecided = np.zeros_like(flags)
    undecided[waiting] = True
    return Labellings.flagged(flags, undecided | undecided[::-1])


def _unrefuted(points: PointSet, masks: np.ndarray, units: int) -> Job[np.ndarray]:
    """The labellings that do not change too often along any line or convex outline."""
    low = len(points) // 2
    limits = change_limits(points, units)
    for count, (path, limit) in enumerate(limits):
        # Bit j says whether the label changes on step j of the path. Each point flips the steps beside it.
        steps = [0] * len(points)
        for step in range(len(path) - 1):
            steps[path[step]] ^= 1 << step
            steps[path[step + 1]] ^= 1 << step
        early, late = subset_xors(steps[:low], np.int32), subset_xors(steps[low:], np.int32)
        changes = early[masks & (1 << low) - 1] ^ late[masks >> low]
        masks = masks[np.bitwise_count(changes) <= limit]
        yield Progress(count / len(limits))
    return masks


def attempts(points: PointSet, mask: int, units: int) -> Iterator[Plan | None]:
    """The outcome of each try at a plan, cheapest first. The tries cover all that `extended_flags` does."""
    plans = planner(points)
    ones, zeros = mask, points.everything ^ mask
    yield plans.plan(ones, zeros, MAX_EXACT - 1)
    for core in (1, MAX_EXACT - 1, MAX_EXACT):
        yield from _peeled(plans, ones, zeros, units - core, core, {})
    tried: dict[int, int] = {}
    for first, second in plans.wedges(ones, zeros):
        between, core = first ^ second, MAX_EXACT - 1
        for inner in _peeled(plans, ones & between, zeros & between, units - 2 - core, core, tried):
            yield inner and inner.outvoted(first, second)


def _peeled(
    plans: Planner, ones: int, zeros: int, spare: int, core: int, tried: dict[int, int]
) -> Iterator[Plan | None]:
    """Cut off points of one label with each spare unit, and plan the rest exactly with `core` units."""
    if tried.get(ones | zeros, -1) >= spare:
        return
    tried[ones | zeros] = spare
    yield plans.plan(ones, zeros, 1 if spare else core)
    for cut, label, settled in plans.peels(ones, zeros) if spare else ():
        for inner in _peeled(plans, ones & ~settled, zeros & ~settled, spare - 1, core, tried):
            yield inner and inner.joined(cut, 0, label)
