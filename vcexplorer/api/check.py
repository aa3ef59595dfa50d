"""vcexplorer.check"""

from collections.abc import Iterable
from pathlib import Path

from vcexplorer.core.errors import Refusal
from vcexplorer.core.jobs import Job, finish, stage
from vcexplorer.lessons.answer_files import answer_files
from vcexplorer.lessons.audit import audit, audit_step
from vcexplorer.lessons.hand_marks import read_hand_marks
from vcexplorer.lessons.homework import Marks, Script, cause_of, mark_scripts
from vcexplorer.lessons.lesson import Lesson
from vcexplorer.lessons.mark_sheet import spreadsheet
from vcexplorer.lessons.reader import at, read_lesson
from vcexplorer.scene.spreadsheet import csv_bytes

Source = str | Path


def check(
    lesson: Source,
    *answers: Source | Iterable[Source],
    handed_out: Source | None = None,
    output: Source | None = None,
) -> list[Marks]:
    """Mark files of answers against a lesson or, with none, check the lesson itself.

    Parameters
    ----------
    lesson : str or Path
        The lesson's file, with its key in it.
    *answers : str, Path, or lists of them
        Files of answers, or folders of them. With none, a mistake in the lesson raises a ValueError.
    handed_out : str or Path, optional
        The lesson as the students had it, which only version 1 files of answers can need.
    output : str or Path, optional
        A file ending in .csv, to which the marks are written for a spreadsheet.

    Returns
    -------
    list of Marks
        For each `file`, its `score`, and `results`: "right", "wrong", "unanswered" or "not marked" for each
        task. `causes` says why a task was not marked. A damaged file has an `error` instead.
        `student` is the name entered, and `earned` each task's marks. `by_hand` lists the tasks that a person
        marked in the window, which may also be "partly right".

    Examples
    --------
    >>> import vcexplorer
    >>> with open("quiz.toml", "w") as file:
    ...     print('title = "Quiz"', "[[step]]", 'title = "Count"', sep="\\n", file=file)
    ...     print('task = {ask = "How many labellings have 3 points?", answer = 8}', file=file)
    >>> vcexplorer.check("quiz.toml")
    []
    """
    sources = [each for given in answers for each in ([given] if isinstance(given, Source) else given)]
    return finish(checking(lesson, *sources, handed_out=handed_out, output=output))[1]


def checking(
    path: Source, *answers: Source, handed_out: Source | None = None, output: Source | None = None
) -> Job[tuple[Lesson, list[Marks]]]:
    if output is not None:
        _vet_output(Path(output), path, answers)
    by_hand = read_hand_marks(Path(path)) if answers else {}
    lesson, scripts = yield from marking(path, *answers, handed_out=handed_out)
    rows = [script.with_hand_marks(by_hand) for script in scripts]
    if output is not None:
        Path(output).write_bytes(csv_bytes(spreadsheet(lesson, rows)))
    return lesson, rows


def _vet_output(output: Path, lesson: Source, answers: tuple[Source, ...]) -> None:
    if not answers:
        raise Refusal("there are no marks to write; name the files of answers, or their folder")
    if output.suffix.lower() != ".csv":
        raise Refusal(f"{output.name}: the marks are written for a spreadsheet, so end the name in .csv")
    inputs = filter(Path.exists, [Path(lesson), *answer_files(answers)])
    if output.exists() and any(map(output.samefile, inputs)):
        raise Refusal(f"{output.name} is one of the files being read; choose another name for the marks")


def marking(
    path: Source, *answers: Source, handed_out: Source | None = None
) -> Job[tuple[Lesson, list[Script]]]:
    """The marks that the program gives by itself."""
    lesson, files = read_lesson(path), answer_files(answers)
    original = read_lesson(handed_out) if handed_out else None
    share = 1 / (1 + len(files))
    with at(Path(path).name):
        if not files:
            yield from audit(lesson)
            return lesson, []
        faults = yield from stage(_faults(lesson), 0, share)
        return lesson, (yield from stage(mark_scripts(lesson, files, original, faults), share, 1))


def _faults(lesson: Lesson) -> Job[dict[str, str]]:
    """The mistake in each task that has one, by title."""
    faults = {}
    for index, (title, step) in enumerate(tasks := lesson.tasks.items()):
        try:
            with at(step.place):
                yield from stage(audit_step(step), index / len(tasks), (index + 1) / len(tasks))
        except Exception as error:  # one task must not cost the others their marks
            faults[title] = cause_of(error)
    return faults
