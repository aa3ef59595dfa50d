import pytest
from PySide6.QtCore import QPointF

from tests.gestures import choose, click, drag, keys
from vcexplorer.ui.algorithms.globe import roomiest


@pytest.fixture
def page(window):
    keys(window, "Ctrl+4")
    choose(window.workspace.choice, "Counting in weight space")
    window.model.jobs.wait()
    click(window.workspace.transport.end)
    return window.workspace


def test_a_click_on_any_cell_gives_its_labelling_and_a_line_for_it(page):
    ball, seen = page.progress.view.globe, set()
    for centre, normals in ball.views():
        for mask, (x, y) in roomiest(normals, (0.03, 0.03)).items():
            click(ball, ball.frame().pixel(centre + x, y))
            page.model.jobs.wait()
            assert page.model.scene.mask == mask
            assert f"This line gives the labels {f'{mask:04b}'[::-1]}" in page.picture.marks.text()
            seen.add(mask)
    assert seen == set(range(16)) - {0b0101, 0b1010}


def test_keys_reach_every_cell_and_spare_points_that_have_no_circle(page):
    ball, seen = page.progress.view.globe, set()
    click(page.picture.plane, page.picture.plane.pixels()[3])
    page.model.jobs.wait()
    click(page.transport.back)
    ball.setFocus()
    for _ in range(8):
        keys(page.window(), "N")
        seen.add(page.model.scene.mask)
    assert seen == set(range(8, 16))
    page.model.jobs.wait()
    keys(page.window(), "Shift+N")
    assert page.model.scene.mask == 0b1010


def test_a_new_point_splits_cells_and_turning_changes_no_label(page):
    ball, plane = page.progress.view.globe, page.picture.plane
    click(plane, plane.frame().pixel(0.5, 1))
    page.model.jobs.wait()
    assert "14 + 8 = 22" in page.step.words.toPlainText() and len(ball.globe.split) == 16
    before, picture = page.model.scene, ball.grab().toImage()
    drag(ball, start := ball.frame().pixel(-1.25, 0), start + QPointF(60, 20))
    assert page.model.scene.view.turn != before.view.turn and page.model.scene.mask == before.mask
    assert ball.grab().toImage() != picture


def test_baum_fences_off_the_ones_step_by_step(page):
    choose(page.choice, "Baum's construction")
    click(page.picture.example)
    page.model.jobs.wait()
    for left in (4, 2, 0):
        click(page.transport.step)
        assert page.picture.figure.points.mistakes.bit_count() == left
    assert "6 hidden units fit the labels" in page.step.headline.text()
