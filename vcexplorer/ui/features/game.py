"""The ways into the shattering game. Nothing of the game is loaded until one is used."""

from functools import partial

from vcexplorer.ui.features.lessons import lessons_of
from vcexplorer.ui.window import MainWindow


def play(window: MainWindow) -> None:
    from vcexplorer.model.game import Match
    from vcexplorer.ui.game.page import GamePage

    room, pages = lessons_of(window).room, list[GamePage]()

    def make() -> GamePage:
        pages.append(GamePage(Match(window.model)))
        return pages[0]

    if isinstance(room.guest, GamePage):
        room.show_page("step")
    else:
        room.host(make, "Game", lambda: pages[0].retire())


def install(window: MainWindow) -> None:
    window.model.game_asked.connect(partial(play, window))
    window.menus.add("Lessons", "Play the shattering &game", window.model.game_asked.emit, group=0)
