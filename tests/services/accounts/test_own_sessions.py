import pytest

from pisti_contracts.interfaces import SessionsService
from pisti_contracts.sessions_pb2 import EndOtherSessionsRequest
from pisti_gateway.auth.devices import device_label
from pisti_platform.refusals import Unauthenticated
from tests.services.accounts.staking import DAY, HOUR
from tests.services.integrity.office import first_admin
from tests.support.players import PASSWORD

SESSIONS = "/v1/me/sessions"
FIREFOX = "Mozilla/5.0 (Windows NT 10.0; Win64; x64; rv:128.0) Gecko/20100101 Firefox/128.0"
IPHONE = (
    "Mozilla/5.0 (iPhone; CPU iPhone OS 17_1 like Mac OS X) AppleWebKit/605.1.15"
    " (KHTML, like Gecko) Version/17.1 Mobile/15E148 Safari/604.1"
)


async def sign_in(site, user_agent=FIREFOX):
    await site.jump(1)
    credentials, headers = {"username": "Ali", "password": PASSWORD}, {"User-Agent": user_agent}
    answer = await site.visitor().call("POST", "/v1/sessions", credentials, headers=headers)
    return site.visitor(answer.body["token"])


async def sessions_of(player):
    return (await player.get(SESSIONS))["sessions"]


async def own_id(player):
    return next(one["session_id"] for one in await sessions_of(player) if one["current"])


async def is_signed_in(player):
    return (await player.call("GET", "/v1/me")).status == 200


@pytest.mark.parametrize(
    ("user_agent", "label"),
    [
        (FIREFOX, "Firefox, Windows"),
        (IPHONE, "Mobile Safari, iOS"),
        ("curl/8.5.0", "curl"),
        ("", ""),
        ("<b>\udcff\x00" * 2000, ""),
    ],
    ids=["firefox", "iphone", "curl", "none", "rubbish"],
)
def test_a_device_is_named_by_its_browser_and_system(user_agent, label):
    assert device_label(user_agent) == label


async def test_a_player_sees_where_they_are_signed_in(site_on_either):
    site = site_on_either
    await site.sign_up(username="Ali"), await site.sign_up()
    laptop, phone = await sign_in(site), await sign_in(site, IPHONE)
    await site.jump(HOUR)
    used_at_ms = site.clock.now_ms()
    await phone.get("/v1/me")
    await site.advance(5)
    await site.jump(HOUR)

    shown = await sessions_of(laptop)
    assert [(one["device"], one["current"]) for one in shown] == [
        ("Mobile Safari, iOS", False),
        ("Firefox, Windows", True),
        ("Python aiohttp", False),
    ]
    assert 0 <= shown[0]["last_used_at_ms"] - used_at_ms <= 5000
    assert shown[2]["last_used_at_ms"] == shown[2]["created_at_ms"]
    first = await laptop.get(f"{SESSIONS}?limit=2")
    assert (await laptop.get(f"{SESSIONS}?cursor={first['next']}"))["sessions"] == shown[2:]


async def test_an_expired_session_is_not_listed(site):
    await site.sign_up(username="Ali")
    await site.jump(179 * DAY)
    laptop = await sign_in(site)
    await site.jump(DAY)

    assert [one["current"] for one in await sessions_of(laptop)] == [True]


async def test_ending_a_session_closes_its_sockets_and_withdraws_its_ticket(system):
    laptop = await system.sign_up(username="Ali")
    phone, tablet = await sign_in(system), await sign_in(system)
    line, path = await phone.open_line(), f"{SESSIONS}/{await own_id(phone)}"
    await phone.queue(people_only=True)

    await laptop.delete(path)

    assert await line.closed_with() == 4401
    assert [await is_signed_in(one) for one in (laptop, phone, tablet)] == [True, False, True]
    await system.settle()
    assert (await laptop.get("/v1/queue"))["ticket"] is None
    assert (await laptop.call("DELETE", path)).refusal == (404, "session_not_found")


async def test_nobody_ends_another_players_session(site_on_either):
    player, other = await site_on_either.sign_up(), await site_on_either.sign_up()

    for session_id in (await own_id(other), "%00", "1"):
        answer = await player.call("DELETE", f"{SESSIONS}/{session_id}")
        assert answer.refusal == (404, "session_not_found")
    assert await is_signed_in(other)


async def test_ending_the_others_leaves_this_one(site):
    laptop = await site.sign_up(username="Ali")
    others = [await sign_in(site), await sign_in(site)]
    ended_id = await own_id(others[0])

    for _ in range(2):
        await laptop.delete(SESSIONS)

    assert [await is_signed_in(one) for one in (laptop, *others)] == [True, False, False]
    # As from a gateway that has not heard of the end yet.
    late = EndOtherSessionsRequest(account_id=laptop.account_id, session_id=ended_id)
    with pytest.raises(Unauthenticated):
        await site.client(SessionsService).end_other_sessions(late)
    assert await is_signed_in(laptop)


async def test_a_device_outlasts_a_guests_ban_and_is_in_the_export(system):
    consent, headers = {"adult": True, "accept_terms": True}, {"User-Agent": FIREFOX}
    entry = (await system.visitor().call("POST", "/v1/guests", consent, headers=headers)).body
    guest, admin = system.visitor(entry["token"]), await first_admin(system)
    ban = f"/v1/staff/players/{entry['account_id']}/ban"

    await admin.call("PUT", ban, {"reason": "şike"})
    assert "Firefox, Windows" in str(await guest.get("/v1/me/export"))
    await admin.delete(ban)
    assert [one["device"] for one in await sessions_of(guest)] == ["Firefox, Windows"]
