"""An assessed fit in words, and as the result that Python and the command line give."""

import math
from dataclasses import dataclass
from typing import Any, NamedTuple

from vcexplorer.classes.protocol import HypothesisClass
from vcexplorer.classes.witness import Witness
from vcexplorer.core.numbers import grouped, percent
from vcexplorer.core.results import ReadableByKey
from vcexplorer.core.words import plural
from vcexplorer.geometry.points import members
from vcexplorer.shattering.assessment import Assessment

TERMS = (
    "That assumes that the points were drawn independently from one source, "
    "and that the class was chosen before seeing them."
)


class ErrorRate(NamedTuple):
    """One error rate, with a sentence or two on what it means."""

    name: str
    figure: str
    text: str
    share: float | None = None
    interval: tuple[float, float] | None = None


def _confidence(found: Assessment) -> str:
    return f"With {percent(1 - found.task.delta, 12)} confidence"


def training_reading(found: Assessment, name: str = "Training error") -> ErrorRate:
    fit, chosen = found.fit, found.task.chosen
    wrong = "wrong, or within the margin," if chosen.has_margin and chosen.gamma else "wrong"
    trained = plural(found.trained, "point")
    text = f"The fit is {wrong} on {grouped(fit.errors)} of the {trained} that it learned from."
    if not found.finished:
        text += " That is the best so far."
    elif fit.errors and fit.optimal:
        text += " No hypothesis of the class makes fewer errors."
    elif fit.errors:
        text += " That is the best found; fewer may be possible."
    return ErrorRate(name, percent(found.training_error), text, found.training_error)


def held_out_reading(found: Assessment) -> ErrorRate:
    name = "Test error"
    if not found.held_out:
        return ErrorRate(
            name, "", "Keep some points out of the fit, and see how it does on points that are new to it."
        )
    if not found.interval or found.test_error is None:
        return ErrorRate(name, "…", "The points held out are tested once the fit is finished.")
    low, high = percent(found.interval[0], side="lower"), percent(found.interval[1], side="upper")
    text = (
        f"It is wrong on {grouped(found.test_mistakes.bit_count())} of the {plural(found.tested, 'point')} "
        "held out. "
        f"{_confidence(found)}, its true error, on all the points that could come, "
        f"is between {low} and {high}."
    )
    return ErrorRate(name, percent(found.test_error), text, found.test_error, found.interval)


def guarantee_reading(found: Assessment) -> ErrorRate:
    name, promise, size = "VC guarantee", found.guarantee, plural(found.trained, "training point")
    if promise is None:
        return ErrorRate(name, "…", "The guarantee is worked out once the fit is finished.")
    if promise.value is None:
        if promise.vc.lower == math.inf:
            cause = "the VC dimension of this class is infinite, so no number of points is enough"
        elif promise.vc.upper == math.inf:
            cause = "no limit on the VC dimension of this class is known"
        else:
            cause = f"with {size} and this training error, it allows any true error up to 100%"
        return ErrorRate(
            name, "none", f"The bound is vacuous, which means that it promises nothing: {cause}."
        )
    most = percent(promise.value, side="upper")
    text = (
        f"{_confidence(found)}, the true error is at most {most}. This needs no test: it follows "
        f"from the training error, the {size} and the size of the class."
    )
    if promise.value >= 0.5:
        text += " It is no better than tossing a coin."
    return ErrorRate(name, f"≤ {most}", text, promise.value)


def shuffle_readings(real: Assessment, noise: Assessment) -> list[ErrorRate]:
    """The fit to the real labels, the fit to the same labels shuffled, and what needs no fitting at all."""
    ones = (noise.task.mask & ~noise.held_out).bit_count()
    guessing = min(ones, noise.trained - ones)
    saved = guessing - noise.fit.errors
    text = "Dealt out at random, the labels hold no pattern. "
    if not noise.finished:
        text += "This is the best fit so far."
    elif saved > 0:
        text += f"Yet the fit avoids {grouped(saved)} of the {plural(guessing, 'error')} below: "
        text += "that is the noise that the class can fit."
    else:
        text += "The fit does no better than ignoring the inputs."
    if noise.test_error is not None:
        text += f" Its test error is {percent(noise.test_error)}."
    share = guessing / noise.trained
    return [
        training_reading(real, "Real labels"),
        training_reading(noise, "Shuffled labels")._replace(text=text),
        ErrorRate(
            "Ignoring the inputs",
            percent(share),
            f"Always giving the commoner label makes {plural(guessing, 'error')}.",
            share,
        ),
    ]


@dataclass(frozen=True, repr=False)
class FitResult(ReadableByKey):
    """What `vcexplorer.fit` returns. Its docstring explains each field."""

    hypothesis_class: HypothesisClass
    points: int
    inputs: int
    witness: Witness
    errors: int
    mistakes: list[int]
    optimal: bool
    training_error: float
    bound: float | None
    delta: float
    held_out: list[int]
    test_mistakes: list[int]
    test_error: float | None
    test_interval: tuple[float, float] | None
    text: str

    @classmethod
    def of(cls, found: Assessment) -> "FitResult":
        task, fit, promise = found.task, found.fit, found.guarantee
        bound = promise.value if promise else None
        tested = [held_out_reading(found)] if found.held_out else []
        readings = training_reading(found), *tested, guarantee_reading(found)
        lines = [f"The fit by {task.chosen.name}: {fit.witness.describe()}"]
        lines += [f"{each.name}: {each.figure}. {each.text}" for each in readings]
        lines += [f"The bound used: {promise.name}."] if promise and bound else []
        return cls(
            hypothesis_class=task.chosen,
            points=len(task.points),
            inputs=task.points.inputs,
            witness=fit.witness,
            errors=fit.errors,
            mistakes=members(fit.mistakes),
            optimal=fit.optimal,
            training_error=found.training_error,
            bound=bound,
            delta=task.delta,
            held_out=members(found.held_out),
            test_mistakes=members(found.test_mistakes),
            test_error=found.test_error,
            test_interval=found.interval,
            text="\n".join([*lines, TERMS] if bound or tested else lines),
        )

    def to_json(self) -> dict[str, Any]:
        keys = ["points", "inputs", "errors", "mistakes", "optimal", "training_error", "bound", "delta"]
        keys += ["held_out", "test_mistakes", "test_error", "test_interval"] if self.held_out else []
        values = {key: getattr(self, key) for key in keys}
        return {"class": self.hypothesis_class.id, **values, "witness": self.witness.to_json()}

    def __repr__(self) -> str:
        trained = self.points - len(self.held_out)
        return f"<{grouped(self.errors)} of {grouped(trained)} wrong: {self.witness.describe()}>"
