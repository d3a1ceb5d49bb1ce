"""What a load test shows: its progress, its figures, and a plot of them."""

import asyncio
import json
import math
import time
from typing import Final

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn

from pisti_cli.admin.output import inert
from pisti_cli.loadtest.client import Json
from pisti_cli.loadtest.crowd.evening import AIM_MS, FULL_CORE, Evening
from pisti_cli.loadtest.run import Load
from pisti_cli.loadtest.schedule import Figures
from pisti_cli.loadtest.trial import Trial

_LINE_SECONDS: Final = 10
_PLOT_ROWS: Final = 12
_BAR_COLUMNS: Final = 40
_BUSY_TESTER: Final = 0.8
_WIDTH, _HEIGHT, _MARGIN = 720, 320, 56
_RATE_LIMITED: Final = (
    "The server limits how fast people enter, so this waits. "
    "Raise its PISTI_ENTRIES_PER_MINUTE for the test."
)


async def run_with_progress(load: Trial, seconds: int) -> None:
    showing = asyncio.create_task(_show_progress(load, seconds))
    try:
        async with load.in_play():
            await load.measure(seconds)
    finally:
        showing.cancel()
        await asyncio.wait([showing])


async def _show_progress(load: Trial, seconds: int) -> None:
    console, has_warned, line_at = Console(stderr=True), False, time.monotonic() + _LINE_SECONDS
    columns = (BarColumn(), TextColumn("{task.description}"))
    with Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal
    ) as bar:
        task = bar.add_task("", total=1)
        while True:
            words, share = _stage(load, seconds)
            bar.update(task, description=words, completed=share)
            if not console.is_terminal and time.monotonic() >= line_at:
                line_at += _LINE_SECONDS
                console.print(words, soft_wrap=True)
            if load.client.is_rate_limited and not has_warned:
                has_warned = True
                console.print(_RATE_LIMITED, soft_wrap=True)
            await asyncio.sleep(0.25)


def _stage(load: Trial, seconds: int) -> tuple[str, float]:
    errors = f"{load.errors.total()} errors"
    if not load.figures:
        words, share = load.progress()
        return f"{words}, {errors}", share
    passed = min(seconds, time.monotonic() - load.figures.began)
    return f"{passed:.0f} of {seconds} s, {load.figures.plays} plays, {errors}", passed / seconds


def to_json(load: Load | Evening) -> str:
    figures = load.figures
    assert figures
    return json.dumps(
        {
            "tables": load.plan.tables,
            "rate": load.plan.rate,
            "seconds": round(figures.ended - figures.began, 1),
            "plays": figures.plays,
            "matches": load.matches,
            **figures.percentiles(),
            "errors": load.errors,
            "tester_cpu": round(load.own_cpu, 2),
            **(_crowd_facts(load) if isinstance(load, Evening) else {}),
            "by_second": [second._asdict() for second in figures.by_second()],
        }
    )


def to_text(load: Load | Evening) -> str:
    figures = load.figures
    assert figures
    seconds = figures.ended - figures.began
    seer = "player" if isinstance(load, Load) and load.plan.bots else "opponent"
    lines = [
        f"{figures.plays:,} plays in {seconds:.0f} s at {load.plan.tables:,} tables; "
        f"{load.matches:,} matches finished."
    ]
    if figures.plays:
        names = ("p50", "p90", "p99", "p99.9", "max")
        values = zip(names, figures.percentiles().values(), strict=True)
        lines += [
            f"\nFrom when a play was due until the {seer} saw it, in ms:",
            "  " + "   ".join(f"{name} {ms:.1f}" for name, ms in values),
            "\nThe worst second's p99, over time:",
            *_bars(figures),
        ]
    if isinstance(load, Evening):
        lines += _crowd_lines(load)
    lines.append(f"\nErrors: {load.errors.total()}")
    lines += [f"  {count:>6}  {inert(cause)}" for cause, count in load.errors.most_common()]
    if load.own_cpu > _BUSY_TESTER:
        lines.append(
            f"The test took {load.own_cpu:.0%} of a core, so some of the delay is its own."
        )
    return "\n".join(lines)


def _crowd_facts(evening: Evening) -> Json:
    return {
        "crowd": evening.plan.people,
        "staked_tables": evening.plan.staked_tables,
        "done": evening.done,
        "server_cores": evening.server_cores and round(evening.server_cores, 3),
        "people_a_core": evening.people_a_core,
    }


def _crowd_lines(evening: Evening) -> list[str]:
    plan, cores, people = evening.plan, evening.server_cores, evening.people_a_core
    done = ", ".join(f"{name} {count:,}" for name, count in sorted(evening.done.items()))
    lines = [
        f"\nOf {plan.people:,} people, {2 * plan.tables:,} played, "
        f"{2 * plan.staked_tables:,} of them for chips."
    ]
    if done:
        lines.append(f"Meanwhile: {done}.")
    if not cores:
        return [*lines, "The server's CPU time was not read. Name its /metrics with --metrics."]
    lines.append(f"The server took {cores:.0%} of a core.")
    if people is None:
        return [*lines, f"It did not hold this crowd, with no error and a p99 under {AIM_MS} ms."]
    return [*lines, f"Worked out from that, a core at {FULL_CORE:.0%} holds {people:,} people."]


def _bars(figures: Figures) -> list[str]:
    seconds = figures.by_second()
    span = math.ceil((seconds[-1].second + 1) / _PLOT_ROWS)
    worst: dict[int, float] = {}
    for one in seconds:
        start = one.second // span * span
        worst[start] = max(worst.get(start, 0), one.p99_ms)
    top = max(worst.values()) or 1
    return [
        f"{start:>6} s {ms:>8.1f} ms {'#' * math.ceil(ms / top * _BAR_COLUMNS)}"
        for start, ms in worst.items()
    ]


def to_svg(figures: Figures) -> str:
    seconds = figures.by_second()
    last = max([1, *(one.second for one in seconds)])
    top = max([1, *(one.p99_ms for one in seconds)])

    def x(second: float) -> float:
        return round(_MARGIN + second / last * (_WIDTH - 2 * _MARGIN), 1)

    def y(ms: float) -> float:
        return round(_HEIGHT - _MARGIN - ms / top * (_HEIGHT - 2 * _MARGIN), 1)

    parts = [
        f'<rect width="{_WIDTH}" height="{_HEIGHT}" fill="white"/>',
        f'<text x="{_MARGIN}" y="28">From when a play was due until it was seen, in ms</text>',
    ]
    for share in (0, 0.25, 0.5, 0.75, 1):
        level = y(top * share)
        parts += [
            f'<path d="M{x(0)} {level}H{x(last)}" stroke="#ddd"/>',
            f'<text x="{x(0) - 6}" y="{level + 4}" text-anchor="end">{top * share:.1f}</text>',
            f'<text x="{x(last * share)}" y="{y(0) + 20}" text-anchor="middle">'
            f"{last * share:g} s</text>",
        ]
    for number, (name, colour) in enumerate((("p50", "#1f6f54"), ("p99", "#b3261e"))):
        points = " ".join(f"{x(one.second)},{y(getattr(one, f'{name}_ms'))}" for one in seconds)
        parts += [
            f'<polyline points="{points}" fill="none" stroke="{colour}" stroke-width="2"/>',
            f'<text x="{x(last) - 70 + 40 * number}" y="28" fill="{colour}">{name}</text>',
        ]
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {_HEIGHT}" '
        'font-family="sans-serif" font-size="13">\n' + "\n".join(parts) + "\n</svg>\n"
    )
