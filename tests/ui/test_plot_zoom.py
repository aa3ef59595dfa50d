import pytest
from PySide6.QtCore import QEvent, QObject, QPoint, QPointF, Qt
from PySide6.QtGui import QFontMetricsF
from PySide6.QtTest import QTest

from tests import gestures
from vcexplorer.core.charts import Axis, Chart, Rule, Series
from vcexplorer.lessons.course import course
from vcexplorer.scene.cube import FUNCTIONS
from vcexplorer.scene.examples import first_scene
from vcexplorer.scene.scene import Point, Scene
from vcexplorer.ui.export.exports import settle
from vcexplorer.ui.shatter.inputs_menu import load_cube
from vcexplorer.ui.theme import look
from vcexplorer.ui.widgets.plot import Plot
from vcexplorer.ui.widgets.zooms import zooms_on_show

CURVE = Series("square", range(1, 101), [n * n for n in range(1, 101)], stroke="dashed")


@pytest.fixture
def plot(qtbot):
    look.apply(dark=False, scale=1)
    qtbot.addWidget(plot := Plot("A plot"))
    plot.resize(600, 400)
    plot.show_chart(Chart(Axis("n"), Axis("count", "log"), [CURVE], rules=[Rule("n", 90, draggable=True)]))
    with qtbot.waitActive(plot):
        plot.show()
        plot.activateWindow()
    return plot


def wheel(area, at, modifier=Qt.KeyboardModifier.ControlModifier, turn=600):
    window = area.window()
    QTest.wheelEvent(window.windowHandle(), area.mapTo(window, at), QPoint(0, turn), QPoint(), modifier)


def test_no_number_on_an_axis_is_cut_by_the_edge(plot):
    metrics, area = QFontMetricsF(look.font("small")), plot.area
    for end in range(30, 60):
        plot.show_chart(Chart(Axis("x", limits=(0, end / 100)), Axis("y"), [Series("", [0, 0.3], [0, 1])]))
        [ticks] = area.axes["bottom"]._tickLevels
        ends = [area.field.pixel(at, 0).x() + metrics.horizontalAdvance(text) / 2 for at, text in ticks]
        assert max(ends) <= area.width() and sum(bool(text) for _, text in ticks) > 3


def test_the_wheel_zooms_about_the_pointer_and_a_drag_pans(plot):
    area, at = plot.area, QPointF(200, 120)
    x, y = area.field.places(at)
    wheel(area, at)
    assert area.across.high - area.across.low < 50
    assert (area.field.pixel(x, y) - at).manhattanLength() < 15  # the ticks' width may change
    moved = []
    plot.dragged.connect(lambda *args: moved.append(args))
    before = area.across.low
    gestures.drag(area, QPointF(300, 200), QPointF(200, 200))
    assert area.across.low > before
    assert not moved
    gestures.click(area, QPointF(300, 200))
    assert len(moved) == 1


def test_the_view_stays_inside_the_chart_and_can_be_reset(plot):
    area = plot.area
    wheel(area, QPointF(200, 120), Qt.KeyboardModifier.NoModifier)
    wheel(area, QPointF(200, 120), turn=-600)
    assert not area.zoomed
    wheel(area, QPointF(200, 120))
    gestures.drag(area, QPointF(100, 200), QPointF(590, 200))
    assert area.across.low == pytest.approx(area.across.whole_range[0])
    gestures.click(area.reset_button)
    assert (area.across.low, area.across.high) == area.across.whole_range
    assert area.reset_button.isHidden()


def test_a_zoom_outlives_new_data_but_not_new_axes(plot):
    plot.area.setFocus()
    gestures.keys(plot, "+")
    shown = plot.area.across.low, plot.area.across.high
    plot.show_chart(Chart(Axis("n"), Axis("count", "log"), [CURVE]))
    assert plot.area.zoomed
    assert (plot.area.across.low, plot.area.across.high) == pytest.approx(shown)
    gestures.keys(plot, "0")
    assert not plot.area.zoomed
    gestures.keys(plot, "+")
    plot.show_chart(Chart(Axis("ε"), Axis("count", "log"), [CURVE]))
    assert not plot.area.zoomed


def test_a_new_chart_is_painted_once_and_only_after_the_layout_has_settled(plot, qapp):
    class Watcher(QObject):
        def eventFilter(self, watched, event):
            if event.type() in (QEvent.Type.Paint, QEvent.Type.Resize):
                seen.append(event.type())
            return False

    seen, watcher = [], Watcher()
    qapp.processEvents()
    plot.area.viewport().installEventFilter(watcher)
    series = [Series(f"a curve with a long name, number {i}", [0, 5], [0, i]) for i in range(6)]
    plot.show_chart(Chart(Axis("other"), Axis("axes"), series))
    for _ in range(3):
        qapp.processEvents()
    assert seen == [QEvent.Type.Resize, QEvent.Type.Paint]


SPACE = Scene(points=tuple(map(Point.at, [(0, 0, 0), (3, 0, 0), (0, 3, 0), (0, 0, 3)])), inputs=3)


@pytest.mark.parametrize("bits", [0, 2, 3, 4])
def test_space_and_the_cubes_zoom_and_are_reset(window, bits):
    load_cube(window.model, bits, next(iter(FUNCTIONS))) if bits else window.model.store.reset(SPACE)
    settle(window)
    plane = window.workspace.plane.plane
    whole = plane.box
    wheel(plane, QPointF(plane.rect().center()))
    assert plane.box.width < whole.width / 2
    gestures.keys(window, "Ctrl+0")
    assert plane.box == whole


@pytest.mark.parametrize("undo", ["button", "Ctrl+0", "new scene", "lesson"])
def test_a_zoom_in_any_workspace_ends_when_it_is_undone_or_its_scene_goes(make_window, undo):
    scene = first_scene().update("experiments", experiment="rectangle")
    window = make_window(scene.update("view", workspace="experiments"))
    settle(window)
    plots = window.workspace.trial.sketch, window.workspace.main.plot.area
    for plot in plots:
        wheel(plot, QPointF(plot.rect().center()))
    assert len(zooms_on_show(window)) == 2
    if undo == "button":
        for plot in plots:
            gestures.click(plot.reset_button)
    elif undo == "new scene":
        window.model.store.reset(scene)
    else:
        window.open_lesson(course()[0]) if undo == "lesson" else gestures.keys(window, undo)
    settle(window)
    assert not any(plot.zoomed or plot.reset_button.isVisibleTo(plot) for plot in plots)
    assert window.model.scene.view.workspace == ("experiments" if undo in ("button", "Ctrl+0") else "shatter")


def test_the_picture_of_a_run_takes_back_a_recorded_zoom(make_window):
    scene = (
        first_scene().update("experiments", experiment="rectangle").update("view", workspace="experiments")
    )
    window = make_window(scene)
    settle(window)
    wheel(sketch := window.workspace.trial.sketch, QPointF(200, 150))
    box, zooms = sketch.box, zooms_on_show(window)
    window.model.store.reset(first_scene().update("view", workspace="experiments"))
    window.model.store.reset(scene.update("view", zooms=zooms))
    settle(window)
    assert sketch.box == box != sketch.figure.box
