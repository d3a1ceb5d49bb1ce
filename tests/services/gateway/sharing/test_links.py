"""A finished match can be shared by a link, until the link is withdrawn."""

import asyncio

import orjson

from pisti_contracts.shares_pb2 import ShareChanged
from pisti_platform.inspection import Inspection
from pisti_rules.record_reader import read_record
from pisti_rules.replay import replay
from tests.account_changes import steps
from tests.services.gateway.sharing.steps import finished_match, link_of, names_on
from tests.services.integrity import office
from tests.support.players import PASSWORD

NOBODY = {"name": None, "frame": None, "avatar": None, "left": False}


async def test_a_visitor_gets_a_record_that_proves_the_deal_and_no_chat_or_id(system):
    ada, can = await system.sign_up(username="Ada"), await system.sign_up(username="Can")
    await steps.sit_in_private(ada, can)
    await can.post("chat", text="kolay gelsin")
    await steps.walk_out(ada, can)
    link = await link_of(can)
    await system.restart(sign_up="closed", guests="off")

    answer = await system.visitor().call("GET", link)

    shared = answer.body
    assert shared["record"] == await can.get("record")
    replayed = replay(read_record(orjson.dumps(shared["record"]))).to_json()
    assert (replayed["fair"], replayed["totals"]) == (True, shared["totals"])
    assert (shared["seat"], [seat["name"] for seat in shared["seats"]]) == (1, ["Ada", "Can"])
    for secret in ("kolay", ada.account_id, can.account_id, can.table_id):
        assert secret not in str(shared)
    assert answer.headers["Cache-Control"] == "no-store"


async def test_only_one_who_sat_there_shares_and_only_once_the_match_is_over(system):
    host, _ = await system.table()
    stranger = await system.guest()
    stranger.table_id = host.table_id
    early, _ = await system.table(dealt=False)
    await early.post("leave")

    assert await host.refused("share") == (409, "match_not_over")
    assert await early.refused("share") == (409, "no_record")
    for method, body in (("POST", {}), ("POST", {"language": 7}), ("GET", None), ("DELETE", None)):
        assert (await stranger.call(method, "share", body)).refusal == (404, "table_not_found")
    for typed in (host.table_id, "a" * 26, "%00", "%ff"):
        answer = await system.visitor().call("GET", f"/v1/shared/{typed}")
        assert answer.refusal == (404, "share_not_found")


async def test_a_withdrawn_link_is_dead_for_good_and_the_other_players_link_lives(system):
    ada, can = await finished_match(system)
    visitor, line = system.visitor(), await ada.open_line()
    await line.watch("shares")
    assert await ada.refused("share", language="xx") == (422, "invalid_request")
    (hers,) = set(await asyncio.gather(*(link_of(ada) for _ in range(3))))
    his = await link_of(can)
    await line.shows("shares", lambda value: len(value["shares"]) == 1)
    assert (await can.call("DELETE", hers)).refusal == (403, "not_your_share")
    assert await visitor.get(hers[:-26] + hers[-26:].upper()) == await visitor.get(hers)

    await ada.delete(hers)

    await line.shows("shares", lambda value: value["shares"] == [])
    again = await link_of(ada)
    await ada.delete(hers)
    statuses = [(await visitor.call("GET", link)).status for link in (hers, his, again)]
    assert statuses == [404, 200, 200]
    await ada.delete("share")
    assert await ada.get("share") == {"share": None}
    assert (await visitor.call("GET", again)).body == (await visitor.call("GET", hers)).body
    inspection = Inspection(system.databases["accounts"], system.databases)
    changes = [one async for one in inspection.published(ShareChanged)]
    own = [one.is_shared for one in changes if one.account_id == ada.account_id]
    assert own == [True, False, True, False]
    assert hers[-26:] not in str(changes)


async def test_a_player_is_named_as_their_profile_is_at_each_read(system):
    ada, can = await finished_match(system)
    link = await link_of(ada)

    await can.post("/v1/me/profile", profile_hidden=True)
    assert await names_on(system, link) == ["Işıl", None]
    await can.post("/v1/me/profile", profile_hidden=False)
    await ada.post("/v1/me/profile", profile_hidden=True)
    assert await names_on(system, link) == [None, "Çağrı"]


async def test_a_hidden_player_a_guest_and_a_bot_look_alike(start_system):
    system = await start_system(bot_fill_seconds=0)
    ada, hidden = await system.sign_up(), await system.sign_up()
    await hidden.post("/v1/me/profile", profile_hidden=True)
    links = []
    for other in (hidden, await system.guest()):
        await finished_match(system, ada, other)
        links.append(await link_of(ada))
    await ada.queue()
    await system.advance(2)
    await ada.seated_at()
    await steps.walk_out(ada)
    links.append(await link_of(ada))

    for link in links:
        shared = await system.visitor().get(link)
        assert shared["seats"][1 - shared["seat"]] == NOBODY


async def test_links_are_paged_newest_first_exported_and_erased_with_the_account(system):
    ada = await system.sign_up()
    made = [await (await office.abandoned_practice(system, ada)).post("share") for _ in range(3)]

    first = await ada.get("/v1/me/shares?limit=2")
    rest = await ada.get(f"/v1/me/shares?limit=2&cursor={first['next']}")
    assert (first["shares"] + rest["shares"], rest["next"]) == (made[::-1], None)
    assert (await ada.get("/v1/me/export"))["shares"] == made[::-1]

    await ada.post("/v1/me/deletion", password=PASSWORD)
    await system.settle()
    assert (await system.visitor().call("GET", f"/v1/shared/{made[0]['share_id']}")).status == 404
    assert await system.faults() == []


async def test_a_cursor_beyond_every_link_is_no_fault(system_on_either):
    player = await system_on_either.guest()

    assert (await player.get(f"/v1/me/shares?cursor={2**53}"))["shares"] == []
