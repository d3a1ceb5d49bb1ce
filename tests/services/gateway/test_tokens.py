import stat

import pytest

from pisti_accounts.identity import sessions
from pisti_gateway.auth.signing_key import signing_key
from pisti_gateway.settings import GatewaySettings
from pisti_platform import deadlines
from pisti_platform.refusals import unavailable
from pisti_platform.settings import CannotStart
from tests.support.tampering import tamper


def test_each_installation_makes_its_own_key_once_and_keeps_it_private(tmp_path):
    folders = [tmp_path / name for name in "ab"]
    for folder in folders:
        folder.mkdir()

    first, second, first_again = (signing_key(GatewaySettings(), f) for f in [*folders, folders[0]])

    assert first == first_again != second
    assert stat.S_IMODE((folders[0] / "signing.key").stat().st_mode) == 0o600


@pytest.mark.parametrize(
    ("settings", "complaint"),
    [
        ({}, "set PISTI_SIGNING_KEY"),
        ({"signing_key": "short"}, "at least 32"),
        ({"signing_key_file": "/no/such/file"}, "cannot read"),
    ],
)
def test_a_cluster_does_not_start_without_a_good_key(settings, complaint):
    with pytest.raises(CannotStart, match=complaint):
        signing_key(GatewaySettings(**settings), None)


async def test_a_token_outlives_a_restart_and_so_does_its_end(system):
    staying, leaving = await system.guest(), await system.guest()
    await leaving.delete("/v1/sessions/current")

    await system.restart()

    assert (await staying.get("/v1/me"))["account_id"] == staying.account_id
    assert (await leaving.call("GET", "/v1/me")).status == 401


async def test_a_token_expires(start_system):
    system = await start_system(session_days=1)
    player = await system.guest()

    await system.jump(86_399)
    await player.get("/v1/me")
    await system.jump(1)

    assert (await player.call("GET", "/v1/me")).status == 401


async def test_a_match_goes_on_while_accounts_is_down(start_system):
    system = await start_system(seat_hold_seconds=600)
    player = await (await system.guest()).practice()
    system.databases["accounts"].is_down = True

    await system.advance(61)

    assert len((await player.play_on(plays=2))["plays"]) > 2


async def test_a_gateway_that_never_saw_a_session_lets_it_only_play_while_accounts_is_down(system):
    player = await (await system.guest()).practice()
    await system.restart()
    system.databases["accounts"].is_down = True

    stream = await player.connect()

    card = (await stream.next("state"))["state"]["hand"][0]
    assert card in (await player.play_on(plays=1))["plays"]
    assert await player.refused("leave") == (503, "unavailable")
    assert (await player.call("GET", "/v1/queue")).status == 503


async def test_names_that_are_missing_in_an_outage_show_neither_a_bot_nor_a_deletion(system):
    player = await system.guest()
    await player.queue()
    await system.advance(10)
    await player.seated_at()
    await system.restart()
    system.databases["accounts"].is_down = True

    seats = (await player.state())["seats"]

    assert [(seat["name"], seat["deleted"]) for seat in seats] == [(None, False)] * 2


async def test_a_session_taken_on_trust_is_checked_when_accounts_is_back(start_system):
    system = await start_system(seat_hold_seconds=600)
    player = await (await system.guest()).practice()
    tamper(system, "accounts", "DELETE FROM sessions")
    await system.restart()
    system.databases["accounts"].is_down = True
    stream = await player.connect()

    system.databases["accounts"].is_down = False
    await system.advance(10)

    assert (await player.call("GET", "")).status == 401
    await system.advance(51)
    assert await stream.closed_with() == 4401


async def test_a_silent_accounts_service_holds_up_a_table_for_seconds_only(system, monkeypatch):
    player = await (await system.guest()).practice()
    await system.restart()
    waits = []

    async def stay_silent(unit):
        waits.append(deadlines.seconds_until())
        raise unavailable("The database")

    monkeypatch.setattr(system.databases["accounts"], "_read", stay_silent)

    await player.state()
    await player.state()

    # One for the session, and one for the names.
    assert len(waits) == 2
    assert max(waits) <= 2


async def test_the_check_of_a_line_spares_its_players_requests_their_own(system, monkeypatch):
    player, checked, find = await system.guest(), [], sessions.find
    await player.open_line()
    monkeypatch.setattr(sessions, "find", lambda *given: checked.append(given) or find(*given))

    await system.advance(90)
    await player.get("/v1/queue")
    assert checked == []

    tamper(system, "accounts", "DELETE FROM sessions")
    await system.advance(31)
    assert (await player.call("GET", "/v1/queue")).status == 401
