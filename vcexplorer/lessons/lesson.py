"""What a lesson is made of. The fields are the keys of its file."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Annotated, Any, Literal

import msgspec

from vcexplorer.core.errors import Refusal
from vcexplorer.scene.scene import Scene

Text = Annotated[str, msgspec.Meta(max_length=10_000)]
Title = Annotated[str, msgspec.Meta(min_length=1, max_length=120)]
Kind = Literal["scene", "number", "choice", "order", "written"]
Weight = Annotated[float, msgspec.Meta(ge=0.01, le=1000)]
Lines = Annotated[tuple[Text, ...], msgspec.Meta(max_length=12)]
# In a student's copy of a homework, this stands in place of a number's answer.
WITHHELD = "?"
CORE = "Core"  # the part of the course that everyone takes


class Record(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    pass


class Response(Record, frozen=True):
    when: str
    say: Text


class Choice(Record, frozen=True):
    text: Text
    right: bool | str = False  # or an expression that decides it
    say: Text = ""
    was: tuple[Text, ...] = ()  # its earlier wordings


class Task(Record, frozen=True):
    """Set up a scene that meets `goal`, give the number `answer`, pick one of `choices`, put lines in
    `order`, or give a `written` answer for a person to mark.
    """

    ask: Text
    goal: str = ""
    free: tuple[str, ...] = ()  # the parts of the scene that the learner may change
    answer: str | int | float | None = None
    within: Decimal | None = None
    figures: Annotated[int, msgspec.Meta(ge=1, le=12)] | None = None  # significant figures, for `within`
    order: Lines = ()  # in the right order
    lines: Lines = ()  # in a students' copy, the same lines shuffled
    written: bool = False
    weight: Weight = 1
    choices: Annotated[tuple[Choice, ...], msgspec.Meta(max_length=10)] = ()
    wrong: Annotated[tuple[Response, ...], msgspec.Meta(max_length=20)] = ()
    hint: Text = ""
    solution: dict[str, Any] | None = None  # changes to the step's scene that meet the goal
    explain: Text = ""

    def __post_init__(self) -> None:
        forms = (self.goal or self.free, self.answer is not None, self.choices, self.order, self.lines)
        if sum(map(bool, forms)) + self.written != 1:
            raise Refusal("a task needs exactly one of goal, answer, choices, order and written")
        if self.figures and (self.kind != "number" or self.within is not None):
            raise Refusal("`figures` goes with an `answer`, in place of `within`")
        lines = [" ".join(line.split()) for line in self.order or self.lines]
        if lines and (len(set(lines)) < max(len(lines), 3) or not all(lines)):
            raise Refusal("`order` needs three lines or more, all different and none empty")
        if self.goal and not self.free:
            raise Refusal('a goal needs `free`, the parts that may change, such as free = ["points"]')
        if self.solution is not None and self.kind != "scene":
            raise Refusal("only a task with a goal has a solution; put the working in `explain`")
        if self.within is not None and not (self.within.is_finite() and 0 <= self.within < 10**100):
            raise Refusal("`within` must be a number from 0 up")

    @property
    def kind(self) -> Kind:
        if self.written or self.order or self.lines:
            return "written" if self.written else "order"
        return "choice" if self.choices else "scene" if self.answer is None else "number"

    @property
    def keyed(self) -> bool:
        """Whether the file says what is right. A student's copy of a homework need not."""
        chosen = any(each.right for each in self.choices)
        return bool(self.goal or self.order or chosen or self.answer not in (None, WITHHELD))


@dataclass(frozen=True)
class Recipe:
    """What the author wrote for a generated step. With a student's name it fixes the problem."""

    kind: str
    seed: int = 0
    repeat: int = 0  # how many earlier steps of the lesson have this kind and seed
    text: str = ""  # it goes before the problem's own
    weight: float = 1
    off: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Step:
    title: str
    text: str
    scene: Scene
    task: Task | None
    claims: tuple[str, ...]  # expressions that must be true for the text to be right
    place: str  # where it stands in its file, for messages
    solved: Scene | None  # the scene of the task's solution
    was: tuple[str, ...] = ()  # its earlier titles and questions
    off: frozenset[str] = frozenset()  # the tools that are switched off, the whole lesson's included
    recipe: Recipe | None = None  # if the step is generated
    then: tuple[str, ...] = ()  # the panels that join the scene's once the task is answered

    @property
    def has_solution(self) -> bool:
        """Whether the file gives one that can be shown."""
        if not (task := self.task):
            return False
        return bool(task.explain if task.written else self.solved if task.kind == "scene" else task.keyed)

    def view(self, *, answered: bool) -> dict[str, Any]:
        """The fields of the view that the step decides, whatever the learner has done to the others."""
        view = self.scene.view
        panels = (*view.panels, *self.then) if answered and view.panels is not None else view.panels
        fixed = {name: getattr(view, name) for name in ("workspace", "filled", "controls", "curves")}
        return fixed | {"panels": panels, "hidden": view.hidden and not answered}


@dataclass(frozen=True)
class Lesson:
    title: str
    about: str
    homework: bool  # answers are kept, and no verdict, hint or solution is given
    steps: tuple[Step, ...]
    student: str = ""  # the name or number for which a homework's generated steps were made
    part: str = ""  # of the course: CORE, or the name of an optional part
    minutes: int = 0
    recap: Step | None = None  # it is the last of the steps too

    @property
    def weights(self) -> dict[str, float]:
        """What each task is worth, by title."""
        return {step.title: step.task.weight for step in self.steps if step.task}

    @property
    def tasks(self) -> dict[str, Step]:
        """The steps that have one, by title."""
        return {step.title: step for step in self.steps if step.task}
