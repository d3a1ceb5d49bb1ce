"""MatchSealed: all of a finished match in one event."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Final

from pisti_contracts import matchlog_pb2 as ev
from pisti_contracts import table_pb2 as pb
from pisti_matchlog.entries import Entry, chain_of, to_stored
from pisti_matchlog.record import record_json
from pisti_matchlog.state import LOG_ERRORS

# With room to spare for its envelope, an event stays under 500 kB.
MOST_BYTES: Final = 490_000


def seal_of(spec: pb.TableSpec, outcome: pb.Outcome, entries: Sequence[Entry]) -> pb.MatchSealed:
    """`outcome` is the published one. A damaged log gives no record, and stands as evidence."""
    sealed = pb.MatchSealed(table_id=spec.table_id, spec=spec, outcome=outcome)
    with suppress(*LOG_ERRORS):
        if _leads_to(entries, outcome):
            sealed.record = record_json(entries).decode()
    with suppress(*LOG_ERRORS):  # An edited row may not fit its field.
        sealed.entries.extend(to_stored(entries))
    for field in ("entries", "record"):
        if sealed.ByteSize() > MOST_BYTES:
            sealed.ClearField(field)
    return sealed


def is_whole(entries: Sequence[Entry]) -> bool:
    """Whether the log has an end, and the hash that its end names."""
    try:
        end = entries[-1].event()
        is_numbered = entries[-1].position == len(entries)
        return is_numbered and isinstance(end, ev.Ended) and _leads_to(entries, end.outcome)
    except LOG_ERRORS:
        return False


def _leads_to(entries: Sequence[Entry], outcome: pb.Outcome) -> bool:
    """Entries that have the outcome's hash are those that the table checked as they came."""
    is_unchanged = chain_of(entries[:-1]).hex() == outcome.log_hash
    return is_unchanged and entries[-1].event() == ev.Ended(outcome=outcome)
