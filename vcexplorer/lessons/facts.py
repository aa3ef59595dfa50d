"""The names that a lesson's expressions may use. The engine works out each from a scene."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from itertools import combinations
from typing import Any, TypeAlias

import numpy as np

from vcexplorer.classes.analysis import Analysis, Verdict, analyse
from vcexplorer.classes.fitting import Fit, best_fit
from vcexplorer.classes.labellings import Labellings, Status
from vcexplorer.core.errors import Refusal
from vcexplorer.core.jobs import Job
from vcexplorer.core.numbers import rounded
from vcexplorer.core.words import listed, plural, point_names, quoted
from vcexplorer.geometry.arrangements import count_regions
from vcexplorer.geometry.decimals import in_integers
from vcexplorer.geometry.hulls import hull, turn
from vcexplorer.geometry.points import labels_of, members
from vcexplorer.lessons.arithmetic import SIGNS, count
from vcexplorer.lessons.ranges import Number, OpenStatus, Range, between, maybe
from vcexplorer.scene.scene import Scene
from vcexplorer.shattering.subsets import largest_shattered
from vcexplorer.theory import counts
from vcexplorer.theory.bounds import BOUNDS
from vcexplorer.theory.record import Bound

Value: TypeAlias = bool | int | float | str


@dataclass
class Case:
    """A scene, the learner's number if the task asks for one, and what has been worked out so far."""

    scene: Scene
    reply: float | None = None
    known: dict[str, Any] = field(default_factory=dict)

    def once(self, key: str, work: Callable[[], Job[Any]]) -> Job[Any]:
        if key not in self.known:
            self.known[key] = yield from work()
        return self.known[key]

    def analysis(self) -> Job[Analysis]:
        return self.once("analysis", lambda: analyse(self.scene.point_set, self.scene.chosen_class))

    def fit(self) -> Job[Fit]:
        return self.once(
            "fit", lambda: best_fit(self.scene.point_set, self.scene.mask, self.scene.chosen_class)
        )


def _reply(case: Case) -> float:
    if case.reply is None:
        raise Refusal("there is a reply only in the responses of a task that asks for a number")
    return case.reply


def _unsettled(analysis: Analysis) -> str:
    return f"the program cannot decide {plural(analysis.undecided, 'labelling')} of these points"


def _counted(status: Status, case: Case) -> Job[Number | Range]:
    analysis = yield from case.analysis()
    proved = analysis.labellings.count(status)
    return between(proved, proved + analysis.undecided, _unsettled(analysis))


def _shattered(case: Case) -> Job[bool | Range]:
    analysis = yield from case.analysis()
    return maybe(_unsettled(analysis)) if analysis.shattered is None else analysis.shattered


def _verdict(case: Case) -> Job[Verdict]:
    return Verdict((yield from case.analysis()), case.scene.mask)


def _status(case: Case) -> Job[str]:
    status = (yield from _verdict(case)).status
    return OpenStatus(status) if status == "undecided" else status


def _why(case: Case) -> Job[str]:
    return (yield from _verdict(case)).text


def _largest(case: Case) -> Job[Number | Range]:
    analysis = yield from case.analysis()
    found = analysis.labellings
    least = most = len((yield from largest_shattered(found)))
    if analysis.undecided:
        possible = np.sort(np.concatenate([found.masks("realised"), found.masks("undecided")]))
        most = len((yield from largest_shattered(Labellings(found.size, possible))))
    return between(least, most, _unsettled(analysis))


def _fewest(case: Case) -> Job[Number | Range]:
    fit = yield from case.fit()
    why = "the fewest mistakes cannot be proved for these points"
    return between(fit.errors if fit.optimal else 0, fit.errors, why)


def _general(case: Case) -> bool:
    lattice = case.scene.point_set.lattice
    count(len(lattice), 60)
    return len(set(lattice)) == len(lattice) and all(turn(*three) for three in combinations(lattice, 3))


def _attempt(case: Case) -> Any:
    """The user's own lines."""
    attempt = case.scene.shatter.attempt
    if not (attempt and attempt.units) or case.scene.objection():
        raise Refusal("there are no lines of your own for this class; press “Try it myself”")
    return attempt


def _missed(case: Case) -> list[int]:
    scene = case.scene
    if objection := scene.objection():
        raise Refusal(objection[0].lower() + objection[1:-1])
    return members(scene.chosen_class.mistakes(scene.own_hypothesis(), scene.point_set, scene.mask))


def _vcdim(case: Case) -> Number | Range:
    vc = _capacity(case).vc
    return between(vc.lower, vc.upper, "this VC dimension is not known; use vc_lower or vc_upper")


def _capacity(case: Case) -> Any:
    return case.scene.bounds.capacity(case.scene.chosen_class)


def _growth(case: Case, n: Value) -> Number | Range:
    lower, upper = _capacity(case).growth(count(n))
    return between(lower, upper, f"the growth function is not known exactly at {n}")


def _proved(name: str, case: Case, n: Value) -> Job[int]:
    """A figure of the run over every arrangement of n points."""
    from vcexplorer.shattering.proof import check_arrangements

    proof = yield from case.once(f"proof {n}", lambda: check_arrangements(case.scene.chosen_class, n))
    return getattr(proof, name)


def _record(id: Value) -> Bound:
    if id not in BOUNDS:
        raise Refusal(f"there is no bound called {quoted(id)}")
    return BOUNDS[str(id)]


def _bound(case: Case, id: Value) -> float:
    question = case.scene.bounds.question(case.scene.chosen_class)
    if _record(id).id not in question.answers:
        raise Refusal(f"the bound {id} is not one of the setting “{question.setting.id}”")
    answer = question.answer(str(id))
    if answer.value is None:
        raise Refusal(f"the bound {id} says nothing here. {answer.why_not}")
    return answer.value


def _measured(case: Case, name: Value) -> Job[float]:
    """A figure of the experiment's runs at its chosen n."""
    from vcexplorer.experiments.summary import summarise

    setup = case.scene.experiments.setup().with_class(case.scene.hypothesis_class).at_chosen_size()
    row = (yield from case.once("runs", lambda: summarise(setup))).rows[0]
    figures = {"mean": row.mean, "p95": row.p95, "failed": row.failed, **row.means}
    if figures.get(name) is None:
        known = listed(key for key, value in figures.items() if value is not None)
        raise Refusal(f"this experiment does not measure {quoted(name)}; it measures {known}")
    return figures[name]


def _this_run(case: Case, name: Value) -> Job[float]:
    """A figure of the one run in the experiment's picture."""
    setup = case.scene.experiments.setup().with_class(case.scene.hypothesis_class)
    figures = yield from case.once("run", lambda: setup.experiment.trials(setup, setup.shown))
    if name not in (known := [key for key in figures if not key.startswith("_")]):
        raise Refusal(f"a run has no figure {quoted(name)}; it has {listed(known)}")
    return float(figures[name][0])


def _result(case: Case, name: Value) -> Job[Value]:
    """A figure of the algorithm's whole run. One that it never reached, such as `fitted_at`, is infinite."""
    result = (yield from case.once("algorithm", case.scene.start_algorithm)).result
    if name not in result:
        raise Refusal(f"this algorithm has no result {quoted(name)}; it has {listed(result)}")
    if result[name] is None and not str(name).endswith("_at"):
        raise Refusal(f"this run of the algorithm has no {name}")
    return math.inf if result[name] is None else result[name]


def _percent(_: Case, share: Value) -> str:
    return f"{rounded(round(SIGNS['*'](100.0, share), 1))}%"


def _counting(function: Callable[[int, int], int]) -> Callable[..., Value]:
    return lambda _, first, second: function(count(first), count(second))


# Each takes the case and returns a value, or a job that does.
NAMES: dict[str, Callable[[Case], Any]] = {
    "true": lambda _: True,
    "false": lambda _: False,
    "infinity": lambda _: math.inf,
    "reply": _reply,
    "points": lambda case: len(case.scene.points),
    "ones": lambda case: case.scene.mask.bit_count(),
    "labels": lambda case: labels_of(case.scene.mask, len(case.scene.points)),
    "corners": lambda case: len(hull(case.scene.point_set.lattice, range(len(case.scene.points)))),
    "general": _general,
    "family": lambda case: case.scene.chosen_class.family,
    "size": lambda case: case.scene.chosen_class.value,
    "gamma": lambda case: case.scene.chosen_class.gamma,
    "total": lambda case: 1 << count(len(case.scene.points)),
    "realised": partial(_counted, "realised"),
    "impossible": partial(_counted, "impossible"),
    "shattered": _shattered,
    "largest": _largest,
    "status": _status,
    "why": _why,
    "fewest": _fewest,
    "mistakes": lambda case: len(_missed(case)),
    "missed": lambda case: point_names(_missed(case)) if _missed(case) else "none",
    "regions": lambda case: count_regions(in_integers(unit) for unit in _attempt(case).units),
    "vcdim": _vcdim,
    "vc_lower": lambda case: _capacity(case).vc.lower,
    "vc_upper": lambda case: _capacity(case).vc.upper,
    "edges": lambda case: len({frozenset(edge) for edge in case.scene.algorithms.edges}),
    "n": lambda case: case.scene.experiments.setup().n,
    "runs": lambda case: case.scene.experiments.setup().runs,
}

# Each takes the case and settled values. Those that need no scene and take ranges are in `arithmetic`.
FUNCTIONS: dict[str, Callable[..., Any]] = {
    "growth": _growth,
    "arrangements": partial(_proved, "order_types"),
    "arrangements_shattered": partial(_proved, "shattered_types"),
    "best": partial(_proved, "best"),
    "bound": _bound,
    "formula": lambda _, id: _record(id).formula,
    "measured": _measured,
    "this_run": _this_run,
    "result": _result,
    "cover": _counting(counts.cover),
    "sauer": _counting(counts.sauer),
    "most_regions": _counting(counts.regions),
    **dict.fromkeys(("choose", "C", "binom"), _counting(math.comb)),
    "percent": _percent,
}
