import re
from pathlib import Path

from vcexplorer.theory.bounds import BOUNDS
from vcexplorer.theory.symbols import key_to


def test_the_manual_lists_every_bound_with_its_formula_range_and_source():
    page = (Path(__file__).parents[2] / "docs" / "bound-list.md").read_text(encoding="utf-8")
    rows = {line.split("`")[1]: line for line in page.splitlines() if line.startswith("| `")}
    assert rows.keys() == BOUNDS.keys()
    for id, bound in BOUNDS.items():
        for part in (*bound.formula.split("\n"), bound.range, bound.source):
            assert part in rows[id].replace("\\vert ", "|").replace("\\|", "|"), id


def test_every_letter_that_is_given_a_value_is_explained_beside_its_formula():
    for bound in BOUNDS.values():
        said = f"{key_to(bound)} {bound.note} {bound.range}"
        for letter in (term.symbol for term in bound.terms if len(term.symbol) == 1):
            assert re.search(rf"\b{letter}\b", said) or re.search(rf"\b{letter} = ", bound.formula), bound.id
