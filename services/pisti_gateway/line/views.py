"""The views that a line can carry. To add one, list it here and give it a cause in causes.py."""

from collections.abc import Iterable, Iterator
from functools import partial
from operator import attrgetter
from typing import Any, Final, get_type_hints

from pisti_contracts import matchmaking_pb2, protection_pb2, recovery_pb2, tournaments_pb2
from pisti_contracts.lobby_pb2 import Lobby
from pisti_gateway.http.routing import Call
from pisti_gateway.line import notices
from pisti_gateway.line.brackets import BracketWatch
from pisti_gateway.line.profiles import ProfileWatch
from pisti_gateway.line.view import View
from pisti_gateway.line.watches import Watch
from pisti_gateway.lobby.board import OpenRooms
from pisti_gateway.routes.player import (
    accounts,
    bulletin,
    challenges,
    chat,
    disputes,
    friends,
    invitees,
    league,
    lobby,
    lounges,
    matchmaking,
    profiles,
    protection,
    recovery,
    round_robins,
    shared_matches,
    sharing,
    store,
    tournaments,
    wallet,
    watching,
)
from pisti_gateway.routes.player.notices import NoticeQuery, list_notices
from pisti_gateway.routes.staff.base import Paged

VIEWS: Final[dict[str, View]] = {}


def _view(name: str, route: Any, query: object = None, **more: Any) -> View:
    """`route` is the function of a GET route. `more` are fields of `View`."""
    more.setdefault("read", partial(route, query=query) if query else route)
    more.setdefault("answer", get_type_hints(route)["return"])
    VIEWS[name] = View(name, **more)
    return VIEWS[name]


def _without_time_waited(found: matchmaking_pb2.Whereabouts) -> matchmaking_pb2.Whereabouts:
    steady = matchmaking_pb2.Whereabouts()
    steady.CopyFrom(found)
    if steady.HasField("ticket"):
        steady.ticket.ClearField("waited_ms")
    return steady


async def _note_whereabouts(watch: Watch, found: matchmaking_pb2.Whereabouts) -> None:
    watch.line.lines.presence.note_whereabouts(watch.line.identity.account_id, found)


async def _deny_being_away(watch: Watch, room: matchmaking.Room) -> None:
    """Another gateway has lost the player, and knows nothing of this line."""
    if room.seat is not None and (member := room.seats[room.seat]) and member.away:
        watch.line.lines.presence.say_present(watch.line.identity.account_id)


def friend_shown_as(account_id: str, presence: str) -> str:
    return f"{account_id} {presence}"


def at_friends_table(account_id: str) -> str:
    return f"{account_id} may be watched"


def _friends_as_shown(found: friends.FriendList) -> Iterator[str]:
    presences = (one.presence for one in found.shown.friends)
    yield from map(friend_shown_as, found.account_ids, presences)
    yield from map(at_friends_table, found.watched_ids)


async def _disputes_of_table(call: Call) -> object:
    return await disputes.list_own_disputes(call, disputes.OwnDisputes(table_id=call.path("id")))


def _next_change_of_protection(found: protection_pb2.Protection) -> int:
    ends = (found.month_ends_at_ms, found.break_until_ms, found.excluded_until_ms)
    raises = (limit.pending.from_ms for limit in (found.own_limit, found.operator_limit))
    return min(filter(None, (*ends, *raises)))


def _next_end_of_a_link(found: recovery_pb2.Recovery) -> int:
    ends = (found.staff_link_until_ms, found.pending_email.expires_at_ms)
    return min(filter(None, ends), default=0)


def _is_barred_for_a_time(found: matchmaking_pb2.ListLoungesResponse) -> bool:
    """A lounge's refusal does not say until when."""
    return any(one.refusal.code in ("on_break", "self_excluded") for one in found.lounges)


def _tournament_ids(found: tournaments_pb2.TournamentList) -> list[str]:
    return [one.tournament_id for one in found.tournaments]


def _names(named: Iterable[Any]) -> list[str]:
    return [one.name for one in named if one and one.name]


_always = partial(_view, is_always_sent=True)

QUEUE: Final = _always(
    "queue",
    matchmaking.get_whereabouts,
    is_urgent=True,
    is_batched=True,
    compared=_without_time_waited,
    is_awaited=lambda found: found.room_code or found.HasField("ticket"),
    before_sending=_note_whereabouts,
)
ACCOUNT: Final = _always("account", accounts.get_account, expires_at_ms=attrgetter("vip_until_ms"))
WALLET: Final = _always("wallet", wallet.get_wallet)
DAILY_BONUS: Final = _always(
    "daily_bonus", wallet.get_daily_bonus, expires_at_ms=attrgetter("next_at_ms")
)
INVITATIONS: Final = _always(
    "invitations", friends.list_invitations, follows=lambda found: _names(found.invitations)
)
CHALLENGES: Final = _always(
    "challenges",
    challenges.list_challenges,
    is_awaited=lambda found: found.received or found.sent,
    follows=lambda found: _names([*found.received, *found.sent]),
)
FRIENDS: Final = _always(
    "friends",
    friends.list_friends,
    read=friends.read_friends,
    shown=attrgetter("shown"),
    follows=_friends_as_shown,
)
MY_TOURNAMENTS: Final = _always(
    "my_tournaments",
    tournaments.list_tournaments,
    tournaments.TournamentPage(show="mine"),
    follows=_tournament_ids,
)
CHAT_STANDING: Final = _always(
    "chat_standing", chat.get_chat_standing, expires_at_ms=attrgetter("muted_until_ms")
)
INBOX: Final = _always(
    "inbox",
    list_notices,
    NoticeQuery(unread=True),
    is_urgent=True,
    before_sending=notices.send_new,
    follows=lambda found: _names(found.notices),
)

ROOM: Final = _view(
    "room",
    matchmaking.get_room,
    id_name="code",
    is_urgent=True,
    is_awaited=lambda found: found.seat is not None and not found.started,
    before_sending=_deny_being_away,
    follows=lambda found: _names(found.seats),
)
REMATCH: Final = _view(
    "rematch",
    matchmaking.get_rematch,
    id_name="id",
    is_urgent=True,
    is_awaited=lambda found: found.available and not found.table_id,
)
# It needs no cause: broadcast.py sends each change to every line.
BULLETIN: Final = _view("bulletin", bulletin.get_bulletin)
# Its causes are in watching/causes.py.
FEATURED_TABLE: Final = _view("featured_table", watching.get_featured_table)
# shared_views.py sends their changes.
LOBBY: Final = _view("lobby", lobby.get_lobby, answer=Lobby)
OPEN_ROOMS: Final = _view(
    "open_rooms", lobby.list_open_rooms, lobby.OpenRoomsPage(), answer=OpenRooms
)
MATCH: Final = _view("match", league.get_match, id_name="id")
STANDING: Final = _view("standing", league.get_standing)
LEAGUE: Final = _view("league", league.get_league_week)
PROFILE: Final = _view(
    "profile",
    profiles.get_player,
    read=profiles.read_player,
    id_name="username",
    shown=attrgetter("shown"),
    follows=lambda found: [found.account_id],
    kind_of_watch=ProfileWatch,
)
PAYOUT: Final = _view("payout", wallet.get_payout, id_name="id")
DISPUTES: Final = _view(
    "disputes", disputes.list_own_disputes, read=_disputes_of_table, id_name="id"
)
SHARE: Final = _view("share", sharing.get_share, id_name="id")
SHARES: Final = _view("shares", shared_matches.list_shares, Paged())
RECOVERY: Final = _view("recovery", recovery.get_recovery, expires_at_ms=_next_end_of_a_link)
PROTECTION: Final = _view(
    "protection", protection.get_protection, expires_at_ms=_next_change_of_protection
)
STORE: Final = _view("store", store.get_store, expires_at_ms=attrgetter("withheld_until_ms"))
LOUNGES: Final = _view("lounges", lounges.list_lounges, is_awaited=_is_barred_for_a_time)
TOURNAMENTS: Final = _view(
    "tournaments",
    tournaments.list_tournaments,
    tournaments.TournamentPage(show="open"),
    follows=lambda found: _names(one.host for one in found.tournaments),
)
TOURNAMENT: Final = _view(
    "tournament",
    tournaments.get_tournament,
    id_name="id",
    follows=lambda found: _names([found.entry.partner, found.host]),
)
PLACES: Final = _view(
    "places",
    tournaments.list_places,
    league.BoardPage(around="me"),
    id_name="id",
    follows=lambda found: _names(row.player for row in found.rows),
)
BRACKET: Final = _view(
    "bracket",
    tournaments.get_bracket,
    read=tournaments.read_bracket,
    id_name="id",
    kind_of_watch=BracketWatch,
)
CROSS_TABLE: Final = _view(
    "cross_table",
    round_robins.get_cross_table,
    id_name="id",
    follows=lambda found: _names(one for side in found.sides for one in side.players),
)
INVITEES: Final = _view(
    "invitees", invitees.list_invitees, id_name="id", follows=lambda found: _names(found.invitees)
)

FOLLOWING_NAMES: Final = (
    INVITATIONS,
    CHALLENGES,
    INBOX,
    ROOM,
    TOURNAMENT,
    PLACES,
    TOURNAMENTS,
    INVITEES,
    CROSS_TABLE,
)
ALWAYS_SENT: Final = [view for view in VIEWS.values() if view.is_always_sent]
