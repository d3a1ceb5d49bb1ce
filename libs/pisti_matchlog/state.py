"""A table's state, which is nothing but its log folded by `evolve`."""

import hashlib
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from functools import lru_cache
from operator import attrgetter
from typing import Any, Final, NamedTuple

from google.protobuf.message import DecodeError

from pisti_contracts import matchlog_pb2 as ev
from pisti_contracts.table_pb2 import Outcome, TableSpec
from pisti_matchlog.entries import Entry, Event
from pisti_platform.refusals import Conflict
from pisti_rules.cards import card
from pisti_rules.deal import Deal
from pisti_rules.hand import PLAYS_PER_HAND, Seat, require_legal
from pisti_rules.match import Match, after_card, next_hand, start_match
from pisti_rules.rulesets import RULE_SETS, RuleSet

_KEY_BYTES: Final = 8
_SEQ_BYTES: Final = 4
_HAS_PERSON: Final = attrgetter("has_person")

# They change a clock or a light, not the game: they get no `seq`, and a resuming client skips them.
UNNUMBERED: Final = (ev.TimeBankUsed, ev.ClocksRestarted, ev.PresenceChanged)
# What retracing a damaged log can raise.
LOG_ERRORS: Final = (
    ValueError,
    LookupError,
    TypeError,
    ArithmeticError,
    AssertionError,
    DecodeError,
)


class Phase(Enum):
    PLEDGING = auto()
    REVEALING = auto()
    PLAYING = auto()
    SCORING = auto()
    BETWEEN_HANDS = auto()
    OVER = auto()


class SeatState(NamedTuple):
    # Empty for a bot.
    account_id: str
    bank_ms: int
    seed_hash: str | None = None
    seed: str | None = None
    away: bool = False
    left: bool = False
    left_because: str | None = None

    @property
    def has_person(self) -> bool:
        return bool(self.account_id) and not self.left


class Table(NamedTuple):
    opened: ev.Opened
    seats: tuple[SeatState, ...]
    deadline_ms: int
    phase: Phase = Phase.PLEDGING
    position: int = 0
    # Of the last entry.
    at_ms: int = 0
    log_hash: bytes = b""
    seq: int = 0
    # The `seq` at which the present turn began.
    turn_seq: int = 0
    match: Match | None = None
    outcome: Outcome | None = None
    # A key and a `seq` for each play requested, packed: a dict would be most of a table's memory.
    requests: bytes = b""

    @property
    def spec(self) -> TableSpec:
        return self.opened.spec

    @property
    def timing(self) -> ev.Timing:
        return self.opened.timing

    @property
    def rules(self) -> RuleSet:
        return RULE_SETS[self.spec.rules]

    @property
    def status(self) -> str:
        if self.outcome:
            return "void" if self.outcome.void_reason else "finished"
        return "playing" if self.match else "starting"

    @property
    def turn(self) -> Seat | None:
        return self.match.hand.turn if self.match and self.phase is Phase.PLAYING else None

    @property
    def totals(self) -> tuple[int, int]:
        return self.match.totals if self.match else (0, 0)

    @property
    def client_seeds(self) -> tuple[str, ...]:
        return tuple(seat.seed or "" for seat in self.seats)

    @property
    def has_people(self) -> bool:
        return any(map(_HAS_PERSON, self.seats))

    def seat_of(self, account_id: str) -> Seat | None:
        for number, seat in enumerate(self.seats):
            if account_id and seat.account_id == account_id:
                return Seat(number)
        return None

    def seq_of_request(self, seat: int, request_id: str) -> int | None:
        at = self.requests.rfind(_request_key(seat, request_id))
        if at < 0:
            return None
        return int.from_bytes(self.requests[at + _KEY_BYTES : at + _KEY_BYTES + _SEQ_BYTES])


class Step(NamedTuple):
    """An entry of the log, with the table on either side of it."""

    entry: Entry
    event: Event
    before: Table | None
    after: Table


def evolve(table: Table | None, entry: Entry, event: Event) -> Table:
    """It checks no rule. `retrace` does, for events that come from the disk."""
    if isinstance(event, ev.CardPlayed):
        assert table and table.match
        match = after_card(table.match, Seat(event.seat), card(event.card))
        return evolve_by_play(table, entry, event, match)
    if table is None:
        assert isinstance(event, ev.Opened)
        seats = tuple(SeatState(seat.account_id, event.timing.bank_ms) for seat in event.spec.seats)
        table = Table(event, seats, event.deadline_ms)
    seq = table.seq + (not isinstance(event, UNNUMBERED))
    return table._replace(
        position=entry.position,
        at_ms=entry.at_ms,
        log_hash=entry.chained_to(table.log_hash),
        seq=seq,
        **_changes(table, event, seq),
    )


def evolve_by_play(table: Table, entry: Entry, event: ev.CardPlayed, match: Match) -> Table:
    """For whoever has worked out the match after the play already."""
    seq, requests = table.seq + 1, table.requests
    if event.by == ev.PLAYED_BY_PLAYER:
        requests += _request_key(event.seat, event.request_id) + seq.to_bytes(_SEQ_BYTES)
    return Table(
        table.opened,
        table.seats,
        event.deadline_ms,
        Phase.SCORING if len(match.hand.plays) == PLAYS_PER_HAND else Phase.PLAYING,
        entry.position,
        entry.at_ms,
        entry.chained_to(table.log_hash),
        seq,
        seq,
        match,
        table.outcome,
        requests,
    )


def retrace(entries: Iterable[Entry]) -> Iterator[Step]:
    """Raises one of `LOG_ERRORS` at an entry that cannot be read, or a play that is illegal."""
    table: Table | None = None
    for entry in entries:
        event = entry.event()
        if isinstance(event, ev.CardPlayed):
            assert table and table.match
            require_legal(table.match.hand, Seat(event.seat), card(event.card))
        step = Step(entry, event, table, evolve(table, entry, event))
        table = step.after
        yield step


def rebuild(entries: Iterable[Entry], *, has_ended: bool = False) -> Table | None:
    """`has_ended` is what is known apart from the log: a match must not end a second time."""
    table = None
    try:
        for step in retrace(entries):
            table = step.after
    except LOG_ERRORS:
        raise log_unreadable() from None  # The cause can name a card.
    if has_ended and not (table and table.phase is Phase.OVER):
        raise log_unreadable()
    return table


def log_unreadable() -> Conflict:
    return Conflict("log_unreadable", "The log of this match is damaged.")


def deal_of(event: ev.HandDealt) -> Deal:
    return Deal(tuple(map(card, event.deck)), tuple(map(card, event.turned_jacks)))


def _changes(table: Table, event: Event, seq: int) -> dict[str, Any]:
    match event:
        case ev.HandDealt():
            return _waiting(Phase.PLAYING, event, match=_dealt(table, event), turn_seq=seq)
        case ev.HandScored():
            return _waiting(Phase.BETWEEN_HANDS, event)
        case ev.PledgesShown():
            return _waiting(Phase.REVEALING, event)
        case ev.Opened() | ev.ClocksRestarted():
            return _waiting(table.phase, event)
        case ev.TimeBankUsed():
            bank_ms = table.seats[event.seat].bank_ms - event.used_ms
            return _waiting(table.phase, event, **_seat(table, event.seat, bank_ms=bank_ms))
        case ev.SeedPledged():
            return _seat(table, event.seat, seed_hash=event.seed_hash)
        case ev.SeedRevealed():
            return _seat(table, event.seat, seed=event.client_seed)
        case ev.PresenceChanged():
            return _seat(table, event.seat, away=event.away)
        case ev.SeatLeft():
            return _seat(table, event.seat, left=True, left_because=_why_left(event), away=False)
        case ev.Ended():
            return {"phase": Phase.OVER, "deadline_ms": 0, "outcome": event.outcome}
    raise TypeError(type(event).__name__)


def _why_left(event: ev.SeatLeft) -> str:
    return "absent" if event.absent else "removed" if event.removed else "left"


def _waiting(phase: Phase, event: Any, **changes: Any) -> dict[str, Any]:
    return {"phase": phase, "deadline_ms": event.deadline_ms, **changes}


def _seat(table: Table, number: int, **changes: Any) -> dict[str, Any]:
    seats = table.seats
    return {"seats": (*seats[:number], seats[number]._replace(**changes), *seats[number + 1 :])}


def _dealt(table: Table, event: ev.HandDealt) -> Match:
    if table.match:
        return next_hand(table.match, deal_of(event))
    players, target = len(table.seats), table.spec.target
    return start_match(table.rules, players, target, Seat(event.dealer), deal_of(event))


# Each play asks three times.
@lru_cache(maxsize=1024)
def _request_key(seat: int, request_id: str) -> bytes:
    return hashlib.blake2b(f"{seat}:{request_id}".encode(), digest_size=_KEY_BYTES).digest()
