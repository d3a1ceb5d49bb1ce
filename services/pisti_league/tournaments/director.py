"""Starts and ends tournaments and their rounds on time. Each step happens once."""

from collections.abc import Callable

from sqlalchemy import func, select

from pisti_league.journal import store as journal
from pisti_league.moment import Moment
from pisti_league.schema import bracket_matches, entrants, tournaments
from pisti_league.tournaments import (
    announcing,
    changes,
    knockout,
    pausing,
    points,
    round_robin,
    seating,
    store,
)
from pisti_league.tournaments.changes import News
from pisti_league.tournaments.rules import schedule
from pisti_league.tournaments.rules.entrant import Status
from pisti_league.tournaments.rules.terms import Format
from pisti_league.tournaments.store import Stage, Tournament
from pisti_platform.storage.database import Database, Transaction


class Director:
    """Each step looks before it writes, so that an idle service takes no lock and syncs no disk."""

    def __init__(self, database: Database, now: Callable[[], Moment]) -> None:
        self._database = database
        self._now = now
        self._announced: set[str] = set()

    async def tick(self) -> None:
        await self.announce()
        if await self._database.read(pausing.out_of_step, self._now().now_ms):
            await self._database.write(pausing.follow, self._now())
        while await self._database.read(_next_due, self._now()):
            await self._database.write(_draw_or_end, self._now())
        if await self._database.read(_moved_on, self._now().now_ms):
            await self._database.write(_publish_statuses, self._now().now_ms)
        while await self._database.read(seating.due, self._now().now_ms):
            await self._database.write(seating.call_due, self._now())

    async def next_step_ms(self) -> int | None:
        """When the clock next opens a check-in, starts a tournament or brings a match due."""
        return await self._database.read(_next_step_ms, self._now().now_ms)

    async def withdraw_unscheduled(self) -> None:
        """Once, at the start, since only a start changes the schedule."""
        if await self._database.read(announcing.unscheduled, self._now()):
            await self._database.write(announcing.withdraw_unscheduled, self._now())

    async def announce(self) -> None:
        """Creates the next tournament of each line of the schedule."""
        moment = self._now()
        coming = [
            schedule.next_terms(fixture, moment.now_ms, moment.settings.tournament_prizes)
            for fixture in moment.settings.tournament_schedule
        ]
        if (keys := set(map(schedule.key_of, coming))) != self._announced:
            await self._database.write(announcing.create_missing, moment.now_ms, coming)
            self._announced = keys


def _still_open(transaction: Transaction) -> list[Tournament]:
    return store.where(transaction, tournaments.c.due_ms > 0)


def _next_step_ms(transaction: Transaction, now_ms: int) -> int | None:
    seat_at_ms = bracket_matches.c.seat_at_ms
    steps = [transaction.execute(select(func.min(seat_at_ms)).where(seat_at_ms > now_ms)).scalar()]
    for tournament in _still_open(transaction):
        steps += tournament.terms.check_in_at_ms, tournament.starts_at_ms
    return min((at_ms for at_ms in steps if at_ms and at_ms > now_ms), default=None)


def _moved_on(transaction: Transaction, now_ms: int) -> list[Tournament]:
    return [one for one in _still_open(transaction) if one.phase_at(now_ms) != one.published_status]


def _publish_statuses(transaction: Transaction, now_ms: int) -> None:
    journal.lock_service(transaction)
    for tournament in _moved_on(transaction, now_ms):
        changes.put_status(transaction, now_ms, tournament)
        if tournament.is_checking_in(now_ms):
            is_due = entrants.c.status == Status.REGISTERED
            due = store.entrants_of(transaction, tournament.tournament_id, is_due)
            changes.tell(transaction, now_ms, due, News.CHECK_IN_OPEN)
        elif tournament.is_season_near(now_ms):
            entered = store.entrants_of(transaction, tournament.tournament_id)
            changes.tell(transaction, now_ms, entered, News.STARTS_SOON)


def _next_due(transaction: Transaction, moment: Moment) -> Tournament | None:
    is_decided = (tournaments.c.stage == Stage.DRAWN) & tournaments.c.decided_ms.is_not(None)
    due = store.where(transaction, (tournaments.c.due_ms <= moment.now_ms) | is_decided)
    return next((one for one in due if _need_not_wait(transaction, moment, one)), None)


def _need_not_wait(transaction: Transaction, moment: Moment, tournament: Tournament) -> bool:
    if tournament.terms.format == Format.POINTS:
        return journal.has_caught_up(transaction, moment, tournament.terms.ends_at_ms)
    return tournament.stage == Stage.OPEN or knockout.may_finish(transaction, moment, tournament)


def _draw_or_end(transaction: Transaction, moment: Moment) -> None:
    journal.lock_service(transaction)
    if tournament := _next_due(transaction, moment):
        is_round_robin = tournament.terms.format == Format.ROUND_ROBIN
        if tournament.terms.format == Format.POINTS:
            points.end(transaction, moment, tournament)
        elif tournament.stage == Stage.OPEN:
            if not pausing.put_off_draw(transaction, moment, tournament):
                draw = round_robin.draw if is_round_robin else knockout.draw
                draw(transaction, moment, tournament)
        elif is_round_robin:
            round_robin.finish(transaction, moment, tournament)
        else:
            knockout.finish(transaction, moment, tournament, knockout.places)
