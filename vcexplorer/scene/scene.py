"""The scene. Undo steps, saved files and lesson steps are all scenes."""

from collections.abc import Iterable
from contextlib import suppress
from decimal import Decimal
from functools import cached_property
from typing import TYPE_CHECKING, Annotated, Any

import msgspec

from vcexplorer.classes.analysis import check_inputs
from vcexplorer.classes.protocol import HypothesisClass
from vcexplorer.classes.registry import parse_class
from vcexplorer.classes.witness import Witness
from vcexplorer.core.errors import Refusal
from vcexplorer.core.numbers import grouped
from vcexplorer.core.polygons import Box
from vcexplorer.core.words import plural
from vcexplorer.geometry.points import MAX_INPUTS, PointSet, coordinate
from vcexplorer.scene.algorithms import AlgorithmsSection
from vcexplorer.scene.bounds import BoundsSection
from vcexplorer.scene.experiments import ExperimentsSection
from vcexplorer.scene.fitting import FitSection
from vcexplorer.scene.records import converted
from vcexplorer.scene.section import Section
from vcexplorer.scene.shatter import Attempt, ShatterSection
from vcexplorer.scene.view import View

if TYPE_CHECKING:
    from vcexplorer.algorithms.algorithm import Run
    from vcexplorer.core.jobs import Job
    from vcexplorer.shattering.by_hand import Controls

MAX_POINTS = 10_000


class Point(tuple[Any, ...]):
    """A point's coordinates followed by its label, just as a file has them. Make one with `of` or `at`."""

    __slots__ = ()

    @classmethod
    def at(cls, place: Iterable[object], label: object = 0) -> "Point":
        return cls((*map(coordinate, place), 1 if label else 0))

    @classmethod
    def of(cls, x: object, y: object, label: object = 0) -> "Point":
        """A point in the plane."""
        return cls((coordinate(x), coordinate(y), 1 if label else 0))

    @property
    def place(self) -> tuple[Decimal, ...]:
        return self[:-1]

    @property
    def x(self) -> Decimal:
        return self[0]

    @property
    def y(self) -> Decimal:
        """A point with one coordinate lies on the x axis."""
        return self[1] if len(self) > 2 else Decimal(0)

    @property
    def label(self) -> int:
        return self[-1]


class Scene(Section, frozen=True, dict=True):
    # Any text that `parse_class` reads, whether or not it is the id of a class in the registry.
    hypothesis_class: str = msgspec.field(default="perceptron", name="class")
    inputs: Annotated[int, msgspec.Meta(ge=1, le=MAX_INPUTS)] = 2  # how many coordinates each point has
    input_names: tuple[str, ...] = ()  # from the first input on; one that is empty or missing has no name
    label_words: tuple[str, str] | None = None  # what labels 0 and 1 stand for
    points: tuple[Point, ...] = ()
    shatter: ShatterSection = ShatterSection()
    fit: FitSection = FitSection()
    bounds: BoundsSection = BoundsSection()
    experiments: ExperimentsSection = ExperimentsSection()
    algorithms: AlgorithmsSection = AlgorithmsSection()
    view: View = View()

    def __post_init__(self) -> None:
        parse_class(self.hypothesis_class)
        if len(self.input_names) > self.inputs:
            raise Refusal(f"there are more names than the {plural(self.inputs, 'input')}")
        if self.shatter.attempt and {*map(len, self.shatter.attempt.units)} - {self.inputs + 1}:
            raise Refusal("each unit of the attempt needs a weight for each input, and a bias")

    @property
    def chosen_class(self) -> HypothesisClass:
        return parse_class(self.hypothesis_class)

    @cached_property
    def point_set(self) -> PointSet:
        return PointSet([point[:-1] for point in self.points], self.inputs)

    @cached_property
    def mask(self) -> int:
        """The points' labels, as a labelling."""
        return int("0" + "".join(["01"[point[-1]] for point in reversed(self.points)]), 2)

    @cached_property
    def box(self) -> Box:
        """The part of the plane to show."""
        if self.view.box:
            return Box(*self.view.box)
        places = self.point_set.floats[:, :2].tolist()
        room = 0.25 if len(places) <= 60 else 0.08  # a crowd has no names to leave room for
        return Box.around(places if self.inputs > 1 else [[x, 0] for (x,) in places], room, self.view.stretch)

    def replace(self, **changes: Any) -> "Scene":
        if changes.get("inputs", self.inputs) != self.inputs:  # the bounds follow the number of inputs
            changes.setdefault("bounds", msgspec.structs.replace(self.bounds, inputs=changes["inputs"]))
        scene = msgspec.structs.replace(self, **changes)
        if scene.points is self.points and scene.inputs == self.inputs:
            vars(scene).update({name: value for name, value in vars(self).items() if name != "box"})
        return scene

    def update(self, section: str, **changes: Any) -> "Scene":
        """A copy with some fields of one section changed, as in `scene.update("bounds", delta=0.1)`."""
        return self.replace(**{section: msgspec.structs.replace(getattr(self, section), **changes)})

    def same_work(self, other: "Scene") -> bool:
        """Whether the two are equal but for the view."""
        return self.replace(view=other.view) == other

    def with_points(self, points: Iterable[Point]) -> "Scene":
        """A new set of points, with the view fitted to them. The old set's names go with it."""
        points = tuple(points)
        inputs = len(points[0].place) if points else self.inputs
        scene = self.trying(False).replace(points=points, inputs=inputs, input_names=(), label_words=None)
        return scene.update("view", box=None).trying(self.shatter.attempt is not None)

    def showing(self, points: Iterable[Point]) -> "Scene":
        """A new set of points, in a workspace that shows points."""
        workspace = "algorithms" if self.view.workspace == "algorithms" else "shatter"
        scene = self.with_points(points).replace(fit=FitSection())
        return scene.update("view", workspace=workspace, stretch=False)

    def showing_sample(self, other: "Scene") -> "Scene":
        """The same for the points of another scene, such as a table's, with its names, scales and holdout."""
        names = {"inputs": other.inputs, "input_names": other.input_names, "label_words": other.label_words}
        return (
            self.showing(other.points)
            .replace(fit=other.fit, **names)
            .update("view", stretch=other.view.stretch)
        )

    def with_point(self, index: int, point: Point | None) -> "Scene":
        """One point replaced, removed if it is None, or added if the index is past the end."""
        points = (*self.points[:index], *([point] if point else []), *self.points[index + 1 :])
        scene = self.replace(points=points)
        if point and index < len(self.points) and len(point.place) == self.inputs:
            vars(scene)["point_set"] = self.point_set.moved(index, point[:-1])
        return scene

    def with_labels(self, mask: int) -> "Scene":
        return self.replace(points=tuple(Point((*p[:-1], mask >> i & 1)) for i, p in enumerate(self.points)))

    def with_class(self, name: str) -> "Scene":
        name = parse_class(name).id
        if name == self.hypothesis_class:
            return self
        return self.replace(hypothesis_class=name).trying(self.shatter.attempt is not None)

    def trying(self, on: bool) -> "Scene":
        """Start or stop an attempt by hand. A class that has nothing to set allows none."""
        attempt = None
        if on and self.inputs == 2 and (blank := self.chosen_class.blank(self.box)):
            attempt = Attempt.of(blank)
        elif on:
            with suppress(Refusal):
                self.chosen_class.check_points(self.point_set)
                attempt = Attempt(parameters=self.controls.start(self.box, len(self.points)))
        return self.update("shatter", attempt=attempt)

    @property
    def controls(self) -> "Controls":
        """The sliders and handles of the class, or a Refusal if it has none."""
        from vcexplorer.shattering.controls import controls_of

        return controls_of(self.chosen_class, self.inputs)

    def own_hypothesis(self) -> Witness:
        """The hypothesis that the user is setting by hand. It may be outside the class: see `objection`."""
        if not (attempt := self.shatter.attempt):
            raise Refusal("there is no hypothesis of your own; press “Try it myself”")
        return attempt.witness if attempt.units else self.controls.witness(attempt.parameters, self.point_set)

    def objection(self) -> str:
        """Why the user's own hypothesis is no member of the class, if it is not."""
        attempt = self.shatter.attempt
        if attempt and attempt.units:
            blank = self.trying(True).shatter.attempt
            fits = blank and len(attempt.units) <= len(blank.units)
            return "" if fits else "These lines are no hypothesis of this class; press “Try it myself” again."
        return self.controls.objection(attempt.parameters) if attempt else ""

    def start_algorithm(self) -> "Job[Run]":
        """Run the chosen algorithm on these points and this class."""
        from vcexplorer.algorithms.algorithm import RunInputs

        algorithm, graph = self.algorithms.chosen, self.algorithms.graph
        settings = algorithm.checked(self.algorithms.settings)
        return algorithm.start(RunInputs(self.point_set, self.mask, self.chosen_class, graph, settings))

    def checked(self) -> "Scene":
        """This scene, or a Refusal if it could not be saved and opened again."""
        if len(self.points) > MAX_POINTS:
            raise Refusal(f"a scene holds up to {grouped(MAX_POINTS)} points")
        if self.points and len(self.points[-1].place) != self.inputs:
            raise Refusal(f"every point of this scene needs {plural(self.inputs, 'coordinate')}")
        # Each point is checked as it is made, and `point_set` refuses a mixture of lengths.
        converted(msgspec.to_builtins(self.replace(points=())), Scene)
        return self.usable()

    def usable(self) -> "Scene":
        """This scene, or a Refusal if its class cannot take its points."""
        if self.points or self.inputs != 2:
            check_inputs(PointSet((), self.inputs), self.chosen_class)
        if (attempt := self.shatter.attempt) and attempt.parameters:
            self.chosen_class.check_points(self.point_set)
            self.controls.check(attempt.parameters, self.box)
        return self
