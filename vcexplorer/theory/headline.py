"""The answer to a question in a sentence or two."""

import math
from collections.abc import Collection

from vcexplorer.core.numbers import large, rounded
from vcexplorer.core.words import plural
from vcexplorer.theory.catalogue.fat import is_fat_exact, pseudo_dimension
from vcexplorer.theory.functions import FAMILIES
from vcexplorer.theory.question import Answer, Question, bracket_text

_NEEDS = {
    "n": "manages with fewer than",
    "delta": "can promise a chance below",
    "epsilon": "can promise less than",
}


def _short(answer: Answer) -> str:
    return answer.text(figures=3 if isinstance(answer.value, float) else 6)


def headline(question: Question, plotted: Collection[str] = ()) -> tuple[str, str]:
    """The answer itself, which deserves large type, and the rest of what there is to say.

    It comes from the textbook's bound, unless the user has taken that off the plot and left another.
    """
    if question.setting.id == "vc":
        vc = question.problem.capacity.vc
        reasons = " ".join(dict.fromkeys(filter(None, [vc.lower_reason, vc.upper_reason])))
        return _between("VC dimension", vc.lower, vc.upper), f". {reasons}"
    if question.setting.kind != "sample":
        return _bracket(question)
    beats_guessing = question.ask == "epsilon" or question.problem.epsilon < 0.5
    if not question.setting.real and question.problem.vc_lower == math.inf and beats_guessing:
        why = " (the VC dimension is infinite, so any sample can mislead)."
        return "No number of examples is enough", why
    if question.setting.id == "consistent" and question.problem.train_error:
        rate = rounded(question.problem.train_error)
        return "This question is about a perfect fit", f", and the training error is {rate}."
    lead, rest = _sufficient(question, plotted)
    if needed := question.best("lower"):
        rest += f" On the worst distribution, no learner {_NEEDS[question.ask]} {_short(needed)}."
    return lead, rest


def in_short(question: Question) -> str:
    """The question as a heading."""
    quantity = question.setting.quantity
    return {
        "n": f"How many examples keep the {quantity} within ε?",
        "epsilon": f"What {quantity} can n examples guarantee?",
        "delta": f"How likely is the {quantity} to exceed ε?",
    }.get(question.unknown, question.setting.title)


def goal(question: Question) -> str:
    """What the question asks, in full."""
    meaning = question.setting.meaning
    if question.setting.kind != "sample":
        return f"Bounds on {meaning}."
    return f"{question.setting.assumes} ε bounds {meaning}, except with probability δ.".lstrip()


def class_summary(question: Question) -> str:
    """What the bounds know of the class."""
    problem = question.problem
    if question.setting.real:
        facts = [FAMILIES[problem.functions.family].about]
        if (pseudo := float(pseudo_dimension(problem))) < math.inf:
            facts.append(f"Pdim at most {rounded(pseudo, 'upper', 3, 1e10)}")
        return ". ".join(facts) + "."
    capacity, facts = problem.capacity, [bracket_text(problem.capacity.vc)]
    if capacity.architecture:
        facts.append(f"{plural(problem.net.weights, 'weight')} in {plural(problem.net.units, 'unit')}")
    if capacity.size:
        facts.append(f"at most {large(capacity.size)} functions" if capacity.size > 1 else "one function")
    return "; ".join(facts) + "."


def _general_first(question: Question) -> list[Answer]:
    """The guarantees that say something, with those for a single learner last."""
    return sorted(question.useful("upper"), key=lambda answer: bool(answer.bound.only_for))


def textbook_bound(question: Question) -> Answer:
    """The first guarantee that is not tied to one learner, or else the best. There must be a guarantee."""
    general = (each for each in question.useful("upper") if not each.bound.only_for)
    found = next(general, None) or question.best("upper")
    assert found
    return found


def _sufficient(question: Question, plotted: Collection[str]) -> tuple[str, str]:
    best, quantity = question.best("upper"), question.setting.quantity
    examples = plural(int(question.problem.n), "example")
    if best is None:
        return _nothing(question, examples)
    textbook = textbook_bound(question)
    if textbook.bound.default and textbook.bound.id not in plotted:
        textbook = next((each for each in _general_first(question) if each.bound.id in plotted), textbook)
    credit = textbook.bound.name + (f", for {textbook.only_for}" if textbook.only_for else "")
    if best.value != textbook.value:
        only = f", for {best.only_for}" if best.only_for else ""
        credit += f"; the tightest bound here says {_short(best)}{only}"
    if question.ask == "n":
        verb = "example is" if textbook.value == 1 else "examples are"
        return f"{_short(textbook)} {verb} enough", f" ({credit})."
    if question.ask == "delta":
        event = f"the {quantity} exceeds {rounded(float(question.problem.epsilon))}"
        return f"With {examples}, the chance that {event} is at most {_short(textbook)}", f" ({credit})."
    return f"With {examples} the {quantity} is at most {_short(textbook)}", f" ({credit})."


def _nothing(question: Question, examples: str) -> tuple[str, str]:
    if question.ask == "n":
        reasons = [answer.why_not for answer in question.answers.values() if answer.bound.default]
        return "No bound here gives a sample size", f". {max(reasons, key=reasons.count)}"
    first = question.first_promises.best("upper")
    when = f" The first to fall below 1 does so by {_short(first)} examples." if first else ""
    return f"With {examples} no bound here promises anything", f".{when}"


def _between(quantity: str, lower: float, upper: float) -> str:
    low, high = rounded(lower, "lower"), "infinite" if upper == math.inf else rounded(upper, "upper")
    if lower == upper:
        return f"The {quantity} is {high}"
    if upper == math.inf:
        return f"The {quantity} is at least {low}"
    return f"The {quantity} is between {low} and {high}" if lower else f"The {quantity} is at most {high}"


def _bracket(question: Question) -> tuple[str, str]:
    lower, upper = question.best("lower"), question.best("upper")
    if upper is None or upper.value is None:
        return "No bound here applies", ". The table says what each one needs."
    problem, setting = question.problem, question.setting
    exact = setting.kind == "dimension" and is_fat_exact(problem) and problem.margin <= 0.5
    lead = _between(setting.quantity, upper.value if exact else (lower and lower.value) or 0, upper.value)
    return lead, f" ({upper.bound.name}: {upper.bound.source})."
