"""A table on its way to opening, and when its players are offered a rematch."""

from collections.abc import Set
from enum import StrEnum
from typing import Final, NamedTuple

from pisti_contracts import table_pb2 as pb
from pisti_matchmaking.moment import Moment
from pisti_platform.settings import to_ms

# After this long the players may well have gone, and would lose a match that they never saw.
OPEN_WITHIN_MS: Final = 60_000


class Stage(StrEnum):
    STAKING = "staking"
    FORMED = "formed"
    # Its stakes were refused, somebody withdrew, or it did not open.
    CALLED_OFF = "called_off"


class Off(StrEnum):
    """Why a rematch that was on offer is not."""

    # Also a block, a ban, a deletion or a break, which the others must not learn of.
    DECLINED = "declined"
    MOVED_ON = "moved_on"
    RAN_OUT = "ran_out"
    CALLED_OFF = "called_off"
    MAINTENANCE = "maintenance"


class Formation(NamedTuple):
    spec: pb.TableSpec
    stage: str
    open_by_ms: int
    closed_at_ms: int | None = None
    offers_rematch: bool = False
    rematch_table_id: str | None = None
    was_declined: bool | None = None
    rematch_of: str | None = None
    room_code: str | None = None

    @property
    def account_ids(self) -> list[str]:
        """By seat, empty for a bot."""
        return [seat.account_id for seat in self.spec.seats]


def mode_of(spec: pb.TableSpec) -> str:
    return pb.Mode.Name(spec.mode).removeprefix("MODE_").lower()


def is_in_time_for_rematch(formation: Formation, moment: Moment) -> bool:
    if formation.closed_at_ms is None:
        return False
    return moment.now_ms - formation.closed_at_ms <= to_ms(moment.settings.rematch_seconds)


def seats_that_accept_rematch(formation: Formation, accepted_by: Set[str]) -> list[int]:
    """Bots agree last. If they agreed at once, the seats that did so would be known for bots."""
    if accepted_by == set(formation.account_ids) - {""}:
        accepted_by = accepted_by | {""}
    return [seat for seat, occupant in enumerate(formation.account_ids) if occupant in accepted_by]
