"""vcexplorer.fit"""

from typing import Any

from vcexplorer.classes.analysis import read_labelling
from vcexplorer.classes.protocol import HypothesisClass
from vcexplorer.classes.registry import parse_class
from vcexplorer.core.jobs import finish
from vcexplorer.geometry.points import PointSet
from vcexplorer.shattering.assessment import FitTask, assess
from vcexplorer.shattering.fit_report import FitResult
from vcexplorer.shattering.holdout import DELTA, HOLDOUT, SEED


def fit(
    points: Any,
    labels: Any,
    hypothesis_class: str | HypothesisClass = "perceptron",
    *,
    holdout: float | None = 0.0,
    seed: int = 0,
    delta: float = 0.05,
) -> FitResult:
    """Find a hypothesis of a class with few training errors, and say what they promise.

    Parameters
    ----------
    points : sequence of points, array or data frame
        Up to 10,000 points, each with 1 to 10 coordinates.
    labels : sequence of 0 and 1, or a string of them
        The label of each point, in order.
    hypothesis_class : str or HypothesisClass
        An id such as "perceptron" or "net:2", a rule, or a class of your own.
    holdout : float
        The share of the points, such as 0.3, to keep out of the fit and test it on.
    seed : int
        It decides which points are held out.
    delta : float
        The chance that the guarantee, or the test's interval, may fail. The window starts with 0.01.

    Returns
    -------
    FitResult
        `witness` is the hypothesis, `errors` how many training points it gets wrong, `training_error`
        their share, and `mistakes` their indices.
        `optimal` says whether it is proved that no hypothesis of the class makes fewer. `points` and
        `inputs` count the points and their coordinates. If the points were drawn independently from one
        distribution, the true error is at most `bound`, except with probability `delta`.
        `bound` is None if theory promises nothing. With a holdout, `held_out` and `test_mistakes` are
        indices, `test_error` is a share, and `test_interval` holds the true error with the same confidence.

    Examples
    --------
    >>> import vcexplorer
    >>> points = [(x, 0) for x in range(1000)]
    >>> labels = [200 <= x < 700 or x == 900 for x in range(1000)]
    >>> result = vcexplorer.fit(points, labels, "intervals:1")
    >>> result.errors, result.optimal, result.mistakes
    (1, True, [900])
    >>> result.witness.predict([(100, 0), (500, 0)])
    [0, 1]
    >>> result = vcexplorer.fit(points, labels, "intervals:1", holdout=0.3)
    >>> len(result.held_out), result.test_interval[1] < 0.03
    (300, True)
    """
    sample = PointSet.of(points, inputs=None)
    mask, chosen = read_labelling(labels, len(sample)), parse_class(hypothesis_class)
    task = FitTask(
        sample, mask, chosen, HOLDOUT.checked(holdout or 0), SEED.checked(seed), DELTA.checked(delta)
    )
    return FitResult.of(finish(assess(task, watched=False)))
