"""Exporting from the window, to a file or the clipboard, while the window goes on working."""

import math
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QApplication

from vcexplorer.core.charts import Table
from vcexplorer.core.errors import Refusal
from vcexplorer.core.jobs import Job, Progress, T
from vcexplorer.core.words import sentence
from vcexplorer.model.runner import JobRunner
from vcexplorer.model.saving import cause
from vcexplorer.scene.spreadsheet import tabbed
from vcexplorer.ui.export.destination import protect_inputs
from vcexplorer.ui.export.exports import GALLERY, Export, bring_forward
from vcexplorer.ui.file_dialog import with_suffix
from vcexplorer.ui.region import local_decimal_mark
from vcexplorer.ui.theme import look
from vcexplorer.ui.widgets.card import Card

if TYPE_CHECKING:
    from vcexplorer.ui.window import MainWindow

_LEAST_WIDTH = 1600  # pixels of a picture, which is then sharp on a slide


def pointed_at(window: "MainWindow") -> Card | None:
    """The only card on screen, or the one under the pointer, or else the one with the keyboard's focus."""
    cards = [card for card in window.workspace.cards() if card.isVisible()]
    if len(cards) == 1:
        return cards[0]
    under = (card for card in cards if card.rect().contains(card.mapFromGlobal(QCursor.pos())))
    focus = window.focusWidget()
    return next(under, None) or next((card for card in cards if focus and card.isAncestorOf(focus)), None)


def sharp(export: Export, *, paged: bool = True) -> Export:
    """The same export, with enough pixels for a slide."""
    if paged and export.key == GALLERY and not export.size:
        return replace(export, scale=1.5 / look.scale)  # its pages are large, and may be many
    width = (export.size or export.card or export.window).width()
    return replace(export, scale=min(max(2, math.ceil(_LEAST_WIDTH / width)), 4))


def copy_figure(export: Export) -> None:
    def copy() -> None:
        QApplication.clipboard().setImage(sharp(export, paged=False).image())
        what = f"the panel “{export.card.title}”" if export.card else "the window"
        export.window.model.notice.emit(f"Copied {what} as a picture.")

    _when_settled(export, copy)


def copy_numbers(export: Export) -> None:
    def copy(text: str) -> None:
        QApplication.clipboard().setText(text)
        export.window.model.notice.emit("Copied the numbers, ready to paste into a spreadsheet.")

    def text(table: Job[Table]) -> Job[str]:
        return tabbed((yield from table), local_decimal_mark())

    _when_settled(export, lambda: _start(export.window, "copy", text(export.table()), copy))


def export_file(export: Export, form: str, path: Path, sources: Sequence[Path] = ()) -> None:
    """`sources` are the files that the scene came from, which must not be replaced."""

    def write() -> None:
        protect_inputs(target := with_suffix(path, f".{form}"), sources)
        job = replace(sharp(export), decimal_mark=local_decimal_mark()).write(target)
        start_writing(export.window, target, _on_window_thread(job, export.window) if form == "gif" else job)

    _when_settled(export, write)


def _when_settled(export: Export, use: Callable[[], object]) -> None:
    """A figure must not show results that are old or half done, so this waits for the running jobs."""
    window, card = export.window, export.card
    jobs, workspace = window.model.jobs, window.workspace

    def attempt(_: object = None) -> None:
        if window.workspace is not workspace or (card and not card.applies):
            _refuse(window, "the panel was left before its results were in")
            return
        window.status.dismiss()
        bring_forward(window, card)
        if _busy(jobs):
            jobs.start(f"export {id(use)}", _waiting(jobs), attempt, title="Waiting to export")
            return
        try:
            use()
        except (OSError, Refusal) as error:
            _refuse(window, cause(error))

    attempt()


def _busy(jobs: JobRunner) -> bool:
    return any(not channel.startswith("export ") for channel in list(jobs.tasks))


def _waiting(jobs: JobRunner) -> Job[None]:
    while _busy(jobs):
        time.sleep(0.02)
        yield Progress(0)


def start_writing(window: "MainWindow", path: Path, job: Job[list[Path]]) -> None:
    """Run a job that writes files, and tell the user how it ends."""

    def report(paths: list[Path]) -> None:
        further = f" to {paths[-1].name}" if len(paths) > 1 else ""
        window.model.notice.emit(f"Exported {paths[0].name}{further}.")

    _start(window, str(path), job, report)


def _start(window: "MainWindow", name: str, job: Job[T], then: Callable[[T], object]) -> None:
    refuse = partial(_refuse, window)
    window.model.jobs.start(f"export {name}", job, then, title="Exporting", on_error=refuse)


def _refuse(window: "MainWindow", why: str) -> None:
    window.model.notice.emit(sentence(f"Not exported: {why}"))


def _on_window_thread(job: Job[T], window: "MainWindow") -> Job[T]:
    """Step a job that paints widgets between the window's events. The job that is returned only follows
    it, which gives it a progress bar and a Cancel button."""
    timer, latest, wanted = QTimer(window, interval=1), list[Progress | Exception]([Progress(0)]), [True]

    def end() -> None:
        timer.stop()
        timer.deleteLater()
        window.closed.disconnect(end)
        job.close()

    def step() -> None:
        try:
            latest[0] = next(job)
        except Exception as ending:
            latest[0] = ending
        if not wanted[0] or isinstance(latest[0], Exception):
            end()

    def follow() -> Job[T]:
        try:
            while isinstance(report := latest[0], Progress):
                time.sleep(0.02)
                yield report
        finally:
            wanted[0] = False
        if isinstance(report, StopIteration):
            result: T = report.value
            return result
        raise report

    timer.timeout.connect(step)
    window.closed.connect(end)
    timer.start()
    return follow()
