"""What a table can be told to do."""

from collections.abc import Collection
from typing import NamedTuple

from pisti_contracts import matchlog_pb2 as ev
from pisti_rules.cards import Card
from pisti_rules.hand import Seat


class Pledge(NamedTuple):
    seat: Seat
    seed_hash: str


class Reveal(NamedTuple):
    seat: Seat
    client_seed: str


class PlayCard(NamedTuple):
    seat: Seat
    card: Card
    request_id: str
    seen_seq: int | None = None


class PlayForSeat(NamedTuple):
    """The computer plays the turn: as a bot, or for a player whose time ran out."""

    card: Card
    by: ev.PlayedBy.ValueType
    level: str
    eased: bool = False


class Leave(NamedTuple):
    seat: Seat
    absent: bool = False
    removed: bool = False


class EndPractice(NamedTuple):
    has_expired: bool = False


class MarkAway(NamedTuple):
    seat: Seat
    away: bool


class UseTimeBank(NamedTuple):
    seat: Seat


class RestartClocks(NamedTuple):
    # Without it the present wait starts afresh.
    left_ms: int | None = None


class CallOff(NamedTuple):
    no_shows: Collection[Seat]


class EndWait(NamedTuple):
    """The wait for seeds, or the pause between hands, has run out."""


OtherThanPlay = (
    Pledge
    | Reveal
    | Leave
    | EndPractice
    | MarkAway
    | UseTimeBank
    | RestartClocks
    | CallOff
    | EndWait
)
Command = PlayCard | PlayForSeat | OtherThanPlay
