"""`pisti admin support`: what players have written to support."""

from typing import Annotated

import typer

from pisti_cli.admin.output import (
    AsJson,
    Cursor,
    Json,
    name_of,
    say,
    show,
    show_page,
    warn_of_missing_names,
    when,
)
from pisti_cli.admin.session import call, given_id_or_lookup, segment
from pisti_cli.command_group import group

app = group("Read and answer what players have written to support.")


@app.command("list")
def list_requests(
    answered: Annotated[bool, typer.Option("--answered", help="Not the open ones.")] = False,
    player: Annotated[str | None, typer.Option(help="All of this name's or account id's.")] = None,
    cursor: Cursor = None,
    as_json: AsJson = False,
) -> None:
    """The requests that wait for an answer, oldest first."""
    page = call(
        "GET",
        "support-requests",
        status="answered" if answered else "all" if player else "open",
        account_id=given_id_or_lookup(player) if player else None,
        cursor=cursor,
    )
    show_page(page, "requests", as_json, _cells)
    warn_of_missing_names(one["player"] for one in page["requests"])


@app.command()
def answer(
    request: Annotated[str, typer.Argument(help="Its number.")],
    text: Annotated[str, typer.Argument(help="The player reads this.")],
    replace: Annotated[bool, typer.Option("--replace", help="Replace an earlier answer.")] = False,
    as_json: AsJson = False,
) -> None:
    """Answer a request."""
    path = f"support-requests/{segment(request.strip().removeprefix('#'))}/answer"
    show(call("POST", path, answer=text, replace=replace), as_json, lambda one: say(*_cells(one)))


def _cells(entry: Json) -> tuple[object, ...]:
    request = entry["request"]
    answered = request["answer"] and f"{entry['answered_by']} answered: {request['answer']}"
    opened = f"#{request['request_id']}", when(request["opened_at_ms"])
    return *opened, name_of(entry["player"]), request["text"], answered
