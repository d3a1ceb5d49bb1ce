"""All that an onlooker may know of a table now. Its schema is `OnlookerState` in table.proto.

It holds only what every seat has been shown. Pledges, absence, leaving and the time bank are left
out too, since each would tell a person from a bot.
"""

from random import Random
from typing import Final

import orjson

from pisti_contracts import table_pb2 as pb
from pisti_matchlog.forfeits import wins_by_forfeit
from pisti_matchlog.seat_state import Json, cards_json, sheet_json
from pisti_matchlog.state import Phase, Table
from pisti_moderation.nicknames import nickname
from pisti_platform.messages import enum_word, fields_from_json
from pisti_rules.deal import commitment
from pisti_rules.hand import PLAYS_PER_HAND, Hand, Seat, side_of

# Named one by one, so that a new field of a seat's is not shown by accident.
_SHARED_CARDS: Final = (
    "dealer",
    "totals",
    "face_up",
    "turned_jacks",
    "face_down",
    "plays",
    "pile",
    "pile_face_down",
    "stock",
    "hand_sizes",
    "captures",
    "pistis",
)
# The deal, the plays and the score.
_EVENTS_PER_HAND: Final = PLAYS_PER_HAND + 2


def onlooker_view(table: Table, now_ms: int, *, voided: bool = False) -> pb.OnlookerView:
    return pb.OnlookerView(
        json=orjson.dumps(_state(table, now_ms, voided)),
        account_ids=[seat.account_id for seat in table.seats],
        seq=onlooker_seq(table),
        is_over=table.phase is Phase.OVER,
    )


def add_typed_view(view: pb.OnlookerView) -> None:
    fields = fields_from_json(pb.OnlookerState.DESCRIPTOR, orjson.loads(view.json))
    view.typed.CopyFrom(pb.OnlookerState(**fields))


def onlooker_seq(table: Table) -> int:
    """What the seats' `seq` is if all of them send a seed, and nobody leaves."""
    # The opening, each seat's pledge and seed, and the showing of the pledges.
    seq = 2 + 2 * len(table.seats)
    if match := table.match:
        is_scored = table.phase in (Phase.BETWEEN_HANDS, Phase.OVER)
        seq += (match.hand_number - 1) * _EVENTS_PER_HAND + 1 + len(match.hand.plays) + is_scored
    return seq + (table.phase is Phase.OVER)


def least_shown_seat(hand: Hand) -> Seat:
    """Apart from its own cards, this seat has been shown only what all have."""
    return Seat(0 if hand.first_taker is None else side_of(hand.first_taker + 1))


def onlooker_deadline_ms(table: Table) -> int | None:
    return (table.deadline_ms or None) if table.match else None


def onlooker_result(spec: pb.TableSpec, outcome: pb.Outcome, *, voided: bool) -> Json:
    stayers = (seat for seat in range(len(spec.seats)) if wins_by_forfeit(spec, outcome, seat))
    return {
        "winner": outcome.winner if outcome.HasField("winner") else None,
        "voided": voided,
        "winner_by_forfeit": None if voided else next(map(side_of, stayers), None),
    }


def _state(table: Table, now_ms: int, voided: bool) -> Json:
    spec, match = table.spec, table.match
    state = {
        "table_id": spec.table_id,
        "status": table.status,
        "seq": onlooker_seq(table),
        "mode": enum_word(pb.Mode.DESCRIPTOR, spec.mode),
        "lounge": spec.lounge or None,
        "stake": spec.stake,
        "tournament_id": spec.tournament_id or None,
        "rules": spec.rules,
        "players": len(table.seats),
        "target": spec.target,
        "seats": [_occupant(table, number) for number in range(len(table.seats))],
        "commitment": commitment(table.opened.server_seed),
        "seed_hashes": _seed_hashes(table) if match else [],
        "hand_number": match.hand_number if match else 1,
        "turn": table.turn,
        "totals": table.totals,
        "sheets": [sheet_json(sheet) for sheet in match.sheets] if match else [],
        "result": onlooker_result(spec, table.outcome, voided=voided) if table.outcome else None,
        "clock": {
            "now_ms": now_ms,
            "turn_ms": table.timing.turn_ms,
            "deadline_ms": onlooker_deadline_ms(table),
        },
    }
    if match and table.phase is not Phase.OVER:
        cards = cards_json(match, least_shown_seat(match.hand))
        state |= {name: cards[name] for name in _SHARED_CARDS}
    return state


def _occupant(table: Table, number: int) -> Json:
    name, bot_seed = table.opened.bot_names[number], table.opened.bot_seeds[number]
    if bot_seed and not name:  # The seats see this bot marked, so it was given no name.
        name = nickname(Random(f"name {bot_seed}"))
    return {"name": name or None, "bot": None, "left": False, "away": False, "deleted": False}


def _seed_hashes(table: Table) -> list[str | None]:
    """Bots always pledge, so a single missing pledge would point to a person."""
    hashes = [seat.seed_hash for seat in table.seats]
    return hashes if all(hashes) else [None] * len(hashes)
