"""Every match as the table service published it, and who played in it."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import select

from pisti_contracts.cases_pb2 import MatchSummary
from pisti_contracts.disputes_pb2 import Person
from pisti_contracts.staff_pb2 import Page
from pisti_contracts.table_pb2 import Outcome, TableClosed, TableOpened, TableSpec
from pisti_integrity.schema import matches, seats, voids
from pisti_integrity.seals import store as seals
from pisti_integrity.settings import PAGING
from pisti_platform.refusals import NotFound
from pisti_platform.storage.database import AnyRow, Transaction
from pisti_platform.storage.statements import is_among

_STORED = select(matches).where(is_among(matches.c.table_id, "ids"))
_WITH_VOIDS = select(matches, voids.c.at_ms.label("voided_at_ms")).outerjoin(
    voids, voids.c.table_id == matches.c.table_id
)


class Match(NamedTuple):
    spec: TableSpec
    outcome: Outcome | None
    is_voided: bool = False

    @property
    def account_ids(self) -> list[str]:
        return [seat.account_id for seat in self.spec.seats if seat.account_id]

    @property
    def status(self) -> str:
        if self.is_voided:
            return "voided"
        if self.outcome is None:
            return "playing"
        return "void" if self.outcome.void_reason else "finished"

    def summary(self) -> MatchSummary:
        spec = self.spec
        return MatchSummary(
            table_id=spec.table_id,
            mode=spec.mode,
            rules=spec.rules,
            target=spec.target,
            lounge=spec.lounge or None,
            stake=spec.stake,
            seats=[Person(account_id=seat.account_id) for seat in spec.seats],
            formed_at_ms=spec.formed_at_ms,
            status=self.status,
            outcome=self.outcome,
        )


def match_not_found() -> NotFound:
    return NotFound("match_not_found", "There is no such match.")


def hear(transaction: Transaction, events: Sequence[TableOpened | TableClosed]) -> None:
    if not events:
        return
    stored = transaction.execute(_STORED, ids=[event.spec.table_id for event in events])
    known = {row.table_id: _match(row) for row in stored}
    changed = {}
    for event in events:
        before = known.get(table_id := event.spec.table_id)
        if isinstance(event, TableClosed):
            match = after_closing(before, event)
        else:
            match = Match(event.spec, None)
        if match is not before:
            known[table_id] = changed[table_id] = match
    _store(transaction, *changed.values())


def after_closing(known: Match | None, event: TableClosed) -> Match:
    """The first outcome stands, as it has the hash that the players were given."""
    return known if known and known.outcome else Match(event.spec, event.outcome)


def replace(transaction: Transaction, table_id: str, seen: Match | None, due: Match | None) -> None:
    """Puts a row right, unless news of the table has come since it was `seen`."""
    is_it = matches.c.table_id == table_id
    row = transaction.execute(select(matches).where(is_it).with_for_update()).first()
    if seen != due and seen == (_match(row) if row else None):
        transaction.execute(matches.delete().where(is_it))
        if due:
            _store(transaction, due)


def seat(transaction: Transaction, *played: Match) -> None:
    rows = [(one, match.spec.table_id) for match in played for one in match.account_ids]
    transaction.insert_rows(seats, sorted(rows), skipping=True)


def latest(transaction: Transaction, table_id: str) -> Match | None:
    """A match's seal can come before the news that its table closed."""
    match = find(transaction, table_id)
    if (match is None or match.outcome is None) and (sealed := seals.find(transaction, table_id)):
        voiding = transaction.execute(select(voids.c.at_ms).filter_by(table_id=table_id)).first()
        return Match(sealed.spec, sealed.outcome, is_voided=voiding is not None)
    return match


def as_published(transaction: Transaction) -> dict[str, Match]:
    return {row.table_id: _match(row) for row in transaction.execute(select(matches))}


def find(transaction: Transaction, table_id: str) -> Match | None:
    row = transaction.execute(_WITH_VOIDS.where(matches.c.table_id == table_id)).first()
    return _match(row) if row else None


def of_player(
    transaction: Transaction, account_id: str, page: Page
) -> tuple[list[Match], str | None]:
    query = _WITH_VOIDS.join(seats, seats.c.table_id == matches.c.table_id)
    rows, cursor = PAGING.read_page(
        transaction, query.where(seats.c.account_id == account_id), seats.c.table_id, page
    )
    return [_match(row) for row in rows], cursor


def _store(transaction: Transaction, *played: Match) -> None:
    rows = [
        (spec.table_id, spec.SerializeToString(), outcome.SerializeToString() if outcome else None)
        for spec, outcome, _ in played
    ]
    transaction.insert_rows(matches, sorted(rows), replacing=True)
    seat(transaction, *played)


def _match(row: AnyRow) -> Match:
    outcome = None if row.outcome is None else Outcome.FromString(row.outcome)
    is_voided = getattr(row, "voided_at_ms", None) is not None
    return Match(TableSpec.FromString(row.spec), outcome, is_voided)
