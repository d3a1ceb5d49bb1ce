"""Plays a second that a record replays at: python tests/benchmarks/replay.py"""

import json
import random
import sys
import time

from pisti_cli.play.narration import narrate
from pisti_rules.record_reader import read_record
from pisti_rules.replay import replay
from pisti_rules.rulesets import PLAYER_COUNTS, RULE_SETS
from pisti_rules.seeded import SeededMatch

GOAL_PLAYS_PER_SECOND = 50_000
MATCHES_OF_EACH_KIND = 40
RUNS = 5


def random_records():
    chance = random.Random(1)
    for rules in RULE_SETS.values():
        for players in PLAYER_COUNTS:
            for _ in range(MATCHES_OF_EACH_KIND):
                game = SeededMatch(rules, players, 151, chance.randbytes(32))
                game.play_out(lambda view: chance.choice(view.hand))
                yield game.record()


def as_json(data):
    return json.dumps(replay(read_record(data)).to_json())


def as_text(data):
    record = read_record(data)
    return "\n".join(narrate(record, replay(record)))


def cpu_seconds(work, files):
    began = time.process_time()
    for data in files:
        work(data)
    return time.process_time() - began


def main():
    records = list(random_records())
    plays = sum(len(hand.plays) for record in records for hand in record.hands)
    files = [json.dumps(record.to_json()).encode() for record in records]
    print(f"{len(files)} records, {plays:,} plays; from bytes to output, proof included")
    rates = []
    for name, work in (("JSON", as_json), ("text", as_text)):
        median = sorted(cpu_seconds(work, files) for _ in range(RUNS))[RUNS // 2]
        rates.append(plays / median)
        print(f"{name}: {rates[-1]:,.0f} plays a CPU second (median of {RUNS})")
    return 0 if min(rates) >= GOAL_PLAYS_PER_SECOND else 1


if __name__ == "__main__":
    sys.exit(main())
