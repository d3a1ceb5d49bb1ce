"""MatchLogService. It reads the stored log and never a live table, so it needs no lease."""

import orjson
from google.protobuf.message import DecodeError
from sqlalchemy import select

from pisti_contracts import matchlog_pb2 as ev
from pisti_contracts import table_pb2 as pb
from pisti_matchlog.checks import steps_that_fold
from pisti_matchlog.entries import Entry, UnknownEvent
from pisti_matchlog.examination import examine, is_over
from pisti_matchlog.state import Step, log_unreadable
from pisti_platform.ids import is_id
from pisti_platform.refusals import Conflict, NotFound, invalid_field
from pisti_platform.storage.database import Database, Transaction
from pisti_rules.hand import Seat
from pisti_table.log import store
from pisti_table.schema import matches
from pisti_table.views.seat_state import add_typed, seat_state


class MatchLogApi:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def examine_log(self, request: pb.ExamineLogRequest) -> pb.ExamineLogResponse:
        entries, projected = await self._database.read(_stored, request.table_id)
        report, steps = examine(entries, has_ended=_has_ended(projected))
        report.projection_agrees = bool(steps) and projected == store.summary(steps[-1].after)
        return report

    async def get_past_state(self, request: pb.GetPastStateRequest) -> pb.GetPastStateResponse:
        entries = await self._log_once_over(request.table_id, "A seat's cards")
        steps = steps_that_fold(entries)
        if not 1 <= request.position <= len(steps):
            raise invalid_field("position", f"this log can be followed from 1 to {len(steps)}")
        step = steps[request.position - 1]
        if not 0 <= request.seat < len(step.after.seats):
            raise invalid_field("seat", f"this table has seats 0 to {len(step.after.seats) - 1}")
        return pb.GetPastStateResponse(state=_seen_from(step, Seat(request.seat)))

    async def list_plays(self, request: pb.ListPlaysRequest) -> pb.ListPlaysResponse:
        entries = await self._log_once_over(request.table_id, "The deals")
        try:
            return _plays(entries)
        except (DecodeError, UnknownEvent):
            raise log_unreadable() from None

    async def _log_once_over(self, table_id: str, secrets: str) -> list[Entry]:
        entries, projected = await self._database.read(_stored, table_id)
        if not is_over(entries, has_ended=_has_ended(projected)):
            raise Conflict("match_not_over", f"{secrets} are shown once the match is over.")
        return entries


def _plays(entries: list[Entry]) -> pb.ListPlaysResponse:
    listed = pb.ListPlaysResponse()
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


def _has_ended(projected: dict[str, object] | None) -> bool:
    return projected is not None and projected["ended_at_ms"] is not None


def _stored(
    transaction: Transaction, table_id: str
) -> tuple[list[Entry], dict[str, object] | None]:
    """The log and its projected row, from one snapshot."""
    if not is_id(table_id) or not (entries := store.read_log(transaction, table_id)):
        raise NotFound("match_not_found", "There is no match with that table id.")
    row = transaction.execute(select(matches).where(matches.c.table_id == table_id)).first()
    return entries, row._asdict() if row else None
