"""When the players of a bracket's match are wanted, and how long they are waited for."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from pisti_league.tournaments.rules.bracket import Match
from pisti_league.tournaments.rules.entrant import Entrant, Status
from pisti_platform.ids import made_at_ms


class Waits(NamedTuple):
    # For a player who is at another table.
    busy_ms: int
    # For a player who has a seat and does not come to it.
    seat_ms: int


class Call(NamedTuple):
    key: str
    starts_at_ms: int
    until_ms: int
    table_id: str | None


def call_to(match: Match, waits: Waits) -> Call | None:
    if match.decided_by or match.is_planned or not (match.seat_at_ms or match.table_id):
        return None
    # Earlier releases noted the time only once a player was found to be busy.
    since_ms = match.busy_since_ms or match.asked_at_ms or match.seat_at_ms
    since_ms = since_ms or made_at_ms(match.table_id or "")
    key = f"{match.tournament_id}/{match.round}/{match.slot}/{match.attempt}"
    wait_ms = waits.seat_ms if match.table_id else waits.busy_ms
    return Call(key, since_ms, since_ms + wait_ms, match.table_id)


def by_seat(match: Match, drawn: Iterable[Entrant]) -> dict[int, Entrant]:
    """The match's players. `drawn` is in order of registration."""
    seats: dict[int, Entrant] = {}
    for one in drawn:
        if one.seed in match.seeds:
            side = match.seeds.index(one.seed)
            seats[side + 2 if side in seats else side] = one
    return seats


def seat_of(players: Mapping[int, Entrant], account_id: str) -> int:
    return next(seat for seat, one in players.items() if one.account_id == account_id)


def is_wanted(match: Match, seat: int, entrant: Entrant) -> bool:
    return entrant.status == Status.PLAYING and not match.has_bot(seat)


def waiting_for(match: Match, seat: int, players: int) -> list[str]:
    """Who keeps the match from starting, as the player in that seat would call them."""
    roles = ("you", "opponent", "partner", "opponent")[:players]
    busy = (role for ahead, role in enumerate(roles) if match.is_busy((seat + ahead) % players))
    return sorted(set(busy), key=roles.index)
