"""How many simulated cheats and honest pairs are flagged: python -m tests.benchmarks.collusion

Hard's values are too slow to play every pair's matches afresh. So each line-up of styles plays a
pool of matches, and a pair is 30 different ones drawn from it. Such draws estimate the rate without
bias but overlap, so an interval counts only the pairs that the pool could fill without overlap.
"""

import argparse
import time
from collections import Counter, defaultdict
from math import sqrt
from pathlib import Path
from random import Random
from statistics import median
from typing import NamedTuple

from pisti_integrity.collusion.rules.detectors import FEWEST_MATCHES, WINDOW, Conduct
from pisti_integrity.collusion.rules.suspicions import KINDS, evidence_of
from tests.benchmarks import _collusion_pools as pools

MATCHES = 30
DRAWS = 100
# Matches against others that each of a pair has played before.
HISTORIES = (30, 0)


class Result(NamedTuple):
    # For each draw, the match after which it was first flagged, or None.
    flagged_after: list
    kinds: Counter
    disjoint_pairs: float

    @property
    def rate(self):
        return sum(map(bool, self.flagged_after)) / len(self.flagged_after)


def interval(rate, count):
    """Wilson's, at 95%."""
    z2 = 1.96**2
    half = sqrt(z2 * rate * (1 - rate) / count + z2**2 / (4 * count**2))
    middle, scale = rate + z2 / (2 * count), 1 + z2 / count
    low, high = max(middle - half, 0) / scale, (middle + half) / scale
    return f"{rate:7.2%} ({low:.1%} to {high:.1%}, n={count:.0f})"


def first_flag(one, other):
    for played in range(FEWEST_MATCHES, MATCHES + 1):
        so_far = [Conduct(player.together[:played], player.elsewhere) for player in (one, other)]
        if kinds := [kind for kind in KINDS if evidence_of(kind, *so_far)]:
            return played, kinds
    return None, []


class Trial:
    def __init__(self, seed, scale, cache):
        self.random = Random(seed)
        self.matches = {pool: pools.simulate(pool, seed, scale, cache) for pool in pools.POOLS}
        self.honest_sittings = defaultdict(list)
        for pool in (*pools.HONEST_TEKLI, *pools.HONEST_ESLI):
            for seat, style in enumerate(pool.styles[: pool.valued]):
                sittings = [match[seat] for match in self.matches[pool]]
                self.honest_sittings[style, len(pool.styles)] += sittings

    def run(self, pool, seats, history):
        matches, flagged_after, kinds = self.matches[pool], [], Counter()
        for _ in range(DRAWS):
            drawn = self.random.sample(matches, MATCHES)
            played, found = first_flag(*(self._conduct(pool, at, drawn, history) for at in seats))
            flagged_after.append(played)
            kinds.update(found)
        return Result(flagged_after, kinds, len(matches) // MATCHES)

    def _conduct(self, pool, seat, drawn, history):
        together, style = [match[seat] for match in drawn], pool.styles[seat]
        if not history:
            return Conduct(together)
        usual = self.honest_sittings[pools.DUMPERS.get(style, style), len(pool.styles)]
        tables = {sitting.table_id for sitting in together}
        others = self.random.sample(usual, min(history + MATCHES, len(usual)))
        return Conduct(together, [one for one in others if one.table_id not in tables][:history])


def report(title, results, *, each):
    print(f"\n{title}")
    for name, result in results.items():
        if each or result.rate:
            times = [played for played in result.flagged_after if played]
            when = f"median {median(times):.0f} matches, {dict(result.kinds)}" if times else ""
            print(f"  {name:46}{interval(result.rate, result.disjoint_pairs)}  {when}")
    pairs = sum(result.disjoint_pairs for result in results.values())
    rate = sum(result.rate * result.disjoint_pairs for result in results.values()) / pairs
    print(f"  {'all':46}{interval(rate, pairs)}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", default="measure", help="thresholds were set on 'calibration'")
    parser.add_argument("--scale", type=float, default=1.5, help="of the pools; at least 0.5")
    parser.add_argument("--cache", type=Path, help="a folder that keeps the simulated matches")
    options = parser.parse_args()
    assert MATCHES <= WINDOW
    trial = Trial(options.seed, options.scale, options.cache)

    def measure(chosen, seatings, history):
        return {
            " + ".join(pool.styles[seat] for seat in seats) + f" ({number})": trial.run(
                pool, seats, history
            )
            for number, pool in enumerate(chosen, 1)
            for seats in seatings
        }

    print(f"{sum(map(len, trial.matches.values())):,} matches; flagged within {MATCHES}:")
    report("Honest partners", measure(pools.HONEST_ESLI, [(0, 2), (1, 3)], 0), each=False)
    report("Partners who share cards", measure(pools.SHARING, [(0, 2)], 0), each=True)
    valued = [pool for pool in pools.HONEST_ESLI if pool.valued]
    for history in HISTORIES:
        for title, chosen, seatings, each in (
            ("Honest opponents, Tekli", pools.HONEST_TEKLI, [(0, 1)], False),
            ("Honest opponents, Eşli", valued, [(0, 1), (2, 3)], False),
            ("Dumpers, Tekli", pools.DUMPING_TEKLI, [(0, 1)], True),
            ("Dumpers, Eşli", pools.DUMPING_ESLI, [(0, 1)], True),
        ):
            results = measure(chosen, seatings, history)
            report(f"{title}, with {history} matches against others", results, each=each)
    print(f"\n{time.process_time():.0f} CPU seconds")


if __name__ == "__main__":
    main()
