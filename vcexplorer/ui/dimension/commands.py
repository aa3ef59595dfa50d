"""Loading point sets, opening the arrangements and the overlay, and the menus that do so."""

from decimal import Decimal
from functools import partial
from typing import Any

from PySide6.QtWidgets import QMenu

from vcexplorer.classes.dimension import FoundDimension, Placed
from vcexplorer.classes.protocol import HypothesisClass
from vcexplorer.classes.records import BestSet
from vcexplorer.classes.registry import CLASS_FAMILIES
from vcexplorer.core.errors import Refusal
from vcexplorer.core.jobs import Job
from vcexplorer.core.numbers import grouped
from vcexplorer.core.words import plural, sentence
from vcexplorer.model.model import Model
from vcexplorer.scene.scene import Point
from vcexplorer.shattering.dimension import dimension_of
from vcexplorer.shattering.plain_sets import shattered_set
from vcexplorer.shattering.proof import telling_size
from vcexplorer.ui.widgets.plane_only import in_plane


def load_points(model: Model, places: Any, name: str, **setup: Any) -> None:
    """Labels alternate, which gives the plane something to show."""
    scene = model.scene.showing(Point.at(place, not i % 2) for i, place in enumerate(places))
    model.store.edit(scene.update("shatter", **setup), name)


def load_record(model: Model, record: BestSet) -> None:
    if model.tools.allows("search", "examples"):
        load_points(model, record.points, "load best set", arrangements=0)


def _shattered_places(chosen: HypothesisClass, inputs: int, found: FoundDimension | None) -> Job[Placed]:
    """`found` is as far as the search for the dimension has come, if there is one."""
    if not found and (inputs != 2 or not chosen.family):
        found = yield from dimension_of(chosen, inputs)
    if found and found.points:
        # A class with one input may give its points with or without a y.
        return tuple((*place, Decimal(0))[:inputs] for place in found.points)
    if found and not chosen.family:  # no point is shattered, or the class knows points only by their order
        raise Refusal(f"there is no set to put on the plane. {found.lower_reason.removesuffix('.')}")
    return (yield from shattered_set(chosen, inputs)).coordinates


def show_witness(model: Model) -> None:
    if not model.tools.allows("search", "examples", "dimension"):
        return
    model.jobs.start(
        "witness",
        _shattered_places(model.scene.chosen_class, model.scene.inputs, model.dimension.found),
        lambda places: load_points(model, places, "load shattered set", arrangements=0),
        on_error=lambda problem: model.notice.emit(sentence(problem)),
    )


def show_arrangements(model: Model) -> None:
    if not model.tools.allows("dimension", "search"):
        return
    model.playback.close()
    size = telling_size(model.scene.chosen_class) if model.dimension.ready else 4
    model.change("shatter", "check every arrangement", arrangements=size)


def toggle_overlay(model: Model) -> None:
    if not (model.tools.allows("overlay") and in_plane(model, "The shading")):
        return
    if model.scene.chosen_class.on_bits:
        model.notice.emit("This class reads only the corners of the cube, so a point has nowhere else to go.")
    elif not model.scene.points:
        model.notice.emit("Add a point first: click the plane.")
    elif model.scene.shatter.overlay and model.selected is not None and not model.scene.view.hidden:
        model.change("shatter", "hide the shading", overlay=False)
    else:
        model.playback.close()
        model.store.edit(
            model.scene.trying(False).update("shatter", overlay=True, cube=False), "shade the plane"
        )
        model.store.set_view(hidden=False)
        if model.selected is None:
            model.select(len(model.scene.points) - 1)


def add_best_sets(model: Model, examples: QMenu) -> None:
    """A submenu with the best sets of whichever class is chosen when it opens."""
    examples.addMenu(menu := QMenu("Best known sets", examples))

    def fill() -> None:
        menu.clear()
        chosen = model.scene.chosen_class
        known = chosen.best_sets if model.scene.inputs == 2 else ()
        menu.addAction(f"For {chosen.name_for(model.scene.inputs)}").setEnabled(False)
        if not known:
            menu.addAction("A largest shattered set", partial(show_witness, model))
        for record in known:
            count = f"{grouped(record.realised)} of {grouped(1 << record.size)}"
            standing = f"{count}, the {'most possible' if record.proved else 'best found'}"
            text = plural(record.size, "point")
            if not model.scene.view.hidden:
                text += f": {'shattered' if record.shattered else standing}"
            menu.addAction(text, partial(load_record, model, record))

    menu.aboutToShow.connect(fill)


def fill_rivals(model: Model, menu: QMenu) -> None:
    """The classes to compare with. The menu is filled when it first opens."""

    def compare(class_id: str) -> None:
        model.change("shatter", "compare classes", compare=class_id)
        model.store.set_view(dimension="points")

    def fill() -> None:
        if not menu.isEmpty():
            return
        from vcexplorer.classes.rules.library import named_rules

        menu.addAction("No second class", partial(compare, ""))
        keep = "Keep this class as the second"
        menu.addAction(keep, lambda: compare(model.scene.hypothesis_class))
        menu.addMenu(rules := QMenu("Textbook rules", menu))
        for named in named_rules():
            rules.addAction(named.title, partial(compare, named.rule))
        menu.addSeparator()
        for family in CLASS_FAMILIES.values():
            default, parameter = family.default(), family.parameter
            if parameter and parameter.noun:
                menu.addMenu(sizes := QMenu(family.title, menu))
                for value in range(int(parameter.low), int(parameter.high) + 1):
                    sizes.addAction(parameter.describe(value), partial(compare, default.with_value(value).id))
            else:
                menu.addAction(family.title, partial(compare, default.id))

    menu.aboutToShow.connect(fill)
