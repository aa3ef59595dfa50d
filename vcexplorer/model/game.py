"""The shattering game on the window's own plane. The user's scene waits untouched while it is played."""

import random
from dataclasses import replace

from PySide6.QtCore import QObject
from PySide6.QtGui import QUndoStack

from vcexplorer.classes.dimension import FoundDimension
from vcexplorer.core.errors import Refusal
from vcexplorer.core.words import plural, sentence
from vcexplorer.geometry.points import PointSet
from vcexplorer.lessons.tools import TOOLS
from vcexplorer.model.computed import Computed
from vcexplorer.model.focus import Focus
from vcexplorer.model.model import Model
from vcexplorer.scene.scene import Point, Scene
from vcexplorer.shattering.game.opponent import nastiest
from vcexplorer.shattering.game.rules import Game, new_game, why_no_game
from vcexplorer.shattering.game.script import Turn, opening, page
from vcexplorer.shattering.plain_sets import reach

_FLIP = "● is label 1, □ is 0. Click a point to flip its label."


class Match(QObject):
    """Any number of games, one after another. The model's `changed` tells of every move."""

    def __init__(self, model: Model) -> None:
        super().__init__(model)
        self.model, self.store = model, model.store
        self.game: Game | None = None
        self._coming = Computed[Game](model.jobs, "game", self._prepared, refusable=True)
        self._claim: float | None = None  # made, and waiting for its game
        self._answered = self._submitted = False  # the labels have been judged; the points are waiting to be
        self._history: QUndoStack | None = None
        self._laying = False  # the scene is changing by the game's own move
        scene = model.scene
        inputs = 2 if scene.inputs > 3 and 2 in scene.chosen_class.input_counts else scene.inputs
        self._class = scene.hypothesis_class, inputs
        model.playback.close()
        self.restart()
        self.store.veto, model.reworded = self._veto, self._reworded
        self.store.changed.connect(self._edited)
        model.changed.connect(self._follow)
        model.announce()

    def end(self) -> None:
        """Stop playing, and bring back the user's own scene."""
        self._coming.clear()
        self.store.veto = self.model.reworded = None
        self.store.changed.disconnect(self._edited)
        self.model.changed.disconnect(self._follow)
        self.store.go_home()
        self.model.announce()
        for spent in filter(None, (self._history, self)):
            spent.deleteLater()

    # What is shown

    @property
    def can_claim(self) -> bool:
        scene = self.model.scene
        return not self.game and self._claim is None and not why_no_game(scene.chosen_class, scene.inputs)

    @property
    def _revealed(self) -> bool:
        """Whether nothing is left to hide, so that the player may look through every labelling."""
        game = self.game
        return bool(
            game and (game.stage == "over" or (game.stage == "refute" and game.round.outcome == "lost"))
        )

    @property
    def page(self) -> Turn:
        scene = self.model.scene
        if self._claim is not None or self._submitted:
            waiting = "I am choosing a labelling." if self.game else "I am working out my moves."
            return Turn("One moment…", [("", waiting)], {"restart": "Change my claim"})
        if self.game:
            return page(self.game, len(scene.points), self._answered)
        known = None
        if why_no_game(scene.chosen_class, scene.inputs) and self.model.dimension.ready:
            vc = self.model.dimension.found or scene.chosen_class.capacity(scene.inputs).vc
            known = FoundDimension(vc.lower, vc.upper, vc.lower_reason, vc.upper_reason)
        return opening(scene.chosen_class, scene.inputs, known)

    def _reworded(self, focus: Focus) -> Focus:
        """The plane gives a verdict only once the player has committed to one."""
        game, verdict = self.game, self.model.live.verdict
        if not game:
            note = "The game begins when you make a claim." if self.can_claim else ""
            return Focus(focus.mask, "The shattering game", note)
        if self._revealed:
            return focus
        if game.stage == "place":
            hint = "Click to add a point; drag to move it; right-click to remove it."
            return focus if focus.editable else Focus(focus.mask, "I will choose the labels", hint)
        if self._answered and verdict:
            reason = verdict.reason and replace(verdict.reason, advice="")
            hint = "" if game.round.outcome else _FLIP
            return Focus(focus.mask, verdict.status.title(), hint, verdict.status, verdict.witness, reason)
        return focus if focus.editable else replace(focus, hint=_FLIP)

    # The player's moves

    def claim(self, number: float) -> None:
        self._claim = number
        self.model.announce()

    def move(self, id: str) -> None:
        """One of the page's moves."""
        game = self.game
        if id == "restart" or not game:
            self.restart()
        elif id == "submit":
            self._submitted = True
        elif id == "accuse":
            self._answered = True
            game.accuse(self.model.scene.mask)
            self._lay_out()
        elif id == "give_up":
            game.give_up()
            self._answered = True
            self._lay_out()
        else:
            {"stuck": game.ask_for_points, "again": game.place_again, "next": game.go_on}[id]()
            self._answered = False
            self._lay_out(lend=id == "stuck")
        self.model.announce()

    def restart(self) -> None:
        self._coming.clear()
        self.game, self._claim, self._answered, self._submitted = None, None, False, False
        self._show(self._empty())

    # The board

    def _empty(self) -> Scene:
        scene = Scene(hypothesis_class=self._class[0]).replace(inputs=self._class[1])
        half = 1.25 * reach(scene.chosen_class)
        return scene.update("view", box=(-half, -half, half, half)) if scene.inputs < 3 else scene

    def _with(self, points: PointSet, mask: int = 0) -> Scene:
        return self._empty().with_points(map(Point.at, points.coordinates)).with_labels(mask)

    def _lay_out(self, *, lend: bool = False) -> None:
        """Put on the plane what the game's stage calls for."""
        game, scene = self.game, self.model.scene
        assert game
        if game.stage == "place":
            scene = self._with(game.example.points) if lend and game.example else scene.with_labels(0)
            scene = scene.trying(False)
        elif game.stage == "realise":
            scene = scene.with_labels(game.round.mask)
            self._offer(game, scene)
        elif game.stage == "refute":
            scene = self._with(game.round.analysis.points, game.round.mask)
        elif best := game.shattered or game.example:
            scene = self._with(best.points, nastiest(best, game.seed)[0])
        else:
            scene = scene.trying(False)
        self._show(scene)

    def _show(self, scene: Scene) -> None:
        """Each position has a history of its own, so that Undo cannot take back the program's move."""
        before, self._history = self._history, self.store.new_history()
        stage, revealed = self.game.stage if self.game else "", self._revealed
        playable = not why_no_game(scene.chosen_class, scene.inputs)
        panels = ("plane", "explanation", *(["gallery"] if revealed else [])) if playable else ()
        controls = {"": ("class",), "over": ("class",), "refute": ("attempt",)}.get(stage, ())
        scene = scene.update("view", hidden=not revealed, panels=panels, controls=controls)
        self._laying = True
        off = {"workspaces"} if revealed else TOOLS.keys() - {"mistakes"}
        self.model.tools.switch_off(frozenset(off), scene, "The game")
        self.store.visit(scene, self._history)
        self._laying = False
        if before:
            before.deleteLater()

    def _veto(self, new: Scene) -> str:
        game, old = self.game, self.model.scene
        if new.hypothesis_class != old.hypothesis_class or new.same_work(old):
            return ""
        why = ""
        if not game:
            why = "" if new.inputs != old.inputs or not self.can_claim else "Make a claim first, on the left."
        elif self._revealed:
            pass
        elif new.inputs != old.inputs or new.fit != old.fit:
            why = "That must wait until this game is over."
        elif game.stage == "place":
            if len(new.points) > game.size:
                why = f"You need only {plural(game.size, 'point')}. Drag one, or right-click to remove it."
        elif new.point_set != old.point_set:
            why = "The points stay where they are during a round."
        elif new.mask != old.mask and game.stage == "realise":
            why = "The labels are my choice. Move your hypothesis to fit them."
        elif new.mask != old.mask and game.round.outcome:
            why = "This round is over. Go on with the button on the left."
        elif game.stage == "realise" and not new.shatter.attempt:
            why = "You need your own hypothesis for this round."
        if why:
            self.model.changed.emit()  # a button that was pressed springs back
        return why

    def _edited(self, before: Scene, now: Scene) -> None:
        if self._laying or not self.store.visiting:
            return
        if (now.hypothesis_class, now.inputs) != self._class:
            self._class = now.hypothesis_class, now.inputs
            self.restart()
        elif not (game := self.game) or now.same_work(before):
            return
        elif game.stage == "realise":
            self._offer(game, now)
        elif game.stage == "refute" and not game.round.outcome:
            self._answered = False
        self.model.announce()

    def _offer(self, game: Game, scene: Scene) -> None:
        if scene.shatter.attempt and not scene.objection():
            game.offer(scene.own_hypothesis())

    def _follow(self) -> None:
        """Carry on with a move that was waiting for the engine."""
        scene, live = self.model.scene, self.model.live
        if self._claim is not None and self.model.dimension.ready:
            asked = scene.chosen_class, scene.inputs, self._claim
            seed = random.randrange(1 << 30)
            if self._coming.follow(asked, lambda: new_game(*asked, seed), "Preparing the game"):
                self._prepared()
        elif self._submitted and self.game and (live.analysis or live.problem or live.stopped):
            self._submitted = False
            if live.analysis:
                self._challenge(self.game)
            else:
                self.model.notice.emit(sentence(live.problem or "move a point, and try again"))
            self.model.announce()

    def _challenge(self, game: Game) -> None:
        assert self.model.live.analysis
        scene = self.model.scene.trying(True)
        try:
            game.place(self.model.live.analysis, scene.own_hypothesis().labelling(scene.point_set))
        except Refusal as refusal:
            self.model.notice.emit(sentence(str(refusal)))
        else:
            self._show(scene.with_labels(game.round.mask))

    def _prepared(self) -> None:
        if self._coming.running:
            return
        self.game, error, self._claim = self._coming.value, self._coming.error, None
        self._coming.clear()
        if error:
            self.model.notice.emit(sentence(f"That claim cannot be played: {error}"))
        elif self.game:
            self._lay_out()
        self.model.announce()
