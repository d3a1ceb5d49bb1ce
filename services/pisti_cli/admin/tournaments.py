"""`pisti admin tournaments`."""

import json
from hashlib import sha256
from typing import Annotated

import typer

from pisti_cli.admin import session
from pisti_cli.admin.output import (
    WHEN,
    AsJson,
    Cursor,
    Json,
    instant_ms,
    say,
    show,
    show_page,
    when,
)
from pisti_cli.admin.session import REFUSED, call, fail, segment
from pisti_cli.command_group import group

app = group("Create, list and cancel tournaments, and invite players to them.")


@app.command()
def create(
    kind: Annotated[str, typer.Option("--format", help="points, knockout or round_robin.")],
    starts: Annotated[str, typer.Option(help=WHEN)],
    ends: Annotated[str | None, typer.Option(help="For points.")] = None,
    players: Annotated[int, typer.Option(help="2 for Tekli, 4 for Eşli.")] = 2,
    name: Annotated[str | None, typer.Option(help="What players see.")] = None,
    prizes: Annotated[str, typer.Option(help="Chips by place, as in 5000,2500.")] = "none",
    rules: Annotated[str | None, typer.Option(help="Not for points. Default: classic.")] = None,
    check_in: Annotated[str | None, typer.Option(help="Default: 15 minutes before.")] = None,
    min_entrants: int = 0,
    max_entrants: int = 0,
    legs: Annotated[int | None, typer.Option(help="2 if a round robin's sides meet twice.")] = None,
    days_between_nights: Annotated[
        int | None, typer.Option(help="Makes a round robin a season: 7 for a night each week.")
    ] = None,
    rounds_per_night: Annotated[int | None, typer.Option(help="For a season. Default: 1.")] = None,
    invited_only: Annotated[
        bool, typer.Option("--invited-only", help="Only invited players see it and enter.")
    ] = False,
    no_guests: Annotated[bool, typer.Option("--no-guests", help="Full accounts only.")] = False,
    among_entrants: Annotated[
        bool | None,
        typer.Option(
            "--among-entrants/--against-anybody",
            help="For points: which matches count. Default: among entrants, with either of those.",
        ),
    ] = None,
    key: Annotated[str | None, typer.Option(help="The same key again creates nothing.")] = None,
) -> None:
    """Create a tournament. The same command again gives the same one."""
    from pisti_league.cli_api import read_prizes

    try:
        amounts = read_prizes(prizes)
    except ValueError as error:
        raise typer.BadParameter(str(error), param_hint="--prizes") from None
    terms = {
        "name": name,
        "format": kind,
        "players": players,
        "starts_at_ms": instant_ms(starts, "--starts"),
        "ends_at_ms": instant_ms(ends, "--ends"),
        "rules": rules,
        "check_in_at_ms": instant_ms(check_in, "--check-in"),
        "prizes": amounts,
        "min_entrants": min_entrants,
        "max_entrants": max_entrants,
    }
    newer = {
        "legs": legs,
        "days_between_nights": days_between_nights,
        "rounds_per_night": rounds_per_night,
        "invited_only": invited_only or None,
        "no_guests": no_guests or None,
        "among_entrants": among_entrants,
    }
    # Only those that are given, so that a command of an earlier release keeps its key.
    terms |= {field: value for field, value in newer.items() if value is not None}
    key = key or f"terms/{sha256(json.dumps(terms).encode()).hexdigest()}"
    created = call("POST", "tournaments", key=key, **terms)
    say(*_tournament(created))
    if created["status"] == "cancelled":
        fail("that one was cancelled; give a new --key to hold it again", REFUSED)


@app.command()
def cancel(tournament_id: str) -> None:
    """Cancel a tournament that has not finished. No prize is paid."""
    say(*_tournament(call("POST", f"tournaments/{segment(tournament_id)}/cancellation")))


@app.command("list")
def list_all(
    past: Annotated[bool, typer.Option("--past", help="Those that are over.")] = False,
    cursor: Cursor = None,
    as_json: AsJson = False,
) -> None:
    """List the tournaments that are coming up or running."""
    page = call("GET", "tournaments", show="past" if past else "open", cursor=cursor)
    show_page(page, "tournaments", as_json, _tournament)


@app.command()
def invite(tournament_id: str, names: list[str]) -> None:
    """Invite players by name. If one name is nobody's, nobody is invited."""
    usernames = [one for typed in names for one in typed.replace(",", " ").split()]
    _tell_invitees(call("POST", _invitations(tournament_id), usernames=usernames))


@app.command()
def invitees(tournament_id: str, as_json: AsJson = False) -> None:
    """List who is invited, and how each has answered."""
    show(call("GET", _invitations(tournament_id)), as_json, _tell_invitees)


@app.command()
def uninvite(
    tournament_id: str,
    invitation_id: Annotated[str, typer.Argument(help="As `invitees` prints it.")],
) -> None:
    """Take an invitation back, and the player's entry with it."""
    _tell_invitees(call("DELETE", f"{_invitations(tournament_id)}/{segment(invitation_id)}"))


@app.command()
def link(
    tournament_id: str,
    new: Annotated[bool, typer.Option("--new", help="Replace it with another.")] = False,
    off: Annotated[bool, typer.Option("--off", help="Stop it from working.")] = False,
) -> None:
    """Print the link that invites whoever opens it. It is made if there is none."""
    path = f"tournaments/{segment(tournament_id)}"
    if new and off:
        raise typer.BadParameter("give this or --new", param_hint="--off")
    if off:
        call("DELETE", f"{path}/link")
        say("The link is off.")
        return
    code = None if new else call("GET", _invitations(tournament_id))["link_code"]
    code = code or call("POST", f"{path}/link")["link_code"]
    say(f"{session.current().url}/{path}/join/{code}")


def _invitations(tournament_id: str) -> str:
    return f"tournaments/{segment(tournament_id)}/invitations"


def _tell_invitees(listed: Json) -> None:
    for one in listed["invitees"]:
        say(one["invitation_id"], f"{one['status']:10}", one["name"])
    if not listed["invitees"]:
        say("Nobody is invited.")


def _tournament(tournament: Json) -> tuple[object, ...]:
    terms = tournament["terms"]
    return (
        tournament["tournament_id"],
        when(terms["starts_at_ms"]),
        f"{terms['format']:11}",
        terms["players"],
        f"{tournament['status']:9}",
        f"{tournament['entrants']} entered",
        terms["name"],
        "(invited only)" if terms.get("invited_only") else None,
        "(no guests)" if terms.get("no_guests") else None,
        f"(held by {host['name'] or 'a former player'})"
        if (host := tournament.get("host"))
        else None,
    )
