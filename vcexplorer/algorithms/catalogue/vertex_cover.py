"""Vertex cover becomes a perceptron's mistakes (Anthony and Bartlett 1999, 24.1)."""

from itertools import combinations

from vcexplorer.algorithms.algorithm import Algorithm, Moment, Run
from vcexplorer.algorithms.curves import so_far
from vcexplorer.algorithms.graphs import Edge, Graph, edge_name
from vcexplorer.algorithms.pictures import GraphMarks, judged
from vcexplorer.core.charts import Axis, BitRow, Bits, Chart, Panel, Rule
from vcexplorer.core.jobs import done
from vcexplorer.core.numbers import signed
from vcexplorer.core.words import listed, plural


def sample(graph: Graph) -> list[BitRow]:
    """Each vertex has two inputs. It gives a 1 with both on; an edge gives a 0 on each copy of its ends."""

    def bits(*on: int) -> str:
        return "".join("01"[i in on] for i in range(1, 2 * graph.vertices + 1))

    rows = [BitRow(bits(i, graph.vertices + i), str(i), 1) for i in graph.numbers]
    return rows + [
        BitRow(bits(i + shift, j + shift), edge_name((i, j)), 0)
        for i, j in graph.edges
        for shift in (0, graph.vertices)
    ]


class CoverRun(Run):
    """Two steps make the sample, one tries each size of set, and the last reads the cover back."""

    def __init__(self, graph: Graph) -> None:
        self.graph, self.rows = graph, sample(graph)
        self.sets: list[tuple[int, ...]] = [()]
        while self._bare(self.sets[-1]):
            sets = combinations(graph.numbers, len(self.sets))
            self.sets.append(min(sets, key=lambda chosen: len(self._bare(chosen))))
        self.cover, self.last = self.sets[-1], len(self.sets) + 3
        self.mistakes = [sum(row.wrong for row in self._judged(chosen)) for chosen in self.sets]
        self.outcome = f"Smallest cover {len(self.cover)}, fewest mistakes {self.mistakes[-1]}"
        self.guarantee = (
            "The fewest mistakes of any perceptron on this sample equal the size of the smallest cover. "
            "Finding that size is NP-hard, and so is minimising a perceptron's mistakes as the inputs grow."
        )
        self.result = {"examples": len(self.rows), "mistakes": self.mistakes[-1], "cover": list(self.cover)}

    def _bare(self, chosen: tuple[int, ...]) -> list[Edge]:
        return [(i, j) for i, j in self.graph.edges if i not in chosen and j not in chosen]

    def _weights(self, chosen: tuple[int, ...]) -> list[int]:
        return [-1 if i in chosen else 1 for i in self.graph.numbers] * 2

    def _judged(self, chosen: tuple[int, ...]) -> list[BitRow]:
        """The sample, marked by the perceptron with those weights and θ = 1."""
        return judged(self.rows, [self._weights(chosen)], 1)

    def _tried(self, step: int) -> int:
        return min(step - 3, len(self.cover))

    def moment(self, step: int) -> Moment:
        graph = self.graph
        if step < 3:
            text = (
                "A cover is a set of vertices that touches every edge. The graph will become a sample "
                "whose best perceptron reveals the smallest cover.",
                "Each vertex i gets two inputs, i and i′, and an example labelled 1 in which just those "
                "two are on.",
                "Each edge i–j gives two examples labelled 0: one with i and j on, and one with i′ and j′ "
                "on.",
            )[step]
            state = {"inputs": 2 * graph.vertices, "examples": (0, graph.vertices, len(self.rows))[step]}
            return Moment(text, state, GraphMarks(ringed=graph.numbers if step == 1 else ()))
        chosen = self.sets[self._tried(step)]
        bare, names = self._bare(chosen), listed(map(str, chosen)) if chosen else "no vertex"
        if step == self.last:
            text = (
                "And back: take one vertex from each example that a perceptron gets wrong. No perceptron "
                "gets all four examples of an edge and its ends right, so these always form a cover. Here "
                f"that is {names}."
            )
        else:
            text = f"Give weight −1 to the inputs of {names} and +1 to the rest, with θ = 1. " + (
                f"No set of this size is a cover: this one leaves {plural(len(bare), 'edge')} bare, at two "
                "mistakes each."
                if bare
                else "This is a cover, so every edge's examples are right and only its own are wrong."
            )
        state = {
            "examples": len(self.rows),
            "vertices_chosen": len(chosen),
            "bare_edges": len(bare),
            "mistakes": self.mistakes[self._tried(step)],
        }
        tags = {i: "−1" if i in chosen else "+1" for i in graph.numbers}
        key = "Filled: chosen, with weight −1." + (" Dashes: bare edges." if bare else "")
        return Moment(text, state, GraphMarks(dict.fromkeys(chosen, 0), tags, faulty=bare, key=key))

    def progress(self, step: int) -> Panel:
        columns = [f"{i}{mark}" for mark in ("", "′") for i in self.graph.numbers]
        if step < 3:
            rows = self.rows[: (0, self.graph.vertices, len(self.rows))[step]]
            return Panel("The sample", Bits(columns, rows), "A row is an example, with its label.")
        chosen = self.sets[self._tried(step)]
        bits = Bits(columns, self._judged(chosen), {"w": list(map(signed, self._weights(chosen)))})
        return Panel("The sample", bits, "The output is 1 where w·x ≥ 1. ✕: wrong.")

    def detail(self, step: int) -> Panel:
        chart = Chart(
            Axis("vertices chosen", limits=(0, self.graph.vertices), whole=True),
            Axis("mistakes", limits=(0, max(self.mistakes[0], 1)), whole=True),
            so_far("", range(len(self.sets)), self.mistakes, max(self._tried(step) + 1, 0)),
            rules=[Rule("smallest cover", len(self.cover), level=True, colour="orange")],
        )
        note = "No perceptron, whatever its weights, gets below the line."
        return Panel("Mistakes against the cover", chart, note)


ALGORITHM = Algorithm(
    "vertex-cover", "Hardness: vertex cover", 8, "graph", lambda task: done(CoverRun(task.graph))
)
