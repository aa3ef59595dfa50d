"""Typed classes, more inputs, fitting and practice, on small, usual and large inputs with fresh seeds.

Each goes through Python, the command line and the window. The window's figures are the time until all its
work has ended, and then its longest wait.
"""

import random
import tempfile
import time
from functools import partial
from pathlib import Path

import vcexplorer
from tests.benchmarks.bench_sweep import command
from tests.benchmarks.bench_waits import longest_wait
from tests.benchmarks.bench_window import opened
from tests.benchmarks.measure import Figure, duration
from vcexplorer.scene.fitting import FitSection
from vcexplorer.scene.scene import Point, Scene
from vcexplorer.ui.application import application

FEW, MANY = (4, 8, 16), (100, 1000, 10_000)
# The command, the class, its inputs and the numbers of points. Each {} becomes a new constant.
ON_POINTS = [
    ("shatter", "abs(x - a) + {} abs(y - b) <= r", 2, FEW),
    ("shatter", "(x - a)^2 + {} (y - b)^2 <= r", 2, FEW),
    ("shatter", "either(disc, rectangle)", 2, FEW),
    ("shatter", "net:2", 3, FEW),
    ("shatter", "disc", 6, FEW),
    ("fit", "net:3", 2, MANY),
    ("fit", "disc", 6, MANY),
    ("fit", "abs(x - a) + {} abs(y - b) <= r", 2, MANY),
]
RULES = ["a <= x <= a + {}", "a <= x <= b and {} y >= c", "a <= x <= b and c <= y <= d or x + {} y >= e"]
_REST = 0.05


def fresh(rule):
    return rule.format(random.randint(2, 999) / 100)


def timed(work, *arguments, **options):
    start = time.perf_counter()
    work(*arguments, **options)
    return time.perf_counter() - start


def sample(size, inputs):
    """Points, and labels that a ball gives nine times in ten."""
    places = [[round(random.gauss(0, 2), 2) for _ in range(inputs)] for _ in range(size)]
    return places, [int((sum(x * x for x in at) < 3.5 * inputs) != (random.random() < 0.1)) for at in places]


def in_the_window(window, act):
    start = time.perf_counter()
    wait = longest_wait(window, act, _REST)
    return time.perf_counter() - start, wait


def figure(what, python, commands, window=()):
    def listed(times):
        return ", ".join(map(duration, times))

    measured = f"Python {listed(python)}; command {listed(commands)}"
    if not window:
        return Figure(what, measured)
    times, waits = zip(*window, strict=True)
    return Figure(
        what,
        f"{measured}; window {listed(times)}; wait {duration(max(waits))}",
        "",
        "100 ms",
        max(waits) < 0.1,
    )


def on_points(window, verb, name, inputs, sizes):
    python, commands, shown = [], [], []
    for size in sizes:
        places, labels = sample(size, inputs)
        arguments = [places, labels] if verb == "fit" else [places]
        python.append(timed(getattr(vcexplorer, verb), *arguments, fresh(name)))
        places, labels = sample(size, inputs)
        heads = [*(f"x{number + 1}" for number in range(inputs)), "label"]
        rows = [heads, *([*at, label] for at, label in zip(places, labels, strict=True))]
        table = "".join(",".join(map(str, row)) + "\n" for row in rows)
        commands.append(command(verb, "-", "--class", fresh(name), given=table))
        scene = Scene(
            points=tuple(map(Point.at, places, labels)),
            inputs=inputs,
            hypothesis_class=fresh(name),
            fit=FitSection(holdout=0.3 if verb == "fit" else 0),
        )
        shown.append(in_the_window(window, partial(window.model.store.reset, scene)))
        assert window.model.scene.points == scene.points
    return figure(f"{verb} {name}, {inputs} inputs, {sizes} points", python, commands, shown)


def dimensions(window):
    def settle(rule):
        window.model.store.reset(Scene(hypothesis_class=fresh(rule)).update("view", card="dimension"))

    return figure(
        "dimension of a rule with 1, 3 and 5 parameters",
        [timed(vcexplorer.dimension, fresh(rule)) for rule in RULES],
        [command("dimension", "--class", fresh(rule)) for rule in RULES],
        [in_the_window(window, partial(settle, rule)) for rule in RULES],
    )


def sheets(window, folder):
    counts = (2, 10, 100)
    paths = {count: Path(folder, f"{count}.toml") for count in counts}
    seed = partial(random.getrandbits, 30)
    yield figure(
        f"practice, {counts} problems",
        [timed(vcexplorer.practice, paths[n], count=n, seed=seed()) for n in counts],
        [command("practice", "-o", paths[n], "--count", str(n), "--seed", str(seed())) for n in counts],
        [in_the_window(window, partial(window.open_lesson, paths[n])) for n in counts],
    )
    yield figure(
        "check of those sheets",
        [timed(vcexplorer.check, path) for path in paths.values()],
        [command("check", path) for path in paths.values()],
    )


def run():
    application()
    window = opened("perceptron", 4)
    yield Figure("baseline: vcexplorer --version", duration(command("--version")))
    for case in ON_POINTS:
        yield on_points(window, *case)
    yield dimensions(window)
    with tempfile.TemporaryDirectory() as folder:
        yield from sheets(window, folder)
    window.close()
