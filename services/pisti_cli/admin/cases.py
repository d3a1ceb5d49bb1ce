"""`pisti admin`: disputes, cases and their remedies."""

from pathlib import Path
from typing import Annotated

import typer

from pisti_cli.admin.output import (
    AsJson,
    Cursor,
    Json,
    Player,
    name_of,
    say,
    show,
    show_page,
    warn_of_missing_names,
    when,
)
from pisti_cli.admin.session import call, download, given_id_or_lookup, segment

app = typer.Typer()

Table = Annotated[str, typer.Argument(help="A table id.")]


@app.command()
def disputes(
    answered: Annotated[bool, typer.Option("--answered", help="Not the open ones.")] = False,
    cursor: Cursor = None,
    as_json: AsJson = False,
) -> None:
    """The queue of disputes, oldest first."""
    page = call("GET", "disputes", status="answered" if answered else "open", cursor=cursor)
    show_page(page, "disputes", as_json, _dispute)
    warn_of_missing_names(one["player"] for one in page["disputes"])


@app.command()
def answer(
    dispute: Annotated[str, typer.Argument(help="Its number.")],
    text: Annotated[str, typer.Argument(help="The player reads this.")],
    replace: Annotated[bool, typer.Option("--replace", help="Replace an earlier answer.")] = False,
) -> None:
    """Answer a dispute."""
    path = f"disputes/{segment(dispute.removeprefix('#'))}/answer"
    say(*_dispute(call("POST", path, answer=text, replace=replace)))


@app.command()
def find(
    query: Annotated[str, typer.Argument(help="A player's name or id, or a table id.")],
    cursor: Cursor = None,
    as_json: AsJson = False,
) -> None:
    """Find matches, newest first."""
    page = call("GET", "matches", query=query, cursor=cursor)
    show_page(page, "matches", as_json, _match)
    warn_of_missing_names(seat for match in page["matches"] for seat in match["seats"])


@app.command()
def case(
    table: Table,
    brief: Annotated[bool, typer.Option("--brief", help="Leave out the timeline.")] = False,
    as_json: AsJson = False,
) -> None:
    """A match's timeline of plays, clock, connections, chat and chips, and then the findings."""

    def tell(found: Json) -> None:
        for moment in () if brief else found["timeline"]:
            position = moment["event"]["position"] if moment["event"] else ""
            say(when(moment["at_ms"], "%H:%M:%S"), f"{position:>4}", moment["text"])
        say()
        say(*_match(found["match"]))
        for one in found["disputes"]:
            say(*_dispute(one))
        say()
        # Last, as a terminal shows the end: what is sound, then notes, then faults.
        for verdict in ("ok", "note", "unchecked", "fault"):
            for finding in found["findings"]:
                if finding["verdict"] == verdict:
                    place = finding["position"] and f"[entry {finding['position']}]"
                    say(f"{verdict.upper():9}", finding["text"], place)

    show(call("GET", f"matches/{segment(table)}"), as_json, tell)


@app.command()
def view(
    table: Table,
    position: Annotated[int, typer.Argument(help="An entry's number in the timeline.")],
    seat: Annotated[int, typer.Option(help="From 0.")] = 0,
    as_json: AsJson = False,
) -> None:
    """The table as one seat saw it after an entry of the log."""
    state = call("GET", f"matches/{segment(table)}/view", position=position, seat=seat)
    show(state, as_json, _tell_state)


@app.command()
def export(
    table: Table,
    output: Annotated[Path | None, typer.Option("--output", "-o", help="A file, or -.")] = None,
) -> None:
    """Save a case as one file, which `pisti replay` checks offline."""
    table_id = segment(table)
    download(f"matches/{table_id}/export", output or Path(f"pisti-case-{table_id}.json"))


@app.command()
def refund(
    table: Table,
    player: Player,
    amount: Annotated[int | None, typer.Option(help="By default the stake.")] = None,
) -> None:
    """Pay one player chips for a match, once. The result stands."""
    path = f"matches/{segment(table)}/refunds"
    done = call("POST", path, account_id=given_id_or_lookup(player), amount=amount)
    state = "paid" if done["paid"] else "to be paid when the wallet is back"
    deed = "Already refunded" if done["repeated"] else "Refunded"
    say(f"{deed} by {done['staff']}: {done['amount']:,} chips, {state}.")


@app.command()
def void(
    table: Table,
    reason: Annotated[str, typer.Option(help="For the trail. Players do not see it.")],
    despite_refunds: Annotated[
        bool, typer.Option("--despite-refunds", help="Even if a player was refunded.")
    ] = False,
) -> None:
    """Void a match: every stake goes back, and it leaves the standings. It cannot be undone."""
    path = f"matches/{segment(table)}/void"
    done = call("POST", path, reason=reason, despite_refunds=despite_refunds)
    say(f"Voided by {done['staff']} at {when(done['at_ms'])}: {done['reason']}")


def _dispute(one: Json) -> tuple[object, ...]:
    dispute = one["dispute"]
    reply = dispute["answer"] and f"{one['answered_by']}: “{dispute['answer']}”"
    heading = (f"#{dispute['dispute_id']}", when(dispute["opened_at_ms"]), dispute["table_id"])
    return *heading, f"{name_of(one['player'])}: “{dispute['text']}”", reply


def _match(match: Json) -> tuple[object, ...]:
    names = [name_of(seat) for seat in match["seats"]]
    return (
        match["table_id"],
        when(match["formed_at_ms"]),
        match["lounge"] or match["mode"],
        match["rules"],
        f"{' & '.join(names[::2])} v {' & '.join(names[1::2])}",
        match["status"],
        match["outcome"] and "–".join(map(str, match["outcome"]["totals"])),
    )


def _tell_state(state: Json) -> None:
    turn = None if state["turn"] is None else f"seat {state['turn']} to play"
    say(state["status"], f"hand {state['hand_number']}", "–".join(map(str, state["totals"])), turn)
    if "hand" in state:
        say(f"Seat {state['seat']} holds:", " ".join(state["hand"]) or "nothing")
        say("Pile:", " ".join(["??"] * state["pile_face_down"] + state["pile"]) or "empty")
        say("Cards taken, by seat:", *(taken["cards"] for taken in state["captures"]))
        for made in state["pistis"]:
            say(f"Pişti by seat {made['seat']}:", made["card"], f"{made['points']} points")
