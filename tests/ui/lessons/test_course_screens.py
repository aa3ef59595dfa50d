"""Words on the screen beside a step of the course."""

from PySide6.QtWidgets import QApplication, QPushButton

from tests.gestures import click
from vcexplorer.lessons.course import course, lectures
from vcexplorer.lessons.reader import read_lesson
from vcexplorer.ui.widgets.plot import Plot


def test_real_valued_functions_have_a_pseudo_dimension_and_no_vc_dimension(arrive):
    (lesson,) = [path for path in course() if "real-valued" in path.name]
    student = arrive().open(lesson)
    click(student.page.whole)
    student.settle()
    tabs = {tab.text() for tab in student.window.findChildren(QPushButton) if tab.isVisible()}
    assert "Pdim" in tabs and "VCdim" not in tabs


def test_every_curve_that_a_step_asks_for_is_plotted(make_window):
    paths = [path for path in (*course(), *lectures().values()) if "\ncurves =" in path.read_text("utf-8")]
    scenes = [step.scene for path in paths for step in read_lesson(path).steps if step.scene.view.curves]
    assert len(scenes) > 10
    window = make_window()
    for scene in scenes:
        window.model.store.reset(scene.update("view", hidden=False).update("experiments", runs=2))
        window.model.jobs.wait()
        QApplication.processEvents()
        charts = [plot.chart for plot in window.findChildren(Plot) if plot.isVisible() and plot.chart]
        shown = [{each.id for each in chart.series if each.name} for chart in charts]
        assert set(scene.view.curves) in shown
