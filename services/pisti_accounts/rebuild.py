"""The projections that `pisti audit` checks and `pisti rebuild` remakes."""

from typing import Final

from pisti_accounts.membership.xp_projection import XP

PROJECTIONS: Final = {"xp": XP}
