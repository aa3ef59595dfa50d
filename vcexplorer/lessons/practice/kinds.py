"""What a kind of generated problem is, and the registry of them."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from random import Random
from typing import Any

import msgspec

from vcexplorer.core.registry import Registry, collect
from vcexplorer.lessons.lesson import Choice, Record, Response, Task

# In the order in which a course meets them.
TOPICS = {
    "counting": "Labellings",
    "weights": "Weights by hand",
    "dimension": "VC dimension",
    "growth": "Growth and Sauer's lemma",
    "bounds": "Sample sizes and error bars",
    "proofs": "Proofs",
}
# A problem is worked on paper, so nothing may answer it but the student.
ALL_OFF = ("verdict", "reveal", "dimension", "workspaces", "search", "playback", "overlay", "examples")


class Exercise(Record, frozen=True):
    """A step as a lesson's file would write it, but for its title.

    The task's `explain` is the worked solution, and its `wrong` holds the replies to the usual mistakes.
    """

    text: str
    task: Task
    scene: dict[str, Any] = msgspec.field(default_factory=lambda: on_paper())
    claims: tuple[str, ...] = ()  # expressions that must be true for the working to be right
    off: tuple[str, ...] = ALL_OFF  # the tools that would do the task


@dataclass(frozen=True)
class ProblemKind:
    id: str  # what a step's `generate` names
    topic: str  # a key of TOPICS
    title: str
    # It must draw on nothing but the generator that it is given, since marking makes the problem again. It
    # should take milliseconds, and leave any long work of the engine's to the task's expressions.
    make: Callable[[Random], Exercise]


PROBLEM_KINDS: Registry[ProblemKind] = Registry(
    "kind of problem",
    lambda: collect("vcexplorer.lessons.practice", "KIND"),
    lambda kind: list(TOPICS).index(kind.topic),
)


def _view(*panels: str) -> dict[str, Any]:
    return {"hidden": True, "panels": panels, "controls": ()}


def showing(class_id: str, places: Iterable[tuple[int, int]], labels: str = "") -> dict[str, Any]:
    """A scene with these points and its answers hidden."""
    scene = {"class": class_id, "points": [[x, y, 0] for x, y in places], "view": _view("plane")}
    return scene | {"labels": labels} if labels else scene


def on_paper(**fields: Any) -> dict[str, Any]:
    """The scene of a problem that needs no picture."""
    return {"points": [], "view": _view(), **fields}


def replies(mistakes: Mapping[Any, str]) -> tuple[Response, ...]:
    """What to say to each mistake, which is a wrong number or else a condition such as "reply < 3"."""
    return tuple(Response(when=_condition(mistake), say=say) for mistake, say in mistakes.items())


def _condition(mistake: str | float) -> str:
    if isinstance(mistake, float):  # a student's own rounding must not keep it from being recognised
        return f"abs(reply / {mistake:.9g} - 1) < 1/150"
    return f"reply == {mistake}" if isinstance(mistake, int) else mistake


def mixed(random: Random, *choices: Choice) -> tuple[Choice, ...]:
    return tuple(random.sample(choices, len(choices)))
