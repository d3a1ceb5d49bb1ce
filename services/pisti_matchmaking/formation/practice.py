"""Practice: one person, and bots in the other seats."""

from pisti_contracts.matchmaking_pb2 import StartPracticeRequest
from pisti_contracts.table_pb2 import MODE_PRACTICE, TableSpec
from pisti_matchmaking import locks
from pisti_matchmaking.formation import claims, store
from pisti_matchmaking.maintenance import store as maintenance
from pisti_matchmaking.moment import Moment
from pisti_platform.storage.database import Transaction


def start(transaction: Transaction, moment: Moment, request: StartPracticeRequest) -> str:
    locks.people(transaction, [request.account_id])
    maintenance.require_off(transaction, moment)
    claims.require_free(transaction, request.account_id)
    terms = TableSpec(
        mode=MODE_PRACTICE, rules=request.rules, target=request.target, bot_level=request.level
    )
    seats = [request.account_id, *[""] * (request.players - 1)]
    return store.form(transaction, moment, terms, seats)
