"""The same tests for `pisti up` and for separate processes on Kafka and PostgreSQL."""

import asyncio
import secrets
import stat

import orjson
import pytest
import pytest_asyncio

from deploy.ports import free_port
from deploy.services import ServiceProcesses
from tests.docs.examples import DOCS, Reader
from tests.servers import new_database
from tests.services.cli import invocation
from tests.support.players import on_turn, play_out, sha256, until
from tests.support.processes import FAST, Deployment, pisti

pytestmark = pytest.mark.asyncio(loop_scope="module")

PASSWORD = "demli çay, iki şeker\r\n".encode()


@pytest.fixture(scope="module")
def grpc_port():
    return free_port()


@pytest.fixture(
    scope="module", params=["one process", pytest.param("cluster", marks=pytest.mark.cluster)]
)
def way_to_run(request, tmp_path_factory, grpc_port):
    """Makes a `Deployment`, which is not started yet."""
    folder = tmp_path_factory.mktemp("deployment")
    # Keys are read at the start, from where a cluster keeps them.
    (folder / "logs").mkdir()
    reader = Reader(folder / "logs", {})
    reader.follow(reader.read("own-gateway.md")[:1])
    if request.param == "one process":
        callers = str(folder / "logs" / "keys" / "callers")
        outside = {"PISTI_GRPC_PORT": str(grpc_port), "PISTI_CALLERS_FILE": callers}
        yield lambda: Deployment.one_process(folder, FAST | outside)
        return
    kafka_servers = request.getfixturevalue("kafka_servers")
    with new_database(request.getfixturevalue("postgres_server")) as url:
        yield lambda: Deployment.cluster(folder, kafka_servers, url)


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def deployment(way_to_run):
    """Stopped with this module, since even an idle cluster takes a good part of a core."""
    async with way_to_run() as running:
        yield running


async def replay(player, tmp_path):
    file = tmp_path / "record.json"
    file.write_bytes(orjson.dumps(await player.get("record")))
    replayed = await asyncio.to_thread(pisti, "replay", file, "--json")
    assert replayed.returncode == 0, replayed.stderr
    return orjson.loads(replayed.stdout)


async def play_over_socket(player):
    """As our client does: pledge, reveal once all pledges are shown, then play to the end."""
    seed = secrets.token_hex(16)
    stream = await player.connect()
    state = (await stream.next("state"))["state"]
    await player.post("ready", seed_hash=sha256(seed))
    hand = []
    while (frame := await stream.next())["type"] != "match_ended":
        assert frame["type"] != "refusal", frame
        if frame["type"] == "pledges_shown":
            await player.post("ready", client_seed=seed)
        hand = frame.get("hand", hand)
        if frame.get("turn") == state["seat"]:
            card, *hand = hand
            await stream.send(type="play", card=card, request_id=secrets.token_hex(8))
    await stream.close()
    numbers = [frame["seq"] for frame in stream.frames if frame["type"] not in UNNUMBERED]
    assert numbers == list(range(state["seq"] + 1, frame["seq"] + 1))
    return state["commitment"], seed, frame


UNNUMBERED = ("state", "ack", "heartbeat", "clock", "presence")


async def test_a_new_player_wins_950_in_kahvehane_with_sp_and_a_place_in_the_league(deployment):
    people = [await deployment.sign_up() for _ in range(2)]
    for person in people:
        assert await person.get("/v1/wallet") == {"balance": 10_000, "held": 0}
        assert (await person.get("/v1/league"))["place"] is None
        await person.queue(rules="cafe", lounge="kahvehane")
    sp_before = (await people[0].get("/v1/standing"))["sp"]
    for person in people:
        await until(person.seated_at)
        await person.send_seed()
        assert await person.get("/v1/wallet") == {"balance": 9_500, "held": 500}

    end, _ = await play_out(people)
    winner, loser = people if end["result"]["winner"] == end["seat"] else people[::-1]

    async def is_paid_and_counted():
        payout = await winner.get(f"/v1/wallet/tables/{winner.table_id}")
        return payout["status"] == "settled" and (await winner.get("/v1/league"))["place"]

    async def what_the_winner_sees():
        paths = ("/v1/wallet", "/v1/wallet/statement", "/v1/standing", "/v1/league")
        return [await winner.get(path) for path in paths]

    await until(is_paid_and_counted)
    wallet, statement, standing, league = seen = await what_the_winner_sees()
    assert wallet == {"balance": 10_450, "held": 0}
    line = statement["lines"][0]
    assert (line["kind"], line["amount"], line["table_id"]) == ("won", 950, winner.table_id)
    assert standing["sp"] > sp_before
    assert (league["place"]["week"], league["place"]["points"] > 0) == (league["week"], True)
    too_high = await loser.call("POST", "/v1/queue", {"players": 2, "lounge": "kapalicarsi"})
    assert (*too_high.refusal, too_high.body["balance"]) == (409, "insufficient_chips", 9_500)

    for command in (await deployment.command("rebuild"), await deployment.audit()):
        assert command.returncode == 0, command.stdout + command.stderr
    assert await what_the_winner_sees() == seen


async def test_an_agent_settles_a_dispute_from_a_terminal(deployment, tmp_path):
    session = tmp_path / "session.json"
    settings = deployment._audit_settings | {"PISTI_STAFF_SESSION_FILE": str(session)}

    async def run(*arguments, stdin=b""):
        status, told, complaint = await asyncio.to_thread(
            invocation.pisti, *arguments, stdin=stdin, **settings
        )
        assert status == 0, complaint
        return told

    people = [await deployment.sign_up(username=name) for name in ("Şikâyetçi", "Rakibi")]
    for person in people:
        await person.queue(rules="partnership", lounge="kahvehane")
    for person in people:
        await until(person.seated_at)
        await person.send_seed()
    for person in people:
        await person.post("leave")
    player, table_id = people[0], people[0].table_id

    async def has(chips):
        return await player.get("/v1/wallet") == {"balance": chips, "held": 0}

    await until(lambda: has(9500))
    opened = await player.post("/v1/disputes", table_id=table_id, text="Piştim\nve çiplerim!")

    await run("admin", "create-admin", "Ayşe", stdin=PASSWORD)
    await run("admin", "sign-in", "ayse", "--url", deployment.url, stdin=PASSWORD)
    assert stat.S_IMODE(session.stat().st_mode) == 0o600
    assert f"{table_id}  Şikâyetçi: “Piştim\\nve çiplerim!”" in await run("admin", "disputes")
    told = await run("admin", "case", table_id)
    assert "lost the stake of 500 by leaving" in told
    assert "FAULT" not in told
    assert "Seat 1 holds" in await run("admin", "view", table_id, 20, "--seat", 1)
    await run("admin", "export", table_id, "-o", tmp_path / "case.json")
    assert orjson.loads(await run("replay", tmp_path / "case.json", "--json"))["fair"] is True
    await run("admin", "refund", table_id, "şikâyetçi", "--amount", 100)
    await run("admin", "void", table_id, "--reason", "deneme", "--despite-refunds")
    await run("admin", "grant", "Rakibi", 250, "--key", "bayram")
    assert "No reviews" in await run("admin", "reviews", "list", "--decided")
    await run("admin", "answer", opened["dispute_id"], "Maç iptal edildi.")

    await until(lambda: has(10_100))
    [seen] = (await player.get("/v1/disputes"))["disputes"]
    assert (seen["answer"], seen["refund"], seen["voided"]) == ("Maç iptal edildi.", 100, True)
    assert '"ayse","void_match"' in await run("admin", "trail", "--csv", "-")
    assert "Şikâyetçi" in await run("admin", "players", "IKAYET")

    async def is_counted_from_every_topic():
        total = orjson.loads(await run("admin", "figures", "--json"))["total"]
        matches, players = total["matches"], total["players"]
        counts = (players["new"], total["waits"]["seated"], total["chips"]["chips_in"])
        return all((*counts, matches["finished"], matches["voided"]))

    await until(is_counted_from_every_topic)
    audited = await deployment.audit()
    assert audited.returncode == 0, audited.stdout


async def test_two_people_go_from_sign_up_to_a_verified_replay(deployment, tmp_path):
    people = [await deployment.sign_up(username=name) for name in ("İrem", "Çağrı")]
    for person in people:
        await person.queue()
    tables = {await until(person.seated_at) for person in people}
    assert len(tables) == 1

    (commitment, seed, end), _ = await asyncio.gather(*map(play_over_socket, people))

    replayed = await replay(people[0], tmp_path)
    assert replayed["fair"] is True
    assert replayed["totals"] == end["totals"]
    assert replayed["winner"] == end["result"]["winner"]
    assert max(end["totals"]) >= 101
    fairness = (await people[0].get("record"))["fairness"]
    assert fairness["commitment"] == commitment
    assert seed in fairness["client_seeds"]
    assert fairness["server_seed"] not in deployment.logs()
    for person in people:
        await person.practice(dealt=False)


async def test_a_person_plays_esli_with_three_bots_by_polling(deployment, tmp_path):
    player = await (await deployment.guest()).practice(4, rules="partnership", level="hard")

    end = await player.play_on()

    replayed = await replay(player, tmp_path)
    assert (replayed["totals"], replayed["fair"]) == (end["totals"], True)


async def test_a_studios_gateway_plays_a_whole_match_by_grpc_alone(deployment, grpc_port):
    """In a cluster our gateway is stopped, so only the studio's link lets the bot move."""
    reader, processes = Reader(deployment.folder / "logs", {}), deployment.processes
    is_cluster = isinstance(processes, ServiceProcesses)
    (reader.folder / "docs").symlink_to(DOCS)
    for service in ("accounts", "matchmaking", "table"):
        port = processes.replica(service).port if is_cluster else grpc_port
        reader.environment[f"PISTI_{service.upper()}_ADDRESS"] = f"127.0.0.1:{port}"
    if is_cluster:
        processes.kill("gateway")
    try:
        await asyncio.to_thread(reader.follow, reader.read("own-gateway.md")[1:])
    finally:
        if is_cluster:
            await asyncio.to_thread(processes.restart, "gateway")


async def test_after_kill_9_the_match_goes_on_where_it_stood(deployment, tmp_path):
    people = await deployment.table(rules="cafe")
    for _ in range(11):
        await (await on_turn(people))[0].play()
    player, _ = await on_turn(people)
    last = {"card": (await player.state())["hand"][0], "request_id": "the last before the crash"}
    acknowledged = await player.post("plays", **last)
    before = [await person.state() | {"clock": None} for person in people]

    await deployment.crash_and_restart()

    assert [await person.state() | {"clock": None} for person in people] == before
    assert await player.post("plays", **last) == acknowledged
    assert await player.seated_at() == before[0]["table_id"]
    end, _ = await play_out(people)
    assert (await replay(player, tmp_path))["totals"] == end["totals"]


async def test_signing_out_ends_the_token_and_its_socket(deployment):
    player = await (await deployment.guest()).practice()
    stream = await player.connect()

    await player.delete("/v1/sessions/current")

    assert await stream.closed_with() == 4401
    assert (await player.call("GET", "/v1/me")).refusal == (401, "unauthenticated")


async def test_refusals_keep_their_codes_and_facts(deployment):
    player = await (await deployment.guest()).practice()
    stranger = await deployment.guest()
    stranger.table_id = player.table_id

    again = await player.call("POST", "/v1/queue", {"players": 2})

    assert (*again.refusal, again.body["table_id"]) == (409, "already_seated", player.table_id)
    assert await stranger.refused("leave") == (404, "table_not_found")
    assert await player.refused("plays", card="1X", request_id="a") == (422, "invalid_card")


async def test_the_audit_passes_while_the_server_runs(deployment):
    player = await (await deployment.guest()).practice()

    auditing = asyncio.create_task(deployment.audit())
    while not auditing.done():
        if (await player.play_on(plays=1))["result"]:
            break

    audited = await auditing
    assert (audited.returncode, audited.stdout.splitlines()[-1]) == (0, "All agree.")
    assert "Traceback" not in deployment.logs()


async def test_a_token_offered_beside_a_wrong_subprotocol_is_not_logged(deployment):
    player = await (await deployment.guest()).practice()
    url = f"{deployment.url}/v1/tables/{player.table_id}/stream"

    async with deployment.http.ws_connect(url, protocols=["v0", f"bearer.{player.token}"]) as ws:
        await ws.receive_json()

    assert player.token not in deployment.logs()
