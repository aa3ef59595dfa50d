from itertools import groupby, product

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QAbstractButton, QApplication, QWidget

from tests.gestures import keys
from vcexplorer.scene.examples import first_scene
from vcexplorer.ui.theme import PALETTE, UNIT_COLOURS
from vcexplorer.ui.widgets.card import Card
from vcexplorer.ui.window import WORKSPACES


def contrast(first, second, dark):
    """The ratio of WCAG 2."""

    def luminance(name):
        parts = QColor(PALETTE[name][dark]).getRgbF()[:3]
        linear = [part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in parts]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05

    return max(luminance(first), luminance(second)) / min(luminance(first), luminance(second))


@pytest.mark.parametrize("dark", [False, True])
def test_contrast_meets_wcag_aa(dark):
    texts = {"ink", "muted", "blue", "orange", "green", "purple", "gold", *UNIT_COLOURS}
    pairs = product(sorted(texts), ["card", "window", "hover", "one", "zero"])
    assert [pair for pair in pairs if contrast(*pair, dark) < 4.5] == []
    assert [behind for behind in ("card", "window") if contrast("control", behind, dark) < 3] == []


@pytest.mark.parametrize("workspace", WORKSPACES)
@pytest.mark.parametrize("name", ["net:2", "margin:0.5"])
def test_tab_reaches_every_control_and_each_has_a_name(make_window, workspace, name):
    window = make_window(first_scene().with_class(name).update("view", workspace=workspace))
    reached = set()
    for _ in range(60):
        keys(window, "Tab")
        reached.add(QApplication.focusWidget())
    controls = [
        widget
        for widget in window.findChildren(QWidget)
        if widget.isVisible()
        and widget.isEnabled()
        and widget.focusPolicy().value & Qt.FocusPolicy.TabFocus.value
    ]
    # Within a row of choices, the arrow keys take over.
    missed = [
        w
        for w in controls
        if w not in reached
        and not w.focusProxy()
        and not (isinstance(w, QAbstractButton) and w.autoExclusive())
    ]
    assert [w.accessibleName() or w.text() for w in missed] == []
    assert [
        w for w in reached if not (w.accessibleName() or (isinstance(w, QAbstractButton) and w.text()))
    ] == []


@pytest.mark.parametrize("workspace", WORKSPACES)
def test_tab_crosses_the_top_bar_and_then_takes_each_card_in_turn(make_window, workspace):
    window = make_window(first_scene())
    window.tabs.chosen.emit(workspace)  # so that its controls are made last
    window.tabs.buttons[workspace].setFocus()
    visited = []
    while (focus := QApplication.focusWidget()) not in visited:
        visited.append(focus)
        keys(window, "Tab")
    parts = [window.top_bar, *window.workspace.findChildren(Card)]
    owners = [next((part for part in parts if part.isAncestorOf(each)), each) for each in visited]
    runs = [owner for owner, _ in groupby(owners)]
    assert runs[0] is window.top_bar and len(runs) == len(set(runs)) > 2
    lefts = [each.mapTo(window, QPoint()).x() for each in visited if window.top_bar.isAncestorOf(each)]
    assert lefts == sorted(lefts)
    for expected in reversed(visited):
        keys(window, "Shift+Tab")
        assert QApplication.focusWidget() is expected
