"""Each account's recent offences, and the mute that they have earned it."""

from typing import Final

from sqlalchemy import bindparam, select

from pisti_chat.messages.store import enum_name
from pisti_chat.sanctions import rules
from pisti_chat.schema import offences
from pisti_contracts import chat_pb2 as pb
from pisti_moderation.verdicts import Reason
from pisti_platform.storage.database import AnyRow, Transaction

_OWN: Final = select(offences).where(offences.c.account_id == bindparam("account_id"))
_SINCE: Final = _OWN.where(offences.c.at_ms > bindparam("since_ms")).order_by(offences.c.id)
_RUNNING_MUTES: Final = _OWN.where(offences.c.until_ms > bindparam("now_ms")).order_by(
    offences.c.until_ms.desc()
)


def lock(transaction: Transaction, account_id: str) -> None:
    """Taken before all else that changes what is kept of an account."""
    transaction.lock(f"chat account {account_id}")


def record(
    transaction: Transaction, account_id: str, reason: Reason, now_ms: int
) -> rules.Sanction:
    earlier = len(remembered(transaction, account_id, now_ms))
    sanction = rules.sanction_for(reason, earlier, now_ms)
    insert = offences.insert().values(
        account_id=account_id, at_ms=now_ms, published=True, **sanction._asdict()
    )
    publish(transaction, transaction.execute(insert.returning(offences)).one())
    return sanction


def publish(transaction: Transaction, offence: AnyRow) -> None:
    event = pb.PlayerSanctioned(
        account_id=offence.account_id,
        at_ms=offence.at_ms,
        until_ms=offence.until_ms,
        reason=offence.reason,
    )
    transaction.emit(offence.account_id, event)


def remembered(transaction: Transaction, account_id: str, now_ms: int) -> list[pb.Sanction]:
    rows = transaction.execute(_SINCE, account_id=account_id, since_ms=now_ms - rules.MEMORY_MS)
    return [
        pb.Sanction(reason=enum_name("reason", row.reason), at_ms=row.at_ms, until_ms=row.until_ms)
        for row in rows
    ]


def standing(transaction: Transaction, account_id: str, now_ms: int) -> pb.ChatStanding:
    counted = remembered(transaction, account_id, now_ms)
    return pb.ChatStanding(
        warnings=sum(not one.HasField("until_ms") for one in counted),
        offences_until_mute=rules.offences_until_mute(len(counted)),
        next_mute_minutes=rules.next_mute_minutes(len(counted)),
        muted_until_ms=max(
            (one.until_ms for one in counted if one.until_ms > now_ms), default=None
        ),
        latest=counted[-1] if counted else None,
    )


def refuse_if_muted(transaction: Transaction, account_id: str, now_ms: int) -> None:
    if mute := _running_mute(transaction, account_id, now_ms):
        raise rules.muted(Reason(mute.reason), mute.until_ms, now_ms)


def silence(transaction: Transaction, account_id: str, now_ms: int) -> pb.Silence | None:
    if mute := _running_mute(transaction, account_id, now_ms):
        return pb.Silence(reason=enum_name("reason", mute.reason), until_ms=mute.until_ms)
    return None


def pardon(transaction: Transaction, account_id: str, now_ms: int) -> None:
    lock(transaction, account_id)
    if erase(transaction, account_id):
        transaction.emit(account_id, pb.PlayerPardoned(account_id=account_id, at_ms=now_ms))


def erase(transaction: Transaction, account_id: str) -> bool:
    """Says whether there was any offence."""
    own = offences.delete().where(offences.c.account_id == account_id)
    return bool(transaction.execute(own.returning(offences.c.id)).all())


def _running_mute(transaction: Transaction, account_id: str, now_ms: int) -> AnyRow | None:
    return transaction.execute(_RUNNING_MUTES, account_id=account_id, now_ms=now_ms).first()
