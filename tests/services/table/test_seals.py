"""Each match that was played reaches the feed whole, and once."""

import asyncio
from contextlib import contextmanager

import orjson
import pytest

from pisti_contracts import matchlog_pb2 as ev
from pisti_contracts import table_pb2 as pb
from pisti_contracts.interfaces import MatchLogService
from pisti_matchlog.entries import chain_of, entry_for, from_stored
from pisti_matchlog.examination import examine
from pisti_matchlog.past import list_plays, past_state
from pisti_matchlog.seal import seal_of
from pisti_platform.inspection import Inspection
from pisti_rules.record_reader import read_record
from pisti_rules.replay import replay
from pisti_table.log import late_seals, sealer
from pisti_table.log import store as log_store
from pisti_table.rebuild import PROJECTIONS
from tests.services.table.feed import emit, published, table_faults
from tests.support.tampering import tamper


async def finished_match(system):
    player = await (await system.guest()).practice(level="easy")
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


@contextmanager
def as_the_first_release():
    """It publishes no seal, and no hand's start or end."""

    def first_events(step, publication=log_store.publication):
        event = publication(step)
        return None if isinstance(event, pb.HandStarted | pb.HandEnded) else event

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sealer, "_CLOSED", "no event")
        patch.setattr(log_store, "publication", first_events)
        yield


async def records(system):
    """A table id and a record for each seal."""
    return sorted((one.table_id, one.record) for one in await published(system, pb.MatchSealed))


async def test_each_hand_s_start_is_published_and_the_end_of_all_but_the_last(start_system):
    system = await start_system(pace=1)
    await finished_match(system)

    [closed] = await published(system, pb.TableClosed)
    events = await published(system, pb.HandStarted, pb.HandEnded)

    hands = range(1, closed.outcome.hands + 1)
    due = [(kind, number) for number in hands for kind in (pb.HandStarted, pb.HandEnded)]
    assert [(type(one), one.hand_number) for one in events] == due[:-1]
    assert {one.next_hand_at_ms - one.at_ms for one in events[1::2]} == {7000}


async def test_a_void_table_and_a_running_match_are_never_sealed(system):
    await (await system.guest()).practice()
    [running] = await published(system, pb.TableOpened)
    await (await (await system.guest()).practice(dealt=False)).post("leave")
    outcome = pb.Outcome(winner=0, hands=1, totals=[101, 0], seats=[pb.SeatOutcome()] * 2)
    await emit(system, pb.TableClosed(spec=running.spec, outcome=outcome))

    await system.advance(30)

    assert await records(system) == []


async def test_a_log_that_is_too_long_is_left_out_and_the_record_stays(system):
    await finished_match(system)
    [sealed] = await published(system, pb.MatchSealed)
    *entries, last = from_stored(sealed.entries)
    for position in range(last.position, 15_000):
        entries.append(entry_for(ev.PresenceChanged(away=position % 2), position, last.at_ms))
    sealed.outcome.log_hash = chain_of(entries).hex()
    entries.append(entry_for(ev.Ended(outcome=sealed.outcome), 15_000, last.at_ms))

    long = seal_of(sealed.spec, sealed.outcome, entries)

    assert (long.record, len(long.entries)) == (sealed.record, 0)


async def test_a_match_ends_though_its_seal_cannot_be_made_and_is_sealed_later(system, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sealer, "seal_of", lambda *_: 1 / 0)
        player = await finished_match(system)

    assert (await player.state())["status"] == "finished"
    assert (await records(system), await table_faults(system)) == ([], [])
    await system.advance(30)
    [(_, record)] = await records(system)
    assert orjson.loads(record) == await player.get("record")


async def test_matches_of_an_old_replica_are_sealed_once_by_any_number_of_new_ones(
    system_on_either, monkeypatch
):
    system = system_on_either
    monkeypatch.setattr(late_seals, "_MATCHES_A_STEP", 2)
    players = [await finished_match(system)]
    with as_the_first_release():
        players += [await finished_match(system) for _ in range(3)]
    assert (len(await records(system)), await table_faults(system)) == (1, [])

    database, clock = system.databases["table"], system.clock
    replicas = [
        late_seals.LateSeals(database, sealer.Sealer(database, clock), clock) for _ in range(3)
    ]
    sealing = [asyncio.create_task(replica.keep_sealing()) for replica in replicas]
    await system.settle()
    for task in sealing:
        task.cancel()
    await asyncio.wait(sealing)
    await system.restart()

    due = sorted([(one.table_id, await one.get("record")) for one in players])
    assert [(key, orjson.loads(record)) for key, record in await records(system)] == due
    assert await table_faults(system) == []


async def test_once_all_is_sealed_the_search_writes_nothing(system, monkeypatch):
    await finished_match(system)
    await system.advance(30)
    writes = []
    monkeypatch.setattr(late_seals, "_advance", lambda *step: writes.append(step))

    await system.advance(30)

    assert writes == []


@pytest.mark.parametrize(
    ("damage", "has_entries"),
    [
        ("UPDATE match_log SET body = x'ff' WHERE position = 20 AND table_id = ?", True),
        ("UPDATE match_log SET at_ms = 1 WHERE position = 20 AND table_id = ?", True),
        ("DELETE FROM match_log WHERE name = 'ended' AND table_id = ?", True),
        ("UPDATE match_log SET version = 1 << 40 WHERE position = 20 AND table_id = ?", False),
        ("UPDATE match_log SET name = x'ff' WHERE position = 20 AND table_id = ?", False),
        ("DELETE FROM match_log WHERE table_id = ?", False),
    ],
)
async def test_a_damaged_log_is_sealed_with_no_record_and_stops_no_other(
    system, logged, damage, has_entries
):
    with as_the_first_release():
        damaged, sound = await finished_match(system), await finished_match(system)
    tamper(system, "table", damage, damaged.table_id)

    await system.advance(30)

    sealed = {one.table_id: one for one in await published(system, pb.MatchSealed)}
    assert sealed[sound.table_id].record
    evidence = sealed[damaged.table_id]
    assert (evidence.record, bool(evidence.entries)) == ("", has_entries)
    assert evidence.outcome.hands
    errors = [entry for entry in logged if entry["log_level"] == "error"]
    assert "a match with a damaged log is sealed with no record" in {one["event"] for one in errors}
    logged.clear()


async def test_the_audit_finds_a_seal_that_is_repeated_or_too_early(system):
    finished = await finished_match(system)
    running = await (await system.guest()).practice()
    void = await (await system.guest()).practice(dealt=False)
    await void.post("leave")

    for player in (finished, running, void):
        seal = pb.MatchSealed(spec=pb.TableSpec(table_id=player.table_id), table_id=player.table_id)
        await system.databases["table"].write(lambda t, seal=seal: t.emit(seal.table_id, seal))

    assert set(await table_faults(system)) >= {
        f"table {finished.table_id}: it has 2 seals",
        f"table {running.table_id}: it is sealed, though it is playing",
        f"table {void.table_id}: it is sealed, though it is void",
    }


async def test_the_audit_finds_a_seal_that_differs_from_its_log(system):
    player = await finished_match(system)
    [sealed] = await published(system, pb.MatchSealed)
    sealed.record = sealed.record.replace("classic", "cafe")
    edit = "UPDATE outbox SET payload = ? WHERE type LIKE '%MatchSealed'"
    tamper(system, "table", edit, sealed.SerializeToString())

    assert await table_faults(system) == [f"table {player.table_id}: its seal differs from its log"]


async def test_a_match_that_a_false_mark_kept_unsealed_is_found_and_sealed_after_a_rebuild(system):
    with as_the_first_release():
        player = await finished_match(system)
    tamper(system, "table", "INSERT INTO seals VALUES (?)", player.table_id)
    await system.advance(30)
    assert f"table {player.table_id}: it has no seal" in await table_faults(system)

    inspection = Inspection(system.databases["table"], system.databases)
    await PROJECTIONS["seals"](inspection, lambda *_: None)
    await system.advance(30)

    assert (len(await records(system)), await table_faults(system)) == (1, [])
