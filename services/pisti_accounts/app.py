"""Wires the accounts service."""

from typing import Final

from pisti_accounts import consumers
from pisti_accounts.admission import store as invites
from pisti_accounts.admission.api import InviteApi
from pisti_accounts.friends import friend_requests
from pisti_accounts.friends.api import FriendsApi
from pisti_accounts.friends.block_enforcer import BlockEnforcer
from pisti_accounts.identity import ban_events, ban_sessions, former_names, history, sessions
from pisti_accounts.identity.admin_api import AccountAdminApi
from pisti_accounts.identity.api import AccountsApi
from pisti_accounts.identity.presence import NOTE_MS, Presence
from pisti_accounts.identity.sessions_api import SessionsApi
from pisti_accounts.membership import vip_ends
from pisti_accounts.membership.api import MembershipApi
from pisti_accounts.moment import Moment
from pisti_accounts.player_list.api import PlayerListApi
from pisti_accounts.privacy import expired_guests
from pisti_accounts.privacy.api import PrivacyApi
from pisti_accounts.privacy.eraser import Eraser
from pisti_accounts.profiles.api import ProfileApi
from pisti_accounts.protection.api import ProtectionApi
from pisti_accounts.provider import client as provider_client
from pisti_accounts.provider import store as provider_store
from pisti_accounts.provider.api import ProviderApi
from pisti_accounts.recovery import wiring as recovery
from pisti_accounts.renaming.api import NamesApi
from pisti_accounts.settings import AccountsSettings
from pisti_accounts.shares.api import ShareApi
from pisti_contracts.interfaces import (
    AccountAdminService,
    AccountsService,
    FriendsService,
    InviteService,
    MembershipService,
    NamesService,
    PlayerListService,
    PrivacyService,
    ProfileService,
    ProtectionService,
    ProviderService,
    SessionsService,
    ShareService,
)
from pisti_platform.calendar import DAY_MS
from pisti_platform.clock_steps import ClockSteps
from pisti_platform.passwords import Passwords
from pisti_platform.runtime import Runtime
from pisti_platform.site_settings import SiteSettings

_ENDS_SWEEP_MS: Final = 1000
_CATCH_UP_MS: Final = 5000
_DELETION_SWEEP_MS: Final = 10_000
_FORGET_MS: Final = 3_600_000


async def start(runtime: Runtime) -> None:
    settings, clock, random = runtime.settings(AccountsSettings), runtime.clock, runtime.random
    # Read now, so that a fault in the site's folder stops the start and no request.
    _ = settings.cosmetics
    database = await runtime.database("accounts")

    def now() -> Moment:
        return Moment(clock.now_ms(), settings)

    passwords = Passwords()
    runtime.on_stop(passwords.close)
    eraser = Eraser(database, clock)
    presence = Presence(database, runtime.bus, clock)
    mail = recovery.start(runtime, database, passwords, presence, now)
    runtime.serve(AccountsService, AccountsApi(database, passwords, presence, now, random, mail))
    if provider := provider_client.configured(settings, clock):
        runtime.on_stop(provider.close)
    runtime.serve(
        ProviderService, ProviderApi(provider, database, passwords, presence, now, random)
    )
    runtime.serve(AccountAdminService, AccountAdminApi(database, now))
    runtime.serve(PlayerListService, PlayerListApi(database, clock))
    runtime.serve(SessionsService, SessionsApi(database, now))
    runtime.serve(NamesService, NamesApi(database, passwords, now, random))
    public_url = runtime.settings(SiteSettings).public_url
    runtime.serve(InviteService, InviteApi(database, now, random, public_url))
    runtime.serve(ProtectionService, ProtectionApi(database, now))
    runtime.serve(MembershipService, MembershipApi(database, now))
    runtime.serve(ProfileService, ProfileApi(database, now))
    runtime.serve(PrivacyService, PrivacyApi(database, passwords, now, random))
    runtime.serve(FriendsService, FriendsApi(database, now, random))
    runtime.serve(ShareService, ShareApi(database, now, random))
    runtime.bus.consume(consumers.main(database, clock, now))
    runtime.bus.consume(consumers.projector(database, clock))

    async def publish_bans() -> None:
        await ban_events.sweep(database, clock, settings.session_days * DAY_MS)

    async def publish_vip_ends() -> None:
        await vip_ends.sweep(database, now)

    async def publish_account_history() -> None:
        await history.publish(database)

    runtime.every(_ENDS_SWEEP_MS, publish_bans)
    runtime.every(_ENDS_SWEEP_MS, publish_vip_ends)
    runtime.every(_CATCH_UP_MS, publish_account_history)
    runtime.every(_CATCH_UP_MS, BlockEnforcer(database, clock).enforce_blocks)
    runtime.every(NOTE_MS, presence.note)
    runtime.every(_DELETION_SWEEP_MS, eraser.sweep)
    steps = ClockSteps(clock)

    async def forget_expired() -> None:
        # A clock that is set forward by mistake must cost no guest their account.
        now_ms, session_ms = steps.earliest_now_ms(), settings.session_days * DAY_MS
        await database.write(sessions.forget_expired, now_ms)
        await database.write(ban_sessions.forget_expired, now_ms)
        await database.write(former_names.forget_expired, Moment(now_ms, settings))
        await database.write(provider_store.forget_expired, Moment(now_ms, settings))
        await database.write(invites.forget_expired, now_ms)
        await database.write(friend_requests.forget_expired, now_ms)
        while await database.write(expired_guests.ask_to_delete, now_ms, session_ms):
            await eraser.sweep()

    # Not at the start, when the machine's clock is likeliest to be wrong.
    runtime.every(_FORGET_MS, forget_expired)
