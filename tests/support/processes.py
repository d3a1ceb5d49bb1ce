"""The `pisti` command as real processes: `pisti up`, or a cluster of `pisti serve`."""

import asyncio
import os
import subprocess
import sysconfig
from pathlib import Path

from deploy.ports import free_port
from deploy.process import LocalServer, ServerProcess
from deploy.services import ServiceProcesses, is_healthy, is_setting
from pisti_platform.rpc.credentials import Dialling, GrpcSettings
from pisti_wiring.caller_keys import key_file
from tests.support.players import Site

PISTI = Path(sysconfig.get_path("scripts")) / "pisti"
# Clocks long enough that no seat is lost to a loaded machine.
FAST = {
    "PISTI_PACE": "0",
    "PISTI_RATE_LIMITS": "off",
    "PISTI_BOT_FILL_SECONDS": "600",
    "PISTI_SEED_SECONDS": "600",
    "PISTI_TURN_SECONDS": "600",
    "PISTI_SEAT_HOLD_SECONDS": "600",
}


def environment(settings=None):
    inherited = {name: text for name, text in os.environ.items() if not is_setting(name)}
    return inherited | (settings or {})


def pisti(*arguments, settings=None, stdin=None):
    command, env = [PISTI, *map(str, arguments)], environment(settings)
    return subprocess.run(command, env=env, input=stdin, capture_output=True, text=True)


class PistiUp(LocalServer):
    def __init__(self, folder, settings=FAST):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.data = folder / "data"
        self._log = folder / "logs" / "up.log"
        self._settings = settings
        self.program = [PISTI]

    def _new_process(self):
        command = [*self.program, "up", "--port", str(self.port), "--data", self.data]
        return ServerProcess("pisti up", command, self._log, env=environment(self._settings))

    def _is_ready(self, process):
        return is_healthy(self.port)


class Deployment(Site):
    """Either way to run, with what a test does to it from outside."""

    def __init__(self, folder, processes, url, audit_settings):
        super().__init__(url)
        self.folder = folder
        self.processes = processes
        self._audit_settings = audit_settings

    @classmethod
    def one_process(cls, folder, settings=FAST):
        up = PistiUp(folder, settings)
        return cls(folder, up, up.url, {"PISTI_DATA": str(up.data)})

    @classmethod
    def cluster(cls, folder, kafka_servers, postgres_url, settings=FAST, replicas=None):
        services = ServiceProcesses(
            kafka_servers, postgres_url, folder / "logs", settings, replicas=replicas
        )
        return cls(folder, services, services.url, {"PISTI_DATABASE_URL": postgres_url})

    async def __aenter__(self):
        await asyncio.to_thread(self.processes.start)
        return self

    async def __aexit__(self, *exception):
        await self.close()
        await asyncio.to_thread(self.processes.stop)

    async def crash_and_restart(self):
        """`kill -9` for every process of ours."""
        is_cluster = isinstance(self.processes, ServiceProcesses)
        for process in self.processes if is_cluster else [self.processes]:
            process.kill()
        await asyncio.to_thread(self.processes.start)

    async def command(self, *arguments, stdin=None):
        """Runs a `pisti` command on the stored data."""
        return await asyncio.to_thread(
            pisti, *arguments, settings=self._audit_settings, stdin=stdin
        )

    async def audit(self):
        return await self.command("audit")

    def dialling(self, caller="integrity", **settings):
        """For calling a cluster's gRPC as one of its callers."""
        key = key_file(self.processes.keys, caller)
        return Dialling(GrpcSettings(caller_key_file=key, **settings))

    def logs(self):
        return "".join(log.read_text() for log in (self.folder / "logs").glob("*.log"))
