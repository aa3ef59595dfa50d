"""The window with 1 to 10 inputs."""

import random
from decimal import Decimal

import numpy as np
import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPolygonF
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMenu

from tests.gestures import click, drag, keys, type_into
from vcexplorer.classes.convex.witnesses import Disc
from vcexplorer.classes.registry import CLASS_FAMILIES
from vcexplorer.core.figures import Figure, Meeting, Tag
from vcexplorer.geometry.points import PointSet
from vcexplorer.scene.cube import with_cube
from vcexplorer.scene.examples import first_scene
from vcexplorer.scene.examples_beyond import IN_SPACE, simplex, simplex_and_one
from vcexplorer.scene.inputs import showing_any
from vcexplorer.scene.opening import look_at_table
from vcexplorer.scene.scene import Point
from vcexplorer.ui.canvas.along_witness import AlongWitness
from vcexplorer.ui.canvas.space import Room, Space, section
from vcexplorer.ui.canvas.viewpoint import Subject, as_shape
from vcexplorer.ui.class_picker import ClassPicker


def scene_of(points, name="perceptron"):
    return showing_any(first_scene(), points).with_class(name)


def settle(window):
    for _ in range(2):
        window.model.jobs.wait()
        QTest.qWait(0)
    window.grab()


def pick(window, title, *path):
    menu = window.menus.menus[title]
    for text in path:
        menu.aboutToShow.emit()
        menus = window.findChildren(QMenu)
        entry = next(each for each in menu.actions() if each.text().replace("&", "").startswith(text))
        menu = next((each for each in menus if each.menuAction() is entry), None)
    entry.trigger()


def test_the_view_turns_by_mouse_and_keys_with_no_undo_step(make_window):
    window = make_window(scene_of(IN_SPACE["Tetrahedron"]))
    plane, model = window.workspace.plane.plane, window.model
    before, pixels = model.scene, plane.pixels()
    drag(plane, QPointF(10, 10), QPointF(50, 30))
    assert model.scene.view.turn == (6, 27) and plane.pixels() != pixels
    keys(window, "Left")
    assert model.scene.view.turn == (13.5, 27)
    keys(window, "0")
    assert model.scene == before and not model.store.history.count()


def test_points_in_space_are_added_dragged_and_typed(make_window):
    window = make_window(scene_of(IN_SPACE["Tetrahedron"]))
    card, model = window.workspace.plane, window.model
    plane = card.plane
    start = QPointF(plane.rect().center()) + QPointF(-45, -25)
    click(plane, start)
    assert (plane.pixels()[4] - start).manhattanLength() < 5
    others, depth = plane.pixels()[:4], plane.drawing.points.depths[4]
    drag(plane, start, start + QPointF(40, 30))
    assert (plane.pixels()[4] - start - QPointF(40, 30)).manhattanLength() < 8
    assert plane.pixels()[:4] == others and plane.drawing.points.depths[4] == pytest.approx(depth, abs=0.03)
    for field, text in zip(card.fields, ("0", "-1", "0.25"), strict=True):
        type_into(field, text)
    keys(window, "PgUp")
    assert model.scene.points[4] == Point.at((0, 0, Decimal("0.25")))


def test_edge_on_shows_the_plane_as_a_line_between_the_labels(make_window):
    window = make_window(scene_of(IN_SPACE["Tetrahedron"]))
    card, model = window.workspace.plane, window.model
    for mask in range(1, 15):
        model.store.edit(model.scene.with_labels(mask), "label")
        settle(window)
        click(card.edge_on)
        space = card.plane.viewpoint
        sheet = space.flat(section(space.planes(card.plane.subject)[0][0]))
        _, spreads, (_, across) = np.linalg.svd(sheet - sheet[0])
        sides = (card.plane.places - sheet[0]) @ across > 0
        assert spreads[1] < 1e-9 and sum(int(side) << i for i, side in enumerate(sides)) in (mask, 15 - mask)


def test_the_ring_is_where_the_segment_meets_the_triangle(make_window):
    plane = make_window(scene_of(IN_SPACE["Segment through a triangle"])).workspace.plane.plane
    (ring,) = (layer for layer in plane.drawing.layers if isinstance(layer, Meeting))
    assert ring == pytest.approx(plane.places[3:].mean(0))  # the triangle lies in z = 0, halfway along DE


def test_a_ball_as_flat_as_a_plane_leaves_the_points_spread_across_the_picture():
    points = PointSet.of(np.random.default_rng(0).uniform(-1, 1, (50, 4)).round(3), None)
    ball = Disc(*map(Decimal, (10**18, 0, 0, 0, 10**18)))
    drawing = AlongWitness("abcd").draw(Subject(points, ball.labelling(points), ball))
    assert drawing.points.places[:, 0] == pytest.approx(points.floats[:, 0]) and drawing.box.width < 3


@pytest.mark.parametrize("name", ["perceptron", "net:2", "rectangle", "disc", "stump"])
def test_a_projection_puts_each_point_in_the_region_of_its_label(make_window, name):
    rng = random.Random(4)
    window = make_window(scene_of([Point.at(rng.sample(range(-30, 30), 4)) for _ in range(7)], name))
    model, plane = window.model, window.workspace.plane.plane
    labellings = model.live.analysis.labellings
    for index in rng.sample(range(1, labellings.count("realised") - 1), 6):
        model.store.edit(model.scene.with_labels(mask := labellings.nth(index, "realised")), "label")
        model.jobs.wait()
        rings = [QPolygonF([QPointF(*at) for at in ring]) for ring in Figure(plane.drawing.layers).regions]
        for i, at in enumerate(plane.places):
            inside = any(ring.containsPoint(QPointF(*at), Qt.FillRule.OddEvenFill) for ring in rings)
            assert inside == mask >> i & 1


@pytest.mark.parametrize("name", ["perceptron", "homogeneous", "rectangle", "disc"])
def test_a_hypothesis_set_by_hand_is_drawn_as_the_shape_that_it_is(name):
    rng = random.Random(2)
    points = [Point.at([rng.randint(-12, 12) / 4 for _ in "xyz"]) for _ in range(200)]
    scene = scene_of(points, name).trying(True)
    rule = scene.own_hypothesis()
    shape = as_shape(rule, name)
    assert type(shape) is not type(rule)
    assert shape.labelling(scene.point_set) == rule.labelling(scene.point_set) != 0


def test_a_class_on_bits_is_not_set_by_hand_off_the_cube(make_window):
    window = make_window(scene_of(IN_SPACE["Tetrahedron"]).trying(True))
    model = window.model
    assert model.store.edit(model.scene.with_class("parity"), "change class")
    assert model.scene.shatter.attempt is None
    keys(window, "Ctrl+T")
    assert model.scene.shatter.attempt is None
    assert model.store.edit(with_cube(model.scene, 3, "AND").trying(True), "try") and model.focus.editable
    assert not model.store.edit(model.scene.with_point(0, Point.at((2, 0, 0))), "move point")


def test_the_table_edits_points_and_refuses_what_is_no_number(make_window):
    window = make_window(scene_of(simplex_and_one(5)))
    card, model, notices = window.workspace.coordinates, window.model, []
    model.notice.connect(notices.append)
    assert model.focus.tone == "impossible"

    def enter(row, column, text):
        click(card.view.viewport(), card.view.visualRect(card.view.model().index(row, column)).center())
        for key in (*text, "Return"):
            keys(window, key)
        QTest.qWait(1)
        settle(window)

    enter(0, 5, "2.5")
    assert model.scene.points[0] == Point.at((0, 0, 0, 0, "2.5")) and model.focus.tone == "realised"
    before = model.scene
    enter(1, 2, "?")
    enter(1, 0, "2")
    assert model.scene == before and len(notices) == 2
    click(card.add)
    click(card.remove)
    assert model.scene.points == before.points


def test_the_cube_judges_four_classes_and_keeps_chosen_corners(make_window):
    window = make_window(with_cube(first_scene(), 3, "Parity"))
    card, plane = window.workspace.cube, window.workspace.plane.plane

    def answers(column):
        settle(window)
        return [row[column] for row in card.table().rows]

    assert answers(1) == ["No", "No", "No", "Yes"]
    # The threshold functions of three bits, and the 3³ conjunctions with the one that is never true.
    assert answers(2)[0] == "No: 104 of 256" and answers(2)[2] == "No: 28 of 256"
    corners = plane.pixels()
    for index in (1, 2, 4):
        click(plane, corners[index])
    assert answers(1) == ["Yes", "Yes", "Yes", "No"]  # AND
    click(card.clicks.buttons["keep"])
    for index in (3, 5, 6, 7, 0, 0):
        click(plane, corners[index])
    assert [point.place for point in window.model.scene.points] == [
        (0, 0, 0),
        (0, 0, 1),
        (0, 1, 0),
        (1, 0, 0),
    ]
    assert answers(2)[0] == "Yes: 16 of 16"
    click(card.shows["parity"])
    assert window.model.scene.hypothesis_class == "parity"


def test_menus_lead_out_of_the_plane_and_back(make_window):
    window = make_window(first_scene().with_class("convex"))
    model, space = window.model, window.workspace
    pick(window, "Examples", "With d inputs", "Simplex", "6 inputs")
    settle(window)
    assert model.scene.points == simplex(6) and model.live.analysis.shattered
    model.store.set_view(card="dimension")
    assert space.dimension.value.text() == "VCdim = 7, proved"
    keys(window, "Ctrl+Shift+A")
    click(space.arrangements.elsewhere.back)
    assert model.scene.inputs == 2
    pick(window, "Edit", "Number of inputs", "1 input")
    click(space.plane.plane, QPointF(20, 20))
    assert [len(point.place) for point in model.scene.points] == [1] * 8


@pytest.mark.parametrize("inputs", [1, 3, 4, 10])
def test_every_class_works_or_refuses(make_window, inputs):
    window = make_window(scene_of(simplex_and_one(inputs)[-4:]))
    model, plane, start, notices = window.model, window.workspace.plane.plane, window.model.scene, []
    model.notice.connect(notices.append)
    picker = window.findChild(ClassPicker)
    for family in CLASS_FAMILIES:
        model.store.reset(start)
        notices.clear()
        picker.family.chosen.emit(family)
        if model.scene.chosen_class.family != family:
            assert "input" in notices[0] and picker.family.currentText() == "Perceptron"
            continue
        settle(window)
        click(plane, plane.pixels()[0])
        assert model.scene.mask != start.mask
        drag(plane, plane.pixels()[1], plane.pixels()[1] + QPointF(15, 15), 2)
        for key in ("N", "Up", "Ctrl+Shift+G", "Ctrl+F", "Ctrl+T", "Ctrl+T"):
            keys(window, key)
        for card in ("growth", "samples", "dimension", "explanation"):
            model.store.set_view(card=card)
        model.playback.toggle()
        model.playback.advance()
        settle(window)
        model.playback.close()
        assert model.scene.inputs == inputs and (model.live.problem or model.live.analysis)


def test_the_axes_of_space_carry_the_columns_names():
    scene = look_at_table("x1,a very long heading,z,label\n1,2,3,0\n2,5,1,1\n4,1,2,1").scene
    drawing = Space(Room.around(scene.point_set.floats), (30, 20), scene.input_names).draw(
        Subject(scene.point_set)
    )
    assert {"x: x1", "y: a very long…", "z"} <= {
        each.text for each in drawing.layers if isinstance(each, Tag)
    }
    assert drawing.caption == "Here y is a very long heading."
