import itertools

import pytest
from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QAbstractButton, QApplication

from tests.gestures import choose, click, drag, keys, type_into
from vcexplorer.algorithms.registry import ALGORITHMS
from vcexplorer.core.jobs import Progress
from vcexplorer.scene.algorithms import AlgorithmsSection
from vcexplorer.scene.examples import at_random, first_scene
from vcexplorer.scene.scene import Point, Scene

AND = tuple(Point.of(x, y, x and y) for x in (0, 1) for y in (0, 1))


@pytest.fixture
def open_on(make_window):
    def make(name="perceptron", points=AND, size=(1280, 720), **fields):
        scene = Scene(points=points, algorithms=AlgorithmsSection(algorithm=name, **fields))
        return make_window(scene.update("view", workspace="algorithms"), size).workspace

    return make


def headline(page):
    page.model.jobs.wait()
    return page.step.headline.text()


def test_the_buttons_the_scrubber_and_the_keys_move_through_the_run(open_on):
    page = open_on()
    bar = page.transport
    assert headline(page) == "Step 0 of 11"
    for each in (bar.step, bar.step, bar.step, bar.back):
        click(each)
    assert headline(page) == "Step 2 of 11" and "D = (1, 1) is a 1" in page.step.words.toPlainText()
    assert page.step.state.accessibleName() == "weights (1, 1); threshold 0; mistakes 3"
    drag(bar.scrubber, QPointF(bar.scrubber.width() * 2 / 11 + 5, 8), QPointF(bar.scrubber.width(), 8))
    assert headline(page) == "Separated after 11 updates"
    page.setFocus()
    for key, step in (("Home", 0), ("Right", 1), ("End", 11), ("Ctrl+,", 10), ("Left", 9)):
        keys(page.window(), key)
        assert page.stepper.step == step
    assert page.model.store.history.count() == 1


def test_play_reaches_the_end_and_pauses_when_asked_or_left(open_on, qtbot):
    page = open_on()
    click(page.transport.play)
    assert page.stepper.playing and page.transport.play.text() == "Pause"
    click(page.transport.play)
    assert not page.stepper.playing
    page.transport.speed.setValue(page.transport.speed.maximum())
    click(page.transport.play)
    qtbot.waitUntil(lambda: not page.stepper.playing)
    assert page.stepper.step == 11
    click(page.transport.play)
    assert page.stepper.playing and page.stepper.step < 5
    keys(page.window(), "Ctrl+1")
    assert not page.stepper.playing


def test_an_edit_in_the_picture_shows_the_new_ending_and_says_when_the_guarantee_lapses(open_on):
    page = open_on(step=-1)
    plane = page.picture.plane
    click(plane, plane.pixels()[0])
    assert headline(page) == "No line separates these labels"
    assert "No guarantee" in page.step.words.toPlainText()
    keys(page.window(), "Space")
    assert headline(page) == "Separated after 11 updates"


@pytest.mark.parametrize("name", ALGORITHMS)
def test_every_algorithm_can_be_chosen_shown_and_exported_in_a_small_window(open_on, name):
    page = open_on(size=(960, 600))
    choose(page.choice, ALGORITHMS[name].title)
    if ALGORITHMS[name].uses_points:
        click(page.picture.example)
    page.model.jobs.wait()
    assert page.window().class_picker.isVisible() == (name in ("shifting", "ghost-sample"))
    for each in (page.transport.start, page.transport.step, page.transport.end):
        click(each)
        for card in ("algorithm-detail", "algorithm-progress"):
            page.model.store.set_view(card=card)
            page.grab()
    assert page.stepper.run.outcome in headline(page)
    assert all(card.table().rows for card in page.cards())
    assert page.window().width() == 960 and not page.step.words.verticalScrollBar().maximum()


@pytest.mark.parametrize("name", [name for name, one in ALGORITHMS.items() if one.uses_points])
def test_awkward_points_are_drawn(open_on, name):
    page = open_on(name, step=-1)
    far = [("1e40", "1e-40", 1), ("-1e40", 0, 0), (0, "1e-40", 1)]
    for points in ([(0, 0, 1)], [(0, 0, 0)], [(1, 1, 0), (1, 1, 1)], far):
        page.model.store.edit(page.model.scene.with_points(Point.of(*each) for each in points), "load")
        assert headline(page).endswith(page.stepper.run.outcome)
        page.grab()


def test_a_slider_reruns_the_algorithm_and_undo_takes_it_back(open_on):
    page = open_on("slow-perceptron", step=-1)
    type_into(page.picture.form.controls["level"].field, "3")
    assert "1,394 updates" in headline(page)
    page.transport.play.setFocus()
    keys(page.window(), "Ctrl+Z")
    assert "150 updates" in headline(page)


def test_past_the_limit_it_says_so_and_offers_a_way_on(open_on):
    page = open_on("splitting", at_random(41, 0))
    assert "limit for splitting is 40 points" in page.step.words.toPlainText()
    click(page.transport.play)
    click(page.picture.example)
    assert headline(page).startswith("Step 0")


def test_a_long_run_is_marked_old_and_can_be_cancelled_and_run_again(open_on, monkeypatch):
    page = open_on("splitting")
    with monkeypatch.context() as patch:
        patch.setattr(Scene, "start_algorithm", lambda _: (Progress(0) for _ in itertools.count()))
        page.model.store.edit(page.model.scene.with_points(at_random(20, 0)), "load")
    assert page.step.headline.text() == "Working…" and page.progress.fade.isVisible()
    page.model.jobs.cancel("algorithm")
    assert "cancelled" in page.step.words.toPlainText()
    click(page.transport.play)
    assert headline(page) == "Step 0 of 383"


def test_edges_are_edited_by_mouse(open_on):
    page = open_on("colouring")
    graph = page.picture.graph
    assert "3 hidden units" in headline(page)
    click(graph, (graph.pixel(1) + graph.pixel(5)) / 2)
    assert "2 hidden units" in headline(page)
    click(graph, graph.pixel(1))
    click(graph, graph.pixel(3))
    drag(graph, graph.pixel(4), graph.pixel(2))
    assert "4 hidden units" in headline(page)
    click(page.picture.clear)
    assert "1 hidden unit" in headline(page)


def test_a_graph_is_edited_by_keyboard_alone_and_kept_between_the_reductions(open_on):
    page = open_on("vertex-cover", vertices=2, edges=())
    reached = []
    while not page.picture.graph.hasFocus() and len(reached) < 40:
        keys(page.window(), "Tab")
        reached.append(QApplication.focusWidget())
    assert all(
        each.accessibleName() or (isinstance(each, QAbstractButton) and each.text()) for each in reached
    )
    for key in ("+", "+", "1", "2", "3", "Esc", "4", "3", "2", "3"):
        keys(page.window(), key)
    assert page.model.scene.algorithms.edges == ((1, 2), (2, 3), (3, 4)) and "mistakes 2" in headline(page)
    keys(page.window(), "-")
    assert "3 vertices. Edges: 1–2, 2–3." in page.picture.graph.accessibleDescription()
    choose(page.choice, ALGORITHMS["colouring"].title)
    assert "2 hidden units" in headline(page)


def test_hidden_answers_leave_only_the_problem_until_a_step_is_taken(open_on):
    page = open_on("colouring")
    page.model.store.set_view(hidden=True)
    assert page.picture.graph.isVisible() and not page.picture.graph.marks.colours
    assert headline(page) == "How will it end?" and not page.progress.body.isVisible()
    click(page.transport.step)
    assert headline(page) == "Step 1 of 6" and page.progress.body.isVisible()


def test_space_plays_on_arriving_from_another_workspace(window):
    keys(window, "Ctrl+4")
    keys(window, "Space")
    assert window.workspace.stepper.step == 1 and window.model.scene.points == first_scene().points


def test_a_film_visits_every_step(open_on):
    page = open_on(step=5)
    assert [page.stepper.step for _ in page.frames()] == list(range(12))


def test_the_perceptron_opens_on_its_mistakes_and_keeps_the_proof_behind_more(open_on):
    page = open_on(step=-1)
    charts = page.overview, page.progress, page.detail
    assert [card.isVisible() for card in charts] == [True, False, False]
    counts = [step.state["mistakes"] for step in page.stepper.run]
    assert [row[2] for row in page.overview.table().rows][:-1] == counts
    assert "within 51 updates" in page.step.words.toPlainText() and "γ" not in page.step.words.toPlainText()
    click(page.overview.switch)
    assert "γ" in page.step.words.toPlainText()
    assert [card.isVisible() for card in charts] == [False, True, True]
    assert page.progress.title == "Updates against the bound"
    click(page.detail.switch)
    assert page.overview.isVisible()
    choose(page.choice, "AdaBoost")
    page.model.jobs.wait()
    assert page.progress.isVisible() and not (page.overview.isVisible() or page.progress.switch.isVisible())


def test_one_pair_of_the_ghost_sample_is_swapped_from_the_keyboard(open_on):
    page = open_on("ghost-sample", step=3)
    page.picture.shuffle.setFocus()
    for _ in range(30):
        if not page.picture.pairs.hasFocus():
            keys(page.window(), "Tab")
    for key in ("Right", "Right", "Space", "Left", "Return"):
        keys(page.window(), key)
        page.model.jobs.wait()
    assert page.model.scene.algorithms.settings["swaps"] == 0b110 and page.stepper.step == 3
