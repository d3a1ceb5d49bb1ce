from sqlalchemy import select

from pisti_chat import schema
from pisti_contracts.chat_pb2 import PlayerUnblocked
from pisti_platform.storage.schema import outbox
from tests.services.chat.talk import ABUSE, DOUBTFUL, Staff, heard, new_table, published, put, say
from tests.support.players import PASSWORD

DAY = 86_400


async def everything_kept(system, tables=schema.metadata.sorted_tables):
    def read(transaction):
        return repr([transaction.execute(select(table)).all() for table in tables])

    return await system.databases["chat"].read(read)


async def quarrel(system):
    player, other = await system.sign_up(), await system.sign_up()
    await new_table(player, other)
    await say(other, "merhaba")
    await say(player, DOUBTFUL)
    await say(player, ABUSE)
    for person, seat in ((player, 1), (other, 0)):
        await person.post("reports", seat=seat, note=f"not {seat}")
        await put(person, f"blocks/{seat}")
    await put(player, "mutes/1")
    await player.post("leave")
    await system.advance(1)
    return player, other


async def delete(system, player):
    await player.post("/v1/me/deletion", password=PASSWORD)
    await system.advance(20)


async def test_the_export_has_ones_lines_blocks_sanctions_and_reports(system):
    player, _ = await quarrel(system)
    export = await player.get("/v1/me/export")
    assert [(one["text"], one["verdict"]) for one in export["chat"]] == [
        (DOUBTFUL, "flag"),
        (ABUSE, "block"),
    ]
    assert len(export["blocks"]) == len(export["conduct"]["sanctions"]) == 1
    assert [report["note"] for report in export["conduct"]["reports"]] == ["not 1"]


async def test_a_report_or_a_block_on_a_deleted_player_keeps_nothing_about_them(system):
    player, other = await quarrel(system)
    await delete(system, player)
    await other.post("reports", seat=0)
    await put(other, "blocks/0")
    assert player.account_id not in await everything_kept(system, [schema.reviews, schema.blocks])


async def test_deleting_an_account_erases_its_words_and_ends_its_blocks(system_on_either):
    player, other = await quarrel(system := system_on_either)
    await delete(system, player)

    kept = await everything_kept(system)
    assert [s for s in (DOUBTFUL, ABUSE, "not 1") if s in kept] == []
    from_events = {schema.seatings, schema.barred_accounts}
    own_tables = set(schema.metadata.sorted_tables) - from_events
    assert player.account_id not in await everything_kept(system, own_tables)
    assert await heard(other) == ["merhaba"]
    assert (await other.post("chat", text="selam"))["number"] == 3
    assert len(await published(system, PlayerUnblocked)) == 2
    assert await system.faults() == []


async def test_the_audit_finds_words_that_outlived_their_account(system, monkeypatch):
    monkeypatch.setattr("pisti_chat.retention.erase_account", lambda *_: None)
    player, _ = await quarrel(system)
    await delete(system, player)
    assert await system.faults() == [
        f"account {player.account_id} was deleted, but its messages are still kept"
    ]


async def test_no_words_reach_an_event_or_a_log(system, logged):
    await quarrel(system)
    unforgettable = await everything_kept(system, [outbox]) + repr(logged)
    assert [text for text in ("merhaba", DOUBTFUL, ABUSE) if text in unforgettable] == []


async def test_lines_and_reviews_are_kept_for_ninety_days_and_blocks_for_good(system_on_either):
    player, _ = await quarrel(system := system_on_either)
    await system.jump(89 * DAY)
    assert len(await Staff(system).queue()) == 3
    assert ABUSE in await everything_kept(system)
    await system.jump(DAY)
    assert await Staff(system).queue() == []
    kept = await everything_kept(system)
    assert ABUSE not in kept
    assert player.account_id in kept
