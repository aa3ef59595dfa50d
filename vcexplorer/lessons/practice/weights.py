"""The arithmetic of one threshold unit, done by hand."""

import re
from itertools import groupby
from operator import itemgetter
from random import Random

from vcexplorer.core.numbers import signed
from vcexplorer.core.words import point_name
from vcexplorer.lessons.lesson import Task
from vcexplorer.lessons.practice.classes import analysed
from vcexplorer.lessons.practice.kinds import Exercise, ProblemKind, replies, showing

_UNIT = "A perceptron gives the point (x, y) the label 1 if w₁x + w₂y + b ≥ 0, and the label 0 if not."
_GRID = [(x, y) for x in range(-3, 4) for y in range(-3, 4) if x or y]


def _listed(places: list[tuple[int, int]], labels: str) -> str:
    lines = enumerate(zip(places, labels, strict=True))
    return "\n".join(
        f"- {point_name(i)} = {signed(place)} has the label {label}." for i, (place, label) in lines
    )


def _bias(random: Random) -> Exercise:
    w1, w2 = (random.choice((-3, -2, -1, 1, 2, 3)) for _ in range(2))
    while True:
        places = random.sample(_GRID, 5)
        sums = [w1 * x + w2 * y for x, y in places]
        below, lowest = sorted(sums)[(cut := random.randint(1, 2)) : cut + 2]
        if lowest and lowest - below > 1:
            break
    labels = "".join("1" if total >= lowest else "0" for total in sums)
    least = random.choice((True, False))
    low, high = -lowest, -below - 1
    answer, other = (low, high) if least else (high, low)
    totals = ", ".join(f"{signed(total)} at {point_name(index)}" for index, total in enumerate(sums))
    mistakes = {
        -answer: "Check the sign. The bias is added to the sum, so it is minus the threshold.",
        other: "That gives all five labels, but it is the other end of the range.",
        high + 1: "That puts a 0 exactly on the line, where the perceptron gives the label 1.",
    }
    return Exercise(
        text=f"{_UNIT} Take w₁ = {signed(w1)} and w₂ = {signed(w2)}.\n\n{_listed(places, labels)}",
        scene=showing("perceptron", places, labels),
        task=Task(
            ask=f"What is the {'smallest' if least else 'largest'} whole number b that gives these labels?",
            answer=answer,
            hint="Work out w₁x + w₂y at each point. The 1s limit b from below, and the 0s from above.",
            explain=f"The sum w₁x + w₂y is {totals}.\n\nThe least sum among the 1s is {signed(lowest)}, so "
            f"b ≥ {signed(low)}. The greatest among the 0s is {signed(below)}, so b < {signed(-below)}. The "
            f"whole numbers that work run from {signed(low)} to {signed(high)}.",
            wrong=replies(mistakes),
        ),
        claims=("status == 'realised'",),
    )


def _line(random: Random) -> Exercise:
    w1, w2 = random.choice((-2, -1, 1, 2)), random.choice((-2, -1, 1, 2))
    while True:
        places, b = random.sample(_GRID, 6), random.randint(-2, 2)
        sums = [w1 * x + w2 * y + b for x, y in places]
        labels = "".join("1" if total > 0 else "0" for total in sums)
        # No point is on the line, and no upright or level line will do.
        by_axis = ([labels[places.index(p)] for p in sorted(places, key=itemgetter(i))] for i in (0, 1))
        if all(sums) and all(len([*groupby(each)]) > 2 for each in by_axis):
            break
    scene = showing("perceptron", places, labels) | {"shatter": {"attempt": {"units": [[0, 1, 0]]}}}
    scene["view"] |= {"panels": ("plane", "explanation"), "controls": ("attempt",), "box": (-4, -4, 4, 4)}
    totals = ", ".join(f"{signed(total)} at {point_name(index)}" for index, total in enumerate(sums))
    mistakes = {
        "mistakes == points": "The line is in the right place, with its sides exchanged. Change all three "
        "signs.",
        "true": "Still wrong: {{missed}}. The sum must be at least 0 at a 1, and below 0 at a 0.",
    }
    return Exercise(
        text=f"{_UNIT}\n\n{_listed(places, labels)}",
        scene=scene,
        task=Task(
            ask="Find weights and a bias that give all these labels. Type them, or drag the line.",
            goal="mistakes == 0",
            free=("shatter.attempt",),
            solution={"shatter": {"attempt": {"units": [[w1, w2, b]]}}},
            hint="The arrow (w₁, w₂) stands at a right angle to the line, and points to the 1s. Choose it "
            "first, and then let b slide the line into place.",
            explain=f"Many lines will do. For one, take w₁ = {signed(w1)}, w₂ = {signed(w2)} and "
            f"b = {signed(b)}. The sum is then {totals}, which is above 0 at just the 1s.",
            wrong=replies(mistakes),
        ),
    )


def _one_pass(
    places: list[tuple[int, int]], labels: str, always: bool = False
) -> tuple[list[list[int]], list[str]]:
    """The weights after the perceptron rule has met each point in turn, and a line of working for each."""
    weights, history, lines = [0, 0, 0], [], []
    for index, ((x, y), label) in enumerate(zip(places, labels, strict=True)):
        total, sign = weights[0] * x + weights[1] * y + weights[2], 1 if label == "1" else -1
        action = "right, so nothing changes"
        if always or (total >= 0) != (label == "1"):
            weights = [weight + sign * part for weight, part in zip(weights, (x, y, 1), strict=True)]
            action = f"wrong, so {'add' if sign > 0 else 'subtract'} {(x, y, 1)} to get {tuple(weights)}"
        line = f"At {point_name(index)} the sum is {total}. The prediction is {action}."
        lines.append("- " + re.sub(r"(?<=\d,) ", "\xa0", signed(line)))
        history.append(weights)
    return history, lines


def _updates(random: Random) -> Exercise:
    while True:
        places, labels = random.sample(_GRID, 4), "".join(random.sample("0011", 4))
        history, lines = _one_pass(places, labels)
        fits = analysed("perceptron", tuple(places)).verdict(labels).status == "realised"
        if fits and 2 <= len({*map(tuple, history)} - {(0, 0, 0)}) <= 3:
            break
    which, weights = random.randrange(2), history[-1]
    name, answer = ("w₁", "w₂")[which], weights[which]
    mistakes = {
        weights[1 - which]: "That is the other weight.",
        -answer: "Check the signs: add at a true 1, and subtract at a true 0.",
        _one_pass(places, labels, always=True)[0][-1][which]: "The weights change only at a mistake. "
        "Remember that a sum of exactly 0 gives the label 1.",
    }
    return Exercise(
        text=f"{_UNIT} The perceptron rule starts from (w₁, w₂, b) = (0, 0, 0). When it gets a point wrong, "
        "it adds (x, y, 1) if the true label is 1, and subtracts it if that is 0.\n\n"
        + _listed(places, labels),
        scene=showing("perceptron", places, labels),
        task=Task(
            ask=f"The rule meets A, B, C and D once each, in that order. What is {name} at the end?",
            answer=answer,
            hint="At each point, work out the sum with the latest weights. A sum of 0 gives the label 1.",
            explain="\n".join(lines) + f"\n\nSo {name} = {signed(answer)}.",
            wrong=replies(mistakes),
        ),
    )


KIND = [
    ProblemKind("set-line", "weights", "Set a line by hand", _line),
    ProblemKind("find-bias", "weights", "Find the bias", _bias),
    ProblemKind("perceptron-updates", "weights", "Run the perceptron rule", _updates),
]
