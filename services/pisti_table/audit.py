"""Checks every match's log against the rules, its seeds, its projection and what was published.

A fault names a place in the log and never a card, since the match may still be running.
"""

from collections import defaultdict
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import suppress

from sqlalchemy import select

from pisti_contracts import matchlog_pb2 as ev
from pisti_contracts.matchmaking_pb2 import TableFormed
from pisti_contracts.table_pb2 import VOID_REASON_NO_SHOW, TableOpened
from pisti_matchlog.entries import Entry
from pisti_matchlog.no_shows import unproven_seats
from pisti_matchlog.state import LOG_ERRORS, Step, deal_of, retrace
from pisti_platform.inspection import Inspection
from pisti_platform.storage import outbox
from pisti_platform.storage.database import Transaction
from pisti_rules import deal
from pisti_table.log import store as log_store
from pisti_table.log.publications import publication
from pisti_table.play.rules.decisions import outcome_of
from pisti_table.schema import matches


async def audit(inspection: Inspection) -> AsyncIterator[str]:
    heard = await inspection.database.read(outbox.read_cursors, "table", "matchmaking")
    for fault in await inspection.database.read(_faults):
        yield fault
    opened = {one.spec.table_id: one.spec async for one in inspection.published(TableOpened)}
    async for formed in inspection.published(TableFormed, up_to=heard):
        spec = opened.get(formed.spec.table_id)
        if spec and not spec.open_by_ms:  # It was called off before it heard of itself.
            formed.spec.ClearField("open_by_ms")
        if spec != formed.spec:
            yield f"table {formed.spec.table_id} was not opened as it was formed"


def _faults(transaction: Transaction) -> list[str]:
    published: defaultdict[str, list[tuple[str, bytes]]] = defaultdict(list)
    for envelope in outbox.read_all(transaction, "table"):
        published[envelope.key].append((envelope.type, envelope.payload))
    return [
        f"table {table_id}: {fault}"
        for table_id in sorted({*log_store.table_ids(transaction), *published})
        for fault in _table_faults(transaction, table_id, published[table_id])
    ]


def _table_faults(
    transaction: Transaction, table_id: str, published: list[tuple[str, bytes]]
) -> Iterator[str]:
    entries = log_store.read_log(transaction, table_id)
    if not entries or [entry.position for entry in entries] != list(range(1, len(entries) + 1)):
        yield "entries are missing from its log"
        return
    steps = steps_that_fold(entries)
    if len(steps) < len(entries):
        yield f"entry {len(steps) + 1} cannot be read, or breaks the rules"
        return
    for step in steps:
        if fault := step_fault(step):
            yield f"entry {step.entry.position}: {fault}"

    row = transaction.execute(select(matches).where(matches.c.table_id == table_id)).first()
    if row is None or row._asdict() != log_store.summary(steps[-1].after):
        yield "its projected score differs from its log"
    due = [event for step in steps if (event := publication(step)) is not None]
    if len(due) != len(published) or any(
        event.DESCRIPTOR.full_name != name or event != type(event).FromString(payload)
        for event, (name, payload) in zip(due, published, strict=True)
    ):
        yield "what was published differs from its log"


def steps_that_fold(entries: Sequence[Entry]) -> list[Step]:
    steps: list[Step] = []
    with suppress(*LOG_ERRORS):
        for step in retrace(entries):
            steps.append(step)
    return steps


def step_fault(step: Step) -> str | None:
    before, table = step.before, step.after
    if before is None:
        return None
    if before.outcome:
        return "it comes after the end of the match"
    match step.event:
        case ev.SeedRevealed(seat=seat, client_seed=seed):
            if deal.seed_hash(seed) != table.seats[seat].seed_hash:
                return "the seed does not match its pledge"
        case ev.HandDealt(hand_number=number, dealer=dealer) as dealt:
            seeds = table.opened.server_seed, table.client_seeds
            is_fair = deal_of(dealt) == deal.deal_hand(table.rules, *seeds, number)
            if not is_fair or dealer != (deal.first_dealer(*seeds) + number - 1) % len(table.seats):
                return "the deal does not follow from the seeds"
        case ev.HandScored(totals=totals):
            if tuple(totals) != table.totals:
                return "the score does not follow from the plays"
        case ev.Ended(outcome=outcome):
            if outcome.log_hash != before.log_hash.hex():
                return "the log was changed after the match ended"
            no_shows = [seat for seat, one in enumerate(outcome.seats) if one.no_show]
            if bool(no_shows) != (outcome.void_reason == VOID_REASON_NO_SHOW):
                return "the reason for voiding does not fit who came"
            if not set(no_shows) <= set(unproven_seats(before)):
                return "a player who came is counted as a no-show"
            if outcome != outcome_of(before, step.entry.at_ms, outcome.void_reason, no_shows):
                return "the outcome does not follow from the plays"
    return None
