"""Setting the machine's date and time changes no duration."""

import pytest

from tests.support.tampering import tamper

HOUR = 3600


async def test_a_step_back_takes_no_requests_from_anybody(start_system):
    system = await start_system(rate_limits=True)
    player = await system.guest()
    await player.get("/v1/me")

    system.clock.step(-HOUR)

    assert (await player.call("GET", "/v1/me")).status == 200
    assert (await system.guest()).token


async def test_a_step_forward_gives_no_fresh_guesses(start_system):
    system = await start_system(rate_limits=True)
    guess = {"username": "irem", "password": "wrong"}
    for _ in range(10):
        await system.visitor().refused("/v1/sessions", **guess)

    system.clock.step(HOUR)

    assert await system.visitor().refused("/v1/sessions", **guess) == (429, "rate_limited")


async def test_a_lost_sign_out_still_takes_effect_within_a_minute(start_system):
    system = await start_system(turn_seconds=600, seat_hold_seconds=600)
    watching, polling = await system.table()
    stream = await watching.connect()
    await stream.next("state")
    tamper(system, "accounts", "DELETE FROM sessions")

    system.clock.step(-HOUR)
    await system.advance(61)

    assert (await polling.call("GET", "")).status == 401
    assert await stream.closed_with() == 4401


@pytest.mark.parametrize("step", [-HOUR, HOUR])
async def test_a_name_is_remembered_for_ten_minutes(system, step):
    player = await (await system.sign_up(username="irem")).practice()
    await player.post("leave")
    await player.state()
    tamper(system, "accounts", "UPDATE accounts SET username = 'deniz'")

    system.clock.step(step)

    assert (await player.state())["seats"][0]["name"] == "irem"
    await system.jump(600)
    assert (await player.state())["seats"][0]["name"] == "deniz"
