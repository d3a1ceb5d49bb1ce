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


def audit(data: DataOption = None) -> None:
    """Check the logs and all that is derived from them against each other.

    Exits with 0 if all agree, 1 if not, and 2 if there is nothing to read. The server may be up.
    """
    import asyncio

    with operator_errors():
        faults = asyncio.run(_report(chosen_data(data)))
    print(f"Faults: {faults}." if faults else "All agree.")
    raise typer.Exit(1 if faults else 0)


async def _report(data: Path | None) -> int:
    from pisti_wiring.audit import faults_of
    from pisti_wiring.installation.databases import find_mismatches, open_installation
    from pisti_wiring.installation.mismatches import ADVICE, NotWhole

    if mismatches := await find_mismatches(data):
        if any(one.is_absent or one.is_unreadable for one in mismatches):
            raise NotWhole(mismatches)
        # No further: opening the databases could change what is left of them.
        print(*(f"{one.part}: {one.text}" for one in mismatches), ADVICE, sep="\n")
        return len(mismatches)
    total = 0
    async with open_installation(data) as databases:
        for service in databases:
            faults = [fault async for fault in faults_of(service, databases)]
            for line in faults or ["ok"]:
                print(f"{service}: {line}", flush=True)
            total += len(faults)
    return total
