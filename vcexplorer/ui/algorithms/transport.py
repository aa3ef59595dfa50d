"""Play, pause, step, back and scrub."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QSlider, QWidget

from vcexplorer.ui.algorithms.stepper import SPEEDS, Stepper
from vcexplorer.ui.theme import look
from vcexplorer.ui.widgets.controls import button, label
from vcexplorer.ui.widgets.layouts import row


class Transport(QWidget):
    def __init__(self, stepper: Stepper) -> None:
        super().__init__()
        self.stepper = stepper
        self.setAccessibleName("Stepper")
        self.setProperty("control", True)
        self.play = button("▶ Play", stepper.toggle, "Play or pause (Ctrl+R)", "primary")
        self.start = button("Start", lambda: stepper.go(0), "Go to the first step (Home)")
        self.back = button("Back", lambda: stepper.move(-1), "One step back (Ctrl+,)")
        self.step = button("Step", lambda: stepper.move(1), "One step on (Ctrl+.)")
        self.end = button("End", self.go_to_end, "Go to the last step (End)")
        self.scrubber, self.speed = (QSlider(Qt.Orientation.Horizontal) for _ in range(2))
        for slider, name in ((self.scrubber, "Step shown"), (self.speed, "Speed")):
            slider.setAccessibleName(name)
            slider.setPageStep(1)
        self.speed.setRange(0, len(SPEEDS) - 1)
        self.speed.setValue(stepper.speed)
        self.speed.valueChanged.connect(self._set_speed)
        self.scrubber.valueChanged.connect(stepper.go)
        buttons = row(self.play, self.start, self.back, self.step, self.end, spacing=4)
        pace = row(label("slow", "small"), self.speed, label("fast", "small"), spacing=4)
        self.setLayout(row(buttons, (self.scrubber, 1), pace, spacing=14))
        QShortcut("Ctrl+,", self, self.back.click)
        for signal in (stepper.changed, look.changed):
            signal.connect(self._follow)
        self._follow()

    def go_to_end(self) -> None:
        self.stepper.go(self.stepper.run.last if self.stepper.run else 0)

    def _set_speed(self, speed: int) -> None:
        self.stepper.speed = speed

    def _follow(self) -> None:
        stepper, last = self.stepper, self.stepper.run.last if self.stepper.run else 0
        self.play.setText(
            "Run again"
            if stepper.cancelled
            else "Pause"
            if stepper.playing
            else "▶ Again"
            if stepper.step == last > 0
            else "▶ Play"
        )
        self.play.setFixedWidth(look.px(100))
        self.speed.setFixedWidth(look.px(80))
        with QSignalBlocker(self.scrubber):
            self.scrubber.setRange(0, last)
            self.scrubber.setPageStep(max(1, last // 10))
            self.scrubber.setValue(stepper.step)
