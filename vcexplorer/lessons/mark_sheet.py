"""A class's marks as a whole: the spreadsheet, and how the class did on each task."""

from contextlib import suppress
from pathlib import Path

from vcexplorer.core.charts import Table
from vcexplorer.core.errors import Refusal
from vcexplorer.core.numbers import rounded
from vcexplorer.core.words import plural
from vcexplorer.geometry.points import labels_of
from vcexplorer.lessons.homework import HandedIn, Marks
from vcexplorer.lessons.lesson import Lesson
from vcexplorer.lessons.ordering import positions
from vcexplorer.lessons.scenes import field
from vcexplorer.scene.files import scene_from
from vcexplorer.scene.scene import Scene

SIGNS = {"right": "✓", "partly right": "◐", "wrong": "✗", "unanswered": "–", "not marked": "?"}


def spreadsheet(lesson: Lesson, rows: list[Marks]) -> Table:
    """There is a column of names only if some student gave one."""
    named = any(row.student for row in rows)
    cells = [
        [
            row.file,
            *([row.student] if named else []),
            *("not marked" if task in row.causes else row.earned.get(task, "") for task in lesson.tasks),
            "" if row.error else row.score,
            row.error or "; ".join(f"{task}: {cause}" for task, cause in row.causes.items()),
        ]
        for row in rows
    ]
    return Table(["file", *(["student"] if named else []), *lesson.tasks, "score", "error"], cells)


def class_share(lesson: Lesson, rows: list[Marks], task: str) -> float | None:
    """The share of a task's marks that the class earned. No answer earns 0; one not marked is left out."""
    earned = [row.earned.get(task, 0) for row in rows if not row.error and task not in row.causes]
    return sum(earned) / len(earned) / lesson.weights[task] if earned else None


def score_text(lesson: Lesson, row: Marks) -> str:
    unmarked = f", {len(row.causes)} not marked" if row.causes else ""
    return f"{rounded(row.score or 0)} of {rounded(sum(lesson.weights.values()))}{unmarked}"


def student_name(row: Marks) -> str:
    return row.student or Path(row.file).name


def answer_text(attempt: HandedIn) -> str:
    """What the student answered, as plain text."""
    task, given = attempt.step.task, attempt.given
    if not task or not given or (answer := given.answer) is None:
        return ""
    if isinstance(answer, int) and 0 <= answer < len(given.question.choices):
        return given.question.choices[answer]
    if isinstance(answer, str) and task.kind == "order" and (order := positions(task, answer)):
        return " ".join(str(line + 1) for line in order)
    if not isinstance(answer, dict):
        return str(answer)
    if not (scene := construction(attempt)):
        return "a damaged scene"
    return ", ".join(
        _part(scene, path) for path in task.free if path != "labels" or "points" not in task.free
    )


def construction(attempt: HandedIn) -> Scene | None:
    """The scene that the student handed in, if it is one and can be read."""
    with suppress(Refusal):
        if attempt.given and isinstance(attempt.given.answer, dict):
            return scene_from(attempt.given.answer)
    return None


def _part(scene: Scene, path: str) -> str:
    if path == "points":
        return plural(len(scene.points), "point")
    if path == "labels":
        return labels_of(scene.mask, len(scene.points))
    if path == "class":
        return scene.hypothesis_class
    with suppress(Refusal):
        if not isinstance(value := field(scene, path), dict | list | tuple | None):
            return f"{path.rpartition('.')[2]} = {value}"
    return "a construction"
