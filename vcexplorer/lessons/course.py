"""The lessons that come with the program."""

from importlib.resources import files
from pathlib import Path

_FOLDER = Path(str(files("vcexplorer.resources")))
# Each ready lecture's name and title. The titles stand here so that a menu need not read the files.
LECTURES = {"shattering": "Shattering and growth", "generalisation": "Generalisation", "nets": "Neural nets"}


def course() -> list[Path]:
    """In the order of their names, which begin with a number."""
    return sorted((_FOLDER / "lessons").glob("*.toml"))


def lectures() -> dict[str, Path]:
    """The ready lectures by name, in the order in which to give them."""
    return {name: _FOLDER / "lectures" / f"{name}.toml" for name in LECTURES}


def is_shipped(path: Path) -> bool:
    """Whether a lesson is part of the program, which must never write to it."""
    return path in course() or path in lectures().values()


def sample_homework() -> Path:
    return _FOLDER / "homework" / "sample.toml"
