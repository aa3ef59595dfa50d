"""A class that defines only labellings and a witness is a class like any other."""

import math
from decimal import Decimal

import pytest

import vcexplorer
from tests.gestures import choose, keys
from vcexplorer.classes import registry
from vcexplorer.classes.analysis import analyse
from vcexplorer.classes.labellings import Labellings
from vcexplorer.classes.protocol import HypothesisClass
from vcexplorer.classes.witness import Witness
from vcexplorer.core.errors import Refusal
from vcexplorer.core.jobs import done, finish
from vcexplorer.core.polygons import Box
from vcexplorer.geometry.points import PointSet, mask_of
from vcexplorer.scene.examples import first_scene
from vcexplorer.scene.scene import Point


class AtLeast(Witness):
    def __init__(self, value, axis):
        self.value, self.axis = value, axis

    def labelling(self, points):
        return mask_of(i for i, point in enumerate(points.coordinates) if point[self.axis] >= self.value)


class Thresholds(HypothesisClass):
    def __init__(self, axis):
        self.axis = axis

    def hypotheses(self, points):
        values = [point[self.axis] for point in points.coordinates]
        return [AtLeast(value, self.axis) for value in [*values, max(values) + Decimal(1)]]

    def labellings(self, points):
        return done(Labellings.of(len(points), [each.labelling(points) for each in self.hypotheses(points)]))

    def witness(self, points, mask):
        return next(each for each in self.hypotheses(points) if each.labelling(points) == mask)


def test_the_python_functions_take_it_and_claim_nothing_unproved():
    column, chosen = [(0, 0), (0, 1), (0, 2)], Thresholds(1)
    result = vcexplorer.shatter(column, chosen)
    assert (result.realised, vcexplorer.shatter(column, Thresholds(0)).realised) == (4, 2)
    assert Thresholds(0) != Thresholds(1)  # or a cache would take one for the other
    assert result.verdict("101").reason.text == "No hypothesis of the class gives A and B the labels 1, 0."
    growth = vcexplorer.growth(chosen, 3)
    assert (growth.vc.lower, growth.vc.upper) == (0, math.inf)
    assert all(row.lower <= row.n + 1 <= row.upper for row in growth.rows)
    assert "No bound here" in vcexplorer.bounds(chosen, epsilon=0.1, delta=0.05).headline
    found = vcexplorer.search(chosen, 2, seconds=0.05)
    assert (found.realised, found.optimal) == (3, False)


def test_its_witness_is_drawn_and_described():
    witness = AtLeast(Decimal("0.3"), 1)
    assert witness.describe() == "AtLeast(value = 0.3, axis = 1)"
    (region,) = witness.picture(Box(0, 0, 1, 1)).regions
    heights = [y for _, y in region]
    assert (min(heights), max(heights)) == pytest.approx((0.3, 1), abs=0.02)


def test_it_is_fitted_exactly_when_small_and_from_subsamples_when_large():
    small = vcexplorer.fit([(0, y) for y in range(5)], "10011", Thresholds(1))
    assert (small.mistakes, small.optimal, small.bound) == ([0], True, None)
    labels = [y >= 100 or y == 3 for y in range(300)]
    large = vcexplorer.fit([(0, y) for y in range(300)], labels, Thresholds(1))
    given = large.witness.predict([(0, y) for y in range(300)])
    assert large.mistakes == [y for y in range(300) if given[y] != labels[y]]
    assert large.errors < 30 and not large.optimal and large.bound is None


@pytest.mark.parametrize("family", registry.CLASS_FAMILIES.values())
def test_no_class_drops_an_input(family):
    chosen = family.default()
    for inputs in {1, 2, 3, 10}:
        values = (0, 1, 1) if chosen.on_bits else (-1, 2, 3) if chosen.id == "homogeneous" else (1, 2, 3)
        points = PointSet.of([[value] * inputs for value in values], inputs=None)
        if inputs in chosen.input_counts:
            assert all(verdict.text for verdict in finish(analyse(points, chosen)).verdicts())
            assert vcexplorer.fit(points, "011", chosen).errors == 0
            continue
        for attempt in (lambda p: finish(analyse(p, chosen)), lambda p: vcexplorer.fit(p, "011", chosen)):
            with pytest.raises(Refusal, match=f"these points have {inputs}; .* another class"):
                attempt(points)


def test_the_window_shows_it(make_window, monkeypatch):
    chosen, parse = Thresholds(1), registry._parse
    chosen.id, chosen.title = "high", "High enough"
    monkeypatch.setattr(registry, "_parse", lambda text: chosen if text == "high" else parse(text))
    points = [Point.of(0, 0, 1), Point.of(1, 1), Point.of(2, 2, 1)]
    window = make_window(first_scene().with_points(points).with_class("high"))
    picker, model = window.class_picker.family, window.model
    assert picker.currentText() == "High enough"
    assert model.live.analysis.realised == 4 and model.live.verdict.reason.points == (0, 1)
    for workspace in ("bounds", "shatter"):
        model.store.set_view(workspace=workspace)
        model.jobs.wait()
        assert not window.grab().isNull()
    choose(picker, "Disc")
    assert model.scene.hypothesis_class == "disc" and picker.findText("High enough") == -1
    keys(window, "Ctrl+Z")
    assert picker.currentText() == "High enough"


def test_a_class_that_is_not_an_instance_is_told_so():
    with pytest.raises(ValueError, match=r"write Thresholds\(\)"):
        vcexplorer.shatter([(0, 0)], Thresholds)
