"""`pisti admin reviews` and `pisti admin flags`."""

import json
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

reviews = group("Reported and flagged chat.")
flags = group("Suspicions of cheating.")

Note = Annotated[str, typer.Option(help="Kept with the flag.")]


@reviews.command("list")
def list_reviews(
    decided: Annotated[bool, typer.Option("--decided", help="Not the open ones.")] = False,
    player: Annotated[
        str | None, typer.Option(help="A name or an id: all about this player, newest first.")
    ] = None,
    cursor: Cursor = None,
    as_json: AsJson = False,
) -> None:
    """The queue, oldest first."""
    if player:
        page = call("GET", f"players/{given_id_or_lookup(player)}/reviews", cursor=cursor)
    else:
        page = call("GET", "reviews", status="decided" if decided else "open", cursor=cursor)
    show_page(page, "reviews", as_json, _review)
    warn_of_missing_names(page["reviews"])


@reviews.command()
def uphold(review: str) -> None:
    """Count it as an offence."""
    silence = _decide("reviews", review, decision="upheld")["silence"]
    say("Upheld.", silence and f"The player is silenced until {when(silence['until_ms'])}.")


@reviews.command("dismiss")
def dismiss_review(review: str) -> None:
    """Close it, with no offence."""
    _decide("reviews", review, decision="dismissed")
    say("Dismissed.")


@flags.command("list")
def list_flags(
    status: Annotated[str, typer.Option(help="open, dismissed or confirmed.")] = "open",
    kind: str | None = None,
    player: Annotated[str | None, typer.Option(help="A name, or an account id.")] = None,
    cursor: Cursor = None,
    as_json: AsJson = False,
) -> None:
    """Flags, without their evidence."""
    account_id = player and given_id_or_lookup(player)
    page = call("GET", "flags", status=status, kind=kind, account_id=account_id, cursor=cursor)
    show_page(page, "flags", as_json, _flag)
    warn_of_missing_names(one for flag in page["flags"] for one in flag["accounts"])


@flags.command("show")
def show_flag(flag: str, as_json: AsJson = False) -> None:
    """One flag, with its evidence."""

    def tell(found: Json) -> None:
        say(*_flag(found))
        for line in json.dumps(found["evidence"], indent=2, ensure_ascii=False).split("\n"):
            say(line)

    show(call("GET", f"flags/{segment(flag.removeprefix('#'))}"), as_json, tell)


@flags.command()
def confirm(flag: str, note: Note = "") -> None:
    """Agree with a flag. Bans and voids are separate commands."""
    say(*_flag(_decide("flags", flag, decision="confirmed", note=note)))


@flags.command("dismiss")
def dismiss_flag(flag: str, note: Note = "") -> None:
    """Close a flag as unfounded."""
    say(*_flag(_decide("flags", flag, decision="dismissed", note=note)))


def _decide(queue: str, number: str, **fields: object) -> Json:
    return call("POST", f"{queue}/{segment(number.removeprefix('#'))}/decision", **fields)


def _review(review: Json) -> tuple[object, ...]:
    message, reporter = review["message"], review["reporter_name"] or review["reporter_account_id"]
    return (
        f"#{review['review_id']}",
        when(review["at_ms"]),
        review["table_id"],
        name_of(review),
        review["reason"],
        message and f"“{message['text'] or message['phrase']}”",
        reporter and f"reported by {reporter}",
        review["note"] and f"“{review['note']}”",
        review["decision"] and f"{review['decision']} by {review['decided_by']}",
    )


def _flag(flag: Json) -> tuple[object, ...]:
    status = f"{flag['status']} by {flag['decided_by']}" if flag["decided_by"] else flag["status"]
    suspects = ", ".join(map(name_of, flag["accounts"]))
    heading = (f"#{flag['flag_id']}", when(flag["raised_at_ms"]), flag["kind"])
    return *heading, suspects, status, flag["note"]
