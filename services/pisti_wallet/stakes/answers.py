"""Answers each request for stakes once: it holds every seat's stake, or none."""

from collections.abc import Iterable, Mapping, Sequence

from pisti_contracts.protection_pb2 import StakesReserved
from pisti_contracts.wallet_pb2 import StakesHeld
from pisti_platform.storage.database import Transaction
from pisti_wallet.grants import rules as grants
from pisti_wallet.ledger import rules as ledger
from pisti_wallet.ledger import store as ledger_store
from pisti_wallet.ledger.rules import Purse
from pisti_wallet.settings import WalletSettings
from pisti_wallet.stakes import rules, store
from pisti_wallet.stakes.rules import Hold


def answer(
    transaction: Transaction,
    requests: Sequence[StakesReserved],
    settings: WalletSettings,
    now_ms: int,
) -> None:
    """In order, so an earlier table of the batch has the first claim on a player's chips."""
    unanswered = store.lock_answers(transaction, [request.spec for request in requests])
    in_time = []
    for request in requests:
        if unanswered.pop(request.spec.table_id, None) is None:
            continue
        if _is_in_time(request, now_ms):
            in_time.append(request)
        else:
            store.refuse(transaction, request.spec, {})
    # Whoever may stake has a full account, whose registration we may not have heard of yet.
    players = sorted(admitted(in_time))
    welcomes = [grants.welcome(account_id, settings.welcome_chips) for account_id in players]
    locked = ledger_store.lock_purses(transaction, players)
    ledger_store.post_to(transaction, locked, welcomes, now_ms)
    purses = dict(locked)
    held, postings = [], []
    for request in in_time:
        if refusals := _refusals(request, purses):
            store.refuse(transaction, request.spec, refusals)
            continue
        postings.append(holding := rules.holding(request.spec))
        for entry in holding.entries:
            if ledger.is_player(entry.account):
                purses[entry.account] = purses[entry.account].after(entry)
        rates = {
            one.account_id: settings.commission_rate(vip=one.vip) for one in request.reservations
        }
        held.append(Hold(request.spec, rates))
        transaction.emit(request.spec.table_id, StakesHeld(table_id=request.spec.table_id))
    ledger_store.post_to(transaction, locked, postings, now_ms)
    store.add_holds(transaction, held)


def admitted(requests: Iterable[StakesReserved]) -> set[str]:
    return {one.account_id for each in requests for one in each.reservations if not one.refusal}


def _is_in_time(request: StakesReserved, now_ms: int) -> bool:
    """Accounts reserves nothing for a request that it hears too late."""
    asked = {one.account_id for one in request.reservations}
    return now_ms <= request.spec.open_by_ms and asked == set(rules.people_of(request.spec))


def _refusals(request: StakesReserved, purses: Mapping[str, Purse]) -> dict[str, str]:
    refusals = {}
    for one in request.reservations:
        if one.refusal:
            refusals[one.account_id] = one.refusal
        elif purses[one.account_id].is_closed:
            refusals[one.account_id] = "account_not_found"
        elif purses[one.account_id].balance < max(request.minimum_balance, request.spec.stake):
            refusals[one.account_id] = "insufficient_chips"
    return refusals
