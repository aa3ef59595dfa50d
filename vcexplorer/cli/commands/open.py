"""Open the window, on a scene, a table, a lesson or answers if one is given. This is the default command."""

import argparse
import gc
import sys
from pathlib import Path

from vcexplorer.cli.output import add_class_option
from vcexplorer.cli.points import (
    add_table_options,
    read_points_unless_in_doubt,
    with_class_option,
)
from vcexplorer.core.errors import Refusal


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", metavar="FILE", help="a scene, a table, a lesson or answers")
    add_class_option(parser, default=None)
    add_table_options(parser)
    parser.add_argument(
        "--from-desktop",
        action="store_true",
        default=sys.stderr is None,
        help="there is no terminal, so say in the window why a file cannot be opened",
    )


def run(args: argparse.Namespace) -> int:
    # Loading makes little garbage, so the collector can wait for the first frame.
    gc.disable()
    try:
        return _open(args)
    finally:
        gc.enable()


def _open(args: argparse.Namespace) -> int:
    from vcexplorer.scene.examples import first_scene
    from vcexplorer.scene.files import LESSON_SUFFIX

    path, reading = Path(args.file) if args.file else None, None
    try:
        if path and path.suffix.lower() in (LESSON_SUFFIX, ".vcxa"):
            path.stat()
        elif path:
            reading = read_points_unless_in_doubt(args.file, args)
    except (Refusal, OSError):
        if not args.from_desktop:
            raise
    scene = with_class_option(reading.scene if reading else first_scene(), args)

    from vcexplorer.ui import app

    return app.run(app.launch(scene, path, reading, resume=not path and args.hypothesis_class is None))
