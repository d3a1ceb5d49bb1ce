"""An invitation to a tournament, and what inviting somebody again does to it."""

from enum import StrEnum
from typing import Final, NamedTuple

from pisti_platform.refusals import Conflict

MOST_FOR_A_HOST: Final = 100
MOST_FOR_AN_OPERATOR: Final = 2000
# Removing and inviting again must not become a way to pester.
_MOST_NOTICES: Final = 2
_CODE_SIGNS: Final = "0123456789abcdefghjkmnpqrstvwxyz"
CODE_BYTES: Final = 16


class Status(StrEnum):
    INVITED = "invited"
    DECLINED = "declined"
    # It is kept, so that the link does not let the player back in.
    REMOVED = "removed"


class Door(NamedTuple):
    """Each tournament for invited players has one."""

    tournament_id: str
    # None for the operator's.
    host_id: str | None
    created_ms: int
    link_code: str | None = None

    @property
    def limit(self) -> int:
        return MOST_FOR_A_HOST if self.host_id else MOST_FOR_AN_OPERATOR


class Invitation(NamedTuple):
    tournament_id: str
    # For a name that only a bot can bear, that name.
    account_id: str
    invitation_id: str
    at_ms: int
    status: str = Status.INVITED
    # By a block. To the host it looks like any other.
    hidden: bool = False
    by_link: bool = False
    notices: int = 0

    @property
    def admits(self) -> bool:
        return self.status != Status.REMOVED and not self.hidden

    @property
    def waits(self) -> bool:
        return self.status == Status.INVITED and not self.hidden


def invited(earlier: Invitation | None, fresh: Invitation) -> tuple[Invitation, bool]:
    """What is stored, and whether the player is told. One who has declined is left in peace."""
    if earlier and earlier.status != Status.REMOVED:
        if not earlier.hidden:
            return earlier, False
        fresh = earlier._replace(hidden=fresh.hidden)
    notices = earlier.notices if earlier else 0
    is_told = fresh.waits and notices < _MOST_NOTICES
    return fresh._replace(notices=notices + is_told), is_told


def require_room(door: Door, standing: int, ever: int) -> None:
    """`ever` counts the removed ones too."""
    if standing > door.limit or ever > 3 * door.limit:
        detail = f"At most {door.limit} players can be invited to this tournament."
        raise Conflict("too_many_invitees", detail, limit=door.limit)


def link_code(random_bytes: bytes) -> str:
    return "".join(_CODE_SIGNS[byte % len(_CODE_SIGNS)] for byte in random_bytes)


def read_link_code(typed: str) -> str:
    """The whole link may be given."""
    return typed.strip().rstrip("/").rpartition("/")[2].lower()
