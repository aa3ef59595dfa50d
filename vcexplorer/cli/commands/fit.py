"""Find a hypothesis with few training errors on labelled points."""

import argparse

from vcexplorer.cli.output import add_class_option, add_json_option, print_json, with_progress
from vcexplorer.cli.points import add_points_argument, add_table_options, read_points, with_class_option
from vcexplorer.core.errors import Refusal


def configure(parser: argparse.ArgumentParser) -> None:
    add_points_argument(parser, "points and labels")
    add_class_option(parser, default=None)
    parser.add_argument(
        "--holdout",
        metavar="SHARE",
        default=0,
        help="keep this share of the points, such as 0.3, out of the fit, and test it on them",
    )
    parser.add_argument(
        "--seed", metavar="S", default=0, help="decides which points are held out (default 0)"
    )
    parser.add_argument(
        "--delta",
        metavar="δ",
        default=0.05,
        help="the chance that the guarantee may fail (default 0.05; the window starts with 0.01)",
    )
    add_json_option(parser)
    add_table_options(parser)


def run(args: argparse.Namespace) -> None:
    from vcexplorer.shattering.assessment import FitTask, assess
    from vcexplorer.shattering.fit_report import FitResult
    from vcexplorer.shattering.holdout import DELTA, HOLDOUT, SEED

    settings = HOLDOUT.checked(args.holdout), SEED.checked(args.seed), DELTA.checked(args.delta)
    scene, table = read_points(args.points, args)
    if table and table.reading.label is None:
        raise Refusal("the table was read with no labels; name their column with --label")
    scene = with_class_option(scene, args)
    task = FitTask(scene.point_set, scene.mask, scene.chosen_class, *settings)
    result = FitResult.of(with_progress(assess(task, watched=False), "Fitting"))
    if args.json:
        print_json(result.to_json())
    else:
        print(result.text)
