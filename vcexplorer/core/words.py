"""Numbers, lists and point names as they appear in sentences."""

import re
from collections.abc import Iterable

from vcexplorer.core.numbers import grouped

_SMALL = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def point_name(index: int) -> str:
    """A to Z, then AA, AB and so on, like the columns of a spreadsheet."""
    rest, letter = divmod(index, 26)
    return (point_name(rest - 1) if rest else "") + chr(ord("A") + letter)


def listed(items: Iterable[str]) -> str:
    """As in "A, B and C"."""
    *first, last = items
    return f"{', '.join(first)} and {last}" if first else last


def point_names(indices: Iterable[int]) -> str:
    return listed(map(point_name, indices))


def plural(count: int, noun: str, *, spelled: bool = False) -> str:
    """As in "1,024 labellings", or spelled, "two lines"."""
    number = _SMALL[count] if spelled and count < len(_SMALL) else grouped(count)
    return f"{number} {noun}{'' if count == 1 else 's'}"


def quoted(value: object) -> str:
    """A user's value for a one-line message, cut short if it is long."""
    text = str(value)
    return repr(text if len(text) <= 40 else text[:37] + "...")


def cut_short(text: str, most: int = 22) -> str:
    """On one line of at most so many characters."""
    text = " ".join(text.split(maxsplit=most))
    return text if len(text) <= most else text[: most - 1] + "…"


def sentence(text: str) -> str:
    """With a capital letter and a full stop. A symbol keeps its case, since γ is not Γ."""
    symbol = re.match(r"[α-ω]|[b-z]\b", text)
    return (text if symbol else text[:1].upper() + text[1:]) + ("" if text[-1:] in ".?…" else ".")
