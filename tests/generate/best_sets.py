"""Improve resources/best_sets.json: python -m tests.generate.best_sets SECONDS [CLASS[@POINTS] ...]

Each class gets its largest shattered set and, unless its growth function has a formula, the best set
found of each larger size, where that beats the formulas. Each gets a search of SECONDS, and only a better
set replaces one.
"""

import json
import math
import random
import sys
from pathlib import Path

from vcexplorer.classes.analysis import analyse
from vcexplorer.classes.labellings import MAX_LISTED
from vcexplorer.classes.registry import CLASS_FAMILIES, parse_class
from vcexplorer.core.jobs import finish
from vcexplorer.geometry.order_types import MAX_ARRANGED
from vcexplorer.geometry.points import PointSet
from vcexplorer.shattering.plain_sets import plain_sets, witness_size
from vcexplorer.shattering.proof import check_arrangements
from vcexplorer.shattering.search import find_shattered, random_start, tidied

TARGET = Path(__file__).parents[2] / "resources" / "best_sets.json"


def every_class():
    """All but the classes with a margin, whose best sets change with γ, and those on 0s and 1s."""
    for family in CLASS_FAMILIES.values():
        if not family.has_margin and not family.on_bits:
            values = range(family.parameter.low, family.parameter.high + 1) if family.parameter else [0]
            yield from map(family, values)


def staircases(size):
    """Two opposite corners of a rectangle each pick any run from a staircase of their own."""
    upper, lower = size // 2, size - size // 2
    return [(i + 1, upper - i) for i in range(upper)] + [(-i - 1, i - lower) for i in range(lower)]


def best_set(chosen, size, old, seconds):
    """None if some of its labellings are undecided, as its count would then say little."""

    def scored(points):
        return finish(analyse(points, chosen)).realised, points

    seed = random.randrange(10**9)
    proved = chosen.by_order_type and size <= MAX_ARRANGED
    sets = [*plain_sets(chosen, size), *map(PointSet.of, [*old, staircases(size)])]
    if proved:
        sets.append(PointSet.of(finish(check_arrangements(chosen, size)).points))
    realised, points = max(map(scored, sets), key=lambda pair: pair[0])
    if realised < 1 << size and not proved:
        start = points if old and seed % 2 else random_start(size, chosen, seed)
        found = finish(find_shattered(start, chosen, seed, seconds))
        if found.realised > realised:
            neat = scored(finish(tidied(found.point_set, chosen, seed)))
            realised, points = max(neat, (found.realised, found.point_set), key=lambda pair: pair[0])
    if realised < 1 << size and finish(analyse(points, chosen)).undecided:
        return None
    return {"realised": realised, "proved": proved, "points": points.floats.tolist()}


def sizes(chosen):
    capacity = chosen.capacity()
    first = witness_size(chosen)
    settled = capacity.exact_growth or capacity.vc.lower == math.inf
    return range(first, (first if settled else MAX_LISTED) + 1)


def save(table):
    classes = (
        json.dumps(name) + ":[\n" + ",\n".join(json.dumps(row, separators=(",", ":")) for row in rows) + "]"
        for name, rows in sorted(table.items())
    )
    TARGET.write_text("{" + ",\n".join(classes) + "}\n")


def main(seconds, *wanted):
    table = json.loads(TARGET.read_text())
    for name, _, only in (text.partition("@") for text in wanted or [c.id for c in every_class()]):
        chosen = parse_class(name)
        formulas = chosen.known_capacity(2)
        rows = {len(row["points"]): row for row in table.get(chosen.id, [])}
        for size in [int(only)] if only else sizes(chosen):
            old = [rows[size]["points"]] if size in rows else []
            if not (row := best_set(chosen, size, old, float(seconds))):
                break
            rows[size] = row
            print(f"{chosen.id}: {rows[size]['realised']:,} labellings of {size} points", flush=True)
            largest = max((n for n, row in rows.items() if row["realised"] == 1 << n), default=0)
            table[chosen.id] = [
                row
                for n, row in sorted(rows.items())
                if n == largest
                or (n > largest and (row["proved"] or row["realised"] > formulas.growth(n)[0]))
            ]
            save(table)


if __name__ == "__main__":
    main(*sys.argv[1:])
