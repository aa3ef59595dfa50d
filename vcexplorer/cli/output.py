"""What the commands share: options, tables, JSON and the progress bar."""

import argparse
import sys
from collections.abc import Iterable, Sequence
from typing import Any

from vcexplorer.core.jobs import Job, Progress, T, finish, relay
from vcexplorer.core.words import quoted


def add_class_option(parser: argparse.ArgumentParser, default: str | None = "perceptron") -> None:
    about = "a hypothesis class, such as perceptron or net:2"
    parser.add_argument("--class", dest="hypothesis_class", metavar="C", default=default, help=about)


def add_json_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON in place of a table")


def add_set_option(parser: argparse.ArgumentParser, example: str) -> None:
    """Its values arrive as a list of (setting, value)."""

    def setting(given: str) -> tuple[str, str]:
        key, equals, value = given.partition("=")
        if not equals:
            raise argparse.ArgumentTypeError(f"it takes SETTING=VALUE, not {quoted(given)}")
        return key.strip().replace("-", "_"), value.strip()

    about = f"such as {example}; may be repeated"
    parser.add_argument(
        "--set", metavar="SETTING=VALUE", type=setting, action="append", default=[], help=about
    )


def to_json(value: Any) -> str:
    """Plain values or dataclasses as JSON. Decimals keep all their digits; infinity becomes null."""
    import msgspec

    return msgspec.json.Encoder(decimal_format="number").encode(value).decode()


def print_json(value: Any) -> None:
    print(to_json(value))


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    lines = [list(header), *([str(cell) for cell in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        print("  ".join(cell.ljust(width) for cell, width in zip(line, widths, strict=True)).rstrip())


def with_progress(job: Job[T], title: str) -> T:
    """Run a job, with a bar on a terminal once it has taken half a second."""
    if not sys.stderr.isatty():
        return finish(job)
    from tqdm import tqdm

    layout = "{desc} {percentage:3.0f}% {bar} {elapsed}"
    with tqdm(total=1.0, desc=title, delay=0.5, leave=False, bar_format=layout) as bar:

        def shown(progress: Progress) -> Progress:
            bar.update(min(progress.fraction, 1.0) - bar.n)
            return progress

        return finish(relay(job, shown))
