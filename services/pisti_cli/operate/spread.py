"""`pisti spread-logs`."""

from typing import Annotated

import typer

from pisti_cli.operate.storage import on_stored_data


def spread_logs(
    over: Annotated[
        str | None,
        typer.Option(
            metavar="NUMBERS",
            help="The databases to use, as in 1,2. 0 is the main one, and 1 is the first in "
            "PISTI_TABLE_DATABASE_URLS. Default: all.",
        ),
    ] = None,
) -> None:
    """Share a cluster's table logs out over its PostgreSQL servers. Stop the table service first.

    If it is interrupted, nothing is lost: run it again.
    """
    words = over.replace(",", " ").split() if over is not None else None
    if words is not None and not (words and all(word.isdecimal() for word in words)):
        raise typer.BadParameter("give numbers, as in 0,1", param_hint="--over")
    on_stored_data(_spread([int(word) for word in words] if words else None))


async def _spread(over: list[int] | None) -> None:
    from pisti_wiring.spread.moving import spread

    async for line in spread(over):
        print(line, flush=True)
