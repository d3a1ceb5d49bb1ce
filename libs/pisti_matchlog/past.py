"""Looking back at a match. These show hidden cards, so they are for a match that is over."""

from collections.abc import Iterable, Sequence

import orjson
from google.protobuf.message import DecodeError

from pisti_contracts import matchlog_pb2 as ev
from pisti_contracts import table_pb2 as pb
from pisti_matchlog.checks import steps_that_fold
from pisti_matchlog.entries import Entry, UnknownEvent
from pisti_matchlog.seat_state import add_typed, seat_state
from pisti_matchlog.state import Step, log_unreadable
from pisti_platform.refusals import invalid_field
from pisti_rules.hand import Seat


def past_state(entries: Sequence[Entry], position: int, seat: int) -> pb.SeatState:
    """What the seat was shown after that entry."""
    steps = steps_that_fold(entries)
    if not 1 <= position <= len(steps):
        raise invalid_field("position", f"this log can be followed from 1 to {len(steps)}")
    step = steps[position - 1]
    if not 0 <= seat < len(step.after.seats):
        raise invalid_field("seat", f"this table has seats 0 to {len(step.after.seats) - 1}")
    return _seen_from(step, Seat(seat))


def list_plays(entries: Iterable[Entry]) -> pb.ListPlaysResponse:
    """The deals and plays as stored, unchecked."""
    listed = pb.ListPlaysResponse()
    try:
        for entry in entries:
            match event := entry.event():
                case ev.Opened():
                    listed.spec.CopyFrom(event.spec)
                case ev.HandDealt():
                    listed.hands.add(
                        dealer=event.dealer, deck=event.deck, turned_jacks=event.turned_jacks
                    )
                case ev.CardPlayed() if listed.hands:
                    listed.hands[-1].plays.append(event.card)
                    listed.hands[-1].by_person.append(event.by == ev.PLAYED_BY_PLAYER)
    except (DecodeError, UnknownEvent):
        raise log_unreadable() from None
    return listed


def _seen_from(step: Step, seat: Seat) -> pb.SeatState:
    """A player who left is shown no more cards, but staff need those that the bot then held."""
    table = step.after
    still_seated = tuple(one._replace(left=False) for one in table.seats)
    state = seat_state(table._replace(seats=still_seated), seat, step.entry.at_ms)
    shown = orjson.loads(state.json)
    for occupant, one in zip(shown["seats"], table.seats, strict=True):
        occupant["left"] = one.left
    state.json = orjson.dumps(shown)
    add_typed(state)
    return state
