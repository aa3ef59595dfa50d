import math

import pytest
from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QApplication

from tests.gestures import choose, click, drag, keys, move, press, release, type_into
from vcexplorer.scene.examples import EXAMPLES, at_random
from vcexplorer.scene.scene import Scene


def test_every_thumbnail_has_its_boundary_or_obstruction(window):
    sketches = window.workspace.gallery.gallery.sketches
    assert [mask for mask in range(16) if sketches[mask].reason] == [0b0101, 0b1010]
    assert sum(sketch.picture is not None for sketch in sketches.values()) == 14


def test_filter_click_and_jump_choose_labellings(window):
    card = window.workspace.gallery
    click(card.filters.buttons["impossible"])
    assert card.gallery.count == 2
    click(card.gallery.viewport(), card.gallery.cell_rect(1).center())
    assert window.model.scene.mask == 0b1010
    click(card.jump)
    assert window.model.scene.mask == 0b0101
    keys(window, "Right")
    assert window.model.scene.mask == 0b1010


def test_the_gallery_follows_a_drag_before_the_button_is_released(window):
    plane, gallery = window.workspace.plane.plane, window.workspace.gallery.gallery
    press(plane, plane.pixels()[0])
    move(plane, inside := plane.frame().pixel(1, 0))
    window.model.jobs.wait()
    assert [mask for mask in range(16) if gallery.sketches[mask].reason] == [0b0001, 0b1110]
    release(plane, inside)


def test_thumbnails_trail_a_drag_only_while_no_verdict_changes(window, qtbot):
    plane, gallery, live = window.workspace.plane.plane, window.workspace.gallery.gallery, window.model.live
    start, inside = plane.pixels()[0], plane.frame().pixel(1, 0)
    press(plane, start)
    for place in (start + QPointF(-15, 0), start + QPointF(-20, 0), inside, inside + QPointF(2, 0)):
        move(plane, place)
        window.model.jobs.wait()
        impossible = [mask for mask in range(16) if live.analysis.labellings.status(mask) == "impossible"]
        assert [mask for mask in range(16) if gallery.sketches[mask].reason] == impossible
    qtbot.waitUntil(lambda: gallery.analysis is live.analysis)
    release(plane, inside)


def test_flipping_a_label_moves_to_its_thumbnail_among_a_million(make_window):
    window = make_window(Scene(points=at_random(20, 3), hypothesis_class="net:3"))
    plane, gallery = window.workspace.plane.plane, window.workspace.gallery.gallery
    before = window.model.scene.mask
    click(plane, plane.pixels()[19])
    window.model.jobs.wait()
    assert gallery.index() == before ^ 1 << 19
    assert gallery.viewport().rect().contains(gallery.cell_rect(gallery.index()).toRect())
    assert gallery.index() in gallery.sketches
    assert len(gallery.sketches) < 100


def test_slow_work_is_marked_old_and_can_be_cancelled_and_restarted(make_window, qtbot):
    window = make_window(Scene(points=at_random(20, 3), hypothesis_class="net:3"))
    card = window.workspace.gallery
    choose(window.class_picker.count, "4 hidden units")
    assert card.gallery.old and "Working" in card.verdict.text()
    qtbot.waitUntil(window.status.cancel.isVisible)
    click(window.status.cancel)
    assert "Not decided" in card.verdict.text() and not window.model.jobs.tasks
    click(card.retry)
    assert "analysis" in window.model.jobs.tasks  # and the fixture closes the window in mid-job


def test_hovering_over_a_unit_lights_its_line(make_window):
    window = make_window(Scene(points=EXAMPLES["XOR square"], hypothesis_class="net:2"))
    card, plane = window.workspace.explanation, window.workspace.plane.plane
    plain = plane.grab().toImage()
    move(card.diagram, card.diagram.unit_boxes()[1].center())
    assert window.model.lit_unit == 1
    assert plane.grab().toImage() != plain
    assert card.space.isVisible() and len(card.space.corners()) == 3
    assert [row[-1] for row in card.table().rows] == [1, 0, 1, 0]


def test_an_example_loads_from_the_menu_and_is_undone(window):
    before, menu = window.model.scene.points, window.menus.menus["Examples"]
    bar = window.menuBar()
    click(bar, bar.actionGeometry(menu.menuAction()).center())
    click(menu, menu.actionGeometry(next(a for a in menu.actions() if a.text() == "Hexagon")).center())
    assert window.workspace.gallery.verdict.text().endswith("32 of 64")
    window.model.store.history.undo()
    assert window.model.scene.points == before


def test_the_growth_plot_follows_the_points_and_the_measure(window):
    def series(name):
        return next(list(each.y) for each in window.workspace.growth.plot.chart.series if each.name == name)

    assert series("your points") == [2, 4, 8, 14]
    assert series("Π(n)")[:8] == [2, 4, 8, 14, 22, 32, 44, 58]
    assert series("Sauer")[3] == 15
    choose(window.workspace.growth.measure, "Share of 2ⁿ")
    assert series("your points") == [1, 1, 1, 14 / 16]
    card = window.workspace.growth
    assert card.note.text().startswith(
        "Π(n) = n² − n + 2. It first falls short of 2ⁿ at the break point, n\u00a0=\u00a04"
    )
    choose(card.measure, "Linear axis")
    assert (card.plot.chart.y.scale, series("Π(n)")[4]) == ("linear", 22)
    choose(card.measure, "Table")
    assert card.values.isVisible() and not card.plot.isVisible()
    assert [card.values.item(3, place).text() for place in range(5)] == [
        "4",
        "14",
        "16",
        "15",
        "← break point",
    ]


def test_epsilon_is_dragged_in_one_step_and_delta_typed(window):
    from vcexplorer.ui.widgets.plot_marks import readout

    card = window.workspace.samples
    area = card.plot.area
    epsilon, values = readout(area, 0.05)
    assert epsilon == pytest.approx(0.05, rel=0.05)
    assert values[0][::2] == ("always enough", math.ceil(24 / epsilon * math.log2(13 / epsilon)))
    start, end = (
        QPointF(area.field.pixel(x, 0).x(), area.field.rect.center().y())
        for x in area.across.places([0.05, 0.1])
    )
    drag(area.viewport(), start, end)
    assert (window.model.scene.bounds.epsilon, window.model.store.history.count()) == (0.1, 1)
    type_into(card.delta, "0.05")
    type_into(card.delta, "7")
    assert window.model.scene.bounds.delta == 0.05


def test_lower_cards_share_tabs_when_room_is_short(make_window):
    window = make_window(size=(960, 640))
    workspace = window.workspace
    assert workspace.growth.isVisible() and not workspace.samples.isVisible()
    window.model.store.set_view(card="samples")
    QApplication.processEvents()
    assert workspace.samples.isVisible() and not workspace.growth.isVisible()


def test_hidden_answers_leave_nothing_to_read(window):
    window.model.store.set_view(hidden=True, filter="impossible")
    workspace = window.workspace
    assert window.model.focus.witness is None
    assert "14" not in workspace.gallery.verdict.text()
    assert (workspace.gallery.gallery.count, workspace.gallery.gallery.revealed) == (16, 0)
    assert not workspace.growth.plot.isVisible() and not workspace.gallery.filters.isVisible()
