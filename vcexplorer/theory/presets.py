"""Capacities of classes known only by a number or two."""

import math
from typing import Any, Literal, TypeAlias

import numpy as np

from vcexplorer.theory.capacity import Bracket, Capacity, Program, Signs
from vcexplorer.theory.logcounts import LN2, log_exponential
from vcexplorer.theory.networks import bracketed
from vcexplorer.theory.problem import UNKNOWN

Preset: TypeAlias = Literal["size", "conjunctions", "binary-weights", "bit-weights"]
# The name of each finite class, and the arguments of `finite_capacity` that describe it.
PRESETS: dict[Preset, tuple[str, tuple[str, ...]]] = {
    "size": ("Any class of size |H|", ("hypotheses",)),
    "conjunctions": ("Conjunctions", ("inputs",)),
    "binary-weights": ("Perceptron, 0/1 weights", ("inputs",)),
    "bit-weights": ("Perceptron, b-bit weights", ("inputs", "bits")),
}


def bare_capacity(vc: Any) -> Capacity:
    """A plot against the VC dimension gives an array."""
    return Capacity(Bracket.of(vc, "As given."))


def sized_capacity(size: int) -> Capacity:
    """Any class of `size` different functions."""
    bracket = Bracket(
        min(size - 1, 1),
        size.bit_length() - 1,
        "Two different functions shatter a point.",
        "Shattering n points takes 2ⁿ functions.",
    )
    return Capacity(bracket, size=size)


def finite_capacity(preset: Preset, hypotheses: int, inputs: int, bits: int) -> Capacity:
    if preset == "size":
        return sized_capacity(hypotheses)
    if preset == "conjunctions":
        # Each variable is present, negated or absent; and one conjunction is always false.
        vc = Bracket.of(max(inputs, 2), "Natschläger and Schmitt 1996.")
        return Capacity(vc, size=3**inputs + 1, conjunction_variables=inputs)
    size = (inputs + 1) << inputs if preset == "binary-weights" else 1 << bits * (inputs + 1)
    vc = Bracket(inputs, inputs + 1, "The d unit vectors are shattered.", "It is a class of perceptrons.")
    return sized_capacity(size).refined(vc)


def program_capacity(program: Program) -> Capacity:
    return bracketed(Capacity(UNKNOWN, program=program))


def signs_capacity(signs: Signs) -> Capacity:
    def log_growth(n: np.ndarray) -> np.ndarray:
        """Anthony and Bartlett 1999, Theorem 8.3."""
        enough = np.maximum(n, math.ceil(signs.parameters / signs.polynomials))
        return LN2 + log_exponential(2 * enough, signs.parameters, signs.polynomials * signs.degree)

    return bracketed(Capacity(UNKNOWN, log_upper_growth=log_growth, signs=signs))
