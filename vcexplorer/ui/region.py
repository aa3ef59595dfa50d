"""How this computer's spreadsheets expect numbers to be written."""

from PySide6.QtCore import QLocale


def local_decimal_mark() -> str:
    return "," if QLocale().decimalPoint() == "," else "."
