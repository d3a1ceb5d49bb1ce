"""`pisti keys`."""

from pathlib import Path
from typing import Annotated

import typer

from pisti_cli.serve.commands import operator_errors


def keys(
    folder: Annotated[Path, typer.Argument(metavar="FOLDER", help="Made if it is not there.")],
    add: Annotated[
        str | None, typer.Option(metavar="NAME", help="An outside caller, such as a store.")
    ] = None,
    may: Annotated[
        list[str] | None,
        typer.Option(metavar="CALL", help="What it may call, as WalletService/Grant. Repeatable."),
    ] = None,
) -> None:
    """Make the keys with which services call each other. Keys that exist are kept."""
    from pisti_platform.settings import CannotStart
    from pisti_wiring.caller_keys import CALLERS, ensure_outside_key, ensure_service_keys

    if bool(add) != bool(may):
        raise typer.BadParameter("--add and --may go together")
    folder = folder.expanduser()
    with operator_errors():
        try:
            if add and may:
                ensure_outside_key(folder, add.strip().lower(), [call.strip() for call in may])
            ensure_service_keys(folder)
        except OSError as error:
            raise CannotStart(f"cannot write to {folder}: {error.strerror}") from None
    print(
        f"Give each caller its own NAME.key from {folder} as PISTI_CALLER_KEY_FILE, "
        f"and every service {folder / CALLERS} as PISTI_CALLERS_FILE."
    )
