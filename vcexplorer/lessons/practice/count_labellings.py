"""Count the labellings that a class realises on the points shown."""

from collections.abc import Sequence
from math import comb
from random import Random
from typing import Any

from vcexplorer.lessons.lesson import Task
from vcexplorer.lessons.practice.classes import scatter
from vcexplorer.lessons.practice.kinds import Exercise, ProblemKind, replies, showing

_PERCEPTRON = "A perceptron gives the label 1 to one side of a straight line, and 0 to the other."


def _problem(
    text: str,
    class_id: str,
    places: Sequence[Any],
    hint: str,
    working: str,
    count: int,
    wrong: dict[Any, str],
) -> Exercise:
    ask = f"How many labellings of these {len(places)} points can the class realise?"
    every = {"reply == total": "That is every labelling of the points. Some of them cannot be realised."}
    return Exercise(
        text=text,
        scene=showing(class_id, places),
        task=Task(ask=ask, answer="realised", hint=hint, explain=working, wrong=replies(every | wrong)),
        claims=(f"realised == {count}",),
    )


def _intervals(random: Random) -> Exercise:
    most, n = random.randint(1, 2), random.randint(6, 12)
    terms = [comb(n + 1, 2 * runs) for runs in range(most + 1)]
    binomials = " + ".join(rf"\binom{{{n + 1}}}{{{2 * runs}}}" for runs in range(most + 1))
    shape = "one interval" if most == 1 else "either of two intervals"
    return _problem(
        f"A hypothesis gives the label 1 to the points inside {shape} of the line, and 0 to the rest.",
        f"intervals:{most}",
        [(x, 0) for x in sorted(random.sample(range(-8, 9), n))],
        "A run of 1s begins in one gap between the points and ends in another. Count the gaps first.",
        f"The {n} points leave {n + 1} gaps, if we count the two ends. A run of 1s is fixed by the two "
        f"gaps where it begins and ends, so $k$ separate runs are fixed by $2k$ gaps. Here $k$ goes from 0 "
        f"to {most}, which gives\n\n$${binomials}$$\n\n"
        f"That is {' + '.join(map(str, terms))} = {sum(terms)}.",
        sum(terms),
        {
            "reply == realised - 1": "You are one short. Did you count the labelling with no 1 in it?",
            sum(comb(n, 2 * runs) for runs in range(most + 1)): "The ends of an interval lie in the gaps, "
            "and there is one more gap than there are points.",
        },
    )


def _miscounts(half: int) -> dict[str, str]:
    """The usual slips in counting a perceptron's labellings, of which `half` is about half."""
    return {
        "reply == realised - 2": "Did you count the two labellings that make all points alike?",
        f"reply == {half} or reply == {half + 1}": "Either side of a line may be the 1s.",
    }


def _scattered(random: Random) -> Exercise:
    n = random.randint(5, 11)
    places = scatter(random, n)
    pairs = comb(n, 2)
    return _problem(
        f"{_PERCEPTRON} No three of these points lie on one line.",
        "perceptron",
        places,
        "A line that splits the points can be turned until it touches two of them.",
        "Turn a line that splits the points clockwise, as far as it will go without crossing one. It comes "
        "to rest on two points, one from each side, and each pair of points stops exactly one split. So "
        rf"there are $\binom{{{n}}}{{2}} = {pairs}$ splits. Either side may be the 1s, and two more "
        f"labellings give all the points the same label: 2 × {pairs} + 2 = {2 * pairs + 2}.",
        2 * pairs + 2,
        _miscounts(pairs),
    )


def _in_a_row(random: Random) -> Exercise:
    n, slope = random.randint(4, 12), random.choice((-1, 0, 1))
    scattered = "That count holds when no three points lie on one line."
    return _problem(
        f"{_PERCEPTRON} These points all lie on one line.",
        "perceptron",
        [(x, slope * x) for x in sorted(random.sample(range(-7, 8), n))],
        "Going along the row, how often can the label change?",
        f"The perceptron's line crosses the row at most once, in one of the {n - 1} gaps between "
        "neighbours. Either side may be the 1s, and two more labellings give all the points the same "
        f"label: 2 × {n - 1} + 2 = {2 * n}.",
        2 * n,
        _miscounts(n) | {"reply == cover(points, 2)": scattered},
    )


KIND = ProblemKind(
    "count-labellings",
    "counting",
    "Count the labellings",
    lambda random: random.choice((_intervals, _intervals, _scattered, _in_a_row))(random),
)
