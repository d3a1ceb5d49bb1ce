"""Every service's real code as simulated processes, and the faults that can befall them."""

import asyncio
import tempfile
from contextlib import ExitStack, contextmanager
from functools import cache, partial
from pathlib import Path
from random import Random
from unittest.mock import patch

from argon2 import PasswordHasher

from pisti_platform.rpc.methods import provider
from pisti_platform.runtime import Runtime
from pisti_wiring.caller_keys import CALLERS, ensure_service_keys, key_file
from pisti_wiring.run.cluster import ClusterRuntime
from pisti_wiring.services import SERVICES, stored_services
from tests.simulation import grpc_wire
from tests.simulation.broker import Broker, BrokerBus
from tests.simulation.database import SECOND_LOGS, DatabaseServer, open_database
from tests.simulation.network import Host

_KEEPALIVE_SECONDS = 6
_FAILOVER_CHANCE = 0.5
_STEP_SECONDS = (3, 100, 3600)
_SETTINGS = {
    "pace": 0,
    "rate_limits": False,
    "signing_key": "simulated " * 4,
    "port": 80,
    "kafka_servers": "broker:9092",
}
_read_settings = {}


@cache
def _keys():
    folder = tempfile.TemporaryDirectory()
    ensure_service_keys(Path(folder.name))
    return folder


@contextmanager
def without_real_parts():
    with ExitStack() as patches:
        for name, stand_in in {
            "grpc.aio.server": grpc_wire.Server,
            "grpc.aio.insecure_channel": grpc_wire.Channel,
            "pisti_platform.passwords.PasswordHasher": lambda **_: PasswordHasher(1, 8, 1),
        }.items():
            patches.enter_context(patch(name, stand_in))
        yield


class _Runtime(ClusterRuntime):
    def __init__(self, cluster, name):
        keys, service = Path(_keys().name), name.partition("-")[0]
        own = {"callers_file": keys / CALLERS, "caller_key_file": key_file(keys, service)}
        super().__init__(_SETTINGS | cluster.settings | own | {"host": name})
        self.random = Random(cluster.random.getrandbits(64))
        self.bus = BrokerBus(cluster.broker)
        self._server_of_databases = cluster.database

    def settings(self, kind):
        """Remembered, since reading the environment would take a third of a run."""
        key = (kind, *self._overrides.items())
        if key not in _read_settings:
            _read_settings[key] = super().settings(kind)
        return _read_settings[key]

    # Its databases are no schemas of one PostgreSQL, so they cannot check each other.
    _prepare = Runtime._prepare

    def _channel(self, interface):
        """Its names always stand for the replicas of the moment."""
        return grpc_wire.Channel(f"{provider(interface)}:50051")

    def _open_database(self, service):
        return open_database(service, self._server_of_databases)


class Cluster:
    def __init__(self, network, random, replicas, settings, *, is_spread=False):
        self.network = network
        self.random = random
        self.settings = settings
        self.database = DatabaseServer(Host(network, "database"), is_spread=is_spread)
        self.broker = Broker(self.database, Random(random.getrandbits(64)))
        self.names = [
            f"{service}-{number}"
            for service in SERVICES
            for number in range(1, replicas.get(service, 1) + 1)
        ]
        self.every_host = [self.database.host]
        self._runtimes = {}

    @property
    def gateways(self):
        return [f"http://{name}" for name in self.names if name.startswith("gateway")]

    def databases(self):
        return {name: open_database(name, self.database) for name in stored_services()}

    def start(self, name):
        async def boot():
            self._runtimes[name] = runtime = _Runtime(self, name)
            await runtime.start([name.partition("-")[0]])

        self.every_host.append(host := Host(self.network, name))
        host.create_task(boot()).add_done_callback(partial(_raise_failure, host))

    def is_ready(self, name):
        return name in self._runtimes and self._runtimes[name].is_ready

    async def crash(self, name, seconds):
        runtime = self._runtimes.pop(name)
        if runtime.bus in self.broker.buses:
            self.broker.buses.remove(runtime.bus)
        self.network.hosts[name].kill()
        await asyncio.sleep(seconds)
        self.start(name)

    async def restart(self, name, seconds):
        """As on SIGTERM."""
        stopping = self.network.hosts[name].create_task(self._runtimes[name].stop())
        while not stopping.done():  # noqa: ASYNC110
            await asyncio.sleep(0.1)
        stopping.result()
        await self.crash(name, seconds)

    async def freeze(self, name, seconds):
        host = self.network.hosts[name]
        host.freeze()
        await asyncio.sleep(min(seconds, _KEEPALIVE_SECONDS))
        if seconds > _KEEPALIVE_SECONDS:
            host.fails_keepalive = True
            host.drop_connections(grpc_wire.Stream)
            await asyncio.sleep(seconds - _KEEPALIVE_SECONDS)
        host.fails_keepalive = False
        host.thaw()

    async def cut_off(self, name, seconds):
        host = self.network.hosts[name]
        host.is_cut_off = True
        host.drop_connections()
        await asyncio.sleep(seconds)
        host.is_cut_off = False

    async def stop_database(self, _name, seconds):
        self.database.is_down = True
        await asyncio.sleep(seconds)
        self.database.is_down = False

    async def stop_log_database(self, _name, seconds):
        self.database.away.add(SECOND_LOGS)
        await asyncio.sleep(seconds)
        self.database.away.clear()

    async def make_database_read_only(self, _name, seconds):
        self.database.is_read_only = True
        await asyncio.sleep(seconds)
        self.database.is_read_only = False

    async def stop_standby(self, _name, seconds):
        """Commits wait for it. They take effect when it is back, or a failover takes them back."""
        database = self.database
        database.unconfirmed = waiting = []
        await asyncio.sleep(seconds)
        database.unconfirmed = None
        if self.random.random() < _FAILOVER_CHANCE:
            return
        for commit in waiting:
            database.host.call_soon(commit)

    async def step_clock(self, name, seconds):
        """It is put right afterwards, which is a step the other way."""
        host = self.network.hosts[name]
        host.clock_step = self.random.choice([-1, 1]) * self.random.choice(_STEP_SECONDS)
        await asyncio.sleep(seconds)
        host.clock_step = 0

    async def stop_broker(self, _name, seconds):
        self.broker.is_down = True
        await asyncio.sleep(seconds)
        self.broker.come_back()


def _raise_failure(host, task):
    if not task.cancelled() and not host.is_dead:
        task.result()
