"""Real processes on real Kafka and PostgreSQL, joined by links that can be cut."""

import asyncio
import sys
from contextlib import AsyncExitStack, asynccontextmanager

import asyncpg
from structlog.testing import capture_logs

from deploy.kafka import LocalKafka
from deploy.ports import LOOPBACK
from deploy.replicated_kafka import ReplicatedKafka
from deploy.replicated_postgres import ReplicatedPostgres
from deploy.roles import role_url
from deploy.services import ServiceProcesses, is_healthy
from pisti_platform.storage.outbox import RELAY
from pisti_platform.storage.postgres import PostgresDatabase
from pisti_platform.topics import topics_of
from pisti_wiring.services import SERVICES, stored_services
from tests.chaos.clocks import WallClock
from tests.chaos.disks import Disk
from tests.chaos.faults import POSTGRESQL
from tests.chaos.links import Link
from tests.faults.recovery import Reader, every_consumer

# Parts that a run has only if one of its faults needs them.
BROKERS, CLOCKS, DISKS = "three brokers", "clocks", "disks"

REPLICAS = {"table": 2, "gateway": 2, "wallet": 2}
REPLICA_NAMES = [
    f"{service}-{number}".removesuffix("-1")
    for service in sorted(SERVICES, key=lambda service: service != "table")
    for number in range(1, REPLICAS.get(service, 1) + 1)
]
_LINKS = {
    "players to {}": ["gateway"],
    "gateways to {}": ["table"],
    "{} to PostgreSQL": ["table", "wallet", "matchmaking"],
}
LINK_NAMES = [
    link.format(name)
    for name in REPLICA_NAMES
    for link, services in _LINKS.items()
    if name.partition("-")[0] in services
]

_KAFKA_PREFIX = "chaos"
# Clocks and seat holds keep their defaults, so that an outage can cost what it would in service.
_SETTINGS = {"PISTI_PACE": "0", "PISTI_RATE_LIMITS": "off", "PISTI_KAFKA_PREFIX": _KAFKA_PREFIX}
# A table replica advertises its own port here, where a link listens.
_RELAYED_LOOPBACK = "127.0.0.2"
_WATCH_FOR_STRAYS = """
CREATE TABLE public.strays (table_id text, writer text, owner text);
CREATE FUNCTION public.lease_of(id text) RETURNS int LANGUAGE plpgsql IMMUTABLE AS $$
DECLARE crc bigint := 4294967295; BEGIN
  FOR place IN 0 .. length(id) - 1 LOOP
    crc := crc # get_byte(id::bytea, place);
    FOR bit IN 1 .. 8 LOOP crc := (crc >> 1) # ((crc & 1) * 3988292384); END LOOP;
  END LOOP;
  RETURN (crc # 4294967295) % 256;
END $$;
CREATE FUNCTION public.note_stray() RETURNS trigger LANGUAGE plpgsql SECURITY DEFINER AS $$ BEGIN
  INSERT INTO public.strays
  SELECT NEW.table_id, current_setting('chaos.replica'), owner
  FROM pisti_table.table_leases
  WHERE lease = public.lease_of(NEW.table_id)
    AND owner IS DISTINCT FROM current_setting('chaos.replica');
  RETURN NULL;
END $$;
CREATE TRIGGER watch_for_strays AFTER INSERT ON pisti_table.match_log
FOR EACH ROW EXECUTE FUNCTION public.note_stray()"""


class Rig:
    def __init__(self, folder, needs):
        logs = folder / "logs"
        self._has_three_brokers = BROKERS in needs
        if self._has_three_brokers:
            self.kafka = ReplicatedKafka(folder, logs)
        else:
            self.kafka = LocalKafka(folder / "kafka", logs / "kafka.log")
        self.postgres = ReplicatedPostgres(folder, logs)
        self.services = ServiceProcesses(
            self.kafka.servers, self.postgres.url(), logs, _SETTINGS, replicas=REPLICAS
        )
        self.replicas = {replica.name: replica for replica in self.services}
        # The addresses that players use.
        self.gateways = []
        self.links, self.clocks, self.disks, self.databases = {}, {}, {}, {}
        self.readers = [
            Reader(service, RELAY, topic)
            for service in stored_services()
            for topic in topics_of(service)
        ]
        self._counted_bytes = dict.fromkeys(self.replicas, 0)
        self._log_lines = 0

    def topic(self, name):
        return f"{_KAFKA_PREFIX}.{name}"

    def ended(self):
        """The names of the processes that are not running."""
        brokers = list(self.kafka) if self._has_three_brokers else [self.kafka]
        servers = self.replicas | {f"broker {n}": one for n, one in enumerate(brokers, 1)}
        servers |= {"the primary": self.postgres.primary, "the standby": self.postgres.standby}
        return [name for name, server in servers.items() if not server.running]

    def unhealthy(self):
        return [name for name, one in self.replicas.items() if not is_healthy(one.ops_port)]

    def log_lines(self):
        """How many the services have written so far."""
        for name, replica in self.replicas.items():
            with replica.log_file.open("rb") as log:
                log.seek(self._counted_bytes[name])
                self._log_lines += sum(line.endswith(b"\n") for line in log)
                self._counted_bytes[name] = log.tell()
        return self._log_lines

    async def execute(self, script):
        async with self._connection() as connection:
            await connection.execute(script)

    async def strays(self):
        """Events that a table replica wrote while another, or none, held the lease."""
        async with self._connection() as connection:
            rows = await connection.fetch("SELECT DISTINCT * FROM public.strays")
        return [f"{row['writer']} wrote to {row['table_id']}, of {row['owner']}" for row in rows]

    @asynccontextmanager
    async def _connection(self):
        connection = await asyncpg.connect(self.postgres.url())
        try:
            yield connection
        finally:
            await connection.close()


@asynccontextmanager
async def running_rig(folder, bugs, needs):
    async with AsyncExitStack() as cleanup:
        rig = Rig(folder, needs)
        if CLOCKS in needs:
            _give_clocks(rig, folder)
        if DISKS in needs:
            for server in (rig.postgres.primary, rig.postgres.standby):
                rig.disks[server] = Disk(server.folder)
                cleanup.callback(rig.disks[server].remove)
        cleanup.callback(rig.kafka.kill)
        cleanup.callback(rig.postgres.kill)
        await asyncio.to_thread(rig.postgres.start)
        await asyncio.to_thread(rig.kafka.start)
        rig.readers += await every_consumer(folder / "one-process")
        for replica in rig.services:
            cleanup.callback(replica.kill)
            if bugs:
                replica.program = [sys.executable, "-m", "tests.faults.planted", ",".join(bugs)]
            for link in await _link_up(rig, replica):
                cleanup.callback(link.close)
                rig.links[link.name] = link
        await asyncio.to_thread(rig.services.start)
        await rig.execute(_WATCH_FOR_STRAYS)
        for service in stored_services():
            rig.databases[service] = PostgresDatabase(service, rig.postgres.url(), None, None)
            cleanup.push_async_callback(rig.databases[service].close)
        # Our own reads meet the outages too, and would log them among the report's lines.
        with capture_logs():
            yield rig


def _give_clocks(rig, folder):
    folder.chmod(0o711)  # PostgreSQL may run as another user.
    rig.clocks = {name: WallClock(folder / "clocks" / name) for name in [*rig.replicas, POSTGRESQL]}
    for name, replica in rig.replicas.items():
        replica.settings |= rig.clocks[name].environment
    for server in (rig.postgres.primary, rig.postgres.standby):
        server.environment = rig.clocks[POSTGRESQL].environment


async def _link_up(rig, replica):
    links = []
    if (name := f"players to {replica.name}") in LINK_NAMES:
        links.append(await Link(name, lambda: replica.port).open())
        rig.gateways.append(f"http://{LOOPBACK}:{links[-1].port}")
    if (name := f"gateways to {replica.name}") in LINK_NAMES:
        links.append(await Link(name, lambda: replica.port).open(_RELAYED_LOOPBACK, replica.port))
        replica.settings["PISTI_ADVERTISED_HOST"] = _RELAYED_LOOPBACK
    if (name := f"{replica.name} to PostgreSQL") in LINK_NAMES:
        links.append(await Link(name, lambda: rig.postgres.address.target).open())
        url = rig.postgres.url().replace(f":{rig.postgres.port}/", f":{links[-1].port}/")
        writer = f"?chaos.replica={_RELAYED_LOOPBACK}:{replica.port}"
        replica.settings["PISTI_DATABASE_URL"] = role_url(url, replica.service) + writer
    return links
