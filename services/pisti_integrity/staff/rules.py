"""Staff roles and the actions that each allows. A role includes the one before it."""

from typing import Final

from pisti_platform.refusals import Forbidden

ADMIN: Final = "admin"

_ADDED: Final = {
    "support": (
        "sign_out",
        "change_password",
        "list_disputes",
        "answer_dispute",
        "find_matches",
        "read_case",
        "read_seat_view",
        "export_case",
        "refund",
        "void_match",
        "find_player",
        "read_player",
        "read_statement",
    ),
    "moderator": (
        "list_reviews",
        "decide_review",
        "pardon",
        "ban",
        "lift_ban",
        "list_flags",
        "read_flag",
        "decide_flag",
    ),
    ADMIN: (
        "set_vip",
        "grant",
        "list_tournaments",
        "create_tournament",
        "cancel_tournament",
        "list_members",
        "add_member",
        "update_member",
        "list_trail",
        "export_trail",
    ),
}
ROLES: Final = tuple(_ADDED)
_LEAST_ROLE: Final = {action: role for role, actions in _ADDED.items() for action in actions}


def actions_of(role: str) -> list[str]:
    return [action for lesser in ROLES[: ROLES.index(role) + 1] for action in _ADDED[lesser]]


def refusal_for(role: str, action: str) -> Forbidden | None:
    if action in actions_of(role):
        return None
    needed = _LEAST_ROLE[action]
    return Forbidden("role_needed", f"This needs the role {needed}; yours is {role}.", role=needed)
