"""The controls: which question, with which numbers, about which class. Each shows only where it applies."""

from collections.abc import Mapping
from decimal import Decimal
from functools import partial
from typing import Any, NamedTuple

from msgspec.inspect import IntType
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QLabel, QScrollArea, QSizePolicy, QWidget

from vcexplorer.model.model import Model
from vcexplorer.scene.bounds import field_range, field_types
from vcexplorer.theory.functions import FAMILIES
from vcexplorer.theory.headline import class_summary, goal
from vcexplorer.theory.presets import PRESETS
from vcexplorer.theory.problem import GROWTHS
from vcexplorer.theory.question import Question
from vcexplorer.theory.settings import SETTINGS
from vcexplorer.ui.bounds.base import BoundsCard
from vcexplorer.ui.theme import look
from vcexplorer.ui.widgets.controls import Choices, Dropdown, label
from vcexplorer.ui.widgets.layouts import column, holding, row
from vcexplorer.ui.widgets.numbers import NumberSlider


class _Number(NamedTuple):
    name: str
    tip: str
    span: tuple[float, float] | None = None  # of the slider, while the value lies inside it
    log: bool = True


_QUESTION = {
    "epsilon": _Number("error ε", "The accuracy that is asked for", (0.001, 0.49)),
    "n": _Number("examples n", "The size of the sample", (10, 10**9)),
    "delta": _Number("failure δ", "The chance that the sample misleads the learner", (1e-6, 0.49)),
    "train_error": _Number(
        "training êr", "The share of the sample that is labelled wrongly", (0, 0.5), False
    ),
    "margin": _Number("margin γ", "How far a value must be from its threshold to count", (0.001, 1)),
}
_CLASS = {
    "inputs": _Number("inputs d", "The number of inputs"),
    "hidden": _Number("hidden k", "The number of units in each hidden layer"),
    "layers": _Number("layers L", "The hidden layers and the output unit", (2, 10), False),
    "pieces": _Number("pieces p", "The polynomial pieces of each unit. A ReLU has two", (1, 10), False),
    "vc": _Number("VCdim", "The VC dimension"),
    "hypotheses": _Number("size", "The number of functions in the class", (1, 10**15)),
    "bits": _Number("bits b", "The bits of each weight", log=False),
    "parameters": _Number("weights W", "The number of real parameters"),
    "steps": _Number("steps t", "The arithmetic steps and comparisons that compute a label"),
    "polynomials": _Number("signs q", "The number of polynomials whose signs decide a label"),
    "degree": _Number("degree l", "The degree of each polynomial", log=False),
    "input_range": _Number("range M", "Inputs are whole numbers from −M to M; 0 means real", (0, 100), False),
    "norm": _Number("bound V", "The bound on the size of the weights, or on the total variation"),
    "lipschitz": _Number("slope λ", "A bound on the slope of each unit. The logistic function's is ¼"),
    "dimension": _Number("dimension", "The dimension of the vector space, which holds the constants"),
}
_SOURCES = {
    "class": "The class in the top bar",
    "network": "A network of any size",
    "vc": "A bare VC dimension",
    "finite": "A finite class",
    "program": "A program of t steps",
    "signs": "Signs of q polynomials",
}
_MENUS: dict[str, tuple[str, Mapping[Any, str]]] = {
    "setting": ("Question", {id: setting.title for id, setting in SETTINGS.items()}),
    "source": ("Class", _SOURCES),
    "functions": ("Class of functions", {family: each.name for family, each in FAMILIES.items()}),
    "preset": ("Finite class", {preset: name for preset, (name, _) in PRESETS.items()}),
    "activation": (
        "Hidden units",
        {
            "threshold": "Threshold units",
            "sigmoid": "Sigmoid units",
            "piecewise": "Piecewise-polynomial units",
        },
    ),
    "growth": ("Bound on the growth function", {key: f"Π(n): {name}" for key, name in GROWTHS.items()}),
}


class QuestionCard(BoundsCard):
    gives_answers = False

    def __init__(self, model: Model) -> None:
        super().__init__(model, "bounds-question", "Question")
        self.sliders = {field: self._slider(field, number) for field, number in (_QUESTION | _CLASS).items()}
        self.menus = {field: self._menu(field, *menu) for field, menu in _MENUS.items()}
        self.ask = Choices("What to find", {"n": "Find n", "epsilon": "Find ε"})
        self.ask.buttons["n"].setToolTip("How many examples does a given ε take?")
        self.ask.buttons["epsilon"].setToolTip("What ε do n examples give?")
        self.ask.chosen.connect(lambda ask: self.edit("turn the question round", ask=ask))
        self.header.addWidget(self.ask)
        self.holds_best = QCheckBox("It holds the best predictor")
        self.holds_best.setToolTip("Assume that E[y|x] is in the class, which allows a faster rate")
        self.holds_best.clicked.connect(lambda on: self.edit("change the class", holds_best=on))
        self.goal, self.summary = label(role="small", wrap=True), label(role="small", wrap=True)
        self._controls: dict[str, QWidget] = {**self.sliders, **self.menus}
        self._controls |= {"ask": self.ask, "holds_best": self.holds_best}
        heading = label("Class", "title")
        heading.setContentsMargins(0, 8, 0, 0)
        order = ("source", "functions", "preset", "activation", *_CLASS, "holds_best")
        controls = column(
            self.menus["setting"],
            self.goal,
            *(self.sliders[field] for field in _QUESTION),
            heading,
            *(self._controls[field] for field in order),
            self.summary,
            self.menus["growth"],
            None,
            spacing=7,
        )
        scroll = QScrollArea(widgetResizable=True)
        scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        scroll.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        scroll.setWidget(holding(controls))
        self.set_body(row(scroll))

    def _slider(self, field: str, number: _Number) -> NumberSlider:
        whole, limits = isinstance(field_types()[field], IntType), field_range(field)
        slider = NumberSlider(
            number.name, number.span or limits, limits=limits, log=number.log, whole=whole, digits=7
        )
        slider.setToolTip(number.tip)

        def change(value: Decimal, gesture: object) -> None:
            self.edit(
                f"change {slider.name.text()}", gesture, **{field: int(value) if whole else float(value)}
            )

        slider.changed.connect(change)
        return slider

    def _menu(self, field: str, name: str, options: Mapping[Any, str]) -> Dropdown:
        menu = Dropdown(name, options)
        menu.setToolTip(name)
        menu.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        menu.chosen.connect(partial(self._choose, field))
        return menu

    def _choose(self, field: str, value: str) -> None:
        changes: dict[str, Any] = {field: value}
        if value == "network" and field == "source" and self.section.source == "class":
            changes = self.section.as_network(self.model.scene.chosen_class)
        self.edit(f"change the {_MENUS[field][0].lower()}", **changes)

    def _fields(self, question: Question) -> set[str]:
        """The fields of the section that bear on this question."""
        setting = question.setting
        fields = {"setting", *setting.numbers, *self.section.class_fields(self.model.scene.chosen_class)}
        fields.add("functions" if setting.real else "source")
        if setting.kind == "sample":
            fields |= {"ask", "delta", "epsilon" if question.ask == "n" else "n"}
        return fields

    def show_question(self, question: Question) -> None:
        section, fields = self.section, self._fields(question)
        for field, control in self._controls.items():
            if control.isHidden() == (field in fields):
                control.setVisible(field in fields)
        for field in fields & self.menus.keys():
            self.menus[field].show_value(getattr(section, field))
        for field in fields & self.sliders.keys():
            self._show_number(field, getattr(section, field))
        self.ask.show_value(section.ask)
        self.holds_best.setChecked(section.holds_best)
        _set(self.sliders["epsilon"].name, f"{question.setting.epsilon_name} ε")
        _set(self.goal, goal(question))
        _set(self.summary, "" if self.model.scene.view.hidden else class_summary(question))

    def _show_number(self, field: str, value: float) -> None:
        slider, limits = self.sliders[field], field_range(field)
        low, high = (_QUESTION | _CLASS)[field].span or limits
        if not slider.slider.isSliderDown():
            slider.show_span(low if low <= value else limits[0], high if value <= high else limits[1])
        slider.name.setFixedWidth(look.px(78))
        slider.show_value(value)


def _set(widget: QLabel, text: str) -> None:
    widget.setText(text)
    widget.setVisible(bool(text))
