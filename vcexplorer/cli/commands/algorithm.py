"""Run an algorithm step by step, against its guarantee.

With no NAME, list the algorithms with their settings. With no POINTS, an algorithm uses its own example.
"""

import argparse
from typing import TYPE_CHECKING

from vcexplorer.cli.output import (
    add_class_option,
    add_json_option,
    add_set_option,
    print_json,
    print_table,
    with_progress,
)
from vcexplorer.cli.points import add_points_argument, add_table_options, read_points
from vcexplorer.core.errors import Refusal
from vcexplorer.core.numbers import grouped

if TYPE_CHECKING:
    from vcexplorer.algorithms.algorithm import Run
    from vcexplorer.core.jobs import Job

_AT_EACH_END = 15


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "name", metavar="NAME", nargs="?", help="an algorithm, such as perceptron or adaboost"
    )
    add_points_argument(parser, "x, y and label", optional=True)
    parser.add_argument("--labelling", metavar="0001", help="labels to use in place of the table's")
    add_class_option(parser, default=None)
    parser.add_argument("--edges", metavar="1-2,2-3", help="the graph for vertex-cover and colouring")
    parser.add_argument("--vertices", metavar="V", help="its size, if some vertices have no edge")
    add_set_option(parser, "rounds=50")
    parser.add_argument(
        "--all", action="store_true", help=f"give every step, not {_AT_EACH_END} from each end"
    )
    add_json_option(parser)
    add_table_options(parser)


def run(args: argparse.Namespace) -> None:
    from vcexplorer.algorithms.algorithm import plain, state_text

    if args.name is None:
        _list_algorithms(args.json)
        return
    found = with_progress(_start(args), "Running")
    steps = [n for n in range(len(found)) if args.all or min(n, found.last - n) < _AT_EACH_END]
    if args.json:
        rows = [{"step": n, "text": (now := found[n]).text, **plain(now.state)} for n in steps]
        summary = {key: getattr(found, key) for key in ("outcome", "guarantee", "applies", "last")}
        print_json({"algorithm": args.name, **summary, **plain(found.result), "steps": rows})
        return
    for before, step in zip([-1, *steps], steps, strict=False):
        if step > before + 1:
            print(f"… --all shows steps {grouped(before + 1)} to {grouped(step - 1)}")
        now = found[step]
        state = "; ".join(f"{key.replace('_', ' ')} {state_text(value)}" for key, value in now.state.items())
        print(f"{step:>{len(str(found.last))}}  {now.text}\n{'':{len(str(found.last))}}  {state}")
    print(f"\n{found.outcome}.\n{found.guarantee}")


def _start(args: argparse.Namespace) -> "Job[Run]":
    from vcexplorer.algorithms.registry import ALGORITHMS
    from vcexplorer.api.algorithm import start

    chosen, settings = ALGORITHMS.find(args.name), {}
    points = None
    labels = args.labelling
    family = args.hypothesis_class
    edges = args.edges
    vertices = args.vertices
    if args.points is not None:
        scene, table = read_points(args.points, args)
        saved = scene.algorithms
        if saved.algorithm == chosen.id:
            settings = dict(saved.settings)
        if chosen.uses_points:
            points = scene.point_set
        elif table:
            raise Refusal(f"{chosen.id} takes no points")
        if chosen.works_on == "points" and labels is None:
            labels = [point.label for point in scene.points]
        if chosen.uses_class and family is None:
            family = scene.hypothesis_class
        if chosen.works_on == "graph" and edges is None:
            edges, vertices = saved.edges, vertices or saved.vertices
    settings.update(args.set)
    return start(chosen.id, points, labels, family, edges, vertices, settings)


def _list_algorithms(as_json: bool) -> None:
    from vcexplorer.algorithms.registry import ALGORITHMS

    if as_json:
        rows = [
            {"name": name, "title": one.title, "works_on": one.works_on, "settings": one.checked({})}
            for name, one in ALGORITHMS.items()
        ]
        print_json({"algorithms": rows})
        return
    print_table(
        ["name", "title", "works on", "settings"],
        [
            (
                name,
                one.title,
                f"up to {grouped(one.max_points)} points"
                if one.uses_points
                else one.works_on.replace("nothing", "-"),
                ", ".join(
                    f"{each.id}={each.default:g} ({each.low:g} to {each.high:g})" for each in one.settings
                ),
            )
            for name, one in ALGORITHMS.items()
        ],
    )
