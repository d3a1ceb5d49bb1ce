"""Tells accounts whose apps are open, for their friends, and matchmaking, for their places."""

from collections import Counter
from collections.abc import Awaitable, Callable, Iterable
from functools import partial
from itertools import islice
from typing import Final

import structlog

from pisti_contracts.accounts_pb2 import NoteLinesRequest
from pisti_contracts.interfaces import AccountsService, MatchmakingService
from pisti_contracts.matchmaking_pb2 import NotePresenceRequest, Whereabouts
from pisti_gateway.auth.sessions import Identity
from pisti_gateway.line.paced import Paced
from pisti_gateway.seats import Seats
from pisti_gateway.websocket.sockets import Sockets
from pisti_platform import deadlines
from pisti_platform.clock import Clock
from pisti_platform.refusals import Unavailable
from pisti_platform.tasks import back_off_seconds

log = structlog.get_logger()

# Long enough for a reload.
GRACE_MS: Final = 2000
# Matchmaking shows a room's member as away after 12 s, so one report may be lost.
REPEAT_MS: Final = 5000
_BATCH: Final = 1000
_GAP_MS: Final = 200


class _Reports:
    """Who has come and who has gone. Only the latest word on each is sent."""

    def __init__(
        self, clock: Clock, send: Callable[[list[str], list[str]], Awaitable[object]]
    ) -> None:
        self._send = send
        self._unsent: dict[str, bool] = {}
        self._failures = 0
        self._is_sending = self._is_stopped = False
        self._paced = Paced(clock, self._gap_ms, self._send_batch)

    @property
    def is_unanswered(self) -> bool:
        return self._is_sending or bool(self._failures)

    def add(self, one: str, *, is_here: bool) -> None:
        if not self._is_stopped:
            self._unsent[one] = is_here
            self._paced.ask()

    def stop(self) -> None:
        self._is_stopped = True

    async def _send_batch(self) -> None:
        if self._is_stopped:
            return
        batch = {one: self._unsent.pop(one) for one in list(islice(self._unsent, _BATCH))}
        self._is_sending = True
        try:
            with deadlines.within(deadlines.REQUEST_SECONDS):
                await self._send(
                    [one for one, is_here in batch.items() if is_here],
                    [one for one, is_here in batch.items() if not is_here],
                )
            self._failures = 0
        except Exception as error:
            if not self._failures and not isinstance(error, Unavailable):
                log.exception("reporting presence failed")
            self._failures += 1
            self._unsent = batch | self._unsent
        self._is_sending = False
        if self._unsent:
            self._paced.ask()

    def _gap_ms(self) -> int:
        return round(1000 * back_off_seconds(self._failures)) if self._failures else _GAP_MS


class Presence:
    def __init__(
        self,
        accounts: AccountsService,
        matchmaking: MatchmakingService,
        seats: Seats,
        sockets: Sockets,
        clock: Clock,
        gateway: str,
    ) -> None:
        self._sockets = sockets
        self._clock = clock
        # These count a closed line until its grace is over.
        self._lines_by_session: Counter[str] = Counter()
        self._lines_by_account: Counter[str] = Counter()
        # The accounts that have a ticket, a room or a seat. A seat's is given with its table.
        self._placed: dict[str, str] = {}
        # The accounts whose place has not been read yet, with when their line opened.
        self._unread: dict[str, int] = {}
        self._to_accounts = _Reports(
            clock,
            lambda here, gone: accounts.note_lines(
                NoteLinesRequest(opened_session_ids=here, closed_session_ids=gone, gateway=gateway)
            ),
        )
        self._to_matchmaking = _Reports(
            clock,
            lambda here, gone: matchmaking.note_presence(
                NotePresenceRequest(present_account_ids=here, gone_account_ids=gone)
            ),
        )
        self._to_tables = _Reports(clock, lambda here, _: seats.find(here))

    def account_ids(self) -> Iterable[str]:
        """Of those who have a line, or are within its grace."""
        return self._lines_by_account.keys()

    def line_opened(self, identity: Identity) -> None:
        if identity.account_id not in self._lines_by_account:
            self._unread[identity.account_id] = self._clock.steady_ms()
        self._lines_by_account[identity.account_id] += 1
        self._lines_by_session[identity.session_id] += 1
        if self._lines_by_session[identity.session_id] == 1:
            self.say_online(identity)

    def line_closed(self, identity: Identity) -> None:
        self._clock.call_after(GRACE_MS, partial(self._end_grace, identity))

    def say_online(self, identity: Identity) -> None:
        self._to_accounts.add(identity.session_id, is_here=True)

    def say_present(self, account_id: str) -> None:
        self._to_matchmaking.add(account_id, is_here=True)

    def note_whereabouts(self, account_id: str, found: Whereabouts) -> None:
        self._unread.pop(account_id, None)
        # Practice waits by itself, and a word would wake its table.
        has_seat = found.table_id and found.mode != "practice"
        if not (has_seat or found.room_code or found.HasField("ticket")):
            self._placed.pop(account_id, None)
            return
        is_new = account_id not in self._placed
        self._placed[account_id] = found.table_id
        if is_new:
            self._keep_place(account_id)

    async def keep_places(self) -> None:
        """Where matchmaking is silent the tables are told, as its outage must cost no seat."""
        overdue_ms = self._clock.steady_ms() - REPEAT_MS
        at_risk = [one for one, opened_ms in self._unread.items() if opened_ms <= overdue_ms]
        if self._to_matchmaking.is_unanswered:
            at_risk += filter(self._needs_word, self._placed)
        for account_id in at_risk:
            self._to_tables.add(account_id, is_here=True)
        for account_id in self._placed:
            self._keep_place(account_id)

    async def stop(self) -> None:
        """The lines of a gateway that restarts will be back, so nobody is reported gone."""
        self._to_accounts.stop()
        self._to_matchmaking.stop()
        self._to_tables.stop()

    def _keep_place(self, account_id: str) -> None:
        if self._needs_word(account_id):
            self.say_present(account_id)

    def _needs_word(self, account_id: str) -> bool:
        table_id = self._placed[account_id]
        return not (table_id and self._sockets.is_at_table(account_id, table_id))

    async def _end_grace(self, identity: Identity) -> None:
        if _count_down(self._lines_by_session, identity.session_id):
            self._to_accounts.add(identity.session_id, is_here=False)
        if _count_down(self._lines_by_account, identity.account_id):
            self._placed.pop(identity.account_id, None)
            self._unread.pop(identity.account_id, None)
            self._to_matchmaking.add(identity.account_id, is_here=False)


def _count_down(counts: Counter[str], key: str) -> bool:
    """Gives whether it was the last."""
    counts[key] -= 1
    if not counts[key]:
        del counts[key]
    return key not in counts
