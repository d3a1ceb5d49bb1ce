"""`pisti admin`: the staff console in a terminal. Here are signing in, the staff and the trail."""

from pathlib import Path
from typing import Annotated

import typer

from pisti_cli.admin import (
    announcements,
    cases,
    figures,
    invites,
    moderation,
    player_list,
    players,
    recovery,
    reversals,
    second_factor,
    session,
    support,
    tournaments,
)
from pisti_cli.admin.output import AsJson, Cursor, Json, say, show, show_page, when
from pisti_cli.admin.session import Session, ask_code, ask_password, call, download, fail, segment
from pisti_cli.command_group import group
from pisti_cli.operate.audit import DataOption, chosen_data
from pisti_cli.serve.commands import operator_errors

app = group("Support, moderation and administration, on a running server.")
staff = group("List, add and change members of staff.")

_ROLES = "support, moderator or admin."


@app.command()
def create_admin(
    name: str,
    reset: Annotated[
        bool,
        typer.Option(
            "--reset",
            help="Make an existing member an admin, with this password and no second factor.",
        ),
    ] = False,
    data: DataOption = None,
) -> None:
    """Make an admin in the database itself, as for the first one. It needs no sign-in."""
    import asyncio

    from pisti_integrity.cli_api import make_admin
    from pisti_platform.clock import SystemClock
    from pisti_platform.refusals import Refusal
    from pisti_wiring.installation.databases import open_installation

    password = ask_password("Password", is_new=True)

    async def make() -> str:
        typed, now_ms = name.encode(errors="replace").decode(), SystemClock().now_ms()
        async with open_installation(chosen_data(data)) as databases:
            made = await make_admin(databases["integrity"], typed, password, now_ms, reset=reset)
        return made.username

    with operator_errors():
        try:
            username = asyncio.run(make())
        except Refusal as refusal:
            fail(f"{refusal.detail} ({refusal.code})", session.REFUSED)
    say(f"{username} is an admin. Next: pisti admin sign-in {username} --url URL")


@app.command()
def sign_in(
    name: str,
    url: Annotated[
        str, typer.Option(envvar="PISTI_URL", help="Where players reach the server.")
    ] = "http://127.0.0.1:8000",
) -> None:
    """Sign in. Later commands go to the same server."""
    url = url.strip().rstrip("/")
    server = Session(url if "://" in url else f"http://{url}")
    credentials = {"username": name, "password": ask_password("Password")}
    answer = server.parse(server.send("POST", "sessions", credentials, "second_factor_needed"))
    if answer.get("code") == "second_factor_needed":
        answer = server.parse(server.send("POST", "sessions", credentials | {"code": ask_code()}))
    if "token" not in answer:
        fail(f"{server.url} does not answer as Pişti does", session.CANNOT)
    server._replace(token=answer["token"]).save()
    member = answer["member"]
    say(f"Signed in as {member['username']} ({member['role']}).")
    if member.get("must_set_up_second_factor"):
        say("A second factor is required of you. Next: pisti admin second-factor set-up")


@app.command()
def sign_out() -> None:
    """End the session, here and on the server."""
    call("DELETE", "sessions/current")
    session.forget()
    say("Signed out.")


@app.command()
def whoami(as_json: AsJson = False) -> None:
    """Your name and role."""
    show(call("GET", "me"), as_json, lambda member: say(*_member(member)))


@app.command()
def password() -> None:
    """Change your password."""
    current, new = ask_password("Current password"), ask_password("New password", is_new=True)
    call("PUT", "me/password", current_password=current, new_password=new)
    say("Changed. Your other sessions have ended.")


@app.command()
def trail(
    member: Annotated[str | None, typer.Option("--staff", help="Only this member's.")] = None,
    action: Annotated[str | None, typer.Option(help="As in void_match.")] = None,
    subject: Annotated[str | None, typer.Option(help="A table's or an account's id.")] = None,
    player: Annotated[
        str | None, typer.Option(help="A name or an id: all that concerns this player.")
    ] = None,
    csv: Annotated[Path | None, typer.Option(help="Write all of it to this file, or -.")] = None,
    cursor: Cursor = None,
    as_json: AsJson = False,
) -> None:
    """What the staff have done, newest first."""
    wanted = {"staff": member, "action": action, "subject": subject, "player": player}
    if csv:
        download("trail.csv", csv, **wanted)
    else:
        show_page(call("GET", "trail", cursor=cursor, **wanted), "lines", as_json, _trail_line)


@staff.command("list")
def list_members(
    ids: Annotated[bool, typer.Option("--ids", help="Add the ids that the feed has.")] = False,
    as_json: AsJson = False,
) -> None:
    """All of the staff."""

    def cells(member: Json) -> tuple[object, ...]:
        return member["staff_id"] if ids else None, *_member(member)

    show_page(call("GET", "members"), "members", as_json, cells)


@staff.command()
def add(name: str, role: Annotated[str, typer.Option(help=_ROLES)]) -> None:
    """Add a member."""
    secret = ask_password(f"Password for {name}", is_new=True)
    say(*_member(call("POST", "members", username=name, password=secret, role=role)))


@staff.command()
def update(
    name: str,
    role: Annotated[str | None, typer.Option(help=_ROLES)] = None,
    disabled: Annotated[bool | None, typer.Option("--disable/--enable")] = None,
    new_password: Annotated[bool, typer.Option("--password", help="Ask for a new one.")] = False,
    required: Annotated[
        bool | None, typer.Option("--require-second-factor/--no-require-second-factor")
    ] = None,
    clear: Annotated[bool, typer.Option("--clear-second-factor", help="For a lost phone.")] = False,
) -> None:
    """Change a member's role, password or second factor, or disable them."""
    secret = ask_password(f"Password for {name}", is_new=True) if new_password else None
    path = f"members/{segment(name)}"
    factor = {"second_factor_required": required, "clear_second_factor": clear}
    say(*_member(call("PUT", path, role=role, disabled=disabled, password=secret, **factor)))


def _member(member: Json) -> tuple[object, ...]:
    return (
        member["username"],
        member["role"],
        "disabled" * member["disabled"],
        "second factor" * member["second_factor"],
        "must set up a second factor" * member["must_set_up_second_factor"],
    )


def _trail_line(line: Json) -> tuple[object, ...]:
    detail = line["detail"] if line["detail"] != "{}" else None
    refusal = line["refusal"] and f"refused: {line['refusal']}"
    who = (line["number"], when(line["at_ms"]), line["staff"])
    return *who, line["action"], line["subject"], detail, refusal


app.add_typer(cases.app)
app.add_typer(players.app)
app.add_typer(player_list.app)
app.add_typer(figures.app)
app.add_typer(recovery.app)
app.add_typer(reversals.app)
app.add_typer(support.app, name="support")
app.add_typer(announcements.app)
app.add_typer(moderation.reviews, name="reviews")
app.add_typer(moderation.flags, name="flags")
app.add_typer(invites.app, name="invites")
app.add_typer(tournaments.app, name="tournaments")
app.add_typer(staff, name="staff")
app.add_typer(second_factor.app, name="second-factor")
