"""Drawing strings of bits in as many blocks, and as large, as will fit."""

import math
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFont, QPainter, QPaintEvent

from vcexplorer.core.charts import BitRow, Bits
from vcexplorer.core.numbers import grouped
from vcexplorer.ui.theme import look
from vcexplorer.ui.widgets.drawing import CENTRED, SMOOTH, draw_cross, draw_markers, stamp, write_in
from vcexplorer.ui.widgets.layouts import Elastic

_LEGIBLE = 13
_SMALLEST = 5


class _Fit(NamedTuple):
    """Sizes in pixels. A block is `lead` for names, then the cells, then any labels."""

    legible: bool  # if not, a bit is only filled or empty
    cell: float
    wide: float
    lead: float
    width: float
    rows: int  # to a block
    blocks: int


class BitsView(Elastic):
    def __init__(self) -> None:
        super().__init__("Table of bits")
        self.bits = Bits((), ())

    def show_bits(self, bits: Bits) -> None:
        self.bits = bits
        rows = [f"{row.name} {row.bits}{' wrong' if row.wrong else ''}".strip() for row in bits.rows[:64]]
        self.setAccessibleDescription(", ".join(rows))
        self.update()

    def _fit(self) -> _Fit:
        bits = self.bits
        name = max(map(len, [*(row.name for row in bits.rows), *bits.weights]), default=0)
        digits = max((len(value) for values in bits.weights.values() for value in values), default=1)
        sizes = [(cell, True) for cell in range(look.px(40), _LEGIBLE - 1, -1)]
        for cell, legible in sizes + [(cell, False) for cell in range(look.px(20), _SMALLEST - 1, -1)]:
            wide = cell * (max(1, 0.4 * digits + 0.35) if legible else 1)
            lead = cell * (0.42 * name + 0.3) * bool(name and legible)
            width = lead + wide * len(bits.columns) + cell * (2.4 if name else 0.7)
            # A line is kept for the heading, or if that cannot be read, for the count of rows left out.
            room = int((self.height() - max(cell, look.px(17))) / cell) - len(bits.weights) * legible
            blocks = max(1, min(int(self.width() / width), math.ceil(len(bits.rows) / max(room, 1))))
            if width <= self.width() and room * blocks >= max(len(bits.rows), 1):
                break
        return _Fit(
            legible, cell, wide, lead, width, max(1, min(room, math.ceil(len(bits.rows) / blocks))), blocks
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        fit, rows = self._fit(), self.bits.rows
        font = QFont(look.font())
        font.setPixelSize(max(1, round(min(fit.cell * 0.85, 6 + fit.cell * 0.42))))
        with QPainter(self) as painter:
            painter.setFont(font)
            for block in range(fit.blocks):
                left = round((self.width() - fit.blocks * fit.width) / 2 + block * fit.width + fit.lead)
                self._paint_block(painter, fit, left, list(rows[block * fit.rows : (block + 1) * fit.rows]))
            if (more := len(rows) - fit.blocks * fit.rows) > 0:
                write_in(painter, "muted", "small")
                corner = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignBottom
                painter.drawText(self.rect(), corner, f"and {grouped(more)} more rows")

    def _paint_block(self, painter: QPainter, fit: _Fit, left: int, rows: list[BitRow]) -> None:
        bits, cell, legible = self.bits, fit.cell, fit.legible
        top, right = cell * legible + 1, left + fit.wide * len(bits.columns)
        font = painter.font()

        def write(y: float, name: str, texts: Sequence[str], colour: str) -> None:
            painter.setPen(look.colour("muted"))
            painter.drawText(QRectF(left - fit.lead, y, fit.lead, cell), CENTRED, name)
            painter.setPen(look.colour(colour))
            for index, text in enumerate(texts):
                painter.drawText(QRectF(left + index * fit.wide, y, fit.wide, cell), CENTRED, text)

        def draw_bit(on: bool, onto: QPainter, at: QPointF) -> None:
            box = QRectF(at.x() - fit.wide / 2, at.y() - cell / 2, fit.wide - 1, cell - 1)
            onto.fillRect(box, look.colour("blue") if on else look.colour("ink", 0.07))
            if legible:
                onto.setFont(font)
                onto.setPen(look.colour("card" if on else "muted"))
                onto.drawText(box, CENTRED, "01"[on])

        stamps = {
            bit: stamp(painter, ("bit", bit, legible), fit.wide, cell, partial(draw_bit, bit == "1"))
            for bit in "01"
        }
        if bits.column is not None:
            strip = QRectF(left + bits.column * fit.wide, 0, fit.wide - 1, top + cell * len(rows))
            painter.fillRect(strip, look.colour("gold", 0.25))
        if legible:
            write(0, "", bits.columns, "ink")
            for index, (name, values) in enumerate(bits.weights.items()):
                write(top + (fit.rows + index) * cell, name, values, "green")
        for index, row in enumerate(rows):
            y = top + index * cell
            for column, bit in enumerate(row.bits):
                stamps[bit](QPointF(left + (column + 0.5) * fit.wide, y + cell / 2))
            if legible and row.name:
                write(y, row.name, (), "ink")
            if row.label is not None:
                draw_markers(painter, [QPointF(right + 0.6 * cell, y + cell / 2)], row.label, cell * 0.3)
            if row.wrong:
                pen = look.pen("purple", min(3, cell / 7) / look.scale)
                draw_cross(painter, QPointF(right + 1.5 * cell, y + cell / 2), cell * 0.24, pen)
        painter.setRenderHint(SMOOTH)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.setPen(look.pen("orange", min(3, cell / 7) / look.scale))
        for index in (index for index, row in enumerate(rows) if row.lit):
            painter.drawRect(QRectF(left - 0.5, top + index * cell - 0.5, right - left, cell))
