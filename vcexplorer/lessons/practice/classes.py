"""The classes that problems are set on, each with the two halves of the proof of its VC dimension."""

from dataclasses import dataclass
from functools import lru_cache
from random import Random

from vcexplorer.classes.analysis import Analysis, analyse
from vcexplorer.core.jobs import finish
from vcexplorer.core.numbers import signed
from vcexplorer.core.words import listed, point_name
from vcexplorer.geometry.hulls import turn
from vcexplorer.lessons.practice.kinds import showing
from vcexplorer.lessons.scenes import changed
from vcexplorer.scene.scene import Scene

Places = tuple[tuple[int, int], ...]


@dataclass(frozen=True)
class Family:
    id: str  # a class's id, or a rule
    words: str  # what a hypothesis gives the label 1 to
    shattered: Places  # as many points as the VC dimension
    limit: str  # why no set of one point more is shattered
    # An expression for Π(n), and its working. In them, `more` stands for n + 1 and `fewer` for n − 1.
    growth: tuple[str, str] = ("", "")

    @property
    def dimension(self) -> int:
        return len(self.shattered)

    @property
    def on_line(self) -> bool:
        return not any(y for _, y in self.shattered)

    @property
    def text(self) -> str:
        return described(self.words)

    def named(self, places: Places) -> str:
        """As in "A = (1, 2) and B = (3, 0)"."""
        written = (signed(x if self.on_line else f"({x},\xa0{y})") for x, y in places)
        return listed(f"{point_name(index)} = {place}" for index, place in enumerate(written))


def described(words: str) -> str:
    return f"Each hypothesis of a class gives the label 1 to {words}, and 0 to the rest."


def along_x(*xs: int) -> Places:
    return tuple((x, 0) for x in xs)


def scatter(random: Random, count: int) -> Places:
    """Points with no three on one line."""
    places: list[tuple[int, int]] = []
    while len(places) < count:
        new = (random.randint(-8, 8), random.randint(-6, 6))
        if new not in places and all(turn(a, b, new) for i, a in enumerate(places) for b in places[:i]):
            places.append(new)
    return tuple(places)


@lru_cache(maxsize=128)
def analysed(class_id: str, places: Places) -> Analysis:
    scene = changed(Scene(), showing(class_id, places))
    return finish(analyse(scene.point_set, scene.chosen_class))


def _fails(labels: str, why: str, order: str = "from left to right") -> str:
    return f"Take them {order}. The labelling {labels} is impossible, because {why}."


_NO_GAP = "an interval that holds the outer two holds the middle one"
_OUTWARDS = "in order of their distance from 0"
# On these, the labellings depend only on the order of the points along the line.
BY_ORDER = (
    Family(
        "x <= a",
        "the numbers x with x ≤ a, for some a",
        along_x(0),
        _fails("01", "whatever lies left of a 1 is a 1 too"),
        ("{more}", "The 1s are the first few points, and there may be from 0 to {n} of them."),
    ),
    Family(
        "signed(ray)",
        "the numbers on one side of a threshold, which may be either side",
        along_x(-1, 1),
        _fails("010", "the label can change only once along the line"),
        ("2 * {n}",
         "The label changes in one of the {fewer} gaps between neighbours, or nowhere. That is {n} "
         "choices, and the first point may have either label, which gives 2 × {n}."),
    ),
    Family(
        "a <= x <= b",
        "the numbers x with a ≤ x ≤ b, for some a and b",
        along_x(-1, 1),
        _fails("101", _NO_GAP),
        ("C({more}, 2) + 1",
         "A run of 1s begins and ends in two of the {more} gaps, if we count the two ends. "
         r"One more labelling has no 1 at all, which gives $\binom{{{more}}}{{2}} + 1$."),
    ),
    Family(
        "x <= a or x >= b",
        "the numbers x with x ≤ a or x ≥ b, for some a and b",
        along_x(-1, 1),
        _fails("010", "the 0s form one unbroken run"),
        ("C({more}, 2) + 1", "The run of 0s begins and ends in two of the {more} gaps, if we count the two "
         r"ends. One more labelling has no 0 at all, which gives $\binom{{{more}}}{{2}} + 1$."),
    ),
    Family(
        "a <= x <= b or x >= c",
        "the numbers x with a ≤ x ≤ b or x ≥ c, for some a, b and c",
        along_x(-2, 0, 2),
        _fails("1010", "the last 0 keeps the ray off all four, and one interval cannot make two runs of 1s"),
        ("sauer({n}, 3)",
         "Start with the label 0 at the far left. It may change up to three times, each time "
         r"just before one of the {n} points. That gives "
         r"$1 + {n} + \binom{{{n}}}{{2}} + \binom{{{n}}}{{3}}$."),
    ),
    Family(
        "signed(intervals:1)",
        "the numbers inside an interval, or else to those outside one",
        along_x(-2, 0, 2),
        _fails("0101", "the label can change only twice along the line"),
        ("cover({n}, 2)", "The first point has either label. The label then changes in none, one or two of "
         r"the {fewer} gaps between neighbours. That gives $2(1 + {fewer} + \binom{{{fewer}}}{{2}})$."),
    ),
    Family(
        "intervals:2",
        "the numbers inside either of two intervals",
        along_x(-3, -1, 1, 3),
        _fails("10101", "three separate runs of 1s need three intervals"),
        ("sauer({n}, 4)", "There are up to two runs of 1s. Each begins and ends in two of the {more} gaps, "
         r"if we count the two ends. That gives $1 + \binom{{{more}}}{{2}} + \binom{{{more}}}{{4}}$."),
    ),
)  # fmt: skip

IN_PLANE = (
    Family(
        "perceptron",
        "the points on one side of a straight line in the plane",
        ((-2, -1), (2, -1), (0, 2)),
        "Either one of them lies in the convex hull of the others, or they are the corners of a convex "
        "quadrilateral. In the first case give that point 0 and the others 1. In the second, give the ends "
        "of one diagonal 1 and the ends of the other 0. No line separates convex hulls that meet.",
    ),
    Family(
        "rectangle",
        "the points in a rectangle whose sides are parallel to the axes",
        ((-2, 0), (0, 2), (2, 0), (0, -2)),
        "Give the label 1 to a leftmost, a rightmost, a highest and a lowest point. That is at most four, so "
        "give 0 to one that is left. Any rectangle that holds the 1s holds that point too.",
    ),
    Family(
        "x >= a and y >= b",
        "the points (x, y) with x ≥ a and y ≥ b, for some a and b",
        ((-1, 1), (1, -1)),
        "Give the label 1 to a leftmost and a lowest point, and 0 to one that is left. It is no further "
        "left than the first, and no lower than the second, so any hypothesis that holds both holds it too.",
    ),
    Family(
        "a <= x <= b and y >= c",
        "the points (x, y) with a ≤ x ≤ b and y ≥ c, for some a, b and c",
        ((-2, 1), (0, -1), (2, 1)),
        "Give the label 1 to a leftmost, a rightmost and a lowest point, and 0 to one that is left. Any "
        "hypothesis that holds the 1s holds that point too.",
    ),
)


def any_family(random: Random, least: int = 1) -> Family:
    """A class of at least this VC dimension. In several, the parameters are no guide to it."""
    w = random.randint(2, 4)
    others = (
        Family(
            f"a <= x <= a + {w}",
            f"the numbers x with a ≤ x ≤ a + {w}, for some a",
            along_x(0, w - 1),
            _fails("101", _NO_GAP),
        ),
        Family(
            f"a <= x <= a + {w} or x >= a + {2 * w}",
            f"the numbers x with a ≤ x ≤ a + {w} or x ≥ a + {2 * w}, for some a",
            along_x(0, w - 1, w + 1) if w > 3 else along_x(0, w, w + 1),
            _fails("1010", "the last 0 keeps the ray off all four, and one interval cannot make two runs"),
        ),
        Family(
            "a <= abs(x) <= b",
            "the numbers x with a ≤ |x| ≤ b, for some a and b",
            along_x(1, 3),
            _fails("101", "the middle distance lies between the other two", _OUTWARDS),
        ),
        Family(
            "x >= a and x >= b",
            "the numbers x with x ≥ a and x ≥ b, for some a and b",
            along_x(0),
            _fails("10", "only the larger of a and b matters, and whatever lies right of a 1 is a 1 too"),
        ),
        Family(
            "x^2 + y^2 <= r^2",
            "the points (x, y) with x² + y² ≤ r², for some r",
            ((1, 1),),
            _fails("01", "a disc about 0 that holds the further point holds the nearer", _OUTWARDS),
        ),
    )
    return random.choice([each for each in (*BY_ORDER, *IN_PLANE, *others) if each.dimension >= least])
