"""`pisti admin players`: the list of accounts."""

from typing import Annotated

import typer

from pisti_cli.admin.output import AsJson, Cursor, Json, say, show_page, when
from pisti_cli.admin.session import call

app = typer.Typer()


@app.command("players")
def list_players(
    part: Annotated[str | None, typer.Argument(help="A part of a name.")] = None,
    group: Annotated[str | None, typer.Option(help="full, guests, vip or banned.")] = None,
    limit: Annotated[int | None, typer.Option(help="50 a page, and at most 200.")] = None,
    cursor: Cursor = None,
    as_json: AsJson = False,
) -> None:
    """The players' accounts, newest first."""
    page = call("GET", "accounts", query=part, group=group, limit=limit, cursor=cursor)
    show_page(page, "players", as_json, _cells)
    if page["total"] and not as_json:
        say(f"{page['total']:,} in all.")


def _cells(player: Json) -> tuple[object, ...]:
    return (
        player["account_id"],
        f"{player['username']:20}",
        "guest" if player["guest"] else f"level {player['level']}",
        f"since {when(player['created_at_ms'], '%Y-%m-%d')}",
        player["last_active_day"] and f"last here {player['last_active_day']}",
        "VIP" * player["vip"],
        "banned" * player["banned"],
    )
