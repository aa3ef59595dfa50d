"""Putting a proof in order, finding its flaw, and saying what some evidence proves.

Each line of a proof uses something that the line before it brings in, so only one order is right.
"""

from math import ceil, log
from random import Random
from typing import NamedTuple

from vcexplorer.core.numbers import grouped, rounded, superscript
from vcexplorer.lessons.lesson import Choice, Task
from vcexplorer.lessons.practice.kinds import Exercise, ProblemKind


class _Line(NamedTuple):
    text: str
    flawed: str = ""  # a wrong line that could stand in its place
    flaw: str = ""  # what is wrong with that


Proof = tuple[str, list[_Line]]
_ONE_SET = (
    "An upper bound must defeat every set of that size, and one well-chosen set says nothing of the rest."
)


def _intervals(random: Random) -> Proof:
    k = random.randint(2, 6)
    n = 2 * k + 1
    return f"Unions of {k} intervals have VC dimension at most {2 * k}.", [
        _Line(f"Let S be any set of {n} points on the line."),
        _Line("Let L label S with 1, 0, 1, 0 and so on, from left to right."),
        _Line(
            f"L has {k + 1} ones, with a 0 between each two. Call these ones the peaks.",
            f"L has {k + 2} ones, with a 0 between each two. Call these ones the peaks.",
            f"An alternating labelling of {n} points that starts with 1 has {k + 1} ones.",
        ),
        _Line(
            f"An interval that held two peaks would hold a 0, so L needs {k + 1} intervals.",
            f"An interval can hold only one point of S, so L needs {k + 1} intervals.",
            "An interval can hold many points. It cannot hold two peaks without the 0 between them.",
        ),
        _Line("That is more intervals than we have, so S is not shattered."),
    ]


def _boxes(random: Random) -> Proof:
    d = random.randint(2, 6)
    return f"Boxes parallel to the axes in {d} dimensions have VC dimension at most {2 * d}.", [
        _Line(
            f"Let S be any set of {2 * d + 1} points.",
            f"It is enough to look at one set, so let S be {2 * d + 1} points on a straight line.",
            _ONE_SET,
        ),
        _Line("Along each axis, pick one lowest and one highest point of S. Call these picks E."),
        _Line(
            f"E has at most {2 * d} points, so S has a point p that is not in E.",
            f"E always has exactly {2 * d} points, so S has a point p that is not in E.",
            "One point can be extreme along several axes, so E may be smaller. “At most” is what is true.",
        ),
        _Line("Let L give the label 0 to p, and 1 to the rest of S."),
        _Line(
            "A box that holds E holds p too, so L is impossible and S is not shattered.",
            "The point p is the mean of E, so L is impossible and S is not shattered.",
            "The point p need not be the mean. Along each axis, it merely lies between two points of E.",
        ),
    ]


def _radon(random: Random) -> Proof:
    d = random.randint(2, 9)
    return f"The perceptron with {d} inputs has VC dimension at most {d + 1}.", [
        _Line(
            f"Let S be any set of {d + 2} points.",
            f"It is enough to look at one set, so let S be {d + 2} points in one plane.",
            _ONE_SET,
        ) if d > 2 else _Line("Let S be any set of 4 points."),
        _Line(
            "By Radon's theorem, S splits into parts P and Q whose convex hulls meet.",
            "By Radon's theorem, S splits into parts P and Q of equal size whose convex hulls meet.",
            "Radon's theorem promises nothing about the sizes. One part may be a single point.",
        ),
        _Line("Suppose that a perceptron f gives 1 to all of P, and 0 to all of Q."),
        _Line(
            "Half-spaces are convex, so f gives 1 to the hull of P, and 0 to the hull of Q.",
            "No classifier changes label between like points, so f is 1 on the hull of P, and 0 on Q's.",
            "That is false of most classifiers. It holds here because each side of a hyperplane is convex.",
        ),
        _Line("So a point in both hulls gets both labels. No such f exists, and S is not shattered."),
    ]  # fmt: skip


def _finite(random: Random) -> Proof:
    h = random.randint(3, 10)
    size = random.randint(2**h + 1, 2 ** (h + 1) - 1)
    return f"A class of {grouped(size)} hypotheses has VC dimension at most {h}.", [
        _Line("Suppose that the class shatters a set S, and let k be the size of S."),
        _Line(
            "Then the class realises all $2^k$ labellings of S.",
            "Then the class realises all $k^2$ labellings of S.",
            "Each of the k points has two labels to choose from, so there are $2^k$ labellings.",
        ),
        _Line(
            f"Each of those labellings needs its own hypothesis, so $2^k \\leq {size}$.",
            f"Different hypotheses always label S differently, so $2^k \\leq {size}$.",
            "Two hypotheses may well agree on S. What is true is that one cannot give two labellings.",
        ),
        _Line(
            f"Since 2{superscript(h + 1)} = {grouped(2 ** (h + 1))} breaks that inequality, k is at most {h}."
        ),
    ]


def _consistent(random: Random) -> Proof:
    size, epsilon = random.choice((100, 500, 1000, 4000)), random.choice((0.05, 0.1, 0.2))
    n = ceil(log(size / 0.05) / epsilon)
    many, right = grouped(size), rounded(1 - epsilon)
    return (
        f"Take {many} hypotheses and {n} independent examples. The chance that one with true "
        f"error above {epsilon} fits them all is at most 0.05."
    ), [
        _Line(f"Fix a hypothesis h whose true error is above {epsilon}, and call it bad."),
        _Line(
            f"This h gets one random example right with a probability p below {right}.",
            f"This h gets one random example right with a probability p below {epsilon}.",
            f"It is *wrong* with probability above {epsilon}, so it is right with one below {right}.",
        ),
        _Line(f"By independence, h fits all the examples with probability $p^{{{n}}}$, which is below "
              f"$q = {right}^{{{n}}}$."),
        _Line(
            f"By the union bound, some bad hypothesis fits them with probability at most {many}q.",
            f"Hypotheses are independent, so some bad one fits them with probability at most {many}q.",
            "Hypotheses are tested on the same examples, so they are not independent. The union bound holds "
            "without that.",
        ),
        _Line("That bound comes to less than 0.05, which proves the claim."),
    ]  # fmt: skip


_PROOFS = (_intervals, _boxes, _radon, _finite, _consistent)


def _in_order(random: Random) -> Exercise:
    claim, lines = random.choice(_PROOFS)(random)
    return Exercise(
        text=f"**Claim.** {claim}",
        task=Task(
            ask="Put the lines of the proof in order.",
            order=tuple(line.text for line in lines),
            hint="A name must be brought in before it is used. Which line uses nothing from another?",
            explain="Each line uses a name or a fact that the line before it supplies, and the last one "
            "reaches the claim. Now cover the proof, and try to write it from memory.",
        ),
    )


def _flaw(random: Random) -> Exercise:
    claim, lines = random.choice(_PROOFS)(random)
    bad = random.choice([line for line in lines if line.flawed])
    return Exercise(
        text=f"**Claim.** {claim}\n\nThe claim is true, but this proof of it would lose marks.",
        task=Task(
            ask="Which is the first line that is false or unjustified?",
            choices=tuple(
                Choice(text=line.flawed, right=True)
                if line is bad
                else Choice(
                    text=line.text, say="The flaw is not in that line. Test each reason that is given."
                )
                for line in lines
            ),
            hint="Try each line on a small example, and watch for “any”, “every” and “always”.",
            explain=f"{bad.flaw} The line should read: {bad.text}",
        ),
    )


def _what_follows(random: Random) -> Exercise:
    k = random.randint(3, 9)
    m = k + random.randint(2, 4)
    yes, one = f"It shatters a certain set of {k} points", f"it fails to shatter a certain set of {m} points"
    conclusions = {
        "lower": f"The VC dimension is at least {k}.",
        "upper": f"The VC dimension is at most {m - 1}.",
        "both": f"The VC dimension is at least {k} and at most {m - 1}.",
        "none": "Neither of those limits follows.",
    }
    evidence, right, why = random.choice(
        (
            (f"{yes}, and {one}.", "lower", f"Another set of {m} points may still be shattered."),
            (f"{yes}, and it shatters no set of {m} points.", "both", "Both halves have been shown."),
            (
                f"{yes}, and a long random search found no shattered set of {m} points.",
                "lower",
                "A search that finds nothing has not tried every set.",
            ),
            (
                f"It realises {2**k - 1} labellings of a certain set of {k} points, and {one}.",
                "none",
                f"Shattering {k} points takes all {2**k} labellings, and other sets may do better.",
            ),
            (
                f"It has {k} real parameters, and on every set of {m} points some labelling is impossible.",
                "upper",
                "The number of parameters proves nothing, since some of them may have no effect.",
            ),
        )
    )
    rule = "One shattered set proves a lower limit. An upper limit needs every set of some size to fail."
    return Exercise(
        text=f"This is all that you know about a class. {evidence}",
        task=Task(
            ask="What is the most that you can conclude?",
            choices=tuple(
                Choice(text=text, right=id == right, say="" if id == right else rule)
                for id, text in conclusions.items()
            ),
            hint="Ask of each fact whether it speaks of one set, or of every set.",
            explain=f"{rule} {why}",
        ),
    )


KIND = [
    ProblemKind("what-follows", "proofs", "What does it prove?", _what_follows),
    ProblemKind("order-proof", "proofs", "Put a proof in order", _in_order),
    ProblemKind("spot-flaw", "proofs", "Spot the flaw", _flaw),
]
