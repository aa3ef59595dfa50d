"""Reading a lesson's TOML file. Every mistake is a Refusal that says where it is."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import msgspec

from vcexplorer.core.errors import Refusal
from vcexplorer.core.words import quoted
from vcexplorer.lessons.expressions import SLOT, parse
from vcexplorer.lessons.generated import UNMARKED, generated_step
from vcexplorer.lessons.lesson import WITHHELD, Lesson, Recipe, Record, Step, Task, Text, Title, Weight
from vcexplorer.lessons.scenes import changed, field
from vcexplorer.lessons.toml_text import from_utf8, load_toml
from vcexplorer.lessons.tools import known_controls, known_panels, known_tools
from vcexplorer.scene.records import converted
from vcexplorer.scene.scene import Scene
from vcexplorer.scene.view import WHOLE_SCREEN

MAX_BYTES = 1_000_000
MAX_STEPS = 200
_RECAP = "Recap"
_HEADER = re.compile(r"^[ \t]*\[\[[ \t]*step[ \t]*\]\]", re.MULTILINE)


class _Written(Record, frozen=True):
    title: Title
    text: Text = ""
    scene: dict[str, Any] | None = None  # a fresh scene
    change: dict[str, Any] | None = None  # or changes to the step before's
    claims: Annotated[tuple[str, ...], msgspec.Meta(max_length=50)] = ()
    task: Task | None = None
    was: tuple[Text, ...] = ()
    off: tuple[str, ...] = ()
    panels: tuple[str, ...] | None = None
    then: tuple[str, ...] = ()
    controls: tuple[str, ...] | None = None
    curves: tuple[str, ...] | None = None
    predict: bool = False


class _Weighed(Record, frozen=True):
    weight: Weight = 1


class _Generated(Record, frozen=True):
    title: Title
    generate: str
    seed: Annotated[int, msgspec.Meta(ge=0, le=2**62)] = 0
    text: Text = ""
    task: _Weighed = _Weighed()
    was: tuple[Text, ...] = ()
    off: tuple[str, ...] = ()


class Heading(Record, frozen=True):
    title: Title
    about: Text = ""
    part: Annotated[str, msgspec.Meta(max_length=60)] = ""
    minutes: Annotated[int, msgspec.Meta(ge=0, le=1000)] = 0


class _LessonFile(Heading, frozen=True):
    recap: Text = ""
    homework: bool = False
    off: tuple[str, ...] = ()
    step: Annotated[tuple[Any, ...], msgspec.Meta(max_length=MAX_STEPS)] = ()


@contextmanager
def at(place: str) -> Iterator[None]:
    """Put a place in front of the message of any Refusal."""
    try:
        yield
    except Refusal as error:
        raise Refusal(f"{place}: {error}") from None


def read_lesson(path: str | Path) -> Lesson:
    with Path(path).open("rb") as stream, at(Path(path).name):
        return decode_lesson(stream.read(MAX_BYTES + 1))


def read_heading(path: Path) -> Heading:
    """What the list of lessons says of one, without the work of reading its steps."""
    with path.open("rb") as stream:
        return converted(load_toml(_HEADER.split(from_utf8(stream.read(MAX_BYTES)), 1)[0]), _LessonFile)


def decode_lesson(data: bytes) -> Lesson:
    if len(data) > MAX_BYTES:
        raise Refusal(f"the file is too large: the limit is {MAX_BYTES // 10**6} MB")
    source = from_utf8(data)
    file = converted(load_toml(source), _LessonFile)
    if not file.step:
        raise Refusal("there are no steps; begin each with a line [[step]]")
    headers = [header.start() for header in _HEADER.finditer(source)]
    steps: list[Step] = []
    before = Scene()
    with at("off"):
        off = known_tools(file.off)
    for index, table in enumerate(file.step):
        place = f"step {index + 1}"
        if len(headers) == len(file.step):
            place += f" (line {source.count(chr(10), 0, headers[index]) + 1})"
        with at(place):
            if isinstance(table, dict) and "generate" in table:
                all_off = off | UNMARKED if file.homework else off
                step = _generated(converted(table, _Generated), steps, all_off, place)
            else:
                written = converted(table, _Written)
                step = _step(written, before, off, place)
                before = step.scene.update("view", **WHOLE_SCREEN)
                step = _narrowed(step, written)
            _vet(step)
            if any(step.title == other.title for other in steps):
                raise Refusal(f"an earlier step has the title {quoted(step.title)} too")
            if step.task and not (step.task.keyed or step.task.written or file.homework):
                raise Refusal("the task does not say what is right, which only a homework may leave out")
        steps.append(step)
    recap = None
    if file.recap:
        scene = before.update("view", panels=(), controls=(), filled="")
        recap = Step(_RECAP, file.recap, scene, None, (), "recap", None)
        with at("recap"):
            _vet(recap)
            if any(step.title == _RECAP for step in steps):
                raise Refusal(f"the recap is the last step, so no other may have the title {quoted(_RECAP)}")
        steps.append(recap)
    return Lesson(file.title, file.about, file.homework, tuple(steps), "", file.part, file.minutes, recap)


def _generated(written: _Generated, earlier: list[Step], off: frozenset[str], place: str) -> Step:
    kind, seed = written.generate, written.seed
    repeat = sum((each.recipe.kind, each.recipe.seed) == (kind, seed) for each in earlier if each.recipe)
    with at("off"):
        recipe = Recipe(kind, seed, repeat, written.text, written.task.weight, off | known_tools(written.off))
    with at("generate"):
        return replace(generated_step(written.title, recipe, place=place), was=written.was)


def _step(written: _Written, before: Scene, off: frozenset[str], place: str) -> Step:
    scene, task, solved = before, written.task, None
    if written.scene is not None:
        with at("scene"):
            scene = changed(Scene(), written.scene)
    if written.change:
        with at("change"):
            scene = changed(scene, written.change)
    if task:
        with at("task.free"):
            for path in set(task.free) - {"class", "points", "labels"}:
                field(scene, path)
        with at("task.solution"):
            solved = None if task.solution is None else changed(scene, task.solution)
    with at("off"):
        off |= known_tools(written.off)
    return Step(written.title, written.text, scene, task, written.claims, place, solved, written.was, off)


def _narrowed(step: Step, written: _Written) -> Step:
    """The step with what it shows and veils, none of which the next step inherits."""
    scene, workspace, controls = step.scene, step.scene.view.workspace, written.controls
    view: dict[str, Any] = {"curves": written.curves}
    if written.panels is not None or written.then:
        with at("panels"):
            view |= {"panels": known_panels(written.panels or (), workspace), "filled": ""}
        if controls is None:
            controls = tuple(path.split(".")[-1] for path in step.task.free) if step.task else ()
            controls += ("gamma",) if "class" in controls else ()  # a margin is part of the class
    with at("then"):
        then = tuple(key for key in known_panels(written.then, workspace) if key not in view["panels"])
    if written.controls:
        with at("controls"):
            known_controls(written.controls, scene)
    if (written.predict or then) and not step.task:
        raise Refusal("`predict` and `then` wait for a task to be answered, and this step has none")
    view |= {"controls": controls, "hidden": True if written.predict else None}
    view = {name: value for name, value in view.items() if value is not None}
    off = step.off | {"reveal"} if written.predict else step.off
    solved = step.solved and step.solved.update("view", **view)
    return replace(step, scene=scene.update("view", **view), solved=solved, off=off, then=then)


def _vet(step: Step) -> None:
    for key, text in texts(step):
        with at(key):
            if re.search(r"[\x00-\x08\x0b\x0c\x0e-\x1f]", text):
                raise Refusal("a backslash was read as an escape; put text with formulas in single quotes")
            for expression in SLOT.findall(text):
                parse(expression)
    for key, expression in expressions(step):
        with at(key):
            parse(expression)


def texts(step: Step) -> Iterator[tuple[str, str]]:
    """Everything that the learner may read, each with its key."""
    yield "text", step.text
    if task := step.task:
        yield from (("task.ask", task.ask), ("task.hint", task.hint), ("task.explain", task.explain))
        yield from ((f"task.order[{index}]", line) for index, line in enumerate(task.order or task.lines))
        for index, choice in enumerate(task.choices):
            yield from (
                (f"task.choices[{index}].text", choice.text),
                (f"task.choices[{index}].say", choice.say),
            )
        yield from ((f"task.wrong[{index}].say", each.say) for index, each in enumerate(task.wrong))


def expressions(step: Step) -> Iterator[tuple[str, str]]:
    """Those that stand outside any text."""
    yield from ((f"claims[{index}]", claim) for index, claim in enumerate(step.claims))
    if task := step.task:
        if task.goal:
            yield "task.goal", task.goal
        if task.answer not in (None, WITHHELD):
            yield "task.answer", str(task.answer)
        for index, choice in enumerate(task.choices):
            if isinstance(choice.right, str):
                yield f"task.choices[{index}].right", choice.right
        yield from ((f"task.wrong[{index}].when", each.when) for index, each in enumerate(task.wrong))
