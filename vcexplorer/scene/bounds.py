"""The Bounds workspace's part of the scene, and the question that it puts to the theory."""

import math
from dataclasses import fields
from functools import cache, lru_cache, partial
from typing import Annotated, Any

from vcexplorer.classes.protocol import HypothesisClass
from vcexplorer.classes.records import all_records
from vcexplorer.classes.registry import parse_class
from vcexplorer.core.errors import Refusal
from vcexplorer.core.parameters import Menu, Number, Switch
from vcexplorer.core.words import quoted
from vcexplorer.scene.section import Section, declared
from vcexplorer.theory.bounds import BOUNDS, bounds_for
from vcexplorer.theory.capacity import Activation, Architecture, Capacity, Program, Signs
from vcexplorer.theory.curves import Variable, variables
from vcexplorer.theory.functions import FAMILIES, Family, Functions
from vcexplorer.theory.networks import architecture_capacity
from vcexplorer.theory.presets import (
    PRESETS,
    Preset,
    bare_capacity,
    finite_capacity,
    program_capacity,
    signs_capacity,
)
from vcexplorer.theory.problem import GROWTHS, Growth, Problem
from vcexplorer.theory.question import Answer, Ask, Question
from vcexplorer.theory.settings import SETTINGS, SettingId

_SOURCES = {
    "class": "The class in the top bar",
    "network": "A network of any size",
    "vc": "A bare VC dimension",
    "finite": "A finite class",
    "program": "A program of t steps",
    "signs": "Signs of q polynomials",
}
_UNITS = {
    "threshold": "Threshold units",
    "sigmoid": "Sigmoid units",
    "piecewise": "Piecewise-polynomial units",
}
_QUESTIONS = {id: setting.title for id, setting in SETTINGS.items()}
_LATER_QUESTIONS = tuple(id for id, setting in SETTINGS.items() if setting.real or setting.kind != "sample")
_GROWTHS = {id: f"Π(n): {name}" for id, name in GROWTHS.items()}
_PRESETS = {id: name for id, (name, _) in PRESETS.items()}
_FAMILIES = {id: family.name for id, family in FAMILIES.items()}
_Chance = partial(Number, low=1e-9, high=1, below=True, log=True)
_Count = partial(Number, low=1, high=10**9, log=True)


class BoundsSection(Section, frozen=True):
    """Each parameter is declared here alone: the form, the command and the function read `PARAMETERS`."""

    # The question.
    setting: Annotated[
        SettingId,
        Menu(
            label="Question", options=_QUESTIONS, folded=_LATER_QUESTIONS, about="The one question to answer"
        ),
    ] = "consistent"
    ask: Ask = "n"
    epsilon: Annotated[
        float, _Chance(label="error ε", span=(0.001, 0.49), about="The accuracy that is asked for")
    ] = 0.05
    delta: Annotated[
        float,
        _Chance(
            label="failure δ", span=(1e-6, 0.49), about="The chance that the sample misleads the learner"
        ),
    ] = 0.01
    n: Annotated[
        int, _Count(label="examples n", high=10**15, span=(10, 10**9), about="The size of the sample")
    ] = 1000
    train_error: Annotated[
        float,
        _Chance(
            label="training êr",
            low=0,
            span=(0, 0.5),
            log=False,
            called="the training error",
            about="The share of the sample that is labelled wrongly",
        ),
    ] = 0.0
    margin: Annotated[
        float,
        _Chance(
            label="margin γ",
            below=False,
            span=(0.001, 1),
            about="How far a value must be from its threshold to count",
        ),
    ] = 0.1
    growth: Annotated[Growth, Menu(label="Bound on the growth function", options=_GROWTHS, advanced=True)] = (
        "best"
    )

    # A class of classifiers: the scene's, or one given by the fields that its source reads.
    source: Annotated[str, Menu(label="Class", options=_SOURCES, folded=("program", "signs"))] = "class"
    inputs: Annotated[
        int, _Count(label="inputs d", high=10_000, called="dim", about="The number of inputs")
    ] = 2
    hidden: Annotated[int, _Count(label="hidden k", high=10_000, about="The units in each hidden layer")] = 2
    layers: Annotated[
        int, Number(label="layers L", low=2, high=100, span=(2, 10), about="Layers, counting the output")
    ] = 2
    activation: Annotated[Activation, Menu(label="Hidden units", options=_UNITS)] = "threshold"
    pieces: Annotated[
        int, Number(label="pieces p", low=1, high=100, span=(1, 10), about="Pieces per unit. A ReLU has two")
    ] = 2
    degree: Annotated[
        int, Number(label="degree l", low=1, high=20, about="The degree of each polynomial")
    ] = 1
    input_range: Annotated[
        int,
        Number(
            label="range M",
            low=0,
            high=10**9,
            span=(0, 100),
            called="the input range",
            about="A sigmoid net's inputs are whole numbers from −M to M; 0 means real",
        ),
    ] = 0
    vc: Annotated[int, _Count(label="VCdim", about="The VC dimension")] = 10
    preset: Annotated[Preset, Menu(label="Finite class", options=_PRESETS)] = "size"
    hypotheses: Annotated[
        int,
        _Count(label="size", high=math.inf, span=(1, 10**15), about="The number of functions in the class"),
    ] = 1000
    bits: Annotated[int, Number(label="bits b", low=1, high=64, about="The bits of each weight")] = 8
    parameters: Annotated[int, _Count(label="weights W", about="The number of real parameters")] = 3
    steps: Annotated[
        int, _Count(label="steps t", about="The arithmetic steps and comparisons that compute a label")
    ] = 10
    polynomials: Annotated[
        int, _Count(label="signs q", about="The number of polynomials whose signs decide a label")
    ] = 2

    # A class of real-valued functions, which shares the fields above where it can.
    functions: Annotated[
        Family,
        Menu(
            label="Class of functions",
            options=_FAMILIES,
            folded=("linear-l1", "boolean-polynomial", "variation", "space"),
        ),
    ] = "linear"
    norm: Annotated[
        float,
        Number(
            label="bound V",
            low=0.1,
            high=1000,
            log=True,
            about="The bound on the size of the weights, or on the total variation",
        ),
    ] = 1.0
    lipschitz: Annotated[
        float,
        Number(
            label="slope λ",
            low=0.25,
            high=10,
            log=True,
            about="A bound on the slope of each unit. The logistic function's is ¼",
        ),
    ] = 1.0
    dimension: Annotated[
        int, _Count(label="dimension", about="The dimension of the vector space, which holds the constants")
    ] = 10
    holds_best: Annotated[
        bool,
        Switch(
            label="It holds the best predictor",
            about="Assume that E[y|x] is in the class, which allows a faster rate",
        ),
    ] = False

    # The plot and the table. Bounds are named by id, and each setting has a few that show unless hidden.
    against: Variable = "epsilon"
    show: tuple[str, ...] = ()
    hide: tuple[str, ...] = ()
    selected: str = ""
    by_hidden: bool = False  # for the VC dimension, a table by the number of hidden units

    def __post_init__(self) -> None:
        for id, parameter in PARAMETERS.items():
            if getattr(self, id) != parameter.default:
                parameter.checked(getattr(self, id))
        for id in (*self.show, *self.hide, *filter(None, [self.selected])):
            if id not in BOUNDS:
                raise Refusal(f"there is no bound called {quoted(id)}")

    def question(self, chosen: HypothesisClass) -> Question:
        """What these settings ask, where `chosen` is the scene's class."""
        return self.question_about(self.capacity(chosen))

    def question_about(self, capacity: Capacity, *, noisy: bool = False, other_nets: bool = True) -> Question:
        """The training error counts only in a setting that has a control for it, unless `noisy` insists.

        What is known of `other_nets` is slow to gather, and matters only to a bracket or a change of shape.
        """
        setting = SETTINGS[self.setting]
        functions = Functions(self.functions, **{id: getattr(self, id) for id in _OF_FUNCTIONS})
        problem = Problem(
            capacity,
            self.epsilon,
            self.delta,
            float(self.n),
            self.train_error if noisy or "train_error" in setting.numbers else 0.0,
            self.growth,
            functions,
            self.margin,
            known_nets() if other_nets else (),
        )
        return _asked(Question(setting, problem, self.ask))

    def capacity(self, chosen: HypothesisClass) -> Capacity:
        match self.source:
            case "class":
                return chosen.capacity_for_bounds(self.inputs if takes_inputs(chosen) else 2)
            case "network":
                whole = self.input_range if self.activation == "sigmoid" else 0
                net = Architecture(
                    self.inputs, self.hidden, self.activation, self.layers, self.pieces, self.degree, whole
                )
                return architecture_capacity(net, known_nets())
            case "vc":
                return bare_capacity(self.vc)
            case "finite":
                return finite_capacity(self.preset, self.hypotheses, self.inputs, self.bits)
            case "program":
                return program_capacity(Program(self.parameters, self.steps))
            case _:
                return signs_capacity(Signs(self.parameters, self.polynomials, self.degree))

    def class_fields(self, chosen: HypothesisClass) -> tuple[str, ...]:
        """The fields that describe the class, given its source or family."""
        if SETTINGS[self.setting].real:
            return FAMILIES[self.functions].fields
        units = {"threshold": (), "sigmoid": ("input_range",), "piecewise": ("pieces", "degree")}
        return {
            "class": ("inputs",) if takes_inputs(chosen) else (),
            "network": ("activation", "inputs", "hidden", "layers", *units[self.activation]),
            "vc": ("vc",),
            "finite": ("preset", *PRESETS[self.preset][1]),
            "program": ("parameters", "steps"),
            "signs": ("parameters", "polynomials", "degree"),
        }[self.source]

    @property
    def shown(self) -> list[str]:
        """The ids of this setting's bounds that are chosen for the plot."""
        return [
            bound.id
            for bound in bounds_for(self.setting)
            if bound.id in self.show or (bound.default and bound.id not in self.hide)
        ]

    def showing(self, id: str, wanted: bool) -> dict[str, tuple[str, ...]]:
        """The changes that plot a bound, or stop plotting it."""
        changed = (id,) if wanted != BOUNDS[id].default else ()
        show, hide = (tuple(each for each in ids if each != id) for ids in (self.show, self.hide))
        return {"show": show + changed, "hide": hide} if wanted else {"show": show, "hide": hide + changed}

    def as_network(self, chosen: HypothesisClass) -> dict[str, Any]:
        """The changes that switch to a network of any size, starting from the scene's if it is one."""
        net = self.capacity(chosen).architecture
        shape = {"hidden": net.hidden, "activation": net.activation, "layers": net.layers} if net else {}
        return {"source": "network", **shape}

    def as_dimension(self, chosen: HypothesisClass) -> dict[str, Any]:
        """The changes that switch to a bare VC dimension, starting from the class's if that is in range."""
        vc = self.capacity(chosen).vc.upper
        return {"source": "vc", "vc": int(vc) if 1 <= vc <= 10**9 else self.vc}

    def selection(self, question: Question) -> Answer:
        """The bound to explain: the one selected if it belongs to the question, or else the first."""
        ids = [bound.id for bound in bounds_for(question.setting.id)]
        for id in (self.selected, "regions" if self.by_hidden else ""):
            if id in ids:
                return question.answer(id)
        answers = map(question.answer, ids)
        return next((each for each in answers if each.value is not None), None) or question.ranked()[0]

    def variable(self, question: Question) -> Variable | None:
        """What the plot runs against: `against`, or if that has no meaning here, the most natural choice."""
        allowed = variables(question)
        return self.against if self.against in allowed else next(iter(allowed), None)


PARAMETERS = declared(BoundsSection)
_OF_FUNCTIONS = [field.name for field in fields(Functions) if field.name in PARAMETERS]


@lru_cache(maxsize=16)
def _asked(question: Question) -> Question:
    """An equal question that was put lately, whose answers are already worked out."""
    return question


def takes_inputs(chosen: HypothesisClass) -> bool:
    """Whether the class makes sense beyond the plane."""
    if not chosen.family:
        return max(chosen.input_counts) > max(chosen.inputs, 2)
    plane, space = chosen.capacity(2).vc, chosen.capacity(100).vc
    # A class that has no use for the number of inputs ignores it.
    return chosen.inputs > 1 and (plane != space or plane.lower == math.inf)


@cache
def known_nets() -> tuple[Capacity, ...]:
    """The nets in the plane whose brackets have been tightened by shattering points."""
    capacities = (parse_class(id).capacity() for id in all_records())
    return tuple(each for each in capacities if each.architecture and not each.architecture.is_perceptron)
