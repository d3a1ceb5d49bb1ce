"""Invites: their limits, and when one is good."""

from enum import StrEnum
from typing import Final, NamedTuple

from pisti_platform.calendar import DAY_MS
from pisti_platform.refusals import Forbidden, invalid_field

MAX_COUNT: Final = 500
MAX_USES: Final = 100_000
MAX_DAYS: Final = 3650
MAX_NOTE_LENGTH: Final = 200
# After its last day. Its note may name somebody, so it is not kept for good.
KEPT_MS: Final = 365 * DAY_MS

# 80 bits, so a code cannot be guessed, even from its digest.
CODE_LENGTH: Final = 16


class Status(StrEnum):
    OPEN = "open"
    USED_UP = "used_up"
    EXPIRED = "expired"
    REVOKED = "revoked"


class Invite(NamedTuple):
    invite_id: str
    digest: str
    code_end: str
    note: str
    made_by: str
    uses: int
    used: int
    expires_at_ms: int
    revoked_at_ms: int | None = None

    def status(self, now_ms: int) -> Status:
        if self.used >= self.uses:
            return Status.USED_UP
        if self.revoked_at_ms is not None:
            return Status.REVOKED
        return Status.OPEN if now_ms < self.expires_at_ms else Status.EXPIRED


_WHY_NOT: Final = {
    None: "No invite has that code.",
    Status.USED_UP: "That invite has been used already. Ask for a new one.",
    Status.EXPIRED: "That invite has expired. Ask for a new one.",
    Status.REVOKED: "That invite was withdrawn. Ask for a new one.",
}


def read_note(text: str) -> str:
    note = " ".join(text.split())
    if len(note) > MAX_NOTE_LENGTH or not note.isprintable():
        raise invalid_field("note", f"may have up to {MAX_NOTE_LENGTH} printable characters")
    return note


def require_open(invite: Invite | None, now_ms: int) -> Invite:
    status = invite.status(now_ms) if invite else None
    if invite and status is Status.OPEN:
        return invite
    fault = status.value if status else "unknown"
    raise Forbidden("invalid_invite", _WHY_NOT[status], field="invite_code", fault=fault)
