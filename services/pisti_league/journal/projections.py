"""What each entry of the journal does to the projections. A rebuild and the audit run this too."""

from collections.abc import Mapping, Sequence

from sqlalchemy import select

from pisti_contracts.league_journal_pb2 import JournalEntry
from pisti_contracts.league_pb2 import PrizeAwarded, RatingChanged
from pisti_contracts.table_pb2 import TableClosed
from pisti_contracts.voids_pb2 import MatchVoided
from pisti_league import rows, schema
from pisti_league.standings import bans, history_lines, leaderboard
from pisti_league.standings.history_lines import Line
from pisti_league.standings.leaderboard import Player
from pisti_league.standings.rules import ratings, sultan_points
from pisti_league.standings.rules.ratings import NEWCOMER, Rating
from pisti_league.standings.rules.results import (
    Ending,
    Result,
    as_closed,
    is_rated,
    mode_of,
    results_of,
)
from pisti_league.weekly import rules as weekly_rules
from pisti_league.weekly import store as weekly_store
from pisti_platform.storage.database import Transaction
from pisti_rules.rulesets import PLAYER_COUNTS

News = RatingChanged | PrizeAwarded


def apply(transaction: Transaction, position: int, entry: JournalEntry) -> Sequence[News]:
    """Gives what other services should hear of it, and publishes nothing itself."""
    if entry.HasField("table_closed"):
        return _count_match(transaction, position, entry.table_closed)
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
    deleted = schema.deleted_accounts.c.account_id
    return set(transaction.execute(select(deleted).where(deleted.in_(account_ids))).scalars())


def barred_among(transaction: Transaction, account_ids: Sequence[str], at_ms: int) -> set[str]:
    """Those who are deleted or banned."""
    return deleted_among(transaction, account_ids).union(
        bans.among(transaction, account_ids, at_ms)
    )


def ratings_of(transaction: Transaction, players: int, account_ids: Sequence[str]) -> list[Rating]:
    known = select(schema.ratings).where(
        schema.ratings.c.account_id.in_(account_ids), schema.ratings.c.players == players
    )
    found = {row.account_id: Rating(row.mu, row.sigma) for row in transaction.execute(known)}
    return [found.get(account_id, NEWCOMER) for account_id in account_ids]


def _count_match(transaction: Transaction, position: int, closed: TableClosed) -> Sequence[News]:
    results = results_of(closed)
    deleted = deleted_among(transaction, [result.account_id for result in results])
    results = [result for result in results if result.account_id not in deleted]
    _add_statistics(transaction, closed, results, 1)
    known = leaderboard.find(transaction, *(result.account_id for result in results))
    match = closed.outcome.ended_at_ms, position, closed.spec.table_id
    if not is_rated(closed):
        sp = {one.account_id: one.sp for one in known.values()}
        unmoved = [Line(one.account_id, *match, sp.get(one.account_id, 0)) for one in results]
        history_lines.put(transaction, unmoved)
        return []

    seated = [seat.account_id for seat in closed.spec.seats]
    before = ratings_of(transaction, len(seated), seated)
    terms = weekly_store.current(transaction)
    # A closed week never changes, so a result that comes too late for it counts in the open one.
    week = max(weekly_rules.week_of(closed.outcome.ended_at_ms), terms.week)
    moved, rerated, written = [], {}, []
    for result in results:
        account_id, won = result.account_id, result.ending is Ending.WON
        player = known.get(account_id) or _newcomer(transaction, position, result)
        chance = sultan_points.chance_of(before, result.seat)
        change = sultan_points.change(player.sp, chance, won=won)
        moved.append(player._replace(sp=player.sp + change))
        rerated[account_id] = ratings.after_match(before, result.seat, won=won)
        step = rerated[account_id].less(before[result.seat])
        written.append(Line(account_id, *match, player.sp + change, change, *step, week))
    leaderboard.replace(transaction, known.values(), moved)
    history_lines.put(transaction, written)
    if week == terms.week:
        weekly_store.score(transaction, terms, written)
    return _store_ratings(transaction, len(seated), rerated)


def _take_back(transaction: Transaction, voided: MatchVoided) -> Sequence[News]:
    """Subtracts what the match added. Matches that came after it are not worked out again."""
    closed = as_closed(voided)
    counted = history_lines.of_table(transaction, closed)
    results = [result for result in results_of(closed) if result.account_id in counted]
    _add_statistics(transaction, closed, results, -1)
    rated = [line for _, line in sorted(counted.items()) if line.week]
    account_ids, size = [line.account_id for line in rated], len(closed.spec.seats)
    known = leaderboard.find(transaction, *account_ids)
    moved, rerated = [], {}
    for line, rating in zip(rated, ratings_of(transaction, size, account_ids), strict=True):
        player = known[line.account_id]
        undone = min(line.sp_change, player.sp)
        counted[line.account_id] = line._replace(sp_undone=undone)
        moved.append(player._replace(sp=player.sp - undone))
        rerated[line.account_id] = rating.less(Rating(line.mu_change, line.sigma_change))
    leaderboard.replace(transaction, known.values(), moved)
    history_lines.put(
        transaction, (line._replace(voided_at_ms=voided.at_ms) for line in counted.values())
    )
    weekly_store.take_back(transaction, rated)
    return _store_ratings(transaction, size, rerated)


def _add_statistics(
    transaction: Transaction, closed: TableClosed, results: Sequence[Result], times: int
) -> None:
    figures = [
        {
            "account_id": result.account_id,
            "mode": mode_of(closed.spec),
            "played": times,
            "won": times * (result.ending is Ending.WON),
            "hands_won": times * result.hands_won,
            "pistis": times * result.pistis,
        }
        for result in results
        if result.ending is not Ending.VOID
    ]
    rows.add_to(transaction, schema.statistics, figures)


def _newcomer(transaction: Transaction, position: int, result: Result) -> Player:
    seniority = -(position * max(PLAYER_COUNTS) + result.seat)
    banned = bool(bans.among(transaction, [result.account_id]))
    return Player(result.account_id, sp=0, seniority=seniority, tier=0, banned=banned)


def _store_ratings(
    transaction: Transaction, players: int, after: Mapping[str, Rating]
) -> list[RatingChanged]:
    stored = [{"account_id": one, "players": players, **after[one]._asdict()} for one in after]
    rows.put(transaction, schema.ratings, stored)
    return [RatingChanged(account_id=one, players=players, rating=after[one].mu) for one in after]


def _forget(transaction: Transaction, account_id: str) -> None:
    leaderboard.remove(transaction, account_id)
    for table in (schema.ratings, schema.statistics, schema.history, schema.week_places):
        transaction.execute(table.delete().where(table.c.account_id == account_id))
    transaction.insert_rows(schema.deleted_accounts, [(account_id,)])
