"""`pisti admin tournaments`."""

import json
from hashlib import sha256
from typing import Annotated

import typer

from pisti_cli.admin.output import (
    WHEN,
    AsJson,
    Cursor,
    Json,
    group,
    instant_ms,
    say,
    show_page,
    when,
)
from pisti_cli.admin.session import REFUSED, call, fail, segment

app = group("Create, list and cancel tournaments.")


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
    rounds = {
        "legs": legs,
        "days_between_nights": days_between_nights,
        "rounds_per_night": rounds_per_night,
    }
    # Only those that are given, so that a command of an earlier release keeps its key.
    terms |= {field: value for field, value in rounds.items() if value is not None}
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
    )
