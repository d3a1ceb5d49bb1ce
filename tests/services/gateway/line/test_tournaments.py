"""A crowd that watches a tournament costs little more than one player does."""

import pytest

from pisti_contracts.interfaces import TournamentService
from pisti_gateway.line import reads
from pisti_platform.refusals import unavailable
from tests.services.gateway.line.steps import ReadCounter, sent
from tests.services.league import cups


@pytest.fixture
async def system(start_system):
    return await start_system(seed_seconds=600)


async def watching(person, view, cup):
    line = await person.open_line()
    await line.watch(view, cup.id)
    return line


async def drawn(system, count):
    cup, people = await cups.knockout(system), await cups.members(system, count)
    await cup.draw(*people)
    for person in people:
        await person.seated_at()
    return cup, people


async def brackets_sent(system, line):
    frames = await sent(system, line)
    return [one for one in frames if "bracket" in one.get("view", one["type"])]


async def test_each_watcher_gets_the_drawn_bracket_with_themselves_marked(system):
    cup, people = await cups.knockout(system, players=4), await cups.members(system, 5)
    lines = [await watching(person, "bracket", cup) for person in people]

    await cup.draw(*people[:4])
    await system.advance(1)

    for person, line in zip(people, lines, strict=True):
        await line.drain()
        late = await (await person.open_line()).watch("bracket", cup.id)
        assert late["value"] == await person.get(f"{cup.path}/bracket")
        assert line.latest("bracket", cup.id) == late["value"]
        assert late["value"]["teams"]


async def test_a_bracket_is_read_once_for_all_and_only_changed_matches_are_sent(system):
    cup, people = await drawn(system, 8)
    lines = [await watching(person, "bracket", cup) for person in people]
    await system.advance(2)
    counter, before = ReadCounter(system), lines[0].latest("bracket", cup.id)["matches"]

    await cups.leave(system, people[7])
    await system.advance(0.5)

    after = (await people[0].get(f"{cup.path}/bracket"))["matches"]
    changed = [match for match in after if match not in before]
    assert [(one["round"], one["slot"]) for one in changed] == [(1, 0), (2, 0)]
    assert counter.take()["bracket"] == 1
    for line in lines:
        assert await brackets_sent(system, line) == [
            {"type": "bracket_matches", "id": cup.id, "ask": 1, "matches": changed}
        ]


async def test_changes_within_a_second_share_one_read_of_the_bracket(system):
    cup, people = await drawn(system, 8)
    line = await watching(people[0], "bracket", cup)
    counter = ReadCounter(system)

    for person in people[5:]:
        await cups.leave(system, person)
    await system.advance(1)

    (frame,) = await brackets_sent(system, line)
    assert sum(match["status"] == "decided" for match in frame["matches"]) == 3
    assert counter.take()["bracket"] == 1


async def test_after_an_outage_the_whole_bracket_is_sent_again(system, spy):
    cup, people = await drawn(system, 4)
    line, league = await watching(people[0], "bracket", cup), spy(TournamentService, "get_bracket")
    league.error = unavailable("The league")
    await cups.leave(system, people[3])
    await system.advance(4)

    league.error = None
    await system.advance(8)

    refusal, whole = await brackets_sent(system, line)
    assert refusal["code"] == "unavailable"
    assert whole["value"] == await people[0].get(f"{cup.path}/bracket")


@pytest.mark.parametrize(("view", "count"), [("tournament", "entrants"), ("places", "total")])
async def test_a_new_entrant_is_shown_to_a_few_watchers_a_second_and_to_themselves_at_once(
    system, monkeypatch, view, count
):
    monkeypatch.setattr(reads, "CROWD_READS_A_SECOND", 2)
    cup, people = await cups.knockout(system), await cups.members(system, 5)
    lines = [await watching(person, view, cup) for person in people]

    async def counts():
        for line in lines:
            await sent(system, line)
        return [line.latest(view, cup.id)[count] for line in lines]

    await cup.enter(people[-1])

    assert await counts() == [1, 1, 0, 0, 1]
    await system.advance(1)
    assert await counts() == [1] * 5
