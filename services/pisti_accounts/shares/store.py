"""Links in the database. Withdrawing one deletes its row, and so does its owner's deletion."""

from typing import Final

from sqlalchemy import func, select

from pisti_accounts.friends import blocks
from pisti_accounts.identity import ban_store
from pisti_accounts.identity import store as accounts_store
from pisti_accounts.moment import Moment
from pisti_accounts.profiles import store as profiles
from pisti_accounts.schema import shares
from pisti_accounts.shares import rules
from pisti_contracts import shares_pb2 as pb
from pisti_contracts.table_pb2 import Outcome, TableSpec
from pisti_platform.ids import is_id
from pisti_platform.paging import Paging
from pisti_platform.refusals import Forbidden, invalid_field
from pisti_platform.storage.database import AnyRow, Transaction

_PAGING: Final = Paging(default_limit=50, max_limit=200)


def add(
    transaction: Transaction, request: pb.ShareMatchRequest, share_id: str, now_ms: int
) -> pb.Share:
    account_id, spec, outcome = request.account_id, request.spec, request.outcome
    seated = [seat.account_id for seat in spec.seats]
    if not account_id or account_id not in seated:
        raise invalid_field("account_id", "must have a seat in `spec`")
    if not outcome.HasField("winner") or len(outcome.seats) != len(seated):
        raise invalid_field("outcome", "must be that of a match that was played to its end")
    language = rules.read_language(request.language)
    accounts_store.get_locked(transaction, account_id)
    if earlier := of_table(transaction, account_id, spec.table_id):
        return earlier
    last = select(func.max(shares.c.number)).where(shares.c.account_id == account_id)
    row = shares.insert().values(
        share_id=share_id,
        account_id=account_id,
        table_id=spec.table_id,
        number=(transaction.execute(last).scalar() or 0) + 1,
        shared_at_ms=now_ms,
        language=language,
        may_name_others=request.may_name_others,
        spec=spec.SerializeToString(),
        outcome=outcome.SerializeToString(),
    )
    changed = pb.ShareChanged(
        account_id=account_id, table_id=spec.table_id, is_shared=True, at_ms=now_ms
    )
    transaction.emit(account_id, changed)
    return _share(transaction.execute(row.returning(shares)).one())


def of_table(transaction: Transaction, account_id: str, table_id: str) -> pb.Share | None:
    own = select(shares).filter_by(account_id=account_id, table_id=table_id)
    row = transaction.execute(own).first() if is_id(table_id) else None
    return _share(row) if row else None


def page(transaction: Transaction, request: pb.ListSharesRequest) -> pb.ListSharesResponse:
    own = select(shares).filter_by(account_id=request.account_id)
    rows, cursor = _PAGING.read_page(transaction, own, shares.c.number, request)
    return pb.ListSharesResponse(shares=map(_share, rows), next=cursor)


def withdraw(transaction: Transaction, account_id: str, typed_id: str, now_ms: int) -> None:
    accounts_store.lock(transaction, account_id)
    if (row := _find(transaction, typed_id)) is None:
        return
    if row.account_id != account_id:
        raise Forbidden("not_your_share", "Only the player who made a link can withdraw it.")
    transaction.execute(shares.delete().filter_by(share_id=row.share_id))
    changed = pb.ShareChanged(account_id=account_id, table_id=row.table_id, at_ms=now_ms)
    transaction.emit(account_id, changed)


def open_for_visitor(
    transaction: Transaction, typed_id: str, moment: Moment
) -> pb.OpenShareResponse:
    row = _find(transaction, typed_id)
    if row is None or ban_store.current(transaction, row.account_id, moment.now_ms):
        raise rules.no_share()
    seated = [seat.account_id for seat in TableSpec.FromString(row.spec).seats]
    players = {
        one.profile.account_id: one for one in profiles.visibilities(transaction, seated, moment)
    }
    kept_apart = set(transaction.execute(blocks.kept_from(row.account_id)).scalars())
    seats = [
        rules.shown_seat(
            players.get(account_id),
            has_left=ended.left,
            is_sharer=account_id == row.account_id,
            may_name_others=row.may_name_others,
            kept_from_sharer=kept_apart,
        )
        for account_id, ended in zip(seated, Outcome.FromString(row.outcome).seats, strict=True)
    ]
    return pb.OpenShareResponse(share=_share(row), account_id=row.account_id, seats=seats)


def _find(transaction: Transaction, typed_id: str) -> AnyRow | None:
    if (share_id := rules.read_share_id(typed_id)) is None:
        return None
    return transaction.execute(select(shares).filter_by(share_id=share_id)).first()


def _share(row: AnyRow) -> pb.Share:
    spec, outcome = TableSpec.FromString(row.spec), Outcome.FromString(row.outcome)
    return pb.Share(
        share_id=row.share_id,
        table_id=row.table_id,
        shared_at_ms=row.shared_at_ms,
        language=row.language,
        mode=spec.mode,
        rules=spec.rules,
        players=len(spec.seats),
        seat=[seat.account_id for seat in spec.seats].index(row.account_id),
        totals=outcome.totals,
        ended_at_ms=outcome.ended_at_ms,
        may_name_others=row.may_name_others,
    )
