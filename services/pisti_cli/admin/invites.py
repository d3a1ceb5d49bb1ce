"""`pisti admin invites`."""

from typing import Annotated, Final

import typer

from pisti_cli.admin import session
from pisti_cli.admin.output import AsJson, Cursor, Json, say, show, show_page, when
from pisti_cli.admin.session import call, segment
from pisti_cli.command_group import group

app = group("Make, list and revoke invitations to sign up.")

_OF_NO_USE: Final = {
    "open": "anybody can sign up without one",
    "closed": "nobody can sign up, even with one",
}


@app.command()
def create(
    count: Annotated[int, typer.Option(help="How many links, each with its own code.")] = 1,
    uses: Annotated[int, typer.Option(help="How many accounts each link may make.")] = 1,
    days: Annotated[int, typer.Option(help="How long they are good.")] = 30,
    note: Annotated[str, typer.Option(help="For staff only, such as whom it is for.")] = "",
    as_json: AsJson = False,
) -> None:
    """Print new invites as links, one a line. They are not shown again."""
    made = call("POST", "invites/batches", count=count, uses=uses, days=days, note=note)
    show(made, as_json, _tell_links)
    _warn_unless_needed(made)


@app.command("list")
def list_all(
    only_open: Annotated[bool, typer.Option("--open", help="Only those still good.")] = False,
    cursor: Cursor = None,
    as_json: AsJson = False,
) -> None:
    """The invites, newest first, with who came by them."""
    page = call("GET", "invites", show="open" if only_open else "all", cursor=cursor)
    show_page(page, "invites", as_json, _invite)


@app.command()
def revoke(invite_ids: Annotated[list[str], typer.Argument(help="As `list` prints them.")]) -> None:
    """Revoke invites. Those who came by them stay."""
    for invite_id in invite_ids:
        say(*_invite(call("DELETE", f"invites/{segment(invite_id)}")))


def _tell_links(made: Json) -> None:
    for invite in made["invites"]:
        say(invite["link"] or session.current().url + invite["path"])
    if not made["invites"][0]["link"]:
        _note("PISTI_PUBLIC_URL is not set, so these begin with the address that you signed in at.")


def _warn_unless_needed(made: Json) -> None:
    if why := _OF_NO_USE.get(made["sign_up"]):
        _note(f"PISTI_SIGN_UP is {made['sign_up']}, so {why}. Set it to invite.")


def _note(sentence: str) -> None:
    """Apart from the links, which may be going to a file."""
    typer.echo(sentence, err=True)


def _invite(invite: Json) -> tuple[object, ...]:
    return (
        invite["invite_id"],
        f"…{invite['code_end']}",
        f"{invite['status']:7}",
        f"{invite['used']} of {invite['uses']} used",
        f"until {when(invite['expires_at_ms'])}",
        f"by {invite['made_by']}",
        invite["note"] and f"“{invite['note']}”",
        ", ".join(player["name"] for player in invite["players"]),
    )
