"""Play, pause, step and speed, for a run through every labelling."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSlider, QWidget

from vcexplorer.model.model import Model
from vcexplorer.model.playback import SPEEDS
from vcexplorer.ui.shatter.commands import play_or_pause, step
from vcexplorer.ui.widgets.controls import button, label
from vcexplorer.ui.widgets.layouts import row


class PlaybackBar(QWidget):
    def __init__(self, model: Model) -> None:
        super().__init__()
        self.playback = model.playback
        self.setProperty("control", True)
        self.play = button("Pause", lambda: play_or_pause(model), kind="quiet")
        self.play.setMinimumWidth(86)
        self.step = button("Step", lambda: step(model), "One step of the learner", "quiet")
        self.speed = QSlider(Qt.Orientation.Horizontal)
        self.speed.setRange(0, SPEEDS - 1)
        self.speed.setPageStep(1)
        self.speed.setValue(self.playback.speed)
        self.speed.setAccessibleName("Speed")
        self.speed.valueChanged.connect(self._set_speed)
        self.stop = button("Close", self.playback.close, "End the run", "quiet")
        self.setLayout(
            row(
                self.play,
                self.step,
                label("slow", "small"),
                (self.speed, 2),
                label("fast", "small"),
                None,
                self.stop,
            )
        )

    def refresh(self) -> None:
        self.play.setText(
            "Pause" if self.playback.running else "▶ Again" if self.playback.finished else "▶ Play"
        )

    def _set_speed(self, speed: int) -> None:
        self.playback.speed = speed
