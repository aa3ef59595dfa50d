"""Tasks that put lines in order. A reply is the lines themselves, so it outlives any reshuffling."""

from collections.abc import Iterable
from random import Random

from vcexplorer.lessons.lesson import Task


def as_reply(lines: Iterable[str]) -> str:
    return "\n".join(" ".join(line.split()) for line in lines)


def positions(task: Task, reply: str) -> list[int] | None:
    """Where each line of a reply stands in the task's own list, or None if they are not the same lines."""
    own, given = as_reply(task.order or task.lines).split("\n"), reply.split("\n")
    return [own.index(line) for line in given] if sorted(given) == sorted(own) else None


def jumbled(count: int, random: Random) -> list[int]:
    """Any order but the right one."""
    while (order := random.sample(range(count), count)) == sorted(order):
        pass
    return order


def first_shown(task: Task) -> list[int]:
    """The order in which the learner finds the lines. A students' copy has them shuffled already."""
    if task.lines:
        return list(range(len(task.lines)))
    return jumbled(len(task.order), Random(as_reply(task.order)))
