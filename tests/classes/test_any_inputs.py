"""Points with 1 to 10 inputs, against linear programs, brute force and published counts."""

import math
import random
from functools import cache
from itertools import combinations, product

import numpy as np
import pytest
from scipy.optimize import linprog

import vcexplorer
from vcexplorer.classes.registry import parse_class
from vcexplorer.core.errors import Refusal
from vcexplorer.core.jobs import finish
from vcexplorer.core.polygons import Box
from vcexplorer.shattering.measures import richness
from vcexplorer.shattering.placement import shade_plane
from vcexplorer.shattering.search import find_shattered


def cube(bits):
    return list(product((0, 1), repeat=bits))


def sample(size, inputs, spread, seed=0):
    """A small spread gives coincident points and many in one hyperplane."""
    rng = random.Random(f"{size} {inputs} {spread} {seed}")
    return tuple(tuple(rng.randint(-spread, spread) for _ in range(inputs)) for _ in range(size))


@cache
def by_linear_programs(points, name):
    """The masks for which some w has w·features ≥ level at the 1s, and less at the 0s."""
    x = np.array(points, dtype=float)
    features = x if name == "homogeneous" else np.column_stack([x, np.ones(len(x))])
    level, found = (x * x).sum(axis=1) * (name == "disc"), set()
    for mask in range(1 << len(x)):
        sign = np.array([-1 if mask >> i & 1 else 1 for i in range(len(x))])
        limits = [(None, None)] * features.shape[1] + [(None, 1)]
        rows = np.column_stack([sign[:, None] * features, sign > 0])
        best = linprog([0] * features.shape[1] + [-1], rows, sign * level, bounds=limits)
        found |= {mask} if best.status == 0 and -best.fun > 1e-7 else set()
    return found


def mask_where(flags):
    return sum(bool(flag) << i for i, flag in enumerate(flags))


def by_brute_force(points, name):
    x, everything = np.array(points), (1 << len(points)) - 1
    if name == "stump":
        halves = {mask_where(axis >= value) for axis in x.T for value in axis}
        return halves | {everything ^ half for half in halves}
    boxes = {0}
    for mask in range(1, everything + 1):
        ones = x[[i for i in range(len(x)) if mask >> i & 1]]
        boxes.add(mask_where(((ones.min(axis=0) <= x) & (x <= ones.max(axis=0))).all(axis=1)))
    return boxes


def by_every_gate(cuts, size, units):
    """Every choice of cuts under every output unit with small whole weights of either sign."""
    inputs = np.array(cube(units))
    weights = product(range(-2, 3), repeat=units)
    gates = {tuple(inputs @ w >= b) for w in weights for b in range(-6, 8)}
    assert len(gates) == {2: 14, 3: 104}[units]
    # A gate can complement any input, so only the cuts without the last point are needed.
    half, everything = np.array([cut for cut in cuts if not cut >> size - 1]), (1 << size) - 1
    chosen = half[np.array(list(combinations(range(len(half)), units)))].T
    cells = [np.bitwise_and.reduce(chosen ^ everything * (1 - bits[:, None])) for bits in inputs]
    found = np.zeros(everything + 1, dtype=bool)
    for gate in gates:
        found[sum((cell for cell, on in zip(cells, gate, strict=True) if on), 0 * chosen[0])] = True
    return set(np.flatnonzero(found).tolist()) | set(cuts)


def realised(points, name):
    return set(vcexplorer.shatter(points, name).labellings.masks("realised").tolist())


def check_verdicts(points, name, masks=None):
    """Witnesses give their labels; obstructions are minimal, and their dependencies add up."""
    result = vcexplorer.shatter(points, name)
    possible = result.labellings.masks("realised")
    for mask in range(result.total) if masks is None else masks:
        verdict = result.verdict([mask >> i & 1 for i in range(len(points))])
        assert verdict.text and verdict.to_json()
        if verdict.witness:
            assert mask_where(verdict.witness.predict(points)) == mask
        elif reason := verdict.reason:
            subset = sum(1 << i for i in reason.points)
            assert ((possible ^ mask) & subset).all()
            assert not any(((possible ^ mask) & (subset ^ 1 << i)).all() for i in reason.points)
            if reason.weights:
                pairs = list(zip(reason.points, reason.weights, strict=True))
                assert all((weight > 0) == mask >> i & 1 for i, weight in pairs)
                assert not any(sum(w * points[i][axis] for i, w in pairs) for axis in range(len(points[0])))
                assert name == "homogeneous" or sum(reason.weights) == 0


SETS = [sample(5, 1, 2), sample(6, 2, 1), sample(6, 3, 1), sample(6, 3, 9), sample(7, 4, 1)]
SETS += [tuple((x, y, x + y, 1, 0, 0, 2 * x, 3, -y, 0) for x, y in sample(6, 2, 2))]
SETS += [((1, 0, 0), (-1, 0, 0), (0, 0, 0), (0, 2, 1), (0, -4, -2), (1, 1, 1))]


@pytest.mark.parametrize("points", SETS)
@pytest.mark.parametrize("name", ["perceptron", "homogeneous", "disc", "rectangle", "stump"])
def test_verdicts_agree_with_an_oracle(points, name):
    oracle = by_brute_force if name in ("rectangle", "stump") else by_linear_programs
    assert realised(points, name) == oracle(points, name)
    check_verdicts(points, name)
    assert len(realised(points, name)) <= parse_class(name).capacity(len(points[0])).growth(len(points))[1]


CURVE = tuple((t, t * t, 0) for t in range(10))


@pytest.mark.parametrize("points", [sample(7, 1, 4), tuple(cube(3)), sample(10, 3, 1), CURVE, SETS[5]])
@pytest.mark.parametrize("units", [2, 3])
def test_nets_agree_with_every_choice_of_cuts_and_gate(points, units):
    name = f"net:{units}"
    assert realised(points, name) == by_every_gate(realised(points, "perceptron"), len(points), units)
    check_verdicts(points, name, random.Random(0).choices(range(1 << len(points)), k=60))


def test_a_net_in_space_gives_a_flat_set_what_it_does_in_the_plane():
    flat = sample(13, 2, 4)
    tilted = [(x, y, 2 * x - y + 1) for x, y in flat]
    assert realised(tilted, "net:3") == realised(flat, "net:3")
    check_verdicts(tilted, "net:3", sorted(realised(flat, "net:3"))[::37])
    four = vcexplorer.shatter(tilted, "net:4").labellings
    assert realised(flat, "net:3") <= realised(tilted, "net:4") <= realised(flat, "net:4")
    assert not set(four.masks("impossible").tolist()) & realised(flat, "net:4")
    check_verdicts(tilted, "net:4", four.masks("realised")[::97].tolist())


@pytest.mark.parametrize("bits", [1, 2, 3])
def test_the_growth_of_conjunctions_holds_the_best_set_of_corners_and_is_exact_on_the_cube(bits):
    capacity, corners = parse_class("conjunction").capacity(bits), list(product((0, 1), repeat=bits))
    terms = list(product(((), (0,), (1,), (0, 1)), repeat=bits))  # the values that each bit may have
    for n in range(1, len(corners) + 1):
        most = max(
            len({tuple(all(map(tuple.__contains__, term, point)) for point in some) for term in terms})
            for some in combinations(corners, n)
        )
        assert capacity.growth(n)[0] <= most <= capacity.growth(n)[1]
    assert capacity.growth(2**bits) == (most, most)


def test_published_counts():
    assert [vcexplorer.shatter(cube(bits)).realised for bits in (1, 2, 3, 4)] == [4, 14, 104, 1882]
    assert set(range(256)) - realised(cube(3), "net:2") == {0b01101001, 0b10010110}
    for size, inputs in [(10, 3), (12, 5), (14, 10)]:
        points = sample(size, inputs, 10**6)
        cover = 2 * sum(math.comb(size - 1, i) for i in range(inputs + 1))
        assert vcexplorer.shatter(points).realised == cover
        assert vcexplorer.shatter(points, "disc").realised == sum(
            math.comb(size, i) for i in range(inputs + 2)
        )


@pytest.mark.parametrize("inputs", [1, 3, 10])
def test_dimensions_are_met_by_the_usual_sets(inputs):
    axes = np.eye(inputs, dtype=int).tolist()
    simplex, cross = [[0] * inputs, *axes], [*axes, *(-np.array(axes)).tolist()]
    for name, points in {
        "perceptron": simplex,
        "disc": simplex,
        "homogeneous": axes,
        "rectangle": cross,
    }.items():
        vc = parse_class(name).capacity(inputs).vc
        assert vc.lower == vc.upper == len(points) and vcexplorer.shatter(points, name).shattered
    around = vcexplorer.shatter([*axes, [-1] * inputs], "homogeneous")
    assert parse_class("homogeneous").capacity(inputs).growth(inputs + 1) == (around.realised,) * 2


@pytest.mark.parametrize("name", ["perceptron", "homogeneous", "disc", "rectangle", "net:2"])
def test_margins_too_thin_for_floats(name):
    big = 10**30
    points = [(big, 0, 0), (0, big, 0), (big, big, 1), (0, 0, 0), (big // 2, big // 2, 1), (1, 1, 0)]
    check_verdicts(points, name)


def test_a_dependency_checks_by_hand():
    reason = (
        vcexplorer.shatter([(0, 0, 0), (3, 0, 0), (0, 3, 0), (1, 1, -1), (1, 1, "0.5")])
        .verdict("00011")
        .reason
    )
    assert reason.text.startswith("D + 2E = A + B + C: both sides come to (3, 3, 0), and the weights")
    assert "the segment DE passes through the triangle ABC" in reason.text
    assert (reason.weights, reason.hulls) == ((-1, -1, -1, 1, 2), [[3, 4], [0, 1, 2]])
    long = vcexplorer.shatter([(0,), (1,), ("0.3333333",)]).verdict("001").reason
    assert long.text.startswith("C = 0.6667A + 0.3333B, with the numbers rounded here: both sides come to")
    assert long.weights == (-6666667, -3333333, 10**7)
    majority = vcexplorer.shatter(cube(3)).verdict([sum(corner) > 1 for corner in cube(3)]).witness
    assert majority.to_json() == {"weights": [2, 2, 2, -3]}


@pytest.mark.parametrize("name", ["perceptron", "homogeneous", "rectangle", "stump"])
def test_learners_play_in_space(name):
    result, chosen = vcexplorer.shatter(sample(5, 4, 5), name), parse_class(name)
    for verdict in result.verdicts():
        steps = list(chosen.steps(result.points, verdict.mask))
        assert all(step.witness.labelling(result.points) ^ verdict.mask == step.mistakes for step in steps)
        assert steps[-1].mistakes or verdict.status == "realised"
    assert not list(chosen.steps(result.points, result.points.everything))[-1].mistakes


def test_refusals_name_the_limit_and_the_remedy():
    with pytest.raises(Refusal, match=r"takes 2 inputs, and these points have 3; .*perceptron, net"):
        vcexplorer.shatter(cube(3), "polygon:3")
    with pytest.raises(Refusal, match="a ball is 20 points with 3 inputs, and there are 21"):
        vcexplorer.shatter(sample(21, 3, 9), "disc")
    with pytest.raises(Refusal, match="2 hidden units is 16 points"):
        vcexplorer.shatter(sample(17, 3, 9), "net:2")
    with pytest.raises(Refusal, match="from 1 to 10 coordinates, not 11"):
        vcexplorer.shatter(sample(3, 11, 9))
    with pytest.raises(Refusal, match="takes 3 inputs, and these points have 2"):
        vcexplorer.shatter(cube(3), "stump").verdict("00001111").witness.predict(cube(2))


def test_a_data_frame_with_labels_is_refused():
    class Frame(list):
        columns = ("x", "y", "z")

    frame = Frame(cube(3))
    assert vcexplorer.shatter(frame).realised == 104
    for frame.columns in (["x", "y", "Label"], ["x1", "x2", "y"]):
        with pytest.raises(Refusal, match=f"the column '{frame.columns[-1]}' holds labels"):
            vcexplorer.shatter(frame)


@pytest.mark.parametrize("points", [cube(1), cube(2), cube(3), [*cube(5)[3::5], cube(5)[8]]])
def test_conjunctions_and_parities_agree_with_their_truth_tables(points):
    x, bits = np.array(points), len(points[0])
    tests = np.array(list(product((0, 1, -1), repeat=bits)))
    conjunctions = {0, *(mask_where(((x == test) | (test < 0)).all(axis=1)) for test in tests)}
    parities = {mask_where(x @ chosen % 2) for chosen in cube(bits)}
    for name, masks in {"conjunction": conjunctions, "parity": parities}.items():
        assert realised(points, name) == masks
        check_verdicts(points, name)
        labels = random.Random(0).choices((0, 1), k=12 * len(points))
        fewest = min(sum(mask >> i % len(x) & 1 != label for i, label in enumerate(labels)) for mask in masks)
        fit = vcexplorer.fit(points * 12, labels, name)
        assert (fit.errors, fit.optimal) == (fewest, True)
        with pytest.raises(Refusal, match=r"only 0s and 1s, and B has the coordinate 0\.5"):
            vcexplorer.shatter([(0, 1), (0.5, 1)], name)


@pytest.mark.parametrize("name", ["perceptron", "homogeneous", "rectangle", "disc", "conjunction", "parity"])
@pytest.mark.parametrize("inputs", [1, 4])
def test_the_dimension_and_the_largest_shattered_subset_follow_the_inputs(name, inputs):
    found = vcexplorer.dimension(name, dim=inputs)
    result = vcexplorer.shatter(found.points, name)
    assert (result.points.inputs, result.shattered) == (inputs, True)
    assert len(finish(richness(result)).subset) == found.lower == found.upper


def test_the_search_and_the_shading_refuse_to_leave_the_plane():
    points, chosen = vcexplorer.shatter(cube(3)).points, parse_class("perceptron")
    for job in (find_shattered(points, chosen, 0, 1), shade_plane(points, 0, chosen, Box(0, 0, 1, 1))):
        with pytest.raises(Refusal, match="about the plane, and these have 3 inputs"):
            finish(job)
