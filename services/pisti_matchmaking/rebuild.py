"""The projections that `pisti audit` checks and `pisti rebuild` remakes."""

from typing import Final

from pisti_matchmaking.players.projection import ACCOUNTS
from pisti_matchmaking.queue.ratings_projection import RATINGS
from pisti_matchmaking.queue.separations_projection import SEPARATIONS
from pisti_platform.projections import Projections

PROJECTIONS: Final[Projections] = {
    "accounts": ACCOUNTS,
    "ratings": RATINGS,
    "separations": SEPARATIONS,
}
