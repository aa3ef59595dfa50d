"""Writes the notices of the work by others that Qt includes, which its wheels do not carry.

    python packaging/qt_notices.py FOLDER... > resources/licences/Qt-notices.txt

Each FOLDER holds the unpacked source of a Qt module that is bundled (qtbase, qtsvg or qtwayland), where files
named qt_attribution.json describe that work. If two folders describe the same part, the later one counts.
"""

import json
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

BUNDLED = ("qtcore", "qtgui", "qtwidgets", "qtsvg", "qtdbus", "qtnetwork", "qtwaylandcompositor")
OPENING = """\
Qt includes the work by others that is listed here. Each group of parts is
followed by its licence. Not every part is present on every system.

Portions of this software are copyright The FreeType Project
(www.freetype.org). This software is based in part on the work of the
Independent JPEG Group."""


def listed(part: dict[str, Any], *keys: str) -> list[str]:
    """A field may be missing, or hold one text or several."""
    values = (part.get(key, []) for key in keys)
    return [text for value in values for text in ([value] if isinstance(value, str) else value)]


def notices(source: Path) -> Iterator[tuple[str, str, str]]:
    """The id, the credit and the licence's text for each part."""
    for path in sorted(source.glob("src/**/qt_attribution.json")):
        parts = json.loads(path.read_bytes(), strict=False)
        for part in parts if isinstance(parts, list) else [parts]:
            if part["QDocModule"] not in BUNDLED or part["Id"].startswith("android"):
                continue
            holders = listed(part, "Copyright") or [(path.parent / part["CopyrightFile"]).read_text("utf-8")]
            own = [path.parent / name for name in listed(part, "LicenseFile", "LicenseFiles")]
            standard = [source / "LICENSES" / f"{name}.txt" for name in part["LicenseId"].split()[::2]]
            licence = "\n\n".join(file.read_text("utf-8").strip() for file in own or standard)
            yield part["Id"], "\n".join([f"{part['Name']} ({part['License']})", *holders]).strip(), licence


def main(sources: list[Path]) -> None:
    parts = {key: (credit, licence) for source in sources for key, credit, licence in notices(source)}
    credits_by_licence = defaultdict(list)
    for credit, licence in parts.values():
        credits_by_licence[licence].append(credit)
    groups = ("\n\n".join([*credits, licence]) for licence, credits in credits_by_licence.items())
    print(f"\n\n{'=' * 78}\n\n".join([OPENING, *groups]))


if __name__ == "__main__":
    main([Path(folder) for folder in sys.argv[1:]])
