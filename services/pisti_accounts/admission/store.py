"""Invites in the database."""

from collections.abc import Sequence
from typing import Final

from sqlalchemy import select

from pisti_accounts.admission.rules import KEPT_MS, Invite
from pisti_accounts.schema import accounts, invited, invites
from pisti_contracts.invites_pb2 import InvitedPlayer, ListInvitesRequest
from pisti_platform.ids import is_id
from pisti_platform.paging import Paging
from pisti_platform.refusals import NotFound
from pisti_platform.storage.database import Transaction

_PAGING: Final = Paging(default_limit=50, max_limit=200)
_PLAYERS_SHOWN: Final = 10


def add(transaction: Transaction, new: Sequence[Invite]) -> None:
    transaction.insert_rows(invites, new)


def find(transaction: Transaction, digest: str) -> Invite | None:
    row = transaction.execute(select(invites).filter_by(digest=digest)).first()
    return Invite(*row) if row else None


def get_locked(transaction: Transaction, invite_id: str) -> Invite:
    named = select(invites).filter_by(invite_id=invite_id).with_for_update()
    if is_id(invite_id) and (row := transaction.execute(named).first()):
        return Invite(*row)
    raise NotFound("invite_not_found", "No invite has that id.")


def spend(transaction: Transaction, locked: Invite, account_id: str) -> None:
    named = invites.update().filter_by(invite_id=locked.invite_id)
    transaction.execute(named.values(used=locked.used + 1))
    transaction.insert_rows(invited, [(account_id, locked.invite_id)])


def revoke(transaction: Transaction, invite_id: str, now_ms: int) -> Invite:
    if (invite := get_locked(transaction, invite_id)).revoked_at_ms is not None:
        return invite
    named = invites.update().filter_by(invite_id=invite_id)
    transaction.execute(named.values(revoked_at_ms=now_ms))
    return invite._replace(revoked_at_ms=now_ms)


def page(
    transaction: Transaction, wanted: ListInvitesRequest, now_ms: int
) -> tuple[list[Invite], str | None]:
    query, held = select(invites), invites.c
    if wanted.open_only:
        query = query.where(
            held.used < held.uses, held.revoked_at_ms.is_(None), held.expires_at_ms > now_ms
        )
    rows, cursor = _PAGING.read_page(transaction, query, held.invite_id, wanted)
    return [Invite(*row) for row in rows], cursor


def players_of(transaction: Transaction, invite_id: str) -> list[InvitedPlayer]:
    came = select(accounts.c.account_id, accounts.c.username.label("name")).join(invited)
    newest = came.where(invited.c.invite_id == invite_id).order_by(accounts.c.account_id.desc())
    rows = transaction.execute(newest.limit(_PLAYERS_SHOWN))
    return [InvitedPlayer(**row._asdict()) for row in rows]


def invite_id_of(transaction: Transaction, account_id: str) -> str | None:
    own = select(invited.c.invite_id).filter_by(account_id=account_id)
    return transaction.execute(own).scalar()


def erase_note(transaction: Transaction, account_id: str) -> None:
    """Before the account is erased. The note of an invite for one person is about that person."""
    if invite_id := invite_id_of(transaction, account_id):
        transaction.execute(invites.update().filter_by(invite_id=invite_id, uses=1).values(note=""))


def forget_expired(transaction: Transaction, now_ms: int) -> None:
    is_old = invites.c.expires_at_ms <= now_ms - KEPT_MS
    old_ids = select(invites.c.invite_id).where(is_old)
    transaction.execute(invited.delete().where(invited.c.invite_id.in_(old_ids)))
    transaction.execute(invites.delete().where(is_old))
