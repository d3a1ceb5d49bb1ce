"""`pisti admin`: the one-time link that gets a player back into their account."""

from typing import Annotated

import typer

from pisti_cli.admin import session
from pisti_cli.admin.output import AsJson, Json, Player, say, show, when
from pisti_cli.admin.session import call

app = typer.Typer()


@app.command()
def password_reset(
    player: Player,
    withdraw: Annotated[
        bool, typer.Option("--withdraw", help="Withdraw the link that was made.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Make a one-time link that opens a player's account. Be sure of who is asking."""
    account = call("GET", "players", query=player)["account"]
    path, name = f"players/{account['account_id']}/password-reset", account["username"]

    def tell_link(link: Json) -> None:
        say(link["url"])
        say(f"Give it to {name} alone. It works once, until {when(link['expires_at_ms'])}.")

    def tell_withdrawal(answer: Json) -> None:
        say("Withdrawn." if answer["withdrawn"] else f"{name} has no link that is still good.")

    if withdraw:
        show(call("DELETE", path), as_json, tell_withdrawal)
    else:
        link = call("POST", path)
        url = link["url"] or session.current().url + link["path"]
        show(link | {"url": url}, as_json, tell_link)
