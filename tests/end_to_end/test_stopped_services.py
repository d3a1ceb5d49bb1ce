"""What goes on in a real cluster while a service is stopped, and what its feed tells outsiders."""

import asyncio
import re
import sys

import orjson
import pytest
import pytest_asyncio

from pisti_platform.storage.postgres import PostgresDatabase
from pisti_table.schema import matches
from pisti_wallet.schema import purses
from pisti_wiring.services import SERVICES, stored_services
from tests.docs.examples import DOCS
from tests.faults.recovery import every_consumer, what_stays_behind
from tests.servers import new_database
from tests.services.cli import invocation
from tests.support.players import PASSWORD, PATIENCE_SECONDS, play_out, until
from tests.support.processes import FAST, Deployment, environment

pytestmark = [pytest.mark.cluster, pytest.mark.asyncio(loop_scope="module")]

PREFIX = "stopped"
ARCHITECTURE = (DOCS / "architecture.md").read_text("utf-8")
# By stopped service, what the page says is refused meanwhile.
REFUSED = {
    service: set(listed.split(", ")) - {"nothing"}
    for service, listed in re.findall(
        r"^\| (\w+) \| ([^|]+) \|", ARCHITECTURE.partition("| Stopped |")[2], re.MULTILINE
    )
    if service in SERVICES
}


class Cluster(Deployment):
    async def caught_up(self):
        assert await what_stays_behind(self.databases, self.readers, PATIENCE_SECONDS) == []

    async def rows(self, service, table):
        return await self.databases[service].read(lambda work: work.execute(table.select()).all())


class Unavailable(Exception):
    pass


async def ask(player, method, path, **body):
    answer = await player.call(method, path, body or None)
    if answer.status == 503:
        raise Unavailable
    assert answer.status < 300, answer.body
    return answer.body


async def sit_in_lounge(people):
    async def is_seated(person):
        person.table_id = (await ask(person, "GET", "/v1/queue"))["table_id"]
        return person.table_id

    for person in people:
        await ask(person, "POST", "/v1/queue", players=2, rules="cafe", lounge="kahvehane")
    for person in people:
        await until(lambda person=person: is_seated(person))


async def staked_match(cluster):
    people = [await cluster.sign_up() for _ in range(2)]
    await sit_in_lounge(people)
    for person in people:
        await person.send_seed()
    return people


async def has_settled(person):
    return (await ask(person, "GET", "/v1/wallet"))["held"] == 0


class Club:
    """Players who came while all was up. Each method is something that the page names."""

    async def gather(self, cluster):
        self.cluster = cluster
        self.leavers = await staked_match(cluster)
        self.lounge = [await cluster.sign_up() for _ in range(2)]
        self.idle, self.learner = await cluster.sign_up(), await cluster.guest()
        self.player = await (await cluster.guest()).practice()
        await cluster.caught_up()
        return self

    async def signing_up(self):
        await ask(self.cluster.visitor(), "POST", "/v1/guests", adult=True, accept_terms=True)

    async def friends(self):
        await ask(self.idle, "GET", "/v1/friends")

    async def new_unstaked_matches(self):
        await ask(self.learner, "POST", "/v1/practice", players=2)

    async def new_staked_matches(self):
        await sit_in_lounge(self.lounge)

    async def playing(self):
        await ask(self.player, "GET", "")
        assert len((await self.player.play_on(plays=2))["plays"]) >= 3

    async def chat(self):
        await ask(self.player, "POST", "chat", text="kolay gelsin")

    async def balances(self):
        assert (await ask(self.idle, "GET", "/v1/wallet"))["balance"] == 10_000

    async def payouts(self):
        for person in self.leavers:
            await ask(person, "POST", "leave")
        await until(lambda: has_settled(self.leavers[0]))

    async def standings(self):
        await ask(self.idle, "GET", "/v1/standing")

    async def notices(self):
        await ask(self.idle, "GET", "/v1/me/notices")

    async def support(self):
        case = f"/v1/staff/matches/{self.cluster.finished[0].table_id}"
        assert (await ask(self.cluster.agent, "GET", f"{case}/view?position=20&seat=0"))["hand"]


ACTIVITIES = [name for name in vars(Club) if name != "gather" and not name.startswith("_")]


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def cluster(tmp_path_factory, kafka_servers, postgres_server):
    folder, settings = tmp_path_factory.mktemp("cluster"), FAST | {"PISTI_KAFKA_PREFIX": PREFIX}
    with new_database(postgres_server) as url:
        async with Cluster.cluster(folder, kafka_servers, url, settings) as running:
            running.readers = await every_consumer(folder / "one-process")
            running.databases = {
                one: PostgresDatabase(one, url, None, None) for one in stored_services()
            }
            running.finished = await staked_match(running)
            await play_out(running.finished)
            await asyncio.to_thread(
                invocation.pisti,
                *("admin", "create-admin", "destek"),
                stdin=PASSWORD.encode(),
                PISTI_DATABASE_URL=url,
            )
            credentials = {"username": "destek", "password": PASSWORD}
            session = await running.visitor().post("/v1/staff/sessions", **credentials)
            running.agent = running.visitor(session["token"])
            yield running
            for database in running.databases.values():
                await database.close()


async def start_again(cluster, *services):
    for service in services:
        await asyncio.to_thread(cluster.processes.restart, service)
    await cluster.caught_up()


async def test_support_replays_and_settles_with_the_table_and_accounts_services_dead(cluster):
    people = await staked_match(cluster)
    end, _ = await play_out(people)
    loser = people[end["result"]["won"]]
    record = await loser.get("record")
    dispute = await loser.post("/v1/disputes", table_id=loser.table_id, text="Piştim sayılmadı")
    await cluster.caught_up()
    agent, case = cluster.agent, f"/v1/staff/matches/{loser.table_id}"

    for service in ("table", "accounts"):
        cluster.processes.kill(service)
    try:
        [waiting] = (await agent.get("/v1/staff/disputes"))["disputes"]
        timeline = (await agent.get(case))["timeline"]
        view = await agent.get(f"{case}/view?position=20&seat=1")
        exported = await agent.get(f"{case}/export")
        refund = await agent.post(f"{case}/refunds", account_id=loser.account_id, amount=100)
        await agent.post(f"{case}/void", reason="a misdeal", despite_refunds=True)
        await agent.post(f"/v1/staff/disputes/{dispute['dispute_id']}/answer", answer="İptal.")

        async def has_it_all_back():
            return (await loser.get("/v1/wallet"))["balance"] == 10_100

        await until(has_it_all_back)
    finally:
        await start_again(cluster, "table", "accounts")

    assert waiting["dispute"]["dispute_id"] == dispute["dispute_id"]
    assert len(timeline) > 48 * len(record["hands"])
    assert set(view["hand"]) <= set(record["hands"][0]["deck"]) and view["hand"]
    assert (exported["record"], refund["paid"]) == (record, True)
    [seen] = (await loser.get("/v1/disputes"))["disputes"]
    assert (seen["answer"], seen["refund"], seen["voided"]) == ("İptal.", 100, True)


async def test_the_page_has_a_row_for_each_service_behind_the_gateway():
    assert set(REFUSED) == set(SERVICES) - {"gateway"}


@pytest.mark.parametrize("service", REFUSED)
async def test_with_one_service_stopped_all_goes_on_but_what_the_page_says(cluster, service):
    async def is_refused(activity):
        try:
            await getattr(club, activity)()
        except Unavailable:
            return True
        return False

    club = await Club().gather(cluster)

    await asyncio.to_thread(cluster.processes.replica(service).stop)
    try:
        answers = await asyncio.gather(*map(is_refused, ACTIVITIES))
    finally:
        await start_again(cluster, service)

    refused = [name for name, answer in zip(ACTIVITIES, answers, strict=True) if answer]
    assert {name.replace("_", " ") for name in refused} == REFUSED[service]


async def test_with_matchmaking_dead_players_still_find_their_tables(cluster):
    people = [one for _ in range(4) for one in await staked_match(cluster)]

    cluster.processes.kill("matchmaking")
    try:
        found = await asyncio.gather(*(ask(one, "GET", "/v1/queue") for one in people))
    finally:
        await start_again(cluster, "matchmaking")

    assert [(one["table_id"], one["mode"]) for one in found] == [
        (one.table_id, "lounge") for one in people
    ]
    for person in people:
        await person.post("leave")


async def test_the_pages_consumer_rebuilds_every_score_and_balance_from_kafka(
    cluster, kafka_servers
):
    page = (DOCS / "feed.md").read_text("utf-8")
    program = re.search(r"<!-- the consumer -->\n```python\n(.*?)```", page, re.DOTALL)[1]
    told = {}

    async def listen():
        async for line in consumer.stdout:
            what, whose, *numbers = line.decode().split()
            told[what, whose] = [int(number) for number in numbers]

    async def knows_all():
        """Reads the databases afresh, since bots may still be finishing a match."""
        played = [one for one in await cluster.rows("table", matches) if one.winner is not None]
        due = {("score", one.table_id): [one.total_0, one.total_1] for one in played}
        for purse in await cluster.rows("wallet", purses):
            due["balance", purse.account_id] = [purse.balance]
            due["balance", f"held:{purse.account_id}"] = [purse.held]
        return played and all(told.get(key, [0]) == numbers for key, numbers in due.items())

    consumer = await asyncio.create_subprocess_exec(
        *(sys.executable, "-uc", re.sub(r'"pisti(\.\w+")', rf'"{PREFIX}\1', program)),
        env=environment({"KAFKA": kafka_servers}),
        stdout=asyncio.subprocess.PIPE,
    )
    listening = asyncio.create_task(listen())
    try:
        await until(knows_all)
    finally:
        consumer.kill()
        await asyncio.gather(listening, consumer.wait())

    assert len([line for line in program.splitlines() if line]) <= 20


async def test_pisti_events_prints_a_clusters_feed(cluster):
    player = cluster.finished[0]

    printed = await cluster.command("events", "--type", "MatchSealed")

    lines = map(orjson.loads, printed.stdout.splitlines())
    records = [line["event"]["record"] for line in lines if line["key"] == player.table_id]
    assert records == [await player.get("record")]


async def test_after_all_those_stops_the_audit_passes(cluster):
    audited = await cluster.audit()

    assert audited.returncode == 0, audited.stdout
