"""`pisti admin reverse`."""

from typing import Annotated

import typer

from pisti_cli.admin.output import AsJson, Json, Player, say, show
from pisti_cli.admin.session import call, given_id_or_lookup

app = typer.Typer()


@app.command()
def reverse(
    player: Player,
    line: Annotated[
        int | None, typer.Option(help="The grant's number in `pisti admin statement`.")
    ] = None,
    key: Annotated[
        str | None, typer.Option(help="In place of --line: the key of `pisti admin grant`.")
    ] = None,
    note: Annotated[str, typer.Option(help="The player is shown this.")] = "",
    as_json: AsJson = False,
) -> None:
    """Take a grant back, as for a chargeback. The balance never goes below zero."""
    if (line is None) == (key is None):
        raise typer.BadParameter("give either --line or --key")
    path = f"players/{given_id_or_lookup(player)}/reversals"
    show(call("POST", path, line=line, key=key, note=note), as_json, _tell)


def _tell(reversal: Json) -> None:
    opening = "It was already reversed. That took" if reversal["repeated"] else "Took"
    say(f"{opening} back {reversal['taken']:,} of {reversal['granted']:,} chips.")
    if reversal["written_off"]:
        say(f"The other {reversal['written_off']:,} were spent or staked, and are written off.")
