"""What players and staff do in many scenes, all over HTTP."""

import secrets

from tests.support.players import until

DAY_MS = 86_400_000
WELCOME = 10_000
STAKE = 500


async def make_vip(stage, player, for_ms=30 * DAY_MS):
    await stage.order("PUT", f"{player.staff_path}/vip", until_ms=stage.now_ms + for_ms)


async def ban(stage, player, **terms):
    path = f"/v1/staff/players/{player.account_id}/ban"
    await stage.order("PUT", path, reason="cheating", **terms)


async def lift_ban(stage, player):
    await stage.order("DELETE", f"/v1/staff/players/{player.account_id}/ban")


async def void(stage, table_id):
    await stage.order("POST", f"/v1/staff/matches/{table_id}/void", reason="a fault of ours")


async def block(blocker, table_id):
    """Blocks the opponent at this Tekli table."""
    seat = (await blocker.get(f"/v1/tables/{table_id}"))["seat"]
    await blocker.put(f"/v1/tables/{table_id}/blocks/{1 - seat}")


async def befriend(one, other):
    """Gives the friendship's id."""
    asked = await one.post("/v1/friends/requests", username=other.name)
    return (await other.post(f"/v1/friends/requests/{asked['request_id']}/accept"))["friend_id"]


async def open_room(host, *others, players=4):
    """Gives its path."""
    room = f"/v1/rooms/{(await host.post('/v1/rooms', players=players))['code']}"
    for other in others:
        await other.post(f"{room}/join")
    return room


async def sit_in_private(host, other):
    """The host has seat 0. Gives the table's id."""
    room = await open_room(host, other, players=2)
    started = await host.call("POST", f"{room}/start")
    # A start that is sent again after a 503 may find that the first one worked.
    assert started.status < 300 or started.refusal == (409, "room_started"), started.body
    host.table_id = other.table_id = (await host.get(room))["table_id"]
    return host.table_id


async def sit_in_public(stage, one, other, lounge=None):
    """Gives the table's id."""
    async with stage.pool(lounge) as choices:
        for player in (one, other):
            await player.queue(**choices)
    await stage.settle()
    assert await one.seated_at() is not None
    assert await other.seated_at() == one.table_id
    return one.table_id


async def deal(*players):
    for player in players:
        await player.send_seed()


async def walk_out(*players):
    """The quickest way to a finished match: all leave after the deal, and lose."""
    await deal(*players)
    for player in players:
        # On a clock that stands still, the last of these calls plays the whole match. It can take
        # so long that the gateway repeats it, or gives up on it.
        answer = await player.call("POST", "leave", {})
        assert answer.status in (200, 503) or answer.refusal == (409, "already_left"), answer.body

    async def is_over():
        return (await players[0].call("GET", "")).body.get("result")

    await until(is_over)


async def play_match(stage, one, other):
    """At the table where they sit. Gives the winner and the loser."""
    await deal(one, other)
    await stage.play_out(one)
    return (one, other) if (await one.state())["result"]["won"] else (other, one)


async def chips(stage, player):
    """Free and staked, from the statement that staff see, so that it holds for any account."""
    lines = await statement(stage, player)
    return lines[0]["balance"], sum(line["held_change"] for line in lines)


async def statement(stage, player):
    return (await stage.order("GET", f"/v1/staff/players/{player.account_id}/statement"))["lines"]


async def prizes(stage, player):
    """The chips that they were paid, by tournament or week."""
    lines = await statement(stage, player)
    return {line["reference"]: line["amount"] for line in lines if line["kind"] == "prize"}


async def announce(stage, kind, **terms):
    """A Tekli tournament with a single prize, unless the terms say otherwise. Gives its id."""
    terms = {"key": secrets.token_hex(8), "players": 2, "prizes": [5000]} | terms
    created = await stage.order("POST", "/v1/staff/tournaments", format=kind, **terms)
    return created["tournament_id"]


def row_of(player, rows):
    """On a board, or None."""
    return next((row for row in rows if row["name"] == player.name), None)


async def places(viewer, cup):
    """A tournament's rows, by name."""
    rows = (await viewer.get(f"/v1/tournaments/{cup}/places"))["rows"]
    return {row["player"]["name"]: row for row in rows}
