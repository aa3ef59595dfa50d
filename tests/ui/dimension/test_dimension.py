import pytest
from PySide6.QtCore import QPointF
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QMenu

from tests import gestures
from vcexplorer import shatter
from vcexplorer.scene.examples import EXAMPLES, at_random, first_scene, on_circle
from vcexplorer.scene.scene import Point, Scene
from vcexplorer.ui.dimension import finder


def scene(points, name, **setup):
    return (
        Scene(points=points, hypothesis_class=name)
        .update("shatter", **setup)
        .update("view", card="dimension")
    )


@pytest.fixture
def hexagon(make_window):
    return make_window(scene(EXAMPLES["Hexagon"], "net:2"))


@pytest.fixture(autouse=True)
def quick_glides(monkeypatch):
    monkeypatch.setattr(finder, "GLIDE_MILLISECONDS", 50)


def follow_link(window, words):
    text = window.workspace.dimension.text
    at = text.toPlainText().index(words)
    cursor = QTextCursor(text.document())
    cursor.setPosition(at + 2)
    gestures.click(text.viewport(), text.cursorRect(cursor).center())
    window.model.jobs.wait()


def figures(window):
    card = window.workspace.dimension
    gestures.click(card.pages.buttons["points"])
    window.model.jobs.wait()
    return {name: cells for name, *cells in card.table().rows}


def search_to_the_end(window, qtbot):
    gestures.click(window.workspace.gallery.seek)
    qtbot.waitUntil(lambda: not window.workspace.gallery.finder.running, timeout=60_000)
    window.model.jobs.wait()


def test_the_points_glide_to_a_shattered_set_and_one_undo_restores_them(hexagon, qtbot):
    start, seen = hexagon.model.scene, set()
    hexagon.model.changed.connect(lambda: seen.add(hexagon.model.scene.points))
    search_to_the_end(hexagon, qtbot)
    found = hexagon.model.scene
    assert hexagon.model.live.analysis.shattered
    assert len(seen) > 2
    assert found.mask == start.mask
    gestures.keys(hexagon, "Ctrl+Z")
    assert hexagon.model.scene.points == start.points
    search_to_the_end(hexagon, qtbot)
    assert hexagon.model.scene.points == found.points


def test_stop_keeps_the_best_set_so_far(make_window, qtbot):
    window = make_window(scene(on_circle(12), "net:3"))
    model, start = window.model, window.model.scene
    before = model.live.analysis.realised
    gestures.keys(window, "Ctrl+F")
    qtbot.waitUntil(lambda: model.scene.points != start.points, timeout=10_000)
    assert "Stop" in window.workspace.gallery.seek.text()
    gestures.click(window.workspace.gallery.seek)
    model.jobs.wait()
    assert model.live.analysis.realised > before
    assert model.store.history.count() == 1


def test_an_undo_during_the_search_ends_it(make_window, qtbot):
    window = make_window(start := scene(on_circle(12), "net:3"))
    gestures.keys(window, "Ctrl+F")
    qtbot.waitUntil(lambda: window.model.scene.points != start.points, timeout=10_000)
    gestures.keys(window, "Ctrl+Z")
    qtbot.wait(120)
    assert window.model.scene.points == start.points
    assert "search" not in window.model.jobs.tasks


def test_a_search_that_cannot_help_says_what_to_do(make_window, qtbot):
    window = make_window()
    search_to_the_end(window, qtbot)
    assert window.model.scene.points == first_scene().points
    assert "No 4 points have more" in window.status.message.text()


def test_a_search_on_an_empty_plane_brings_its_own_points(make_window, qtbot):
    window = make_window(scene((), "net:2"))
    gestures.keys(window, "Ctrl+F")
    qtbot.waitUntil(lambda: not window.workspace.gallery.finder.running, timeout=10_000)
    assert (len(window.model.scene.points), shatter(window.model.scene.point_set, "net:2").shattered) == (
        6,
        True,
    )
    gestures.keys(window, "Ctrl+Z")
    assert not window.model.scene.points


def test_dragging_a_point_to_where_the_overlay_is_green_shatters(hexagon):
    plane, overlay = hexagon.workspace.plane.plane, hexagon.workspace.overlay
    gestures.click(plane, plane.pixels()[2])
    gestures.click(hexagon.workspace.where)
    hexagon.model.jobs.wait()
    shading = overlay.shading
    assert overlay.caption == "Labellings with C moved: green shatters"
    spot = next(s for s in shading.spots if s.realised == 64 and abs(s.x) < 3 and abs(s.y) < 3)
    target = plane.frame().pixel(spot.x, spot.y)
    colour = plane.grab().toImage().pixelColor((target + QPointF(3, 14)).toPoint())
    assert colour.green() > max(colour.red(), colour.blue())
    gestures.drag(plane, plane.pixels()[2], target)
    hexagon.model.jobs.wait()
    assert hexagon.model.live.analysis.shattered
    assert overlay.shading is shading
    hexagon.model.store.set_view(hidden=True)
    assert overlay.shading is None


def test_the_card_links_each_half_to_its_evidence(hexagon):
    assert hexagon.workspace.dimension.value.text() == "VCdim = 6, proved"
    follow_link(hexagon, "Show them")
    assert (len(hexagon.model.scene.points), hexagon.model.live.analysis.shattered) == (6, True)
    follow_link(hexagon, "Check every")
    card = hexagon.workspace.arrangements
    assert card.isVisible()
    assert card.verdict.text() == "7 points: None of 135 arrangements shattered"
    gestures.click(card.back)
    assert hexagon.workspace.gallery.isVisible()


def test_an_arrangement_loads_by_mouse_or_keyboard_with_the_count_that_it_shows(hexagon):
    gestures.keys(hexagon, "Ctrl+Shift+A")
    card, model = hexagon.workspace.arrangements, hexagon.model
    gestures.click(card.sizes.buttons["6"])
    model.jobs.wait()
    assert card.verdict.text() == "6 points: 7 of 16 arrangements shattered"
    gestures.click(card.grid.viewport(), card.grid.cell_rect(6).center())
    model.jobs.wait()
    assert model.live.analysis.realised == 64
    gestures.keys(hexagon, "Right")
    model.jobs.wait()
    assert (
        card.grid.accessibleDescription() == f"{model.live.analysis.realised} labellings" != "64 labellings"
    )
    assert len(card.table().rows) == 16


def test_a_class_beyond_order_types_states_its_argument(make_window):
    card = make_window(scene((), "net:5", arrangements=4)).workspace.arrangements
    assert "It shatters no" in card.argument.toPlainText()
    assert not card.grid.isVisible()


def test_hidden_answers_stay_hidden(make_window):
    window = make_window(scene(EXAMPLES["Hexagon"], "net:2", arrangements=7).update("view", hidden=True))
    assert "None" not in window.workspace.arrangements.verdict.text()
    assert not window.workspace.arrangements.grid.isVisible()
    assert not window.workspace.dimension.value.isVisible()


def test_two_classes_are_measured_on_the_same_points_and_plot(hexagon):
    menu = hexagon.workspace.dimension.compare.menu()
    menu.aboutToShow.emit()
    next(action for action in menu.actions() if action.text() == "Perceptron").trigger()
    rows = figures(hexagon)
    assert rows["Labellings"] == ["62 of 64", "32 of 64"]
    assert rows["Largest shattered"] == ["5 points", "3 points"]
    assert rows["Rademacher"][0] == f"{1 - 2 * 2 / (6 * 64):.3g}"
    assert ("perceptron", 6, 32) in hexagon.workspace.growth.table().rows
    follow_link(hexagon, "5 points")
    assert (len(hexagon.model.scene.points), hexagon.model.live.analysis.shattered) == (5, True)


def test_regions_are_counted_for_the_net_on_the_plane(hexagon):
    hexagon.model.store.edit(hexagon.model.scene.trying(True), "try")
    assert figures(hexagon)["Regions"] == ["4 of at most R(2, 2) = 4"]


def test_a_second_class_past_its_limit_says_so(make_window):
    rows = figures(make_window(scene(at_random(25, 0), "perceptron", compare="net:2")))
    assert rows["Largest shattered"] == ["3 points", "too many points"]


def test_the_examples_menu_offers_the_best_sets_of_the_chosen_class(hexagon):
    examples = hexagon.workspace.examples.menu()
    examples.aboutToShow.emit()
    best = next(menu for menu in examples.findChildren(QMenu) if menu.title() == "Best known sets")
    best.aboutToShow.emit()
    next(action for action in best.actions() if action.text().startswith("8 points: 232 of 256")).trigger()
    hexagon.model.jobs.wait()
    assert hexagon.model.live.analysis.realised == 232


def test_a_scene_can_ask_for_the_overlay(make_window):
    window = make_window(scene(EXAMPLES["XOR square"], "perceptron", overlay=True))
    assert window.workspace.overlay.caption == "Labellings with D moved: best 14 of 16"


def test_the_caption_owns_up_when_the_point_is_on_a_place_too_fine_to_shade(make_window):
    window = make_window(scene(tuple(Point.of(x, 0) for x in (1, 2, 3, 4)), "sine", overlay=True))
    assert window.workspace.overlay.caption == "Exactly here the count is 14: too fine to shade"
