"""Colouring a graph becomes fitting an AND of perceptrons (Anthony and Bartlett 1999, 25.1)."""

from functools import cache

import numpy as np

from vcexplorer.algorithms.algorithm import Algorithm, Moment, Run
from vcexplorer.algorithms.curves import so_far
from vcexplorer.algorithms.graphs import Graph, edge_name
from vcexplorer.algorithms.pictures import GraphMarks, judged
from vcexplorer.core.charts import Axis, BitRow, Bits, Chart, Panel, Rule
from vcexplorer.core.jobs import done
from vcexplorer.core.numbers import signed, subscript
from vcexplorer.core.words import plural


def sample(graph: Graph) -> list[BitRow]:
    """An input for each vertex. One input on is a 0; none on, or both ends of an edge, is a 1."""

    def bits(*on: int) -> str:
        return "".join("01"[i in on] for i in graph.numbers)

    rows = [BitRow(bits(i), str(i), 0) for i in graph.numbers]
    edges = [BitRow(bits(*edge), edge_name(edge), 1) for edge in graph.edges]
    return [*rows, BitRow(bits(), "none", 1), *edges]


@cache
def _colourings(vertices: int) -> np.ndarray:
    """Every colouring, up to the names of the colours."""
    found = [[0]]
    for _ in range(vertices - 1):
        found = [[*start, colour] for start in found for colour in range(max(start) + 2)]
    return np.array(found)


def _unit_name(colour: int) -> str:
    return f"h{subscript(colour + 1)}"


class ColouringRun(Run):
    """Two steps make the sample, one tries each number of colours, and the last reads a colouring back."""

    def __init__(self, graph: Graph) -> None:
        self.graph, self.rows = graph, sample(graph)
        every = _colourings(graph.vertices)
        clashes = sum((every[:, i - 1] == every[:, j - 1] for i, j in graph.edges), np.zeros(len(every), int))
        used = every.max(axis=1) + 1
        self.units = int(used[clashes == 0].min())
        self.best: list[list[int]] = [
            every[used == k][clashes[used == k].argmin()].tolist() for k in range(1, self.units + 1)
        ]
        self.mistakes = [sum(row.wrong for row in self._judged(colours)) for colours in self.best]
        self.last = self.units + 3
        self.outcome = f"{plural(self.units, 'colour')}, so {plural(self.units, 'hidden unit')}"
        self.guarantee = (
            "An AND of k perceptrons fits this sample exactly when k colours suffice. For k ≥ 3 deciding "
            "that is NP-hard, and so is training even this small net as the inputs grow."
        )
        colours = [colour + 1 for colour in self.best[-1]]
        self.result = {"examples": len(self.rows), "units": self.units, "colours": colours}

    def _weights(self, colours: list[int]) -> np.ndarray:
        """A row for each hidden unit: −1 on the vertices of its colour, and +1 on the rest."""
        return np.where(np.arange(max(colours) + 1)[:, None] == colours, -1, 1)

    def _judged(self, colours: list[int]) -> list[BitRow]:
        """The sample, marked by the AND of those units, each with θ = −½."""
        return judged(self.rows, self._weights(colours).tolist(), -0.5)

    def _tried(self, step: int) -> int:
        return min(step - 2, self.units)

    def moment(self, step: int) -> Moment:
        graph = self.graph
        if step < 3:
            text = (
                "A colouring must give the two ends of each edge different colours. The graph will become "
                "a sample that needs one hidden unit for each colour.",
                "Each vertex gets an input, and an example labelled 0 in which only that input is on.",
                "Each edge gives an example labelled 1 with both its ends on. The example with none on is "
                "a 1 too.",
            )[step]
            state = {"inputs": graph.vertices, "examples": (0, graph.vertices, len(self.rows))[step]}
            return Moment(text, state, GraphMarks(ringed=graph.numbers if step == 1 else ()))
        units = self._tried(step)
        colours = dict(zip(graph.numbers, self.best[units - 1], strict=True))
        clashes = [(i, j) for i, j in graph.edges if colours[i] == colours[j]]
        if step == self.last:
            text = (
                "And back: colour each vertex by the first unit that rejects its example. A unit that "
                "accepts “none” but rejects both ends of an edge rejects the edge too, so a net that fits "
                "gives a proper colouring."
            )
        else:
            text = "Each colour's unit has weight −1 on its own vertices, +1 on the rest and θ = −½. " + (
                f"With {plural(units, 'colour', spelled=True)}, at best {plural(len(clashes), 'edge')} "
                f"{'has' if len(clashes) == 1 else 'have'} both ends alike, so no such net fits."
                if clashes
                else f"With {plural(units, 'colour', spelled=True)} no edge has ends alike: the net fits."
            )
        state = {"examples": len(self.rows), "hidden_units": units, "mistakes": self.mistakes[units - 1]}
        tags = {i: _unit_name(colour) for i, colour in colours.items()}
        key = "Beside a vertex: the unit that rejects it." + (" Dashes: both ends alike." if clashes else "")
        return Moment(text, state, GraphMarks(colours, tags, faulty=clashes, key=key))

    def progress(self, step: int) -> Panel:
        columns = list(map(str, self.graph.numbers))
        if step < 3:
            rows = self.rows[: (0, self.graph.vertices, len(self.rows))[step]]
            return Panel("The sample", Bits(columns, rows), "A row is an example, with its label.")
        colours = self.best[self._tried(step) - 1]
        weights = {
            _unit_name(i): list(map(signed, row)) for i, row in enumerate(self._weights(colours).tolist())
        }
        note = "Output 1 if every unit has w·x ≥ −½. ✕: wrong."
        return Panel("The sample", Bits(columns, self._judged(colours), weights), note)

    def detail(self, step: int) -> Panel:
        chart = Chart(
            Axis("hidden units", limits=(1, self.graph.vertices), whole=True),
            Axis("mistakes", limits=(0, max(self.mistakes[0], 1)), whole=True),
            so_far("", range(1, self.units + 1), self.mistakes, max(self._tried(step), 0)),
            rules=[Rule("fewest colours", self.units, colour="orange")],
        )
        note = "For the best colourings. Left of the line, no weights at all fit."
        return Panel("Mistakes against units", chart, note)


ALGORITHM = Algorithm(
    "colouring", "Hardness: colouring", 9, "graph", lambda task: done(ColouringRun(task.graph))
)
