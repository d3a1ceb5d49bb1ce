"""Reads every view around a step, and requires an event for each one that changed."""

from collections import Counter
from contextlib import asynccontextmanager

from pisti_contracts.league_pb2 import MatchCounted, WeekPlaced
from pisti_contracts.tournaments_pb2 import (
    TournamentCalled,
    TournamentChanged,
    TournamentEntryChanged,
)
from tests.services.league.scenes import published

EVENTS = (TournamentChanged, TournamentEntryChanged, TournamentCalled, MatchCounted, WeekPlaced)


async def all_published(system):
    return [one for event in EVENTS for one in await published(system, event)]


class Step:
    """What was published during it."""

    def __init__(self):
        self.events = []

    def of(self, event, person=None):
        found = [one for one in self.events if isinstance(one, event)]
        return [one for one in found if person is None or one.account_id == person.account_id]

    def news(self, *people):
        return [[e.news for e in self.of(TournamentEntryChanged, one) if e.news] for one in people]

    def calls(self, person):
        return self.of(TournamentCalled, person)

    def covers(self, person, view):
        parts = {one.part for one in self.of(TournamentChanged)}
        if view == "entry":
            return "status" in parts or self.of(TournamentEntryChanged, person)
        if view in ("history", "statistics"):
            return self.of(MatchCounted, person)
        return view in parts


@asynccontextmanager
async def step(cup, people):
    before, known = await _views(cup, people), Counter(map(repr, await all_published(cup.system)))
    taken = Step()
    yield taken
    await cup.system.settle()
    for event in await all_published(cup.system):
        known[repr(event)] -= 1
        if known[repr(event)] < 0:
            taken.events.append(event)
    after = await _views(cup, people)
    silent = [key[1] for key in before if before[key] != after[key] and not taken.covers(*key)]
    assert silent == []


async def _views(cup, people):
    views = {}
    for person in people:
        shown = await person.get(cup.path)
        views[person, "entry"] = shown.pop("entry")
        views[person, "entrants"] = shown.pop("entrants")
        views[person, "status"] = shown
        views[person, "history"] = await person.get("/v1/matches")
        views[person, "statistics"] = (await person.get("/v1/standing"))["statistics"]
    for part in ("bracket", "places"):
        views[people[0], part] = await people[0].get(f"{cup.path}/{part}")
    return views
