"""Finds all that would stop a start, without touching the installation."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from pisti_platform import settings
from pisti_platform.bus.kafka_access import KafkaSettings
from pisti_platform.settings import CannotStart, Settings
from pisti_platform.tracing import TracingSettings
from pisti_wiring.run.one_process import EmbeddedRuntime, OutsideSettings
from pisti_wiring.services import SERVICES, app_of


def bad_values(*, in_cluster: bool) -> list[str]:
    """A sentence for each setting whose value is not allowed, whichever service reads it."""
    for service in SERVICES:
        app_of(service)
    faults: list[str] = []
    kinds: set[type[Settings]] = {TracingSettings, *_kinds_of(Settings)}
    for kind in kinds:
        if in_cluster or kind is not KafkaSettings:
            with _noting(faults):
                settings.load(kind)
    return sorted(set(faults))


async def refusals_to_start(*, in_cluster: bool) -> list[str]:
    """Starts every service on an empty folder and on spare loopback ports, and stops it again.

    So it reads every file that a setting names, and knows no rule that a real start lacks.
    """
    places: dict[str, object] = {"host": "127.0.0.1", "port": 0, "ops_port": None}
    has_callers = not in_cluster and settings.load(OutsideSettings).grpc_port is not None
    places["grpc_port"] = 0 if has_callers else None
    with TemporaryDirectory(prefix="pisti-doctor-") as folder:
        runtime = _Rehearsal(Path(folder), places)
        try:
            with _noting(runtime.faults):
                await runtime.start(SERVICES)
        finally:
            await runtime.stop()
    return list(dict.fromkeys(runtime.faults))


class _Rehearsal(EmbeddedRuntime):
    """It goes on past a service that refuses, so that one run finds the others' faults too."""

    def __init__(self, data: Path, overrides: dict[str, object]) -> None:
        super().__init__(data, overrides)
        self.faults: list[str] = []

    async def _start_service(self, service: str) -> None:
        with _noting(self.faults):
            await super()._start_service(service)


def _kinds_of(parent: type[Settings]) -> Iterator[type[Settings]]:
    for kind in parent.__subclasses__():
        yield kind
        yield from _kinds_of(kind)


@contextmanager
def _noting(faults: list[str]) -> Iterator[None]:
    try:
        yield
    except CannotStart as refusal:
        faults.extend(str(refusal).replace("; PISTI_", "\0PISTI_").split("\0"))
