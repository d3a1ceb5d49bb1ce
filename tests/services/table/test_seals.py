"""Each match that was played reaches the feed whole, and once."""

import orjson

from pisti_contracts import table_pb2 as pb
from pisti_contracts.interfaces import MatchLogService
from pisti_matchlog.entries import from_stored
from pisti_matchlog.examination import examine
from pisti_matchlog.past import list_plays, past_state
from pisti_rules.record_reader import read_record
from pisti_rules.replay import replay
from tests.services.table.feed import published


async def finished_match(system, **choices):
    player = await (await system.guest()).practice(**choices)
    await player.post("leave")
    await system.settle()
    return player


async def test_a_seal_holds_the_record_and_answers_as_the_log_does(system_on_either):
    system = system_on_either
    player = await finished_match(system)

    [closed] = await published(system, pb.TableClosed)
    [sealed] = await published(system, pb.MatchSealed)

    assert (sealed.table_id, sealed.spec) == (player.table_id, closed.spec)
    assert sealed.outcome == closed.outcome
    assert orjson.loads(sealed.record) == await player.get("record")
    replayed = replay(read_record(sealed.record.encode())).to_json()
    assert (replayed["totals"], replayed["fair"]) == (closed.outcome.totals, True)
    logs, entries = system.client(MatchLogService), from_stored(sealed.entries)
    report, _ = examine(entries)
    report.projection_agrees = True
    assert report == await logs.examine_log(pb.ExamineLogRequest(table_id=player.table_id))
    plays = await logs.list_plays(pb.ListPlaysRequest(table_id=player.table_id))
    assert list_plays(entries) == plays
    asked = pb.GetPastStateRequest(table_id=player.table_id, position=20, seat=1)
    assert past_state(entries, 20, 1) == (await logs.get_past_state(asked)).state
    assert await system.faults() == []
