"""The VC dimension of a class, and each half of its proof."""

from itertools import combinations, product
from random import Random
from typing import Any, NamedTuple

from vcexplorer.core.words import plural, point_name, point_names
from vcexplorer.lessons.lesson import Choice, Task
from vcexplorer.lessons.practice.classes import BY_ORDER, along_x, analysed, any_family, described, scatter
from vcexplorer.lessons.practice.kinds import Exercise, ProblemKind, mixed, on_paper, replies, showing


def _labellings(size: int) -> list[str]:
    return ["".join(labels) for labels in product("01", repeat=size)]


class _Proved(NamedTuple):
    text: str
    scene: dict[str, Any]
    dimension: int
    lower: str  # which set is shattered, and how
    upper: str  # why any one point more is not


def _small_class(random: Random) -> _Proved:
    family = any_family(random)
    analysis = analysed(family.id, family.shattered)
    lines = (
        f"- {each} comes from “{analysis.verdict(each).text}”." for each in _labellings(family.dimension)
    )
    lower = f"Take {family.named(family.shattered)}. Every labelling has a hypothesis:\n\n" + "\n".join(lines)
    return _Proved(family.text, {"class": family.id}, family.dimension, lower, family.limit)


def _large_class(random: Random) -> _Proved:
    """One with too many labellings to list, so that both halves need an argument."""
    d, k = random.randint(3, 10), random.randint(3, 4)
    axes = f"the {d} points that have one coordinate 1 and the rest 0"
    weights = "Set each weight to 1 if its point has the label 1, and to −1 if not."
    id, words, h, lower, upper = random.choice(
        (
            (
                f"intervals:{k}",
                f"the numbers in a union of up to {k} intervals",
                2 * k,
                f"Take any {2 * k} different numbers. A labelling of them has at most {k} separate runs of "
                "1s, so each run can have its own interval.",
                f"Label them 1, 0, 1 and so on from the left. That makes {k + 1} separate runs of 1s, and no "
                "interval can cover two of them.",
            ),
            (
                "perceptron",
                f"the points x with w·x + b ≥ 0, where x has {d} coordinates",
                d + 1,
                f"Take the origin, and {axes}. {weights} Let b be ½ if the origin has the label 1, and −½ if "
                "not. It is too small to upset the other points.",
                "By Radon's theorem they split into two parts whose convex hulls meet. Give one part 1 and "
                "the other 0. No hyperplane separates convex hulls that meet.",
            ),
            (
                "homogeneous",
                f"the points x with w·x ≥ 0, where x has {d} coordinates",
                d,
                f"Take {axes}. {weights}",
                "They are linearly dependent, so some weighted sum of them is 0, with at least one "
                "coefficient negative. Give 0 to the points with negative coefficients, and 1 to the rest. "
                "A w with those labels would make w·x total more than 0 over that sum, which is absurd.",
            ),
            (
                "rectangle",
                f"the points in a box parallel to the axes, in {d} dimensions",
                2 * d,
                "On each axis take the points at 1 and −1. Start from the box that runs from −1 to 1 on "
                "every axis, and move a face in to ½ or −½ if its point has the label 0. That drops no "
                "other point.",
                f"Give the label 1 to a lowest and a highest point along each axis. That is at most {2 * d}, "
                "so give 0 to one that is left. Any box that holds the 1s holds that point too.",
            ),
        )
    )
    return _Proved(described(words), {"class": id, "bounds": {"inputs": d}}, h, lower, upper)


def _dimension(random: Random) -> Exercise:
    text, scene, h, lower, upper = random.choice((_small_class, _small_class, _large_class))(random)
    mistakes = {
        f"reply < {h}": "A larger set can be shattered. You may choose where the points go, and one good "
        "set is enough. The number of parameters is only a guess at the VC dimension.",
        f"reply > {h}": "No set of that size is shattered, wherever its points are. The class must realise "
        "*every* labelling of a set to shatter it.",
    }
    return Exercise(
        text=f"{text}\n\nProve both halves on paper: that some set of a certain size is shattered, and that "
        "no larger set is.",
        scene=on_paper(**scene),
        task=Task(
            ask="What is the VC dimension of the class?",
            answer="vcdim",
            hint="Start small. At each size, look for a labelling that fails wherever the points are. If "
            "there are many dimensions or intervals, try one or two first, and look for the pattern.",
            explain=f"**At least {h}.** {lower}\n\n**Less than {h + 1}.** Suppose that we have any {h + 1} "
            f"points. {upper}",
            wrong=replies(mistakes),
        ),
        claims=(f"vcdim == {h}",),
    )


def _lower_half(random: Random) -> Exercise:
    family = any_family(random, 2)
    # On the others, any points that are apart would do.
    while family in BY_ORDER:
        family = any_family(random, 2)
    h = family.dimension
    start = along_x(*[-5, 5, -7, 7][:h]) if family.on_line else tuple((i - 2, i - 2) for i in range(h))
    scene = showing(family.id, start)
    scene["view"]["box"] = (-8, -1, 8, 1) if family.on_line else (-4, -4, 4, 4)  # room to move the points
    mistakes, witnesses = {f"points != {h}": f"You need exactly {h} points, and have {{{{points}}}}."}, []
    for each in _labellings(h):
        why = f"{{{{given(why, 'labels', '{each}')}}}}"
        witnesses.append(f"- {each} comes from “{why}”.")
        fails = f"given(status, 'labels', '{each}') == 'impossible'"
        mistakes[fails] = f"The labelling {each} fails here. {why}"
    return Exercise(
        text=f"{family.text}\n\nTo show that its VC dimension is at least {h}, one shattered set is enough.",
        scene=scene,
        task=Task(
            ask="Drag the points so that the class shatters them.",
            goal=f"points == {h} and shattered",
            free=("points", "labels"),
            solution={"points": [[x, y, 0] for x, y in family.shattered]},
            hint="For each point, ask whether it can be the only 0, and whether it can be the only 1.",
            explain="Every labelling of these points has a hypothesis:\n\n" + "\n".join(witnesses),
            wrong=replies(mistakes),
        ),
    )


def _upper_half(random: Random) -> Exercise:
    family = random.choice([each for each in BY_ORDER if each.dimension > 1])
    size = family.dimension + 1
    places = along_x(*sorted(random.sample(range(-7, 8), size)))
    verdicts = [analysed(family.id, places).verdict(labels) for labels in _labellings(size)]
    fails = random.choice([each for each in verdicts if each.status == "impossible"])
    others = random.sample([each for each in verdicts if each.status == "realised"], 4)
    choices = (
        Choice(text=each.labels, say=f"On the points shown, this hypothesis realises it: “{each.text}”.")
        for each in others
    )
    return Exercise(
        text=f"{family.text}\n\nTo show that its VC dimension is less than {size}, you must defeat *every* "
        f"set of {size} points. The picture shows one such set.",
        scene=showing(family.id, places),
        task=Task(
            ask="Read from left to right, which labelling is impossible wherever the points are?",
            choices=mixed(random, Choice(text=fails.labels, right=True), *choices),
            hint="Walk along the line. How often can the label change, and which label can come first?",
            explain=f"{fails.text} That depends only on the order of the points, so no set of {size} points "
            f"is shattered, and the VC dimension is at most {size - 1}.",
        ),
        claims=(f"given(status, 'labels', '{fails.labels}') == 'impossible'",),
    )


def _impossible(random: Random) -> Exercise:
    family = any_family(random, 2)
    size = family.dimension + 1
    # Of a few sets, take the one on which a guess is least likely to be right.
    draws = (
        along_x(*sorted(random.sample(range(-4, 5), size))) if family.on_line else scatter(random, size)
        for _ in range(3)
    )
    places = min(draws, key=lambda places: analysed(family.id, places).impossible)
    analysis = analysed(family.id, places)
    fails = next(labels for labels in _labellings(size) if analysis.verdict(labels).status == "impossible")
    return Exercise(
        text=f"{family.text}\n\nThe points are {family.named(places)}.",
        scene=showing(family.id, places),
        task=Task(
            ask="Click points to change their labels, until no hypothesis of the class gives those labels.",
            goal="status == 'impossible'",
            free=("labels",),
            solution={"labels": fails},
            hint="Look for a point that must share the label of some others, and give it the other label.",
            explain=f"The labelling {{{{labels}}}} is impossible. {{{{why}}}} So these {size} points are "
            "not shattered.",
            wrong=replies({"status == 'realised'": "This hypothesis gives those labels: “{{why}}”."}),
        ),
    )


def _finite_class(random: Random) -> Exercise:
    size = random.randint(4, 5)
    rows = sorted(random.sample(_labellings(size), random.choice((3, 4, 4, 5, 6, 8, 8, 9, 10, 11))))

    def missing(subset: tuple[int, ...]) -> str:
        seen = {"".join(each[index] for index in subset) for each in rows}
        return next((labels for labels in _labellings(len(subset)) if labels not in seen), "")

    subsets = [each for count in range(1, size + 1) for each in combinations(range(size), count)]
    best = max((each for each in subsets if not missing(each)), key=len)
    h = len(best)
    limit = f"Shattering {h + 1} points takes {2 ** (h + 1)} hypotheses, and there are only {len(rows)}."
    if len(rows) >= 2 ** (h + 1):
        gaps = (f"- {point_names(each)} never get {missing(each)}." for each in subsets if len(each) == h + 1)
        limit = f"Each set of {h + 1} points lacks a labelling:\n\n" + "\n".join(gaps)
    mistakes = {
        f"reply < {h}": "A larger set is shattered. Its points need not be neighbours.",
        len(rows).bit_length() - 1: "There are enough hypotheses for that, but it is only an upper bound. "
        "Check that every pattern really appears.",
    }
    return Exercise(
        text=f"A class has just {len(rows)} hypotheses, on the {size} points A to {point_name(size - 1)}. "
        "Each row of this table gives one hypothesis's labels.\n\n"
        + "  \n".join(f"`{'  '.join(each)}`" for each in (map(point_name, range(size)), *rows)),
        scene=showing(f"table:{','.join(rows)}", along_x(*range(size))) | {"view": on_paper()["view"]},
        task=Task(
            ask="What is the VC dimension of the class?",
            answer="largest",
            hint="Cover all but a few columns. Do the rows show every pattern of 0s and 1s in those?",
            explain=f"**At least {h}.** All {2**h} labellings of {plural(h, 'point')} appear at "
            f"{point_names(best)}.\n\n**Less than {h + 1}.** {limit}",
            wrong=replies(mistakes),
        ),
        claims=(f"largest == {h}",),
    )


KIND = [
    ProblemKind("impossible-labelling", "counting", "Find the impossible labelling", _impossible),
    ProblemKind("vc-dimension", "dimension", "Find the VC dimension", _dimension),
    ProblemKind("lower-half", "dimension", "At least: shatter a set", _lower_half),
    ProblemKind("upper-half", "dimension", "At most: defeat every set", _upper_half),
    ProblemKind("finite-class", "dimension", "A class given as a table", _finite_class),
]
