"""Starts and ends tournaments and their rounds on time. Each step happens once."""

import asyncio
from collections.abc import Callable, Mapping
from random import Random

import structlog

from pisti_contracts.interfaces import MatchmakingService
from pisti_contracts.tournaments_pb2 import TournamentTerms
from pisti_league.journal import store as journal
from pisti_league.moment import Moment
from pisti_league.schema import tournaments
from pisti_league.tournaments import knockout, lifecycle, points, seating, store
from pisti_league.tournaments.rules import schedule
from pisti_league.tournaments.rules.terms import Format
from pisti_league.tournaments.store import Tournament
from pisti_platform.ids import new_id
from pisti_platform.refusals import Unavailable
from pisti_platform.storage.database import Database, Transaction

log = structlog.get_logger()


class Director:
    """Each step looks before it writes, so that an idle service takes no lock and syncs no disk."""

    def __init__(
        self, database: Database, matchmaking: MatchmakingService, now: Callable[[], Moment]
    ) -> None:
        self._database = database
        self._matchmaking = matchmaking
        self._now = now
        self._announced: set[str] = set()

    async def tick(self) -> None:
        await self.announce()
        while await self._database.read(_next_due, self._now()):
            await self._database.write(_draw_or_end, self._now())
        while await self._database.read(seating.due, self._now().now_ms):
            claims = await self._database.write(seating.claim, self._now())
            await asyncio.gather(*map(self._seat, claims))

    async def announce(self) -> None:
        """Creates the next tournament of each line of the schedule."""
        moment = self._now()
        coming = {}
        for fixture in moment.settings.tournament_schedule:
            terms = schedule.next_terms(fixture, moment.now_ms, moment.settings.tournament_prizes)
            coming[f"schedule/{terms.format}/{terms.players}/{terms.starts_at_ms}"] = terms
        if coming.keys() != self._announced:
            await self._database.write(_create_missing, moment.now_ms, coming)
            self._announced = set(coming)

    async def _seat(self, claim: seating.Claim) -> None:
        try:
            answer = await self._matchmaking.seat_tournament_match(claim.request)
            await self._database.write(seating.note, self._now(), claim, answer)
        except Unavailable as outage:
            # The claim lapses, and the same key then gives the same table.
            log.warning("a bracket match is waiting", key=claim.request.key, reason=outage.detail)


def _create_missing(
    transaction: Transaction, now_ms: int, coming: Mapping[str, TournamentTerms]
) -> None:
    journal.lock_service(transaction)
    for key, terms in coming.items():
        if not lifecycle.with_key(transaction, key):
            lifecycle.create(transaction, now_ms, new_id(now_ms, Random(key)), key, terms)


def _next_due(transaction: Transaction, moment: Moment) -> Tournament | None:
    for tournament in store.where(transaction, tournaments.c.due_ms <= moment.now_ms):
        terms = tournament.terms
        if terms.format == Format.KNOCKOUT or journal.has_caught_up(
            transaction, moment, terms.ends_at_ms
        ):
            return tournament
    return None


def _draw_or_end(transaction: Transaction, moment: Moment) -> None:
    journal.lock_service(transaction)
    if tournament := _next_due(transaction, moment):
        if tournament.terms.format == Format.KNOCKOUT:
            knockout.draw(transaction, moment, tournament)
        else:
            points.end(transaction, tournament)
