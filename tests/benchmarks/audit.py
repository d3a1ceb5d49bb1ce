"""The audit's time and peak memory at two sizes: python -m tests.benchmarks.audit [SMALL LARGE]

The matches are staked ones to 101, in a data folder. At each size it audits in full, again with
nothing new, and again after a few more. What a match costs is the difference between the sizes.
"""

import asyncio
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import structlog

from tests.support.history import SETTINGS, play_a_round
from tests.support.processes import PISTI, environment
from tests.support.system import System

SIZES = (200, 600)
PLAYERS, NEW_MATCHES = 50, 10
AIM_PEAK_MB = 200
# Of the full audit's CPU time, for each match that the checkpoint has passed.
AIM_SHARE = 0.1


class Cost(NamedTuple):
    cpu_seconds: float
    peak_mb: float


def audit(data, *flags):
    command = [PISTI, "audit", "--data", data, *flags]
    # The peak that `wait4` gives would count this process's, which the child had before its exec.
    peak_kb = 0
    with tempfile.TemporaryFile() as output:
        process = subprocess.Popen(command, env=environment(), stdout=output)
        before = os.times()
        while process.poll() is None:
            for line in Path(f"/proc/{process.pid}/status").read_text().splitlines():
                peak_kb = int(line.split()[1]) if line.startswith("VmHWM") else peak_kb
            time.sleep(0.02)
        output.seek(0)
        if process.returncode:
            sys.exit(f"The audit failed:\n{output.read().decode()}")
    return Cost(sum(os.times()[2:4]) - sum(before[2:4]), peak_kb / 1024)


async def measure(data, sizes):
    system, played, costs = System(data, **SETTINGS), 0, []
    await system.start()
    try:
        players = [await system.sign_up() for _ in range(PLAYERS)]
        for size in sizes:
            while (left := size - played) > 0:
                await play_a_round(system, players[:left])
                played += min(left, PLAYERS)
            full = await asyncio.to_thread(audit, data, "--full")
            costs.append((full, again := await asyncio.to_thread(audit, data)))
            await play_a_round(system, players[:NEW_MATCHES])
            played += NEW_MATCHES
            continued = await asyncio.to_thread(audit, data)
            kb = (data / "audit-checkpoint").stat().st_size / 1024
            print(f"{size:,} matches, with a checkpoint of {kb:,.0f} kB")
            for name, cost in (
                ("full", full),
                ("nothing new", again),
                (f"{NEW_MATCHES} new", continued),
            ):
                print(
                    f"  {name:<16}{cost.cpu_seconds:>6.1f} s of CPU{cost.peak_mb:>6.0f} MB",
                    flush=True,
                )
    finally:
        await system.close()
        await system.stop()
    return costs


def main(*arguments):
    small, large = map(int, arguments) if arguments else SIZES
    structlog.configure(logger_factory=structlog.ReturnLoggerFactory())
    with tempfile.TemporaryDirectory() as folder:
        fewer, more = asyncio.run(measure(Path(folder), (small, large)))
    full_ms, continued_ms = (
        (b.cpu_seconds - a.cpu_seconds) / (large - small) * 1000
        for a, b in zip(fewer, more, strict=True)
    )
    share, peak_mb = continued_ms / full_ms, max(cost.peak_mb for cost in more)
    print(f"A match: {full_ms:.1f} ms in full, and {continued_ms:.2f} ms once it is passed.")
    print(f"Aim: a passed match costs at most {AIM_SHARE:.0%} as much. Measured: {share:.0%}.")
    print(f"Aim: at most {AIM_PEAK_MB} MB at any size. Measured: {peak_mb:.0f} MB.")
    return int(share > AIM_SHARE or peak_mb > AIM_PEAK_MB)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
