"""Frames and card backs. They change looks only."""

from typing import Final, NamedTuple

from pisti_accounts.identity.rules.account import Account
from pisti_accounts.membership.rules.experience import level_of
from pisti_platform.refusals import Forbidden
from pisti_table_link.options import require_one_of


class Cosmetic(NamedTuple):
    id: str
    turkish: str
    english: str
    level: int = 1
    vip: bool = False

    def is_unlocked(self, account: Account, now_ms: int) -> bool:
        return level_of(account.xp) >= self.level and (account.is_vip(now_ms) or not self.vip)


class Catalogue(NamedTuple):
    field: str
    # The first is everybody's.
    items: tuple[Cosmetic, ...]

    def worn(self, chosen: str | None, account: Account, now_ms: int) -> str:
        """A choice outlasts the VIP that it needs, and shows again on renewal."""
        unlocked = [item.id for item in self.items if item.is_unlocked(account, now_ms)]
        return chosen if chosen in unlocked else self.items[0].id

    def require_unlocked(self, chosen: str, account: Account, now_ms: int) -> None:
        by_id = {item.id: item for item in self.items}
        require_one_of(self.field, chosen, by_id)
        if not (item := by_id[chosen]).is_unlocked(account, now_ms):
            detail = f"{item.english} needs {'VIP' if item.vip else f'level {item.level}'}."
            raise Forbidden(
                "cosmetic_locked", detail, field=self.field, level=item.level, vip=item.vip
            )


FRAMES: Final = Catalogue(
    "frame",
    (
        Cosmetic("plain", "Sade", "Plain"),
        Cosmetic("copper", "Bakır", "Copper", level=3),
        Cosmetic("silver", "Gümüş", "Silver", level=10),
        Cosmetic("gold", "Altın", "Gold", level=20),
        Cosmetic("sultan", "Sultan", "Sultan", vip=True),
    ),
)
CARD_BACKS: Final = Catalogue(
    "card_back",
    (
        Cosmetic("classic", "Klasik", "Classic"),
        Cosmetic("kilim", "Kilim", "Kilim", level=2),
        Cosmetic("iznik", "İznik çinisi", "İznik tile", level=5),
        Cosmetic("ebru", "Ebru", "Marbling", level=15),
        Cosmetic("tulip", "Lale", "Tulip", vip=True),
    ),
)
