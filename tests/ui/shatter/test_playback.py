from tests.gestures import click, keys
from vcexplorer.scene.examples import EXAMPLES, at_random
from vcexplorer.scene.scene import Point, Scene
from vcexplorer.scene.view import Paused


def run_to_the_end(window, qtbot):
    click(window.workspace.play)
    window.workspace.gallery.playback.speed.setFocus()
    keys(window, "End")
    qtbot.waitUntil(lambda: window.model.playback.finished, timeout=60_000)


def test_a_run_ends_on_the_verdict_and_leaves_the_scene_alone(window, qtbot):
    before = window.model.scene
    run_to_the_end(window, qtbot)
    card = window.workspace.gallery
    assert card.verdict.text().endswith("Not shattered: 14 of 16")
    assert card.reminder.text() == "All tried: 14 learned, 2 impossible."
    assert window.model.scene == before
    assert not window.model.store.history.count()


def test_a_net_is_played_too(make_window, qtbot):
    window = make_window(Scene(points=EXAMPLES["Hexagon"], hypothesis_class="net:2"))
    run_to_the_end(window, qtbot)
    tally = window.model.playback.tally
    assert (tally["realised"] + tally["unlucky"], tally["impossible"]) == (62, 2)


def test_steps_mark_the_offender_and_fill_the_gallery(window):
    keys(window, "Ctrl+.")
    gallery = window.workspace.gallery
    assert window.model.focus.culprit == 0
    assert "0 updates" in window.workspace.plane.hint.text()
    assert gallery.gallery.revealed == 0
    while window.model.playback.step:
        click(gallery.playback.step)
    assert gallery.gallery.revealed == 1
    assert gallery.verdict.text().endswith("1 of 16")


def test_a_learner_that_gives_up_is_not_called_impossible(make_window):
    nearly_in_line = (Point.of(0, 0), Point.of(1, "1e-9"), Point.of(2, 0))
    window = make_window(Scene(points=nearly_in_line))
    while not window.model.playback.tally["unlucky"]:
        window.model.playback.advance()
    focus = window.model.focus
    assert (focus.headline, focus.witness.predict([(0, 0), (1, 1e-9), (2, 0)])) == ("Realised", [0, 1, 0])
    assert "unlucky" in focus.hint


def test_an_edit_pauses_the_run_and_a_new_point_restarts_it(window):
    plane, playback = window.workspace.plane.plane, window.model.playback
    while not playback.tried:
        playback.advance()
    click(window.workspace.play)
    assert playback.playing
    click(plane, plane.pixels()[0])
    assert not playback.playing and playback.tried
    assert window.model.focus.mask == window.model.scene.mask == 0b0010
    click(plane, plane.frame().pixel(0.5, 1))
    assert playback.tried == 0


def test_the_same_keys_step_whichever_workspace_is_in_front(window):
    keys(window, "Ctrl+4")
    window.model.jobs.wait()
    keys(window, "Ctrl+.")
    assert (window.model.scene.view.workspace, window.workspace.stepper.step) == ("algorithms", 1)
    keys(window, "Ctrl+3")
    keys(window, "Ctrl+.")
    assert window.model.scene.experiments.run == 2


def test_a_position_comes_back_paused_in_another_window_and_the_run_ends_alike(window, make_window, qtbot):
    playback = window.model.playback
    assert playback.position is None
    while playback.tried < 7 or not playback.step:
        playback.advance()
    other = make_window(window.model.scene)
    for _ in range(2):  # in the middle of learning, and at a verdict
        other.model.playback.go(playback.position)
        assert not other.model.playback.playing and other.model.playback.position == playback.position
        assert other.workspace.plane.hint.text() == window.workspace.plane.hint.text()
        assert other.workspace.gallery.reminder.text() == window.workspace.gallery.reminder.text()
        while playback.step:
            playback.advance()
    run_to_the_end(other, qtbot)
    assert other.workspace.gallery.reminder.text() == "All tried: 14 learned, 2 impossible."


def test_a_position_waits_for_its_analysis(window):
    model, place = window.model, Paused(labelling=2, step=0, tally=(2, 0, 0, 0))
    model.store.reset(Scene(points=at_random(11, 5), hypothesis_class="net:2"))
    model.playback.go(place)
    model.jobs.wait()
    assert model.playback.showing and model.playback.position == place
