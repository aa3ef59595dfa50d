"""One fair coin, and then the luckiest of many: Hoeffding's inequality and the union bound."""

import math
from dataclasses import replace

import numpy as np

from vcexplorer.core.charts import Axis, Band, Bars, Chart, Panel, Rule, Series
from vcexplorer.core.jobs import Job, done
from vcexplorer.core.numbers import brief, grouped, percent
from vcexplorer.core.parameters import Number
from vcexplorer.core.words import plural
from vcexplorer.experiments import plots
from vcexplorer.experiments.draws import Draws
from vcexplorer.experiments.experiment import Curves, Experiment, Learner, Measures, Setup
from vcexplorer.experiments.figures import Trial
from vcexplorer.experiments.parameters import DELTA, EPSILON
from vcexplorer.experiments.tally import Tallies
from vcexplorer.theory.logcounts import LN2, log_choose

BAND_DELTA = replace(DELTA, measured=True, about="The chance of falling outside the band is at most δ")
_BITS = 52  # the tosses that one random number holds
_OTHERS_DRAWN = 7
_SIZES = (10, 20, 30, 50, 70, 100, 150, 200, 250, 300, 400, 500, 600)


def half_width(n: int | np.ndarray, delta: float, coins: int = 1) -> np.ndarray:
    """The ε at which Hoeffding's bound (1963), added up over the coins, equals δ."""
    return np.sqrt(np.log(2 * coins / delta) / (2 * n))


def _at_most(n: int) -> np.ndarray:
    """The chance of at most 0, 1, …, n heads in n tosses."""
    return np.exp(log_choose(n, np.arange(n + 1)) - n * LN2).cumsum().clip(0, 1)


def straying(n: int, epsilon: float, coins: int) -> float:
    """The exact chance that some coin's share of heads is ε or more away from ½."""
    one = min(2 * _at_most(n)[math.floor(round(n * (0.5 - epsilon), 9))], 1)
    return 1.0 if one == 1 else -math.expm1(coins * math.log1p(-one))


def fewest_heads(n: int, coins: int) -> np.ndarray:
    """The exact chance that the luckiest coin shows 0, 1, …, n heads."""
    return -np.diff((1 - _at_most(n)) ** coins, prepend=1)


def _words(draws: Draws, coins: int) -> list[np.ndarray]:
    """Whole numbers, as runs × coins, whose bits are the tosses."""
    return [
        (draws.per_run(coins, start) * 2.0**_BITS).astype(np.uint64)
        & np.uint64(2 ** min(draws.n - start, _BITS) - 1)
        for start in range(0, draws.n, _BITS)
    ]


class Coins(Experiment):
    id = "coins"
    title = "One coin, then the best of many"
    about = "Think of a coin as a hypothesis and a head as a mistake. The luckiest coin has the fewest heads."
    place, first_course = (0, 0), True
    learners = (Learner("luckiest", "The luckiest coin", _SIZES, 1000),)
    settings = (
        Number("coins", "Coins M", default=1, low=1, high=10_000, about="How many are tossed", log=True),
    )
    n, examples, delta = 100, "tosses", BAND_DELTA
    epsilon = replace(EPSILON, default=0.1, about="A coin strays if its share of heads is ε or more from ½")
    measure, measure_name, judged = "least_share", "least share of heads", "largest_gap"

    def trials(self, setup: Setup, draws: Draws) -> Job[Measures]:
        n, coins = draws.n, setup["coins"]
        counts = np.array([np.bitwise_count(word) for word in _words(draws, coins)])
        heads = counts.sum(axis=0, dtype=np.int16)
        fewest, most = heads.min(axis=1), heads.max(axis=1)
        gap = np.abs(fewest / n - 0.5)
        return done(
            {
                "least_share": fewest / n,
                "first_share": heads[:, 0] / n,
                "largest_gap": np.maximum(gap, most / n - 0.5),
                "no_heads": fewest == 0,
                "outside_band": gap > half_width(n, setup["delta"]),
                "outside_union_band": gap > half_width(n, setup["delta"], coins),
                "_luckiest": heads.argmin(axis=1),
                "_fewest": fewest[:, None] == np.arange(n + 1),
            }
        )

    def trial(self, setup: Setup) -> Job[Trial]:
        run = yield from self.trials(setup, setup.shown)
        n, coins, luckiest = setup.n, setup["coins"], int(run["_luckiest"][0])
        drawn = [luckiest, *(coin for coin in range(min(coins, _OTHERS_DRAWN)) if coin != luckiest)]
        words = _words(setup.shown, coins)
        tosses = np.hstack([word[0, drawn, None].astype(int) >> np.arange(_BITS) & 1 for word in words])
        kept = np.unique(np.linspace(0, n - 1, 300).round().astype(int))
        so_far = kept + 1
        shares = tosses.cumsum(axis=1)[:, kept] / so_far
        one, union = (half_width(so_far, setup["delta"], count).clip(0, 0.5) for count in (1, coins))
        series = [Series("the coin", so_far, shares[0], marker="disc" if n <= 30 else "none")]
        heads = f"{plural(round(run['least_share'][0] * n), 'head')} in {grouped(n)}"
        bands = "outside_band", "outside_union_band"
        side, wider_side = ("outside" if run[band][0] else "inside" for band in bands)
        if coins == 1:
            caption = (
                f"This fair coin shows {heads}, {side} the band where at least {percent(1 - setup['delta'])} "
                "of coins end up. With more coins, the picture follows the luckiest."
            )
        else:
            others = plots.several(f"{len(drawn) - 1} of the others", so_far, shares[1:], "control")
            wider = plots.several(
                f"band for {grouped(coins)} coins", so_far, [0.5 - union, 0.5 + union], "gold"
            )
            luckiest_coin = replace(series[0], name="luckiest coin", colour="orange")
            series = [replace(others, stroke="dotted"), replace(wider, stroke="dashed"), luckiest_coin]
            caption = (
                f"The luckiest of {grouped(coins)} fair coins shows {heads}. It ends {side} the band for "
                f"one coin, and {wider_side} the wider band for all."
            )
        chart = Chart(
            Axis("tosses so far", limits=(0, 1.02 * n), whole=True),
            Axis("share of heads", limits=(-0.02, 1.02)),
            series,
            [Band("Hoeffding’s band for one coin", so_far, 0.5 - one, 0.5 + one)],
        )
        return Trial(chart, caption)

    def cards(self, setup: Setup, curves: Curves, chosen: Tallies) -> list[Panel]:
        coins, epsilon, sizes = setup["coins"], setup["epsilon"], plots.size_grid(setup)
        measured = plots.failures("measured", curves.get("luckiest", {}), "largest_gap", epsilon)
        exact = [straying(n, epsilon, coins) for n in setup.sizes]
        bound = np.minimum(2 * coins * np.exp(-2 * epsilon**2 * sizes), 1)
        name = "Hoeffding’s bound, 2·exp(−2ε²n)" if coins == 1 else "union bound, 2M·exp(−2ε²n)"
        series = [
            Series("exact", setup.sizes, exact, "ink"),
            replace(measured, stroke="none"),
            Series(name, sizes, bound, "gold", "dashed"),
        ]
        note = f"A coin strays if its share of heads is ε = {brief(epsilon)} or more away from ½. " + (
            "More tosses make that rare."
            if coins == 1
            else f"Among {grouped(coins)} coins, the chance is at most {grouped(coins)} times that for one."
        )
        title = "How often the coin strays" if coins == 1 else "How often some coin strays"
        strays = plots.against_size(setup, title, "chance of straying", series, note=note)
        return [strays, _ends(setup, chosen)]

    def work(self, setup: Setup, n: int) -> int:
        return setup["coins"] * (2 + n // _BITS) + n // 4 + 20


def _ends(setup: Setup, chosen: Tallies) -> Panel:
    """Where the luckiest coin ended in every run, beside the exact chances."""
    n, coins, delta = setup.n, setup["coins"], setup["delta"]
    title = f"Where the {'coin' if coins == 1 else 'luckiest coin'} ends, at n = {grouped(n)}"
    x = Axis("share of heads", limits=(-0.6 / n, 1 + 0.6 / n))
    if not chosen:
        return Panel(title, Chart(x, Axis("chance"), message=plots.WAITING))
    exact, outside = fewest_heads(n, coins), chosen["outside_band"]
    heads = np.flatnonzero((exact > 1e-5) | (chosen["_fewest"].total > 0))
    heads = np.arange(heads[0], heads[-1] + 1)
    bars = Bars("measured", (np.append(heads, heads[-1] + 1) - 0.5) / n, chosen["_fewest"].mean[heads])
    width = float(half_width(n, delta))
    edges = [Rule("band’s edge", at, colour="blue") for at in (0.5 - width, 0.5 + width) if 0 < at < 1]
    share = percent(float(outside.mean))
    note = f"Of {plural(outside.runs, 'run')}, {share} ended outside the band for one coin"
    if coins == 1:
        note += f". Hoeffding allows a chance of δ = {percent(delta)}."
    else:
        note += f", and {percent(float(chosen['outside_union_band'].mean))} outside the wider band."
    y = Axis("chance", limits=(0, 1.25 * max(exact.max(), np.max(bars.heights))))
    curve = Series("exact", heads / n, exact[heads], "ink", marker="disc" if n <= 30 else "none")
    return Panel(title, Chart(x, y, [curve], bars=[bars], rules=edges), note, "least_share")


EXPERIMENTS = [Coins()]
