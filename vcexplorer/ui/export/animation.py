"""Playback as an animated GIF."""

from collections.abc import Iterator

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QWidget

from vcexplorer.core.errors import Refusal
from vcexplorer.core.jobs import Job, Progress
from vcexplorer.core.numbers import grouped
from vcexplorer.model.model import Model
from vcexplorer.ui.export.figure import card_size, figure
from vcexplorer.ui.export.gif import Gif
from vcexplorer.ui.export.pages import image
from vcexplorer.ui.widgets.layouts import lay_out
from vcexplorer.ui.widgets.thumbnail_grid import EVEN_ROWS
from vcexplorer.ui.widgets.workspace import Workspace

MOST_LABELLINGS = 1024
_FRAMES, _SECONDS = 400, 40  # what a film aims to stay within


def can_play(workspace: Workspace) -> bool:
    """A workspace with a playback of its own defines `frames`, which is like `_every_labelling`."""
    return hasattr(workspace, "frames") or workspace.model.scene.view.workspace == "shatter"


def check_playable(workspace: Workspace) -> None:
    model = workspace.model
    if model.tools.off:
        raise Refusal("an animation would show what this step of the lesson switches off")
    if model.scene.view.hidden:
        raise Refusal("an animation would give the answers away; reveal them first")
    if not can_play(workspace):
        raise Refusal(f"the {model.scene.view.workspace.title()} workspace has no playback to record")
    if not hasattr(workspace, "frames"):
        if model.live.problem or not model.scene.points:
            raise Refusal(model.live.problem or "there are no points whose labellings could be tried")
        if (length := model.playback.length) > MOST_LABELLINGS:
            raise Refusal(
                f"an animation shows up to {grouped(MOST_LABELLINGS)} labellings, not {grouped(length)}"
            )


def film(
    workspace: Workspace, key: str | None, size: QSize | None, controls: bool, heading: str
) -> Job[bytes]:
    """Play an unseen copy of a workspace, and record it or one card. Run this on the window's thread."""
    check_playable(workspace)
    stage = QWidget()
    stage.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
    stage.setProperty(EVEN_ROWS, key is not None)
    model = Model(workspace.model.scene, stage)
    try:
        copy = type(workspace)(model)
        for part in (copy, copy.tools):
            part.setParent(stage)
        copy.resize(workspace.size())
        stage.show()
        yield from _settled(model, 0)
        check_playable(copy)
        subject = next((card for card in copy.cards() if card.key == key), copy)
        if size:
            subject.setFixedSize(card_size(size, bool(heading)) if key else size)
        gif = Gif()
        for seconds, done in copy.frames() if hasattr(copy, "frames") else _every_labelling(model):
            yield from _settled(model, done)
            gif.add(image(figure(subject, "", size, controls=controls, heading=heading)), seconds)
        return gif.finish()
    finally:
        model.jobs.close()
        stage.deleteLater()


def _settled(model: Model, done: float) -> Job[None]:
    """Each turn of the event loop lays the cards out, and brings the results of jobs."""
    yield Progress(done)
    while model.jobs.tasks:
        yield Progress(done)
    lay_out()


def _every_labelling(model: Model) -> Iterator[tuple[float, float]]:
    """Step through a run. At each frame, yield how many seconds it stays, and how much of the run is done."""
    playback, length = model.playback, model.playback.length
    most, verdict_stays = _FRAMES // length - 1, min(max(_SECONDS / 2 / length, 0.04), 0.9)
    for tried in range(length):
        playback.advance()
        count = len(playback.steps) - playback.learned
        shown = {count * i // most for i in range(most)}
        for step in range(count):
            if step in shown:
                yield min(max(verdict_stays / len(shown), 0.06), 0.35), tried / length
            # Only the last of the steps that are passed over needs drawing.
            playback.blockSignals(step + 1 < count and step + 1 not in shown)
            playback.advance()
        yield verdict_stays, (tried + 1) / length
    playback.advance()
    yield 4, 1
