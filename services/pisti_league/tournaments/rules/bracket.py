"""The rules of a knock-out: teams, seeds, who goes through, and the final places."""

from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum
from math import inf
from typing import Final, NamedTuple

from pisti_contracts import table_pb2 as pb
from pisti_league.tournaments.rules.entrant import Entrant

Team = tuple[Entrant, ...]


class DecidedBy(StrEnum):
    CARDS = "cards"
    BYE = "bye"
    FORFEIT = "forfeit"
    NO_SHOW = "no_show"
    SEED = "seed"
    # Only in a round robin, where a match can have no winner and no loser.
    VOID = "void"


# By seed, it was we who could not give them a table.
_PLAYED: Final = (DecidedBy.CARDS, DecidedBy.SEED)


class Match(NamedTuple):
    tournament_id: str
    round: int
    slot: int
    first_seed: int | None = None
    second_seed: int | None = None
    attempt: int = 1
    seat_at_ms: int | None = None
    busy_since_ms: int | None = None
    table_id: str | None = None
    winner: int | None = None
    decided_by: str | None = None
    first_total: int | None = None
    second_total: int | None = None
    bot_seats: int = 0
    asked_at_ms: int | None = None
    unanswered: int = 0
    busy_seats: int = 0
    round_ms: int | None = None
    is_planned: bool = False

    @property
    def is_fixture(self) -> bool:
        """It belongs to a round robin."""
        return self.round_ms is not None

    @property
    def is_unasked(self) -> bool:
        """It is undecided, and no table exists or is on its way, so its seats can still change."""
        return not (self.decided_by or self.table_id or self.asked_at_ms)

    @property
    def seeds(self) -> list[int]:
        """Those that are known. With both, they are by side."""
        return [seed for seed in (self.first_seed, self.second_seed) if seed]

    @property
    def is_roll_call(self) -> bool:
        """It follows the final, and is no part of the bracket."""
        return bool(self.bot_seats) and self.second_seed is None

    @property
    def is_paused(self) -> bool:
        """Its players are known, and it has no time. That is so while maintenance is on."""
        is_known = bool(self.first_seed and self.second_seed) or self.is_roll_call
        has_time = self.is_planned or self.seat_at_ms
        return is_known and not (has_time or self.table_id or self.decided_by)

    @property
    def shown(self) -> tuple[object, ...]:
        """All that the bracket shows of it, but for what follows from these."""
        return self.first_seed, self.second_seed, self.seat_at_ms, self.table_id, self.decided_by

    def due_at(self, at_ms: int) -> "Match":
        """Its table is asked for then, and the wait for its players begins."""
        return self._replace(seat_at_ms=at_ms, busy_since_ms=at_ms, busy_seats=0)

    def is_busy(self, seat: int) -> bool:
        return bool(self.busy_seats >> seat & 1)

    def with_busy(self, seats: Iterable[int]) -> "Match":
        return self._replace(busy_seats=sum(1 << seat for seat in set(seats)))

    def has_bot(self, seat: int) -> bool:
        return bool(self.bot_seats >> seat & 1)

    def with_bots(self, seats: Iterable[int]) -> "Match":
        return self._replace(bot_seats=self.bot_seats | sum(1 << seat for seat in set(seats)))

    def bots_alone(self, players: int) -> list[bool]:
        """Goes with the seeds: whether that side has no person left."""
        sides = (range(side, players, 2) for side in range(len(self.seeds)))
        return [all(map(self.has_bot, seats)) for seats in sides]


def seeded_teams(
    present: Sequence[Entrant], strength: Mapping[str, float], *, pairs: bool
) -> list[Team]:
    """Strongest first. `present` is in order of registration, which settles what is level."""
    teams = _pairs(present, strength) if pairs else [(one,) for one in present]
    return sorted(
        teams,
        key=lambda team: (
            -sum(strength[one.account_id] for one in team),
            min(one.number for one in team),
        ),
    )


def empty_matches(tournament_id: str, teams: int) -> list[Match]:
    """Seeded so that the best meet last, and have the byes."""
    order, rounds = [1], (teams - 1).bit_length()
    for _ in range(rounds):
        order = [one for seed in order for one in (seed, 2 * len(order) + 1 - seed)]
    first_round = [
        Match(tournament_id, 1, slot, first, second if second <= teams else None)
        for slot, (first, second) in enumerate(zip(order[::2], order[1::2], strict=True))
    ]
    return first_round + [
        Match(tournament_id, round_number, slot)
        for round_number in range(2, rounds + 1)
        for slot in range(len(order) >> round_number)
    ]


def roll_call(final: Match, players: int) -> Match:
    """A table against bots, at which a winner who has not played shows that they are here."""
    called = Match(final.tournament_id, final.round + 1, 0, final.winner)
    return called.with_bots(range(1, players, 2))


def walkover(match: Match, is_absent: Sequence[bool], reason: DecidedBy) -> Match:
    """`is_absent` goes with the match's seeds. If all are, nobody goes through."""
    present = [seed for seed, absent in zip(match.seeds, is_absent, strict=True) if not absent]
    return match._replace(winner=present[0] if present else None, decided_by=reason)


def is_nobodys_fault(outcome: pb.Outcome) -> bool:
    """Such a table decides nothing, and the match gets another."""
    return bool(outcome.void_reason) and not any(seat.left for seat in outcome.seats)


def leavers(outcome: pb.Outcome) -> list[int]:
    return [number for number, seat in enumerate(outcome.seats) if seat.left]


def judged(match: Match, outcome: pb.Outcome) -> Match:
    """A bot never takes a side through on its own."""
    if outcome.void_reason:
        sides = (outcome.seats[side::2] for side in range(len(match.seeds)))
        has_left = [any(seat.left for seat in side) for side in sides]
        return walkover(match, has_left, DecidedBy.FORFEIT)
    first_total, second_total = outcome.totals
    match = match._replace(first_total=first_total, second_total=second_total)
    is_gone = match.with_bots(leavers(outcome)).bots_alone(len(outcome.seats))
    if any(is_gone) or match.is_roll_call:
        return walkover(match, is_gone, DecidedBy.FORFEIT)
    return match._replace(winner=match.seeds[outcome.winner], decided_by=DecidedBy.CARDS)


def places(matches: Sequence[Match]) -> dict[int, int]:
    """By seed. Of those out in one round, the narrower defeat is ahead, then the better seed.

    A side that went out without playing any match to its end has no place, and so no prize.
    """
    matches = [one for one in matches if not one.is_roll_call]
    played = {seed for one in matches if one.decided_by in _PLAYED for seed in one.seeds}
    # Those who stayed to the end when the other side had left.
    played |= {one.winner for one in matches if one.winner and one.first_total is not None}
    losers = sorted(
        (-match.round, _margin(match), seed)
        for match in matches
        for seed in match.seeds
        if seed != match.winner and seed in played
    )
    champion = max(matches, key=lambda match: match.round).winner
    runners_up = {seed: place for place, (_, _, seed) in enumerate(losers, 2)}
    return runners_up | {champion: 1} if champion else runners_up


def excused(matches: Sequence[Match]) -> set[int]:
    """The seeds whose last chance to come was a table that we could not open."""
    latest = {seed: match for match in matches for seed in match.seeds}
    return {seed for seed, match in latest.items() if match.decided_by == DecidedBy.SEED}


def _margin(match: Match) -> float:
    if (
        match.decided_by != DecidedBy.CARDS
        or match.first_total is None
        or match.second_total is None
    ):
        return inf
    return abs(match.first_total - match.second_total)


def _pairs(present: Sequence[Entrant], strength: Mapping[str, float]) -> list[Team]:
    by_id = {one.account_id: one for one in present}
    chosen: list[Team] = [
        (one, partner)
        for one in present
        if (partner := by_id.get(one.partner_id or "")) and one.number < partner.number
    ]
    alone = [one for one in present if one.partner_id not in by_id]
    half = len(alone) // 2
    # The odd one out is the last to have registered. The strongest gets the weakest.
    alone = sorted(alone[: 2 * half], key=lambda one: -strength[one.account_id])
    return chosen + list(zip(alone[:half], reversed(alone[half:]), strict=True))
