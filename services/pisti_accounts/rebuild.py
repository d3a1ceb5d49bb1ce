"""The projections that `pisti audit` checks and `pisti rebuild` remakes."""

from typing import Final

from pisti_accounts.friends.blocks_projection import BLOCKS
from pisti_accounts.identity.marks_projection import MARKS
from pisti_accounts.membership.xp_projection import XP
from pisti_accounts.protection.ended_stakes import ENDED_STAKES
from pisti_platform.projections import Projections

PROJECTIONS: Final[Projections] = {
    "xp": XP,
    "friend_blocks": BLOCKS,
    "ended_stakes": ENDED_STAKES,
    "marks": MARKS,
}
