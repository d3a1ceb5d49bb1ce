"""`pisti rebuild`.

A service's module `rebuild` has `PROJECTIONS`: by name, a coroutine function that is given an
`Inspection` and a callback for (done, total). Each is safe to run while the service does.
"""

from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import typer

from pisti_cli.operate.audit import DataOption, chosen_data
from pisti_cli.serve.commands import operator_errors
from pisti_wiring.services import SERVICES, offered_by


class Projection(NamedTuple):
    service: str
    name: str
    remake: Any

    def __str__(self) -> str:
        return f"{self.service}.{self.name}"


def rebuild(
    names: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[PROJECTION]...",
            help="As `wallet.balances`, `balances`, or `wallet` for all of its own. Default: all.",
        ),
    ] = None,
    data: DataOption = None,
    list_only: Annotated[bool, typer.Option("--list", help="Name them, and do nothing.")] = False,
) -> None:
    """Remake projections from the logs, which are never changed. The server may be up.

    Exits with 0 if all were remade, 1 if one failed, and 2 if there is nothing to read.
    """
    import asyncio

    chosen = _choose(names or [])
    if list_only:
        print(*chosen, sep="\n")
        return
    with operator_errors():
        failures = asyncio.run(_remake(chosen, chosen_data(data)))
    raise typer.Exit(1 if failures else 0)


def _choose(names: Iterable[str]) -> list[Projection]:
    known = [
        Projection(service, name, remake)
        for service in SERVICES
        if (own := offered_by(service, "rebuild"))
        for name, remake in own.PROJECTIONS.items()
    ]
    chosen: list[Projection] = []
    for name in names:
        word = _tidy(name)
        matches = [one for one in known if word in map(_tidy, (one.service, one.name, str(one)))]
        if not matches:
            choices = ", ".join(map(str, known))
            raise typer.BadParameter(f"{name!r} is none of {choices}", param_hint="PROJECTION")
        chosen += matches
    return [one for one in known if one in chosen or not chosen]


def _tidy(name: str) -> str:
    return name.strip().lower().replace("-", "_")


async def _remake(projections: Iterable[Projection], data: Path | None) -> int:
    from google.protobuf.message import DecodeError
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress, TaskID
    from sqlalchemy.exc import DatabaseError

    from pisti_platform.inspection import Inspection
    from pisti_platform.refusals import Refusal
    from pisti_platform.settings import CannotStart
    from pisti_wiring.installation.databases import open_installation

    def show(task: TaskID, done: int, total: int) -> None:
        bars.update(task, completed=done, total=total)

    failures = 0
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    async with open_installation(data) as databases:
        for projection in projections:
            inspection = Inspection(databases[projection.service], databases)
            try:
                with Progress(*columns, console=Console(stderr=True)) as bars:
                    task = bars.add_task(str(projection), total=None)
                    await projection.remake(inspection, partial(show, task))
            except (CannotStart, DatabaseError, DecodeError, Refusal) as error:
                failures += 1
                typer.echo(f"error: {projection}: {getattr(error, 'orig', error)}", err=True)
            else:
                print(f"{projection}: rebuilt", flush=True)
    return failures
