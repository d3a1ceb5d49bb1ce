"""How many usernames are refused: python -m tests.benchmarks.moderation_names"""

import argparse
import sys
from collections import Counter
from random import Random

from pisti_moderation.names import judge_name
from training.moderation.labelled import NAME_SETS, lines_by_label

GOAL_REFUSED_SHARE = 1 / 10_000
WORDS = ("user", "p", "u", "oyuncu", "player", "test", "load", "guest", "ali", "ayse", "bot", "s")


def generated_name(random):
    """A word and a run of hex or digits, as programs make them."""
    signs = random.choice(("0123456789abcdef", "0123456789"))
    length = random.choice((2, 4, 6, 8, 10, 12, 13, 16))
    run = "".join(random.choices(signs, k=length))
    return random.choice(WORDS) + random.choice(("", "_")) + run


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--generated", type=int, default=1_000_000)
    parser.add_argument("--misses", action="store_true", help="print each name judged wrongly")
    arguments = parser.parse_args()
    for path in NAME_SETS:
        for label, names in lines_by_label(path).items():
            refused = {name for name in names if judge_name(name)}
            print(f"{path.stem:8} {label:6} {len(names):4} names  {len(refused):4} refused")
            if arguments.misses:
                print("   ", *(refused if label == "ok" else set(names) - refused))
    random = Random(1)
    names = (generated_name(random) for _ in range(arguments.generated))
    faults = {name: fault for name in names if (fault := judge_name(name))}
    print(f"{len(faults)} of {arguments.generated} generated names are refused")
    if arguments.misses:
        print("   ", dict(Counter(faults.values())), *faults)
    return len(faults) > GOAL_REFUSED_SHARE * arguments.generated


if __name__ == "__main__":
    sys.exit(main())
