"""Reading and writing TOML with exact decimals.

A mistake is a Refusal that gives its line, and if it can, the remedy.
"""

import re
import tomllib
from collections.abc import Iterator
from decimal import Decimal, InvalidOperation
from typing import Any

from vcexplorer.core.errors import Refusal
from vcexplorer.core.words import quoted

# The TOML reader's time grows as the square of a key's number of parts.
_DEEP_KEY = re.compile(
    r"""(?:^|[\[{,])[ \t]*+(?:(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+\.[ \t]*+){16}""",
    re.MULTILINE,
)


def from_utf8(data: bytes) -> str:
    try:
        return re.sub("\r\n?", "\n", data.decode("utf-8-sig"))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise Refusal(f"line {line}: this is not UTF-8 text; save the file as UTF-8") from None


def load_toml(source: str) -> dict[str, Any]:
    if deep := _DEEP_KEY.search(source):
        raise Refusal(f"line {source.count(chr(10), 0, deep.start()) + 1}: a key has too many parts")
    if long := re.search(r"(?<![\da-fA-F_])[\da-fA-F_]{400}", source):
        raise Refusal(f"line {source.count(chr(10), 0, long.start()) + 1}: a number is too long")
    try:
        return tomllib.loads(source, parse_float=lambda text: _decimal(text, source))
    except tomllib.TOMLDecodeError as error:
        cause, _, place = str(error).removesuffix(")").rpartition(" (at ")
        advice = "; put text with formulas in single quotes" if "\\" in cause or "hex" in cause else ""
        advice += "; a table in braces cannot be added to, so use dotted keys" if "immutable" in cause else ""
        if number := re.match(r"line (\d+)", place):
            line = source.split("\n")[int(number[1]) - 1]
            if re.search("^[^'\"]*[“‘\xa0]", line):
                advice += "; use straight quotes and ordinary spaces"
            place += f", in {quoted(line.strip())}"
        raise Refusal(f"{place}: {cause[:1].lower()}{cause[1:200]}{advice}") from None
    except RecursionError:
        raise Refusal("the brackets are nested too deeply") from None


def _decimal(text: str, source: str) -> Decimal:
    try:
        if (number := Decimal(text)).is_finite() and abs(number.adjusted()) <= 300:
            return number
    except InvalidOperation:
        pass
    found = re.search(rf"[=\[,]\s*+({re.escape(text)})", source)
    line = source.count("\n", 0, found.start(1) if found else source.find(text)) + 1
    raise Refusal(f"line {line}: the number {quoted(text)} is out of range")


def assignments(keys: list[str], value: Any) -> Iterator[str]:
    """Dotted keys, a line to each field, which an author can copy or delete one by one."""
    import tomlkit

    if isinstance(value, dict):
        for name, inner in value.items():
            yield from assignments([*keys, name], inner)
    elif value is not None:
        yield f"{tomlkit.key(keys).as_string()} = {toml_value(value)}"


def toml_value(value: Any) -> str:
    return _item(value).as_string()


def _item(value: Any) -> Any:
    import tomlkit

    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.update({key: _item(each) for key, each in value.items() if each is not None})
        return table
    if isinstance(value, list | tuple):
        array = tomlkit.array()
        array.extend(map(_item, value))
        return array
    if isinstance(value, str):
        # tomlkit writes the escape character as \e, which the reader's TOML 1.0 does not have.
        return tomlkit.string(value.replace("\x1b", " "))
    # A decimal goes in as text, since a float would lose its digits.
    return tomlkit.value(str(value)) if isinstance(value, Decimal) else tomlkit.item(value)
