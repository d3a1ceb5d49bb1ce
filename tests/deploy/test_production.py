"""The production overlay's own commands and environment, with TLS, SASL, ACLs and roles."""

import asyncio
import secrets
import shutil
import ssl
from contextlib import AsyncExitStack
from pathlib import Path

import asyncpg
import pytest
import pytest_asyncio
from aiokafka import AIOKafkaConsumer, AIOKafkaProducer, TopicPartition
from aiokafka.errors import KafkaConnectionError, TopicAuthorizationFailedError
from prometheus_client.parser import text_string_to_metric_families

from deploy.ports import LOOPBACK
from deploy.process import MissingProgram
from pisti_platform.bus import kafka_topics
from pisti_platform.bus.kafka_access import KafkaAccess, KafkaSettings
from pisti_wiring.rights import CALLS
from pisti_wiring.services import SERVICES, stored_services
from tests.deploy.manifests import build
from tests.deploy.monitoring import series_named
from tests.deploy.operators import ManagedKafka, ManagedPostgres, cert_manager_secrets, kafka_admin
from tests.deploy.pods import Node
from tests.servers import lacking
from tests.support.players import Site, until
from tests.support.processes import pisti

pytestmark = [pytest.mark.cluster, pytest.mark.slow, pytest.mark.asyncio(loop_scope="module")]

BOT_TURNS = TopicPartition("pisti.bot-turns", 0)
# Keeps a player within the rate limit, which is on as in production.
POLL_SECONDS = 0.05


def operators_own_secrets(folder):
    assert pisti("keys", folder).returncode == 0
    return {
        "grpc-keys": {file.name: file.read_text() for file in folder.iterdir()},
        "signing-key": {"signing.key": secrets.token_hex(32)},
        "janus": {"secret": secrets.token_hex(32)},
    }


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def node(tmp_path_factory):
    overlay, folder = build("production"), tmp_path_factory.mktemp("production")
    if not all(map(shutil.which, ("janus", "envsubst"))):
        lacking("Janus is missing: install janus and gettext-base")
    try:
        servers = [
            ManagedKafka(folder / "kafka", overlay),
            ManagedPostgres(folder / "postgres", overlay),
        ]
    except MissingProgram as missing:
        lacking(str(missing))
    async with AsyncExitStack() as cleanup:
        cleanup.callback(shutil.rmtree, folder / "kafka/data", ignore_errors=True)
        cleanup.callback(shutil.rmtree, folder / "postgres/data", ignore_errors=True)
        made, names = operators_own_secrets(folder / "keys") | cert_manager_secrets(overlay), {}
        for server in servers:
            cleanup.callback(server.kill)
            server.launch()
        for server in servers:
            server.wait_until_ready()
            await server.reconcile()
            made, names = made | server.secrets, names | server.names
        node = Node(folder, overlay, made, names)

        migrated = node.pods["migrate"].run()
        assert migrated.stdout == f"Up to date: {', '.join(stored_services())}.\n", migrated.stderr
        pods = [node.pods[name] for name in (*SERVICES, "janus")]
        for pod in pods:
            cleanup.callback(pod.kill)
            pod.launch()
        for pod in pods:
            pod.wait_until_ready()
        yield node


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def site(node):
    site = Site(f"http://{node.names['gateway:80']}")
    yield site
    await site.close()


async def play_a_card(person):
    """The clocks are real, so on a busy machine the computer may be first to play it."""

    async def has_played():
        state = await person.state()
        if state["turn"] != state["seat"]:
            return False
        play = {"card": state["hand"][0], "request_id": secrets.token_hex(8)}
        answer = await person.call("POST", "plays", play)
        assert answer.status in (200, 409), answer.body
        return answer.status == 200

    await slowly(has_played)


async def keep_playing(person):
    while True:
        await play_a_card(person)


async def slowly(probe):
    async def after_a_pause():
        await asyncio.sleep(POLL_SECONDS)
        return await probe()

    return await until(after_a_pause)


async def scrape(site, pod):
    async with site.http.get(f"http://{LOOPBACK}:{pod.ports['ops']}/metrics") as response:
        families = text_string_to_metric_families(await response.text())
    return [sample for family in families for sample in family.samples]


async def reading(site, pod, metric, **labels):
    samples = await scrape(site, pod)
    return sum(s.value for s in samples if s.name == metric and labels.items() <= s.labels.items())


def kafka_access(pod, **changes):
    """Kafka as this pod's service reaches it."""
    given = {name.removeprefix("PISTI_").lower(): text for name, text in pod.environment().items()}
    return KafkaAccess(KafkaSettings(**given | changes))


def kafka_options(pod, **changes):
    return kafka_access(pod, **changes).client_options


async def connect_to_postgres(pod, *, password=None, change=lambda url: url):
    environment = pod.environment()
    own = await asyncio.to_thread(Path(environment["PISTI_DATABASE_PASSWORD_FILE"]).read_text)
    url = change(environment["PISTI_DATABASE_URL"])
    return await asyncpg.connect(url, password=password or own)


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def leavers(node, site):
    """Of a staked match with a line of chat. Production's pace is slow, so they soon leave it."""
    people = [await site.sign_up() for _ in range(2)]
    for person in people:
        await person.queue(rules="cafe", lounge="kahvehane")
    for person in people:
        await slowly(person.seated_at)
        await person.call("POST", "ready", {"client_seed": secrets.token_hex(16)})
    listener = await people[1].connect()
    await people[0].post("chat", text="İyi oyunlar")
    assert "İyi oyunlar" in str(await listener.next("chat"))
    await listener.close()

    await asyncio.gather(*map(play_a_card, people))
    for person in people:
        await person.post("leave")
    return people


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def bot_game(node, site):
    """Practice, until the bots service has answered a turn in time."""

    async def not_fallen_back():
        plays = await reading(site, node.pods["table"], "pisti_plays_total", by="bot")
        return plays - await reading(site, node.pods["table"], "pisti_bot_fallbacks_total")

    async def a_bot_has_answered():
        return await not_fallen_back() > unwatched_plays

    # The table itself finishes a match that everybody has left.
    unwatched_plays = await not_fallen_back()
    person = await (await site.guest()).practice()
    playing = asyncio.create_task(keep_playing(person))
    try:
        await slowly(a_bot_has_answered)
    finally:
        playing.cancel()


async def test_a_staked_match_is_settled_counted_and_audited(node, leavers):
    person = leavers[0]

    async def is_settled_and_counted():
        stake = await person.get(f"/v1/wallet/tables/{person.table_id}")
        match = await person.call("GET", f"/v1/matches/{person.table_id}")
        return (stake["status"], match.status) == ("settled", 200)

    await slowly(is_settled_and_counted)
    assert await person.get("/v1/wallet") == {"balance": 9_500, "held": 0}
    audit = node.pods["console"].run("audit")
    assert audit.returncode == 0, audit.stdout + audit.stderr
    for service in SERVICES:
        log = node.pods[service].log_file.read_text()
        assert "Authoriz" not in log, log
        # On a busy machine aiokafka reports a late heartbeat as an error.
        ours = [line for line in log.splitlines() if '"logger": "aiokafka' not in line]
        assert [line for line in ours if '"level": "error"' in line] == []


async def test_the_bots_service_plays_through_kafka(node, site, bot_game):
    assert await reading(site, node.pods["bots"], "pisti_bot_choice_seconds_count") > 0


async def test_what_the_alerts_and_the_dashboard_name_is_exported(node, site, leavers, bot_game):
    await slowly(lambda: reading(site, node.pods["table"], "pisti_matches_ended_total"))
    samples = [sample for name in SERVICES for sample in await scrape(site, node.pods[name])]
    exported = {(sample.name, label) for sample in samples for label in (None, *sample.labels)}
    assert ("pisti_consumer_lag_seconds", "source") in series_named()
    assert series_named() - exported == set()


@pytest.mark.parametrize("service", CALLS["gateway"])
async def test_grpc_is_served_with_the_certificate_that_callers_trust(node, service):
    gateway = node.pods["gateway"].environment()

    async def shake_hands(authority):
        tls = ssl.create_default_context(cafile=gateway[authority])
        tls.set_alpn_protocols(["h2"])
        address = gateway[f"PISTI_{service.upper()}_ADDRESS"].split(":")
        _, writer = await asyncio.open_connection(*address, ssl=tls, server_hostname="pisti")
        writer.transport.abort()

    await shake_hands("PISTI_GRPC_CA_FILE")
    with pytest.raises(ssl.SSLCertVerificationError):
        await shake_hands("PISTI_KAFKA_CA_FILE")


@pytest.mark.parametrize("service", SERVICES)
async def test_kafka_gives_the_bots_cards_to_the_bots_alone(node, service):
    async def fetch():
        options = kafka_options(node.pods[service])
        async with AIOKafkaConsumer(auto_offset_reset="earliest", **options) as consumer:
            consumer.assign([BOT_TURNS])
            consumer.seek(BOT_TURNS, 0)
            return await consumer.getone()

    async with AIOKafkaProducer(**kafka_options(node.pods["table"])) as table:
        await table.send_and_wait(BOT_TURNS.topic, b"\xff", partition=BOT_TURNS.partition)
    if service == "bots":
        assert (await fetch()).topic == BOT_TURNS.topic
    elif service == "table":  # It writes them, so it knows the topic, and its fetch is refused.
        with pytest.raises(TopicAuthorizationFailedError):
            await fetch()
    else:
        async with kafka_admin(**kafka_options(node.pods[service])) as admin:
            [topic] = await admin.describe_topics([BOT_TURNS.topic])
        assert topic["error_code"] == TopicAuthorizationFailedError.errno


@pytest.mark.parametrize(
    ("setting", "wrong"),
    [
        ("kafka_password_file", "PISTI_DATABASE_PASSWORD_FILE"),
        ("kafka_ca_file", "PISTI_GRPC_CA_FILE"),
    ],
)
async def test_kafka_is_not_reached_with_a_wrong_password_or_authority(node, setting, wrong):
    wallet = node.pods["wallet"]
    options = kafka_options(wallet, **{setting: wallet.environment()[wrong]})
    with pytest.raises(KafkaConnectionError):
        async with kafka_admin(**options):
            pass


@pytest.mark.parametrize(
    ("secret_file", "outcome"),
    [("PISTI_JANUS_SECRET_FILE", "success"), ("PISTI_KAFKA_PASSWORD_FILE", "error")],
)
async def test_janus_obeys_only_the_secret_that_chat_is_given(node, site, secret_file, outcome):
    chat = node.pods["chat"].environment()
    secret = await asyncio.to_thread(Path(chat[secret_file]).read_text)
    request = {"janus": "create", "transaction": "1", "apisecret": secret}
    async with site.http.post(f"{chat['PISTI_JANUS_URL']}/janus", json=request) as response:
        assert (await response.json())["janus"] == outcome


async def test_a_role_cannot_read_another_services_schema(node):
    connection = await connect_to_postgres(node.pods["wallet"])
    try:
        assert await connection.fetchval("SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()")
        assert await connection.fetchval("SELECT version_num FROM pisti_wallet.service_version")
        with pytest.raises(asyncpg.InsufficientPrivilegeError):
            await connection.fetchval("SELECT version_num FROM pisti_table.service_version")
    finally:
        await connection.close()


@pytest.mark.parametrize(
    ("password", "old", "new", "complaint"),
    [
        ("wrong", "", "", "password authentication failed"),
        (None, "verify-full", "disable", "rejects connection"),
        (None, "postgres/ca.crt", "authorities/kafka.crt", "certificate verify failed"),
    ],
)
async def test_postgres_needs_the_password_and_verified_tls(node, password, old, new, complaint):
    with pytest.raises((asyncpg.PostgresError, OSError), match=complaint):
        await connect_to_postgres(
            node.pods["wallet"], password=password, change=lambda url: url.replace(old, new)
        )


async def test_the_console_can_republish_the_events_and_a_service_cannot(node, site, leavers):
    person = await site.sign_up()

    done = await asyncio.to_thread(node.pods["console"].run, "republish-events")

    assert done.returncode == 0, done.stderr
    with pytest.raises(TopicAuthorizationFailedError):
        await kafka_topics.empty(kafka_access(node.pods["wallet"]), ["pisti.wallet"])
    for one in (person, other := await site.sign_up()):
        await one.queue(rules="cafe", lounge="kahvehane")
    await slowly(other.seated_at)
