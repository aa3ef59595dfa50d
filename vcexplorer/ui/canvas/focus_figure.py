"""The figure of the labelling in focus: its hypothesis or its obstruction, and the marks on its points."""

from collections.abc import Sequence

from vcexplorer.core.figures import Figure, Layer, Lines
from vcexplorer.core.polygons import Box
from vcexplorer.model.model import Model
from vcexplorer.ui.canvas.line_tool import unit_lines, units_of
from vcexplorer.ui.canvas.marks import focus_points

_CROWD = 200  # more points than this would hide a boundary drawn under them


def focus_figure(model: Model, box: Box, *, rough: bool = False) -> Figure:
    focus, scene = model.focus, model.scene
    layers: Sequence[Layer] = []
    if witness := focus.witness:
        layers = (witness.rough_picture(box) if rough else witness.picture(box)).layers
    boundaries = [layer for layer in layers if isinstance(layer, Lines) and layer.role == "boundary"]
    if units_of(focus):
        layers = [
            *(layer for layer in layers if layer not in boundaries),
            *unit_lines(focus, box, model.lit_unit),
        ]
    outline = [Lines("", focus.reason.outline, "purple", "dashed", 2.5)] if focus.reason else []
    crowded = len(scene.points) > _CROWD and min(scene.inputs, scene.chosen_class.inputs) > 1
    above = boundaries if crowded else []
    below = [layer for layer in layers if not any(layer is each for each in above)]
    return Figure([*below, *outline, focus_points(focus), *above])
