"""What each symbol and term means, and what other books write for it."""

import re
import tomllib
from collections.abc import Iterator
from functools import cache
from importlib.resources import files

import msgspec

from vcexplorer.lessons.lesson import Record


class Term(Record, frozen=True):
    name: str
    meaning: str
    elsewhere: str = ""  # other books' names and notation
    spellings: tuple[str, ...] = ()  # others that stand for it in a text
    symbols: tuple[str, ...] = ()  # too short to be spotted in a sentence, but found by a search
    cards: tuple[str, ...] = ()  # the keys of the cards whose headings it explains


@cache
def glossary() -> list[Term]:
    source = (files("vcexplorer.resources") / "glossary.toml").read_text(encoding="utf-8")
    return sorted(msgspec.convert(tomllib.loads(source)["term"], list[Term]), key=lambda t: t.name.casefold())


@cache
def _spotter() -> tuple[re.Pattern[str], dict[str, Term]]:
    terms = {}
    for term in glossary():
        for spelling in {term.name, *term.spellings} - set(term.symbols):
            terms[spelling] = term
            if len(spelling) > 3:
                terms |= {
                    form: term
                    for each in (spelling, spelling[0].upper() + spelling[1:])
                    for form in (each, each + "s")
                }
    spellings = "|".join(map(re.escape, sorted(terms, key=len, reverse=True)))
    return re.compile(rf"(?<![\w'’])(?:{spellings})(?!\w)"), terms


def mentions(text: str) -> Iterator[tuple[int, int, Term]]:
    """Where a text first mentions each term: the start, the end and the term."""
    pattern, terms = _spotter()
    seen = set()
    for found in pattern.finditer(text):
        if (term := terms[found[0]]) not in seen:
            seen.add(term)
            yield found.start(), found.end(), term
