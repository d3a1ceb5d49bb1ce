"""The list of players that staff page through and search."""

from urllib.parse import urlencode

from tests.services.integrity import office
from tests.support.players import PASSWORD

NAMES = ("Şükrü", "IŞIK_34", "İlkay", "kaya_34", "kayaX34", "Çağrı")


async def listed(staff, **wanted):
    return await staff.get(f"/v1/staff/accounts?{urlencode(wanted)}")


async def names(staff, **wanted):
    return [one["username"] for one in (await listed(staff, **wanted))["players"]]


async def sign_up_in_turn(system, usernames):
    players = []
    for username in usernames:
        players.append(await system.sign_up(username=username))
        await system.advance(0.001)
    return players


async def test_a_part_of_a_name_finds_it_however_it_is_typed(system_on_either):
    admin = await office.first_admin(system_on_either)
    first, *_ = await sign_up_in_turn(system_on_either, NAMES)

    for typed, found in {
        "": list(NAMES[::-1]),
        "ükr": ["Şükrü"],
        " SUKRU ": ["Şükrü"],
        "s\u0327u\u0308k": ["Şükrü"],
        "ışık": ["IŞIK_34"],
        "isik": ["IŞIK_34"],
        "ILKAY": ["İlkay"],
        "İlk".lower(): ["İlkay"],
        "ÇAĞRI": ["Çağrı"],
        "kay": ["kayaX34", "kaya_34", "İlkay"],
        "a_3": ["kaya_34"],
        "_": ["kaya_34", "IŞIK_34"],
        first.account_id.upper(): ["Şükrü"],
        **{text: [] for text in ("%", "k%4", "/", "\\", "'", "\0", "ж", "k" * 200, "1lkay")},
    }.items():
        assert await names(admin, query=typed) == found, typed


async def test_the_list_is_paged_newest_first_and_says_how_many_fit(system):
    admin = await office.first_admin(system)
    await sign_up_in_turn(system, NAMES)

    first = await listed(admin, query="kay", limit=2)
    await system.sign_up(username="kayak")
    second = await listed(admin, query="kay", limit=2, cursor=first["next"])

    assert [one["username"] for one in first["players"] + second["players"]] == [
        "kayaX34",
        "kaya_34",
        "İlkay",
    ]
    assert (first["total"], second["total"], second["next"]) == (3, 4, None)
    for query in ("cursor=%00", "limit=0", "group=staff"):
        answer = await admin.call("GET", f"/v1/staff/accounts?{query}")
        assert (answer.status, answer.body["field"]) == (422, query.partition("=")[0])


async def test_a_group_holds_those_who_are_in_it_now(system_on_either):
    admin = await office.first_admin(system := system_on_either)
    ada, can, eda, efe = await sign_up_in_turn(system, ("Ada", "Can", "Eda", "Efe"))
    guest = await system.guest()

    async def order(method, player, part, **body):
        path = f"/v1/staff/players/{player.account_id}/{part}"
        assert (await admin.call(method, path, body or None)).status == 200

    await order("PUT", ada, "vip", until_ms=system.clock.now_ms() + 3_600_000)
    await order("PUT", ada, "ban", reason="şike", hours=876_000)
    await order("PUT", can, "ban", reason="şike", hours=1)
    await order("PUT", eda, "ban", reason="şike")
    await order("DELETE", eda, "ban")
    await efe.post("/v1/me/deletion", password=PASSWORD)

    assert await names(admin, group="full") == ["Eda", "Can", "Ada"]
    assert await names(admin, group=" Banned") == ["Can", "Ada"]
    (vip,) = (await listed(admin, group="vip"))["players"]
    assert (vip["username"], vip["banned"], vip["last_active_day"]) == ("Ada", True, "2026-03-04")
    (only,) = (await listed(admin, group="guests"))["players"]
    assert (only["account_id"], only["guest"], only["banned"]) == (guest.account_id, True, False)
    await system.jump(3600)
    assert (await names(admin, group="banned"), await names(admin, group="vip")) == (["Ada"], [])


async def test_support_may_search_and_the_trail_keeps_no_name(system):
    agent = await office.hire(admin := await office.first_admin(system), "support")
    player = await system.sign_up(username="Zeynep")

    assert await names(agent, query="zeyn") == ["Zeynep"]

    (line,) = (await admin.get("/v1/staff/trail?action=list_players"))["lines"]
    assert "zeyn" not in str(line).lower()
    assert (await player.call("GET", "/v1/staff/accounts")).status == 401
    whole_names_only = await agent.call("GET", "/v1/staff/players?query=zeyn")
    assert whole_names_only.refusal == (404, "account_not_found")
