import csv
import io
import math

import numpy as np
import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QGuiApplication

from tests.gestures import choose, click, drag, keys, type_into
from vcexplorer.classes.registry import parse_class
from vcexplorer.scene.bounds import BoundsSection
from vcexplorer.scene.examples import first_scene
from vcexplorer.theory.bounds import BOUNDS
from vcexplorer.theory.curves import axis_label, variables
from vcexplorer.theory.settings import SETTINGS
from vcexplorer.ui.bounds.summary import sample_complexity_chart


@pytest.fixture
def open_bounds(make_window):
    def make(hypothesis_class="perceptron", **fields):
        scene = first_scene().with_class(hypothesis_class).replace(bounds=BoundsSection(**fields))
        return make_window(scene.update("view", workspace="bounds")).workspace

    return make


def legend(page):
    return [series.legend for series in page.curves.plot.chart.series]


def rows(grid):
    return [[grid.item(i, j).text() for j in range(grid.columnCount())] for i in range(grid.rowCount())]


def click_row(page, name, *, tick=False):
    grid = page.table.bounds
    if name not in [row[0] for row in rows(grid)]:
        click(page.table.more)
    item = grid.item([row[0] for row in rows(grid)].index(name), 0)
    grid.scrollToItem(item)
    rect = grid.visualItemRect(item)
    click(grid.viewport(), QPointF(rect.left() + (10 if tick else 80), rect.center().y()))


def test_in_a_short_window_the_plot_keeps_more_room_than_the_table(make_window):
    page = make_window(first_scene().update("view", workspace="bounds"), (1280, 600)).workspace
    assert page.table.reading.isVisible() and page.curves.height() > 1.4 * page.table.height()


def test_the_first_screen_answers_in_a_sentence_and_shades_what_is_open(open_bounds):
    page = open_bounds()
    assert page.curves.headline.text() == (
        "3,851 examples are enough (Blumer et al.; the tightest bound here says 470). "
        "On the worst distribution, no learner manages with fewer than 88."
    )
    assert legend(page) == ["Blumer et al.: 3,851", "Hypergeometric: 470", "Blumer et al., lower: 88"]
    [band] = page.curves.plot.chart.bands
    at = list(band.x).index(0.05)
    assert (band.low[at], band.high[at]) == (88, 470)
    assert page.formula.working.text().replace("\u00a0", " ").splitlines() == [
        "Put in ε = 0.05, δ = 0.01, VCdim = 3.",
        "n ≥ max((4/0.05)·log₂(2/0.01), (8·3/0.05)·log₂(13/0.05)) = 3,850.74",
        "Rounded up to a whole number, n = 3,851.",
    ]


def test_it_follows_the_class_of_the_scene_beyond_the_plane(open_bounds):
    page = open_bounds("net:2")
    assert page.curves.headline.text().startswith("7,702 examples")
    type_into(page.controls.form.controls["inputs"].field, "5")
    assert page.controls.summary.text().startswith("VCdim 11 to 42")
    page.model.store.edit(page.model.scene.with_class("ray"), "ray")
    assert page.controls.summary.text() == "VCdim 1."
    assert not page.controls.form.controls["inputs"].isVisible()


def test_the_question_turns_round(open_bounds):
    page = open_bounds()
    click(page.controls.ask.buttons["epsilon"])
    assert not page.controls.form.controls["epsilon"].isVisible()
    type_into(page.controls.form.controls["n"].field, "3,851")
    assert page.curves.headline.text().startswith("With 3,851 examples the error is at most 0.05 ")
    assert page.curves.plot.chart.x.label == "examples n"


def test_a_drag_of_a_slider_is_one_undo_step(open_bounds):
    page = open_bounds()
    slider = page.controls.form.controls["delta"].slider
    start = QPointF(7 + (slider.width() - 14) * slider.value() / slider.maximum(), slider.height() / 2)
    drag(slider, start, start - QPointF(40, 0))
    assert page.model.scene.bounds.delta < 0.001 and "Hypergeometric: 470" not in legend(page)
    keys(page.window(), "Ctrl+Z")
    assert "Hypergeometric: 470" in legend(page)


def test_dragging_along_k_leaves_the_top_bars_nets_for_any_size(open_bounds):
    page = open_bounds("net:2")
    choose(page.curves.against, "hidden units k")
    area = page.curves.plot.area
    drag(area.viewport(), area.field.pixel(2, 3), area.field.pixel(15, 3))
    assert (page.model.scene.bounds.source, page.model.scene.bounds.hidden) == ("network", 15)
    assert not page.window().class_picker.isVisible()


def test_numbers_out_of_range_are_refused_and_the_ends_are_accepted(open_bounds):
    page = open_bounds(source="vc")
    type_into(page.controls.form.controls["epsilon"].field, "0")
    assert page.model.scene.bounds.epsilon == 0.05
    for field, text in [("epsilon", "1e-9"), ("delta", "1e-9"), ("vc", "1e9")]:
        type_into(page.controls.form.controls[field].field, text)
    assert page.curves.headline.text().startswith("2.68783×10²⁰ examples are enough")


def test_a_tick_plots_a_bound_here_and_in_shatter(open_bounds):
    page = open_bounds()
    click_row(page, "Growth function", tick=True)
    click_row(page, "Hypergeometric", tick=True)
    assert legend(page) == ["Blumer et al.: 3,851", "Growth function: 1,205", "Blumer et al., lower: 88"]
    keys(page.window(), "Space")
    assert "Hypergeometric: 470" in legend(page)
    click(page.window().tabs.buttons["shatter"])
    small = page.window().workspace.samples.plot.chart
    assert [series.legend for series in small.series] == [
        "always enough: 3,851",
        "Growth function: 1,205",
        "below this, any learner can fail: 88",
    ]


def test_selecting_a_bound_explains_it_or_says_why_it_is_silent(open_bounds):
    page = open_bounds(setting="gap", ask="epsilon", n=20)
    assert "promises nothing" in page.formula.working.text()
    click_row(page, "Hoeffding")
    assert page.formula.working.text() == "It says nothing here. Needs a finite class."
    assert "Theorem 2.3" in page.formula.about.text()
    assert page.formula.rows[0].accessibleName() == BOUNDS["hoeffding"].formula
    assert not any(name.startswith("Hoeffding") for name in legend(page))
    assert "Vapnik–Chervonenkis: vacuous" in legend(page)


def test_a_rate_is_a_formula_that_cannot_be_plotted(open_bounds):
    page = open_bounds(setting="regression-excess", show=tuple(BOUNDS))
    line = rows(page.table.bounds).index(["Convex class, rate", "formula only"])
    assert not page.table.bounds.item(line, 0).flags() & Qt.ItemFlag.ItemIsUserCheckable
    assert [name.split(":")[0] for name in legend(page)] == ["Fat-shattering", "Pseudo-dimension"]
    click(
        page.controls.form.controls["holds_best"],
        QPointF(8, page.controls.form.controls["holds_best"].height() / 2),
    )
    assert legend(page)[-1].startswith("Convex class: ")


def test_the_table_copies_into_a_spreadsheet(open_bounds):
    page = open_bounds()
    click(page.table.copy)
    pasted = {row[0]: row for row in csv.reader(io.StringIO(QGuiApplication.clipboard().text()), "excel-tab")}
    assert pasted["blumer-upper"][2:4] == ["enough", "3851"]
    assert pasted["rectangle"][3:5] == ["", "Needs the class of rectangles."]
    QGuiApplication.clipboard().clear()
    click_row(page, "Compression")
    keys(page.window(), "Ctrl+C")
    assert "\t3851\t" in QGuiApplication.clipboard().text()


def test_the_table_of_the_lecture_notes(open_bounds):
    page = open_bounds(inputs=5)
    choose(page.controls.form.controls["setting"], "VC dimension of a net")
    click(page.table.layout_choice.buttons["hidden"])
    assert ["10", "51", "408", "696", "638"] in rows(page.table.nets)
    assert page.table.caution.isVisible() and "638, yet VCdim ≤ 408" in page.formula.about.text()


def test_the_size_of_the_weights_levels_off_where_their_number_does_not(open_bounds):
    page = open_bounds(setting="fat", against="inputs")
    number, size = page.curves.plot.chart.series
    assert (number.y[0], number.y[-1]) == (1, 10_000) and set(size.y) == {100}


def test_every_question_plots_against_each_of_its_numbers(open_bounds):
    page = open_bounds()
    for setting in SETTINGS:
        section = BoundsSection(setting=setting, source="network", functions="network", norm=2.0)
        page.model.store.edit(page.model.scene.replace(bounds=section), "ask")
        for variable in variables(page.curves.question):
            choose(page.curves.against, axis_label(page.curves.question, variable))
            chart = page.curves.plot.chart
            assert chart.series and not chart.message
            assert all(not np.any(band.low > band.high) for band in chart.bands)


def test_hidden_answers_stay_hidden(open_bounds):
    page = open_bounds()
    page.model.store.set_view(hidden=True)
    assert not page.curves.headline.isVisible() and not page.controls.summary.isVisible()
    assert not page.table.copy.isEnabled() and page.controls.form.controls["delta"].isVisible()


def test_the_small_plot_stays_with_classifiers_and_explains_an_infinite_dimension():
    chart = sample_complexity_chart(
        BoundsSection(setting="fat", ask="epsilon"), parse_class("net:2").capacity()
    )
    assert chart.series[0].legend == "always enough: 7,702" and chart.rules[0].at == 0.05
    assert "infinite" in sample_complexity_chart(BoundsSection(), parse_class("convex").capacity()).message


def test_a_scene_that_names_an_unknown_bound_is_refused():
    with pytest.raises(ValueError, match="no bound called 'blummer'"):
        BoundsSection(show=("blummer",))


def test_the_headline_starts_from_a_bound_that_is_plotted(open_bounds):
    page = open_bounds("rectangle", epsilon=0.05, delta=0.05, hide=("blumer-upper", "hypergeometric"))
    assert page.curves.headline.text().startswith(f"{math.ceil(80 * math.log(80))} examples are enough")
    assert "for the tightest" in page.curves.headline.text()


def test_delta_is_found_from_the_other_two(open_bounds):
    page = open_bounds(setting="gap", source="finite", epsilon=0.1, n=500)
    click(page.controls.ask.buttons["delta"])
    assert page.curves.headline.text().startswith(
        "With 500 examples, the chance that the gap exceeds 0.1 is at most 0.0908"
    )
    visible = {id for id, control in page.controls.form.controls.items() if control.isVisible()}
    assert visible & {"epsilon", "n", "delta"} == {"epsilon", "n"}


def test_the_perceptron_is_plotted_against_its_dimension_and_not_against_k(open_bounds):
    page = open_bounds()
    assert page.curves.against.findText("hidden units k") == -1
    choose(page.curves.against, "VC dimension")
    plotted = page.curves.plot.chart
    assert (plotted.x.label, plotted.rules[0].at, legend(page)[0]) == (
        "VC dimension",
        3,
        "Blumer et al.: 3,851",
    )
    assert plotted.series[0].y[5] == 7702


def test_the_table_opens_on_the_plotted_bounds_with_the_rest_under_more(open_bounds):
    page = open_bounds()
    assert [row[0] for row in rows(page.table.bounds)] == [name.split(":")[0] for name in legend(page)]
    click(page.table.more)
    assert ["Best possible rate", "formula only"] in rows(page.table.bounds)
