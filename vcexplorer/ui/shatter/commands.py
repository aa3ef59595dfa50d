"""The Shatter workspace's menu entries and their shortcuts."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu

from vcexplorer.core.words import plural, sentence
from vcexplorer.model.model import Model
from vcexplorer.scene.examples import EXAMPLES, SAMPLES, at_random, generated_sample, on_circle
from vcexplorer.scene.inputs import showing_any
from vcexplorer.ui.dimension.commands import add_best_sets, show_arrangements, toggle_overlay
from vcexplorer.ui.dimension.finder import finder_of
from vcexplorer.ui.menus import Keys, Menus
from vcexplorer.ui.shatter.inputs_menu import add_examples_beyond, change_scene, fill_inputs, load_example

_SIZES = (*range(3, 11), 12, 14, 16, 20, 50, 200)


def fill_examples(model: Model, menu: QMenu) -> None:
    """Fill a menu when it first opens, so that start-up does not pay for it."""

    def load_sample(name: str) -> None:
        sample = generated_sample(name)
        scene = showing_any(model.scene, sample.points).showing_sample(sample)
        change_scene(model, scene.update("view", workspace="shatter"), "load example")

    def fill() -> None:
        if menu.isEmpty():
            for name, points in EXAMPLES.items():
                menu.addAction(name, partial(load_example, model, partial(tuple, points)))
            menu.addSeparator()
            for title, make in (("On a circle", on_circle), ("At random", at_random)):
                sizes = menu.addMenu(title)
                for size in _SIZES:
                    sizes.addAction(plural(size, "point"), partial(load_example, model, partial(make, size)))
            samples = menu.addMenu("Samples to learn from")
            for name in SAMPLES:
                samples.addAction(name, partial(load_sample, name))
            add_best_sets(model, menu)
            menu.addSeparator()
            add_examples_beyond(model, menu)
        menu.setToolTipsVisible(bool(why := model.tools.why_off("examples")))
        for entry in menu.actions():
            entry.setEnabled(not why)
            entry.setToolTip(why)

    menu.aboutToShow.connect(fill)


def next_impossible(model: Model) -> None:
    if model.scene.view.hidden:
        model.tools.allows("reveal")  # which says why, if a lesson keeps it so
    if (analysis := model.live.analysis) and not model.scene.view.hidden:
        mask = analysis.labellings.next_impossible(model.scene.mask)
        if mask is None:
            model.notice.emit("No labelling of these points is known to be impossible.")
        else:
            model.store.edit(model.scene.with_labels(mask), "choose labelling")


def show_best_fit(model: Model) -> None:
    model.store.set_view(card="")
    model.store.edit(model.scene.trying(False).update("fit", page="errors"), "show the best fit")


def toggle_attempt(model: Model) -> None:
    start = model.scene.shatter.attempt is None
    scene = model.scene.trying(start)
    if start and not scene.shatter.attempt:
        off_cube = model.live.problem if scene.chosen_class.on_bits else ""
        model.notice.emit(sentence(off_cube or "this class has no parameters to set by hand"))
        model.changed.emit()  # the button springs back
    model.store.edit(scene, "try it myself" if start else "stop trying")


def install_commands(model: Model, menus: Menus) -> None:
    store = model.store

    def add(menu: str, text: str, action: Callable[[Model], object], keys: Keys = "", group: int = 2) -> None:
        def run() -> None:
            # The points can be edited in Algorithms too.
            if menu == "Run" or model.scene.view.workspace != "algorithms":
                store.set_view(workspace="shatter")
            action(model)

        menus.add(menu, text, run, keys, group=group)

    def add_switch(text: str, field: str, keys: Keys = "", **also: object) -> None:
        def is_on() -> bool:
            return bool(getattr(model.scene.view, field))

        entry = menus.add("View", text, lambda: store.set_view(**{field: not is_on()}, **also), keys, group=2)
        entry.setCheckable(True)
        menus.menus["View"].aboutToShow.connect(lambda: entry.setChecked(is_on()))

    def remove_all(model: Model) -> None:
        store.edit(model.scene.with_points(()), "remove all points")

    def flip_all(model: Model) -> None:
        store.edit(model.scene.with_labels(~model.scene.mask), "flip all labels")

    add("Edit", "&Flip all labels", flip_all, "Ctrl+I", group=4)
    add("Edit", "Remove &all points", remove_all, group=4)
    fill_inputs(model, inputs := QMenu("&Number of inputs", menus.window))
    menus.place("Edit", inputs.menuAction(), group=4)
    add_switch("&Snap to grid", "snap", "Ctrl+G")
    add_switch("Scale the a&xes separately", "stretch", box=None)
    add("Run", "Next &impossible labelling", next_impossible, "Ctrl+J")
    add("Run", "Show the &best fit", show_best_fit)
    add("Run", "Try it &myself", toggle_attempt, "Ctrl+T")
    add("Run", "&Find a shattered set, or stop", lambda _: finder_of(model).toggle(), "Ctrl+F", group=3)
    add("Run", "&Where should this point go?", toggle_overlay, "Ctrl+Shift+G", group=3)
    add("Run", "Check every &arrangement", show_arrangements, "Ctrl+Shift+A", group=3)
    fill_examples(model, menus.menus["Examples"])
    menus.menus["Examples"].menuAction().setVisible(True)
