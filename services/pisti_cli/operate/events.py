"""`pisti events`."""

import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Final

import typer

from pisti_cli.operate.audit import DataOption, chosen_data
from pisti_cli.operate.storage import on_stored_data

if TYPE_CHECKING:
    from google.protobuf.message import Message

_POLL_SECONDS: Final = 0.25


def events(
    data: DataOption = None,
    types: Annotated[
        list[str] | None,
        typer.Option("--type", metavar="NAME", help="Only these, as in MatchSealed. Repeatable."),
    ] = None,
    follow: Annotated[bool, typer.Option("--follow", help="Go on printing new events.")] = False,
) -> None:
    """Print the published events, oldest first, one JSON object a line. The server may be up."""
    wanted = _named(types or [])
    with suppress(KeyboardInterrupt):
        on_stored_data(_print(chosen_data(data), wanted, follow=follow))


def _named(names: list[str]) -> "list[type[Message]]":
    from pisti_wiring.feed import EVENTS_BY_TYPE

    known = {
        name.lower(): event
        for full_name, event in EVENTS_BY_TYPE.items()
        for name in (full_name, event.__name__)
    }
    for name in names:
        if name.strip().lower() not in known:
            choices = ", ".join(sorted(event.__name__ for event in EVENTS_BY_TYPE.values()))
            raise typer.BadParameter(
                f"no event is named {name!r}; choose from {choices}", param_hint="--type"
            )
    return [known[name.strip().lower()] for name in names] or list(EVENTS_BY_TYPE.values())


async def _print(data: Path | None, wanted: "list[type[Message]]", *, follow: bool) -> None:
    import asyncio

    import orjson

    from pisti_platform.bus.consumer import outlast_outages
    from pisti_platform.clock import SystemClock
    from pisti_wiring.feed import Feed, event_json
    from pisti_wiring.installation.databases import open_installation
    from pisti_wiring.spread import membership

    async with open_installation(data) as databases:
        feed = Feed(databases, wanted)

        async def print_news() -> None:
            async for envelope in feed.news():
                sys.stdout.buffer.write(orjson.dumps(event_json(envelope)) + b"\n")
            sys.stdout.buffer.flush()
            await membership.require_unmoved(databases[membership.SERVICE])

        try:
            await print_news()
            while follow:
                await asyncio.sleep(_POLL_SECONDS)
                await outlast_outages(SystemClock(), print_news)
        except BrokenPipeError:
            # A reader such as `head` has had enough. The flush at exit must not fail as well.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
