"""Recognising a step or a choice after its lesson has been edited.

Authors type no ids. An answer is saved with a description of its question, and is later paired with the
step that fits that description best.
"""

import hashlib
import re
from collections import Counter
from collections.abc import Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from typing import Any

import msgspec

from vcexplorer.lessons.lesson import Step
from vcexplorer.lessons.scenes import for_digest
from vcexplorer.scene.view import View

# The parts of a scene that a question in each workspace is about.
_SHOWN = {
    "shatter": ("class", "points", "shatter"),
    "bounds": ("class", "bounds"),
    "experiments": ("experiments",),
    "algorithms": ("class", "points", "algorithms"),
}


class QuestionAsSeen(msgspec.Struct, frozen=True, omit_defaults=True):
    """A step as the learner saw it. Nothing here tells what is right."""

    title: str
    kind: str = ""  # "scene", "number", "choice" or "reading"; empty if version 1 saved it
    ask: str = ""
    choices: tuple[str, ...] = ()
    text: str = ""  # a digest of the step's text
    numbers: tuple[str, ...] = ()  # those in that text
    sentences: tuple[str, ...] = ()  # a digest of each sentence of that text
    given: str = ""  # a digest of the parts of the scene that the question is about
    start: str = ""  # a digest of the whole scene, which is all that version 1 progress has


def digest(value: Any) -> str:
    return hashlib.sha256(msgspec.json.encode(value)).hexdigest()[:16]


def question(step: Step) -> QuestionAsSeen:
    task, scene = step.task, step.scene.replace(view=View())
    ask, fields = task.ask if task else "", for_digest(scene)
    shown = _SHOWN.get(step.scene.view.workspace, tuple(fields))
    given = {
        part: value
        for part, value in fields.items()
        if value and (part in shown or re.search(rf"\b{part}\.\w", f"{step.text} {ask}"))
    }
    given["class"] = scene.hypothesis_class if "class" in shown else ""
    return QuestionAsSeen(
        step.title,
        task.kind if task else "reading",
        ask,
        tuple(choice.text for choice in task.choices) if task else (),
        digest(step.text.split()) if step.text.strip() else "",
        tuple(re.findall(r"\d+(?:\.\d+)?", step.text)),
        _sentences(step.text),
        digest(sorted(given.items())),
        digest(fields),
    )


def _wording(text: str) -> list[str]:
    """A text's words, numbers and signs. Spelling counts, since one letter turns eight into eighty."""
    return re.findall(r"[^\W\d_]+|[\d.]+|\S", text.strip().rstrip(".?"))


def _sentences(text: str) -> tuple[str, ...]:
    return tuple(digest(_wording(each)) for each in re.split(r"(?<=[.?])\s+|\n\s*\n", text) if each.strip())


@lru_cache(maxsize=4096)
def same_words(old: str, new: str) -> bool:
    """Whether two texts differ only in spacing, a closing stop, or the spelling of longer words.

    That is enough to recognise a step or a lesson, and never enough to mark an answer.
    """
    if old == new:
        return True
    first, second = _wording(old), _wording(new)
    return len(first) == len(second) and all(map(_same_word, first, second))


def _same_word(old: str, new: str) -> bool:
    if old == new or not (old.isalpha() and new.isalpha()) or min(len(old), len(new)) < 2:
        return old == new
    old, new = old.casefold(), new.casefold()
    if old == new or min(len(old), len(new)) < 5 or old[0] != new[0]:
        return old == new
    kept = sum(block.size for block in SequenceMatcher(None, old, new).get_matching_blocks())
    return max(len(old), len(new)) - kept <= 1


def change(old: QuestionAsSeen, new: QuestionAsSeen, step: Step) -> str:
    """What has changed so that an old answer may no longer hold, or nothing if it is the same question."""
    if not old.kind:
        return "scene" if old.start not in ("", new.start) else ""
    if old.given != new.given:
        return "scene"
    if old.kind != new.kind or not (_wording(old.ask) == _wording(new.ask) or old.ask in step.was):
        return "question"
    standing = {*new.sentences, *(each for text in step.was for each in _sentences(text))}
    reworded = step.task and not standing.issuperset(old.sentences)
    return "text" if reworded or Counter(old.numbers) - Counter(new.numbers) else ""


def choice_now(old: QuestionAsSeen, index: int, step: Step) -> int | None:
    """Where a choice stands now, or None if no choice is surely the same one."""
    choices = step.task.choices if step.task else ()
    if not old.kind or old.choices == tuple(choice.text for choice in choices):
        return index if 0 <= index < len(choices) else None
    if not 0 <= index < len(old.choices):
        return None
    text = old.choices[index]
    found = [i for i, choice in enumerate(choices) if text == choice.text or text in choice.was] or [
        i
        for i, choice in enumerate(choices)
        if choice.text not in old.choices
        and [each for each in old.choices if _wording(each) == _wording(choice.text)] == [text]
    ]
    return found[0] if len(found) == 1 else None


def reworded_choice(old: QuestionAsSeen, index: int, new: QuestionAsSeen) -> int | None:
    """The choice that has probably taken the place of one. It may be shown to the learner, never marked."""
    gone = [i for i, text in enumerate(old.choices) if text not in new.choices]
    come = [i for i, text in enumerate(new.choices) if text not in old.choices]
    return come[0] if gone == [index] and len(come) == 1 else None


def _fit(old: QuestionAsSeen, new: QuestionAsSeen, step: Step, loosely: bool) -> tuple[bool, ...] | None:
    """Signs that `old` and `new` are one step, the strongest first so that they sort; None if too few."""
    title = old.title in step.was or same_words(old.title, step.title)
    if not old.kind:
        scene = old.start in ("", new.start)
        return (scene, old.title == new.title) if title and (scene or loosely) else None
    ask = bool(old.ask) and (old.ask in step.was or same_words(old.ask, new.ask))
    scene, text = old.given == new.given, bool(old.text) and old.text == new.text
    if title:
        similar = ask or (bool(old.ask) and SequenceMatcher(None, old.ask, new.ask).ratio() > 0.7)
        enough = loosely or similar or text or old.title in step.was or (scene and not old.ask + new.ask)
    else:
        enough = (ask and scene) or (text and (ask or scene))
    if not enough:
        return None
    choices = sorted(old.choices) == sorted(new.choices)
    exact = (old.title == new.title, old.ask == new.ask)
    return (not change(old, new, step), title, ask, scene, choices, *exact, text)


def paired(saved: Sequence[QuestionAsSeen], steps: Sequence[Step], *, loosely: bool = True) -> dict[int, int]:
    """For each step that is recognised, by index, the saved question that it is. Of equals the last wins.

    Where the questions are known to be this lesson's, they are paired `loosely`: a title is enough.
    """
    fits = [
        (fit, old_index, -index)
        for index, (step, new) in enumerate(zip(steps, map(question, steps), strict=True))
        for old_index, old in enumerate(saved)
        if (fit := _fit(old, new, step, loosely))
    ]
    pairs: dict[int, int] = {}
    for _, old_index, negated in sorted(fits, reverse=True):
        if -negated not in pairs and old_index not in pairs.values():
            pairs[-negated] = old_index
    return pairs


def _familiar(old: QuestionAsSeen, step: Step) -> bool:
    """Whether a step is unchanged but for spelling and the words of its text."""
    new = question(step)
    ask = new.ask if same_words(old.ask, new.ask) else old.ask
    return not change(msgspec.structs.replace(old, ask=ask, sentences=()), new, step)


def likeness(title: str, saved: Sequence[QuestionAsSeen], new_title: str, steps: Sequence[Step]) -> float:
    """How well saved questions fit a lesson: 0 if they are another lesson's, and more the better they fit.

    Under the same title, half of the steps must be recognised. Under another, most must be unchanged.
    """
    pairs = paired(saved, steps, loosely=False)
    unchanged = sum(_familiar(saved[old], steps[new]) for new, old in pairs.items())
    fewer, titled = min(len(saved), len(steps)), same_words(title, new_title)
    if not pairs or not (2 * len(pairs) >= fewer if titled else 2 * unchanged > fewer):
        return 0
    return titled + (len(pairs) + unchanged) / max(len(saved), len(steps))
