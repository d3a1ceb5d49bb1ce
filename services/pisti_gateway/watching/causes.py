"""What follows for onlookers, and for the ways to a table, when a player's wishes change."""

from functools import partial

from pisti_contracts.accounts_pb2 import AccountRegistered
from pisti_contracts.chat_pb2 import PlayerBlocked, PlayerUnblocked
from pisti_contracts.names_pb2 import AccountRenamed
from pisti_contracts.profiles_pb2 import ProfileChanged
from pisti_contracts.protection_pb2 import AccountDeleted
from pisti_gateway.backend import Backend
from pisti_gateway.line import views
from pisti_gateway.watching import featured, permissions
from pisti_platform.runtime import Runtime


def follow(runtime: Runtime, backend: Backend) -> None:
    bus = runtime.bus
    bus.observe(PlayerBlocked, partial(_block_changed, backend))
    bus.observe(PlayerUnblocked, partial(_block_changed, backend))
    bus.observe(ProfileChanged, partial(_profile_changed, backend))
    bus.observe(AccountRegistered, partial(_name_changed, backend))
    bus.observe(AccountRenamed, partial(_name_changed, backend))
    bus.observe(AccountDeleted, partial(_name_changed, backend))

    async def show_featured_table() -> None:
        lines = backend.lines
        if lines.watchers(views.FEATURED_TABLE) and await backend.featured.has_changed():
            for watch in lines.watchers(views.FEATURED_TABLE):
                watch.check()

    runtime.every(featured.FRESH_MS, show_featured_table)
    runtime.every(permissions.FRESH_MS, backend.galleries.check_onlookers)


def _block_changed(backend: Backend, event: PlayerBlocked | PlayerUnblocked) -> None:
    pair = event.account_id, event.blocked_account_id
    for player_id, onlooker_id in (pair, pair[::-1]):
        if backend.permissions.forget(player_id):
            backend.galleries.check_around(player_id)
            # Only if it differs: a frame that came again would tell of the block.
            for line in backend.lines.of(onlooker_id):
                for watch in line.watches:
                    if watch.view in (views.FRIENDS, views.FEATURED_TABLE):
                        watch.check()


def _profile_changed(backend: Backend, event: ProfileChanged) -> None:
    if backend.permissions.forget(event.account_id):
        backend.galleries.check_around(event.account_id)
        backend.featured.note_change_of(event.account_id)
        backend.lines.followers(views.FRIENDS).changed(views.at_friends_table(event.account_id))


def _name_changed(
    backend: Backend, event: AccountRegistered | AccountRenamed | AccountDeleted
) -> None:
    backend.featured.note_change_of(event.account_id)
    # A guest who was kept from other people may now be a member.
    backend.lines.refresh(event.account_id, views.FEATURED_TABLE)
