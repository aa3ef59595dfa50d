"""The sliders and handles of a rule. A shipped class that can be written as a rule gets its own from here."""

import math
from collections.abc import Sequence
from decimal import Decimal
from itertools import pairwise

from vcexplorer.classes.rules.deciding import as_floats
from vcexplorer.classes.rules.rule import PlainRule, TypedRule
from vcexplorer.classes.rules.syntax import axis
from vcexplorer.classes.rules.witness import RuleWitness
from vcexplorer.classes.rules.writing import readable
from vcexplorer.core.parameters import Number
from vcexplorer.core.polygons import Box
from vcexplorer.geometry.points import PointSet, shortest_decimal
from vcexplorer.shattering.by_hand import Controls, Handle, Values, extent, part_way, slider

CHOICE = "choice"  # which of an `either`'s rules is in use, from 1. No parameter can have this name.


def _thresholds(form: PlainRule) -> dict[str, int]:
    """The parameters that are compared directly with x or y, as a and b are in a ≤ x ≤ b, with their axes."""
    found = {}
    for node in form.condition.walk():
        for pair in pairwise(node.parts if node.kind == "compare" else ()):
            first, second = sorted(pair, key=lambda part: part.kind)
            if (first.kind, second.kind) == ("input", "parameter") and axis(first.text) < 2:
                found[second.text] = axis(first.text)
    return found


class RuleControls(Controls):
    def __init__(self, rule: TypedRule) -> None:
        self.rule = rule

    def _form(self, values: Values) -> PlainRule:
        forms = self.rule.forms
        return forms[min(max(int(values.get(CHOICE, 1)), 1), len(forms)) - 1]

    def start(self, box: Box, size: int) -> dict[str, Decimal]:
        values = {name: Decimal(1) for name in self.rule.parameters}
        for form in reversed(self.rule.forms):
            values |= self._start(form, box)
        # A rule with no parameter still needs something to say that it is being tried.
        return values | ({CHOICE: Decimal(1)} if self.rule.forms[1:] or not values else {})

    def _start(self, form: PlainRule, box: Box) -> dict[str, Decimal]:
        usual = map(Decimal, ("1", "-0.5", "2", "-1", "0.5", "1.5", "-2") * len(form.parameters))
        values, thresholds = dict(zip(form.parameters, usual, strict=False)), _thresholds(form)
        for side in (0, 1):
            names = [name for name in thresholds if thresholds[name] == side]
            values |= {name: part_way(box, side, i / (len(names) + 1)) for i, name in enumerate(names, 1)}
        if form.limits and not RuleWitness.of(form, values).allowed:
            near = (shortest_decimal(value, 1e-9 * abs(value) or 1e-9) for value in as_floats(form.example))
            return dict(zip(form.parameters, near, strict=True))
        return values

    def sliders(self, values: Values, box: Box) -> Sequence[Number]:
        form, count, reach = self._form(values), len(self.rule.forms), extent(box)
        spans = {name: (box[side], box[side + 2]) for name, side in _thresholds(form).items()}
        about = "Which of the class's rules is in use"
        choice = [Number(CHOICE, "rule", default=1, low=1, high=count, about=about)] if count > 1 else []
        return [*choice, *(slider(name, *spans.get(name, (-reach, reach))) for name in form.parameters)]

    def witness(self, values: Values, points: PointSet) -> RuleWitness:
        return RuleWitness.of(self._form(values), values)

    def objection(self, values: Values) -> str:
        form = self._form(values)
        if form.limits and not RuleWitness.of(form, values).allowed:
            return f"The class needs {readable(form.limits)}."
        return ""

    def formula(self, values: Values) -> str:
        return f"Label 1 where {readable(self._form(values).condition)}"

    def handles(self, values: Values, box: Box) -> Sequence[Handle]:
        if self.rule.inputs[2:]:
            return ()  # beyond the plane there are only sliders
        thresholds = _thresholds(self._form(values))
        xs, ys = (tuple(name for name in thresholds if thresholds[name] == side) for side in (0, 1))

        def middle(names: tuple[str, ...], otherwise: float) -> float:
            return float(sum(values[name] for name in names)) / len(names) if names else otherwise

        # With nothing else to go by, a handle keeps to the side, clear of a number line's points.
        x, y = middle(xs, (3 * box.left + box.right) / 4), middle(ys, (box.bottom + 3 * box.top) / 4)
        if len(xs) == len(ys) == 1:  # the two handles would lie on top of each other, at the corner
            return [Handle(x, y, xs, ys)]
        found = [Handle(float(values[name]), y, across=(name,)) for name in xs]
        found += [Handle(x, float(values[name]), up=(name,)) for name in ys]
        whole = (len(xs), len(ys)) in ((2, 0), (2, 2))  # one interval or one rectangle
        return [*found, Handle(x, y, xs, ys)] if whole else found


class DiscControls(RuleControls):
    def _start(self, form: PlainRule, box: Box) -> dict[str, Decimal]:
        radius = min(box.width, box.height) / 4
        x, y = part_way(box, 0, 0.5), part_way(box, 1, 0.5)
        return {"a": x, "b": y, "r": shortest_decimal(radius, radius / 5)}

    def sliders(self, values: Values, box: Box) -> Sequence[Number]:
        radius = slider("r", 0, box.width, least=Decimal(0))
        return [slider("a", box.left, box.right), slider("b", box.bottom, box.top), radius]

    def handles(self, values: Values, box: Box) -> Sequence[Handle]:
        a, b, r = (float(values[name]) for name in "abr")
        return [Handle(a + r, b, across=("r",)), Handle(a, b, ("a",), ("b",))]


class PolygonControls(RuleControls):
    def _start(self, form: PlainRule, box: Box) -> dict[str, Decimal]:
        """A regular polygon in the middle of the box. Each side has three parameters."""
        sides, weights = len(form.parameters) // 3, list[Decimal]()
        x, y = box.middle
        radius = min(box.width, box.height) / 6
        for side in range(sides):
            a, b = (shortest_decimal(part(math.tau * side / sides), 0.05) for part in (math.sin, math.cos))
            weights += [a, b, shortest_decimal(radius - float(a) * x - float(b) * y, radius / 10)]
        return dict(zip(form.parameters, weights, strict=True))
