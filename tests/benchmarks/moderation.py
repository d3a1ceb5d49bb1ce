"""Moderation's verdicts and speed on labelled table chat: python -m tests.benchmarks.moderation"""

import argparse
import sys
import time
from collections import Counter
from pathlib import Path

from pisti_moderation.moderator import Moderator
from training.moderation.labelled import ADDRESS_SETS, SETS, lines_by_label

GOAL_MS_PER_LINE = 1


def is_right(label, judgement):
    return (judgement.verdict == "allow") == (label == "ok")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", type=Path, nargs="*", default=SETS + ADDRESS_SETS)
    parser.add_argument("--misses", action="store_true", help="print each line judged wrongly")
    arguments = parser.parse_args()
    moderator = Moderator()
    seconds = count = 0
    for path in arguments.sets:
        for label, lines in lines_by_label(path).items():
            began = time.process_time()
            judgements = [moderator.judge(line, in_hand=True) for line in lines]
            seconds += time.process_time() - began
            count += len(lines)
            verdicts = Counter(judgement.verdict for judgement in judgements)
            shares = (f"{v} {verdicts[v] / len(lines):6.1%}" for v in ("allow", "flag", "block"))
            name = f"{path.parent.name}/{path.stem}"
            print(f"{name:18} {label:10} {len(lines):4} lines ", *shares, sep="  ")
            for line, judgement in zip(lines, judgements, strict=True):
                if arguments.misses and not is_right(label, judgement):
                    print(f"    {judgement.verdict} {judgement.reason or '-'}: {line}")
    ms_per_line = 1000 * seconds / count
    print(f"{ms_per_line:.2f} ms of CPU a line; the goal is {GOAL_MS_PER_LINE}")
    return ms_per_line > GOAL_MS_PER_LINE


if __name__ == "__main__":
    sys.exit(main())
