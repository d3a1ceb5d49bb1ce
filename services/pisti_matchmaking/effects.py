"""Applies a batch of events in their order, with all whom they concern locked first."""

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import Any, TypeVar

from google.protobuf.message import Message

from pisti_contracts.accounts_pb2 import SessionEnded
from pisti_contracts.chat_pb2 import PlayerBlocked, PlayerUnblocked
from pisti_contracts.friends_pb2 import FriendshipChanged
from pisti_contracts.table_pb2 import TableClosed
from pisti_contracts.tournaments_pb2 import TournamentMatchRequested
from pisti_contracts.voids_pb2 import MatchVoided
from pisti_contracts.wallet_pb2 import StakesHeld, StakesRefused
from pisti_matchmaking import locks
from pisti_matchmaking.formation import offers, tournament_matches, withdrawals
from pisti_matchmaking.formation import store as formations
from pisti_matchmaking.moment import Moment
from pisti_platform.bus.batch_consumer import only
from pisti_platform.bus.consumer import M
from pisti_platform.ids import is_id
from pisti_platform.storage.database import Transaction

T = TypeVar("T")
Effect = Callable[[Transaction, Moment, T], None]


def timeless(effect: Callable[[Transaction, T], None]) -> Effect[T]:
    return lambda transaction, _, event: effect(transaction, event)


class Effects:
    def __init__(self, now: Callable[[], Moment]) -> None:
        self._now = now
        self._effects: dict[type[Message], Effect[Sequence[Any]]] = {}
        self._locking: set[type[Message]] = set()
        self._in_bulk: set[type[Message]] = set()

    @property
    def events(self) -> list[type[Message]]:
        return list(self._effects)

    def for_all(
        self, event: type[M], effect: Effect[Sequence[M]], *, is_locking: bool = True
    ) -> None:
        """The effect is given each run of such events, and locks once for all of them."""
        self._add(event, effect, is_locking)
        self._in_bulk.add(event)

    def for_each(self, event: type[M], effect: Effect[M], *, is_locking: bool = True) -> None:
        def in_turn(transaction: Transaction, moment: Moment, events: Sequence[M]) -> None:
            for one in events:
                effect(transaction, moment, one)

        self._add(event, in_turn, is_locking)

    def have(self, transaction: Transaction, events: list[Message]) -> None:
        events = _without_idle_sign_outs(transaction, events)
        locking = [event for event in events if type(event) in self._locking]
        kinds = set(map(type, events))
        if locking and not (len(kinds) == 1 and kinds <= self._in_bulk):
            locks.people_found(transaction, lambda: _concerned(transaction, locking))
        moment = self._now()
        for kind, run in groupby(events, type):
            self._effects[kind](transaction, moment, list(run))

    def _add(self, event: type[M], effect: Effect[Sequence[M]], is_locking: bool) -> None:
        self._effects[event] = effect
        if is_locking:
            self._locking.add(event)


def _without_idle_sign_outs(transaction: Transaction, events: list[Message]) -> list[Message]:
    if not (account_ids := [event.account_id for event in only(SessionEnded, events)]):
        return events
    busy = withdrawals.with_something_to_lose(transaction, account_ids)
    return [one for one in events if not isinstance(one, SessionEnded) or one.account_id in busy]


def _concerned(transaction: Transaction, events: Sequence[Any]) -> list[str]:
    account_ids: list[str] = []
    table_ids: list[str] = []
    keys = []
    for event in events:
        match event:
            case TableClosed() | MatchVoided():
                table_ids.append(event.spec.table_id)
            case StakesHeld() | StakesRefused():
                table_ids.append(event.table_id)
            case PlayerBlocked() | PlayerUnblocked():
                pair = event.account_id, event.blocked_account_id
                account_ids += pair
                table_ids += offers.shared_by(transaction, *pair)
            case FriendshipChanged():
                account_ids += (event.account_id, event.other_id)
            case TournamentMatchRequested():
                account_ids += filter(is_id, event.account_ids)
                keys.append(tournament_matches.lock_name(event.key))
            case _:
                account_ids.append(event.account_id)
    seated = formations.people_at(formations.among(transaction, table_ids).values())
    return [*keys, *seated, *locks.company_of(transaction, account_ids)]
