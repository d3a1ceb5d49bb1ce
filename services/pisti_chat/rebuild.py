"""The projections that `pisti audit` checks and `pisti rebuild` remakes."""

from typing import Final

from pisti_chat.bans.projection import BANS
from pisti_chat.tables.projection import TABLES
from pisti_platform.projections import Projections

PROJECTIONS: Final[Projections] = {"seatings": TABLES, "barred_accounts": BANS}
