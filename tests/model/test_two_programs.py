"""Two programs that really run at once, and keep their progress in one notebook."""

import subprocess
import sys

from vcexplorer.lessons.course import course
from vcexplorer.lessons.reader import read_lesson
from vcexplorer.model.progress import Notebooks
from vcexplorer.model.workbook import Workbook

# Each types into a task of its own, and before every change finds its last one still on disk.
STUDENT = """
import sys
from vcexplorer.lessons.course import course
from vcexplorer.lessons.reader import read_lesson
from vcexplorer.model.progress import Notebooks
from vcexplorer.model.workbook import Workbook
lesson = read_lesson(path := course()[1])
title = [title for title, step in lesson.tasks.items() if step.task.kind == "number"][int(sys.argv[1])]
work = Workbook(Notebooks(), path, lesson, lambda _: None)
print(flush=True)
input()
for count in range(20):
    assert work.steps[title].draft == (str(count - 1) if count else None)
    work.steps[title].draft = str(count)
    while not work.save():
        pass
"""


def test_neither_loses_an_answer_of_the_other():
    def start(number):
        command = [sys.executable, "-c", STUDENT, number]
        return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)

    with start("0") as first, start("1") as second:
        for program in (first, second):
            assert program.stdout.readline()
        for program in (first, second):
            program.stdin.write(b"\n")
            program.stdin.flush()
        assert (first.wait(), second.wait()) == (0, 0)
    work = Workbook(Notebooks(looking=True), course()[1], read_lesson(course()[1]), print)
    assert [step.draft for step in work.steps.values() if step.draft] == ["19", "19"]
