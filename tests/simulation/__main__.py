"""Runs the whole system in one thread, once for each seed. Exits with 1 if any run went wrong."""

import argparse
import multiprocessing
import os
import sys
from collections import Counter
from functools import partial

from tests.faults.planted import BUGS, planted
from tests.simulation.run import Shape, simulate

_SHOWN_VIOLATIONS = 5


def main():
    parser = argparse.ArgumentParser("python -m tests.simulation", description=__doc__)
    parser.add_argument("--first", type=int, default=1, help="the first seed")
    parser.add_argument("--seeds", type=int, default=100, help="how many")
    parser.add_argument("--plant", choices=BUGS, action="append", default=[], help="a bug")
    parser.add_argument("--until", metavar="KIND", help="stop at a failure of this kind")
    parser.add_argument("--jobs", type=int, default=1, help="how many processes share the seeds")
    parser.add_argument("--table-replicas", type=int, default=2, help="how many share the leases")
    parser.add_argument("--log-databases", type=int, choices=(1, 2), default=1, help="how many")
    parser.add_argument("--groups", type=int, default=1, help="of players, who play at once")
    parser.add_argument(
        "--long-outages", type=float, default=Shape().long_outages, help="their share of the faults"
    )
    options = parser.parse_args()
    shape = Shape(*(getattr(options, name) for name in Shape._fields))

    totals = Counter()
    seeds = range(options.first, options.first + options.seeds)
    with planted(options.plant), multiprocessing.get_context("fork").Pool(options.jobs) as pool:
        runs = pool.imap(partial(simulate, shape=shape), seeds)
        for seed, (verdict, faults, digest) in zip(seeds, runs, strict=True):
            totals.update(seeds=1, faults=len(faults), matches=verdict.matches, plays=verdict.plays)
            totals.update(timed_out=verdict.timed_out, failed=bool(verdict.violations))
            outcome = f"FAILED {dict(verdict.counts)}" if verdict.violations else "ok"
            print(f"seed {seed}: {len(faults)} faults, history {digest}, {outcome}", flush=True)
            if verdict.violations:
                shown = [": ".join(one) for one in verdict.violations[:_SHOWN_VIOLATIONS]]
                print("".join(f"  {line}\n" for line in faults + shown), end="", flush=True)
                if options.until in verdict.counts:
                    break
    print(", ".join(f"{name.replace('_', ' ')}: {count}" for name, count in totals.items()))
    return 1 if totals["failed"] else 0


if __name__ == "__main__":
    # The order of a set of strings depends on it.
    if os.environ.get("PYTHONHASHSEED") != "0":
        os.execve(sys.executable, sys.orig_argv, os.environ | {"PYTHONHASHSEED": "0"})
    sys.exit(main())
