import pytest

from vcexplorer.scene.examples import first_scene
from vcexplorer.ui.export.unseen import staged, unseen
from vcexplorer.ui.shatter.gallery import Gallery
from vcexplorer.ui.widgets.thumbnail_grid import EVEN_ROWS, ThumbnailGrid


@pytest.mark.parametrize(
    ("count", "size", "columns"), [(16, (700, 600), 4), (16, (1000, 280), 8), (16, (740, 260), 7)]
)
def test_rows_are_even_unless_that_leaves_much_of_the_room_blank(qtbot, count, size, columns):
    qtbot.addWidget(grid := ThumbnailGrid("Thumbnails"))
    grid.viewport().resize(*size)
    grid.count = count
    grid.arrange(50, 190, 0.72, 0.84, 0.9)
    assert grid.columns == columns


@pytest.mark.parametrize(("size", "columns"), [((720, 290), 8), ((790, 300), 8), ((490, 290), 4)])
def test_on_an_exported_page_a_wide_low_gallery_has_even_rows(qtbot, size, columns):
    qtbot.addWidget(grid := ThumbnailGrid("Thumbnails"))
    grid.setProperty(EVEN_ROWS, True)
    grid.viewport().resize(*size)
    grid.count = 16
    grid.arrange(50, 190, 0.72, 0.84, 0.9)
    assert grid.columns == columns and grid.cell_rect(15).bottom() <= size[1]


def test_an_exported_window_fills_its_gallery_and_the_gallery_alone_has_even_rows(qapp):
    with unseen(first_scene()) as window:
        grid = window.findChild(Gallery)
        staged(window, "window")
        assert grid.cell_rect(15).bottom() > 0.9 * grid.viewport().height()
        staged(window, "gallery", (760, 440))
        assert 16 % grid.columns == 0
