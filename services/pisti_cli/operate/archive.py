"""`pisti archive`."""

from pathlib import Path
from typing import Annotated

import typer

from pisti_cli.command_group import group
from pisti_cli.operate.audit import DataOption, chosen_data
from pisti_cli.operate.storage import on_stored_data

app = group("Move old events and logs to the archive, check or mend it, or bring them back.")


@app.command()
def status(data: DataOption = None) -> None:
    """Count what is in the archive. It asks only the databases."""
    lines = on_stored_data(_status(chosen_data(data)))
    print(*lines or ["Nothing is archived."], sep="\n")


@app.command()
def move(
    data: DataOption = None,
    older_than: Annotated[
        float | None,
        typer.Option(metavar="DAYS", help="Default: PISTI_ARCHIVE_AFTER_DAYS."),
    ] = None,
) -> None:
    """Move all that is old enough at once, as the server does little by little. It may be up.

    Exits with 1 if damaged rows had to stay.
    """
    if older_than is not None and not 0 <= older_than <= 36_500:
        raise typer.BadParameter("give from 0 to 36500 days", param_hint="--older-than")
    raise typer.Exit(1 if on_stored_data(_move(chosen_data(data), older_than)) else 0)


@app.command()
def verify(data: DataOption = None) -> None:
    """Read every piece, and compare it with its digest. Exits with 1 if one is lost or changed."""
    faults = on_stored_data(_verify(chosen_data(data)))
    print(f"Faults: {faults}." if faults else "The archive is whole.")
    raise typer.Exit(1 if faults else 0)


@app.command()
def mend(
    backup: Annotated[
        Path | None,
        typer.Argument(metavar="[BACKUP]", help="What `pisti backup` made before the loss."),
    ] = None,
    data: DataOption = None,
    give_up: Annotated[
        bool,
        typer.Option("--give-up", help="Let Kafka be filled without the pieces that stay lost."),
    ] = False,
) -> None:
    """Make lost or changed pieces again from a backup, and note where copied ones are.

    The server may be up. Exits with 1 if a piece stays lost.
    """
    lost = on_stored_data(_mend(chosen_data(data), backup and backup.expanduser(), give_up))
    advice = "They are given up." if give_up else "Give a backup with their rows, or --give-up."
    print(f"Still lost: {lost}. {advice}" if lost else "The archive is whole.")
    raise typer.Exit(1 if lost else 0)


@app.command()
def bring_back(data: DataOption = None) -> None:
    """Put all archived rows into the databases again. Stop the server first, or it moves them out.

    It can be interrupted and run again. It deletes nothing from the archive.
    """
    rows = on_stored_data(_bring_back(chosen_data(data)))
    print(f"Rows brought back: {rows:,}. The databases do not need the archive.")


def _so_many(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'' if count == 1 else 's'}"


async def _status(data: Path | None) -> list[str]:
    from rich.filesize import decimal

    from pisti_platform.archive import index
    from pisti_wiring.installation.databases import open_installation

    lines = []
    async with open_installation(data) as databases:
        for service, database in databases.items():
            for kind, (pieces, rows, size) in (await index.totals(database)).items():
                amount = f"{_so_many(rows, 'row')} in {_so_many(pieces, 'piece')}"
                lines.append(f"{service} {kind}: {amount}, {decimal(size)}")
    return lines


async def _move(data: Path | None, days: float | None) -> int:
    from pisti_platform import settings
    from pisti_platform.archive.moving import Age, Stuck, move_out
    from pisti_platform.archive.settings import ArchiveSettings
    from pisti_platform.calendar import DAY_MS
    from pisti_platform.clock import SystemClock
    from pisti_wiring.archiving import shelves_of
    from pisti_wiring.installation.databases import open_installation

    configured = settings.load(ArchiveSettings)
    if not configured.archive_url:
        raise settings.CannotStart("PISTI_ARCHIVE_URL: set it to a folder, or s3://BUCKET/PREFIX")
    age_ms = round((configured.archive_after_days if days is None else days) * DAY_MS)
    before_ms = SystemClock().now_ms() - age_ms
    stuck = 0
    async with open_installation(data) as databases:
        for service, database in databases.items():
            rows = 0
            async for moved in move_out(database, shelves_of(service), Age(before_ms, before_ms)):
                if isinstance(moved, Stuck):
                    print(f"{moved.reason}, so it stays. Run `pisti audit`.")
                    stuck += 1
                else:
                    rows += moved.rows
            print(f"{service}: {_so_many(rows, 'row')} moved", flush=True)
    return stuck


async def _verify(data: Path | None) -> int:
    from pisti_platform.archive import checks
    from pisti_wiring.installation.databases import open_installation

    faults = 0
    async with open_installation(data) as databases:
        for service, database in databases.items():
            async for fault in checks.faults(database, is_full=True):
                print(f"{service}: {fault}", flush=True)
                faults += 1
    return faults


async def _mend(data: Path | None, backup: Path | None, give_up: bool) -> int:
    from pisti_wiring.installation import archive_mending

    lost = 0
    async for piece, is_whole in archive_mending.mend(data, backup, give_up=give_up):
        print(f"{'Mended' if is_whole else 'Lost'}: {piece.name}", flush=True)
        lost += not is_whole
    return lost


async def _bring_back(data: Path | None) -> int:
    from pisti_platform.archive import moving
    from pisti_wiring.archiving import shelves_of
    from pisti_wiring.installation.databases import open_installation

    rows = 0
    async with open_installation(data) as databases:
        for service, database in databases.items():
            async for piece in moving.bring_back(database, shelves_of(service)):
                rows += piece.rows
    return rows
