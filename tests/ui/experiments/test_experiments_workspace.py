import numpy as np
import pytest
from PySide6.QtCore import QPointF

import vcexplorer
from tests.gestures import choose, click, drag, keys, type_into
from vcexplorer.experiments.registry import EXPERIMENTS
from vcexplorer.scene.examples import first_scene
from vcexplorer.scene.files import decode_scene, encode_scene, scene_from
from vcexplorer.scene.scene import Scene


@pytest.fixture
def open_on(make_window):
    def opened(size=(1280, 720), **fields):
        window = make_window(
            Scene().update("view", workspace="experiments").update("experiments", **fields), size
        )
        return window, window.workspace

    return opened


def curve(page, name="mean true error"):
    page.model.jobs.wait()
    return next(series for series in page.main.plot.chart.series if series.name == name)


def test_the_window_gives_the_numbers_that_python_gives_for_a_seed(open_on):
    _, page = open_on()
    click(page.settings.more)
    type_into(page.settings.sizes, "10, 20, ..., 50")
    type_into(page.settings.runs, "300")
    type_into(page.settings.seed, "7")
    choose(page.learner, "Perceptron rule")
    type_into(page.settings.form.controls["updates"].field, "200")
    rows = vcexplorer.experiment("study-case", "perceptron", range(10, 51, 10), 300, 7, updates=200).rows
    assert curve(page).y.tolist() == [row.mean for row in rows]
    assert curve(page, "95th percentile").y.tolist() == [row.p95 for row in rows]
    assert f"counted: {sum(row.unconverged for row in rows)} of 1,500 runs" in page.main.note.text()


def test_every_experiment_opens_from_the_menu_with_its_own_picture_and_charts(open_on):
    window, page = open_on((960, 600))
    click(page.settings.more)
    for experiment in EXPERIMENTS.values():
        choose(page.experiment, experiment.title)
        type_into(page.settings.runs, "2")
        window.model.jobs.wait()
        assert page.trial.caption.text() == page.live.trial.caption
        assert page.main.title == page.live.cards[0][0].title and page.main.table().rows
        assert len(page.cards()) == 2 + len(page.live.cards)
        assert not window.grab().isNull()
    assert window.width() == 960


def test_draw_again_shows_another_sample_and_leaves_the_curve_alone(open_on):
    _, page = open_on()
    before, curves = page.trial.caption.text(), page.live.curves
    click(page.trial.again)
    page.model.jobs.wait()
    assert (page.trial.title, page.live.curves is curves) == ("Run 2", True)
    assert page.trial.caption.text() != before


def test_dragging_the_target_is_one_undo_step_and_changes_the_curve(open_on):
    window, page = open_on(sizes=(10, 20))
    sketch, before = page.trial.sketch, curve(page).y
    drag(sketch, sketch.frame().pixel(0.9, 0.9), sketch.frame().pixel(0.5, 1.02))
    assert page.live.setup["target"] == (0.1, 0.1, 0.5, 1.0)
    assert (curve(page).y != before).all()
    keys(window, "Ctrl+Z")
    assert (curve(page).y == before).all()


def test_the_rectangle_moves_as_a_whole_by_its_edge_and_a_corner_by_the_keys(open_on):
    window, page = open_on(experiment="rectangle", runs=5)
    sketch = page.trial.sketch
    drag(sketch, sketch.frame().pixel(0.5, 0.8), sketch.frame().pixel(0.9, 0.7))
    assert page.live.setup["target"] == (0.3, 0.1, 1.0, 0.7)
    sketch.setFocus()
    for key in ("Up", "Return", "Left"):
        keys(window, key)
        window.model.jobs.wait()
    assert page.live.setup["target"] == (0.3, 0.11, 0.99, 0.7)


def test_clicking_a_line_of_the_fan_shows_its_run(open_on):
    _, page = open_on(sizes=(10,), n=10, runs=6)
    click(page.trial.fan)
    sketch = page.trial.sketch
    assert len(page.trial.runs.paths) == 6
    worst = int(page.live.chosen["error"].first.argmax())
    place = max((np.average(page.trial.runs.paths[worst], 0, [w, 1 - w]) for w in (0.1, 0.9)), key=np.ptp)
    click(sketch, sketch.frame().pixel(*place))
    assert page.live.setup.run == worst + 1


def test_clicking_the_histogram_shows_a_run_with_that_error(open_on):
    _, page = open_on(sizes=(10,))
    area, errors = page.single.plot.area, page.live.chosen["error"].first
    click(area, area.field.pixel(errors.max(), 1))
    assert page.live.setup.run == errors.argmax() + 1


def test_dragging_on_the_curve_chooses_the_size_of_the_picture_and_the_histogram(open_on):
    _, page = open_on()
    area = page.main.plot.area
    drag(area, area.field.pixel(10, 0.1), area.field.pixel(100, 0.1) + QPointF(0.2, 0))
    page.model.jobs.wait()
    assert page.single.title == "True error at n = 100"
    assert len(page.trial.table().rows) == 100


def test_moving_epsilon_recounts_the_failures_without_running_again(open_on):
    _, page = open_on(sizes=(10,))
    chosen = page.live.chosen
    click(page.settings.more)
    type_into(page.settings.form.controls["epsilon"].field, "0.12")
    assert page.live.chosen is chosen
    assert page.single.note.text().startswith(f"{np.sum(chosen['error'].first >= 0.12)} of 200 runs")


def test_play_lets_examples_arrive_one_by_one_until_paused(open_on, qtbot):
    window, page = open_on(experiment="conjunction", runs=5)
    click(page.trial.transport.play)
    assert page.live.setup.n == 1
    qtbot.waitUntil(lambda: "Example 2 is" in page.trial.caption.text())
    click(page.trial.transport.play)
    assert page.trial.transport.play.text() == "▶ Play"
    keys(window, "Ctrl+Z")
    assert page.live.setup.n == 20


def test_a_long_run_fills_in_is_marked_old_at_first_and_can_be_cancelled_and_resumed(open_on, qtbot):
    window, page = open_on()
    page.live.edit("change runs", runs=100_000)
    assert page.main.fade.isVisible()
    qtbot.waitUntil(lambda: window.status.cancel.isVisible() and len(page.main.plot.chart.series[0].x) == 29)
    assert not page.main.fade.isVisible()
    click(window.status.cancel)
    assert not window.model.jobs.tasks
    assert page.live.curves["svm"][150]["error"].runs < 100_000
    assert "in the first" in page.main.note.text()
    click(page.resume)
    assert window.model.jobs.tasks and not page.resume.isVisible()


def test_bad_values_are_refused_with_the_reason_and_change_nothing(open_on):
    window, page = open_on(sizes=(10, 20))
    click(page.settings.more)
    type_into(page.settings.sizes, "10, 20000")
    assert "10,000" in window.status.message.text()
    assert (page.settings.sizes.text(), page.live.setup.sizes) == ("10, 20", (10, 20))
    type_into(page.settings.form.controls["epsilon"].field, "0.012345")
    assert "three figures" in window.status.message.text()
    assert page.live.setup["epsilon"] == 0.05


def test_a_new_window_opens_on_one_coin_and_a_scene_that_names_no_experiment_on_the_study_case(make_window):
    page = make_window(first_scene().update("view", workspace="experiments"), (1280, 720)).workspace
    assert page.main.title == "How often the coin strays"
    assert [id for id, control in page.settings.form.controls.items() if control.isVisible()] == ["coins"]
    assert not page.settings.runs.isVisible()
    type_into(page.settings.form.controls["coins"].field, "1000")
    page.model.jobs.wait()
    assert "luckiest of 1,000" in page.trial.caption.text()
    assert decode_scene(encode_scene(first_scene())) == first_scene()
    assert scene_from({"experiments": {"n": 20}}).experiments.experiment == "study-case"


def test_the_other_curves_and_experiments_wait_behind_more(open_on):
    _, page = open_on(sizes=(10, 150))
    assert len(page.main.plot.chart.series) == 3
    click(page.main.more)
    assert len(page.main.plot.chart.series) == 7
    click(page.experiment)
    hidden = page.experiment.view().isRowHidden
    assert hidden(page.experiment.findText("Covering and packing"))
    assert not hidden(page.experiment.findText("Bias and variance"))
    page.experiment.hidePopup()


def test_a_random_target_has_no_handles_until_it_is_switched_off(open_on):
    _, page = open_on(sizes=(10,))
    click(page.settings.random_target)
    page.model.jobs.wait()
    assert page.live.setup["target"] == "random" and not len(page.trial.target.places)
    click(page.settings.random_target)
    page.model.jobs.wait()
    assert len(page.trial.target.places) == 2


def test_hidden_answers_hide_the_errors(open_on):
    window, page = open_on(sizes=(10,))
    window.model.store.set_view(hidden=True)
    assert not page.trial.caption.text() and not page.main.plot.isVisible()
