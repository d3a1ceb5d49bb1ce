"""Staff actions that another service carries out. Those services take them only from this one."""

import secrets
from typing import Any, Final, NamedTuple

from google.protobuf.json_format import MessageToDict
from google.protobuf.message import DecodeError

from pisti_contracts import interfaces
from pisti_contracts.account_admin_pb2 import FindAccountRequest
from pisti_contracts.staff_pb2 import RelayRequest, RelayResponse
from pisti_integrity.players import Players
from pisti_integrity.staff import audit_trail, trail_by_player
from pisti_integrity.staff.staff_auth import StaffAuth
from pisti_integrity.texts import identifier
from pisti_platform.ids import is_id
from pisti_platform.refusals import NotFound, invalid_field
from pisti_platform.rpc.methods import unary_methods
from pisti_platform.runtime import Runtime


class _Action(NamedTuple):
    name: str
    # The field of the request that says what it is done to.
    subject: str | None = None
    # The fields that may name a person, and so are kept out of the trail.
    withheld: tuple[str, ...] = ()


_TEXTS: Final = ("text", "text_tr", "text_en")
_ACTIONS: Final = {
    "AccountAdminService/FindAccount": _Action("find_player", withheld=("query",)),
    "AccountAdminService/BanAccount": _Action("ban", "account_id"),
    "AccountAdminService/LiftBan": _Action("lift_ban", "account_id"),
    "PlayerListService/ListPlayers": _Action("list_players", withheld=("query",)),
    "RecoveryAdminService/MakeResetLink": _Action("reset_password", "account_id"),
    "RecoveryAdminService/WithdrawResetLink": _Action("withdraw_reset", "account_id"),
    "NamesService/ImposeName": _Action("rename_player", "account_id", ("username",)),
    "InviteService/CreateInvites": _Action("create_invites", withheld=("note",)),
    "InviteService/ListInvites": _Action("list_invites"),
    "InviteService/RevokeInvite": _Action("revoke_invite", "invite_id"),
    "MembershipService/SetVip": _Action("set_vip", "account_id"),
    "WalletService/GetStatement": _Action("read_statement", "account_id"),
    "WalletService/Grant": _Action("grant", "account_id"),
    "WalletService/ReverseGrant": _Action("reverse_grant", "account_id"),
    "ChatReviewService/ListReviews": _Action("list_reviews"),
    "ChatReviewService/ListAccountReviews": _Action("list_reviews", "account_id"),
    "ChatReviewService/GetChatRecord": _Action("read_chat_record", "account_id"),
    "ChatReviewService/DecideReview": _Action("decide_review", "review_id"),
    "ChatReviewService/Pardon": _Action("pardon", "account_id"),
    "StaffMessageService/SendStaffMessage": _Action("message_player", "account_id", _TEXTS),
    "StaffMessageService/ListStaffMessages": _Action("read_messages", "account_id"),
    "AnnouncementService/ListAnnouncements": _Action("list_announcements"),
    "AnnouncementService/Announce": _Action("announce", withheld=_TEXTS),
    "AnnouncementService/WithdrawAnnouncement": _Action("withdraw_announcement", "announcement_id"),
    "MaintenanceService/GetMaintenanceStatus": _Action("read_maintenance"),
    "MaintenanceService/BeginMaintenance": _Action("begin_maintenance", withheld=_TEXTS),
    "MaintenanceService/EndMaintenance": _Action("end_maintenance"),
    "TournamentService/ListTournaments": _Action("list_tournaments"),
    "TournamentService/CreateTournament": _Action("create_tournament"),
    "TournamentService/CancelTournament": _Action("cancel_tournament", "tournament_id"),
    "InviteeAdminService/ListAnyInvitees": _Action("list_invitees", "tournament_id"),
    "InviteeAdminService/ChangeAnyInvitees": _Action(
        "change_invitees", "tournament_id", ("usernames",)
    ),
}


class Relay:
    def __init__(self, runtime: Runtime, auth: StaffAuth, players: Players) -> None:
        self._auth = auth
        services = {call.partition("/")[0] for call in _ACTIONS}
        self._clients = {name: runtime.client(getattr(interfaces, name)) for name in services}
        self._players = players

    async def carry_out(self, relayed: RelayRequest) -> RelayResponse:
        if (action := _ACTIONS.get(relayed.call)) is None:
            raise invalid_field("call", f"must be one of {', '.join(_ACTIONS)}")
        service, _, name = relayed.call.partition("/")
        method = next(m for m in unary_methods(getattr(interfaces, service)) if m.name == name)
        try:
            request: Any = method.request.FromString(relayed.request)
        except DecodeError:
            raise invalid_field("request", f"is no {method.request.__name__}") from None

        # The trail is kept for good, so it holds ids and never what may be a player's name.
        detail = MessageToDict(request, preserving_proto_field_name=True)
        detail = {name: value for name, value in detail.items() if name not in action.withheld}
        subject = identifier(detail.pop(action.subject or "", ""))
        is_nobody = action.subject == "account_id" and not is_id(subject)
        async with self._auth.acting(
            relayed.token, action.name, "" if is_nobody else subject, **detail
        ) as member:
            if is_nobody:
                raise NotFound("account_not_found", "There is no account with that id.")
            if action.subject:
                setattr(request, action.subject, subject)
            if action.name == "message_player":
                # The inbox would keep a message for any id.
                await self._players.find_account(FindAccountRequest(query=subject))
            _sign(request, member.username)
            # A look-up can be given up on, unlike an order.
            callee = self._players if action.name == "find_player" else self._clients[service]
            response = await getattr(callee, method.attribute)(request)
        if action.name == "find_player":
            found = audit_trail.deed("read_player", response.standing.account.account_id)
            await self._auth.authorise(relayed.token, found)
        if action.name == "decide_review" and response.account_id:
            await self._auth.database.write(
                trail_by_player.remember, response.account_id, action.name, [subject]
            )
        return RelayResponse(response=response.SerializeToString())


def _sign(request: Any, staff: str) -> None:
    """Fills in what the caller must not choose: who acts, and the keys of other payers."""
    if hasattr(request, "staff_id"):
        request.staff_id = staff
    if hasattr(request, "game"):
        request.game = "staff"
    # A reversal may name its grant by a line, in place of a key.
    if hasattr(request, "key") and not getattr(request, "line", 0):
        request.key = f"staff/{request.key or secrets.token_hex(16)}"
