"""The game's page: the score, what the program says, and a button for each move."""

import math
from functools import partial
from html import escape

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLabel, QPushButton, QSizePolicy, QWidget

from vcexplorer.model.game import Match
from vcexplorer.shattering.game.rules import MOST_CLAIMED
from vcexplorer.shattering.game.script import Turn, scoreboard
from vcexplorer.shattering.game.write_up import dimension_text
from vcexplorer.ui.theme import look
from vcexplorer.ui.widgets.controls import button, coloured, label
from vcexplorer.ui.widgets.layouts import column, holding
from vcexplorer.ui.widgets.text import Line, Prose

_MARKS = {"won": ("✓", "green"), "shown": ("✗", "muted"), "lost": ("✗", "purple"), "": ("○", "blue")}
_GIVING_UP = ("stuck", "give_up")  # never the button that is urged


class GamePage(QWidget):
    def __init__(self, match: Match) -> None:
        super().__init__()
        self.match = match
        self.claimed, self.headline = label(role="small", wrap=True), Line("verdict")
        self.score = QLabel(textFormat=Qt.TextFormat.RichText)
        self.text = Prose("The game")
        self.text.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.text.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.question = label(role="title", wrap=True)
        self.claims = {
            claim: _wide(button("∞" if claim == math.inf else str(claim), partial(match.claim, claim)))
            for claim in (*range(MOST_CLAIMED + 1), math.inf)
        }
        self.claims[math.inf].setToolTip("There is no limit: sets of every size are shattered")
        grid = QGridLayout()
        grid.setSpacing(4)
        for place, (claim, each) in enumerate(self.claims.items()):
            each.setAccessibleName(f"Claim that it is {dimension_text(claim)}")
            grid.addWidget(each, *divmod(place, 7))
        self._asking = holding(column(self.question, grid, spacing=6))
        self.buttons: dict[str, QPushButton] = {}
        self._moves = column(spacing=5)
        parts = self.claimed, self.score, self.headline, (self.text, 1000), self._asking, self._moves
        self.text.document().documentLayout().documentSizeChanged.connect(self._fit_text)
        self.setLayout(layout := column(*parts, None, spacing=6))
        layout.setContentsMargins(0, 0, 10, 0)
        self._shown: tuple[Turn, str] | None = None
        match.model.changed.connect(self.refresh)
        look.changed.connect(self.refresh)
        self.refresh()

    def _fit_text(self) -> None:
        """The buttons come straight after the text, which scrolls only if it must."""
        self.text.setMaximumHeight(math.ceil(self.text.document().size().height()) + look.px(12))

    def retire(self) -> None:
        self.match.model.changed.disconnect(self.refresh)
        look.changed.disconnect(self.refresh)
        self.match.end()

    def refresh(self) -> None:
        page, game = self.match.page, self.match.game
        self.claimed.setVisible(bool(game))
        self.score.setVisible(bool(game))
        if game:
            subject = f"the {game.chosen.dimension_title} of {game.chosen.name_for(game.inputs)}"
            self.claimed.setText(f"You claim that {subject} is {dimension_text(game.claim)}.")
            self.score.setText("&nbsp; &nbsp; &nbsp;".join(_half(*half) for half in scoreboard(game)))
        self._asking.setVisible(bool(page.question))
        self.question.setText(page.question)
        self.headline.show_text(answer=page.headline, tone=page.tone)
        html = "".join(
            (f'<p style="margin: 0 0 2px 0; font-weight: 600">{escape(heading)}</p>' if heading else "")
            + f'<p style="margin: 0 0 {look.px(9)}px 0">{escape(text)}</p>'
            for heading, text in page.paragraphs
            if text
        )
        html = f'<body style="font-size: {look.font("title").pixelSize()}px">{html}</body>'
        if (page, html) != self._shown:
            self._shown = page, html
            self.text.setHtml(html)
            self._fit_text()
            self._offer(page)

    def _offer(self, page: Turn) -> None:
        by_keyboard = any(each.hasFocus() for each in (*self.buttons.values(), *self.claims.values()))
        for each in self.buttons.values():
            each.hide()
            each.deleteLater()
        self.buttons = {}
        for id, words in page.moves.items():
            urged = not self.buttons and id not in _GIVING_UP
            self.buttons[id] = _wide(
                button(words, partial(self.match.move, id), kind="primary" if urged else "")
            )
            self._moves.addWidget(self.buttons[id])
        if by_keyboard and self.buttons:
            next(iter(self.buttons.values())).setFocus()


def _wide(each: QPushButton) -> QPushButton:
    each.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
    return each


def _half(name: str, outcomes: list[str]) -> str:
    """A half's claim, with a mark for each of its rounds."""
    marks = (coloured(*_MARKS[outcome]) for outcome in outcomes)
    return f"<b>{name}</b> {''.join(marks)}"
