"""The league's skill ratings, as last heard."""

from collections.abc import Sequence
from typing import Final

from sqlalchemy import bindparam, select

from pisti_contracts.league_pb2 import RatingChanged
from pisti_matchmaking import locks
from pisti_matchmaking.formation import claims
from pisti_matchmaking.queue.rules.pairing import FIRST_RATING, Pool
from pisti_matchmaking.schema import ratings
from pisti_platform.storage.database import Transaction
from pisti_platform.storage.statements import is_among

_OF_ACCOUNTS: Final = select(ratings.c.account_id, ratings.c.rating).where(
    is_among(ratings.c.account_id, "account_ids"),
    ratings.c.players == bindparam("players"),
)


def of(transaction: Transaction, account_id: str, players: int) -> float:
    return among(transaction, [account_id], players)[account_id]


def among(transaction: Transaction, account_ids: Sequence[str], players: int) -> dict[str, float]:
    stored = transaction.execute(_OF_ACCOUNTS, account_ids=account_ids, players=players)
    return dict.fromkeys(account_ids, FIRST_RATING) | dict(stored.all())


def changed(transaction: Transaction, events: Sequence[RatingChanged]) -> None:
    latest = {(event.account_id, event.players): event.rating for event in events}
    account_ids = [account_id for account_id, _ in latest]
    locks.people(transaction, account_ids)
    rows = [(*key, rating) for key, rating in latest.items()]
    transaction.insert_rows(ratings, rows, replacing=True)
    # A player who queues straight after a match is there before its rating.
    for claim in claims.among(transaction, account_ids):
        if claim.pool and (key := (claim.account_id, Pool.from_key(claim.pool).players)) in latest:
            claims.note(transaction, claim.account_id, rating=latest[key])


def forget(transaction: Transaction, account_id: str) -> None:
    transaction.execute(ratings.delete().where(ratings.c.account_id == account_id))
