"""Forming a table: the record of it, and its players' claims on it."""

from collections.abc import Mapping, Sequence

from sqlalchemy import select

from pisti_contracts import table_pb2 as pb
from pisti_contracts.matchmaking_pb2 import TableFormed
from pisti_matchmaking import announcements
from pisti_matchmaking.formation import claims
from pisti_matchmaking.formation.claims import Kind
from pisti_matchmaking.formation.rules import OPEN_WITHIN_MS, Formation, Stage
from pisti_matchmaking.maintenance import store as maintenance
from pisti_matchmaking.moment import Moment
from pisti_matchmaking.players.rules import Wish
from pisti_matchmaking.schema import formations
from pisti_matchmaking.watching.rules import is_watchable
from pisti_platform.ids import is_id, new_id
from pisti_platform.storage.database import Transaction


def find(transaction: Transaction, table_id: str) -> Formation | None:
    if not is_id(table_id):
        return None
    row = transaction.execute(select(formations).where(formations.c.table_id == table_id)).first()
    return Formation(pb.TableSpec.FromString(row.spec), *row[2:]) if row else None


def change(transaction: Transaction, table_id: str, **values: object) -> None:
    """Announces the rematches and the room that show this table."""
    changed = formations.update().where(formations.c.table_id == table_id).values(values)
    row = transaction.execute(changed.returning(formations)).first()
    if row is None:
        return
    formation = Formation(pb.TableSpec.FromString(row.spec), *row[2:])
    if "offers_rematch" in values:
        announcements.rematch(transaction, table_id, formation.account_ids)
    if "stage" in values and formation.rematch_of:
        announcements.rematch(transaction, formation.rematch_of, formation.account_ids)
    if formation.room_code and values.keys() & {"stage", "room_code"}:
        announcements.room(transaction, formation.room_code, *formation.account_ids)


def latest(transaction: Transaction, formation: Formation) -> Formation:
    """The last table that was formed in this one's run of rematches."""
    while (following := find(transaction, formation.rematch_table_id or "")) and (
        following.stage == Stage.FORMED
    ):
        formation = following
    return formation


def form(
    transaction: Transaction,
    moment: Moment,
    terms: pb.TableSpec,
    account_ids: Sequence[str],
    wishes: Mapping[str, Wish] | None = None,
) -> str:
    """Seats the accounts at an unstaked table, and gives its id."""
    spec = begin(transaction, moment, terms, account_ids, wishes)
    transaction.emit(spec.table_id, TableFormed(spec=spec))
    return spec.table_id


def begin(
    transaction: Transaction,
    moment: Moment,
    terms: pb.TableSpec,
    account_ids: Sequence[str],
    wishes: Mapping[str, Wish] | None = None,
) -> pb.TableSpec:
    """Completes the terms to a new table's spec, with a bot for each empty id. It tells nobody.

    A ticket or a place in a room becomes the claim on that table. `wishes` are for those who
    have neither, and asked earlier.
    """
    maintenance.require_off(transaction, moment)
    spec = pb.TableSpec()
    spec.CopyFrom(terms)
    spec.table_id = table_id = new_id(moment.now_ms, moment.random)
    spec.formed_at_ms = moment.now_ms
    spec.open_by_ms = moment.now_ms + OPEN_WITHIN_MS
    spec.watchable = is_watchable(terms)
    spec.ClearField("seats")
    stage, kind = (Stage.STAKING, Kind.STAKING) if spec.stake else (Stage.FORMED, Kind.SEAT)
    for seat, account_id in enumerate(account_ids):
        spec.seats.add(account_id=account_id)
        if not account_id:
            continue
        held = claims.of(transaction, account_id)
        if held and held.kind in (Kind.TICKET, Kind.ROOM):
            claims.move(transaction, moment, held, kind, spec, seat=seat)
        else:
            wish = wishes[account_id] if wishes else Wish(None, moment.now_ms)
            claims.add(transaction, moment, account_id, kind, spec, wish, seat=seat)
    transaction.execute(
        formations.insert().values(
            table_id=table_id,
            spec=spec.SerializeToString(),
            stage=stage,
            open_by_ms=spec.open_by_ms,
            offers_rematch=False,
        )
    )
    return spec
