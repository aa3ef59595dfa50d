"""Check every arrangement of up to 8 points, to show whether any is shattered."""

import argparse
from collections import Counter

from vcexplorer.cli.output import add_class_option, add_json_option, print_json, print_table, with_progress
from vcexplorer.core.numbers import grouped


def configure(parser: argparse.ArgumentParser) -> None:
    add_class_option(parser)
    parser.add_argument("--points", metavar="N", required=True, help="how many points, from 1 to 8")
    add_json_option(parser)


def run(args: argparse.Namespace) -> None:
    from vcexplorer.classes.registry import parse_class
    from vcexplorer.shattering.proof import check_arrangements

    proof = with_progress(check_arrangements(parse_class(args.hypothesis_class), args.points), "Checking")
    if args.json:
        print_json(proof.to_json())
    else:
        print(f"{proof.text}\n")
        tally = sorted(Counter(proof.counts).items(), reverse=True)
        print_table(["labellings", "arrangements"], ([count, grouped(types)] for count, types in tally))
