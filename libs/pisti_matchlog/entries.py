"""How events are stored in a match's log: a stable name, a version and protobuf bytes."""

import hashlib
from collections.abc import Callable, Iterable
from typing import Final, NamedTuple

from pisti_contracts import matchlog_pb2 as ev
from pisti_contracts.table_pb2 import StoredEntry

Event = (
    ev.Opened
    | ev.SeedPledged
    | ev.PledgesShown
    | ev.SeedRevealed
    | ev.HandDealt
    | ev.CardPlayed
    | ev.HandScored
    | ev.TimeBankUsed
    | ev.ClocksRestarted
    | ev.PresenceChanged
    | ev.SeatLeft
    | ev.Ended
)

# These names are on disk, so they outlive any renaming in the code.
_STORED_AS: Final[dict[type[Event], tuple[str, int]]] = {
    ev.Opened: ("opened", 1),
    ev.SeedPledged: ("seed_pledged", 1),
    ev.PledgesShown: ("pledges_shown", 1),
    ev.SeedRevealed: ("seed_revealed", 1),
    ev.HandDealt: ("hand_dealt", 1),
    ev.CardPlayed: ("card_played", 1),
    ev.HandScored: ("hand_scored", 1),
    ev.TimeBankUsed: ("time_bank_used", 1),
    ev.ClocksRestarted: ("clocks_restarted", 1),
    ev.PresenceChanged: ("presence_changed", 1),
    ev.SeatLeft: ("seat_left", 1),
    ev.Ended: ("ended", 1),
}

# A new field needs no new version. When a meaning changes, raise the version above, and add a
# reader here that turns the old bytes into today's event.
_READERS: Final[dict[tuple[str, int], Callable[[bytes], Event]]] = {
    stored_as: event.FromString for event, stored_as in _STORED_AS.items()
}


class UnknownEvent(ValueError):
    pass


class Entry(NamedTuple):
    position: int
    at_ms: int
    name: str
    version: int
    body: bytes

    def event(self) -> Event:
        if reader := _READERS.get((self.name, self.version)):
            return reader(self.body)
        raise UnknownEvent(f"this release cannot read {self.name!r}, version {self.version}")

    def chained_to(self, previous_hash: bytes) -> bytes:
        head = f"{self.position}:{self.at_ms}:{self.name}:{self.version}:".encode()
        return hashlib.sha256(previous_hash + head + self.body).digest()


def entry_for(event: Event, position: int, at_ms: int) -> Entry:
    return Entry(position, at_ms, *_STORED_AS[type(event)], event.SerializeToString())


def chain_of(entries: Iterable[Entry]) -> bytes:
    chained = b""
    for entry in entries:
        chained = entry.chained_to(chained)
    return chained


def to_stored(entries: Iterable[Entry]) -> list[StoredEntry]:
    return [
        StoredEntry(position=position, at_ms=at_ms, name=name, version=version, body=body)
        for position, at_ms, name, version, body in entries
    ]


def from_stored(stored: Iterable[StoredEntry]) -> list[Entry]:
    return [Entry(one.position, one.at_ms, one.name, one.version, one.body) for one in stored]
