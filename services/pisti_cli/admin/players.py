"""`pisti admin`: looking up a player; bans, VIP and grants."""

from typing import Annotated

import typer

from pisti_cli.admin import output
from pisti_cli.admin.output import AsJson, Cursor, Json, Player, say, show, show_page, when
from pisti_cli.admin.session import account_id_of, call, current, given_id_or_lookup

app = typer.Typer()


@app.command("player")
def find_player(player: Player, as_json: AsJson = False) -> None:
    """An account, with its bans and its record in chat. --json adds its limits and breaks."""
    standing = call("GET", "players", query=player)
    path, server = f"players/{standing['account']['account_id']}/chat", current()
    chat = server.parse(server.send("GET", path, {}, expected="unavailable"))

    def tell(found: Json) -> None:
        _tell_standing(found)
        _tell_chat_record(found["chat"])

    show(standing | {"chat": None if "code" in chat else chat}, as_json, tell)


@app.command()
def statement(player: Player, cursor: Cursor = None, as_json: AsJson = False) -> None:
    """Every movement of a player's chips, newest first."""
    path = f"players/{given_id_or_lookup(player)}/statement"
    show_page(call("GET", path, before=cursor), "lines", as_json, _line)


@app.command()
def ban(
    player: Player,
    reason: Annotated[str, typer.Option(help="The player is shown this.")],
    hours: Annotated[int | None, typer.Option(help="For good, unless given.")] = None,
) -> None:
    """Ban an account. Its sessions end."""
    _tell_standing(call("PUT", _of(player, "ban"), reason=reason, hours=hours))


@app.command()
def unban(player: Player) -> None:
    """Lift a ban."""
    _tell_standing(call("DELETE", _of(player, "ban")))


@app.command()
def rename(
    player: Player,
    name: Annotated[str | None, typer.Argument(help="A nickname is drawn, unless given.")] = None,
) -> None:
    """Give a player another name. They are told."""
    say(*_account(call("PUT", _of(player, "name"), username=name)))


@app.command()
def pardon(player: Player) -> None:
    """End a player's silence in chat, and forget their offences."""
    call("POST", _of(player, "pardon"))
    say("Pardoned.")


@app.command()
def vip(
    player: Player,
    until: Annotated[str, typer.Option(help=f"{output.WHEN} A past time ends it now.")],
) -> None:
    """Set when a player's VIP ends."""
    until_ms = output.instant_ms(until, "--until")
    account = call("PUT", _of(player, "vip"), until_ms=until_ms)
    say(*_account(account), None if account["vip"] else "not VIP, as that time has passed")


@app.command()
def grant(
    player: Player,
    amount: int,
    key: Annotated[str, typer.Option(help="Any text. The same key again pays nothing.")],
    note: Annotated[str, typer.Option(help="The player is shown this.")] = "",
) -> None:
    """Give a player chips."""
    say(*_line(call("POST", _of(player, "grants"), key=key, amount=amount, note=note)["line"]))


def _of(player: str, part: str) -> str:
    return f"players/{account_id_of(player)}/{part}"


def _account(account: Json) -> tuple[object, ...]:
    vip_status = account["vip"] and f"VIP until {when(account['vip_until_ms'])}"
    kind = "guest" if account["guest"] else f"level {account['level']}"
    return account["account_id"], account["username"], kind, vip_status or None


def _tell_standing(standing: Json) -> None:
    status = "banned" if standing["ban"] else "not banned"
    say(*_account(standing["account"]), f"since {when(standing['created_at_ms'])}", status)
    for former in standing["former_names"]:
        by_whom = "changed by staff" * former["by_staff"]
        say(f"Was {former['name']} until {when(former['until_ms'])}", by_whom)
    for one in standing["bans"]:
        end = f"until {when(one['until_ms'])}" if one["until_ms"] else "for good"
        lifted = one["lifted_at_ms"] and f"lifted {when(one['lifted_at_ms'])}"
        say(f"Ban of {when(one['since_ms'])}", end, lifted, f"“{one['reason']}”")


def _tell_chat_record(record: Json | None) -> None:
    if record is None:
        say("The chat service is not answering, so offences and any mute are missing.")
        return
    if muted_until_ms := record["standing"]["muted_until_ms"]:
        say(f"Muted in chat until {when(muted_until_ms)}")
    for one in record["offences"]:
        cost = f"muted until {when(one['until_ms'])}" if one["until_ms"] else "warned"
        say(f"Offence of {when(one['at_ms'])}", one["reason"], cost)
    if not record["offences"]:
        say("No offence in chat counts now.")
    for line in record["refused_lines"]:
        words = f"“{line['text']}”" if line["text"] else "withheld until the match is over"
        say(f"Refused line of {when(line['at_ms'])}", line["reason"], words)


def _line(line: Json) -> tuple[object, ...]:
    amounts = (f"{line['amount']:>+10,}", f"balance {line['balance']:,}")
    what = (f"line {line['number']:<4}", when(line["at_ms"]), f"{line['kind']:11}")
    undone = line["kind"] == "reversal" and f"of line {line['reference']}"
    return *what, *amounts, undone or line["table_id"], line["note"]
