"""A table in its owner's memory: it keeps its own time, and changes only in the committer's loop.

`state` only ever holds what is on disk, so whatever is read or pushed from it is safe to show.
The log dates each deadline for people to read. Every wait is timed on the steady clock.
"""

import asyncio
import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import structlog

from pisti_contracts import matchlog_pb2 as ev
from pisti_contracts import table_link_pb2 as link
from pisti_contracts.table_pb2 import OnlookerView, SeatState, UnchosenPlay
from pisti_matchlog import practice
from pisti_matchlog.seat_state import seat_state
from pisti_matchlog.state import UNNUMBERED, Phase, Step, Table, retrace
from pisti_platform import deadlines, tracing
from pisti_platform.clock import Clock, Timer
from pisti_platform.clock_steps import SMALLEST_STEP_MS
from pisti_platform.refusals import Unavailable, unavailable
from pisti_platform.storage.database import Database
from pisti_platform.tasks import Tasks
from pisti_rules.hand import Seat
from pisti_table import metrics
from pisti_table.hosting.committer import Committer
from pisti_table.hosting.uptime import Uptime
from pisti_table.log import sleepers
from pisti_table.log import store as log_store
from pisti_table.play import bot_turns
from pisti_table.play.abandoned import AbandonedMatches, is_abandoned
from pisti_table.play.onlookers import Onlookers, require_watchable
from pisti_table.play.presence import Presence
from pisti_table.play.rules import commands as do
from pisti_table.play.rules.decisions import require_still_seated, run, wait_ms
from pisti_table.play.schedule import Schedule
from pisti_table.views.frames import frame, frames, voided_frame
from pisti_table.views.onlooker_state import onlooker_view
from pisti_table_link.interface import Gateway, Unwatch, Watcher

log = structlog.get_logger()


class Finished(NamedTuple):
    record_json: bytes
    # By seat.
    unchosen: dict[int, list[UnchosenPlay]]


class Surroundings(NamedTuple):
    """What all the tables of a replica share."""

    clock: Clock
    tasks: Tasks
    database: Database
    committer: Committer
    bots: bot_turns.BotTurns
    abandoned: AbandonedMatches
    uptime: Uptime
    # Drops the table from memory. One that is still being played is loaded again, unless it sleeps.
    release: Callable[["LiveTable"], None]


# Gives the steps to take, from the table's state when its turn comes and the date.
Decide = Callable[[Table, int], list[Step]]
# Is given the table's state once the steps are on disk, or why they were not taken.
Done = Callable[[Table | Exception], None]


class _Job:
    __slots__ = ("deadline", "done", "table", "table_id", "trace", "what")

    def __init__(
        self, table: "LiveTable", what: do.Command | Decide, done: Done, deadline: float, trace: str
    ) -> None:
        self.table = table
        self.table_id = table.table_id
        self.what = what
        self.done = done
        self.deadline = deadline
        self.trace = trace

    def decide(self) -> log_store.Append | None:
        return self.table.decide(self)

    def finish(self, append: log_store.Append, is_written: bool) -> None:
        self.table.finish(self, append.steps, is_written)


class LiveTable:
    __slots__ = (
        "_around",
        "_is_retired",
        "_is_voided",
        "_jobs",
        "_onlookers",
        "_presence",
        "_schedule",
        "_timer",
        "_timer_at_ms",
        "epoch",
        "finished",
        "is_asleep",
        "state",
        "table_id",
    )

    def __init__(self, around: Surroundings, state: Table, epoch: int, *, is_voided: bool) -> None:
        self.state = state
        self.epoch = epoch
        self.table_id = state.spec.table_id
        self._around = around
        self._is_voided = is_voided
        # Kept once made, as making it replays the whole match.
        self.finished: Finished | None = None
        self.is_asleep = False
        self._presence = Presence(len(state.seats), around.clock.steady_ms())
        # Most tables never have any.
        self._onlookers: Onlookers | None = None
        due_ms = around.clock.steady_ms() + wait_ms(state)
        self._schedule = Schedule(self._presence, around.bots, due_ms)
        # Submitted, and not yet done.
        self._jobs = 0
        self._timer: Timer | None = None
        self._timer_at_ms = 0
        self._is_retired = False
        self._plan()

    @property
    def is_watched(self) -> bool:
        return bool(self._presence.watches)

    @property
    def mailboxes(self) -> set[int]:
        return self._presence.mailboxes()

    @property
    def is_abandoned(self) -> bool:
        """A practice, whose player has been absent for as long as loses any other seat."""
        table, clock = self.state, self._around.clock
        seat = next((Seat(n) for n, one in enumerate(table.seats) if one.has_person), None)
        if seat is None or table.outcome or not practice.is_practice(table):
            return False
        if (since_ms := self._presence.absent_since_ms(seat)) is None:
            return False
        absent_ms = clock.steady_ms() - since_ms
        if not self._presence.was_heard(seat):
            # The table has slept, and knows only when its last event was.
            absent_ms = max(absent_ms, clock.now_ms() - table.at_ms)
        return absent_ms >= table.timing.seat_hold_ms

    def submit(
        self, what: do.Command | Decide, done: Done, deadline: float = math.inf, trace: str = ""
    ) -> None:
        self._jobs += 1
        self._around.committer.submit(_Job(self, what, done, deadline, trace))

    async def execute(self, command: do.Command) -> Table:
        """Gives the state after the command, once that is on disk."""
        await self._wait_for(command, deadlines.current())
        await self._finish_if_abandoned()
        return self.state

    def decide(self, job: _Job) -> log_store.Append | None:
        outcome: Table | Exception = self.state
        try:
            deadlines.check(job.deadline)
            self._require_current()
            what, now_ms = job.what, self._around.clock.now_ms()
            steps = what(self.state, now_ms) if callable(what) else run(self.state, what, now_ms)
            if steps:
                return log_store.Append(self.table_id, self.epoch, steps, job.trace)
        except Exception as error:
            outcome = error
        self._jobs -= 1
        job.done(outcome)
        return None

    def finish(self, job: _Job, steps: Sequence[Step], is_written: bool) -> None:
        self._jobs -= 1
        is_shown = False
        try:
            if is_written:
                self._show(steps)
                is_shown = True
        finally:
            if not is_shown:  # Only the log can say whether they are there.
                self._around.release(self)
            job.done(self.state if is_shown else unavailable("The table"))

    def shown_to(self, seat: Seat) -> SeatState:
        now_ms = self._around.clock.now_ms()
        return seat_state(self._dated(now_ms), seat, now_ms, voided=self._is_voided)

    def shown_to_onlooker(self, account_id: str) -> OnlookerView:
        require_watchable(self.state, account_id)
        now_ms = self._around.clock.now_ms()
        return onlooker_view(self._dated(now_ms), now_ms, voided=self._is_voided)

    def look_on(self, account_id: str, watcher: Watcher) -> tuple[OnlookerView, Unwatch]:
        """No frame is missed, as a commit changes the state and pushes in one go."""
        self._require_current()
        view = self.shown_to_onlooker(account_id)
        onlookers = self._onlookers = self._onlookers or Onlookers()
        if view.is_over:
            watcher.end(link.WATCH_END_OVER)
        else:
            onlookers.add(watcher, self.state.seat_of(account_id))
        return view, partial(onlookers.remove, watcher)

    async def see(self, seat: Seat) -> None:
        self.hear_from(seat)
        if self.state.seats[seat].away:
            await self.execute(do.MarkAway(seat, away=False))

    def hear_from(self, seat: Seat) -> None:
        if self._schedule.hear_from(self.state, seat, self._around.clock.steady_ms()):
            self._plan()

    def keep_seat(self, seat: Seat) -> None:
        """For a player who is elsewhere in the app. One who never came is still awaited."""
        if self._presence.was_heard(seat) or self.state.seats[seat].seed_hash is not None:
            self._presence.hold_afresh(seat, self._around.clock.steady_ms())

    def handle_cards(self, seat: Seat) -> None:
        self._presence.handle_cards(seat, self._around.clock.steady_ms())

    async def watch(
        self, seat: Seat, after_seq: int | None, watcher: Watcher
    ) -> tuple[link.WatchResponse, Unwatch]:
        missed = [] if after_seq is None else await self._frames_after(after_seq, seat)
        # A player who left hears nothing of a match that goes on, but may hear of its void.
        if self.state.phase is not Phase.OVER:
            require_still_seated(self.state, seat)
        self._require_current()
        self._presence.watch(watcher, seat)
        if self._jobs or self.state.seats[seat].away:  # Their last socket may be marking them away.
            self.submit(do.MarkAway(seat, away=False), self._go_on)
        response = link.WatchResponse(missed_frames=missed, state=self.shown_to(seat))
        return response, partial(self._unwatch, watcher)

    @property
    def is_voided(self) -> bool:
        return self._is_voided

    def show_voided(self) -> None:
        was_voided, self._is_voided = self._is_voided, True
        if not was_voided and (outcome := self.state.outcome):
            for watcher, (seat, _) in list(self._presence.watches.items()):
                watcher.push(voided_frame(self.state.spec, outcome, seat), self.state.seq)

    def hear_bot(self, turn_seq: int, card_name: str) -> None:
        if self._schedule.hear_bot(self.state, turn_seq, card_name):
            self._plan()

    def make_up_for_outage(self) -> None:
        if self.state.phase is not Phase.OVER:
            self._schedule.had_outage = True
        self._plan()

    def make_up_for_lost(self, gateway: Gateway) -> bool:
        """False if no player was behind it."""
        now_ms = self._around.clock.steady_ms()
        if was_hit := self._schedule.make_up_for_lost(self.state, gateway, now_ms):
            self._plan()
        return was_hit

    def follow_clock_step(self) -> None:
        if self.state.phase is not Phase.OVER:
            self._schedule.is_misdated = True
            self._plan()

    def retire(self) -> None:
        """This copy takes no more commands. The log is the truth, and can be loaded again."""
        self._is_retired = True
        if self._timer:
            self._timer.cancel()
        self._end_watches(link.WATCH_END_MOVED)
        if self._onlookers:
            self._onlookers.end(link.WATCH_END_MOVED)

    def _dated(self, now_ms: int) -> Table:
        """The state, with its deadline moved if the machine's clock has stepped."""
        table = self.state
        deadline_ms = now_ms + self._schedule.due_ms - self._around.clock.steady_ms()
        if table.deadline_ms and abs(deadline_ms - table.deadline_ms) >= SMALLEST_STEP_MS:
            return table._replace(deadline_ms=deadline_ms)
        return table

    def _require_current(self) -> None:
        if self._is_retired and self.state.phase is not Phase.OVER:
            raise unavailable("The table")

    async def _frames_after(self, seq: int, seat: Seat) -> list[bytes]:
        """Up to the present state. If the table moves on meanwhile, its log is read again."""
        while seq < (table := self.state).seq and not table.seats[seat].left:
            entries = await self._around.database.read(log_store.read_log, self.table_id)
            if self.state.seq == table.seq:
                return [
                    frame(step, seat, voided=self._is_voided)
                    for step in retrace(entries[: table.position])
                    if step.after.seq > seq and not isinstance(step.event, UNNUMBERED)
                ]
        return []

    async def _wait_for(self, what: do.Command | Decide, deadline: float = math.inf) -> None:
        answer: asyncio.Future[Table | Exception] = asyncio.get_running_loop().create_future()

        def done(outcome: Table | Exception) -> None:
            if not answer.done():
                answer.set_result(outcome)

        self.submit(what, done, deadline, tracing.current())
        if isinstance(outcome := await answer, Exception):
            raise outcome

    def _show(self, steps: Sequence[Step]) -> None:
        self.state = steps[-1].after
        for step in steps:
            if deadline_ms := getattr(step.event, "deadline_ms", 0):
                left_ms = deadline_ms - step.entry.at_ms
                self._schedule.due_ms = self._around.clock.steady_ms() + left_ms
            metrics.count(step)
            self._push(step)
        if not self._is_planned_for(steps[-1]):
            self._plan()

    def _is_planned_for(self, last: Step) -> bool:
        """As after most plays: a person is next, and the timer runs out before their clock."""
        table = last.after
        return (
            isinstance(last.event, ev.CardPlayed)
            and self._schedule.bot_turn is None
            and self._timer is not None
            and self._timer_at_ms <= self._schedule.due_ms
            and (turn := table.turn) is not None
            and table.seats[turn].has_person
        )

    def _push(self, step: Step) -> None:
        if watches := self._presence.watches:
            by_seat, seq = frames(step, voided=self._is_voided), step.after.seq
            for watcher, (seat, _) in list(watches.items()):
                watcher.push(by_seat[seat], seq)
        # A leaver hears that the table is void, but nothing of a match that goes on.
        if isinstance(step.event, ev.SeatLeft) and step.after.match:
            self._end_watches(link.WATCH_END_LEFT, step.event.seat)
        if self._onlookers:
            self._onlookers.push(step)

    def _end_watches(self, reason: link.WatchEnd.ValueType, only: int | None = None) -> None:
        for watcher, (seat, _) in list(self._presence.watches.items()):
            if only in (None, seat):
                del self._presence.watches[watcher]
                watcher.end(reason)

    def _unwatch(self, watcher: Watcher) -> None:
        seat = self._presence.unwatch(watcher, self._around.clock.steady_ms())
        if seat is not None and self.state.phase is Phase.OVER:
            self._plan()
        elif seat is not None:
            self.submit(partial(self._mark_away, seat), self._go_on)

    def _mark_away(self, seat: Seat, table: Table, now_ms: int) -> list[Step]:
        is_back = self._presence.is_linked(seat)
        return [] if is_back else run(table, do.MarkAway(seat, away=True), now_ms)

    async def _finish_if_abandoned(self) -> None:
        """As far as there is time for it now. `_plan` sees to the rest."""
        while is_abandoned(self.state) and self._around.abandoned.has_time:
            await self._wait_for(self._around.abandoned.next_plays)

    async def _finish_later(self) -> bool:
        try:
            await self._finish_if_abandoned()
        except Exception as error:
            self._go_on(error)
        return is_abandoned(self.state) and not self._is_retired

    def _plan(self) -> None:
        """Asks a bot whose turn it is, and makes sure of a wake-up in time for what is next."""
        if self._is_retired:
            return
        table, clock = self.state, self._around.clock
        now_ms = clock.steady_ms()
        self._schedule.ask_bot(table, now_ms)
        if is_abandoned(table):
            self._around.abandoned.call_when_free(self._finish_later)
            return

        wake_at_ms = self._schedule.next_ms(table, now_ms)
        if wake_at_ms is None:
            return
        # An earlier timer is left to run out and plan again, which saves one for each play.
        if self._timer is None or wake_at_ms < self._timer_at_ms:
            if self._timer:
                self._timer.cancel()
            self._timer = clock.call_after(wake_at_ms - now_ms, self._wake)
            self._timer_at_ms = wake_at_ms

    async def _wake(self) -> None:
        self._timer = None
        if self.state.phase is Phase.OVER:
            if not self.is_watched:
                self._around.release(self)
        elif self._may_clocks_run():
            await self._sleep_if_left_alone()
            self.submit(self._what_is_due, self._go_on_if_clocks_run)

    def _may_clocks_run(self) -> bool:
        """While nobody can reach us the table rests, until `make_up_for_outage` wakes it."""
        return not self._is_retired and self._around.uptime.check()

    def _go_on_if_clocks_run(self, outcome: Table | Exception) -> None:
        if isinstance(outcome, Exception) or self._may_clocks_run():
            self._go_on(outcome)

    def _go_on(self, outcome: Table | Exception) -> None:
        """A table that fails by itself is loaded again, or it would hold its stakes for ever."""
        if not isinstance(outcome, Exception):
            self._plan()
            return
        if not isinstance(outcome, Unavailable):
            # Only the type: the message can name a card.
            log.error("table failed", table_id=self.table_id, error=type(outcome).__name__)
        self._let_go()

    def _let_go(self) -> None:
        """Not before its jobs are done, or a new copy could be loaded ahead of their commit."""
        if self._jobs and not self._is_retired:
            self.submit(lambda *_: [], lambda _: self._around.release(self))
        else:
            self._around.release(self)

    def _what_is_due(self, table: Table, date_ms: int) -> list[Step]:
        if table.phase is Phase.OVER or is_abandoned(table) or not self._may_clocks_run():
            return []
        steps: list[Step] = []
        for command in self._schedule.take_due(table, self._around.clock.steady_ms()):
            steps += run(steps[-1].after if steps else table, command, date_ms)
        return steps

    async def _sleep_if_left_alone(self) -> None:
        def is_left_alone() -> bool:
            now_ms = self._around.clock.steady_ms()
            return not self._jobs and self._schedule.is_time_to_sleep(self.state, now_ms)

        if not is_left_alone():
            return
        try:
            until_ms = practice.expires_at_ms(self.state)
            await self._around.database.write(sleepers.add, self.table_id, until_ms)
        except Exception as error:
            self._go_on(error)
            return
        if is_left_alone():  # The player may have come meanwhile.
            self.is_asleep = True
            self._around.release(self)
