"""The open lesson: it keeps the step in front and the learner's workbook in step with each other."""

from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QUndoStack

from vcexplorer.lessons.identity import question
from vcexplorer.lessons.judging import Reply
from vcexplorer.lessons.lesson import Lesson, Step
from vcexplorer.model.model import Model
from vcexplorer.model.progress import Notebooks
from vcexplorer.model.tutor import Tutor
from vcexplorer.model.workbook import StepWork, Workbook, same
from vcexplorer.scene.scene import Scene
from vcexplorer.scene.view import WHOLE_SCREEN

_REVIEW = "earlier answers"
_NOTHING_YET = {
    "number": "Type a number first.",
    "choice": "Choose an answer first.",
    "order": "The lines are shuffled. Move some of them first.",
    "written": "Write your answer first.",
}


class Study(QObject):
    turned = Signal()  # another step is in front
    changed = Signal()  # the feedback, the hint or the progress has changed

    def __init__(self, model: Model, path: Path, lesson: Lesson, notebooks: Notebooks) -> None:
        super().__init__(model)
        self.model, self.store, self.path, self.lesson = model, model.store, path, lesson
        self.presenting = False  # if so, every task starts unanswered, and showing a solution is not recorded
        self.tutor = Tutor(self, model, path.name)
        self.tutor.judged.connect(self._judged)
        self.tutor.solved.connect(self._solved)
        self.tutor.responded.connect(self._responded)
        self.index = 0
        self._visits: dict[str, tuple[Scene, QUndoStack]] = {}
        self._in_front: str | None = None
        self._before_solution: Scene | None = None
        self._on_stage: StepWork | None = None  # what is answered before an audience, and is not kept
        self._saving = QTimer(self, singleShot=True, interval=1000)
        self._saving.timeout.connect(self.save)
        self.work = Workbook(notebooks, path, lesson, model.notice.emit)
        self.store.changed.connect(self._edited)

    @property
    def step(self) -> Step:
        return self.lesson.steps[self.index]

    @property
    def done(self) -> StepWork:
        return self._on_stage or self._kept

    @property
    def _kept(self) -> StepWork:
        return self.work.steps[self.step.title]

    @property
    def has_solution(self) -> bool:
        return self.step.has_solution and not self.lesson.homework

    # Moving about

    def resume(self) -> None:
        titles = [step.title for step in self.lesson.steps]
        self.go(titles.index(self.work.at) if self.work.at in titles and not self.work.finished else 0)

    def go(self, index: int) -> None:
        self._leave()
        self.index = index
        step, done = self.step, self._kept
        fresh = step.title not in self._visits
        scene, history = self._visits.get(step.title) or (done.scene or step.scene, self.store.new_history())
        solved = done.passed is not None and not (self.presenting or self.lesson.homework or done.earlier)
        done.visited = True
        self._on_stage = StepWork() if self.presenting and step.task and not self.lesson.homework else None
        if self.presenting and scene.same_work(step.scene):
            scene = step.scene  # with the tabs and the zoom that it was recorded with
        scene = scene.update("view", **step.view(answered=solved))
        with self.store.as_one_change():
            self.model.playback.close()
            self.model.tools.switch_off(frozenset() if solved else step.off, step.scene)
            self.store.visit(scene, history)
        if fresh and done.scene and done.earlier and done.earlier.question.given != question(step).given:
            self.store.edit(step.scene, "take the step's new scene")
            self.model.notice.emit("This step has been rewritten. Undo brings back your earlier edits.")
        self.model.playback.resume()
        self._in_front = self.work.at = step.title
        self._visits[step.title] = self.store.scene, history
        self.turned.emit()
        if solved:
            self.tutor.check(self.step, done.passed)
        self._touch()

    def forward(self) -> None:
        """A clicker's next: reveal what is hidden, and only then advance."""
        if self.presenting and self.has_solution and not self.tutor.answered:
            self.show_solution()
        elif self.store.scene.view.hidden and not (
            self.lesson.homework or self.model.tools.why_off("reveal")
        ):
            self.store.set_view(hidden=False)
        elif self.index + 1 < len(self.lesson.steps):
            self.go(self.index + 1)

    def backward(self) -> None:
        """A clicker's back: hide again what was revealed, and only then go back."""
        revealed = self.tutor.answered or (self.step.scene.view.hidden and not self.store.scene.view.hidden)
        self.go(self.index if revealed and self.presenting else max(self.index - 1, 0))

    def reset(self) -> None:
        """Put the step back as it began. What was solved stays solved, and Undo brings the edits back."""
        self.model.playback.close()
        self.model.tools.switch_off(self.step.off, self.step.scene)
        self.store.edit(self.model.tools.kept_within(self.step.scene), "reset step")
        self.store.set_view(**self.step.view(answered=False))
        self.model.playback.resume()
        self.tutor.clear()
        if not self.lesson.homework:
            self.done.draft, self.done.misses, self.done.hinted = None, 0, False
        self.turned.emit()
        self._touch()

    def toggle_whole_screen(self) -> None:
        """Show every panel and control, or again only those that the step uses."""
        own = self.step.view(answered=self.tutor.answered)
        narrow = any(getattr(self.store.scene.view, name) is not None for name in WHOLE_SCREEN)
        self.store.set_view(**(WHOLE_SCREEN | {"filled": ""} if narrow else own))

    def start_afresh(self) -> None:
        self._leave()
        self.save()
        self.work.steps, self._visits = {title: StepWork() for title in self.work.steps}, {}
        self.go(0)

    def take(self, found: dict[str, StepWork]) -> None:
        """Put in the work from a file of answers."""
        self._leave()
        for title, done in found.items():
            if not (same(done.scene, kept := self.work.steps[title].passed) or done.draft == kept):
                kept = None
            done.passed, done.shown = kept, self.work.steps[title].shown
            self.work.steps[title] = done
            self._visits.pop(title, None)
        self.go(self.index)
        self.save()

    def end(self) -> None:
        """Save, and stop following the store."""
        self._leave()
        self.model.tools.switch_on()
        self.model.jobs.drop(_REVIEW)
        self.store.changed.disconnect(self._edited)
        self.save()
        for _, history in self._visits.values():
            history.deleteLater()
        self.deleteLater()

    def _leave(self) -> None:
        self.tutor.clear()
        if self._in_front in self._visits and self._before_solution:
            scene, history = self._visits[self.step.title]
            if self.step.solved and scene.same_work(self.step.solved):
                self._visits[self.step.title] = self._before_solution, history
                self._keep_scene(self._before_solution)
        self._in_front = self._before_solution = None

    def _edited(self, before: Scene, now: Scene) -> None:
        if self._in_front and self.store.visiting:
            self._visits[self._in_front] = now, self.store.history
            if not now.same_work(before) and self.step.task and self.step.task.kind == "scene":
                self.confirm()
            if not self._kept.earlier:
                self._keep_scene(now)
            self._saving.start()  # it waits for a pause, so that no drag stalls on the disk
            if self.lesson.homework or self.tutor.found_wrong:
                self.changed.emit()

    def _keep_scene(self, scene: Scene) -> None:
        self._kept.scene = None if scene.same_work(self.step.scene) else scene

    # Corrected steps

    def review(self) -> None:
        """Judge again what was solved before the lesson was corrected, and say what needs another look."""

        def reviewed(titles: list[str]) -> None:
            for title in titles:
                self.work.steps[title].earlier = None
            if self.step.title in titles:
                self.go(self.index)
            if self.work.corrections:
                self.model.notice.emit(self.work.corrections)
            self._touch()

        if self.work.corrections:
            tell = self.model.notice.emit
            self.model.jobs.start(_REVIEW, self.work.still_right(), reviewed, on_error=tell)

    def confirm(self) -> None:
        """What the step holds now is the answer to the corrected question."""
        if self.done.earlier:
            self.done.earlier = self.done.passed = None
            self._keep_scene(self.store.scene)
            self._touch()

    # Tasks

    def draft(self, reply: str | int) -> None:
        self.confirm()
        self.done.draft = reply if reply != "" else None
        self._touch()

    def check(self) -> None:
        task = self.step.task
        if task and not (self.lesson.homework or (self.tutor.answered and task.kind != "scene")):
            self.confirm()
            reply = self.store.scene if task.kind == "scene" else self.done.draft
            if reply is None:
                self.model.notice.emit(_NOTHING_YET[task.kind])
            else:
                self.tutor.check(self.step, reply)

    def hint(self) -> None:
        self.done.hinted = True
        self._touch()

    def show_solution(self) -> None:
        if self.has_solution:
            self.tutor.solve(self.step)

    def _responded(self) -> None:
        if self.tutor.answered and self.store.scene.view.panels is not None:
            self.store.set_view(panels=self.step.view(answered=True)["panels"])
        self._touch()

    def _judged(self, reply: Reply, right: bool) -> None:
        done = self.done
        if not right:
            done.misses += 1
            done.hinted |= done.misses > 1
        elif not (self.presenting or done.shown):
            done.passed = reply

    def _solved(self, reply: Reply) -> None:
        if isinstance(reply, Scene):
            self._before_solution = self.store.scene if self.presenting else None
            self.store.edit(reply, "show solution")
        self.done.shown |= not self.presenting

    # Progress

    def _touch(self) -> None:
        self._saving.start()
        self.changed.emit()

    def save(self) -> bool:
        """Write the work, and show any that another running copy has done."""
        self._saving.stop()
        before = dict(self.work.steps)
        saved = self.work.save()
        for title, now in self.work.steps.items():
            if not (same(now.scene, before[title].scene) and now.draft == before[title].draft):
                self._visits.pop(title, None)
                if title == self._in_front:
                    self.go(self.index)
        return saved
