"""`pisti events`, on one process's data."""

import asyncio
import os
import signal
from collections import Counter

import orjson

from pisti_contracts.events import EVENTS
from pisti_rules.record_reader import read_record
from pisti_rules.replay import replay
from pisti_wiring.feed import Feed
from tests.services.cli.invocation import PISTI
from tests.services.cli.test_storage import pisti
from tests.support.players import PATIENCE_SECONDS, play_out


async def printed(system, *options):
    lines = await pisti("events", "--data", system.data, *options)
    return [orjson.loads(line) for line in lines.splitlines()]


async def staked_table(system):
    people = [await system.sign_up(username=name) for name in ("Şebnem", "Kerem")]
    for person in people:
        await person.queue(lounge="kahvehane")
    await system.advance(1)
    for person in people:
        await person.seated_at()
        await person.send_seed()
    return people


async def test_the_feed_gives_each_score_and_balance_and_no_name_or_chat(system):
    people = await staked_table(system)
    await people[0].post("chat", text="kolay gelsin")
    assert await printed(system, "--type", "MatchSealed") == []
    end, _ = await play_out(people)
    await system.settle()

    feed = await printed(system)

    assert {tuple(line) for line in feed} == {("source", "type", "key", "at_ms", "event")}
    assert [line["at_ms"] for line in feed] == sorted(line["at_ms"] for line in feed)
    [sealed] = await printed(system, "--type", " matchsealed")
    assert sealed in feed
    assert (sealed["source"], sealed["key"]) == ("table", end["table_id"])
    assert sealed["event"]["record"] == await people[0].get("record")
    replayed = replay(read_record(orjson.dumps(sealed["event"]["record"])))
    assert replayed.to_json()["totals"] == end["totals"]
    balances = Counter()
    for line in await printed(system, "--type", "pisti.wallet.v1.LedgerPosted"):
        assert sum(entry["amount"] for entry in line["event"]["entries"]) == 0
        balances.update({one["account"]: one["amount"] for one in line["event"]["entries"]})
    assert sorted(balances[person.account_id] for person in people) == [9_500, 10_450]
    assert not [word for word in ("Şebnem", "Kerem", "kolay") if word in str(feed)]


async def test_an_unknown_type_is_refused_with_the_names_to_choose_from(system):
    told = await pisti("events", "--data", system.data, "--type", "Sealed", status=2)

    assert "'Sealed'" in told
    assert "MatchSealed" in told


async def test_a_folder_with_no_data_is_named(tmp_path):
    assert str(tmp_path) in await pisti("events", "--data", tmp_path, status=2)


async def test_each_event_is_given_once_however_many_wait_in_a_shard(system):
    event = next(one for one in EVENTS if one.__name__ == "AccountActive")
    feed = Feed(system.databases, [event])

    def announce(transaction, days):
        for day in days:
            transaction.emit("key", event(day=str(day)))

    for days in (range(250), range(250, 253), range(0)):
        await system.databases["accounts"].write(announce, days)
        assert [int(event.FromString(one.payload).day) async for one in feed.news()] == list(days)


async def test_following_prints_what_happens_later_and_ends_quietly_on_ctrl_c(system):
    async def next_guest():
        line = await asyncio.wait_for(following.stdout.readline(), PATIENCE_SECONDS)
        return orjson.loads(line)["event"]["account_id"]

    before = await system.guest()
    following = await asyncio.create_subprocess_exec(
        # A background job would pass on that it ignores Ctrl-C.
        *("env", "--default-signal=INT"),
        *(*PISTI, "events", "--data", system.data, "--type", "GuestCreated", "--follow"),
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.PIPE,
    )
    try:
        assert await next_guest() == before.account_id
        after = await system.guest()
        assert await next_guest() == after.account_id
    finally:
        following.send_signal(signal.SIGINT)

    assert await following.communicate() == (b"", b"")
    assert following.returncode == 0


async def test_it_ends_quietly_when_its_reader_has_gone(system):
    await system.guest()
    reading, writing = os.pipe()
    os.close(reading)
    printing = await asyncio.create_subprocess_exec(
        *(*PISTI, "events", "--data", system.data, "--follow"),
        stdout=writing,
        stderr=asyncio.subprocess.PIPE,
    )
    os.close(writing)

    assert await asyncio.wait_for(printing.communicate(), PATIENCE_SECONDS) == (None, b"")
    assert printing.returncode == 0
