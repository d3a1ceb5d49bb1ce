"""What unlocks a frame or a card back. They change looks only."""

from pisti_accounts.identity.rules.account import Account
from pisti_accounts.membership.rules.experience import level_of
from pisti_accounts.moment import Moment
from pisti_platform.refusals import Forbidden
from pisti_site.cosmetics import Catalogue, Cosmetic
from pisti_table_link.options import require_one_of


def is_unlocked(item: Cosmetic, account: Account, now_ms: int) -> bool:
    return level_of(account.xp) >= item.level and (account.is_vip(now_ms) or not item.vip)


def worn_frame(account: Account, moment: Moment) -> str:
    return _worn(moment.settings.cosmetics.frames, account.frame, account, moment.now_ms)


def worn_card_back(account: Account, moment: Moment) -> str:
    return _worn(moment.settings.cosmetics.card_backs, account.card_back, account, moment.now_ms)


def _worn(catalogue: Catalogue, chosen: str | None, account: Account, now_ms: int) -> str:
    """A choice outlasts the VIP that it needs, and its own removal. It shows again after them."""
    item = catalogue.by_id.get(chosen or "")
    return item.id if item and is_unlocked(item, account, now_ms) else catalogue.default


def require_unlocked(catalogue: Catalogue, chosen: str, account: Account, now_ms: int) -> None:
    require_one_of(catalogue.field, chosen, catalogue.by_id)
    if not is_unlocked(item := catalogue.by_id[chosen], account, now_ms):
        needs = [f"level {item.level}"] * (item.level > 1) + ["VIP"] * item.vip
        raise Forbidden(
            "cosmetic_locked",
            f"{item.english} needs {' and '.join(needs)}.",
            field=catalogue.field,
            level=item.level,
            vip=item.vip,
        )
