"""What other services hear of a table as it goes. Nothing here holds a card or a seed."""

from google.protobuf.message import Message

from pisti_contracts import matchlog_pb2 as ev
from pisti_contracts import table_pb2 as pb
from pisti_matchlog.state import Step


def publication(step: Step) -> Message | None:
    table, at_ms = step.after, step.entry.at_ms
    table_id = table.spec.table_id
    match step.event:
        case ev.Opened():
            return pb.TableOpened(spec=table.spec, at_ms=at_ms)
        case ev.HandDealt(hand_number=number):
            return pb.HandStarted(table_id=table_id, hand_number=number, at_ms=at_ms)
        case ev.HandScored(hand_number=number) if table.match and table.match.winner is None:
            return pb.HandEnded(
                table_id=table_id,
                hand_number=number,
                at_ms=at_ms,
                next_hand_at_ms=table.deadline_ms,
            )
        case ev.SeatLeft() as left if table.match:
            return pb.SeatVacated(
                table_id=table_id,
                account_id=table.seats[left.seat].account_id,
                spec=table.spec,
                reason=table.seats[left.seat].left_because,
                at_ms=at_ms,
            )
        case ev.Ended(outcome=outcome):
            seats = enumerate(table.seats if outcome.void_reason else ())
            present = [number for number, one in seats if one.has_person and one.seed_hash]
            return pb.TableClosed(spec=table.spec, outcome=outcome, present_seats=present)
    return None
