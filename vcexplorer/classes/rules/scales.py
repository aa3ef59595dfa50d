"""Where a search for a rule's parameters starts and which way it moves, whatever the units of the inputs.

Both are judged by what the parameters do to the comparisons' values at the points, and never by their size.
"""

from collections import defaultdict

import numpy as np

from vcexplorer.classes.common.fewest_errors import few_violations
from vcexplorer.classes.common.smallest_weights import smallest_weights, weights_clearing
from vcexplorer.classes.rules.formulas import Comparison, System, parameters_of
from vcexplorer.classes.rules.instance import LARGEST, ExactPoints, Instance
from vcexplorer.core.jobs import Job, Progress

_LOST = 1e-13  # what is left of a column below this share of its length is only rounding


def fit_linear(instance: Instance, labels: np.ndarray) -> Job[np.ndarray]:
    """For one inequality that is linear in its parameters, which is a line in the space of its terms."""
    exact, signs = instance.exact[0], np.where(labels, 1.0, -1.0)
    table = (exact / (np.abs(exact).max() or 1)).astype(float)
    fixed, terms, root = table[:, 0], table[:, 1:], len(table) ** 0.5
    basis = _whitening(terms[None])[0] * root
    features = terms @ basis
    # The parameters first cancel what they can of the fixed term. If that is all of it, any scale will do.
    offset = np.linalg.lstsq(features, -fixed, rcond=1e-6)[0]
    rest, rows = fixed + features @ offset, signs[:, None] * features
    size, whole = np.linalg.norm(rest) / root, np.linalg.norm(fixed) / root
    homogeneous = size <= 1e-11 * whole
    least = np.zeros(len(rows)) if homogeneous else -signs * rest / size
    yield Progress(0)
    if (weights := smallest_weights(rows) if homogeneous else weights_clearing(rows, least)) is None:
        weights = yield from few_violations(rows, least)
    found = np.zeros(instance.system.size)
    used = [parameter for (parameter,) in instance.system.products[1:]]
    found[used] = basis @ (offset + weights * ((whole or 1 / np.abs(basis).max()) if homogeneous else size))
    return np.clip(found, -LARGEST, LARGEST)


def _whitening(columns: np.ndarray) -> np.ndarray:
    """For each of many matrices, mixtures of its columns that have length 1 and are at right angles.

    Each mixes one column with those before it, as Gram and Schmidt's do, so unrelated columns stay apart.
    """
    lengths, eye = np.linalg.norm(columns, axis=1, keepdims=True), np.eye(columns.shape[2])
    lengths[lengths == 0] = 1
    ridge = np.broadcast_to(eye * _LOST / 10, (len(columns), *eye.shape))
    triangles = np.linalg.qr(np.concatenate([columns / lengths, ridge], axis=1), mode="r")
    triangles += eye * (np.abs(triangles) < _LOST)
    return np.asarray(np.linalg.inv(triangles) / lengths.mT)


class Scales:
    """Hypotheses go in and come out as `Instance` takes them, with a column to each."""

    def __init__(self, system: System, points: ExactPoints) -> None:
        self.system = system
        self.comparisons = [
            each for each in system.comparisons if any(inputs for (inputs, _), _ in each.terms)
        ]
        count = 16 + 2 * max((len(parameters_of(each)) for each in self.comparisons), default=0)
        places = np.array(points[:count], dtype=np.float64)
        self.centre, spreads = np.median(places, axis=0), places.std(axis=0)
        self.spreads = np.where(spreads > 1e-14 * np.abs(self.centre), spreads, np.abs(self.centre) + 1)
        with np.errstate(all="ignore"):
            self.table, self.centred = self._table(places), self._table(places - self.centre)
        self.powers = np.array([[each.count(p) for p in range(system.size)] for each in system.products])

    def _table(self, places: np.ndarray) -> np.ndarray:
        """What multiplies each product of parameters, in each comparison, at each place."""
        table = np.zeros((len(self.comparisons), len(places), len(self.system.products)))
        for row, comparison in zip(table, self.comparisons, strict=True):
            for (inputs, product), c in _terms(comparison).items():
                row[:, self.system.products.index(product)] += c * places[:, inputs].prod(axis=1)
        return table

    def _values(self, table: np.ndarray, hypotheses: np.ndarray) -> np.ndarray:
        """The axes are the hypothesis, the comparison and the point."""
        return np.moveaxis(table @ (hypotheses ** self.powers[..., None]).prod(axis=1), 2, 0)

    def _slopes(self, hypotheses: np.ndarray, values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """How each parameter moves the values, in units of each comparison's spread, and those spreads."""
        spreads = values.std(axis=2, keepdims=True)
        spreads[spreads == 0] = np.inf
        rates = np.zeros((hypotheses.shape[1], *self.powers.shape))
        for row, product in enumerate(self.system.products):
            for index, parameter in enumerate(product):
                rates[:, row, parameter] += hypotheses[[*product[:index], *product[index + 1 :]]].prod(axis=0)
        slopes = self.table @ rates[:, None] / spreads[..., None]
        return slopes.reshape(len(rates), -1, self.system.size), spreads

    def steps(self, hypotheses: np.ndarray) -> np.ndarray:
        """For each hypothesis, a matrix of moves that change the values by as much, each in its own way."""
        with np.errstate(all="ignore"):
            slopes = self._slopes(hypotheses, self._values(self.table, hypotheses))[0]
            return np.nan_to_num(_whitening(np.nan_to_num(slopes, posinf=0, neginf=0)), posinf=0, neginf=0)

    def starts(self, count: int, random: np.random.Generator) -> np.ndarray:
        """Hypotheses that would suit the points if they lay round the origin, moved to where they do lie."""
        with np.errstate(all="ignore"):
            near = random.normal(size=(self.system.size, count)) * self._sizes()[:, None]
            moved, wanted = near + self._shift()[:, None], self._values(self.centred, near)
            # One step of Gauss and Newton's method does the rest, such as the constant of a sloping line.
            slopes, spreads = self._slopes(moved, wanted)
            gaps = ((wanted - self._values(self.table, moved)) / spreads).reshape(count, -1, 1)
            basis = _whitening(slopes := np.nan_to_num(slopes, posinf=0, neginf=0))
            moved += (basis @ ((slopes @ basis).mT @ gaps))[..., 0].T
        return np.clip(np.nan_to_num(moved), -LARGEST, LARGEST)

    def _sizes(self) -> np.ndarray:
        """The sizes of the parameters that make the terms of each comparison as nearly equal as can be."""
        rows, logs = [], []
        for comparison in self.comparisons:
            terms = _terms(comparison)
            powers = self.powers[[self.system.products.index(product) for _, product in terms]]
            rows.append(powers - powers.mean(axis=0))
            logs += [
                np.log(self.spreads[[*inputs]]).sum() + np.log(abs(c)) for (inputs, _), c in terms.items()
            ]
        return np.asarray(np.exp(np.linalg.lstsq(np.vstack(rows), -np.array(logs))[0]))

    def _shift(self) -> np.ndarray:
        """The change of parameters that best undoes a move to the centre, as that of a does in (x − a)²."""
        size = self.system.size
        rates: dict[object, np.ndarray] = defaultdict(lambda: np.zeros(size + 1))
        for row, comparison in enumerate(self.comparisons):
            for (inputs, product), c in _terms(comparison).items():
                for i, axis in enumerate(inputs):
                    rates[row, inputs[:i] + inputs[i + 1 :], product][-1] -= c * self.centre[axis]
                for i, parameter in enumerate(product):
                    rates[row, inputs, product[:i] + product[i + 1 :]][parameter] += c
        table = np.array([*rates.values()])
        return np.linalg.lstsq(table[:, :-1], table[:, -1])[0]


def _terms(comparison: Comparison) -> dict[tuple[tuple[int, ...], tuple[int, ...]], float]:
    """Its terms in floats, scaled so that the largest coefficient is 1, less any that then vanish."""
    largest = max(abs(c) for _, c in comparison.terms)
    return {monomial: c / largest for monomial, c in comparison.terms if c / largest}
