"""The links that Janus holds for us. They are stored, so that any replica can cut any of them."""

from collections.abc import Collection
from typing import Final, NamedTuple

from sqlalchemy import ColumnElement, bindparam, func, select

from pisti_chat.bans import store as bans
from pisti_chat.messages import blocks_and_mutes
from pisti_chat.messages.rules.table_roster import TableRoster
from pisti_chat.sanctions import store as offences
from pisti_chat.schema import voice_links as links
from pisti_chat.voice.janus import Handle
from pisti_platform.clock_steps import SKEW_MS
from pisti_platform.refusals import Conflict
from pisti_platform.storage.database import Transaction
from pisti_platform.storage.statements import is_among

# The `checked_ms` of a link that an event may have ruled out, so that it is checked at once.
MARKED_MS: Final = 0
_AT_TABLE: Final = (
    select(links).where(links.c.table_id == bindparam("table_id")).order_by(links.c.seat)
)
_MARK: Final = links.update().where(is_among(links.c.table_id, "ids")).values(checked_ms=MARKED_MS)
_DUE: Final = select(links.c.link_id).where(links.c.checked_ms <= bindparam("before_ms")).limit(1)


class Link(NamedTuple):
    link_id: str
    table_id: str
    account_id: str
    session_id: str
    # Whose voice it carries.
    seat: int
    speaker_id: str
    room: int
    janus_session: int
    janus_handle: int
    opened_ms: int
    checked_ms: int
    # Never renewed again, and kept until Janus has dropped it.
    ended: bool = False
    # None until accounts has said, and in a link of the first release. VIP is a microphone's only.
    session_until_ms: int | None = None
    vip_until_ms: int | None = None

    def has_run_out(self, now_ms: int) -> bool:
        ends = (self.session_until_ms, self.vip_until_ms)
        return any(end_ms is not None and end_ms <= now_ms for end_ms in ends)

    @property
    def is_microphone(self) -> bool:
        return self.account_id == self.speaker_id

    @property
    def handle(self) -> Handle:
        return Handle(self.janus_session, self.janus_handle)


def not_speaking() -> Conflict:
    return Conflict("not_speaking", "That seat has no open microphone that you can hear.")


def add(transaction: Transaction, link: Link) -> None:
    """A player has one link for each seat, so the earlier one ends."""
    offences.lock(transaction, link.account_id)
    transaction.execute(
        links.update()
        .filter_by(table_id=link.table_id, account_id=link.account_id, seat=link.seat)
        .values(ended=True)
    )
    transaction.execute(links.insert().values(link._asdict()))


def set_ends(
    transaction: Transaction, link_id: str, session_until_ms: int, vip_until_ms: int | None
) -> None:
    """A VipChanged that was heard meanwhile may be newer than this, and so stays."""
    vip = func.coalesce(links.c.vip_until_ms, vip_until_ms)
    own = links.update().filter_by(link_id=link_id)
    transaction.execute(own.values(session_until_ms=session_until_ms, vip_until_ms=vip))


def change_vip(transaction: Transaction, account_id: str, until_ms: int, at_ms: int) -> None:
    """A microphone that was opened later than the change has learnt of it from accounts."""
    microphones = links.update().filter_by(account_id=account_id, speaker_id=account_id)
    older = microphones.where(links.c.opened_ms <= at_ms + SKEW_MS)
    transaction.execute(older.values(vip_until_ms=until_ms, checked_ms=MARKED_MS))


def end_session(transaction: Transaction, account_id: str, session_id: str) -> None:
    own = links.update().filter_by(account_id=account_id, session_id=session_id)
    transaction.execute(own.values(ended=True, checked_ms=MARKED_MS))


def mark_of_account(transaction: Transaction, account_id: str) -> None:
    own = links.update().filter_by(account_id=account_id)
    transaction.execute(own.values(checked_ms=MARKED_MS))


def mark_at_tables(transaction: Transaction, table_ids: Collection[str]) -> None:
    transaction.execute(_MARK, ids=list(table_ids))


def end(transaction: Transaction, link_ids: Collection[str]) -> None:
    for link_id in sorted(link_ids):
        transaction.execute(links.update().filter_by(link_id=link_id).values(ended=True))


def forget(transaction: Transaction, link_id: str) -> None:
    transaction.execute(links.delete().filter_by(link_id=link_id))


def at_table(transaction: Transaction, table_id: str) -> list[Link]:
    return [Link(**row._asdict()) for row in transaction.execute(_AT_TABLE, table_id=table_id)]


def tables_of(transaction: Transaction, account_id: str) -> set[str]:
    return {link.table_id for link in _where(transaction, links.c.account_id == account_id)}


def own(transaction: Transaction, table_id: str, account_id: str) -> list[Link]:
    found = at_table(transaction, table_id)
    return [link for link in found if link.account_id == account_id and not link.ended]


def audible(transaction: Transaction, roster: TableRoster) -> dict[int, Link]:
    """By seat, the others' microphones that the caller may hear."""
    if not (links := at_table(transaction, roster.table_id)):
        return {}
    hidden = blocks_and_mutes.muted_seats(transaction, roster) + blocks_and_mutes.blocked_seats(
        transaction, roster
    )
    return {
        link.seat: link
        for link in links
        if link.is_microphone and not link.ended and link.seat not in (roster.seat, *hidden)
    }


def is_hushed(transaction: Transaction, link: Link, now_ms: int) -> bool:
    """By a ban or deletion, a sanction on the speaker, or the listener's mute or block."""
    if bans.is_barred(transaction, link.account_id, now_ms):
        return True
    if link.is_microphone:
        return offences.silence(transaction, link.account_id, now_ms) is not None
    return blocks_and_mutes.hides(
        transaction, link.table_id, link.account_id, link.seat, link.speaker_id
    )


def any_due(transaction: Transaction, before_ms: int) -> bool:
    return transaction.execute(_DUE, before_ms=before_ms).first() is not None


def claim_due(transaction: Transaction, before_ms: int, now_ms: int) -> set[str]:
    """The tables that are this replica's to check now."""
    due = select(links.c.link_id).where(links.c.checked_ms <= before_ms)
    claim = links.update().where(links.c.link_id.in_(due.with_for_update(skip_locked=True)))
    claimed = transaction.execute(claim.values(checked_ms=now_ms).returning(links.c.table_id))
    return set(claimed.scalars())


def _where(transaction: Transaction, which: ColumnElement[bool]) -> list[Link]:
    rows = transaction.execute(select(links).where(which).order_by(links.c.seat))
    return [Link(**row._asdict()) for row in rows]
