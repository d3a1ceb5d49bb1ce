"""Beginning and ending maintenance, and what is left running."""

from typing import Final

from sqlalchemy import func, select

from pisti_contracts import maintenance_pb2 as pb
from pisti_contracts.table_pb2 import MODE_PRACTICE, TableSpec
from pisti_matchmaking import announcements, locks, schema
from pisti_matchmaking.challenges import store as challenges
from pisti_matchmaking.formation import acceptances, claims, endings
from pisti_matchmaking.formation.claims import Kind
from pisti_matchmaking.formation.rules import Stage
from pisti_matchmaking.maintenance import rules, store
from pisti_matchmaking.moment import Moment
from pisti_matchmaking.queue import tickets
from pisti_platform.free_text import read_banner
from pisti_platform.refusals import invalid_field
from pisti_platform.storage.database import Transaction

# One key, so that the events keep their order.
_KEY: Final = "maintenance"


def begin(transaction: Transaction, moment: Moment, request: pb.BeginMaintenanceRequest) -> None:
    banner, now_ms = read_banner(request), moment.now_ms
    until_ms = request.until_ms if request.HasField("until_ms") else None
    if until_ms is not None and until_ms <= now_ms:
        raise invalid_field("until_ms", "must be in the future")
    locks.everybody(transaction)
    earlier = store.current(transaction)
    since_ms = earlier.since_ms if earlier else now_ms
    on = pb.Maintenance(since_ms=since_ms, until_ms=until_ms, **banner._asdict())
    if on == earlier:
        return
    transaction.insert_rows(schema.maintenance, [(since_ms, *banner, until_ms)], replacing=True)
    changed = pb.MaintenanceChanged(on=True, since_ms=since_ms, at_ms=now_ms, until_ms=until_ms)
    transaction.emit(_KEY, changed)
    if earlier is None:
        _empty_queues(transaction, moment, on)
        acceptances.drop_all(transaction)
        challenges.end_for_maintenance(transaction, moment)
        announcements.every_rematch(transaction)


def end(transaction: Transaction, moment: Moment) -> None:
    locks.everybody(transaction)
    if transaction.execute(schema.maintenance.delete()).rowcount:
        now_ms = moment.now_ms
        transaction.emit(_KEY, pb.MaintenanceChanged(on=False, since_ms=now_ms, at_ms=now_ms))
        announcements.every_rematch(transaction)


def status(transaction: Transaction) -> pb.MaintenanceStatus:
    formed, held = schema.formations.c, schema.claims.c
    seated = select(func.count()).where(held.kind == Kind.SEAT, held.place == formed.table_id)
    running = select(formed.spec, seated.scalar_subquery()).where(
        formed.stage == Stage.FORMED, formed.closed_at_ms.is_(None)
    )
    found = pb.MaintenanceStatus(maintenance=store.current(transaction))
    for spec, people in transaction.execute(running):
        if TableSpec.FromString(spec).mode == MODE_PRACTICE:
            found.open_practices += 1
        else:
            found.running_matches += 1
            found.seated_players += people
    return found


def _empty_queues(transaction: Transaction, moment: Moment, on: pb.Maintenance) -> None:
    """Stakes that the wallet holds meanwhile go back when it answers."""
    waiting = claims.where(transaction, schema.claims.c.kind.in_((Kind.TICKET, Kind.STAKING)))
    for claim in waiting:
        tickets.take_away(transaction, moment, claim.account_id, rules.obstacle(on, claim.lounge))
    for table_id in sorted({claim.place for claim in waiting if claim.kind == Kind.STAKING}):
        endings.call_off(transaction, moment, table_id)
