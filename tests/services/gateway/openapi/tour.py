"""Scenes that, between them, get an answer from every route. A new route needs a line here."""

from aiohttp import web

from pisti_contracts.interfaces import MembershipService
from pisti_contracts.membership_pb2 import ReportXpRequest
from pisti_integrity.flags.store import raise_flag
from tests.services.chat import talk
from tests.services.chat.voice.calls import OFFER, make_vip
from tests.services.inbox.push.stand_in import Browser
from tests.services.integrity import office
from tests.support.players import PASSWORD, on_turn, registration, sha256

HOUR_MS = 3_600_000


async def agreeable_janus(request):
    """The real one opens no link to a listener until a browser is sending sound."""
    return web.json_response(
        {
            "janus": "success",
            "transaction": (await request.json())["transaction"],
            "data": {"id": 1},
            "plugindata": {"data": {"participants": [{"publisher": True}]}},
            "jsep": {"sdp": OFFER},
        }
    )


async def put(caller, path, **body):
    answer = await caller.call("PUT", path, body)
    assert answer.status == 200, answer.body


async def download(caller, path):
    async with caller.site.http.get(caller.site.url + path, headers=caller.headers) as response:
        assert response.status == 200


async def an_account(system, push_url):
    player, name = await system.guest(), "gezgin"
    await player.post("/v1/me/upgrade", **registration(username=name, gender="female"))
    await player.post("/v1/me/terms", version=(await player.get("/v1/terms"))["version"])
    await player.post("/v1/me/password", current_password=PASSWORD, new_password=PASSWORD)
    again = await system.visitor().post("/v1/sessions", username=name, password=PASSWORD)
    await system.visitor(again["token"]).delete("/v1/sessions/current")
    await player.post("/v1/me/cosmetics", frame="plain")
    await (await player.practice()).post("end-practice")
    await put(player, "/v1/me/push", **Browser(f"{push_url}/push").subscription(["table"]))
    await player.post("/v1/wallet/daily-bonus")
    for amount in (100, 200):
        await player.post("/v1/me/limit", amount=amount)
    assert await player.refused("/v1/wallet/daily-bonus") == (409, "bonus_claimed")
    in_lounge = {"players": 2, "lounge": "kahvehane"}
    assert await player.refused("/v1/queue", **in_lounge) == (403, "monthly_limit")
    await player.post("/v1/me/break", days=1)
    assert await player.refused("/v1/queue", **in_lounge) == (403, "on_break")
    await player.post("/v1/me/exclusion", months=6)
    await player.post("/v1/me/deletion", password=PASSWORD)
    await player.get("/v1/me/deletion")
    await player.delete("/v1/me/deletion")
    report = {"game": "okey", "key": "1", "account_id": player.account_id, "amount": 5}
    await system.client(MembershipService).report_xp(ReportXpRequest(report=report))
    for path in (
        "me",
        "me/ban",
        "me/cosmetics",
        "me/protection",
        "me/export",
        "wallet/daily-bonus",
        "me/push",
    ):
        await player.get(f"/v1/{path}")
    await player.delete("/v1/me/push")


async def friends_in_a_room(system):
    host, other = await system.sign_up(), await system.sign_up(username="komşu")
    asked = await host.post("/v1/friends/requests", username="komşu")
    await host.delete(f"/v1/friends/requests/{asked['request_id']}")
    await host.post("/v1/friends/requests", username="komşu")
    (request,) = (await other.get("/v1/friends"))["incoming"]
    friend = await other.post(f"/v1/friends/requests/{request['request_id']}/accept")
    await host.get("/v1/friends")

    code = (await host.post("/v1/rooms", players=4, target=151))["code"]
    assert await host.refused("/v1/queue", players=2) == (409, "already_in_room")
    await host.post(f"/v1/rooms/{code}/invitations", **friend)
    await other.get("/v1/invitations")
    await host.get(f"/v1/rooms/{code}")
    told = await other.get("/v1/me/notices")
    await other.post("/v1/me/notices/read", up_to_seq=told["seq"])
    await other.delete(f"/v1/invitations/{code}")
    await other.post(f"/v1/rooms/{code}/join")
    await host.post(f"/v1/rooms/{code}/swap", seats=[1, 2])
    await other.get(f"/v1/rooms/{code}")
    await other.get(f"/v1/rooms/{code}/preview")
    await host.post(f"/v1/rooms/{code}/take-over")
    await host.post(f"/v1/rooms/{code}/free-seat", seat=3)
    await other.post(f"/v1/rooms/{code}/leave")
    await host.post(f"/v1/rooms/{code}/start", bots="easy")
    assert await host.refused("/v1/queue", players=2) == (409, "already_seated")
    await host.delete(f"/v1/friends/{friend['friend_id']}")
    await other.queue()
    await other.delete("/v1/queue")


async def talk_and_voice(system, admin):
    """Gives the frames that a seat was sent."""
    first, second = people = await system.table()
    stream = await second.connect(after=0)
    await first.post("chat", phrase="hello")
    await first.post("chat", text=talk.DOUBTFUL)
    await second.post("reports", seat=0, reason="cheating")
    await second.get("/v1/me/conduct")
    await second.get("/v1/me/chat")

    await make_vip(system, first)
    await first.post("voice/speak", offer=OFFER)
    link = f"voice/links/{(await second.post('voice/listen', seat=0))['link_id']}"
    await put(second, link, answer=OFFER)
    await second.get("voice")
    await stream.send(type="get", route="chat")
    await stream.next("answer")
    await second.delete(link)

    for path in ("mutes/0", "blocks/0"):
        await put(second, path)
        await second.delete(path)
    await put(second, "blocks/0")
    await second.get("/v1/me/export")
    (block,) = (await second.get("/v1/blocks"))["blocks"]
    await second.delete(f"/v1/blocks/{block['block_id']}")
    for _ in range(4):
        await system.advance(2)
        assert await first.refused("chat", text=talk.ABUSE) == (422, "message_blocked")
    assert await first.refused("chat", text="pardon") == (422, "chat_muted")
    await first.get("chat")
    await first.get("/v1/me/export")
    review, *_ = (await admin.get("/v1/staff/reviews"))["reviews"]
    await admin.post(f"/v1/staff/reviews/{review['review_id']}/decision", decision="upheld")
    await admin.post(f"/v1/staff/players/{first.account_id}/pardon")

    # The turn has run for 8 of its 20 seconds. The time bank is used, and then a seat drops.
    await system.advance(11)
    await (await on_turn(people))[0].post("handling")
    await system.advance(1)
    await stream.next("clock")
    await (await first.connect()).close()
    await system.advance(30)
    await second.post("leave")
    await stream.closed_with()
    await first.post("leave")
    return stream.frames


async def a_staked_match_and_its_dispute(system, admin):
    """Gives the frames that a seat was sent."""
    people = [await system.sign_up() for _ in range(2)]
    for person in people:
        await person.get("/v1/lounges")
        await person.queue(lounge="kahvehane")
    await system.advance(1)
    for person in people:
        await person.seated_at()
        await person.post("ready", seed_hash=sha256("5eed"))
    await people[0].state()
    for person in people:
        await person.post("ready", client_seed="5eed")
    if (await people[0].state())["seat"]:
        people.reverse()
    await people[0].post("chat", text="rastgele")

    mover, waiting = await on_turn(people)
    stream = await mover.connect(after=0)
    play = {"card": (await mover.state())["hand"][0], "request_id": "first"}
    assert await mover.refused("plays", **play, seq=1) == (409, "stale_seq")
    await stream.send(type="play", **play, seq=1)
    await stream.next("refusal")
    await stream.send(type="play", **play)
    await stream.next("ack")
    await waiting.play()
    await waiting.post("leave")
    await mover.post("leave")
    await stream.closed_with()
    await system.settle()

    table_id, case = mover.table_id, f"/v1/staff/matches/{mover.table_id}"
    for path in ("", "record", "analysis", f"/v1/wallet/tables/{table_id}"):
        await mover.get(path)
    for path in ("wallet", "wallet/statement", "standing", "matches", f"matches/{table_id}"):
        await mover.get(f"/v1/{path}")
    for path in ("league", "league/board", "leaderboard"):
        await mover.get(f"/v1/{path}")

    dispute = await mover.post("/v1/disputes", table_id=table_id, text="Kâğıtlar kötüydü.")
    await admin.get("/v1/staff/disputes")
    await admin.post(f"/v1/staff/disputes/{dispute['dispute_id']}/answer", answer="Şans.")
    await mover.get("/v1/disputes")
    await admin.post(f"{case}/refunds", account_id=mover.account_id)
    await admin.post(f"{case}/void", reason="a fault of ours", despite_refunds=True)
    await admin.get(f"/v1/staff/matches?query={mover.account_id}")
    for path in ("", "/view?position=10&seat=0", "/export"):
        await admin.get(case + path)
    return stream.frames


async def a_void_table(system):
    """Gives the frames that a seat was sent."""
    leaver, stayer = await system.table(dealt=False)
    stream = await stayer.connect()
    await leaver.post("leave")
    await stream.next("match_ended")
    await stream.close()
    await stayer.state()
    return stream.frames


async def practice_and_a_rematch(system, admin):
    """Gives the frames of a whole match."""
    player = await (await system.guest()).practice(4, target=151, level="easy")
    stream = await player.connect(after=0)
    await player.play_on()
    await stream.next("match_ended")
    await system.settle()
    await player.get("rematch")
    await player.post("rematch")
    await player.delete("rematch")
    await admin.post(f"/v1/staff/matches/{player.table_id}/void", reason="a fault of ours")
    await stream.next("voided")
    await stream.close()
    return stream.frames


async def tournaments(system, admin):
    starts_at_ms = system.clock.now_ms() + HOUR_MS
    terms = {"key": "cup", "format": "knockout", "starts_at_ms": starts_at_ms, "prizes": [100]}
    cup = (await admin.post("/v1/staff/tournaments", **terms))["tournament_id"]
    path, people = f"/v1/tournaments/{cup}", [await system.sign_up() for _ in range(2)]
    await people[0].post(f"{path}/entry")
    await people[0].delete(f"{path}/entry")
    for person in people:
        await person.post(f"{path}/entry")
    await system.jump(50 * 60)
    for person in people:
        await person.post(f"{path}/check-in")
    await system.jump(10 * 60)
    for shown in ("/v1/tournaments", path, f"{path}/places", f"{path}/bracket"):
        await people[0].get(shown)
    await admin.get("/v1/staff/tournaments")
    await admin.post(f"/v1/staff/tournaments/{cup}/cancellation")


async def the_line(system, admin):
    """Gives the frames of a line that watched every view."""
    player, rival = await office.sit_in_kahvehane(system)
    line = await player.open_line()
    for person in (rival, player):
        await person.post("leave")
    await system.settle()
    code = (await player.post("/v1/rooms", players=2))["code"]
    await line.watch("room", code)
    await player.post(f"/v1/rooms/{code}/leave")

    starts_at_ms = system.clock.now_ms() + 60_000
    terms = {"key": "watched", "format": "knockout", "starts_at_ms": starts_at_ms}
    cup = (await admin.post("/v1/staff/tournaments", **terms))["tournament_id"]
    for person in (player, rival):
        await person.post(f"/v1/tournaments/{cup}/entry")
        await person.post(f"/v1/tournaments/{cup}/check-in")
    await system.jump(60)
    await system.advance(1)
    for view in ("rematch", "match", "payout", "disputes"):
        await line.watch(view, player.table_id)
    for view in ("standing", "league", "protection", "lounges", "tournaments"):
        await line.watch(view)
    for view in ("tournament", "places", "bracket"):
        await line.watch(view, cup)
    await rival.seated_at()
    await rival.post("leave")
    await system.advance(30)
    await line.drain()
    await line.close()
    return line.frames


async def the_office(system, admin):
    player = await system.sign_up(username="şüpheli")
    path, now_ms = f"/v1/staff/players/{player.account_id}", system.clock.now_ms()
    await admin.post(f"{path}/grants", key="gift", amount=5)
    await admin.get(f"{path}/statement")
    await put(admin, f"{path}/vip", until_ms=now_ms + HOUR_MS)
    await put(admin, f"{path}/ban", reason="cheating")
    signing_in = system.visitor().refused("/v1/sessions", username="şüpheli", password=PASSWORD)
    assert await signing_in == (403, "account_banned")
    await admin.get(f"/v1/staff/players?query={player.account_id}")
    await admin.delete(f"{path}/ban")

    database = system.databases["integrity"]
    await database.write(raise_flag, "chip_flow", [player.account_id], {"matches": 5}, now_ms)
    (flag,) = (await admin.get("/v1/staff/flags"))["flags"]
    await admin.get(f"/v1/staff/flags/{flag['flag_id']}")
    await admin.post(f"/v1/staff/flags/{flag['flag_id']}/decision", decision="dismissed")

    agent = await office.hire(admin, "support")
    assert (await agent.call("GET", "/v1/staff/members")).refusal == (403, "role_needed")
    await put(admin, "/v1/staff/members/support", role="moderator")
    await put(
        agent, "/v1/staff/me/password", current_password=office.PASSWORD, new_password=PASSWORD
    )
    await agent.delete("/v1/staff/sessions/current")
    for shown in ("me", "members", "trail"):
        await admin.get(f"/v1/staff/{shown}")
    await download(admin, "/v1/staff/trail.csv")
