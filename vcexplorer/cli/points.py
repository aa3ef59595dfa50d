"""What every command that reads points shares: the options for a table, and saying what was read."""

import argparse
import sys
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from vcexplorer.scene.opening import Opened
    from vcexplorer.scene.scene import Scene
    from vcexplorer.scene.tables.choices import TableChoices


def add_table_options(parser: argparse.ArgumentParser) -> None:
    """There is an option for each field of `Choices`."""
    group = parser.add_argument_group(
        "reading a table", "Give a column by its name, or by its number from 1."
    )
    add = group.add_argument
    add("--columns", metavar="A,B", type=_columns, help="the columns that are inputs")
    add("--label", metavar="COLUMN", help="the column of labels, or none")
    add("--positive", metavar="VALUE", help="the label's value that counts as 1, against the rest")
    add("--skip-incomplete", action="store_const", const=True, help="leave out rows with a gap or a fault")
    add("--header", metavar="LINE", type=_header, help="the line that names the columns, or none")
    add("--start", metavar="LINE", type=_line, help="the line of the first point")
    add("--sheet", metavar="NAME", help="the sheet of a workbook")
    add("--decimal", choices=["point", "comma"], help="the decimal mark")
    add("--hash-rows", choices=["points", "comments"], help="what rows such as #a,1,2 are")


def table_choices(args: argparse.Namespace) -> "TableChoices":
    from vcexplorer.scene.tables.choices import TableChoices

    return TableChoices(*(getattr(args, choice) for choice in TableChoices._fields))


def add_points_argument(parser: argparse.ArgumentParser, table: str, *, optional: bool = False) -> None:
    about = f"a table of {table}, a scene, or - for standard input"
    parser.add_argument("points", metavar="POINTS", nargs="?" if optional else None, help=about)


def with_class_option(scene: "Scene", args: argparse.Namespace) -> "Scene":
    return scene if args.hypothesis_class is None else scene.with_class(args.hypothesis_class)


def read_points(source: str, args: argparse.Namespace) -> "Opened":
    """A scene or a table. What was read from a table is kept for `say_what_was_read`."""
    from vcexplorer.scene.opening import read_file

    opened = read_file(source, table_choices(args))
    args.what_was_read = opened.note
    return opened


def read_points_unless_in_doubt(source: str, args: argparse.Namespace) -> "Opened | None":
    """For the window: None for a table that it should preview, since no option says how to read it."""
    from vcexplorer.scene.opening import Opened, look_at_file

    has_options = any(choice is not None for choice in table_choices(args))
    found = read_points(source, args) if source == "-" or has_options else look_at_file(source)
    if not isinstance(found, Opened):
        return None
    args.what_was_read = found.note
    say_what_was_read(args)
    return found


def say_what_was_read(args: argparse.Namespace) -> None:
    """Said once, when a command has succeeded, so that a refusal is the only line on standard error."""
    if (note := vars(args).pop("what_was_read", "")) and sys.stderr:
        print(note, file=sys.stderr)


def _columns(text: str) -> tuple[str, ...]:
    return tuple(word.strip() for word in text.split(","))


def _line(text: str) -> int:
    if not text.isdecimal() or len(text) > 9:
        raise argparse.ArgumentTypeError("it takes the number of a line, counted from 1")
    return int(text)


def _header(text: str) -> int | str:
    return "none" if text.lower() == "none" else _line(text)
