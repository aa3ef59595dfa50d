"""Growth functions, and what Sauer's lemma (1972) says about them."""

from collections.abc import Callable
from itertools import count
from math import comb, isqrt
from random import Random

from vcexplorer.core.numbers import grouped
from vcexplorer.lessons.lesson import Choice, Task
from vcexplorer.lessons.practice.classes import BY_ORDER
from vcexplorer.lessons.practice.kinds import Exercise, ProblemKind, mixed, replies
from vcexplorer.theory.counts import sauer


def _sauer(random: Random) -> Exercise:
    dimension = random.randint(2, 4)
    n = random.randint(dimension + 4, 20)
    terms = [comb(n, size) for size in range(dimension + 1)]
    bound = sum(terms)
    mistakes = {
        2**n: f"That is every labelling. The class shatters no set of more than {dimension} points.",
        bound - 1: "You are one short. The sum begins with the empty subset, which counts 1.",
        terms[-1]: "That is only the last term. Add the subsets of every smaller size too.",
        bound - terms[-1]: f"You stopped a term early. The sum includes the subsets of size {dimension}.",
        n**dimension + 1: "That is a simpler bound that follows from the lemma. The sum itself is smaller.",
    }
    return Exercise(
        text=f"All that you know about a class is that its VC dimension is {dimension}.",
        task=Task(
            ask=f"By Sauer's lemma, at most how many labellings of {n} points can it realise?",
            answer=f"sauer({n}, {dimension})",
            hint=f"Count the subsets of the {n} points that have at most {dimension} members.",
            explain="Sauer's lemma allows as many labellings as there are subsets no larger than the VC "
            rf"dimension: $$\sum_{{i=0}}^{{{dimension}}} \binom{{{n}}}{{i}}$$ "
            f"That is {' + '.join(map(str, terms))} = {bound}, out of {grouped(2**n)} labellings in all.",
            wrong=replies(mistakes),
        ),
        claims=(f"sauer({n}, {dimension}) == {bound}",),
    )


def _growth_of_a_class(random: Random) -> Exercise:
    family, n = random.choice(BY_ORDER), random.randint(6, 30)
    formula, working = (text.format(n=n, more=n + 1, fewer=n - 1) for text in family.growth)
    mistakes = {
        2**n: "That is every labelling, and the class cannot shatter so many points.",
        f"reply == {formula} - 1 or reply == {formula} - 2": "You are just short. Did you count the "
        "labellings that make all points alike?",
        f"reply == sauer({n}, {family.dimension})": "That is Sauer's upper bound. This class realises fewer, "
        "so count them directly.",
    }
    return Exercise(
        text=f"{family.text} Its growth function Π(n) is the most labellings that it realises on n points.",
        task=Task(
            ask=f"What is Π({n})?",
            answer=formula,
            hint="Only the order of the points matters. Count the places where the label can change.",
            explain=f"{working} So Π({n}) = {{{{{formula}}}}}.",
            wrong=replies(mistakes),
        ),
    )


def _least_dimension(random: Random) -> Exercise:
    least, n = random.randint(2, 5), random.randint(10, 16)
    below, within = sauer(n, least - 1), sauer(n, least)
    seen = random.choice((below + 1, within, *(random.randint(below + 1, within) for _ in range(3))))
    sums = "\n".join(
        f"- VC dimension {h} allows at most {grouped(sauer(n, h))}." for h in range(1, least + 1)
    )
    mistakes = {
        seen.bit_length() - 1: "The logarithm of a count limits the size of a shattered subset from above. "
        "For a limit from below, use Sauer's sum.",
        least - 1: f"That allows at most {grouped(below)} labellings of {n} points, which is too few.",
        least + 1: f"A smaller VC dimension already leaves room for {grouped(seen)} labellings.",
    }
    return Exercise(
        text=f"A class realises {grouped(seen)} different labellings of one set of {n} points.",
        task=Task(
            ask="What is the least VC dimension that Sauer's lemma allows it to have?",
            answer=least,
            hint=f"Work out Sauer's bound on {n} points for VC dimension 1, then 2, and so on.",
            explain=f"On {n} points, Sauer's lemma gives these limits.\n\n{sums}\n\n"
            f"The first that leaves room for {grouped(seen)} labellings is VC dimension {least}.",
            wrong=replies(mistakes),
        ),
        claims=(f"sauer({n}, {least - 1}) < {seen} <= sauer({n}, {least})",),
    )


def _binomials(sizes: list[int]) -> str:
    return " + ".join({0: "1", 1: "n"}.get(size, rf"\binom{{n}}{{{size}}}") for size in sizes)


def _possible(random: Random) -> list[tuple[str, str]]:
    """Growth functions, each with a class that has it."""
    most, cap = random.randint(2, 3), random.randint(3, 9)
    return [
        ("n + 1", "rays"),
        ("2n", "rays that may point either way"),
        ("2^n", "convex sets in the plane"),
        ("n^2 - n + 2", "the perceptron in the plane"),
        (r"\binom{n+1}{2} + 1", "intervals"),
        (rf"\min(n + 1, {cap})", f"a class of just {cap} rays"),
        (_binomials([*range(most + 1)]), f"the hypotheses that give the label 1 to at most {most} points"),
    ]


def _impossible(random: Random) -> list[tuple[str, Callable[[int], int]]]:
    k = random.randint(2, 4)
    gapped = [*range(k), k + 1]
    return [
        (rf"2^{{\lfloor n/{k} \rfloor}}", lambda n: 2 ** (n // k)),
        (r"2^{\lfloor \sqrt{n} \rfloor}", lambda n: 2 ** isqrt(n)),
        (_binomials(gapped), lambda n: sum(comb(n, size) for size in gapped)),
        ("2^{n-1} + 1", lambda n: 2 ** (n - 1) + 1),
        (f"n^{k} + 1", lambda n: n**k + 1),
        (f"{k + 1}n - {k - 1}", lambda n: (k + 1) * n - k + 1),
        ("2^n - n + 1", lambda n: 2**n - n + 1),
    ]


def _objection(growth: Callable[[int], int]) -> str:
    """Why a function is no growth function, or "" if its first values show no reason."""
    first = next(n for n in count(1) if growth(n) != 2**n)
    if growth(first) > 2**first:
        return f"At n = {first} it gives {growth(first)}, but there are only {2**first} labellings in all."
    return next(
        (
            f"At n = {first} it gives {growth(first)}, which is less than {2**first}, so the VC dimension "
            f"would be {first - 1}. Sauer's lemma then allows at most {sauer(n, first - 1)} at n = {n}, "
            f"but the formula gives {growth(n)}."
            for n in range(first, 30)
            if growth(n) > sauer(n, first - 1)
        ),
        "",
    )


def _could_it_be(random: Random) -> Exercise:
    could = random.choice((True, False))
    good = [
        Choice(text=f"${formula}$", right=could, say=f"That is the growth function of {owner}.")
        for formula, owner in _possible(random)
    ]
    bad = [
        Choice(text=f"${formula}$", right=not could, say=why)
        for formula, growth in _impossible(random)
        if (why := _objection(growth))
    ]
    one, others = (good, bad) if could else (bad, good)
    right, wrong = random.choice(one), random.sample(others, 3)
    return Exercise(
        text="The growth function Π(n) of a class is the most labellings that it realises on n points.",
        task=Task(
            ask=f"Which one of these {'could' if could else 'could **not**'} be Π(n), for all n ≥ 1?",
            choices=mixed(random, right, *wrong),
            hint="Find the first n at which each falls below $2^n$. That fixes the VC dimension, and "
            "Sauer's lemma then limits every later value.",
            explain="Here are the others.\n\n" + "\n".join(f"- {each.text}: {each.say}" for each in wrong),
        ),
    )


KIND = [
    ProblemKind("growth-function", "growth", "Work out a growth function", _growth_of_a_class),
    ProblemKind("sauer-bound", "growth", "Sauer's bound", _sauer),
    ProblemKind("least-dimension", "growth", "Sauer's lemma backwards", _least_dimension),
    ProblemKind("possible-growth", "growth", "Could this be a growth function?", _could_it_be),
]
