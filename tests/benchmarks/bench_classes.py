"""Every class against the 3-unit net: deciding, the gallery's frame, 20 points, and fitting."""

import time
from functools import partial

import numpy as np

from tests.benchmarks.measure import Figure, duration, seconds
from tests.oracles import random_points
from vcexplorer import shatter
from vcexplorer.classes.analysis import Verdict
from vcexplorer.classes.fitting import best_fit
from vcexplorer.classes.registry import parse_class
from vcexplorer.core.polygons import Box
from vcexplorer.geometry.points import PointSet, mask_of

CLASSES = [
    *("perceptron", "ray", "intervals:4", "stump", "rectangle", "disc", "polygon:4", "convex"),
    *(
        "polynomial:2",
        "polynomial:3",
        "sine",
        "nearest",
        "margin:0.5",
        "fat-polynomial:3,0.5",
        "variation:20,0.5",
    ),
]
BOX = Box(-12, -12, 12, 12)


def frame(result):
    """What the gallery asks for while a point is dragged: 50 thumbnails, half of them realised."""
    for status in ("realised", "impossible"):
        masks = result.labellings.masks(status)
        for mask in masks[np.linspace(0, len(masks) - 1, 25, dtype=int)].tolist() if len(masks) else ():
            _ = Verdict(result, mask).reason or result.hypothesis_class.sketch(result.points, mask, BOX)


def timed(start, *arguments):
    """The result, the whole time, and the longest that the job went without yielding."""
    marks = [time.perf_counter()]
    job = start(*arguments)
    try:
        while True:
            next(job)
            marks.append(time.perf_counter())
    except StopIteration as end:
        marks.append(time.perf_counter())
        return end.value, marks[-1] - marks[0], np.diff(marks).max()


def noisy_sample(size, seed):
    rng = np.random.default_rng(seed)
    places = rng.uniform(-5, 5, (size, 2)).round(3)
    labels = (np.hypot(*(places - [2, -2]).T) < 4) ^ (rng.random(size) < 0.05)
    return PointSet.of(places), mask_of(np.flatnonzero(labels).tolist())


def run():
    def sets(size, count):
        return [random_points(size, 100 + seed) for seed in range(count)]

    for name in CLASSES:
        base = seconds(lambda points: shatter(points, "net:3"), sets(10, 21))
        own = seconds(lambda points, name=name: shatter(points, name), sets(10, 21))
        measured = f"{duration(own)}, {own / base:.1f}×"
        yield Figure(f"{name}, 10 points", measured, f"net:3 {duration(base)}", "10×", own <= 10 * base)
    for name in ["net:3", *CLASSES]:
        frame(shatter(random_points(4, 0), name))
        for size, count in ((10, 7), (20, 3)):
            own = seconds(frame, (shatter(points, name) for points in sets(size, count)))
            yield Figure(f"{name}, a gallery of {size} points", duration(own))
    for name in CLASSES:
        _, whole, pause = timed(parse_class(name).labellings, PointSet.of(random_points(20, 7)))
        yield Figure(
            f"{name}, 20 points", duration(whole), f"longest step {duration(pause)}", "3 s", whole <= 3
        )
    for seed, name in enumerate(CLASSES):
        fit, whole, pause = timed(
            partial(best_fit, watched=True), *noisy_sample(10_000, seed), parse_class(name)
        )
        measured = f"{duration(whole)}, {fit.errors} wrong"
        yield Figure(f"{name}, fit to 10,000", measured, f"longest step {duration(pause)}", "2 s", whole <= 2)
