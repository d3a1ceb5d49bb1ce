"""How a match ended, worked out from its table's state."""

from collections.abc import Collection

from pisti_contracts import table_pb2 as pb
from pisti_matchlog.state import Table
from pisti_rules.hand import side_of


def outcome_of(
    table: Table, now_ms: int, void_reason: pb.VoidReason.ValueType, no_shows: Collection[int] = ()
) -> pb.Outcome:
    sheets = table.match.sheets if table.match else ()
    winner = table.match.winner if table.match else None
    seats = [
        pb.SeatOutcome(
            won=side_of(number) == winner and not seat.left,
            left=seat.left,
            no_show=number in no_shows,
            hands_won=sum(
                sheet.sides[side_of(number)].total > sheet.sides[side_of(number + 1)].total
                for sheet in sheets
            ),
            pistis=sum(made.seat == number for sheet in sheets for made in sheet.pistis),
        )
        for number, seat in enumerate(table.seats)
    ]
    return pb.Outcome(
        void_reason=void_reason,
        winner=winner,
        totals=table.totals,
        seats=seats,
        hands=len(sheets),
        ended_at_ms=now_ms,
        log_hash=table.log_hash.hex(),
    )
