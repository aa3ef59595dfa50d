"""The end of a game: the two halves of the proof, and what the rounds themselves did not prove."""

import math

from vcexplorer.classes.dimension import FoundDimension
from vcexplorer.core.numbers import grouped, said
from vcexplorer.core.words import listed, plural, point_name
from vcexplorer.shattering.game.rules import Game

# A heading, which may be empty, and the paragraph under it.
Paragraph = tuple[str, str]


def dimension_text(value: float) -> str:
    return "infinite" if value == math.inf else grouped(int(value))


def result(game: Game) -> str:
    """What is true of the claim."""
    lower, upper, title = game.lower, game.known.upper, game.chosen.dimension_title
    low, high = dimension_text(lower), dimension_text(upper)
    if lower == upper:
        truth = f"The {title} is {low}."
    elif upper == math.inf:
        truth = f"The {title} is at least {low}, and I know no more than that."
    else:
        truth = f"The {title} is from {low} to {high}, and I cannot prove more than that."
    rounds = [*game.first, *game.second]
    won = sum(each.outcome == "won" for each in rounds)
    played = sum(bool(each.outcome) for each in rounds)
    score = f" You won {won} of {plural(played, 'round')}" if played else ""
    lent = ", with my points in the first half" if game.lent else ""
    return f"{truth}{score}{lent}." if played else truth


def halves(known: FoundDimension, inputs: int, game: Game | None = None) -> list[Paragraph]:
    """The proof of what is true, whatever was claimed. It uses the game's own points where they will do."""
    lower, upper = game.lower if game else known.lower, known.upper
    if lower == math.inf:
        return [
            ("Sets of every size are shattered", known.lower_reason),
            ("There is no second half", "No number of points is too many, so there is no limit to prove."),
        ]
    some, shattered = known.lower_reason, game.shattered if game else None
    if shattered and len(shattered.points) == lower:
        places = (", ".join(map(said, place[:inputs])) for place in shattered.points.coordinates)
        form = "{} = {}" if inputs == 1 else "{} = ({})"
        named = listed(form.format(point_name(i), place) for i, place in enumerate(places))
        some = (
            f"Take {named}. Each of the {grouped(shattered.total)} labellings is given by some hypothesis, "
            "as I have checked exactly. So this set is shattered, and one such set is enough."
        )
        if game and game.chosen.family and lower == known.lower:
            some += f" Here is how a book would put it. {known.lower_reason}"
    first = (f"At least {dimension_text(lower)}: one set is shattered", some)
    if not lower:
        first = ("At least 0", "The empty set has only one labelling, so every class shatters it.")
    if upper == math.inf:
        return [first, ("No limit is known", "I have no argument that rules out larger sets.")]
    size = int(upper) + 1
    beyond = (
        f"So no set of {plural(size, 'point')} is shattered. "
        "Nor is a larger set, since every part of a shattered set is shattered too."
    )
    return [first, (f"Less than {grouped(size)}: every set fails", f"{known.upper_reason} {beyond}")]


def not_proved(game: Game) -> list[Paragraph]:
    """The gap between winning rounds and having a proof."""
    gaps = []
    if game.first and game.first[0].outcome:
        analysis, won = game.first[0].analysis, sum(each.outcome == "won" for each in game.first)
        if analysis.impossible:
            gaps.append("Your points failed, but one failed set says nothing about other sets of that size.")
        elif won < analysis.total:
            gaps.append(
                f"You produced {won or 'none'} of the {grouped(analysis.total)} labellings of your points "
                "by hand. A written proof must deal with all of them, though symmetry often shortens "
                "the list."
            )
        if analysis.shattered is None:
            gaps.append(
                f"I could not decide {plural(analysis.undecided, 'labelling')} of them, "
                "so they are not known to be shattered."
            )
        if game.claim == math.inf and analysis.shattered:
            gaps.append("One size is not every size: a proof needs a recipe that works for any number.")
    if failed := [each for each in game.second if each.outcome in ("won", "shown")]:
        gaps.append(
            f"In the second half {plural(len(failed), 'set')} failed ({'; '.join(r.name for r in failed)}). "
            "There are infinitely many other sets, and one shattered set would defeat the claim"
            + (", as it does here." if game.standing == "low" else ". Only an argument can cover them all.")
        )
    elif game.claim < math.inf and not game.cases:
        gaps.append("I could not decide any of the sets that I tried, so the second half had no rounds.")
    return [("" if at else "What the rounds do not prove", text) for at, text in enumerate(gaps)]
