"""Count the labellings that a class can give some points."""

import argparse
import sys
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from vcexplorer.cli.output import add_class_option, add_json_option, print_table, to_json, with_progress
from vcexplorer.cli.points import add_points_argument, add_table_options, read_points, with_class_option
from vcexplorer.core.jobs import Job, Progress
from vcexplorer.core.numbers import grouped

if TYPE_CHECKING:
    from vcexplorer.classes.analysis import Analysis, Verdict


def configure(parser: argparse.ArgumentParser) -> None:
    add_points_argument(parser, "points")
    add_class_option(parser, default=None)
    which = parser.add_mutually_exclusive_group()
    which.add_argument("--all", action="store_true", help="give every labelling's witness or reason")
    which.add_argument("--labelling", metavar="1010", help="give one labelling's witness or reason")
    add_json_option(parser)
    add_table_options(parser)


def run(args: argparse.Namespace) -> None:
    from vcexplorer.classes.analysis import analyse

    scene = with_class_option(read_points(args.points, args).scene, args)
    analysis = with_progress(analyse(scene.point_set, scene.chosen_class), "Deciding")
    verdicts: Iterable[Verdict] = analysis.verdicts() if args.all else []
    if args.labelling is not None:
        verdicts = [analysis.verdict(args.labelling)]
    pieces = _json(analysis, verdicts) if args.json else _lines(analysis, verdicts)
    with_progress(_write(pieces, analysis.total), "Listing")


def _write(pieces: Iterable[str], total: int) -> Job[None]:
    """A million verdicts are written as they come. No bar is drawn over them on a terminal."""
    for count, piece in enumerate(pieces):
        sys.stdout.write(piece)
        if count % 64 == 63 and not sys.stdout.isatty():
            yield Progress(count / total)


def _json(analysis: "Analysis", verdicts: Iterable["Verdict"]) -> Iterator[str]:
    yield to_json(analysis.to_json()).removesuffix("}")
    opening, closing = ',"labellings":[\n', "}\n"
    for verdict in verdicts:
        yield opening + to_json(verdict.to_json())
        opening, closing = ",\n", "\n]}\n"
    yield closing


def _lines(analysis: "Analysis", verdicts: Iterable["Verdict"]) -> Iterator[str]:
    name = analysis.hypothesis_class.name_for(analysis.points.inputs)
    print(f"{analysis.headline} labellings, for {name}\n")
    counts = [analysis.realised, analysis.impossible, analysis.undecided, analysis.total]
    header = ["points", "realised", "impossible", "undecided", "total"]
    print_table(header, [[grouped(count) for count in (len(analysis.points), *counts)]])
    for count, verdict in enumerate(verdicts):
        yield ("" if count else "\n") + f"{verdict.labels}  {verdict.status:<10}  {verdict.text}\n"
