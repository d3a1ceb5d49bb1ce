"""`pisti dead-letters`."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pisti_cli.command_group import group
from pisti_cli.operate.audit import DataOption, chosen_data
from pisti_cli.operate.storage import on_stored_data

if TYPE_CHECKING:
    from pisti_platform.storage.database import Transaction
    from pisti_platform.storage.dead_letters import Letter

    Change = Callable[[Transaction, Letter], object]

app = group("List and resend the events that a service gave up on. The server may be up.")
Names = Annotated[
    list[str], typer.Argument(metavar="NAME...", help="As listed; a prefix of names; or `all`.")
]


@app.command("list")
def list_letters(data: DataOption = None) -> None:
    """Show each with its time, its type and why it failed."""
    letters = on_stored_data(_visit(data, ["all"]))
    print("\n".join(map(_described, letters)) or "There are no dead letters.")


@app.command()
def resend(names: Names, data: DataOption = None) -> None:
    """Have their consumers try them again, within five seconds of running."""
    from pisti_platform.storage.dead_letters import mark

    print(f"Marked to be tried again: {len(on_stored_data(_visit(data, names, mark)))}.")


@app.command()
def discard(names: Names, data: DataOption = None) -> None:
    """Drop records that are no events of ours. An event cannot be dropped."""
    from pisti_platform.storage.dead_letters import remove

    dropped = on_stored_data(_visit(data, names, remove, readable=False))
    print(f"Dropped: {len(dropped)}.")


def _name(letter: "Letter") -> str:
    return f"{letter.reader}/{letter.id}"


def _is_named(letter: "Letter", name: str) -> bool:
    name = name.strip().strip("/").lower()
    return name == "all" or f"{_name(letter)}/".startswith(f"{name}/")


def _described(letter: "Letter") -> str:
    from datetime import UTC, datetime

    from pisti_contracts.platform_pb2 import Envelope

    when = datetime.fromtimestamp(letter.at_ms // 1000, UTC).isoformat()
    kind = Envelope.FromString(letter.record).type if letter.is_event else "-"
    marked = "  (to be tried again)" if letter.resend else ""
    return f"{_name(letter)}  {when}  {kind!r}  {letter.error}{marked}"


async def _visit(
    data: Path | None, names: list[str], change: "Change | None" = None, *, readable: bool = True
) -> list["Letter"]:
    from pisti_platform.settings import CannotStart
    from pisti_platform.storage.dead_letters import read_all
    from pisti_wiring.installation.databases import open_installation

    async with open_installation(chosen_data(data)) as databases:
        found = [
            (database, letter)
            for database in databases.values()
            for letter in await database.read(read_all)
            if any(_is_named(letter, name) for name in names)
            and (change is None or letter.is_event == readable)
        ]
        if change:
            for name in names:
                if not any(_is_named(letter, name) for _, letter in found):
                    kind = "dead-lettered event" if readable else "unreadable record"
                    raise CannotStart(f"{name!r} names no {kind}; see `pisti dead-letters list`")
            for database, letter in found:
                await database.write(change, letter)
    return [letter for _, letter in found]
