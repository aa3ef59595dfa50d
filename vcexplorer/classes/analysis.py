"""What a class can do on a set of points, and the verdict on each labelling."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Any

from vcexplorer.classes.labellings import MAX_LISTED, Labellings, Status
from vcexplorer.classes.protocol import HypothesisClass, Reason
from vcexplorer.classes.registry import CLASS_FAMILIES
from vcexplorer.classes.witness import Witness
from vcexplorer.core.errors import Refusal
from vcexplorer.core.jobs import Job
from vcexplorer.core.numbers import grouped, large
from vcexplorer.core.results import ReadableByKey
from vcexplorer.core.words import listed, plural, quoted
from vcexplorer.geometry.points import PointSet, labels_of, members


class Verdict:
    """One labelling's status. Its witness or reason is worked out when first asked for."""

    def __init__(self, analysis: "Analysis", mask: int) -> None:
        self.analysis = analysis
        self.mask = mask
        self.status: Status = analysis.labellings.status(mask)

    @property
    def labels(self) -> str:
        return labels_of(self.mask, len(self.analysis.points))

    @cached_property
    def witness(self) -> Witness | None:
        if self.status != "realised":
            return None
        return self.analysis.hypothesis_class.witness(self.analysis.points, self.mask)

    @cached_property
    def reason(self) -> Reason | None:
        if self.status != "impossible":
            return None
        return self.analysis.hypothesis_class.explain(self.analysis.points, self.mask, self._obstruction())

    def worked_out(self) -> "Verdict":
        """This verdict, with its witness or reason ready."""
        if len(self.analysis.points):
            self.witness, self.reason  # noqa: B018 - both are cached
        return self

    def _obstruction(self) -> tuple[int, ...]:
        """Drop points while the labelling stays impossible."""
        points, labellings = self.analysis.points, self.analysis.labellings
        suspects = chain(self.analysis.hypothesis_class.suspects(points, self.mask), [points.everything])
        kept = next(subset for subset in suspects if labellings.refuted(self.mask, subset))
        for index in reversed(members(kept)):
            if labellings.refuted(self.mask, kept ^ 1 << index):
                kept ^= 1 << index
        return tuple(members(kept))

    @property
    def text(self) -> str:
        """The witness's rule, or the reason."""
        if self.witness:
            return self.witness.describe()
        if self.reason:
            return self.reason.text
        return "No hypothesis was found that gives these labels, and no proof that there is none."

    def to_json(self) -> dict[str, Any]:
        found: dict[str, Any] = {"labels": self.labels, "status": self.status}
        if self.witness:
            found["witness"] = self.witness.to_json()
        if self.reason:
            found["reason"] = {"points": list(self.reason.points), "text": self.reason.text}
            if self.reason.weights:
                found["reason"]["weights"] = list(self.reason.weights)
        return found

    def __repr__(self) -> str:
        return f"<{self.labels} is {self.status}: {self.text}>"


@dataclass(frozen=True, eq=False, repr=False)
class Analysis(ReadableByKey):
    points: PointSet
    hypothesis_class: HypothesisClass
    labellings: Labellings

    @property
    def realised(self) -> int:
        return self.labellings.count("realised")

    @property
    def impossible(self) -> int:
        return self.labellings.count("impossible")

    @property
    def undecided(self) -> int:
        return self.labellings.count("undecided")

    @property
    def total(self) -> int:
        return self.labellings.total

    @property
    def shattered(self) -> bool | None:
        """None while only undecided labellings stand in the way."""
        return self.labellings.shattered

    @property
    def standing(self) -> Status:
        """The status of the worst labelling."""
        return "realised" if self.shattered else "undecided" if self.shattered is None else "impossible"

    @property
    def finding(self) -> str:
        return {True: "Shattered", False: "Not shattered", None: "Undecided"}[self.shattered]

    @property
    def count_text(self) -> str:
        return f"{'at least ' if self.undecided else ''}{large(self.realised)} of {large(self.total)}"

    @property
    def headline(self) -> str:
        return f"{self.finding}: {self.count_text}"

    def verdict(self, labels: Any) -> Verdict:
        """The verdict on a labelling: a string or a sequence of 0 and 1, first point first."""
        return Verdict(self, read_labelling(labels, len(self.points)))

    def verdicts(self) -> Iterator[Verdict]:
        """The verdict on every labelling."""
        if not self.labellings.listable:
            raise Refusal(
                f"every labelling can be listed for up to {MAX_LISTED} points, not {len(self.points)}"
            )
        return (Verdict(self, mask) for mask in range(self.total))

    def to_json(self) -> dict[str, Any]:
        keys = ("realised", "impossible", "undecided", "total", "shattered")
        return {"class": self.hypothesis_class.id, **{key: self[key] for key in keys}}

    def __repr__(self) -> str:
        return f"<{self.headline} labellings, {self.hypothesis_class.id}>"


def read_labelling(labels: Any, size: int) -> int:
    """The mask of a string or a sequence of 0 and 1, first point first."""
    try:
        text = labels if isinstance(labels, str) else "".join({0: "0", 1: "1"}[x] for x in labels)
    except (TypeError, KeyError):
        text = "?"
    if text.strip("01"):
        raise Refusal(f"a labelling is a string of 0 and 1, not {quoted(labels)}")
    if len(text) != size:
        raise Refusal(f"the labelling has {plural(len(text), 'label')} for {plural(size, 'point')}")
    return int(text[::-1] or "0", 2)


def past_limit(size: int, hypothesis_class: HypothesisClass, inputs: int = 2) -> str:
    """Why this many points cannot be analysed, or "" if they can."""
    limit, name = hypothesis_class.point_limit(inputs), hypothesis_class.name_for(inputs)
    kind = f"points with {inputs} inputs" if inputs > 2 else "points"
    return f"the limit for {name} is {limit} {kind}, and there are {grouped(size)}" if size > limit else ""


class WrongInputs(Refusal):
    """Points have a number of coordinates that the class does not take."""

    def __init__(self, cause: str, remedy: str) -> None:
        super().__init__(f"{cause}; {remedy}")
        self.cause = cause  # for whoever offers a remedy of their own


def check_inputs(points: PointSet, hypothesis_class: HypothesisClass) -> None:
    """Refuse points with a number of coordinates that the class does not take, so that none is dropped."""
    counts = hypothesis_class.input_counts
    if (given := points.inputs) not in counts:
        least, most = min(counts), max(counts)
        taken = plural(most, "input") if least == most else f"{least} to {most} inputs"
        change = "fewer coordinates (a table's columns)" if given > most else "more coordinates"
        able = [id for id, family in CLASS_FAMILIES.items() if given in family.default().input_counts]
        able = [id for id in able if not CLASS_FAMILIES[id].on_bits]
        raise WrongInputs(
            f"{hypothesis_class.name} takes {taken}, and these points have {given}",
            f"give the points {change}, or choose another class: "
            f"{plural(given, 'input')} will do for {listed(able)}",
        )
    hypothesis_class.check_points(points)


def check_movable(points: PointSet, hypothesis_class: HypothesisClass) -> None:
    """Refuse where points cannot be moved freely about the plane, as a search or a shading needs."""
    if hypothesis_class.on_bits:
        raise Refusal(f"{hypothesis_class.name} reads only 0s and 1s, so its points cannot be moved freely")
    if points.inputs != 2:
        given = plural(points.inputs, "input")
        raise Refusal(f"this moves points about the plane, and these have {given}; move them by hand")


def analyse(points: PointSet, hypothesis_class: HypothesisClass) -> Job[Analysis]:
    check_inputs(points, hypothesis_class)
    if problem := past_limit(len(points), hypothesis_class, points.inputs):
        raise Refusal(problem)
    labellings = (yield from hypothesis_class.labellings(points)) if len(points) else Labellings.of(0, [0])
    return Analysis(points, hypothesis_class, labellings)
