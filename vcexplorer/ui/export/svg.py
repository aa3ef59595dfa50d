"""Making Qt's SVG look the same in every viewer."""

import re

# Where the viewer lacks Inter: these are no wider, so no label runs into the next.
_FALLBACK = ", Helvetica, Arial, sans-serif"


def portable(drawing: bytes) -> bytes:
    text = drawing.decode()
    for _ in range(2):
        # Qt opens a group at every change of pen or clip, whether or not it then draws.
        text = re.sub(r"<g [^>]*>\s*</g>\s*", "", text)
    # Qt gives the size in millimetres, and a slide wants the pixels of the view box.
    size = r'<svg width="[^"]*" height="[^"]*"(?=\s+viewBox="0 0 (\d+) (\d+)")'
    text = re.sub(size, r'<svg width="\1" height="\2"', text, count=1)
    return re.sub(r'(<(?:g|text) [^>]*font-family="[^"]*)', rf"\1{_FALLBACK}", text).encode()
