"""The tools that a lesson may switch off, and the panels that a step may choose, by their ids."""

from collections.abc import Iterable

from vcexplorer.core.errors import Refusal
from vcexplorer.core.words import listed, quoted
from vcexplorer.scene.bounds import PARAMETERS
from vcexplorer.scene.scene import Scene

# Each is named so that it can stand in a list within a sentence.
TOOLS = {
    "search": "the search for a shattered set",
    "reveal": "Reveal",
    "verdict": "the verdict and the gallery",
    "playback": "playback",
    "dimension": "the VC dimension and growth panels",
    "workspaces": "the other workspaces",
    "overlay": "the map of where a point should go",
    "examples": "the examples",
    "redraw": "Draw again",
    "mistakes": "the marks on the points that your own hypothesis gets wrong",
}
# The keys of the cards in each workspace.
PANELS = {
    "shatter": "plane gallery fit arrangements finite cube coordinates explanation margin growth samples "
    "dimension",
    "bounds": "bounds-question bounds bounds-table bounds-formula",
    "experiments": "trial experiment-settings learning-curve trend histogram",
    "algorithms": "algorithm-picture algorithm-step algorithm-overview algorithm-progress algorithm-detail",
}
# The controls that are not settings of the scene.
CONTROLS = ("class", "rule", "tools", "buttons", "play", "attempt", "search")


def known_panels(keys: tuple[str, ...], workspace: str) -> tuple[str, ...]:
    known = PANELS[workspace].split()
    for key in keys:
        if key not in known:
            raise Refusal(f"{workspace.title()} has no panel {quoted(key)}; it has {listed(known)}")
    return tuple(dict.fromkeys(keys))


def known_controls(ids: Iterable[str], scene: Scene) -> None:
    settings = {
        "shatter": ["gamma"],
        "bounds": ["ask", "against", *PARAMETERS],
        "experiments": ["n", "runs", "seed", "sizes", "learner", *scene.experiments.setup().values],
        "algorithms": ["vertices", *(each.id for each in scene.algorithms.chosen.settings)],
    }[scene.view.workspace]
    for id in ids:
        if id not in (known := [*CONTROLS, *settings]):
            raise Refusal(f"this scene has no control {quoted(id)}; it has {listed(known)}")


def known_tools(ids: Iterable[str]) -> frozenset[str]:
    for id in ids:
        if id not in TOOLS:
            raise Refusal(f"there is no tool called {quoted(id)}; there are {listed(TOOLS)}")
    return frozenset(ids)


def tool_names(ids: frozenset[str]) -> str:
    return "; ".join(name for id, name in TOOLS.items() if id in ids)
