"""Which views each event makes stale.

The table service's topic is the busiest, and is left out. Matchmaking publishes what follows for a
seat or a rematch.
"""

from collections.abc import Iterable
from functools import partial
from typing import Any, Final

from google.protobuf.message import Message

from pisti_contracts import (
    accounts_pb2,
    challenges_pb2,
    chat_pb2,
    disputes_pb2,
    friends_pb2,
    inbox_pb2,
    league_pb2,
    maintenance_pb2,
    matchmaking_pb2,
    membership_pb2,
    protection_pb2,
    recovery_pb2,
    shares_pb2,
    tournaments_pb2,
    voids_pb2,
    wallet_pb2,
)
from pisti_contracts.signals import PRESENCE
from pisti_gateway.line import profiles
from pisti_gateway.line import views as v
from pisti_gateway.line.lines import Lines
from pisti_gateway.line.reads import Priority
from pisti_gateway.line.view import View
from pisti_platform.bus.interface import Bus

_ACCOUNT: Final = (v.ACCOUNT, v.PROTECTION, v.LOUNGES)

# The views of the event's `account_id`. Its table or tournament picks among those that have ids.
_OWN: Final[dict[type[Message], tuple[View, ...]]] = {
    accounts_pb2.AccountChanged: (*_ACCOUNT, v.RECOVERY),
    accounts_pb2.AccountRegistered: (*_ACCOUNT, v.WALLET, v.DAILY_BONUS, v.OPEN_ROOMS),
    challenges_pb2.ChallengeChanged: (v.CHALLENGES,),
    chat_pb2.PlayerPardoned: (v.CHAT_STANDING,),
    chat_pb2.PlayerSanctioned: (v.CHAT_STANDING,),
    disputes_pb2.DisputeAnswered: (v.DISPUTES,),
    friends_pb2.FriendsChanged: (v.FRIENDS,),
    inbox_pb2.InboxChanged: (v.INBOX,),
    league_pb2.MatchCounted: (v.MATCH, v.STANDING, v.LEAGUE),
    league_pb2.WeekPlaced: (v.STANDING, v.LEAGUE),
    matchmaking_pb2.TicketChanged: (v.QUEUE,),
    membership_pb2.VipChanged: _ACCOUNT,
    membership_pb2.VipRanOut: _ACCOUNT,
    protection_pb2.StakingRestricted: (*_ACCOUNT, v.STORE),
    recovery_pb2.RecoveryChanged: (v.RECOVERY,),
    shares_pb2.ShareChanged: (v.SHARE, v.SHARES),
    tournaments_pb2.TournamentCalled: (v.MY_TOURNAMENTS, v.TOURNAMENT),
    wallet_pb2.RefundAnswered: (v.DISPUTES,),
}
_HELD: Final = "held:"


def observe(bus: Bus, lines: Lines) -> None:
    for kind, views in _OWN.items():
        bus.observe(kind, partial(_own, lines, views))
    bus.observe(matchmaking_pb2.WhereaboutsChanged, partial(_whereabouts_changed, lines))
    bus.observe(matchmaking_pb2.RoomChanged, partial(_room_changed, lines))
    bus.observe(matchmaking_pb2.RematchChanged, partial(_rematch_changed, lines))
    bus.observe(matchmaking_pb2.InvitationSent, partial(_invitation_changed, lines))
    bus.observe(matchmaking_pb2.InvitationEnded, partial(_invitation_changed, lines))
    bus.observe(maintenance_pb2.MaintenanceChanged, partial(_maintenance_changed, lines))
    profiles.observe(bus, lines.followers(v.PROFILE))
    bus.observe(voids_pb2.MatchVoided, partial(_match_voided, lines))
    bus.observe(wallet_pb2.LedgerPosted, partial(_ledger_posted, lines))
    bus.observe(wallet_pb2.StakesReturned, partial(_stakes_returned, lines))
    bus.observe(tournaments_pb2.TournamentChanged, partial(_tournament_changed, lines))
    bus.observe(tournaments_pb2.TournamentEntryChanged, partial(_entry_changed, lines))
    bus.listen(
        PRESENCE, accounts_pb2.PresenceChanged, partial(_presence_changed, lines), group=None
    )


def _own(lines: Lines, views: tuple[View, ...], event: Any) -> None:
    view_id = getattr(event, "tournament_id", None) or getattr(event, "table_id", None)
    lines.refresh(event.account_id, *views, view_id=view_id)


def _whereabouts_changed(lines: Lines, event: matchmaking_pb2.WhereaboutsChanged) -> None:
    lines.refresh(event.account_id, v.QUEUE)
    _friend_is_not(lines, event.account_id, "online" if event.place == "table" else "at_table")


def _presence_changed(lines: Lines, signal: accounts_pb2.PresenceChanged) -> None:
    if signal.online:
        _friend_is_not(lines, signal.account_id, "offline")
        return
    _friend_is_not(lines, signal.account_id, "online", "at_table")
    # Another gateway has lost them, and knows nothing of these.
    for line in lines.of(signal.account_id):
        lines.presence.say_online(line.identity)


def _friend_is_not(lines: Lines, account_id: str, *presences: str) -> None:
    """Only a line that shows otherwise is sent a frame, which would tell that the friend moved."""
    lines.followers(v.FRIENDS).changed(*(v.friend_shown_as(account_id, one) for one in presences))


def _room_changed(lines: Lines, event: matchmaking_pb2.RoomChanged) -> None:
    _send_to_all(lines, v.ROOM, event.code, event.account_ids)
    for account_id in event.account_ids:
        for line in lines.of(account_id):
            line.watch(v.INVITATIONS, None).check(Priority.PROMPT)


def _rematch_changed(lines: Lines, event: matchmaking_pb2.RematchChanged) -> None:
    _send_to_all(lines, v.REMATCH, event.table_id, event.account_ids)


def _send_to_all(lines: Lines, view: View, view_id: str, account_ids: Iterable[str]) -> None:
    # Only if it differs: a refusal that came again would show a blocked player that a room lives.
    for watch in lines.watchers(view, view_id):
        watch.check(Priority.PROMPT)
    for account_id in account_ids:
        for line in lines.of(account_id):
            line.send_unasked(view, view_id)


def _invitation_changed(
    lines: Lines, event: matchmaking_pb2.InvitationSent | matchmaking_pb2.InvitationEnded
) -> None:
    lines.refresh(event.recipient_id, v.INVITATIONS)


def _maintenance_changed(lines: Lines, _: maintenance_pb2.MaintenanceChanged) -> None:
    _refresh_watchers(lines, v.LOUNGES, None, Priority.ROUTINE)


def _match_voided(lines: Lines, event: voids_pb2.MatchVoided) -> None:
    for seat in event.spec.seats:
        lines.refresh(seat.account_id, v.DISPUTES, view_id=event.spec.table_id)


def _ledger_posted(lines: Lines, event: wallet_pb2.LedgerPosted) -> None:
    for account_id in dict.fromkeys(one.account.removeprefix(_HELD) for one in event.entries):
        lines.refresh(account_id, v.WALLET, v.PROTECTION, v.LOUNGES)
        if event.kind in (wallet_pb2.POSTING_KIND_WELCOME, wallet_pb2.POSTING_KIND_DAILY_BONUS):
            lines.refresh(account_id, v.DAILY_BONUS)
    _refresh_watchers(lines, v.PAYOUT, event.reference)


def _stakes_returned(lines: Lines, event: wallet_pb2.StakesReturned) -> None:
    _refresh_watchers(lines, v.PAYOUT, event.table_id)


def _tournament_changed(lines: Lines, event: tournaments_pb2.TournamentChanged) -> None:
    tournament_id, part = event.tournament_id, event.part
    if part != "entrants" and (bracket := lines.brackets.get(tournament_id)):
        bracket.changed()
    if part not in ("entrants", "invitees"):
        _refresh_watchers(lines, v.CROSS_TABLE, tournament_id, Priority.CROWD)
    if part == "status":
        lines.followers(v.MY_TOURNAMENTS).changed(tournament_id)
        _refresh_watchers(lines, v.TOURNAMENT, tournament_id, Priority.ROUTINE)
        _refresh_watchers(lines, v.TOURNAMENTS, None, Priority.ROUTINE)
    if part == "invitees":
        _check_watchers(lines, tournament_id, v.INVITEES, v.TOURNAMENT, v.PLACES, v.CROSS_TABLE)
        return
    if part == "status":
        _check_watchers(lines, tournament_id, v.INVITEES)
    if part == "entrants":
        _refresh_watchers(lines, v.TOURNAMENT, tournament_id, Priority.CROWD)
    if part != "bracket":
        _refresh_watchers(lines, v.PLACES, tournament_id, Priority.CROWD)


def _entry_changed(lines: Lines, event: tournaments_pb2.TournamentEntryChanged) -> None:
    _own(lines, (v.MY_TOURNAMENTS, v.TOURNAMENTS, v.TOURNAMENT), event)
    _check_watchers(lines, event.tournament_id, v.INVITEES)
    # Most changes of an entry leave the places as they are, and TournamentChanged says if not.
    for line in lines.of(event.account_id):
        for view in (v.PLACES, v.CROSS_TABLE):
            if watch := line.find(view, event.tournament_id):
                lines.reads.hurry(watch)


def _check_watchers(lines: Lines, view_id: str, *views: View) -> None:
    for view in views:
        for watch in lines.watchers(view, view_id):
            watch.check()


def _refresh_watchers(
    lines: Lines, view: View, view_id: str | None, priority: Priority = Priority.PROMPT
) -> None:
    for watch in lines.watchers(view, view_id):
        watch.refresh(priority)
