import asyncio

from pisti_chat import history, schema
from pisti_contracts.chat_pb2 import PlayerPardoned, PlayerReported, PlayerSanctioned, ReportUpheld
from pisti_contracts.chat_review_pb2 import DECISION_DISMISSED, PardonRequest
from tests.services.chat.talk import ABUSE, DOUBTFUL, Staff, published, say


async def test_each_warning_and_mute_is_published_once(system):
    player, _ = await system.table()
    for attempt in ("a", "a", "b", "c"):
        await say(player, ABUSE, request_id=attempt)
    await say(player, DOUBTFUL)
    await Staff(system).decide(*await Staff(system).queue())
    await system.advance(60)

    at_ms = system.clock.now_ms() - 60_000
    facts = {"account_id": player.account_id, "at_ms": at_ms, "reason": "abuse"}
    warning, mute = PlayerSanctioned(**facts), PlayerSanctioned(**facts, until_ms=at_ms + 300_000)
    assert await published(system, PlayerSanctioned) == [warning, warning, warning, mute]


async def test_a_report_on_a_person_is_published_once_and_a_flag_or_a_report_on_a_bot_never(system):
    player, other = await system.table()
    alone = await (await system.guest()).practice()
    await say(player, DOUBTFUL)
    for reporter in (player, player, alone):
        await reporter.post("reports", seat=1)

    assert await published(system, PlayerReported) == [
        PlayerReported(account_id=other.account_id, at_ms=system.clock.now_ms())
    ]


async def test_an_upheld_report_is_published_once_for_its_reporter_also_if_it_is_on_a_bot(system):
    player, other = await system.table()
    alone = await (await system.guest()).practice()
    await say(player, DOUBTFUL)
    for reporter, seat in ((player, 1), (alone, 1), (other, 0)):
        await reporter.post("reports", seat=seat)
    staff = Staff(system)
    *upheld, dismissed = await staff.queue()
    for case in upheld * 2:
        await staff.decide(case)
    await staff.decide(dismissed, DECISION_DISMISSED)

    told = [event.account_id for event in await published(system, ReportUpheld)]
    assert sorted(told) == sorted([player.account_id, alone.account_id])


async def test_a_pardon_is_published_only_if_it_changes_the_standing(system):
    player, _ = await system.table()
    await say(player, ABUSE)
    for _ in range(2):
        await Staff(system).service.pardon(PardonRequest(account_id=player.account_id))

    assert await published(system, PlayerPardoned) == [
        PlayerPardoned(account_id=player.account_id, at_ms=system.clock.now_ms())
    ]


def store_as_the_first_release(transaction, at_ms):
    transaction.execute(schema.offences.insert().values(account_id="a", reason="spam", at_ms=at_ms))
    case = {"table_id": "t", "seat": 0, "reason": "spam", "note": "", "at_ms": at_ms}
    for accused, reporter in (("a", "b"), ("a", ""), ("", "b")):
        transaction.execute(
            schema.reviews.insert().values(account_id=accused, reporter_id=reporter, **case)
        )


async def test_what_the_first_release_stored_is_published_once(system_on_either, monkeypatch):
    monkeypatch.setattr(history, "_ROWS_AT_ONCE", 2)
    system = system_on_either
    now_ms = system.clock.now_ms()
    before_the_start, by_an_old_replica, seen_by_three_replicas = times = range(now_ms, now_ms + 3)

    await system.databases["chat"].write(store_as_the_first_release, before_the_start)
    await system.restart()
    assert len(await published(system, PlayerReported)) == 1
    database = system.databases["chat"]
    await database.write(store_as_the_first_release, by_an_old_replica)
    await system.jump(60)
    assert len(await published(system, PlayerReported)) == 2
    await database.write(store_as_the_first_release, seen_by_three_replicas)
    await asyncio.gather(*(history.publish(database) for _ in range(3)))

    for event, more in ((PlayerSanctioned, {"reason": "spam"}), (PlayerReported, {})):
        expected = [event(account_id="a", at_ms=at, **more) for at in times]
        assert await published(system, event) == expected
