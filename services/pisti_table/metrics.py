"""The table service's metrics."""

from prometheus_client import Counter, Gauge, Histogram

from pisti_contracts import matchlog_pb2 as ev
from pisti_matchlog.state import Step
from pisti_platform.messages import enum_word
from pisti_rules.deal import seed_hash

TABLES = Gauge("pisti_tables_in_memory", "Tables that this replica holds")
SHARDS_OWNED = Gauge("pisti_shards_owned", "Shards that this replica owns; a lease is 1/16 of one")
LEASES_OWNED = Gauge("pisti_leases_owned", "Leases that this replica holds, of 256")
LEASE_CHANGES = Counter("pisti_lease_changes", "Shards gained or lost; a lease is 1/16 of one")
OUTAGES = Counter("pisti_clock_restarts", "Outages after which players were given time back")
ABANDONED = Gauge("pisti_abandoned_matches_waiting", "Matches that wait for bots to finish them")
REFUSED = Counter("pisti_tables_refused", "Tables not opened, as this replica was full or busy")
BOT_FALLBACKS = Counter("pisti_bot_fallbacks", "Bot turns played here, as the bots were silent")
COMMIT_SECONDS = Histogram(
    "pisti_commit_seconds",
    "Time to put one batch of events on disk",
    buckets=(0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5),
)
COMMIT_TABLES = Histogram(
    "pisti_commit_tables", "Tables in one commit", buckets=(1, 2, 5, 10, 25, 50, 100, 500)
)
_PLAYS = Counter("pisti_plays", "Cards played", ["by"])
_PLAYS_BY = {
    by: _PLAYS.labels(enum_word(ev.PlayedBy.DESCRIPTOR, by)) for by in ev.PlayedBy.values() if by
}
_ENDED = Counter("pisti_matches_ended", "Matches that ended", ["status"])
_NO_SHOWS = Counter("pisti_no_shows", "Players who never came to their table")
_UNPROVEN = Counter("pisti_matches_not_fully_proven", "Matches in which a pledge was not kept")


def count(step: Step) -> None:
    match step.event:
        case ev.CardPlayed():
            _PLAYS_BY[step.event.by].inc()
        case ev.Ended(outcome=outcome):
            _NO_SHOWS.inc(sum(seat.no_show for seat in outcome.seats))
            _ENDED.labels(step.after.status).inc()
        case ev.HandDealt(hand_number=1):
            seats = step.after.seats
            if any(seat.seed_hash not in (None, seed_hash(seat.seed or "")) for seat in seats):
                _UNPROVEN.inc()
