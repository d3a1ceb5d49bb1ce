"""Plays a duel pair by pair, showing its progress, and reports the results so far."""

import json
from collections.abc import Callable, Iterator
from typing import Final

from rich.console import Console
from rich.progress import track

from pisti_cli.arena.bots import Contestant
from pisti_cli.arena.games import Duel, Estimate, estimate_points, estimate_share

_PROGRESS_LINES: Final = 10


class Scoreboard:
    def __init__(self, duel: Duel, contestants: tuple[Contestant, Contestant]) -> None:
        self._duel, self._contestants = duel, contestants
        self._leads: list[float] = []
        self._shares: list[float] = []

    def play(self, pairs: int, matches: int) -> None:
        for pair in _with_progress("Hands", pairs):
            self._leads.append(self._duel.points_gained(pair))
        for pair in _with_progress("Matches", matches):
            self._shares.append(self._duel.share_won(pair))

    @property
    def has_results(self) -> bool:
        return any(self._estimates())

    def to_json(self) -> str:
        duel, (hands, matches) = self._duel, self._estimates()
        return json.dumps(
            {
                "bots": [
                    {"name": bot.name, "ms_a_choice": round(bot.ms_a_choice, 3)}
                    for bot in self._contestants
                ],
                "rules": duel.rules.name,
                "players": duel.players,
                "target": duel.target,
                "seed": duel.seed,
                "hands": hands and hands._asdict(),
                "matches": matches and matches._asdict(),
            }
        )

    def to_text(self) -> str:
        duel, (a, b), (hands, matches) = self._duel, self._contestants, self._estimates()
        lines = [
            f"{a.name} against {b.name}: "
            f"{duel.rules.name}, {duel.players} players, seed {duel.seed}"
        ]
        if hands:
            lines.append(f"Points a hand: {_with_interval(hands, '+.2f')}")
        if matches:
            lines.append(f"Matches to {duel.target} won: {_with_interval(matches, '.1%')}")
        lines.append(f"Time a choice: {a.ms_a_choice:.2f} ms against {b.ms_a_choice:.2f} ms")
        return "\n".join(lines)

    def _estimates(self) -> tuple[Estimate | None, Estimate | None]:
        return _if_enough(estimate_points, self._leads), _if_enough(estimate_share, self._shares)


def _if_enough(
    estimate: Callable[[list[float]], Estimate], results: list[float]
) -> Estimate | None:
    return estimate(results) if len(results) > 1 else None


def _with_interval(estimate: Estimate, form: str) -> str:
    pairs, mean, low, high = estimate
    return f"{mean:{form}} (95% interval {low:{form}} to {high:{form}}; {pairs:,} pairs)"


def _with_progress(what: str, pairs: int) -> Iterator[int]:
    """A bar on a terminal, and elsewhere a line for each tenth."""
    console = Console(stderr=True, highlight=False)
    if console.is_interactive and pairs:
        yield from track(range(pairs), what, console=console, transient=True)
        return
    for pair in range(pairs):
        yield pair
        if (pair + 1) * _PROGRESS_LINES // pairs > pair * _PROGRESS_LINES // pairs:
            console.print(f"{what}: {pair + 1:,} of {pairs:,} pairs")
