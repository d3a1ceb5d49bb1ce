"""The projections that `pisti audit` checks and `pisti rebuild` remakes."""

from typing import Final

from pisti_integrity.cases.matches_projection import MATCHES
from pisti_integrity.collusion.projection import COLLUSION
from pisti_integrity.figures.projection import FIGURES
from pisti_integrity.seals.projection import SEALS
from pisti_integrity.support.erasure import ERASED_REQUESTS
from pisti_platform.projections import Projections

PROJECTIONS: Final[Projections] = {
    "matches": MATCHES,
    "collusion": COLLUSION,
    "seals": SEALS,
    "erased_requests": ERASED_REQUESTS,
    "figures": FIGURES,
}
