"""Write a panel or the window as a picture, its numbers as a table, or playback as an animation.

The ending of FILE chooses among PNG, SVG, PDF, CSV and GIF. No display is needed.
A lesson becomes one PDF: slides, a worksheet or its key.
"""

import argparse
import math
import re
from pathlib import Path

from vcexplorer.cli.output import add_class_option, with_progress
from vcexplorer.cli.points import add_table_options, read_points, with_class_option
from vcexplorer.core.errors import Refusal
from vcexplorer.core.numbers import grouped
from vcexplorer.lessons.course import LECTURES, lectures

_SIDES, _MOST_PIXELS = (200, 4096), 40_000_000
_MOST_FILMED = 2560, 1600  # a GIF has no more pixels than such a screen
_LECTURE = "lecture:"
_STANDARD_INPUT = 0  # its number among the open files


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "source",
        metavar="SCENE",
        help="a scene, a lesson, a table of points, - for standard input, or a ready lecture: "
        + ", ".join(_LECTURE + name for name in LECTURES),
    )
    parser.add_argument("-o", "--output", metavar="FILE", type=Path, required=True, help="the file to write")
    add_class_option(parser, default=None)
    parser.add_argument(
        "--panel",
        help="window, plane, gallery, growth or any other; an unknown name lists them "
        "(default: window, and for CSV gallery)",
    )
    parser.add_argument("--workspace", help="the workspace that the window shows (default: the scene's)")
    parser.add_argument("--size", metavar="1280x720", type=_size, help="width and height")
    parser.add_argument("--scale", type=float, default=1, help="multiplies the pixels of a PNG")
    parser.add_argument("--hide-answers", action="store_true", help="make a blank worksheet")
    parser.add_argument("--dark", action="store_true", help="use the dark theme")
    parser.add_argument("--controls", action="store_true", help="keep the menus and buttons in the picture")
    parser.add_argument("--no-heading", action="store_true", help="do not name the class above a panel")
    parser.add_argument(
        "--as", dest="kind", choices=("slides", "worksheet", "key"), help="for a lesson (default: slides)"
    )
    parser.add_argument("--shape", choices=("16:9", "4:3"), help="of a lesson's slides (default: 16:9)")
    add_table_options(parser)


def _size(text: str) -> tuple[int, int]:
    found, (least, most) = re.fullmatch(r"\s*(\d{1,5})\s*[xX×]\s*(\d{1,5})\s*", text), _SIDES
    if not found or not all(least <= int(side) <= most for side in found.groups()):
        raise argparse.ArgumentTypeError(f"give a size such as 1280x720, with sides from {least} to {most}")
    return int(found[1]), int(found[2])


def run(args: argparse.Namespace) -> None:
    from vcexplorer.scene.files import LESSON_SUFFIX
    from vcexplorer.ui.export.destination import protect_inputs
    from vcexplorer.ui.export.exports import GALLERY, WINDOW, form_of
    from vcexplorer.ui.export.unseen import staged, unseen, with_events
    from vcexplorer.ui.theme import look
    from vcexplorer.ui.window import WORKSPACES

    form = form_of(args.output)
    if args.source.startswith(_LECTURE) and not Path(args.source).exists():
        if (name := args.source.removeprefix(_LECTURE)) not in LECTURES:
            raise Refusal(f"the ready lectures are {', '.join(_LECTURE + name for name in LECTURES)}")
        args.source = str(lectures()[name])
    protect_inputs(args.output, [_STANDARD_INPUT if args.source == "-" else Path(args.source)])
    if Path(args.source).suffix.lower() == LESSON_SUFFIX:
        _export_lesson(args, form)
        return
    if args.kind or args.shape:
        raise Refusal(f"--as and --shape are for a lesson, whose file ends in {LESSON_SUFFIX}")
    key = args.panel or (GALLERY if form == "csv" else WINDOW)
    width, height = args.size or (1280, 720)
    if not (0.25 <= args.scale <= 8 and width * height * args.scale**2 <= _MOST_PIXELS):
        raise Refusal(
            f"the scale goes from 0.25 to 8, and a picture has up to {grouped(_MOST_PIXELS)} pixels"
        )
    if form == "gif" and width * height > math.prod(_MOST_FILMED):
        raise Refusal(
            "an animation has up to as many pixels as {}x{}; give a smaller size".format(*_MOST_FILMED)
        )
    if args.workspace not in (None, *WORKSPACES):
        raise Refusal(f"the workspace is one of {', '.join(WORKSPACES)}")
    scene = with_class_option(read_points(args.source, args).scene, args)
    view = scene.view
    scene = scene.update(
        "view", workspace=args.workspace or view.workspace, hidden=args.hide_answers or view.hidden
    )
    with unseen(scene) as window:
        look.apply(dark=args.dark)
        export = staged(window, key, args.size, args.scale, args.controls, not args.no_heading)
        paths = with_progress(with_events(export.write(args.output)), "Exporting")
    if len(paths) > 1:
        print(f"{len(paths)} pages, from {paths[0]} to {paths[-1]}")


def _export_lesson(args: argparse.Namespace, form: str) -> None:
    from vcexplorer.lessons.reader import read_lesson
    from vcexplorer.model.saving import save_bytes
    from vcexplorer.scene.scene import Scene
    from vcexplorer.ui.export.slides import Deck, Kind
    from vcexplorer.ui.export.unseen import unseen, with_events
    from vcexplorer.ui.theme import look

    if form != "pdf":
        raise Refusal("a lesson is exported as one PDF; give a FILE that ends in .pdf")
    if args.panel or args.workspace or args.size or args.hypothesis_class or args.controls:
        raise Refusal("a lesson's steps say what to show; its options are --as, --shape and --dark")
    if args.hide_answers and args.kind not in (None, "worksheet"):
        raise Refusal("--hide-answers makes a worksheet; leave out --as")
    lesson = read_lesson(args.source)
    kind: Kind = args.kind or ("worksheet" if args.hide_answers else "slides")
    with unseen(Scene()) as window:
        look.apply(dark=args.dark)
        deck = Deck(window, lesson, kind, args.shape or "16:9")
        document = with_progress(with_events(deck.document()), "Exporting")
    save_bytes(args.output, document)
