"""Who may see a profile, and what a player chooses to show."""

import re
import unicodedata
from pathlib import Path
from urllib.parse import quote

from pisti_contracts.chat_pb2 import PlayerBlocked
from pisti_contracts.interfaces import ProfileService
from pisti_contracts.profiles_pb2 import ListVisibilitiesRequest, ProfileChanged
from pisti_platform.inspection import Inspection
from pisti_site.avatars import AVATARS
from tests.services.accounts.test_bans import ban, lift
from tests.services.gateway.line.steps import befriend, sent
from tests.services.league import scenes
from tests.support.players import PASSWORD

PROFILE = "/v1/me/profile"
WEB = Path(__file__).parents[3] / "services/web/src"


async def look(viewer, name):
    return await viewer.call("GET", f"/v1/players/{quote(name, safe='')}")


async def block(system, one, other):
    blocked = PlayerBlocked(account_id=one.account_id, blocked_account_id=other.account_id)
    await scenes.publish(system, blocked)


async def visibilities(system, *players):
    request = ListVisibilitiesRequest(account_ids=[one.account_id for one in players])
    found = await system.client(ProfileService).list_visibilities(request)
    return {one.profile.account_id: one for one in found.visibilities}


async def test_a_profile_is_found_however_its_name_is_typed(system):
    player, viewer = await system.sign_up(username="İpekIşık"), await system.guest()

    for typed in ("İpekIşık", "ipekışık", " IPEKIŞIK ", unicodedata.normalize("NFD", "İpekIşık")):
        shown = (await look(viewer, typed)).body
        assert (shown["username"], shown["level"], shown["me"]) == ("İpekIşık", 1, False)
        assert (shown["sp"], shown["matches_played"], shown["matches_won"]) == (0, 0, 0)
    assert player.account_id not in str(shown)
    assert (await look(system.visitor(), "İpekIşık")).status == 401


async def test_every_profile_that_is_closed_answers_with_the_same_bytes(system):
    viewer, guest = await system.sign_up(), await system.guest()
    names = ["Gizli", "Yasakli", "Engelleyen", "Engellenen", "Silinen"]
    hidden, banned, blocker, blocked, deleted = [await system.sign_up(username=n) for n in names]
    assert {(await look(viewer, name)).status for name in names} == {200}
    await hidden.post(PROFILE, profile_hidden=True)
    await ban(banned)
    await block(system, blocker, viewer)
    await block(system, viewer, blocked)
    await deleted.post("/v1/me/deletion", password=PASSWORD)
    names += [(await guest.get("/v1/me"))["username"], "DemliÇay4242", "Kimse", guest.account_id]

    answers = set()
    for name in [*names, "x", "a b", "a\0b", "%", "<b>", "ş" * 500]:
        url = f"{system.url}/v1/players/{quote(name, safe='')}"
        async with system.http.get(url, headers=viewer.headers) as answer:
            headers = frozenset(pair for pair in answer.headers.items() if pair[0] != "Date")
            answers.add((answer.status, headers, await answer.read()))

    ((status, _, body),) = answers
    assert (status, b'"player_not_found"' in body) == (404, True)


async def test_only_its_owner_sees_a_hidden_profile(system):
    player, friend = await system.sign_up(username="Ada"), await system.sign_up()
    await befriend(player, friend)

    await player.post(PROFILE, profile_hidden=True)
    await system.restart()

    own = (await look(player, "Ada")).body
    assert (own["me"], own["hidden"], own["head_to_head"]) == (True, True, None)
    assert (await look(friend, "Ada")).status == 404
    await player.post(PROFILE, profile_hidden=False)
    assert (await look(friend, "Ada")).status == 200


async def test_a_choice_leaves_the_others_and_a_repeat_publishes_nothing(system):
    player = await system.sign_up()

    await player.post(PROFILE, avatar=" Cat ", profile_hidden=True)
    for _ in range(2):
        me = await player.post(PROFILE, refuses_onlookers=True)

    chosen = {"avatar": "cat", "profile_hidden": True, "refuses_onlookers": True}
    assert me.items() >= chosen.items()
    assert (await player.get("/v1/me/export"))["account"].items() >= chosen.items()
    inspection = Inspection(system.databases["accounts"], system.databases)
    events = [one.refuses_onlookers async for one in inspection.published(ProfileChanged)]
    assert events == [False, True]
    await player.post("/v1/me/deletion", password=PASSWORD)
    assert await visibilities(system, player) == {}


async def test_a_guest_can_refuse_onlookers_but_wears_what_a_bot_would(system):
    guest, member = await system.guest(), await system.sign_up()

    assert await guest.refused(PROFILE, avatar="cat") == (403, "guest_account")
    assert await member.refused(PROFILE, avatar="fez", profile_hidden=True) == (
        422,
        "invalid_request",
    )
    await guest.post(PROFILE, refuses_onlookers=True)

    found = await visibilities(system, guest, member)
    shown = [found[one.account_id] for one in (guest, member)]
    assert [(one.is_public, one.refuses_onlookers) for one in shown] == [
        (False, True),
        (True, False),
    ]


async def test_friends_and_the_table_see_a_new_avatar(system):
    player, friend = await system.sign_up(), await system.sign_up()
    await befriend(player, friend)
    code = (await player.post("/v1/rooms", players=2))["code"]
    await friend.post(f"/v1/rooms/{code}/join")
    friend.table_id = (await player.post(f"/v1/rooms/{code}/start"))["table_id"]
    await friend.state()
    line = await friend.open_line()

    await player.post(PROFILE, avatar="gull")

    await sent(system, line)
    assert line.latest("friends")["friends"][0]["avatar"] == "gull"
    assert [seat.get("avatar") for seat in (await friend.state())["seats"]] == ["gull", None]


async def test_a_watched_profile_follows_its_player_and_is_silent_while_closed(system):
    player, viewer = await system.sign_up(username="Ada"), await system.sign_up()
    await system.settle()
    line = await viewer.open_line()
    await line.watch("profile", "ada")
    await sent(system, line)

    async def news():
        frames = [one for one in await sent(system, line) if one.get("id") == "ada"]
        return [one["value"]["matches_played"] if "value" in one else one["code"] for one in frames]

    await scenes.play(system, player, scenes.BOT)
    assert (await news())[-1] == 1
    await player.post("/v1/me/limit", amount=100)
    assert await news() == []

    await player.post(PROFILE, profile_hidden=True)
    assert await news() == ["player_not_found"]
    await scenes.play(system, player, scenes.BOT)
    await player.post(PROFILE, avatar="tea")
    assert await news() == []

    await player.post(PROFILE, profile_hidden=False)
    assert await news() == [2]
    await ban(player)
    assert await news() == ["player_not_found"]
    await lift(player)
    await system.settle()
    assert line.latest("profile", "ada")["matches_played"] == (await news())[-1] == 2


def test_the_client_draws_every_avatar_in_its_place():
    drawn = re.findall(r'<svg id="(\w+)"', (WEB / "ui/avatars.svg").read_text())

    assert tuple(drawn) == AVATARS
    assert " ".join(AVATARS) in (WEB / "ui/avatars.ts").read_text()
