"""A cluster with two processes planned for each service: the old release's, and today's."""

import asyncio
import secrets
import subprocess
import zlib

import aiohttp
import asyncpg
from aiokafka import AIOKafkaConsumer, TopicPartition

from deploy.roles import ensure_roles
from deploy.services import GATEWAY, ServiceProcesses
from pisti_contracts.platform_pb2 import Envelope
from pisti_platform.ids import SHARDS
from pisti_platform.topics import topic_of
from pisti_wiring.services import SERVICES
from tests.services.integrity import office
from tests.support.players import PATIENCE_SECONDS, Player
from tests.support.processes import FAST, Deployment, environment

OLD, NEW = 0, 1
# The old release has no process for these.
ADDED = {"inbox"}

_SETTINGS = FAST | {"PISTI_TICKET_LAPSE_SECONDS": "600", "PISTI_HOLD_CHECK_SECONDS": "600"}
# No setting does this. A loaded machine can take more than the usual minute to start a cluster.
_TEN_MINUTES_TO_OPEN = "import pisti_matchmaking.formations as f; f._OPEN_WITHIN_MS = 600_000"
_POLL_SECONDS = 0.2


async def eventually(check, seconds=PATIENCE_SECONDS):
    """Gives the answer of `check` once it passes, or else its last failure."""
    deadline = asyncio.get_running_loop().time() + seconds
    while True:
        try:
            return await check()
        except AssertionError:
            if asyncio.get_running_loop().time() > deadline:
                raise
        await asyncio.sleep(_POLL_SECONDS)


class PatientPlayer(Player):
    """Repeats a request that met a stopping process, as a client does."""

    async def call(self, *request, **options):
        async def attempt():
            try:
                answer = await Player.call(self, *request, **options)
            except aiohttp.ClientError as error:
                raise AssertionError(error) from None
            assert answer.status != 503, (request, answer.body)
            return answer

        return await eventually(attempt)


class TwoReleases(Deployment):
    def __init__(self, folder, kafka_servers, postgres_url, old_release, *, tables_wait):
        self._prefix = f"pisti{secrets.token_hex(4)}"
        settings = _SETTINGS | {"PISTI_KAFKA_PREFIX": self._prefix}
        replicas = dict.fromkeys(SERVICES, 2)
        processes = ServiceProcesses(
            kafka_servers, postgres_url, folder / "logs", settings, replicas=replicas
        )
        super().__init__(folder, processes, processes.url, {"PISTI_DATABASE_URL": postgres_url})
        self._kafka_servers = kafka_servers
        self._postgres_url = postgres_url
        self._old_release = old_release
        for service in set(SERVICES) - ADDED:
            processes.replica(service, OLD).program = old_release.pisti()
        if tables_wait:
            processes.replica("matchmaking", OLD).program = old_release.pisti(_TEN_MINUTES_TO_OPEN)

    async def __aenter__(self):
        self._old_release.make_keys(self.processes.keys)
        ensure_roles(self._postgres_url)
        self._database = await asyncpg.connect(self._postgres_url)
        return self

    async def __aexit__(self, *exception):
        await self._database.close()
        await self.close()
        for replica in self.processes:
            replica.kill()

    def visitor(self, token=None):
        return PatientPlayer(self, token)

    async def _enter(self, path, **body):
        entered = await self.visitor().post(path, **body)
        return PatientPlayer(self, entered["token"], entered["account_id"])

    async def start(self, release, services=SERVICES):
        replicas = self._replicas(release, services)
        for replica in replicas:
            replica.launch()
        for replica in replicas:
            await asyncio.to_thread(replica.wait_until_ready)
        if GATEWAY in services:
            self.url = self.processes.replica(GATEWAY, release).url

    async def stop(self, release, services=SERVICES):
        processes = [replica.process for replica in self._replicas(release, services)]
        for process in processes:
            process.ask_to_stop()
        for process in processes:
            await asyncio.to_thread(process.wait_until_stopped)

    def _replicas(self, release, services):
        present = [one for one in services if release == NEW or one not in ADDED]
        return [self.processes.replica(service, release) for service in present]

    async def first_admin(self):
        command = [*self._old_release.pisti(), "admin", "create-admin", "root"]
        options = {"env": environment(self._audit_settings), "input": office.PASSWORD.encode()}
        await asyncio.to_thread(subprocess.run, command, check=True, **options)
        return await office.sign_in(self, "root")

    async def query(self, text, *values):
        return [tuple(row) for row in await self._database.fetch(text, *values)]

    async def unread_by(self, reader, source):
        """The events that the service's first consumer has not handled, by type and key."""
        unread = await self.query(
            f"SELECT type, key FROM pisti_{source}.outbox o LEFT JOIN pisti_{reader}.cursors c "
            "ON (c.reader, c.source, c.shard) = ($1, $2, o.shard) "
            "WHERE o.position > coalesce(c.position, 0)",
            reader,
            source,
        )
        return {(name.rpartition(".")[2], key) for name, key in unread}

    async def stop_consumer(self, reader, source):
        """By taking its cursor's locks, so that its service still answers and publishes.

        An old consumer makes its calls before it asks for them. So it still makes those of the
        next batch, and stops there.
        """

        async def has_read_all():
            assert await self.unread_by(reader, source) == set()

        await eventually(has_read_all)
        for shard in range(SHARDS):
            key = zlib.crc32(f"cursor {reader} {source} {shard}".encode())
            await self.query("SELECT pg_advisory_lock($1)", key)

    async def free_consumers(self):
        await self.query("SELECT pg_advisory_unlock_all()")

    async def in_kafka(self, event):
        """Every event of the type, as an outside consumer gets it. A repeat counts once."""
        topic = f"{self._prefix}.{topic_of(event).name}"
        partitions = [TopicPartition(topic, number) for number in range(SHARDS)]
        envelopes = {}
        async with AIOKafkaConsumer(
            bootstrap_servers=self._kafka_servers, auto_offset_reset="earliest"
        ) as consumer:
            consumer.assign(partitions)
            for partition, end in (await consumer.end_offsets(partitions)).items():
                while await consumer.position(partition) < end:
                    batch = await consumer.getmany(partition, timeout_ms=1000)
                    for record in batch.get(partition, ()):
                        envelope = Envelope.FromString(record.value)
                        first = envelopes.setdefault((envelope.shard, envelope.position), envelope)
                        assert first == envelope, "two events have one position"
        wanted = (one for one in envelopes.values() if one.type == event.DESCRIPTOR.full_name)
        return [event.FromString(one.payload) for one in wanted]

    def errors_logged(self, release):
        logs = (self.processes.replica(service, release).log_file for service in SERVICES)
        lines = (line for log in logs for line in log.read_text().splitlines())
        return [line for line in lines if '"level": "error"' in line or "Traceback" in line]
