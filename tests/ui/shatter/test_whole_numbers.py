"""No number on screen is clipped into another, and no mistake goes unmarked."""

import re
from decimal import Decimal

import numpy as np
import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QFontMetricsF

from vcexplorer.core.numbers import within_room
from vcexplorer.scene.opening import Opened
from vcexplorer.scene.tables.proposal import propose
from vcexplorer.ui.shatter import network_diagram
from vcexplorer.ui.theme import look
from vcexplorer.ui.widgets.drawing import elided


def scene_of(places, labels, names):
    rows = [",".join(map(str, [*place, int(label)])) for place, label in zip(places, labels, strict=True)]
    return Opened.from_table(propose("\n".join([",".join([*names, "label"]), *rows]))).scene


def test_text_is_never_cut_inside_a_number(qapp):
    text, metrics = "3317x − 10,000.5y + 2.5×10⁻¹²z − 1e-30 ≥ 0", QFontMetricsF(look.font())
    cuts = {elided(metrics, text, room) for room in range(400)}
    assert text in cuts and len(cuts) > 10
    numbers = {number for cut in cuts for number in re.findall(r"\d[^ xyz…]*", cut)}
    assert numbers == {"3317", "10,000.5", "2.5×10⁻¹²", "1e-30", "0"}


def test_a_number_is_rounded_only_if_that_shortens_it():
    assert within_room(-1242767, 7) == "−1242767"
    assert within_room(Decimal("-0.123456789"), 7) == "≈−0.123"


@pytest.mark.parametrize("inputs", [2, 3, 5])
def test_long_weights_are_whole_and_clear_of_the_nodes(make_window, monkeypatch, inputs):
    places = np.random.default_rng(0).normal(size=(40, inputs)).round(3) + 20_000
    window = make_window(scene_of(places, places[:, 0] > places[:, 1] / 3 + 13_333.3, "abcde"[:inputs]))
    diagram, drawn = window.workspace.explanation.diagram, []
    monkeypatch.setattr(network_diagram, "draw_text", lambda _, at, text, *a, **k: drawn.append((at, text)))
    diagram.grab()
    weights = [within_room(weight, 7) for weight in window.model.focus.witness.weights]
    assert max(map(len, weights)) > 5 and [text for _, text in drawn[-len(weights) :]] == weights
    for at, text in drawn[-len(weights) :]:
        half = QFontMetricsF(look.font("small", bold=True)).horizontalAdvance(text) / 2
        assert look.px(27) <= at.x() - half and at.x() + half <= diagram.unit_boxes()[0].left()


def test_with_ten_inputs_every_name_and_number_has_room(make_window):
    places = np.random.default_rng(0).normal(size=(60, 10))
    window = make_window(scene_of(places, places[:, 0] > 0, [f"mean {letter}" for letter in "abcdefghij"]))
    view = window.workspace.coordinates.view
    cells = view.model()
    for at in range(11):
        texts = [cells.headerData(at, Qt.Orientation.Horizontal)]
        texts += [cells.index(row, at).data() for row in range(60)]
        assert max(map(view.fontMetrics().horizontalAdvance, texts)) + 6 <= view.columnWidth(at)


def test_crosses_show_over_a_crowd_however_many_the_mistakes(make_window):
    chance = np.random.default_rng(0)
    window = make_window(scene_of(chance.random((1500, 2)).round(3), chance.random(1500) < 0.5, "xy"))
    plane, mistakes = window.workspace.plane.plane, window.model.focus.mistakes
    assert mistakes.bit_count() > 600 and "Crosses" in window.model.focus.hint
    image, purple = plane.grab().toImage(), np.array(look.colour("purple").getRgb())
    wrong = [
        place for index, place in enumerate(window.model.scene.point_set.floats) if mistakes >> index & 1
    ]
    pixels = [(plane.frame().pixel(*place) - QPointF(0.5, 0.5)).toPoint() for place in wrong]
    marked = [abs(image.pixelColor(at).getRgb() - purple).max() < 70 for at in pixels]
    assert np.mean(marked) > 0.9
