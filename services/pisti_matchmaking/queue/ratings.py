"""The league's skill ratings, as last heard."""

from sqlalchemy import select

from pisti_contracts.league_pb2 import RatingChanged
from pisti_matchmaking.formation import claims
from pisti_matchmaking.queue.rules.pairing import FIRST_RATING, Pool
from pisti_matchmaking.schema import ratings
from pisti_platform.storage.database import Transaction


def of(transaction: Transaction, account_id: str, players: int) -> float:
    stored = select(ratings.c.rating).where(
        ratings.c.account_id == account_id, ratings.c.players == players
    )
    rating = transaction.execute(stored).scalar()
    return FIRST_RATING if rating is None else float(rating)


def changed(transaction: Transaction, event: RatingChanged) -> None:
    claims.lock_service(transaction)
    transaction.execute(
        transaction.insert(ratings)
        .values(account_id=event.account_id, players=event.players, rating=event.rating)
        .on_conflict_do_update(index_elements=ratings.primary_key, set_={"rating": event.rating})
    )
    # A player who queues straight after a match is there before its rating.
    claim = claims.of(transaction, event.account_id)
    if claim and claim.pool and Pool.from_key(claim.pool).players == event.players:
        claims.note(transaction, event.account_id, rating=event.rating)


def forget(transaction: Transaction, account_id: str) -> None:
    transaction.execute(ratings.delete().where(ratings.c.account_id == account_id))
