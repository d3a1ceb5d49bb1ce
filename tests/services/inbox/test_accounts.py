"""What a block, a ban and a deletion do to notices, and the audit of that."""

import pytest
from sqlalchemy import select

from pisti_contracts.chat_pb2 import PlayerBlocked, PlayerUnblocked, ReportUpheld
from pisti_contracts.tournaments_pb2 import TournamentEntryChanged
from pisti_inbox import schema
from pisti_inbox.rebuild import PROJECTIONS
from pisti_platform.inspection import Inspection
from tests.services.inbox import post
from tests.services.inbox.post import CUP, about, kinds, publish, told
from tests.services.integrity import office
from tests.support.players import PASSWORD

NAMELESS_NEWS = {"kind": "tournament_news", "reason": "partner_left", "tournament_id": CUP}


def pair(blocker, blocked):
    return {"account_id": blocker.account_id, "blocked_account_id": blocked.account_id}


async def hear_of(other, reader):
    """An invitation, and news of a partner."""
    news = {"tournament_id": CUP, "news": "partner_left", "partner_id": other.account_id}
    await publish(reader.site, post.invited(other, reader))
    await publish(reader.site, TournamentEntryChanged(**news, **about(reader)))


async def delete(player):
    await player.post("/v1/me/deletion", password=PASSWORD)
    await player.site.advance(60)
    assert (await player.call("GET", "/v1/me")).status == 401


async def tables_that_name(system, player):
    def search(transaction):
        tables = schema.metadata.tables
        rows = {name: transaction.execute(select(table)).all() for name, table in tables.items()}
        return [name for name in rows if player.account_id in repr(rows[name])]

    return await system.databases["inbox"].read(search)


@pytest.mark.parametrize("block_is_first", [False, True])
async def test_a_blocked_player_neither_calls_the_blocker_nor_is_named(system, block_is_first):
    ada, can = await system.sign_up(), await system.sign_up()
    await hear_of(ada, reader=can)
    before = await told(can)

    steps = [hear_of(can, reader=ada), publish(system, PlayerBlocked(**pair(ada, can)))]
    for step in reversed(steps) if block_is_first else steps:
        await step

    assert await told(ada) == [NAMELESS_NEWS]
    assert (await ada.get("/v1/me/notices"))["unread"] == 1
    assert await post.announced(system, ada) == ([1, 2] if block_is_first else [1, 2, 2])
    assert (await told(can), await post.announced(system, can)) == (before, [1, 2])


async def test_a_block_that_has_ended_loses_no_invitation_by_being_heard_late(system_on_either):
    system = system_on_either
    ada, can = await system.sign_up(), await system.sign_up()
    await publish(system, post.invited(can, ada))

    await publish(system, PlayerBlocked(**pair(ada, can)))
    await publish(system, PlayerUnblocked(**pair(ada, can)))

    assert await kinds(ada) == ["invitation"]
    assert await post.inbox_faults(system) == []


@pytest.mark.parametrize("deletion_is_first", [False, True])
async def test_nothing_is_kept_of_a_deleted_player(system_on_either, deletion_is_first):
    system = system_on_either
    ada, can = await system.sign_up(), await system.sign_up()
    if deletion_is_first:
        await delete(ada)
    await hear_of(ada, reader=can)
    await hear_of(can, reader=ada)
    await publish(system, PlayerBlocked(**pair(ada, can)), PlayerBlocked(**pair(can, ada)))
    if not deletion_is_first:
        await delete(ada)

    assert await told(can) == [NAMELESS_NEWS]
    assert await tables_that_name(system, ada) == ["deleted_accounts"]
    assert await post.inbox_faults(system) == []


async def test_a_banned_player_s_export_has_every_notice(system):
    admin, ada = await office.first_admin(system), await system.guest()
    await publish(system, *[ReportUpheld(**about(ada))] * 99)
    await publish(system, post.invited(await system.sign_up(username="can"), ada))
    await admin.call("PUT", f"/v1/staff/players/{ada.account_id}/ban", {"reason": "hile"})
    await system.settle()

    ban, invitation, *others = (await ada.get("/v1/me/export"))["notices"]

    assert (ban["reason"], invitation["name"], len(others)) == ("ban", "can", 99)


@pytest.mark.parametrize(
    ("damage", "fault"),
    [
        (lambda ada, _: schema.blocks.delete(), "but should not"),
        (lambda ada, _: schema.deleted_accounts.delete(), "are kept, and not erased"),
        (lambda ada, _: schema.deleted_accounts.insert().values(account_id=ada), "and not kept"),
        (lambda _, gone: schema.notices.update().values(other_id=gone), "are partly erased"),
    ],
)
async def test_the_audit_finds_damage_and_a_rebuild_mends_it_in_silence(system, damage, fault):
    ada, can, gone = [await system.sign_up() for _ in range(3)]
    await hear_of(can, reader=ada)
    await publish(system, PlayerBlocked(**pair(ada, can)))
    await delete(gone)
    database, announced = system.databases["inbox"], await post.announced(system, ada)
    await database.write(lambda work: work.execute(damage(ada.account_id, gone.account_id)))
    assert fault in "".join(await post.inbox_faults(system))

    for remake in PROJECTIONS.values():
        await remake(Inspection(database, system.databases), lambda *_: None)

    assert await post.inbox_faults(system) == []
    assert (await told(ada), await post.announced(system, ada)) == ([NAMELESS_NEWS], announced)


async def test_the_audit_finds_an_inbox_that_would_give_a_number_twice(system):
    await publish(system, ReportUpheld(**about(await system.sign_up())))
    await system.databases["inbox"].write(lambda work: work.execute(schema.inboxes.delete()))

    (fault,) = await post.inbox_faults(system)

    assert "has a higher number" in fault
