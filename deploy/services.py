"""Runs each of Pişti's services as its own process, on a given Kafka and PostgreSQL."""

import http.client
import os
import secrets
import sysconfig
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Self

from deploy.ports import LOOPBACK, free_port
from deploy.process import LocalServer, ServerProcess
from deploy.roles import ensure_roles, role_url
from pisti_wiring.caller_keys import CALLERS, ensure_service_keys, key_file
from pisti_wiring.services import SERVICES

GATEWAY = "gateway"
WITHOUT_GRPC = frozenset({GATEWAY})

_PISTI = Path(sysconfig.get_path("scripts")) / "pisti"
_PROBE_SECONDS = 2


def is_healthy(port: int, path: str = "/healthz") -> bool:
    connection = http.client.HTTPConnection(LOOPBACK, port, timeout=_PROBE_SECONDS)
    try:
        connection.request("GET", path)
        return connection.getresponse().status == http.HTTPStatus.OK
    except (OSError, http.client.HTTPException):
        return False
    finally:
        connection.close()


class Replica(LocalServer):
    """One `pisti serve` process. `port` is HTTP for a gateway, and gRPC for the others."""

    def __init__(
        self,
        service: str,
        name: str,
        port: int,
        log_folder: Path,
        environment: Callable[[str], dict[str, str]],
    ) -> None:
        self.service = service
        self.name = name
        self.port = port
        self.ops_port = free_port()
        self.log_file = log_folder / f"{name}.log"
        self.program: list[str] = [str(_PISTI)]
        # For this process alone.
        self.settings: dict[str, str] = {}
        self._environment = environment

    @property
    def url(self) -> str:
        return f"http://{LOOPBACK}:{self.port}"

    @property
    def ops_url(self) -> str:
        return f"http://{LOOPBACK}:{self.ops_port}"

    def _new_process(self) -> ServerProcess:
        environment = self._environment(self.service) | {"PISTI_OPS_PORT": str(self.ops_port)}
        if self.service == GATEWAY:
            environment["PISTI_PORT"] = str(self.port)
        else:
            environment |= {"PISTI_HOST": LOOPBACK, "PISTI_GRPC_PORT": str(self.port)}
        command = [*self.program, "serve", self.service]
        return ServerProcess(self.name, command, self.log_file, env=environment | self.settings)

    def _is_ready(self, process: ServerProcess) -> bool:
        return is_healthy(self.ops_port) and (self.service != GATEWAY or is_healthy(self.port))


class ServiceProcesses:
    """Every service, on free loopback ports. As a context manager it starts and stops them.

    Unless `environment` says otherwise, the Kafka prefix and the signing key are new.
    `database_url` is an administrator's: each service gets a role of its own, and a key in `keys`.
    `replicas` gives the number of processes for the services that should have more than one.
    """

    def __init__(
        self,
        kafka_servers: str,
        database_url: str,
        log_folder: Path,
        environment: Mapping[str, str] | None = None,
        *,
        replicas: Mapping[str, int] | None = None,
        gateway_port: int | None = None,
        keys: Path | None = None,
    ) -> None:
        self.keys = (keys or log_folder / "keys").resolve()
        self._database_url = database_url
        self._log_folder = log_folder
        self._settings = {
            "PISTI_KAFKA_SERVERS": kafka_servers,
            "PISTI_KAFKA_PREFIX": f"pisti{secrets.token_hex(4)}",
            "PISTI_CALLERS_FILE": str(self.keys / CALLERS),
            **(environment or {}),
        }
        if "PISTI_SIGNING_KEY_FILE" not in self._settings:
            self._settings.setdefault("PISTI_SIGNING_KEY", secrets.token_urlsafe())
        self._replicas: dict[str, list[Replica]] = {service: [] for service in SERVICES}
        for service in SERVICES:
            self._plan(service, gateway_port if service == GATEWAY else None)
        for service, count in (replicas or {}).items():
            for _ in range(1, count):
                self._plan(service)

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self.stop()

    def __iter__(self) -> Iterator[Replica]:
        return (replica for replicas in self._replicas.values() for replica in replicas)

    @property
    def url(self) -> str:
        """The first gateway's address."""
        return self.replica(GATEWAY).url

    def replica(self, service: str, index: int = 0) -> Replica:
        return self._replicas[service][index]

    def start(self) -> None:
        """Returns once all are ready. If one fails, none is left running."""
        ensure_service_keys(self.keys)
        ensure_roles(self._database_url)
        try:
            for replica in self:
                replica.launch()
            for replica in self:
                replica.wait_until_ready(meanwhile=self._check_all)
        except BaseException:
            for replica in self:
                replica.kill()
            raise

    def stop(self) -> None:
        processes = [replica.process for replica in self if replica.process]
        for process in processes:
            process.ask_to_stop()
        for process in processes:
            process.wait_until_stopped()

    def kill(self, service: str, index: int = 0) -> None:
        """As `kill -9`."""
        self.replica(service, index).kill()

    def restart(self, service: str, index: int = 0) -> None:
        """Kills the process if it is running, and returns once a new one is ready on its ports."""
        self.kill(service, index)
        self.replica(service, index).start()

    def add_replica(self, service: str) -> Replica:
        """Starts one more process.

        It joins Kafka's groups and takes tables at once, but processes that are already running
        do not have its address in their settings. To spread gRPC calls, pass `replicas`.
        """
        replica = self._plan(service)
        replica.start()
        return replica

    def _plan(self, service: str, port: int | None = None) -> Replica:
        siblings = self._replicas[service]
        name = f"{service}-{len(siblings) + 1}" if siblings else service
        replica = Replica(service, name, port or free_port(), self._log_folder, self._environment)
        siblings.append(replica)
        return replica

    def _environment(self, own_service: str) -> dict[str, str]:
        inherited = {name: text for name, text in os.environ.items() if not is_setting(name)}
        addresses = {
            f"PISTI_{service.upper()}_ADDRESS": ",".join(f"{LOOPBACK}:{r.port}" for r in replicas)
            for service, replicas in self._replicas.items()
            if service not in WITHOUT_GRPC
        }
        own = {
            "PISTI_DATABASE_URL": role_url(self._database_url, own_service),
            "PISTI_CALLER_KEY_FILE": str(key_file(self.keys, own_service)),
        }
        return inherited | addresses | own | self._settings

    def _check_all(self) -> None:
        for replica in self:
            if replica.process:
                replica.process.check()


def is_setting(variable: str) -> bool:
    return variable.startswith("PISTI_")
