"""What the program says at each moment of a game, and the moves that the player then has."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from vcexplorer.classes.dimension import FoundDimension
from vcexplorer.classes.protocol import HypothesisClass
from vcexplorer.core.numbers import grouped
from vcexplorer.core.words import listed, plural, point_names
from vcexplorer.geometry.points import members
from vcexplorer.shattering.game.rules import TRIES, Game, Round, why_no_game
from vcexplorer.shattering.game.write_up import Paragraph, dimension_text, halves, not_proved, result

_WHY = "The marked points are the trouble, and the reason is written under the picture."


class Turn(NamedTuple):
    headline: str
    paragraphs: Sequence[Paragraph]
    moves: Mapping[str, str]  # each button's words by its id, with the likeliest first
    tone: str = "open"
    question: str = ""  # if there is one, the answer is a claim


def opening(chosen: HypothesisClass, inputs: int, known: FoundDimension | None) -> Turn:
    """`known` is wanted only for a class that has no game, which gets its proof straight away."""
    title, other = chosen.dimension_title, "To play with another class, choose it in the list at the top."
    if why := why_no_game(chosen, inputs):
        proof = halves(known, inputs) if known else []
        return Turn("This class has no game", [("", why), ("", other), *proof], {})
    where = {1: "on a line", 2: "in the plane", 3: "in space"}[1 if chosen.inputs == 1 else inputs]
    paragraphs = [
        (
            "",
            "A class shatters some points if it can give them every labelling with 0s and 1s. "
            f"Its {title} is the most points that it can shatter. Claim a number h, and defend it twice.",
        ),
        ("At least h", "You place h points. I choose their labels, and you must produce those labels."),
        ("Less than h + 1", "I place h + 1 points. You must find labels that the class cannot produce."),
        ("", other),
    ]
    question = f"What is the {title} of {chosen.name_for(inputs)} {where}?"
    return Turn("Make a claim", paragraphs, {}, question=question)


def page(game: Game, placed: int, answered: bool) -> Turn:
    """`answered` says that the labelling on the board is the one that the player last named."""
    if game.stage == "place":
        return _placing(game, placed)
    if game.stage == "realise":
        return _realising(game, game.round)
    return _refuting(game, game.round, answered) if game.stage == "refute" else _ending(game)


def _labels(now: Round) -> str:
    groups = (1, members(now.mask)), (0, members(now.analysis.points.everything ^ now.mask))
    return listed(f"label {label} to {point_names(group)}" for label, group in groups if group)


def _onward(game: Game) -> dict[str, str]:
    if game.index + 1 < len(game.first if game.stage == "realise" else game.second):
        return {"next": "Next round"}
    return {"next": "On to the second half" if game.stage == "realise" and game.cases else "See the proof"}


def _placing(game: Game, placed: int) -> Turn:
    points = plural(game.size, "point")
    how = "Click to add a point, and drag to move it. I will then choose the labels, as nastily as I can."
    paragraphs = [("", f"Put {points} where you think that the class can give every labelling."), ("", how)]
    if game.claim == math.inf:
        paragraphs.insert(0, ("", f"You say that no number is too many, so I choose one: {game.size}."))
    if game.lent:
        paragraphs.append(("", "I have lent you a set that is shattered. Can you see why it works?"))
    ready = {"submit": "These are my points"} if placed == game.size else {}
    headline = f"Place {points}" if not placed else f"Place {game.size - placed} more"
    headline = "Happy with these points?" if ready else headline
    return Turn(headline, paragraphs, ready | {"stuck": "I am stuck", "restart": "Change my claim"})


def _realising(game: Game, now: Round) -> Turn:
    if not now.outcome:
        how = (
            "A hypothesis is one member of the class. Move yours until each ● is in the blue region "
            "and each □ is outside it. A cross marks each point that is still wrong."
        )
        warning = "Beware: if your points have an impossible labelling, I have chosen it."
        paragraphs = [("", f"Give {_labels(now)}."), ("", how), ("", "" if game.index else warning)]
        return Turn("Produce my labelling", paragraphs, {"give_up": "I cannot do it"})
    if now.outcome == "lost":
        lesson = (
            "So these points are not shattered. That does not yet defeat your claim, which needs only one "
            "good set. Either other points do better, or no set of this size is shattered."
        )
        moves = {"again": "Move my points", "restart": "Change my claim", "next": "See the proof"}
        return Turn("Nobody could do it", [("", _WHY), ("", lesson)], moves, "impossible")
    said = (
        f"Your hypothesis gave {_labels(now)}."
        if now.outcome == "won"
        else "The picture now shows a hypothesis that gives these labels."
    )
    paragraphs = [("", said)]
    if game.index + 1 == len(game.first) and now.analysis.shattered:
        rest = f"I have checked all {grouped(now.analysis.total)} labellings, and your points are shattered."
        proved = f"So the {game.chosen.dimension_title} is at least {game.size}."
        paragraphs.append(("The first half holds", f"{rest} {proved}"))
    elif game.index + 1 == len(game.first):
        unsure = f"I cannot decide {plural(now.analysis.undecided, 'other labelling')} of your points."
        paragraphs.append(("The first half stays open", f"{unsure} That counts for neither of us."))
    if now.outcome == "won":
        return Turn("You did it", paragraphs, _onward(game), "realised")
    return Turn("It could be done", paragraphs, _onward(game))


def _refuting(game: Game, now: Round, answered: bool) -> Turn:
    size = len(now.analysis.points)
    if now.outcome == "lost":
        lesson = (
            f"The class gives my points all {grouped(now.analysis.total)} labellings, so there was none to "
            f"find. One shattered set is enough: the {game.chosen.dimension_title} is at least {size}, "
            "however many other sets fail. The small pictures show how each labelling is produced."
        )
        moves = {"restart": "Make a higher claim", "next": "See the proof"}
        return Turn("My points are shattered", [("", lesson)], moves, "impossible")
    if now.outcome:
        found = [("", f"No hypothesis gives {_labels(now)}."), ("", _WHY)]
        if now.outcome == "won":
            return Turn("You found one", found, _onward(game), "realised")
        return Turn("There was one", found, _onward(game))
    left = min(TRIES, now.analysis.total) - len(now.misses)
    tries = f"You have {left} {'try' if left == 1 else 'tries'}{' left' if now.misses else ''}."
    give_up = {"give_up": "I cannot find one"}
    if answered and now.verdict.status == "realised":
        said = (
            f"The picture shows a hypothesis that gives those labels. Click a point to change them. {tries}"
        )
        return Turn("I can produce that one", [("", said)], give_up, "impossible")
    if answered:
        said = "I found neither a hypothesis nor a proof that there is none. It costs no try: choose another."
        return Turn("I cannot decide that one", [("", said)], give_up, "undecided")
    paragraphs = [
        ("", f"I have placed {plural(size, 'point')}. The case to deal with is “{now.name}”."),
        ("", f"Click points to flip their labels, until no hypothesis could give them. {tries}"),
        ("", "To test a labelling first, press Try it myself. That costs no try."),
    ]
    return Turn("Find an impossible labelling", paragraphs, {"accuse": "This one is impossible"} | give_up)


def _ending(game: Game) -> Turn:
    headline, tone = {
        "right": ("Your claim is right", "realised"),
        "low": ("Your claim is too low", "impossible"),
        "high": ("Your claim is too high", "impossible"),
        "open": ("Your claim is not settled", "undecided"),
    }[game.standing]
    proof = halves(game.known, 1 if game.chosen.inputs == 1 else game.inputs, game)
    return Turn(headline, [("", result(game)), *proof, *not_proved(game)], {"restart": "Play again"}, tone)


def scoreboard(game: Game) -> list[tuple[str, list[str]]]:
    """Each half's claim, and the outcome of its rounds so far. Rounds to come would give the answer away."""
    shown = [("At least " + dimension_text(game.size), "realise", game.first)]
    if game.claim < math.inf:
        shown.append((f"Less than {game.size + 1}", "refute", game.second))
    return [
        (
            name,
            [each.outcome for each in rounds if each.outcome or (game.stage == stage and each is game.round)],
        )
        for name, stage, rounds in shown
    ]
