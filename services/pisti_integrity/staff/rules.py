"""Staff roles and the actions that each allows. A role includes the one before it."""

from typing import Final

from pisti_contracts.staff_pb2 import StaffMember
from pisti_platform.refusals import Forbidden

ADMIN: Final = "admin"

# All that is left to a member who must set up a second factor.
_ON_OWN_SIGN_IN: Final = (
    "sign_out",
    "change_password",
    "begin_second_factor",
    "confirm_second_factor",
    "remove_second_factor",
)
_ADDED: Final = {
    "support": (
        *_ON_OWN_SIGN_IN,
        "list_disputes",
        "answer_dispute",
        "list_support_requests",
        "answer_support_request",
        "find_matches",
        "read_case",
        "read_seat_view",
        "export_case",
        "refund",
        "void_match",
        "list_players",
        "find_player",
        "read_player",
        "read_statement",
        "read_chat_record",
        "message_player",
        "read_messages",
    ),
    "moderator": (
        "list_reviews",
        "decide_review",
        "pardon",
        "ban",
        "lift_ban",
        "reset_password",
        "withdraw_reset",
        "rename_player",
        "list_flags",
        "read_flag",
        "decide_flag",
    ),
    ADMIN: (
        "set_vip",
        "grant",
        "reverse_grant",
        "list_tournaments",
        "create_tournament",
        "cancel_tournament",
        "list_invitees",
        "change_invitees",
        "read_figures",
        "export_figures",
        "list_announcements",
        "announce",
        "withdraw_announcement",
        "read_maintenance",
        "begin_maintenance",
        "end_maintenance",
        "list_invites",
        "create_invites",
        "revoke_invite",
        "list_members",
        "add_member",
        "update_member",
        "require_second_factor",
        "list_trail",
        "export_trail",
    ),
}
ROLES: Final = tuple(_ADDED)
# It shows nothing of any player, and is repeated every few seconds while matches run out.
UNRECORDED: Final = ("read_maintenance",)
_LEAST_ROLE: Final = {action: role for role, actions in _ADDED.items() for action in actions}


def actions_of(role: str) -> list[str]:
    return [action for lesser in ROLES[: ROLES.index(role) + 1] for action in _ADDED[lesser]]


def refusal_for(member: StaffMember, action: str) -> Forbidden | None:
    if member.must_set_up_second_factor and action not in _ON_OWN_SIGN_IN:
        return Forbidden("second_factor_required", "Set up your second factor first.")
    role = member.role
    if action in actions_of(role):
        return None
    needed = _LEAST_ROLE[action]
    return Forbidden("role_needed", f"This needs the role {needed}; yours is {role}.", role=needed)
