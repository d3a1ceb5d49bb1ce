"""Stands in for matchmaking and the tables, so that a test chooses what a knock-out hears."""

from pisti_contracts import table_pb2 as tb
from pisti_contracts.matchmaking_pb2 import TournamentMatchAnswered
from pisti_contracts.tournaments_pb2 import TournamentMatchRequested
from pisti_matchmaking.consumers import PLAYERS_CONSUMER
from tests.services.league.cups import BREAK_SECONDS, knockout
from tests.services.league.scenes import guests, match, publish, published


class Usher:
    def __init__(self, system, people):
        self.system = system
        self._by_id = {one.account_id: one for one in people}
        for consumer in system.runtime.bus.consumers:
            if consumer.name == PLAYERS_CONSUMER:
                consumer._batched.discard(TournamentMatchRequested.DESCRIPTOR.full_name)

    async def requests(self):
        return await published(self.system, TournamentMatchRequested)

    async def request_for(self, person):
        """The latest."""
        return [one for one in await self.requests() if person.account_id in one.account_ids][-1]

    def seats(self, request):
        return [self._by_id.get(account_id) for account_id in request.account_ids]

    def result(self, request, **how):
        terms = {"mode": tb.MODE_TOURNAMENT, "tournament_id": request.tournament_id}
        return match(self.system, *self.seats(request), **terms | how)

    async def answer(self, request, table=None, busy=(), **fields):
        answer = TournamentMatchAnswered(
            key=request.key,
            tournament_id=request.tournament_id,
            asked_at_ms=request.asked_at_ms,
            table_id=table.spec.table_id if table else None,
            busy_account_ids=[one.account_id for one in busy],
            **fields,
        )
        await publish(self.system, answer)

    async def play(self, person, **how):
        """Seats the person's match and ends it. The next is then asked for."""
        request = await self.request_for(person)
        closed = self.result(request, **how)
        await self.answer(request, closed)
        await publish(self.system, closed)
        await self.system.jump(BREAK_SECONDS)


async def drawn(system, count, **terms):
    """A knock-out whose first matches have been asked for. Seeds follow the order of `people`."""
    people, cup = await guests(system, count), await knockout(system, **terms)
    usher = Usher(system, people)
    await cup.draw(*people)
    return people, cup, usher
