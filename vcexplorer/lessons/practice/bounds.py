"""Sample sizes, error bars and the union bound. A problem states the formula that it needs."""

from math import ceil, exp, log, log2, log10, sqrt
from random import Random

from vcexplorer.core.numbers import grouped, rounded
from vcexplorer.lessons.lesson import Task
from vcexplorer.lessons.practice.kinds import Exercise, ProblemKind, on_paper, replies
from vcexplorer.theory.bounds import BOUNDS
from vcexplorer.theory.counts import sauer

_NATURAL = "The formula has ln, the natural logarithm. Check which logarithm you used."
_CONFIDENCE = "δ is the chance of failure, which is 1 minus the confidence."
_TYPING = "You may type arithmetic as your answer, such as ceil(20*ln(100)) or sqrt(2/50)."


def _finite_class(random: Random) -> tuple[int, str, str]:
    """Its size, a sentence that describes it, and the working for its size."""
    size, inputs = random.choice((50, 200, 1000, 5000, 10**5, 10**6)), random.randint(4, 20)
    weights, bits = random.randint(3, 6), random.choice((4, 8))
    return random.choice(
        (
            (size, f"A class H has {grouped(size)} hypotheses.", ""),
            (
                3**inputs,
                f"A hypothesis of H says, for each of {inputs} bits, that it must be 0, that it must be 1, "
                "or that it does not matter.",
                f"Each bit has three choices, so $|H| = 3^{{{inputs}}}$. ",
            ),
            (
                2 ** (weights * bits),
                f"A hypothesis of H is stored as {weights} weights of {bits} bits each. Count each setting "
                "of the bits as one hypothesis.",
                f"There are {weights * bits} bits, so $|H| = 2^{{{weights * bits}}}$. ",
            ),
        )
    )


def _stated(id: str) -> str:
    return f"\n\n$${BOUNDS[id].formula}$$\n\n"


def _sample_size(random: Random) -> Exercise:
    epsilon, delta = random.choice((0.02, 0.04, 0.05, 0.1, 0.2)), random.choice((0.01, 0.02, 0.05, 0.1))
    id = random.choice(("finite-consistent", "finite-consistent", "finite-erm", "ab-consistent"))
    size, about, counting = _finite_class(random)
    given: dict[str, object] = {"setting": "consistent", "source": "finite", "hypotheses": size}
    promise = "Some hypothesis has no error, and the learner returns one that fits the sample. Its true error"
    if id == "finite-consistent":
        factor, inside = 1 / epsilon, log(size / delta)
        mistakes = {factor * log(size / (1 - delta)): _CONFIDENCE}
    elif id == "finite-erm":
        given["setting"], factor, inside = "excess", 2 / epsilon**2, log(2 * size / delta)
        promise = "The learner picks the least training error. The excess of its true error over H's best"
        mistakes = {2 / epsilon * inside: "Here ε is squared."}
    else:
        h = (inputs := random.randint(2, 12)) + 1
        given = {"setting": "consistent", "source": "vc", "vc": h}
        about = f"H is the perceptron with {inputs} inputs and a bias."
        counting = f"Its VC dimension is {h}. "
        factor, inside = 4 / epsilon, h * log2(12 / epsilon) + log2(2 / delta)
        mistakes = {
            factor * inside * log(2): "These logarithms are to base 2. You can type them as log2.",
            factor * (inside - log2(12 / epsilon)): "The bias adds one to the VC dimension.",
        }
    value = factor * inside
    if id != "ab-consistent":
        mistakes |= {value * log10(exp(1)): _NATURAL, value * log2(exp(1)): _NATURAL}
    mistakes = {ceil(value) - 1: "Round up: that n falls just short.", **mistakes}
    mistakes[value] = "You are close. Keep more figures in the logarithm, and then round up."
    return Exercise(
        text=f"{about} {promise} is at most ε, with probability at least 1 − δ, if{_stated(id)}",
        scene=on_paper(bounds=given | {"epsilon": epsilon, "delta": delta}),
        task=Task(
            ask=f"What is the least whole n that this accepts, for ε = {epsilon} with "
            f"{round(100 - 100 * delta)}% confidence?",
            answer=f"bound('{id}')",
            hint=f"{_CONFIDENCE} {_TYPING}",
            explain=f"{counting}The confidence gives δ = {delta}. The factor in front is {rounded(factor)}, "
            f"and the rest comes to {rounded(inside)}. Their product is {rounded(value, figures=8)}. A "
            f"sample size is rounded up, so n = {grouped(ceil(value))}.",
            wrong=replies(mistakes),
        ),
        claims=(f"bound('{id}') == {ceil(value)}",),
    )


def _error_bar(random: Random) -> Exercise:
    delta, id = random.choice((0.01, 0.02, 0.05, 0.1)), random.choice(("hoeffding", "hoeffding", "vc"))
    if id == "hoeffding":
        n = 100 * random.randint(4, 60)
        size, about, counting = _finite_class(random)
        about += f" The learner chooses one after seeing n = {grouped(n)} examples."
        mistakes = {sqrt(log(2 / delta) / (2 * n)): "That is the bar for one hypothesis fixed in advance."}
        if random.random() < 0.35:
            trap = sqrt(log(2 * size / delta) / (2 * n))
            about = f"One hypothesis was chosen from {grouped(size)}, and then tested on n = {grouped(n)} "
            about += "new examples."
            size, counting = 1, "The test examples played no part in the choice, so |H| = 1. "
            mistakes = {trap: "The choice was made before the test examples were seen, so |H| is 1 here."}
        given: dict[str, object] = {"source": "finite", "hypotheses": size}
        inside, factor = log(2 * size / delta), 1 / (2 * n)
    else:
        n, rays = 1000 * random.randint(2, 60), random.choice((True, False))
        growth, h = ("n + 1", 1) if rays else (r"1 + n + \binom{n}{2}", 2)
        about = f"A class with $\\Pi(n) = {growth}$ is trained on n = {grouped(n)} examples."
        counting = f"The growth function is taken at 2n, where it is {grouped(sauer(2 * n, h))}. "
        given = {"source": "vc", "vc": h, "growth": "sauer"}
        inside, factor = log(4 * sauer(2 * n, h) / delta), 8 / n
        mistakes = {sqrt(factor * log(4 * sauer(n, h) / delta)): "Take the growth function at 2n, not at n."}
    value = sqrt(factor * inside)
    mistakes |= {value**2: "You have left out the square root."}
    mistakes |= {value * sqrt(base(exp(1))): _NATURAL for base in (log10, log2)}
    return Exercise(
        text=f"{about} With probability at least 1 − δ, the true error is within ε of the error on those "
        f"examples, where{_stated(id)}",
        scene=on_paper(bounds=given | {"setting": "gap", "ask": "epsilon", "n": n, "delta": delta}),
        task=Task(
            ask=f"What is the error bar ε, with {round(100 - 100 * delta)}% confidence?",
            answer=f"bound('{id}')",
            figures=3,
            hint=f"{_CONFIDENCE} {_TYPING}",
            explain=f"{counting}With δ = {delta}, the logarithm is {rounded(inside, figures=5)}. The number "
            f"under the root is {rounded(value**2, figures=5)}, so ε ≈ {rounded(value, figures=4)}.",
            wrong=replies(mistakes),
        ),
        claims=(f"abs(bound('{id}') / {value:.12f} - 1) < 1e-8",),
    )


def _lucky(random: Random) -> Exercise:
    tosses, error = random.randint(7, 12), random.choice((0.3, 0.4, 0.5))
    one = (1 - error) ** tosses
    many = random.choice([many for many in (10, 20, 50, 100, 200, 500, 1000, 2000) if 0.1 < many * one < 2.5])
    mistakes = {
        one: "That is the chance for one given hypothesis. Any of them may be the lucky one.",
        many * one: "That is the union bound. It counts twice the cases in which two are perfect.",
        (1 - one) ** many: "That is the chance that none of them is perfect.",
    }
    return Exercise(
        text=f"Each of {many} hypotheses is wrong on a random example with probability {error}. Suppose "
        f"that all their mistakes are independent, like tosses of {many} different coins.",
        task=Task(
            ask=f"What is the chance that at least one of them makes no mistake on {tosses} examples?",
            answer=f"1 - (1 - (1 - {error})^{tosses})^{many}",
            figures=3,
            hint="First find the chance that one given hypothesis is perfect, and then that none is.",
            explain=f"One given hypothesis is perfect with probability "
            f"$p = {rounded(1 - error)}^{{{tosses}}}$, which is {rounded(one, figures=4)}. "
            f"None is perfect with probability $(1 - p)^{{{many}}}$, so "
            f"the answer is 1 minus that: {rounded(1 - (1 - one) ** many, figures=4)}. The union bound "
            f"needs no independence, and gives at most {many}p = {rounded(many * one, figures=4)}.",
            wrong=replies(mistakes),
        ),
    )


KIND = [
    ProblemKind("lucky-hypothesis", "bounds", "The chance of a lucky fit", _lucky),
    ProblemKind("sample-size", "bounds", "How many examples?", _sample_size),
    ProblemKind("error-bar", "bounds", "How wide is the error bar?", _error_bar),
]
