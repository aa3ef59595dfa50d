"""The one labelling that the plane and the explanation show, and what may be said about it."""

from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

from vcexplorer.classes.analysis import Verdict
from vcexplorer.classes.labellings import Status
from vcexplorer.classes.protocol import Reason
from vcexplorer.classes.witness import Witness
from vcexplorer.core.errors import Refusal
from vcexplorer.core.numbers import grouped
from vcexplorer.core.words import plural, sentence
from vcexplorer.model.playback import Playback
from vcexplorer.model.shattering import LiveAnalysis
from vcexplorer.scene.scene import Scene
from vcexplorer.scene.shatter import Attempt

Tone: TypeAlias = Status | Literal["open"]


@dataclass(frozen=True)
class Focus:
    mask: int
    headline: str
    hint: str  # one line on what is happening, or on what to do next
    tone: Tone = "open"
    witness: Witness | None = None
    reason: Reason | None = None
    note: str = ""  # for the explanation, when there is neither
    mistakes: int = 0
    culprit: int | None = None
    unit: int | None = None
    held_out: int = 0  # the points that a fit did not see
    editable: bool = False  # the witness is the user's own


_HINT = "● is label 1, □ is 0. Click to flip or add; drag to move."


def find_focus(scene: Scene, live: LiveAnalysis, playback: Playback) -> Focus:
    mask = scene.mask
    if not scene.points:
        return Focus(
            0, "No points", "Click the plane to add a point.", note="Add a point, or pick an example."
        )
    if playback.showing and playback.verdict:
        return _played(playback, playback.verdict)
    if scene.shatter.attempt:
        focus = _attempted(scene, scene.shatter.attempt)
        if "mistakes" in playback.tools.off and focus.editable and not scene.objection():
            return replace(focus, headline="Not checked yet", tone="open", mistakes=0)
        return focus
    if scene.view.hidden:
        return Focus(mask, "Possible or not?", _HINT)
    if live.learning.page:
        return _fitted(scene, live)
    if live.verdict:
        return _judged(live.verdict, _HINT)
    if live.problem:
        return Focus(mask, "Not decided", sentence(live.problem), note=sentence(live.problem))
    if live.stopped:
        return Focus(mask, "Not decided", _HINT, note="The work was cancelled. Any edit starts it again.")
    return Focus(mask, "Working…", _HINT, note="Working it out…")


def _attempted(scene: Scene, attempt: Attempt) -> Focus:
    mine, objection = scene.own_hypothesis(), scene.objection()
    if problem := scene.chosen_class.max_points < len(scene.points) and _unlabelled(scene, mine):
        return Focus(scene.mask, "Too many points", problem, note=problem)
    mistakes = scene.chosen_class.mistakes(mine, scene.point_set, scene.mask)
    headline = f"{plural(mistakes.bit_count(), 'point')} wrong" if mistakes else "All points right"
    if attempt.units:
        hint = "Drag a line to slide it, a handle to turn it; click its arrow to flip it."
    elif scene.controls.handles(attempt.parameters, scene.box):
        hint = "Drag the green handles, or move the sliders below."
    else:
        hint = "Move the sliders below."
    return Focus(
        scene.mask,
        "Not in the class" if objection else headline,
        objection or hint,
        "open" if mistakes or objection else "realised",
        mine,
        mistakes=mistakes,
        editable=True,
    )


def _unlabelled(scene: Scene, mine: Witness) -> str:
    """Why a hypothesis cannot label all the points, as a row of a narrow table cannot."""
    try:
        mine.labelling(scene.point_set)
    except Refusal as refusal:
        return sentence(str(refusal))
    return ""


def _fitted(scene: Scene, live: LiveAnalysis) -> Focus:
    shown = live.learning.shown
    if shown.error:
        return Focus(scene.mask, "Not fitted", sentence(shown.error), note=sentence(shown.error))
    if not (found := shown.value):
        # The points stay marked as held out, so that the plane does not flicker during a drag.
        waiting = Focus(
            scene.mask, "Fitting…", _HINT, note="Fitting…", held_out=shown.last.held_out if shown.last else 0
        )
        if shown.cancelled:
            return replace(waiting, headline="Not fitted", note="Any edit starts the fit again.")
        return waiting
    fit, mistakes = found.fit, found.fit.mistakes | found.test_mistakes
    focus = Focus(
        found.task.mask,
        f"{'Fitted' if found.finished else 'So far'}, {grouped(fit.errors)} wrong",
        "Crosses mark the errors of the fit." if mistakes else _HINT,
        witness=fit.witness,
        mistakes=mistakes,
        held_out=found.held_out,
    )
    if live.learning.page == "shuffle":
        return replace(
            focus, headline=f"Shuffled, {grouped(fit.errors)} wrong", hint="Your own labels are unchanged."
        )
    if found.held_out:
        return replace(focus, headline=f"{grouped(fit.errors)} wrong in training")
    if not fit.errors:
        return replace(focus, headline="Realised", tone="realised")
    if fit.optimal:
        return replace(focus, headline=f"Impossible; at best {grouped(fit.errors)} wrong", tone="impossible")
    return focus


def _judged(verdict: Verdict, hint: str) -> Focus:
    note = verdict.text if verdict.status == "undecided" else ""
    return Focus(
        verdict.mask, verdict.status.title(), hint, verdict.status, verdict.witness, verdict.reason, note
    )


def _played(playback: Playback, verdict: Verdict) -> Focus:
    learner = verdict.analysis.hypothesis_class.learner
    if not playback.steps:
        return _judged(verdict, "This class has no step-by-step learner: these are the engine's answers.")
    if step := playback.step:
        return Focus(
            verdict.mask,
            "Learning…",
            sentence(f"{learner}: {step.text}"),
            witness=step.witness,
            mistakes=step.mistakes,
            culprit=step.culprit,
            unit=step.unit,
        )
    last = playback.steps[-1]
    if playback.learned:
        return Focus(
            verdict.mask, "Realised", sentence(f"{learner} found it: {last.text}"), "realised", last.witness
        )
    ruling = {
        "realised": "It was only unlucky: here is a witness.",
        "impossible": "No number of steps would do.",
        "undecided": "The engine cannot tell either.",
    }[verdict.status]
    return _judged(verdict, f"The learner gave up after {last.text}. {ruling}")
