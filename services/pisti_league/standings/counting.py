"""Counts results one after another, in memory."""

from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from pisti_contracts.table_pb2 import TableClosed
from pisti_league.standings.history_lines import Line
from pisti_league.standings.leaderboard import Player
from pisti_league.standings.rules import sultan_points
from pisti_league.standings.rules.ratings import NEWCOMER, Rating, after_match
from pisti_league.standings.rules.results import Ending, Result, is_rated, mode_of, results_of
from pisti_league.weekly.rules import week_of
from pisti_rules.rulesets import PLAYER_COUNTS

# An account id, and the number of players at the table.
RatingKey = tuple[str, int]


class Statistics(NamedTuple):
    account_id: str
    mode: str
    played: int
    won: int
    hands_won: int
    pistis: int


def statistics_of(closed: TableClosed, results: Iterable[Result], times: int) -> list[Statistics]:
    """`times` is -1 to take a match back."""
    mode = mode_of(closed.spec)
    return [
        Statistics(
            one.account_id,
            mode,
            times,
            times * (one.ending is Ending.WON),
            times * one.hands_won,
            times * one.pistis,
        )
        for one in results
        if one.ending is not Ending.VOID
    ]


@dataclass
class Count:
    """It begins with what is stored of the players who will be met, and keeps that up to date."""

    deleted: Container[str]
    players: dict[str, Player]
    # Only rated matches need these three.
    ratings: dict[RatingKey, Rating] = field(default_factory=dict)
    banned: Container[str] = ()
    open_week: str = ""
    # What the matches have added, in order.
    lines: list[Line] = field(default_factory=list)
    statistics: list[Statistics] = field(default_factory=list)
    rerated: list[tuple[RatingKey, Rating]] = field(default_factory=list)

    def take(self, position: int, closed: TableClosed) -> None:
        results = [one for one in results_of(closed) if one.account_id not in self.deleted]
        self.statistics += statistics_of(closed, results, 1)
        if is_rated(closed):
            self._rate(position, closed, results)
            return
        match = closed.outcome.ended_at_ms, position, closed.spec.table_id
        for result in results:
            player = self.players.get(result.account_id)
            self.lines.append(Line(result.account_id, *match, player.sp if player else 0))

    def _rate(self, position: int, closed: TableClosed, results: Sequence[Result]) -> None:
        match = closed.outcome.ended_at_ms, position, closed.spec.table_id
        keys = [(seat.account_id, len(closed.spec.seats)) for seat in closed.spec.seats]
        before = [self.ratings.get(key, NEWCOMER) for key in keys]
        won = {result.seat: result.ending is Ending.WON for result in results}
        after = after_match(before, won)
        # A closed week never changes, so a result that comes too late counts in the open one.
        week = max(week_of(closed.outcome.ended_at_ms), self.open_week)
        for result in results:
            account_id, seat = result.account_id, result.seat
            player = self.players.get(account_id) or self._newcomer(position, result)
            chance = sultan_points.chance_of(before, seat)
            change = sultan_points.change(player.sp, chance, won=won[seat])
            self.players[account_id] = player._replace(sp=player.sp + change)
            self.ratings[keys[seat]] = after[seat]
            self.rerated.append((keys[seat], after[seat]))
            step = after[seat].less(before[seat])
            self.lines.append(Line(account_id, *match, player.sp + change, change, *step, week))

    def _newcomer(self, position: int, result: Result) -> Player:
        seniority = -(position * max(PLAYER_COUNTS) + result.seat)
        return Player(result.account_id, 0, seniority, 0, result.account_id in self.banned)
