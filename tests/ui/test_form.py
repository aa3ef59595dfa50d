from decimal import Decimal

from tests.gestures import choose, click, type_into
from vcexplorer.core.parameters import Menu, Number
from vcexplorer.ui.widgets.form import Form
from vcexplorer.ui.widgets.layouts import column, holding

DECLARED = [
    Number("k", "Units", default=2, low=1, high=8),
    Number("a", "Start", default=Decimal(0), low=-1, high=1, advanced=True),
    Menu("unit", "Unit", options={"step": "Step", "ramp": "Ramp"}),
]
VALUES = {each.id: each.default for each in DECLARED}


def opened(qtbot):
    edits = []
    form = Form(lambda id, value, gesture: edits.append((id, value)))
    qtbot.addWidget(page := holding(column(form)))
    form.show_values(DECLARED, VALUES)
    with qtbot.waitActive(page):
        page.show()
        page.activateWindow()
    return page, form, edits


def visible(form):
    return {id for id, control in form.controls.items() if control.isVisible()}


def test_only_the_users_valid_changes_are_reported_each_in_its_own_type(qtbot):
    _page, form, edits = opened(qtbot)
    click(form.more)
    for id, text in [("k", "9"), ("k", "2.5"), ("k", "3"), ("a", "0,1")]:
        type_into(form.controls[id].field, text)
    choose(form.controls["unit"], "Ramp")
    assert edits == [("k", 3), ("a", Decimal("0.1")), ("unit", "ramp")] and type(edits[0][1]) is int


def test_an_advanced_control_waits_behind_more_unless_it_is_asked_for(qtbot):
    _page, form, _ = opened(qtbot)
    assert visible(form) == {"k", "unit"}
    click(form.more)
    assert visible(form) == {"k", "a", "unit"}
    click(form.more)
    assert visible(form) == {"k", "unit"}
    form.show_values(DECLARED, VALUES, only={"a"})
    assert visible(form) == {"a"} and not form.more.isVisible()
