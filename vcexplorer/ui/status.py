"""Notices, in a line of their own at the foot of the window, and the progress of long jobs."""

import time

from PySide6.QtCore import QTimer
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFrame, QProgressBar, QSizePolicy

from vcexplorer.model.model import Model
from vcexplorer.model.runner import RunningJob
from vcexplorer.scene.scene import Scene
from vcexplorer.ui.theme import Restyler
from vcexplorer.ui.widgets.controls import button, label
from vcexplorer.ui.widgets.layouts import row

_SAME_ACT = 0.5  # seconds; a scene that comes so soon after a notice is the one that it speaks of


class Status(QFrame):
    """This frame is the progress. It comes and goes in the middle of a drag, so it must move nothing.

    It belongs in a bar that has room to spare, and takes that bar's height.
    """

    def __init__(self, model: Model) -> None:
        super().__init__()
        self.model = model
        self.message, self.work = label(wrap=True), label(role="small")
        self.bar = QProgressBar(textVisible=False)
        self.bar.setFixedWidth(140)
        self.bar.setAccessibleName("Progress")
        self.cancel = button("Cancel", self.cancel_work, "Stop this work (Esc)", "quiet")
        self.notice = QFrame()
        Restyler(self.notice)
        okay = button("OK", self.dismiss, kind="quiet")
        self.notice.setLayout(row((self.message, 1), okay, margins=(14, 4, 10, 4)))
        self.notice.setObjectName("floating")
        self.notice.hide()
        self.setLayout(row(self.work, self.bar, self.cancel))
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Ignored)
        self.hide()
        self._wanted, self._given = False, 0.0
        self._expiry = QTimer(self, singleShot=True)
        self._expiry.timeout.connect(self.dismiss)
        self._retry = QTimer(self, singleShot=True, interval=100)
        self._retry.timeout.connect(self._show_notice)
        # Work that ends within a moment needs no bar.
        self._patience = QTimer(self, singleShot=True, interval=250)
        self._patience.timeout.connect(self._show_work)
        model.notice.connect(self._notify)
        model.jobs.changed.connect(self._follow)
        model.store.changed.connect(self._edited)
        model.store.histories.activeStackChanged.connect(self._outlived)
        self._follow()

    def cancel_work(self) -> bool:
        if task := self._task():
            self.model.jobs.cancel(task.channel)
        return task is not None

    def _task(self) -> RunningJob | None:
        return next((task for task in self.model.jobs.tasks.values() if task.title), None)

    def _notify(self, text: str) -> None:
        self.message.setText(text)
        self._wanted, self._given = True, time.monotonic()
        self._expiry.start(4000 + 70 * len(text))
        self._show_notice()

    def dismiss(self) -> None:
        self._wanted = False
        self._show_notice()

    def _show_notice(self) -> None:
        """The panels make room for a notice, so it neither comes nor goes while something is dragged."""
        if QGuiApplication.mouseButtons():
            self._retry.start()
        else:
            self.notice.setVisible(self._wanted)

    def _edited(self, before: Scene, now: Scene) -> None:
        if self._wanted and (
            before.view.workspace != now.view.workspace
            or before.hypothesis_class != now.hypothesis_class
            or before.points != now.points
        ):
            self._outlived()

    def _outlived(self) -> None:
        if self._wanted and time.monotonic() > self._given + _SAME_ACT:
            self.dismiss()

    def _follow(self) -> None:
        if not self.isHidden():
            self._show_work()
        elif self._task() is None:
            self._patience.stop()
        elif not self._patience.isActive():
            self._patience.start()

    def _show_work(self) -> None:
        if task := self._task():
            self.work.setText(task.title)
            # Left alone, the bar would paint the window at once, before the cards have been laid out.
            self.bar.setUpdatesEnabled(False)
            self.bar.setValue(round(100 * task.fraction))
            self.bar.setUpdatesEnabled(True)
        self.setVisible(task is not None)
