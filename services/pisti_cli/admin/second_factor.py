"""`pisti admin second-factor`."""

import sys
from typing import Annotated

import typer

from pisti_cli.admin.output import say
from pisti_cli.admin.session import ask_code, ask_password, call
from pisti_cli.command_group import group

app = group("Codes from an authenticator app, which sign-in then asks for.")


@app.command()
def set_up() -> None:
    """Show a QR code for your app, and turn the second factor on."""
    import segno

    begun = call("POST", "me/second-factor", password=ask_password("Password"))
    if sys.stdout.isatty():
        segno.make_qr(begun["uri"]).terminal(compact=True)
    say(f"Key for your authenticator app: {begun['secret']}")
    # A script reads the key before it can answer.
    sys.stdout.flush()
    confirm(ask_code())


@app.command()
def confirm(code: Annotated[str, typer.Argument(help="The six digits that it shows.")]) -> None:
    """Finish a set-up whose first code was mistyped."""
    call("PUT", "me/second-factor", code=code)
    say("Your second factor is on. Your other sessions have ended.")


@app.command()
def remove() -> None:
    """Remove yours, as for a new phone. It asks for your password and a code."""
    member = call(
        "POST", "me/second-factor/removal", password=ask_password("Password"), code=ask_code()
    )
    is_required = member["must_set_up_second_factor"]
    say("Removed.", "One is required of you, so set up another now." * is_required)


@app.command()
def require(off: Annotated[bool, typer.Option("--off", help="Stop requiring it.")] = False) -> None:
    """Require one of all members, later ones too."""
    call("PUT", "second-factor-policy", for_all=not off)
    say(f"A second factor is {'no longer' if off else 'now'} required of all members.")
