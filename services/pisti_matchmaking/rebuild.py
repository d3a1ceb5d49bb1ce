"""Remakes the copies of ratings, blocks and friendships, also while the service runs."""

from collections.abc import Callable
from typing import Final, NamedTuple

from sqlalchemy import select

from pisti_contracts.league_pb2 import RatingChanged
from pisti_contracts.protection_pb2 import AccountDeleted
from pisti_matchmaking import schema
from pisti_matchmaking.formation import claims
from pisti_matchmaking.queue import ratings
from pisti_matchmaking.queue.rules.pairing import FIRST_RATING
from pisti_matchmaking.queue.separations_projection import rebuild_separations
from pisti_platform.inspection import Inspection
from pisti_platform.storage import outbox
from pisti_platform.storage.database import Transaction

# By account and number of players.
_Ratings = dict[tuple[str, int], float]


class WrongRating(NamedTuple):
    account_id: str
    players: int
    stored: float
    right: float


async def wrong_ratings(inspection: Inspection) -> list[WrongRating]:
    stored, league, accounts = await inspection.database.read(_snapshot)
    heard: _Ratings = {
        (event.account_id, event.players): event.rating
        async for event in inspection.published(RatingChanged, up_to=league)
    }
    deleted = {event.account_id async for event in inspection.published(AccountDeleted, accounts)}
    compared = (
        WrongRating(*key, stored.get(key, FIRST_RATING), heard.get(key, FIRST_RATING))
        for key in sorted(stored.keys() | heard.keys())
    )
    return [one for one in compared if one.stored != one.right and one.account_id not in deleted]


async def rebuild_ratings(inspection: Inspection, progress: Callable[[int, int], None]) -> None:
    wrong = await wrong_ratings(inspection)
    progress(0, len(wrong))
    for done, rating in enumerate(wrong, 1):
        await inspection.database.write(_correct, rating)
        progress(done, len(wrong))


def _snapshot(transaction: Transaction) -> tuple[_Ratings, outbox.Positions, outbox.Positions]:
    rows = transaction.execute(select(schema.ratings))
    return (
        {(account_id, players): rating for account_id, players, rating in rows},
        outbox.read_cursors(transaction, "matchmaking", "league"),
        outbox.read_cursors(transaction, "matchmaking", "accounts"),
    )


def _correct(transaction: Transaction, wrong: WrongRating) -> None:
    claims.lock_service(transaction)
    account_id, players, stored, right = wrong
    # Otherwise a newer rating has come since the snapshot.
    if ratings.of(transaction, account_id, players) == stored:
        corrected = RatingChanged(account_id=account_id, players=players, rating=right)
        ratings.changed(transaction, corrected)


PROJECTIONS: Final = {"ratings": rebuild_ratings, "separations": rebuild_separations}
