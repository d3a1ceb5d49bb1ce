"""Who may have a line, for how long, and how much they may ask of it."""

import aiohttp
import pytest

from pisti_gateway.http import limits
from pisti_gateway.line.line import MAX_WATCHES
from pisti_gateway.line.views import VIEWS
from tests.services.gateway.line.steps import ReadCounter, kinds_sent, sent
from tests.services.integrity import office
from tests.support.players import PASSWORD, Line


async def status_of_refusal(opening):
    with pytest.raises(aiohttp.WSServerHandshakeError) as refused:
        await opening
    return refused.value.status


async def test_a_line_needs_a_token_and_a_handshake(system):
    player = await system.guest()

    assert await status_of_refusal(system.visitor().open_line()) == 401
    assert (await player.call("GET", "/v1/me/stream")).refusal == (400, "malformed_request")


async def test_a_browser_gives_its_token_as_a_subprotocol(system):
    player = await system.guest()

    socket = await system.http.ws_connect(
        f"{system.url}/v1/me/stream", protocols=["pisti.v1", f"bearer.{player.token}"]
    )

    assert socket.protocol == "pisti.v1"
    assert (await Line(socket).value("account"))["account_id"] == player.account_id


async def test_signing_out_closes_only_that_sessions_line(system):
    player = await system.sign_up(username="iki_cihaz")
    session = await system.visitor().post("/v1/sessions", username="iki_cihaz", password=PASSWORD)
    phone, desk = await player.open_line(), await system.visitor(session["token"]).open_line()

    await player.delete("/v1/sessions/current")

    assert await phone.closed_with() == 4401
    assert (await desk.watch("account"))["type"] == "account"


@pytest.mark.parametrize("kind", ["sign_up", "guest"])
async def test_a_ban_closes_the_line(system, kind):
    admin, player = await office.first_admin(system), await getattr(system, kind)()
    line = await player.open_line()

    await admin.call("PUT", f"/v1/staff/players/{player.account_id}/ban", {"reason": "cheating"})

    assert await line.closed_with() == 4401


async def test_a_deletion_closes_the_line(system):
    player = await system.sign_up()
    line = await player.open_line()

    await player.post("/v1/me/deletion", password=PASSWORD)
    await system.jump(3600)

    assert await line.closed_with() == 4401


async def test_a_line_ends_with_its_token_even_while_accounts_is_down(start_system):
    system = await start_system(session_days=1)
    line = await (await system.guest()).open_line()
    system.databases["accounts"].is_down = True

    await system.jump(24 * 3600)

    assert await line.closed_with() == 4401


async def test_an_accounts_lines_never_keep_it_from_its_table(start_system):
    system = await start_system(rate_limits=True, sockets_per_account=2)
    player = await (await system.guest()).practice()
    for _ in range(2):
        await player.open_line()

    assert await status_of_refusal(player.open_line()) == 429
    assert await (await player.connect()).next("state")


@pytest.mark.parametrize(("rate_limits", "lines", "status"), [(True, 3, 429), (False, 6, 503)])
async def test_lines_leave_a_quarter_of_the_sockets_to_tables(
    start_system, monkeypatch, rate_limits, lines, status
):
    system = await start_system(rate_limits=rate_limits)
    monkeypatch.setattr(limits.Limits, "sockets_in_all", 8)
    player = await (await system.guest()).practice()
    for _ in range(lines):
        await player.open_line()

    assert await status_of_refusal(player.open_line()) == status
    assert await (await player.connect()).next("state")


async def test_a_watch_counts_against_the_rate_limit_and_the_first_values_do_not(start_system):
    system = await start_system(rate_limits=True, requests_per_second=1)
    player = await system.guest()
    line = await player.open_line()
    await system.settle()
    reads = ReadCounter(system)

    answers = [await line.watch(view) for view in ("wallet", "wallet", "wallet", "protection")]

    assert [one.get("code") for one in answers] == [None, None, None, "rate_limited"]
    assert reads.take() == {"wallet": 3}
    await system.advance(1)
    await player.post("/v1/me/limit", amount=5)
    assert "protection" in await kinds_sent(system, line)


async def test_a_line_watches_only_so_many_views(system):
    line = await (await system.guest()).open_line()
    for number in range(MAX_WATCHES):
        await line.watch("room", str(number))

    assert (await line.watch("lounges"))["code"] == "too_many_watches"
    assert (await line.watch("wallet"))["type"] == "wallet"
    await line.send(type="unwatch", view="room", id="0")
    assert (await line.watch("lounges"))["type"] == "lounges"


async def test_a_bad_frame_is_refused_and_the_line_goes_on(system):
    line = await (await system.guest()).open_line()
    bad = [
        ("type", {"type": "play"}),
        ("view", {"type": "watch", "view": "hand"}),
        ("view", {"type": "unwatch", "view": ["room"]}),
        ("id", {"type": "watch", "view": "room"}),
        ("id", {"type": "watch", "view": "wallet", "id": "1"}),
        ("id", {"type": "watch", "view": "room", "id": "x" * 65}),
        ("ask", {"type": "watch", "view": "wallet", "ask": 2**64 - 1}),
        ("up_to_seq", {"type": "read", "up_to_seq": -1}),
    ]

    for _, frame in bad:
        await line.send(**frame)
    await line.socket.send_str("[")

    assert [one.get("field") for one in await sent(system, line)] == [*(f for f, _ in bad), None]


async def test_an_odd_id_is_refused_as_the_route_would_and_breaks_nothing(system):
    line = await (await system.guest()).open_line()

    for view in (one for one in VIEWS.values() if one.id_name):
        for odd in ("\0", "-", "ı' OR 1", "0" * 26):
            assert (await line.watch(view.name, odd)).get("status", 200) < 500


async def test_a_stranger_is_shown_nothing_of_a_table(system):
    _, (player, _) = await office.forfeited_match(system)
    line = await (await system.sign_up()).open_line()

    for view in ("rematch", "match", "payout"):
        assert (await line.watch(view, player.table_id))["status"] == 404
