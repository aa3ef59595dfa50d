"""How the scene is being looked at. It is saved with the scene, but makes no undo step."""

from dataclasses import replace
from typing import Annotated, Literal

from msgspec import Meta

from vcexplorer.core.charts import Chart
from vcexplorer.core.errors import Refusal
from vcexplorer.scene.section import Section

WHOLE_SCREEN = {"panels": None, "controls": None, "curves": None}


class Paused(Section, frozen=True):
    """A moment of Try every labelling."""

    run: int = 0  # a checksum of the points and class; with others, the moment means nothing
    labelling: int = 0  # its place in the gallery
    step: int = 0  # of the learner; the number after its last step stands for the verdict
    tally: tuple[Annotated[int, Meta(ge=0)], ...] = ()  # how many labellings have had each outcome


class Zoom(Section, frozen=True):
    """The part of a plot that is on show. On a logarithmic axis its ends are logarithms."""

    plot: str = ""  # the plot's name
    axes: str = ""  # what its axes measure; with others, the zoom means nothing
    box: tuple[float, float, float, float] = (0, 0, 1, 1)  # left, bottom, right and top

    def __post_init__(self) -> None:
        left, bottom, right, top = self.box
        if not (-1e300 < left < right < 1e300 and -1e300 < bottom < top < 1e300):
            raise Refusal("a zoom's box needs left < right and bottom < top, at a size that can be drawn")


class View(Section, frozen=True):
    workspace: Literal["shatter", "bounds", "experiments", "algorithms"] = "shatter"
    # Left, bottom, right and top of what the plane must show; None fits it to the points.
    box: tuple[float, float, float, float] | None = None
    stretch: bool = False  # x and y are scaled separately, so that each fills the plane
    # Where space is seen from, in degrees: round the upright axis, and up from the floor.
    turn: tuple[Annotated[float, Meta(ge=0, le=360)], Annotated[float, Meta(ge=0, le=90)]] = (24.0, 18.0)
    snap: bool = False
    hidden: bool = False  # answers are hidden, so that a class can vote first
    card: str = ""  # of the cards that share tabs, the one in front
    filled: str = ""  # the card that fills the window
    # A step of a lesson may show only some cards, controls and curves. None stands for all of them.
    panels: tuple[str, ...] | None = None
    controls: tuple[str, ...] | None = None
    curves: tuple[str, ...] | None = None  # by their ids
    more_curves: bool = False  # an experiment's charts show their advanced curves too
    filter: Literal["all", "realised", "impossible", "undecided"] = "all"
    growth: Literal["count", "linear", "table", "log", "share"] = "count"
    dimension: Literal["why", "points"] | None = None  # that card's tab; None leaves the choice to it
    paused: Paused | None = None  # where a lesson's step takes up Try every labelling
    zooms: tuple[Zoom, ...] = ()  # the plots that a lesson's step opens zoomed in

    def offers(self, control: str) -> bool:
        return self.controls is None or control in self.controls

    def narrowed(self, chart: Chart) -> Chart:
        """The chart with only the curves that are asked for, if it has any of them."""
        named = [each for each in chart.series if each.id in (self.curves or ())]
        kept = [replace(each, advanced=False) for each in named] + [s for s in chart.series if not s.name]
        bands = [each for each in chart.bands if each.id in (self.curves or ())]
        return replace(chart, series=kept, bands=bands) if named else chart

    def __post_init__(self) -> None:
        if self.box:
            left, bottom, right, top = self.box
            size = max(map(abs, self.box))
            if not (size < 1e60 and min(right - left, top - bottom) > max(size * 1e-13, 1e-60)):
                raise Refusal(
                    "the view's box needs left < right and bottom < top, at a size that can be drawn"
                )
