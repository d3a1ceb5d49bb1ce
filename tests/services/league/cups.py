"""Steps that the tests of tournaments share."""

from pisti_contracts import tournaments_pb2 as pb
from pisti_contracts.interfaces import TournamentService
from tests.services.league.scenes import at, jump_to

START = "2026-03-04 13:00"
END = "2026-03-04 15:00"
# The pause between rounds, and a tick.
BREAK_SECONDS = 35
# With no time for a turn, a match plays itself as soon as every seed is in.
SELF_PLAYING = {"turn_seconds": 0}


class Cup:
    def __init__(self, system, tournament_id):
        self.system = system
        self.id = tournament_id
        self.path = f"/v1/tournaments/{tournament_id}"

    async def enter(self, *people):
        for person in people:
            await person.post(f"{self.path}/entry")

    async def open_check_in(self):
        await jump_to(self.system, "2026-03-04 12:45")

    async def start(self):
        await jump_to(self.system, START)

    async def draw(self, *people):
        """Among newcomers, the seeds follow this order."""
        await self.open_check_in()
        await self.enter(*people)
        await self.start()

    async def cancel(self):
        request = pb.CancelTournamentRequest(tournament_id=self.id)
        await self.system.client(TournamentService).cancel_tournament(request)

    async def status(self, person):
        shown = await person.get(self.path)
        return shown["status"], shown["cancel_reason"]

    async def entries(self, field, *people):
        return [(await person.get(self.path))["entry"][field] for person in people]

    async def matches(self, person, *fields):
        bracket = await person.get(f"{self.path}/bracket")
        return [tuple(match[field] for field in fields) for match in bracket["matches"]]

    async def rows(self, person, *fields):
        rows = (await person.get(f"{self.path}/places"))["rows"]
        return [tuple(row[field] for field in fields) for row in rows]


async def create(system, key="cup", **terms):
    terms = {"players": 2, "starts_at_ms": at(START), "prizes": [500, 200, 100]} | terms
    request = pb.CreateTournamentRequest(key=key, terms=terms)
    created = await system.client(TournamentService).create_tournament(request)
    return Cup(system, created.tournament.tournament_id)


async def knockout(system, **terms):
    return await create(system, **{"format": "knockout"} | terms)


async def points(system, **terms):
    return await create(system, **{"format": "points", "ends_at_ms": at(END)} | terms)


async def running(system, people, **terms):
    cup = await points(system, **terms)
    await cup.enter(*people)
    await cup.start()
    return cup


async def members(system, count):
    return [await system.sign_up() for _ in range(count)]


async def sit_down(system, people):
    """Those who are called to a table send their seeds. Gives them."""
    called = [person for person in people if await person.seated_at()]
    for person in called:
        await person.send_seed()
    await system.settle()
    return called


async def winners_of_round(system, people):
    """For self-playing tables."""
    states = {person: await person.state() for person in await sit_down(system, people)}
    return [one for one, state in states.items() if state["seat"] % 2 == state["result"]["winner"]]


async def leave(system, *people):
    for person in people:
        await person.post("leave")
    await system.settle()
