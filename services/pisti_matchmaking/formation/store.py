"""Forming a table: the record of it, and its players' claims on it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Final, NamedTuple

from sqlalchemy import select

from pisti_contracts import table_pb2 as pb
from pisti_contracts.matchmaking_pb2 import TableFormed
from pisti_matchmaking import announcements, locks
from pisti_matchmaking.formation import claims
from pisti_matchmaking.formation.claims import Claim, Kind, Placing
from pisti_matchmaking.formation.rules import OPEN_WITHIN_MS, Formation, Stage
from pisti_matchmaking.maintenance import store as maintenance
from pisti_matchmaking.moment import Moment
from pisti_matchmaking.players.rules import Wish
from pisti_matchmaking.schema import formations
from pisti_matchmaking.watching.rules import is_watchable
from pisti_platform.ids import is_id, new_id
from pisti_platform.storage.database import Transaction
from pisti_platform.storage.one_statement import one_statement
from pisti_platform.storage.statements import is_among

_TABLE_IDS: Final = is_among(formations.c.table_id, "table_ids")
_AMONG: Final = select(formations).where(_TABLE_IDS)


class Party(NamedTuple):
    """Those who are to share a table. An empty id is a bot's seat."""

    terms: pb.TableSpec
    account_ids: Sequence[str]
    # Of those who have neither a ticket nor a place in a room, and asked earlier.
    wishes: Mapping[str, Wish] | None = None


def find(transaction: Transaction, table_id: str) -> Formation | None:
    return among(transaction, [table_id]).get(table_id)


@one_statement
def among(transaction: Transaction, table_ids: Iterable[str]) -> dict[str, Formation]:
    if not (ids := list(filter(is_id, table_ids))):
        return {}
    return {
        table_id: Formation(pb.TableSpec.FromString(spec), *rest)
        for table_id, spec, *rest in transaction.execute(_AMONG, table_ids=ids)
    }


def people_at(tables: Iterable[Formation]) -> list[str]:
    return [one for formation in tables for one in formation.account_ids if one]


def lock(transaction: Transaction, table_ids: Sequence[str]) -> dict[str, Formation]:
    """Locks the tables' people, and gives the tables as they are then."""
    found = among(transaction, table_ids)
    locks.people(transaction, people_at(found.values()))
    return among(transaction, found) if transaction.is_postgres else found


def change(transaction: Transaction, table_id: str, **values: object) -> None:
    if formation := find(transaction, table_id):
        change_all(transaction, [(formation, values)])


def change_all(
    transaction: Transaction, changes: Sequence[tuple[Formation, Mapping[str, Any]]]
) -> None:
    """For tables as they were read under lock. Announces the rematches and rooms that show them."""
    changed = [formation._replace(**values) for formation, values in changes]
    transaction.insert_rows(formations, list(map(_row, changed)), replacing=True)
    for formation, (_, values) in zip(changed, changes, strict=True):
        if "offers_rematch" in values:
            announcements.rematch(transaction, formation.spec.table_id, formation.account_ids)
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
    (spec,) = form_all(transaction, moment, [Party(terms, account_ids, wishes)])
    return spec.table_id


def form_all(
    transaction: Transaction, moment: Moment, parties: Sequence[Party]
) -> list[pb.TableSpec]:
    """A ticket or a place in a room becomes the claim on the table.

    A staked table is only begun, and nobody is told of it.
    """
    if not parties:
        return []
    maintenance.require_off(transaction, moment)
    specs = [_spec_for(party, moment) for party in parties]
    held = claims.by_account(transaction, [one for party in parties for one in party.account_ids])
    moves: list[tuple[Claim, Placing]] = []
    added: list[Placing] = []
    for party, spec in zip(parties, specs, strict=True):
        kind = Kind.STAKING if spec.stake else Kind.SEAT
        for seat, account_id in enumerate(party.account_ids):
            claim = held.get(account_id)
            if claim and claim.kind in (Kind.TICKET, Kind.ROOM):
                seated = claim._replace(kind=kind, place=spec.table_id, seat=seat)
                moves.append((claim, Placing(seated, spec)))
            elif account_id:
                claims.require_none(claim)
                wish = party.wishes[account_id] if party.wishes else Wish(None, moment.now_ms)
                added.append(Placing(claims.new(account_id, kind, spec.table_id, wish, seat), spec))
    claims.move_all(transaction, moment, moves)
    claims.add_all(transaction, moment, added)
    begun = [
        Formation(spec, Stage.STAKING if spec.stake else Stage.FORMED, spec.open_by_ms)
        for spec in specs
    ]
    transaction.insert_rows(formations, list(map(_row, begun)))
    for spec in specs:
        if not spec.stake:
            transaction.emit(spec.table_id, TableFormed(spec=spec))
    return specs


def _spec_for(party: Party, moment: Moment) -> pb.TableSpec:
    spec = pb.TableSpec()
    spec.CopyFrom(party.terms)
    spec.table_id = new_id(moment.now_ms, moment.random)
    spec.formed_at_ms = moment.now_ms
    spec.open_by_ms = moment.now_ms + OPEN_WITHIN_MS
    spec.watchable = is_watchable(party.terms)
    spec.ClearField("seats")
    for account_id in party.account_ids:
        spec.seats.add(account_id=account_id)
    return spec


def _row(formation: Formation) -> tuple[object, ...]:
    return (formation.spec.table_id, formation.spec.SerializeToString(), *formation[1:])
