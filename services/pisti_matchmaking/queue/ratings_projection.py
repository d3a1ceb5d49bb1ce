"""Ratings as they are stored, beside what the league has published."""

from collections.abc import Sequence
from typing import Final

from sqlalchemy import select

from pisti_contracts.league_pb2 import RatingChanged
from pisti_contracts.protection_pb2 import AccountDeleted
from pisti_matchmaking import locks, schema
from pisti_matchmaking.queue import ratings
from pisti_matchmaking.queue.rules.pairing import FIRST_RATING
from pisti_platform.auditing.checkpoint import Notes
from pisti_platform.auditing.scopes import (
    Fold,
    Scope,
    rows_by,
)
from pisti_platform.auditing.slice import Slice
from pisti_platform.projections import Entry, Projection, side_by_side
from pisti_platform.storage.database import Transaction

# An account, and a number of players.
_Key = tuple[str, int]
_Rating = Entry[_Key, float]
_DELETED: Final = "deleted"


def _read(transaction: Transaction) -> dict[_Key, float]:
    rows = transaction.execute(select(schema.ratings))
    return {(account_id, players): rating for account_id, players, rating in rows}


def _take(notes: Notes, events: Sequence[RatingChanged | AccountDeleted]) -> None:
    for one in events:
        if isinstance(one, AccountDeleted):
            notes.put(one.account_id, _DELETED, True)
        else:
            notes.put(one.account_id, str(one.players), one.rating)


async def _compare(stored: dict[_Key, float], heard: Slice) -> list[_Rating]:
    notes = heard.notes()
    due = {(one, int(players)): rating for one, players, rating in notes if players != _DELETED}
    deleted = {one for one, item, _ in notes if item == _DELETED}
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


_SCOPE: Final = Scope(
    "ratings",
    [rows_by(schema.ratings.c.account_id)],
    fold=Fold((RatingChanged, AccountDeleted), _take),
)
RATINGS: Final = Projection(_SCOPE, _read, _compare, _describe, _mend)
