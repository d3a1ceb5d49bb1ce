"""`pisti audit`."""

import os
from pathlib import Path
from typing import Annotated

import typer

from pisti_cli.serve.commands import DEFAULT_DATA, operator_errors

DATA_HELP = f"The folder of `pisti up`. Default: PISTI_DATABASE_URL if set, else {DEFAULT_DATA}."
DataOption = Annotated[Path | None, typer.Option(envvar="PISTI_DATA", help=DATA_HELP)]


def chosen_data(data: Path | None) -> Path | None:
    """None stands for the cluster's database."""
    if data:
        return data.expanduser()
    return None if os.environ.get("PISTI_DATABASE_URL") else DEFAULT_DATA


def audit(
    data: DataOption = None,
    full: Annotated[
        bool, typer.Option("--full", help="Replay everything, the archive included.")
    ] = False,
    checkpoint: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            dir_okay=False,
            help="Where the checkpoint is kept. Default: in the data folder, or for a cluster in "
            "$XDG_STATE_HOME/pisti.",
        ),
    ] = None,
) -> None:
    """Check the logs and all that is derived from them against each other.

    It goes on from its last checkpoint, and checks again whatever has changed before that. Exits
    with 0 if all agree, 1 if not, and 2 if there is nothing to read. The server may be up.
    """
    import asyncio
    import sqlite3

    from pisti_platform.auditing.checkpoint import may_replace
    from pisti_platform.settings import CannotStart

    file = checkpoint and checkpoint.expanduser()
    with operator_errors():
        if file and not may_replace(file):
            raise CannotStart(f"{file} is no checkpoint of an audit; name another file")
        try:
            faults = asyncio.run(_report(chosen_data(data), file, is_full=full))
        except sqlite3.OperationalError as error:
            raise CannotStart(
                f"the audit cannot use its temporary files: {error}; "
                "set TMPDIR to a folder with room"
            ) from None
    print(f"Faults: {faults}." if faults else "All agree.")
    raise typer.Exit(1 if faults else 0)


async def _report(data: Path | None, file: Path | None, *, is_full: bool) -> int:
    import sqlite3
    from contextlib import closing

    from pisti_wiring.audit import faults_of
    from pisti_wiring.audit_run import AuditRun, checkpoint_of
    from pisti_wiring.installation.databases import find_mismatches, open_installation
    from pisti_wiring.installation.mismatches import ADVICE, NotWhole

    if mismatches := await find_mismatches(data):
        if any(one.is_absent or one.is_unreadable for one in mismatches):
            raise NotWhole(mismatches)
        # No further: opening the databases could change what is left of them.
        print(*(f"{one.part}: {one.text}" for one in mismatches), ADVICE, sep="\n")
        return len(mismatches)
    total, file = 0, file or checkpoint_of(data)
    async with open_installation(data) as databases:
        with closing(await AuditRun.begin(databases, file, is_full=is_full)) as run:
            for service in databases:
                before = total
                async for fault in faults_of(service, databases, run.workspace):
                    total += 1
                    print(f"{service}: {fault}", flush=True)
                if total == before:
                    print(f"{service}: ok", flush=True)
            print(run.summary())
            try:
                run.finish()
            except (OSError, sqlite3.Error) as error:  # The verdict stands without it.
                reason = getattr(error, "strerror", None) or error
                typer.echo(f"warning: the checkpoint {file} was not written: {reason}", err=True)
    return total
