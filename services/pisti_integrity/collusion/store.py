"""Who sat where and with whom, what their plays showed, and which pairs wait to be judged."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations
from typing import Final, NamedTuple

import orjson
from sqlalchemy import ColumnElement, Select, Table, and_, func, select

from pisti_contracts.table_pb2 import MODE_LOUNGE, MODE_QUICK, MODE_TOURNAMENT, TableClosed
from pisti_integrity.collusion.rules.detectors import FEWEST_MATCHES, WINDOW, Conduct
from pisti_integrity.collusion.rules.readings import Reading, Sitting
from pisti_integrity.collusion.rules.suspicions import KINDS, evidence_of
from pisti_integrity.flags import store as flags
from pisti_integrity.schema import meetings, pairs_due, sittings, voids
from pisti_integrity.seals import store as seals
from pisti_platform.calendar import HOUR_MS
from pisti_platform.storage.database import Transaction
from pisti_platform.storage.statements import is_among
from pisti_rules.hand import side_of

# In practice and in private rooms there is nothing to gain.
_WATCHED_MODES: Final = (MODE_QUICK, MODE_LOUNGE, MODE_TOURNAMENT)
# How far back a player's matches are searched for some against others.
_HISTORY: Final = 200
# A pair waits so long for seals that are missing. Then those matches' plays count for nothing.
SEAL_WAIT_MS: Final = 24 * HOUR_MS
_LOOK_AGAIN_MS: Final = 60_000
FACTS: Final = tuple(field for field in Sitting._fields if field != "reading")

_PAIR: Final = (meetings.c.first_id, meetings.c.second_id, meetings.c.terms)
_OTHERS: Final = meetings.alias()
_OFTEN_MET: Final = (
    select(*_PAIR, func.min(meetings.c.ended_at_ms))
    .where(
        is_among(meetings.c.table_id, "ids"),
        select(_OTHERS.c.table_id)
        .where(*(_OTHERS.c[column.name] == column for column in _PAIR))
        .offset(FEWEST_MATCHES - 1)
        .limit(1)
        .exists(),
    )
    .group_by(*_PAIR)
)
# The idle update waits for a replica that is judging the pair without this match.
_STAYING_DUE: Final = (
    "ON CONFLICT (first_id, second_id, terms) DO UPDATE SET due_at_ms = pairs_due.due_at_ms"
)


class Pair(NamedTuple):
    first_id: str
    second_id: str
    # Each is judged apart, so that honest matches for little cannot hide others for much.
    terms: str


class Meeting(NamedTuple):
    first_id: str
    second_id: str
    terms: str
    table_id: str
    ended_at_ms: int

    @property
    def pair(self) -> Pair:
        return Pair(self.first_id, self.second_id, self.terms)


def sittings_at(event: TableClosed) -> list[Sitting]:
    spec, outcome = event.spec, event.outcome
    if spec.mode not in _WATCHED_MODES or outcome.void_reason:
        return []
    table = (spec.table_id, outcome.ended_at_ms, len(spec.seats))
    return [
        Sitting(person.account_id, *table, seat, outcome.seats[seat].won, spec.stake)
        for seat, person in enumerate(spec.seats)
        if person.account_id
    ]


def meetings_of(seated: Iterable[Sitting]) -> list[Meeting]:
    found = []
    for one, other in combinations(sorted(seated), 2):
        relation = "partners" if side_of(one.seat) == side_of(other.seat) else "opponents"
        terms = f"{relation} {one.players} {one.stake}"
        found.append(
            Meeting(one.account_id, other.account_id, terms, one.table_id, one.ended_at_ms)
        )
    return found


def closed(transaction: Transaction, events: Iterable[TableClosed]) -> None:
    add(transaction, *map(sittings_at, events))


def add(transaction: Transaction, *tables: Sequence[Sitting]) -> None:
    """Takes the sittings of each match."""
    unread = [(*one[: len(FACTS)], None) for seated in tables for one in seated]
    transaction.insert_rows(sittings, sorted(unread), skipping=True)
    if not (met := sorted(one for seated in tables for one in meetings_of(seated))):
        return
    transaction.insert_rows(meetings, met, skipping=True)
    due = transaction.execute(_OFTEN_MET, ids=[one.table_id for one in met])
    transaction.upsert_rows(pairs_due, sorted(map(tuple, due)), _STAYING_DUE)


def claim(transaction: Transaction, now_ms: int, lease_ms: int) -> tuple[Pair, list[str]] | None:
    """The pair that has waited longest, and its tables to read. No replica gets it for a while."""
    query = select(pairs_due).where(pairs_due.c.due_at_ms <= now_ms).order_by(pairs_due.c.due_at_ms)
    row = transaction.execute(query.limit(1).with_for_update(skip_locked=True)).first()
    if row is None:
        return None
    pair = Pair(row.first_id, row.second_id, row.terms)
    _put_off(transaction, pair, now_ms + lease_ms)
    unread = _conducts(transaction, pair)[1]
    sealed = seals.among(transaction, unread)
    return pair, [table_id for table_id in unread if table_id in sealed]


def longest_wait_ms(transaction: Transaction, now_ms: int) -> int | None:
    """None if no pair is due."""
    due_at_ms = transaction.execute(select(func.min(pairs_due.c.due_at_ms))).scalar()
    return None if due_at_ms is None or due_at_ms > now_ms else now_ms - due_at_ms


def keep_readings(transaction: Transaction, by_table: Mapping[str, Sequence[Reading]]) -> None:
    """A table with no readings could not be read, and its plays count for nothing."""
    for table_id, readings in sorted(by_table.items()):
        unread = (sittings.c.table_id == table_id, sittings.c.reading.is_(None))
        for seat in transaction.execute(select(sittings.c.seat).where(*unread)).scalars().all():
            reading = orjson.dumps(readings[seat] if readings else Reading(), default=tuple)
            update = sittings.update().where(*unread, sittings.c.seat == seat)
            transaction.execute(update.values(reading=reading.decode()))


def judge(transaction: Transaction, pair: Pair, now_ms: int) -> None:
    """Raises the pair's flags, or sends it to the back of the queue if matches are still unread."""
    is_it = _is(pairs_due, pair)
    transaction.execute(select(pairs_due).where(is_it).with_for_update())
    conducts, unread = _conducts(transaction, pair)
    if seals.among(transaction, unread):
        _put_off(transaction, pair, now_ms)
        return
    met_at_ms = max((one.ended_at_ms for one in conducts[0].together), default=0)
    if unread and now_ms < met_at_ms + SEAL_WAIT_MS:
        _put_off(transaction, pair, now_ms + _LOOK_AGAIN_MS)
        return
    accounts = (pair.first_id, pair.second_id)
    for kind in KINDS:
        latest = flags.latest_flag(transaction, kind, accounts)
        decided_at_ms = latest.updated_at_ms if latest and latest.status != flags.OPEN else 0
        if evidence := evidence_of(kind, *(_since(one, decided_at_ms) for one in conducts)):
            flags.raise_flag(transaction, kind, accounts, evidence, now_ms)
    transaction.execute(pairs_due.delete().where(is_it))


def _since(player: Conduct, at_ms: int) -> Conduct:
    return player._replace(together=[one for one in player.together if one.ended_at_ms > at_ms])


def _put_off(transaction: Transaction, pair: Pair, until_ms: int) -> None:
    transaction.execute(pairs_due.update().where(_is(pairs_due, pair)).values(due_at_ms=until_ms))


def _is(table: Table, pair: Pair) -> ColumnElement[bool]:
    return and_(*(table.c[field] == value for field, value in pair._asdict().items()))


def _tables_of(transaction: Transaction, pair: Pair) -> Sequence[str]:
    query = select(meetings.c.table_id).where(_is(meetings, pair))
    latest = query.order_by(meetings.c.ended_at_ms.desc(), meetings.c.table_id).limit(WINDOW)
    return transaction.execute(latest).scalars().all()


def _conducts(transaction: Transaction, pair: Pair) -> tuple[list[Conduct], list[str]]:
    """Of both players, latest match first, and the tables among them that are still unread."""
    tables = _tables_of(transaction, pair)
    unread: dict[str, None] = {}

    def load(account_id: str, *conditions: ColumnElement[bool]) -> list[Sitting]:
        query = (
            select(sittings, voids.c.at_ms.label("voided_at_ms"))
            .outerjoin(voids, voids.c.table_id == sittings.c.table_id)
            .where(sittings.c.account_id == account_id, *conditions)
            .order_by(sittings.c.ended_at_ms.desc(), sittings.c.table_id)
        )
        loaded = []
        for row in transaction.execute(query.limit(WINDOW)):
            sitting = Sitting(*row[: len(FACTS)])
            if row.reading is None:
                unread[row.table_id] = None
            else:
                sitting = sitting._replace(reading=Reading.from_json(orjson.loads(row.reading)))
            # A voided match has given its stakes back, but its plays were still made.
            loaded.append(sitting if row.voided_at_ms is None else sitting._replace(stake=0))
        return loaded

    conducts = []
    for account_id, other_id in (pair[:2], pair[1::-1]):
        together = load(account_id, sittings.c.table_id.in_(tables))
        elsewhere = []
        if together and pair.terms.startswith("opponents"):
            without = _without(account_id, other_id, together[0].players)
            elsewhere = load(account_id, sittings.c.table_id.in_(without))
        conducts.append(Conduct(together, elsewhere))
    return conducts, list(unread)


def _without(account_id: str, other_id: str, players: int) -> Select[str]:
    own, others = sittings.alias(), sittings.alias()
    latest = select(own).where(own.c.account_id == account_id).order_by(own.c.ended_at_ms.desc())
    history = latest.limit(_HISTORY).subquery()
    is_shared = select(others).where(
        others.c.account_id == other_id, others.c.table_id == history.c.table_id
    )
    return select(history.c.table_id).where(history.c.players == players, ~is_shared.exists())
