"""The operator's settings for the weekly league and tournaments."""

from typing import Annotated, Final

from pydantic import BeforeValidator, Field
from pydantic_settings import NoDecode

from pisti_league.tournaments.rules.calls import Waits
from pisti_league.tournaments.rules.schedule import Fixture, read_schedule
from pisti_league.tournaments.rules.terms import MAX_PRIZE, MAX_PRIZES, read_prizes
from pisti_platform.paging import Paging
from pisti_platform.settings import Seconds, to_ms
from pisti_table_link.seat_hold import SeatHoldSettings

PAGING: Final = Paging(
    default_limit=20, max_limit=100, cursor_origin="the `next` or `previous` of a page of this list"
)

_SCHEDULE: Final = "knockout esli fri 21:00; points tekli sat 12:00-23:00; knockout tekli sun 20:00"

Prizes = Annotated[
    tuple[Annotated[int, Field(ge=1, le=MAX_PRIZE)], ...],
    Field(max_length=MAX_PRIZES),
    NoDecode,
    BeforeValidator(lambda value: read_prizes(value) if isinstance(value, str) else value),
]
Schedule = Annotated[
    tuple[Fixture, ...],
    NoDecode,
    BeforeValidator(lambda value: read_schedule(value) if isinstance(value, str) else value),
]


class LeagueSettings(SeatHoldSettings):
    league_group_size: int = Field(30, ge=2, le=1000)
    """Players in a weekly group. A change applies from the next week."""
    league_movers: int = Field(5, ge=0, le=500)
    """How many of a full group go up, and how many down. At most half the group does each. A change
    applies from the next week."""
    league_prizes: Prizes = (1000, 500, 250)
    """Chips by rank in each group, with commas, or `none`. A change applies from the next week."""
    league_grace_seconds: Seconds = 30
    """The wait for late results and bans at the end of a week or a points tournament."""
    tournament_schedule: Schedule = Field(_SCHEDULE, validate_default=True)
    """The regular tournaments, in Istanbul's time, or `off`. A day is `mon` to `sun`, or `daily`. A
    window may pass midnight."""
    tournament_prizes: Prizes = (5000, 2500, 1000)
    """Chips by place in those tournaments, with commas, or `none`."""
    tournament_break_seconds: Seconds = 30
    """The pause before a match of a later round."""
    tournament_no_show_seconds: Seconds = 300
    """The wait for a player who is at another table. It starts again after an outage."""
    max_league_nights: int = Field(5, ge=0, le=100)
    """How many tournaments one member may hold at a time. With 0, only staff hold any."""

    @property
    def waits(self) -> Waits:
        return Waits(to_ms(self.tournament_no_show_seconds), to_ms(self.seat_hold_seconds))
