"""An entry of the log as one seat may see it: a WebSocket frame."""

import orjson

from pisti_contracts import matchlog_pb2 as ev
from pisti_contracts.table_pb2 import Outcome, TableSpec
from pisti_matchlog.seat_state import Json, clock_json, result_json, seed_hashes, sheet_json
from pisti_matchlog.state import UNNUMBERED, Step
from pisti_rules.deal import commitment
from pisti_rules.hand import Hand, Seat, takes
from pisti_rules.views import face_down_shown, view_of


def frame(step: Step, seat: Seat, *, voided: bool = False) -> bytes:
    return frames(step, voided=voided)[seat]


def frames(step: Step, *, voided: bool = False) -> list[bytes]:
    """By seat."""
    if isinstance(step.event, ev.CardPlayed):
        return _card_played(step, step.event)
    seq = {} if isinstance(step.event, UNNUMBERED) else {"seq": step.after.seq}
    seats = range(len(step.after.seats))
    return [orjson.dumps(_body(step, Seat(seat), voided) | seq) for seat in seats]


def voided_frame(spec: TableSpec, outcome: Outcome, seat: Seat) -> bytes:
    """It has no `seq`, as support's void is no entry of the log."""
    return orjson.dumps({"type": "voided", "result": result_json(spec, outcome, seat, voided=True)})


def _body(step: Step, seat: Seat, voided: bool) -> Json:
    event, table = step.event, step.after
    deadline_ms = table.deadline_ms or None
    match event:
        case ev.Opened():
            return {"type": "table_opened", "commitment": commitment(event.server_seed)}
        case ev.SeedPledged():
            return {"type": "seed_pledged", "seat": event.seat}
        case ev.SeedRevealed():
            return {"type": "seed_revealed", "seat": event.seat}
        case ev.PledgesShown():
            hashes = seed_hashes(table)
            return {"type": "pledges_shown", "seed_hashes": hashes, "deadline_ms": deadline_ms}
        case ev.HandDealt():
            assert table.match
            view = view_of(table.match, seat)
            return {
                "type": "hand_dealt",
                "hand_number": event.hand_number,
                "dealer": view.dealer,
                "totals": view.totals,
                "face_up": view.face_up,
                "turned_jacks": view.turned_jacks,
                "hand": view.hand,
                "turn": table.turn,
                "deadline_ms": deadline_ms,
            }
        case ev.HandScored():
            assert table.match
            return {
                "type": "hand_scored",
                "hand_number": event.hand_number,
                "sheet": sheet_json(table.match.sheets[-1]),
                "deadline_ms": deadline_ms,
            }
        case ev.TimeBankUsed() | ev.ClocksRestarted():
            return {"type": "clock", "now_ms": step.entry.at_ms, **clock_json(table)}
        case ev.PresenceChanged():
            return {"type": "presence", "seat": event.seat, "away": event.away}
        case ev.SeatLeft():
            return {"type": "seat_left", "seat": event.seat}
        case ev.Ended():
            return {
                "type": "match_ended",
                "status": table.status,
                "totals": table.totals,
                "result": result_json(table.spec, event.outcome, seat, voided=voided),
            }
    raise TypeError(type(event).__name__)


def play_shown_to_all(step: Step, event: ev.CardPlayed) -> Json:
    before, after = hands_around(step)
    took = not after.pile and bool(before.pile) and takes(after.plays[-1], before.pile[-1])
    body: Json = {
        "type": "card_played",
        "seat": event.seat,
        "card": event.card,
        "took": len(before.pile) + 1 if took else 0,
        "pisti": after.pistis[-1].points if len(after.pistis) > len(before.pistis) else 0,
        "turn": step.after.turn,
        "deadline_ms": event.deadline_ms or None,
    }
    if not (took or after.pile):
        body["swept"] = {"seat": after.last_taker, "cards": len(before.pile) + 1}
    return body


def hands_around(step: Step) -> tuple[Hand, Hand]:
    assert step.before and step.before.match and step.after.match
    return step.before.match.hand, step.after.match.hand


def _card_played(step: Step, event: ev.CardPlayed) -> list[bytes]:
    """Most plays look the same from every seat, and are written out once."""
    shared, (before, after) = play_shown_to_all(step, event), hands_around(step)
    shared["seq"] = step.after.seq
    timed_out = event.by == ev.PLAYED_BY_TIMEOUT
    is_first_take = before.first_taker != after.first_taker
    is_new_deal = len(after.held[0]) > len(before.held[0])
    if not (timed_out or is_first_take or is_new_deal):
        return [orjson.dumps(shared)] * len(after.held)
    by_seat = []
    for seat, held in enumerate(after.held):
        body = shared.copy()
        if timed_out and event.seat == seat:
            body["timed_out"] = True
        if is_first_take and (shown := face_down_shown(after, Seat(seat))):
            body["face_down"] = shown
        if is_new_deal:
            body["hand"] = held
        by_seat.append(orjson.dumps(body))
    return by_seat
