"""The commands that copy, restore, migrate and mend what is stored."""

from collections.abc import Coroutine
from pathlib import Path
from typing import Annotated, Any, TypeVar

import typer

from pisti_cli.operate.audit import DataOption, chosen_data
from pisti_cli.serve.commands import operator_errors

T = TypeVar("T")


def backup(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The zip file to make.")],
    data: DataOption = None,
    without_archive: Annotated[
        bool,
        typer.Option("--without-archive", help="The restored data then needs the archive."),
    ] = False,
) -> None:
    """Copy all stored data, as of one moment, into a file. The server may be up."""
    from pisti_platform.storage import key_file
    from pisti_wiring.installation.backups import back_up

    folder = chosen_data(data)
    on_stored_data(back_up(folder, file.expanduser(), with_archived=not without_archive))
    print(f"Wrote {file}. It holds password hashes and the cards of running matches: keep it safe.")
    if not (folder and (folder / key_file.NAME).exists()):
        print("It holds no signing key. Keep a copy of that too, or guests lose their accounts.")


def restore(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="What `pisti backup` made.")],
    data: DataOption = None,
) -> None:
    """Put a backup into a new data folder, or into a cluster's unused database."""
    from pisti_platform.storage import key_file
    from pisti_wiring.installation import backups

    folder = chosen_data(data)
    on_stored_data(backups.restore(file.expanduser(), folder))
    if folder:
        print(f"Restored. Start it with: pisti up --data {folder}")
        if not (folder / key_file.NAME).exists():
            print("Set PISTI_SIGNING_KEY to the old key, so that players stay signed in.")
    else:
        print(
            "Restored. If Kafka has been used before, run `pisti republish-events`. Give the "
            "gateway the old signing key, so that players stay signed in."
        )


def migrate(
    services: Annotated[
        list[str] | None, typer.Argument(metavar="[SERVICE]...", help="Default: all.")
    ] = None,
    data: DataOption = None,
) -> None:
    """Bring the databases to this release's schema. A service also does so when it starts."""
    from pisti_wiring.installation.databases import migrate_installation
    from pisti_wiring.services import stored_services

    chosen = [name.strip().lower() for name in services or stored_services()]
    if set(chosen) - set(stored_services()):
        raise typer.BadParameter(
            f"choose from {', '.join(stored_services())}", param_hint="SERVICE"
        )
    folder = chosen_data(data)
    if folder and not folder.is_dir():
        raise typer.BadParameter(f"there is no folder {folder}", param_hint="--data")
    on_stored_data(migrate_installation(folder, chosen))
    print(f"Up to date: {', '.join(chosen)}.")


def accept_loss(
    data: DataOption = None,
    yes: Annotated[bool, typer.Option("--yes", help="Do it. It cannot be undone.")] = False,
) -> None:
    """Go on without a part that is lost for good, when there is no backup. Stop the server first.

    Without --yes it only says what is lost, and exits with 1 if anything is.
    """
    from pisti_wiring.installation.binding import accept_losses, losses

    folder = chosen_data(data)
    if folder and not folder.is_dir():
        raise typer.BadParameter(f"there is no folder {folder}", param_hint="--data")
    if not (lost := on_stored_data(losses(folder))):
        print("Nothing is lost.")
        return
    print(*(f"{one.text}." for one in lost), sep="\n")
    if not yes:
        print(
            "If you go on, what is missing begins empty and what is older stays so: chips, "
            "accounts or matches may be lost or repeated. Copy what is left, then add --yes."
        )
        raise typer.Exit(1)
    on_stored_data(accept_losses(folder, lost))
    topics = "" if folder else " Now run `pisti republish-events`."
    print(f"Accepted.{topics} `pisti audit` lists what no longer agrees.")


def republish_events() -> None:
    """Empty Kafka's event topics, and have the services send all their events again.

    Run it after restoring a cluster's database, or if Kafka has lost events. No effect is repeated.
    """
    from pisti_wiring.installation.republishing import republish

    events = on_stored_data(republish())
    print(f"The topics are empty. Once the services run, they send {events:,} events again.")


def on_stored_data(work: Coroutine[Any, Any, T]) -> T:
    """Runs the work. What a disk or a database refuses becomes one line, and status 2."""
    import asyncio
    import sqlite3

    import asyncpg
    from sqlalchemy.exc import DBAPIError

    from pisti_platform.archive.pieces import ArchiveFailed
    from pisti_platform.refusals import Unavailable
    from pisti_platform.settings import CannotStart

    with operator_errors():
        try:
            return asyncio.run(work)
        except ArchiveFailed as failure:
            raise CannotStart(str(failure)) from None
        except Unavailable as outage:
            cause = outage.__cause__
            raise CannotStart(f"the database failed: {getattr(cause, 'orig', cause)}") from None
        except (DBAPIError, sqlite3.Error, asyncpg.PostgresError) as error:
            raise CannotStart(f"the database refused: {getattr(error, 'orig', error)}") from None
        except OSError as error:
            raise CannotStart(f"{error.filename or 'cannot write'}: {error.strerror}") from None
