"""The five lounges, the chips that it takes to sit in each, and the same-opponent rule."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Final, NamedTuple

from pisti_contracts.matchmaking_pb2 import Obstacle
from pisti_matchmaking.moment import Moment
from pisti_matchmaking.settings import MatchmakingSettings
from pisti_platform.settings import to_ms
from pisti_table_link.options import require_one_of

HAS_ODA: Final = "has_oda"
INSUFFICIENT_CHIPS: Final = "insufficient_chips"
# A stake that is still held can be the whole cause of these, and then they pass by themselves.
PASSING_REFUSALS: Final = frozenset({INSUFFICIENT_CHIPS, "monthly_limit"})
AWAY_REFUSALS: Final = frozenset({"on_break", "self_excluded"})


class Lounge(NamedTuple):
    id: str
    name: str
    stake: int
    minimum_balance: int
    women_and_vips_only: bool

    def lack_of_chips(self, balance: int | None = None) -> Obstacle:
        has = "" if balance is None else f", and you have {balance:,}"
        return Obstacle(
            code=INSUFFICIENT_CHIPS,
            detail=f"{self.name} needs {self.minimum_balance:,} free chips{has}.",
            lounge=self.id,
            required=self.minimum_balance,
            balance=balance,
        )

    def may_afford_once_paid(self, balance: int, held: int) -> bool:
        """A held stake comes back at most doubled."""
        return balance + 2 * held >= self.minimum_balance


def all_lounges(settings: MatchmakingSettings) -> dict[str, Lounge]:
    def lounge(name: str, stake: int, *, women_and_vips_only: bool = False) -> Lounge:
        return Lounge(
            _id_of(name), name, stake, stake * settings.stakes_to_sit, women_and_vips_only
        )

    lounges = (
        lounge("Kahvehane", settings.stake_kahvehane),
        lounge("Kapalıçarşı", settings.stake_kapalicarsi),
        lounge("Saray Bahçesi", settings.stake_saray_bahcesi),
        lounge("Has Oda", settings.stake_has_oda, women_and_vips_only=True),
        lounge("Divan-ı Hümayun", settings.stake_divan_i_humayun),
    )
    return {one.id: one for one in lounges}


def find(settings: MatchmakingSettings, id_or_name: str) -> Lounge:
    lounges, lounge_id = all_lounges(settings), _id_of(id_or_name)
    require_one_of("lounge", lounge_id, lounges)
    return lounges[lounge_id]


def opponents(account_ids: Sequence[str]) -> str | None:
    """A key for the pair, if the same-opponent rule applies: in Tekli, between two people."""
    return " ".join(sorted(account_ids)) if len(account_ids) == 2 and all(account_ids) else None


def have_met_too_often(met_at_ms: Iterable[int], moment: Moment) -> bool:
    since_ms = moment.now_ms - to_ms(moment.settings.same_opponent_seconds)
    return sum(at_ms > since_ms for at_ms in met_at_ms) >= moment.settings.same_opponent_matches


@lru_cache(maxsize=32)
def _id_of(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name.strip().lower().replace("ı", "i"))
    return re.sub(r"[\s-]+", "_", "".join(c for c in letters if not unicodedata.combining(c)))
