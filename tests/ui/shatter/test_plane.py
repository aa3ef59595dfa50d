from decimal import Decimal

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QNativeGestureEvent, QPointingDevice, QWheelEvent
from PySide6.QtWidgets import QApplication, QMenu

from tests.gestures import choose, click, drag, keys, move, press, release, type_into
from vcexplorer.scene.examples import EXAMPLES, at_random
from vcexplorer.scene.scene import Point, Scene
from vcexplorer.ui.theme import look


@pytest.fixture
def plane(window):
    return window.workspace.plane.plane


def verdicts(window):
    window.model.jobs.wait()
    return window.workspace.plane.verdict.text(), window.workspace.gallery.verdict.text()


def test_it_opens_on_four_points_that_the_perceptron_does_not_shatter(window):
    assert verdicts(window) == ("This labelling: Realised", "These points: Not shattered: 14 of 16")
    assert "Click" in window.workspace.plane.hint.text()
    assert "only about these 4 points." in window.workspace.gallery.reminder.text()


def test_a_click_adds_the_shortest_decimal_within_a_pixel(window, plane):
    click(plane, plane.frame().pixel(0.5, 1))
    added = window.model.scene.points[4]
    assert (str(added.x), str(added.y)) == ("0.5", "1")
    assert verdicts(window)[1].endswith("22 of 32")


def test_clicks_flip_labels_until_the_labelling_is_impossible(window, plane):
    click(plane, plane.pixels()[1])
    click(plane, plane.pixels()[2])
    assert verdicts(window) == ("This labelling: Impossible", "These points: Not shattered: 14 of 16")
    assert "crosses" in window.workspace.explanation.prose.toPlainText()
    assert window.workspace.gallery.gallery.index() == 0b0101


def test_a_drag_is_one_undo_step_and_never_moves_the_view(window, plane):
    before, box = window.model.scene.points, plane.frame().box
    press(plane, plane.pixels()[0])
    for x in range(10):
        move(plane, plane.frame().pixel(-2 - 0.3 * x, 2.5))
        assert plane.frame().box == box
    release(plane, plane.pixels()[0])
    after = window.model.scene.points
    assert (after[0].x, after[0].label) == (Decimal("-4.7"), 1)
    keys(window, "Ctrl+Z")
    assert window.model.scene.points == before
    assert not window.model.store.history.canUndo()
    keys(window, "Ctrl+Shift+Z")
    assert window.model.scene.points == after


@pytest.mark.parametrize("key", ["Del", "Backspace"])
def test_a_key_removes_the_pressed_point(window, plane, key):
    rest = window.model.scene.points[1:]
    click(plane, plane.pixels()[0])
    keys(window, key)
    assert window.model.scene.points == rest
    assert verdicts(window)[1] == "These points: Shattered: 8 of 8"


def test_the_context_menu_removes_a_point(window, plane):
    click(plane, plane.pixels()[3], Qt.MouseButton.RightButton)
    menu = plane.findChild(QMenu)
    click(menu, menu.actionGeometry(next(a for a in menu.actions() if a.text() == "Remove D")).center())
    assert len(window.model.scene.points) == 3


def test_undo_in_mid_drag_of_a_new_point_is_harmless(window, plane):
    click(plane, at := plane.frame().pixel(0.5, 1))
    press(plane, at)
    keys(window, "Ctrl+Z")
    move(plane, at + QPointF(30, 30))
    release(plane, at + QPointF(30, 30))
    assert len(window.model.scene.points) == 4


def test_snapping_puts_three_points_exactly_in_line(make_window):
    window = make_window(Scene())
    card = window.workspace.plane
    click(card.snap)
    for x in (-2, 0, 2):
        click(card.plane, card.plane.frame().pixel(x + 0.13, x - 0.11))
    assert verdicts(window)[1].endswith("6 of 8")


def test_coordinates_can_be_typed_and_nonsense_changes_nothing(window, plane):
    click(plane, plane.pixels()[0])
    field = window.workspace.plane.fields[0]
    type_into(field, "1e-9")
    type_into(field, "nan")
    assert (window.model.scene.points[0].x, field.text()) == (Decimal("1e-9"), "1e-9")
    type_into(field, "-250,5")
    assert window.model.scene.points[0].x == Decimal("-250.5")
    assert plane.frame().rect.contains(plane.pixels()[0])


def wheel(widget, at, turn, modifiers):
    event = QWheelEvent(
        at,
        at,
        QPoint(),
        QPoint(0, turn),
        Qt.MouseButton.NoButton,
        modifiers,
        Qt.ScrollPhase.NoScrollPhase,
        False,
    )
    QApplication.sendEvent(widget, event)


def test_the_wheel_pans_and_zooms_without_an_undo_step(window, plane):
    at, zoom = plane.pixels()[0], plane.frame().zoom_x
    wheel(plane, at, 120, Qt.KeyboardModifier.ControlModifier)
    assert plane.frame().zoom_x > zoom
    assert (plane.pixels()[0] - at).manhattanLength() < 0.01
    wheel(plane, at, 120, Qt.KeyboardModifier.NoModifier)
    assert plane.pixels()[0].y() > at.y() + 10
    zoom, kind = plane.frame().zoom_x, Qt.NativeGestureType.ZoomNativeGesture
    pinch = QNativeGestureEvent(kind, QPointingDevice.primaryPointingDevice(), 2, at, at, at, 0.5, QPointF())
    QApplication.sendEvent(plane, pinch)
    assert plane.frame().zoom_x == pytest.approx(1.5 * zoom)
    assert not window.model.store.history.canUndo()


def test_the_plane_shades_what_the_witness_predicts(make_window):
    window = make_window(Scene(points=EXAMPLES["XOR square"], hypothesis_class="net:2"))
    plane, witness = window.workspace.plane.plane, window.model.focus.witness
    image = plane.grab().toImage()
    for place in [(-0.13, 0.87), (0.47, 0.53), (1.13, 0.13)]:
        shade = look.colour("one" if witness.predict([place]) == [1] else "zero")
        assert image.pixelColor(plane.frame().pixel(*place).toPoint()) == shade


def test_the_keyboard_alone_adds_moves_flips_and_removes(window):
    for key in ("N", "Right", "Up", "Space"):
        keys(window, key)
    added = window.model.scene.points[4]
    assert added.x > 0 and added.y > 0 and added.label == 1
    keys(window, ".")
    keys(window, "Del")
    assert window.model.scene.points[3] == added


def test_past_the_limit_the_points_stay_and_the_verdict_says_why(make_window):
    window = make_window(Scene(points=at_random(21, 0)))
    assert window.workspace.gallery.gallery.count == window.model.live.analysis.realised
    choose(window.class_picker.family, "Two-layer net")
    assert window.workspace.fit.isVisible() and not window.workspace.gallery.isVisible()
    assert "20 points" in window.workspace.fit.limit.toolTip()
    assert len(window.model.scene.points) == 21


def test_by_hand_a_line_is_dragged_turned_and_flipped(window, plane):
    from vcexplorer.ui.canvas.layers import beside, pixel_line
    from vcexplorer.ui.canvas.line_tool import HANDLES, unit_lines

    def line():
        return pixel_line(plane.frame(), unit_lines(window.model.focus, plane.frame().box)[0])

    click(window.workspace.plane.attempt)
    assert window.workspace.gallery.gallery.revealed == 0
    assert window.model.focus.mistakes
    handle, pivot = (line().pointAt(along) for along in HANDLES)
    drag(plane, handle, QPointF(handle.x(), pivot.y()))
    assert window.model.focus.witness.w1 == 0
    drag(plane, line().pointAt(0.35), QPointF(line().pointAt(0.35).x(), plane.frame().pixel(0, 0.5).y()))
    assert verdicts(window)[0] == "Your attempt: All points right"
    click(plane, beside(line(), 0.5, 6))
    assert verdicts(window)[0] == "Your attempt: 4 points wrong"
    keys(window, "Ctrl+Z")
    assert not window.model.focus.mistakes


def test_by_hand_typed_weights_solve_xor(make_window):
    window = make_window(Scene(points=EXAMPLES["XOR square"], hypothesis_class="net:2"))
    keys(window, "Ctrl+T")
    editor = window.workspace.explanation.editor
    for field, text in zip(
        [*editor.fields, *editor.outputs],
        ["1", "1", "-0.5", "1", "1", "-1.5", "1", "-1", "-0.5"],
        strict=True,
    ):
        type_into(field, text)
    assert verdicts(window)[0] == "Your attempt: All points right"


def test_by_hand_a_near_miss_adds_no_point_and_a_stray_pan_offers_the_way_back(window, plane):
    keys(window, "Ctrl+T")
    click(plane, QPointF(40, 40))
    assert len(window.model.scene.points) == 4 and not window.workspace.plane.show_all.isVisible()
    drag(plane, QPointF(40, 40), QPointF(300, 60))
    click(window.workspace.plane.show_all)
    assert plane.shows_all_points()


def test_a_0_and_a_1_in_one_place_both_show(make_window):
    window = make_window(
        Scene(points=(Point.of(1, 0, True), Point.of(1, 5), Point.of(4, 0))).with_class("ray")
    )
    plane = window.workspace.plane.plane
    image, at = plane.grab().toImage(), plane.pixels()[0].toPoint()
    assert image.pixelColor(at) == look.colour("blue")
    assert image.pixelColor(at.x(), at.y() - 7) == look.colour("orange")
