"""Support's void changes every seat's result, and nothing in the log."""

from pisti_contracts import table_pb2 as pb
from pisti_contracts.interfaces import MatchLogService
from pisti_contracts.voids_pb2 import MatchVoided
from pisti_platform.inspection import Inspection
from pisti_table.rebuild import PROJECTIONS
from pisti_table_link.interface import Tables
from tests.services.table.feed import published, spec_for, table_faults, tell
from tests.support.players import play_out
from tests.support.tampering import tamper


async def results(people):
    return [(await person.state())["result"] for person in people]


async def void(system):
    [closed] = await published(system, pb.TableClosed)
    await tell(system, MatchVoided(spec=closed.spec, outcome=closed.outcome))


async def test_nobody_has_won_a_voided_match_and_its_log_stays_as_it_was(system_on_either):
    system = system_on_either
    people = await system.table()
    await play_out(people)
    before, record = await results(people), await people[0].get("record")
    examine = pb.ExamineLogRequest(table_id=people[0].table_id)
    log = await system.client(MatchLogService).examine_log(examine)
    assert sorted((one["won"], one["voided"]) for one in before) == [(False, False), (True, False)]
    due = [one | {"won": False, "voided": True} for one in before]
    streams = [await person.connect() for person in people]

    await void(system)
    await void(system)

    assert [(await stream.next("voided"))["result"] for stream in streams] == due
    assert await results(people) == due
    for stream in streams:
        await stream.close()
        assert [frame["type"] for frame in stream.frames].count("voided") == 1

    await system.restart()

    assert await results(people) == due
    caught_up = await people[0].connect(after=0)
    assert (await caught_up.next("match_ended"))["result"] == due[0]
    await caught_up.close()
    assert await people[0].get("record") == record
    assert await system.client(MatchLogService).examine_log(examine) == log
    assert await table_faults(system) == []


async def test_a_void_loads_no_table_and_holds_when_the_table_is_next_asked_for(system):
    player = await (await system.guest()).practice(level="easy")
    await player.post("leave")
    await system.advance(60)

    await void(system)

    assert system.metric("pisti_tables_in_memory") == 0
    assert (await player.state())["result"]["voided"]


async def test_a_void_that_is_heard_before_its_match_ends_holds(system):
    spec = spec_for(system, player := await system.guest())
    outcome = pb.Outcome(winner=0, totals=[101, 0], seats=[pb.SeatOutcome()] * 2)
    await tell(system, MatchVoided(spec=spec, outcome=outcome))
    await system.client(Tables).open(pb.OpenRequest(spec=spec))
    await player.send_seed()
    assert (await player.state())["result"] is None

    await player.post("leave")

    assert (await player.state())["result"]["voided"]


async def test_lost_and_false_voids_are_found_and_rebuilt(system):
    player = await (await system.guest()).practice(level="easy")
    await player.post("leave")
    await void(system)
    tamper(system, "table", "UPDATE voids SET table_id = 'other'")
    assert await table_faults(system) == [
        f"table {player.table_id} was voided, but is not marked so",
        "table other is marked as voided, but no event says so",
    ]

    inspection = Inspection(system.databases["table"], system.databases)
    await PROJECTIONS["voids"](inspection, lambda *_: None)

    assert await table_faults(system) == []


async def test_a_player_who_left_hears_of_the_void_and_of_no_card_that_they_missed(system):
    player = await (await system.guest()).practice(level="easy")
    await player.post("leave")
    stream = await player.connect(after=0)

    await void(system)

    await stream.next("voided")
    assert [frame["type"] for frame in stream.frames] == ["state", "voided"]
