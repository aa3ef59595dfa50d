"""The students' copy of a homework. It is written afresh from the keys that students need, and no others."""

from random import SystemRandom
from typing import Any

from vcexplorer.lessons.lesson import WITHHELD
from vcexplorer.lessons.ordering import jumbled
from vcexplorer.lessons.reader import decode_lesson
from vcexplorer.lessons.toml_text import assignments, from_utf8, load_toml

_OF_LESSON = ("title", "about", "off", "part", "minutes")
_OF_STEP: tuple[str, ...] = ("title", "was", "text", "generate", "seed", "off", "scene", "change")
_OF_STEP += ("panels", "then", "controls", "curves", "predict")
_OF_TASK = ("ask", "weight", "free", "figures", "written", "hint", "lines")
_OF_CHOICE = ("text", "was")


def students_copy(source: bytes) -> bytes:
    decode_lesson(source)  # which refuses anything but a lesson
    lesson = load_toml(from_utf8(source))
    lines = [*assignments([], _only(lesson, _OF_LESSON) | {"homework": True})]
    for step in lesson["step"]:
        fields = _only(step, _OF_STEP)
        if "task" in step:
            fields["task"] = _task(step["task"])
        lines += ["", "[[step]]", *assignments([], fields)]
        if "scene" in step and not any(assignments([], step["scene"])):
            lines.append("scene = {}")  # which starts afresh, though it sets nothing
    return "\n".join([*lines, ""]).encode()


def _task(task: dict[str, Any]) -> dict[str, Any]:
    fields = _only(task, _OF_TASK)
    if "answer" in task:
        fields["answer"] = WITHHELD
    if "choices" in task:
        fields["choices"] = [_only(choice, _OF_CHOICE) for choice in task["choices"]]
    if order := task.get("order"):
        # A seeded shuffle could be undone by anyone who has the program.
        fields["lines"] = [order[index] for index in jumbled(len(order), SystemRandom())]
    return fields


def _only(table: dict[str, Any], keys: tuple[str, ...]) -> dict[str, Any]:
    return {key: table[key] for key in keys if key in table}
