"""What each entry of the journal does to the projections. A rebuild and the audit run this too."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Final

from sqlalchemy import select

from pisti_contracts.league_journal_pb2 import JournalEntry
from pisti_contracts.league_pb2 import PrizeAwarded, RatingChanged
from pisti_contracts.table_pb2 import TableClosed
from pisti_contracts.voids_pb2 import MatchVoided
from pisti_league import schema
from pisti_league.standings import bans, history_lines, leaderboard
from pisti_league.standings.counting import Count, RatingKey, Statistics, statistics_of
from pisti_league.standings.rules.ratings import NEWCOMER, Rating
from pisti_league.standings.rules.results import (
    as_closed,
    is_rated,
    results_of,
)
from pisti_league.weekly import store as weekly_store
from pisti_platform.storage.database import Transaction
from pisti_platform.storage.statements import is_among

News = RatingChanged | PrizeAwarded

_DELETED: Final = select(schema.deleted_accounts).where(
    is_among(schema.deleted_accounts.c.account_id, "ids")
)
_RATINGS: Final = select(schema.ratings).where(is_among(schema.ratings.c.account_id, "ids"))


def apply_all(transaction: Transaction, entries: Iterable[tuple[int, JournalEntry]]) -> list[News]:
    """As `apply` for each in turn. Results in a row share their statements."""
    news: list[News] = []
    for are_results, row in groupby(entries, lambda one: one[1].HasField("table_closed")):
        if are_results:
            news += _count_matches(transaction, [(at, entry.table_closed) for at, entry in row])
        else:
            news += [one for at, entry in row for one in apply(transaction, at, entry)]
    return news


def apply(transaction: Transaction, position: int, entry: JournalEntry) -> Sequence[News]:
    """Gives what other services should hear of it, and publishes nothing itself."""
    if entry.HasField("table_closed"):
        return _count_matches(transaction, [(position, entry.table_closed)])
    if entry.HasField("match_voided"):
        return _take_back(transaction, entry.match_voided)
    if entry.HasField("week_began"):
        return weekly_store.begin(transaction, entry.week_began)
    if entry.HasField("ban_began"):
        bans.begin(transaction, entry.ban_began)
    elif entry.HasField("ban_ended"):
        bans.end(transaction, entry.ban_ended)
    else:
        _forget(transaction, entry.account_deleted.account_id)
    return []


def deleted_among(transaction: Transaction, account_ids: Sequence[str]) -> set[str]:
    return set(transaction.execute(_DELETED, ids=list(account_ids)).scalars())


def barred_among(transaction: Transaction, account_ids: Sequence[str], at_ms: int) -> set[str]:
    """Those who are deleted or banned."""
    return deleted_among(transaction, account_ids).union(
        bans.among(transaction, account_ids, at_ms)
    )


def ratings_of(transaction: Transaction, players: int, account_ids: Sequence[str]) -> list[Rating]:
    found = _ratings(transaction, account_ids)
    return [found.get((account_id, players), NEWCOMER) for account_id in account_ids]


def _ratings(transaction: Transaction, account_ids: Iterable[str]) -> dict[RatingKey, Rating]:
    found = transaction.execute(_RATINGS, ids=list(account_ids))
    return {(account_id, players): Rating(mu, sigma) for account_id, players, mu, sigma in found}


def _count_matches(
    transaction: Transaction, matches: Sequence[tuple[int, TableClosed]]
) -> Sequence[News]:
    """Reads what is known of their players, counts them in memory, and writes what changed."""
    seated = sorted({seat.account_id for _, one in matches for seat in one.spec.seats} - {""})
    known = leaderboard.find(transaction, *seated)
    count = Count(deleted_among(transaction, seated), dict(known))
    terms = None
    if any(is_rated(closed) for _, closed in matches):
        terms = weekly_store.current(transaction)
        count.open_week, count.ratings = terms.week, _ratings(transaction, seated)
        if newcomers := [one for one in seated if one not in known]:
            count.banned = bans.among(transaction, newcomers)
    for position, closed in matches:
        count.take(position, closed)

    rated = [line for line in count.lines if line.week]
    moved = sorted({line.account_id for line in rated})
    were = [known[one] for one in moved if one in known]
    are = [count.players[one] for one in moved]
    leaderboard.replace(transaction, were, are, (line.sp_after for line in rated))
    history_lines.put(transaction, count.lines)
    _add_statistics(transaction, count.statistics)
    if terms:
        weekly_store.score(transaction, terms, [one for one in rated if one.week == terms.week])
    return _store_ratings(transaction, count.rerated)


def _take_back(transaction: Transaction, voided: MatchVoided) -> Sequence[News]:
    """Subtracts what the match added. Matches that came after it are not worked out again."""
    closed = as_closed(voided)
    counted = history_lines.of_table(transaction, closed)
    results = [result for result in results_of(closed) if result.account_id in counted]
    _add_statistics(transaction, statistics_of(closed, results, -1))
    rated = [line for _, line in sorted(counted.items()) if line.week]
    account_ids, size = [line.account_id for line in rated], len(closed.spec.seats)
    known = leaderboard.find(transaction, *account_ids)
    moved, rerated = [], []
    for line, rating in zip(rated, ratings_of(transaction, size, account_ids), strict=True):
        player = known[line.account_id]
        undone = min(line.sp_change, player.sp)
        counted[line.account_id] = line._replace(sp_undone=undone)
        moved.append(player._replace(sp=player.sp - undone))
        step = Rating(line.mu_change, line.sigma_change)
        rerated.append(((line.account_id, size), rating.less(step)))
    leaderboard.replace(transaction, known.values(), moved)
    history_lines.put(
        transaction, (line._replace(voided_at_ms=voided.at_ms) for line in counted.values())
    )
    weekly_store.take_back(transaction, rated)
    return _store_ratings(transaction, rerated)


def _add_statistics(transaction: Transaction, added: Iterable[Statistics]) -> None:
    by_key = defaultdict[tuple[str, str], list[Statistics]](list)
    for one in added:
        by_key[one.account_id, one.mode].append(one)
    sums = [
        (*key, *map(sum, zip(*(one[len(key) :] for one in each), strict=True)))
        for key, each in by_key.items()
    ]
    transaction.insert_rows(schema.statistics, sums, adding=True)


def _store_ratings(
    transaction: Transaction, changes: Sequence[tuple[RatingKey, Rating]]
) -> list[RatingChanged]:
    latest = [(*key, *rating) for key, rating in dict(changes).items()]
    transaction.insert_rows(schema.ratings, latest, replacing=True)
    return [
        RatingChanged(account_id=account_id, players=players, rating=rating.mu)
        for (account_id, players), rating in changes
    ]


def _forget(transaction: Transaction, account_id: str) -> None:
    leaderboard.remove(transaction, account_id)
    for table in (schema.ratings, schema.statistics, schema.history, schema.week_places):
        transaction.execute(table.delete().where(table.c.account_id == account_id))
    transaction.insert_rows(schema.deleted_accounts, [(account_id,)])
