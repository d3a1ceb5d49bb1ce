"""The projections that `pisti audit` checks and `pisti rebuild` remakes.

Notices are not among them, since no event says which were read.
"""

from typing import Final

from pisti_inbox.accounts.projections import BLOCKS, DELETED
from pisti_platform.projections import Projections

PROJECTIONS: Final[Projections] = {"erased_accounts": DELETED, "hidden_players": BLOCKS}
