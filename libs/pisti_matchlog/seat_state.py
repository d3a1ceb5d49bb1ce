"""All that one seat may know of a table now, as the API gives it.

Its schema is `TableState` in table.proto. The JSON is written by hand since that is far cheaper.
"""

from typing import Any

import orjson

from pisti_contracts import table_pb2 as pb
from pisti_matchlog import practice
from pisti_matchlog.forfeits import wins_by_forfeit
from pisti_matchlog.state import Phase, Table
from pisti_platform.messages import enum_word, fields_from_json
from pisti_rules import views
from pisti_rules.deal import commitment
from pisti_rules.hand import Pisti, Seat
from pisti_rules.match import Match
from pisti_rules.scoring import Sheet

Json = dict[str, Any]


def seat_state(table: Table, seat: Seat, now_ms: int, *, voided: bool = False) -> pb.SeatState:
    """`voided` is support's word, which the log does not hold."""
    state = _state(table, seat, now_ms, voided)
    return pb.SeatState(
        json=orjson.dumps(state),
        account_ids=[other.account_id for other in table.seats],
        seq=state["seq"],
    )


def add_typed(state: pb.SeatState) -> None:
    """It is made from the JSON, so it can hold nothing that the JSON does not."""
    fields = fields_from_json(pb.TableState.DESCRIPTOR, orjson.loads(state.json))
    state.typed.CopyFrom(pb.TableState(**fields))


def seed_hashes(table: Table) -> list[str | None]:
    return [] if table.phase is Phase.PLEDGING else [seat.seed_hash for seat in table.seats]


def clock_json(table: Table) -> Json:
    return {
        "deadline_ms": table.deadline_ms or None,
        "bank_ms": [seat.bank_ms for seat in table.seats],
    }


def sheet_json(sheet: Sheet) -> Json:
    return {"sides": [side._asdict() for side in sheet.sides], "pistis": _pistis(sheet.pistis)}


def result_json(spec: pb.TableSpec, outcome: pb.Outcome, seat: Seat, *, voided: bool) -> Json:
    result: Json = {
        "winner": outcome.winner if outcome.HasField("winner") else None,
        "won": outcome.seats[seat].won and not voided,
        "voided": voided,
        "void_reason": enum_word(pb.VoidReason.DESCRIPTOR, outcome.void_reason),
        "log_hash": outcome.log_hash,
    }
    if not voided and wins_by_forfeit(spec, outcome, seat):
        result |= {"won": True, "by_forfeit": True}
    if no_shows := [number for number, one in enumerate(outcome.seats) if one.no_show]:
        result["no_shows"] = no_shows
    return result


def _state(table: Table, seat: Seat, now_ms: int, voided: bool) -> Json:
    spec, own = table.spec, table.seats[seat]
    shut_out = own.left and table.phase is not Phase.OVER
    match = None if shut_out else table.match
    state = {
        "table_id": spec.table_id,
        "status": table.status,
        "seq": table.seq,
        "mode": enum_word(pb.Mode.DESCRIPTOR, spec.mode),
        "lounge": spec.lounge or None,
        "stake": spec.stake,
        "repeat_opponent": spec.repeat_opponent,
        "tournament_id": spec.tournament_id or None,
        "rules": spec.rules,
        "players": len(table.seats),
        "target": spec.target,
        "seat": seat,
        "seats": [_occupant(table, number) for number in range(len(table.seats))],
        "commitment": commitment(table.opened.server_seed),
        "seed_hashes": seed_hashes(table),
        "pledged": own.seed_hash is not None,
        "revealed": own.seed is not None,
        "hand_number": table.match.hand_number if table.match else 1,
        "turn": None if shut_out else table.turn,
        "totals": match.totals if match else (0, 0),
        "sheets": [sheet_json(sheet) for sheet in match.sheets] if match else [],
        "result": result_json(spec, table.outcome, seat, voided=voided) if table.outcome else None,
        "clock": {
            "now_ms": now_ms,
            "turn_ms": table.timing.turn_ms,
            "kept_days": practice.kept_days(table) if practice.is_practice(table) else None,
            **clock_json(table),
        },
        "left_because": own.left_because,
    }
    if match and table.phase is not Phase.OVER:
        state |= cards_json(match, seat)
    if spec.watchable:
        state["watchable"] = True
    return state


def _occupant(table: Table, number: int) -> Json:
    seat, bot_name = table.seats[number], table.opened.bot_names[number]
    return {
        "name": bot_name or None,
        "bot": None if seat.account_id or bot_name else table.spec.bot_level,
        "left": seat.left,
        "away": seat.away,
        "deleted": False,
    }


def cards_json(match: Match, seat: Seat) -> Json:
    hand = match.hand
    pile = views.face_up_pile(hand)
    return views.view_of(match, seat).to_json() | {
        "pile": pile,
        "pile_face_down": len(hand.pile) - len(pile),
        "stock": hand.stock_size,
        "hand_sizes": [len(cards) for cards in hand.held],
        "captures": [
            {"cards": len(stack), "scoring": views.scoring_cards_seen(hand, Seat(taker), seat)}
            for taker, stack in enumerate(hand.taken)
        ],
        "pistis": _pistis(hand.pistis),
    }


def _pistis(pistis: tuple[Pisti, ...]) -> list[Json]:
    return [made._asdict() for made in pistis]
