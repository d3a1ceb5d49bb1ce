"""Turns stored accounts into the messages that callers get."""

from pisti_accounts.identity.rules.account import Account
from pisti_accounts.membership.rules.cosmetics import is_unlocked, worn_card_back, worn_frame
from pisti_accounts.membership.rules.experience import level_of, xp_for
from pisti_accounts.moment import Moment
from pisti_accounts.periods import month_of
from pisti_accounts.privacy.store import Deletion
from pisti_accounts.protection.rules.monthly_limit import Limit, or_default
from pisti_accounts.protection.rules.stake_conditions import Guards, Standing
from pisti_accounts.settings import MAX_EXCLUSION_MONTHS
from pisti_contracts import accounts_pb2, privacy_pb2
from pisti_contracts.membership_pb2 import Cosmetic, Wardrobe
from pisti_contracts.protection_pb2 import MonthlyLimit, PendingLimit, Protection, ProtectionChoices
from pisti_site.cosmetics import Catalogue


def account(stored: Account, moment: Moment) -> accounts_pb2.Account:
    now_ms, level = moment.now_ms, level_of(stored.xp)
    return accounts_pb2.Account(
        account_id=stored.account_id,
        username=stored.username,
        guest=stored.is_guest,
        has_password=stored.has_password,
        gender=stored.gender,
        terms_version=stored.terms_version,
        terms_current=stored.terms_version >= moment.settings.terms_version,
        vip=stored.is_vip(now_ms),
        vip_until_ms=_if_ahead(stored.vip_until_ms, now_ms),
        level=level,
        xp=stored.xp,
        level_xp=xp_for(level),
        next_level_xp=xp_for(level + 1),
        frame=worn_frame(stored, moment),
        card_back=worn_card_back(stored, moment),
        avatar=stored.avatar,
        profile_hidden=stored.profile_hidden,
        refuses_onlookers=stored.refuses_onlookers,
    )


def profile(stored: Account, moment: Moment) -> accounts_pb2.Profile:
    return accounts_pb2.Profile(
        account_id=stored.account_id,
        username=stored.username,
        level=level_of(stored.xp),
        frame=worn_frame(stored, moment),
        avatar=stored.avatar,
    )


def wardrobe(stored: Account, moment: Moment) -> Wardrobe:
    def shelf(catalogue: Catalogue, worn: str) -> list[Cosmetic]:
        return [
            Cosmetic(
                id=item.id,
                name={"tr": item.turkish, "en": item.english},
                level=item.level,
                vip=item.vip,
                unlocked=is_unlocked(item, stored, moment.now_ms),
                worn=item.id == worn,
            )
            for item in catalogue.by_id.values()
        ]

    frames, card_backs = moment.settings.cosmetics
    return Wardrobe(
        frames=shelf(frames, worn_frame(stored, moment)),
        card_backs=shelf(card_backs, worn_card_back(stored, moment)),
    )


def details(
    standing: Standing, session_expiries: list[int], active_days: list[str]
) -> privacy_pb2.PersonalDetails:
    stored, guards = standing.account, standing.guards
    return privacy_pb2.PersonalDetails(
        birth_date=stored.birth_date.isoformat() if stored.birth_date else None,
        created_at_ms=stored.created_at_ms,
        terms_accepted_at_ms=stored.terms_accepted_at_ms,
        last_vip_until_ms=stored.vip_until_ms or None,
        last_break_until_ms=guards.break_until_ms or None,
        last_excluded_until_ms=guards.excluded_until_ms or None,
        chosen_frame=stored.frame,
        chosen_card_back=stored.card_back,
        sessions_expire_at_ms=sorted(session_expiries),
        active_days=active_days,
    )


def deletion(pending: Deletion | None, guards: Guards, now_ms: int) -> privacy_pb2.Deletion:
    if pending is None:
        return privacy_pb2.Deletion(status=privacy_pb2.DELETION_STATUS_NONE)
    return privacy_pb2.Deletion(
        status=privacy_pb2.DELETION_STATUS_PENDING,
        requested_at_ms=pending.requested_at_ms,
        not_before_ms=_if_ahead(guards.excluded_until_ms, now_ms),
    )


def protection(standing: Standing, moment: Moment) -> Protection:
    guards, (now_ms, settings) = standing.guards, moment
    return Protection(
        monthly_limit=guards.monthly_limit(moment),
        own_limit=_limit(guards.own_limit.at(now_ms), None),
        operator_limit=_limit(guards.operator_limit.at(now_ms), settings.monthly_limit),
        staked=standing.staked,
        room=standing.room(moment),
        month_ends_at_ms=month_of(now_ms).ends_at_ms,
        break_until_ms=_if_ahead(guards.break_until_ms, now_ms),
        excluded_until_ms=_if_ahead(guards.excluded_until_ms, now_ms),
        choices=ProtectionChoices(
            break_days=settings.break_days,
            min_exclusion_months=settings.min_exclusion_months,
            max_exclusion_months=MAX_EXCLUSION_MONTHS,
            limit_raise_hours=settings.limit_raise_hours,
        ),
    )


def _if_ahead(at_ms: int, now_ms: int) -> int | None:
    return at_ms if now_ms < at_ms else None


def _limit(limit: Limit, default: int | None) -> MonthlyLimit:
    pending = None
    if limit.pending_from_ms is not None:
        amount = or_default(limit.pending_amount, default)
        pending = PendingLimit(amount=amount, from_ms=limit.pending_from_ms)
    return MonthlyLimit(amount=or_default(limit.amount, default), pending=pending)
