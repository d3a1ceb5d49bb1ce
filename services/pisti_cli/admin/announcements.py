"""`pisti admin`: announcements, a message to one player, and maintenance."""

import sys
from time import sleep
from typing import Annotated, Final

import typer

from pisti_cli.admin.output import (
    WHEN,
    AsJson,
    Cursor,
    Json,
    Player,
    instant_ms,
    say,
    show,
    show_page,
    when,
)
from pisti_cli.admin.session import REFUSED, account_id_of, call, fail, segment
from pisti_cli.command_group import group

app = typer.Typer()
announcements = group("List and withdraw announcements. `pisti admin announce` makes one.")
maintenance = group("Start no new match, and let those that run end.")

_POLL_SECONDS: Final = 5
# Far beyond what the server takes, so that it is the server that names the limit.
_MOST_BYTES_READ: Final = 15_000

Text = Annotated[
    str, typer.Argument(help="For both languages. With -, it is read from standard input.")
]
Turkish = Annotated[str, typer.Option("--tr", help="For those who read Turkish.")]
English = Annotated[str, typer.Option("--en", help="For those who read English.")]
Key = Annotated[str | None, typer.Option(help="Any text. The same key again sends nothing.")]
Wait = Annotated[bool, typer.Option("--wait", help="Return only when no match is running.")]


@app.command()
def announce(
    text: Text = "",
    turkish: Turkish = "",
    english: English = "",
    until: Annotated[str | None, typer.Option(help=f"{WHEN} Default: until withdrawn.")] = None,
    key: Key = None,
    as_json: AsJson = False,
) -> None:
    """Show a text to everybody, visitors too."""
    made = call("POST", "announcements", key=key, **_order(text, turkish, english, until))
    show(made, as_json, lambda record: say(*_announcement(record)))


@announcements.command("list")
def list_all(cursor: Cursor = None, as_json: AsJson = False) -> None:
    """All announcements, newest first."""
    show_page(call("GET", "announcements", cursor=cursor), "announcements", as_json, _announcement)


@announcements.command()
def withdraw(announcement_id: str) -> None:
    """Stop showing an announcement."""
    say(*_announcement(call("DELETE", f"announcements/{segment(announcement_id)}")))


@app.command()
def message(
    player: Player,
    text: Annotated[str, typer.Argument(help="With -, it is read from standard input.")],
    key: Key = None,
) -> None:
    """Write to one player. They get a notice."""
    path = f"players/{account_id_of(player)}/messages"
    say(*_message(call("POST", path, text=_read(text), key=key)))


@app.command()
def messages(player: Player, cursor: Cursor = None, as_json: AsJson = False) -> None:
    """What the staff have written to a player, and whether it was read."""
    page = call("GET", f"players/{account_id_of(player)}/messages", cursor=cursor)
    show_page(page, "messages", as_json, _message)


@maintenance.command("on")
def begin(
    text: Text = "",
    turkish: Turkish = "",
    english: English = "",
    until: Annotated[str | None, typer.Option(help=f"The expected end. {WHEN}")] = None,
    wait: Wait = False,
    as_json: AsJson = False,
) -> None:
    """Begin maintenance, or replace its text. It lasts until `off`, also across a restart."""
    _report(call("PUT", "maintenance", **_order(text, turkish, english, until)), wait, as_json)


@maintenance.command("off")
def end(as_json: AsJson = False) -> None:
    """End maintenance."""
    show(call("DELETE", "maintenance"), as_json, _tell_status)


@maintenance.command()
def status(wait: Wait = False, as_json: AsJson = False) -> None:
    """Whether maintenance is on, and how many matches are running."""
    _report(call("GET", "maintenance"), wait, as_json)


def _report(found: Json, wait: bool, as_json: bool) -> None:
    if not as_json:
        _tell_status(found)
    while wait and found["maintenance"] and found["running_matches"]:
        sleep(_POLL_SECONDS)
        before, found = found, call("GET", "maintenance")
        if not as_json and found["running_matches"] != before["running_matches"]:
            _tell_running(found)
    if as_json:
        show(found, as_json, _tell_status)
    if wait and not found["maintenance"]:
        fail("maintenance is off, so new matches can start", REFUSED)


def _order(text: str, turkish: str, english: str, until: str | None) -> Json:
    until_ms = instant_ms(until, "--until")
    return {"text": _read(text), "text_tr": turkish, "text_en": english, "until_ms": until_ms}


def _read(text: str) -> str:
    if text != "-":
        return text
    try:
        return sys.stdin.buffer.read(_MOST_BYTES_READ).decode("utf-8-sig")
    except UnicodeDecodeError:
        fail("standard input is too long, or is not UTF-8", REFUSED)


def _texts(shown: Json) -> list[str]:
    return [f"“{text}”" for text in dict.fromkeys((shown["text_tr"], shown["text_en"])) if text]


def _announcement(record: Json) -> tuple[object, ...]:
    made = record["announcement"]
    until = made["until_ms"] and f"until {when(made['until_ms'])}"
    facts = when(made["at_ms"]), f"{record['status']:9}", record["staff"], until
    return made["announcement_id"], *facts, *_texts(made)


def _message(notice: Json) -> tuple[object, ...]:
    return when(notice["at_ms"]), "read  " if notice["read"] else "unread", f"“{notice['text']}”"


def _tell_status(found: Json) -> None:
    if on := found["maintenance"]:
        until = on["until_ms"] and f"Expected to end {when(on['until_ms'])}."
        say(f"Maintenance is on since {when(on['since_ms'])}.", until, *_texts(on))
    else:
        say("Maintenance is off.")
    _tell_running(found)


def _tell_running(found: Json) -> None:
    matches, players = found["running_matches"], found["seated_players"]
    say(
        f"Running matches: {matches:,}. Players at them: {players:,}.",
        f"Open practices, which a restart does not harm: {found['open_practices']:,}.",
    )


app.add_typer(announcements, name="announcements")
app.add_typer(maintenance, name="maintenance")
