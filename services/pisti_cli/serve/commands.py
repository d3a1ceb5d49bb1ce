"""`pisti up` and `pisti serve`."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from pisti_wiring.services import SERVICES

DEFAULT_DATA = Path("pisti-data")


@contextmanager
def operator_errors() -> Iterator[None]:
    """Shows what the operator must change as one line, and exits with 2."""
    from pisti_platform.settings import CannotStart

    try:
        yield
    except CannotStart as error:
        typer.echo(f"error: {error}", err=True)
        raise typer.Exit(2) from None


def up(
    port: Annotated[
        int, typer.Option(envvar="PISTI_PORT", min=0, max=65535, help="0 picks a free one.")
    ] = 8000,
    data: Annotated[
        Path, typer.Option(envvar="PISTI_DATA", help="Where everything is stored.")
    ] = DEFAULT_DATA,
    host: Annotated[
        str, typer.Option(envvar="PISTI_HOST", help="0.0.0.0 lets other machines in.")
    ] = "127.0.0.1",
) -> None:
    """Run all services in one process, with the web client."""
    from pisti_wiring.run.one_process import EmbeddedRuntime
    from pisti_wiring.run.process import run

    with operator_errors():
        run(
            lambda: EmbeddedRuntime(data.expanduser(), {"host": host, "port": port}),
            SERVICES,
            lambda runtime: print(f"Pişti is ready at {runtime.url}", flush=True),
        )


def serve(service: Annotated[str, typer.Argument(help=f"One of: {', '.join(SERVICES)}.")]) -> None:
    """Run one service, on Kafka and PostgreSQL. Settings are PISTI_* environment variables."""
    name = service.strip().lower()
    if name not in SERVICES:
        raise typer.BadParameter(f"choose one of {', '.join(SERVICES)}", param_hint="SERVICE")

    import structlog

    from pisti_wiring.run.cluster import ClusterRuntime
    from pisti_wiring.run.process import run

    with operator_errors():
        run(
            lambda: ClusterRuntime({}),
            [name],
            lambda runtime: structlog.get_logger().info("ready", service=name, url=runtime.url),
        )
