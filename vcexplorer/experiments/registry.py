"""Finding an experiment by name, and checking what a user asks of it."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from vcexplorer.classes.registry import parse_class
from vcexplorer.core.errors import Refusal
from vcexplorer.core.numbers import to_figures
from vcexplorer.core.parameters import Menu, checked_values
from vcexplorer.core.registry import Registry, collect
from vcexplorer.core.words import quoted
from vcexplorer.experiments.experiment import Experiment, Setup
from vcexplorer.experiments.parameters import MOST_SIZES, RUNS, SEED, SIZE

EXPERIMENTS: Registry[Experiment] = Registry(
    "experiment", lambda: collect("vcexplorer.experiments.catalogue", "EXPERIMENTS"), lambda one: one.place
)


def _listed_sizes(text: str) -> list[str]:
    """Commas part the sizes, but in "500, 2,500" and in "1,000" one marks the thousands."""
    words = [word.strip(",") for word in text.replace("…", "...").replace("...", " ... ").split()]
    if len(words) == 1 and re.fullmatch(r"[1-9],[1-9]\d\d", words[0]):
        one, two = words[0].replace(",", ""), words[0].replace(",", ", ")
        raise Refusal(f"{quoted(words[0])} could be one size or two; write {one} or {quoted(two)}")
    thousands = r"[1-9],\d{3}|\d\d,0\d\d"
    return " ".join(word.replace(",", "" if re.fullmatch(thousands, word) else " ") for word in words).split()


def checked_sizes(given: Iterable[Any] | str | int) -> tuple[int, ...]:
    """Sample sizes in order, from numbers or from text such as "10, 50" or "10, 20, ..., 150"."""
    size = replace(SIZE, id="a size")
    if isinstance(given, str):
        given = _listed_sizes(given)
    parts = iter(given if isinstance(given, Iterable) and getattr(given, "shape", None) != () else [given])
    sizes: list[int] = []
    for part in parts:
        if isinstance(part, str) and part == "...":
            last = next(parts, None)
            if len(sizes) < 2 or last is None or not sizes[-2] < sizes[-1] <= size.checked(last):
                raise Refusal("sizes with dots must rise, with two before the dots: 10, 20, ..., 150")
            sizes += range(sizes[-1], size.checked(last), sizes[-1] - sizes[-2])[1:]
            part = last
        sizes.append(size.checked(part))
        if len(sizes) > MOST_SIZES:
            break
    if not 1 <= len(sizes) <= MOST_SIZES:
        raise Refusal(f"give from 1 to {MOST_SIZES} sizes")
    return tuple(sorted(set(sizes)))


def written_sizes(sizes: tuple[int, ...]) -> str:
    """The short text that `checked_sizes` reads back."""
    if len(sizes) > 4 and sizes == tuple(range(sizes[0], sizes[-1] + 1, sizes[1] - sizes[0])):
        return f"{sizes[0]}, {sizes[1]}, …, {sizes[-1]}"
    return ", ".join(map(str, sizes))


def set_up(
    name: str,
    settings: Mapping[str, Any] | None = None,
    *,
    learner: str | None = None,
    sizes: Iterable[Any] | str | int | None = None,
    runs: int | None = None,
    seed: int = 0,
    n: int | None = None,
    run: int = 1,
    log_scale: bool = False,
    hypothesis_class: str | None = None,
) -> Setup:
    """Check a request and fill in the experiment's defaults, or raise a Refusal that names the fault."""
    experiment = EXPERIMENTS.find(name)
    learners = Menu(f"the learner of {name}", options={one.id: one.name for one in experiment.learners})
    learner = learners.default if learner is None else learners.checked(learner)
    setup = Setup(
        experiment,
        next(one for one in experiment.learners if one.id == learner),
        {},
        None if sizes is None else checked_sizes(sizes),
        None if runs is None else RUNS.checked(runs),
        SEED.checked(seed),
        experiment.n if n is None else SIZE.checked(n),
        replace(RUNS, id="run").checked(run),
        log_scale,
    )
    declared = [parameter for each in (setup, *setup.rivals) for parameter in each.settings]
    values = checked_values(name, declared, settings or {})
    if "epsilon" in values and float(to_figures(values["epsilon"], 3)) != values["epsilon"]:
        raise Refusal(f"give epsilon to three figures at most, not {values['epsilon']}")
    if hypothesis_class is not None:
        if not experiment.uses_class:
            raise Refusal(f"{name} takes no class")
        setup = setup.with_class(parse_class(hypothesis_class).id)
    return replace(setup, values=values)
