"""Ratings as they are stored, beside what the league has published."""

from typing import Final

from sqlalchemy import select

from pisti_contracts.league_pb2 import RatingChanged
from pisti_contracts.protection_pb2 import AccountDeleted
from pisti_matchmaking import locks, schema
from pisti_matchmaking.queue import ratings
from pisti_matchmaking.queue.rules.pairing import FIRST_RATING
from pisti_platform.inspection import Heard
from pisti_platform.projections import Entry, Projection, side_by_side
from pisti_platform.storage.database import Transaction

# An account, and a number of players.
_Key = tuple[str, int]
_Rating = Entry[_Key, float]


def _read(transaction: Transaction) -> dict[_Key, float]:
    rows = transaction.execute(select(schema.ratings))
    return {(account_id, players): rating for account_id, players, rating in rows}


async def _compare(stored: dict[_Key, float], heard: Heard) -> list[_Rating]:
    due = {(one.account_id, one.players): one.rating async for one in heard.events(RatingChanged)}
    deleted = {one.account_id async for one in heard.events(AccountDeleted)}
    return [one for one in side_by_side(stored, due, FIRST_RATING) if one.key[0] not in deleted]


def _describe(rating: _Rating) -> list[str]:
    return [f"account {rating.key[0]} is paired by a rating that is not the league's"]


def _mend(transaction: Transaction, rating: _Rating) -> None:
    locks.everybody(transaction)
    (account_id, players), stored, due = rating
    # Otherwise a newer rating has come since the snapshot.
    if ratings.of(transaction, account_id, players) == stored:
        corrected = RatingChanged(account_id=account_id, players=players, rating=due)
        ratings.changed(transaction, [corrected])


RATINGS: Final = Projection(_read, _compare, _describe, _mend)
