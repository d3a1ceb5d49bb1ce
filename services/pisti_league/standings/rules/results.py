"""What a closed table means for each of its seats."""

from enum import StrEnum
from typing import NamedTuple

from pisti_contracts import table_pb2 as pb
from pisti_contracts.voids_pb2 import MatchVoided
from pisti_platform.messages import enum_word
from pisti_rules.hand import side_of


class Ending(StrEnum):
    WON = "won"
    LOST = "lost"
    LEFT = "left"
    VOID = "void"


class Result(NamedTuple):
    account_id: str
    seat: int
    ending: Ending
    hands_won: int
    pistis: int
    # The own side's total less the other's.
    difference: int


def as_closed(voided: MatchVoided) -> pb.TableClosed:
    return pb.TableClosed(spec=voided.spec, outcome=voided.outcome)


def is_public(spec: pb.TableSpec) -> bool:
    return spec.mode in (pb.MODE_QUICK, pb.MODE_LOUNGE)


def is_rated(closed: pb.TableClosed) -> bool:
    spec = closed.spec
    return is_public(spec) and not spec.repeat_opponent and not closed.outcome.void_reason


def mode_of(spec: pb.TableSpec) -> str:
    return enum_word(pb.Mode.DESCRIPTOR, spec.mode) or ""


def results_of(closed: pb.TableClosed) -> list[Result]:
    """Of the people, in seat order."""
    seats = enumerate(closed.spec.seats)
    return [_result(closed.outcome, n, seat.account_id) for n, seat in seats if seat.account_id]


def _result(outcome: pb.Outcome, seat: int, account_id: str) -> Result:
    if outcome.void_reason:
        return Result(account_id, seat, Ending.VOID, 0, 0, 0)
    own = outcome.seats[seat]
    difference = outcome.totals[side_of(seat)] - outcome.totals[side_of(seat + 1)]
    if own.left:
        # The outcome's figures include what the bot did in the seat.
        return Result(account_id, seat, Ending.LEFT, 0, 0, min(difference, 0))
    ending = Ending.WON if own.won else Ending.LOST
    return Result(account_id, seat, ending, own.hands_won, own.pistis, difference)
