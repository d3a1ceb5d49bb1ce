"""An entry of the log as an onlooker may see it: a WebSocket frame, or nothing."""

import orjson

from pisti_contracts import matchlog_pb2 as ev
from pisti_matchlog.seat_state import Json, sheet_json
from pisti_matchlog.state import UNNUMBERED, Step
from pisti_rules.views import face_down_shown, view_of
from pisti_table.views.frames import hands_around, play_shown_to_all
from pisti_table.views.onlooker_state import (
    least_shown_seat,
    onlooker_deadline_ms,
    onlooker_result,
    onlooker_seq,
)


def onlooker_frame(step: Step) -> bytes | None:
    if (body := _body(step)) is None:
        return None
    if not isinstance(step.event, UNNUMBERED):
        body["seq"] = onlooker_seq(step.after)
    return orjson.dumps(body)


def _body(step: Step) -> Json | None:
    event, table, match = step.event, step.after, step.after.match
    deadline_ms = onlooker_deadline_ms(table)
    match event:
        case ev.CardPlayed():
            return _card_played(step, event)
        case ev.HandDealt() if match:
            view = view_of(match, least_shown_seat(match.hand))
            return {
                "type": "hand_dealt",
                "hand_number": event.hand_number,
                "dealer": view.dealer,
                "totals": view.totals,
                "face_up": view.face_up,
                "turned_jacks": view.turned_jacks,
                "turn": table.turn,
                "deadline_ms": deadline_ms,
            }
        case ev.HandScored() if match:
            return {
                "type": "hand_scored",
                "hand_number": event.hand_number,
                "sheet": sheet_json(match.sheets[-1]),
                "deadline_ms": deadline_ms,
            }
        case ev.TimeBankUsed() | ev.ClocksRestarted() if match:
            return {"type": "clock", "now_ms": step.entry.at_ms, "deadline_ms": deadline_ms}
        case ev.Ended():
            return {
                "type": "match_ended",
                "status": table.status,
                "totals": table.totals,
                "result": onlooker_result(table.spec, event.outcome, voided=False),
            }
    return None


def _card_played(step: Step, event: ev.CardPlayed) -> Json:
    body, (before, after) = play_shown_to_all(step, event), hands_around(step)
    shown = face_down_shown(after, least_shown_seat(after))
    if shown and before.first_taker is None:
        body["face_down"] = shown
    if after.stock_size < before.stock_size:
        body["new_deal"] = True
    return body
