"""Each level against the one below, and its time a move: python -m tests.benchmarks.bots"""

import argparse
import json
import os
import statistics
import subprocess
import time
from functools import partial

from pisti_cli.arena.games import Duel, estimate_share
from pisti_rules.rulesets import CLASSIC, PLAYER_COUNTS, RULE_SETS
from pisti_strategy.levels import Level
from pisti_strategy.players import choose
from tests.libs.strategy.situations import views_in_a_hand
from tests.services.cli.invocation import PISTI

RUNGS = ((Level.MEDIUM, Level.EASY), (Level.HARD, Level.MEDIUM))


def matches_won(level, other, players, pairs, rules=CLASSIC):
    bots = (partial(choose, level=level), partial(choose, level=other))
    duel = Duel(bots, rules, players, 101, seed=1)
    return estimate_share([duel.share_won(pair) for pair in range(pairs)])


def choice_ms(view, level):
    began = time.process_time()
    choose(view, level)
    return 1000 * (time.process_time() - began)


def command_cpu_ms(views, level):
    lines = "".join(json.dumps(view.to_json()) + "\n" for view in views).encode()
    before = os.times()
    subprocess.run([*PISTI, "bot", "--level", level], input=lines, capture_output=True, check=True)
    after = os.times()
    user = after.children_user - before.children_user
    return 1000 * (user + after.children_system - before.children_system)


def report_times(players, rules):
    hands = (views_in_a_hand(seed, players, Level.HARD, rules) for seed in range(100))
    views = [view for hand in hands for view in hand if len(view.hand) > 1]
    for level in Level:
        times = [choice_ms(view, level) for view in views]
        start_ms = command_cpu_ms(views[:1], level)
        line_ms = (command_cpu_ms(views, level) - start_ms) / (len(views) - 1)
        print(
            f"{players} players, {level}: {statistics.mean(times):.2f} ms a choice, "
            f"99% under {statistics.quantiles(times, n=100)[-1]:.2f}; "
            f"pisti bot starts in {start_ms:.0f} ms and takes {line_ms:.2f} ms a line"
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pairs", type=int, default=200, help="of matches, one from each side")
    parser.add_argument("--rules", choices=RULE_SETS, default=CLASSIC.name)
    options = parser.parse_args()
    rules = RULE_SETS[options.rules]
    for players in PLAYER_COUNTS:
        report_times(players, rules)
        for level, other in RUNGS:
            _, share, low, high = matches_won(level, other, players, options.pairs, rules)
            print(f"{players} players, {level} beats {other}: {share:.1%}, {low:.1%} to {high:.1%}")


if __name__ == "__main__":
    main()
