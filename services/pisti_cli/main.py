"""The `pisti` command. Each subcommand is a function in a module of its own.

A module here imports what is heavy inside its command, so that the others start fast.
"""

import errno
import gc
import io
import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from pisti_cli.admin import commands as admin
from pisti_cli.arena import commands as arena
from pisti_cli.command_group import WholeSummaries
from pisti_cli.doctor import commands as doctor
from pisti_cli.loadtest import commands as loadtest
from pisti_cli.operate import (
    archive,
    audit,
    dead_letters,
    events,
    keys,
    moderate,
    rebuild,
    spread,
    storage,
)
from pisti_cli.play import bot, practice, replay
from pisti_cli.serve import commands as serve
from pisti_wiring.setting_names import unknown_among

app = typer.Typer(
    name="pisti",
    cls=WholeSummaries,
    no_args_is_help=True,
    add_completion=False,
    # Locals can hold seeds, keys and hidden cards.
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command()(serve.up)
app.command()(serve.serve)
app.command()(practice.play)
app.command()(replay.replay)
app.command()(bot.bot)
app.command()(arena.arena)
app.command()(moderate.moderate)
app.command()(doctor.doctor)
app.command()(audit.audit)
app.command()(rebuild.rebuild)
app.command()(events.events)
app.command()(storage.backup)
app.command()(storage.restore)
app.command()(storage.migrate)
app.command()(storage.accept_loss)
app.command()(storage.republish_events)
app.command()(spread.spread_logs)
app.command()(keys.keys)
app.command()(loadtest.loadtest)
app.add_typer(admin.app, name="admin")
app.add_typer(archive.app, name="archive")
app.add_typer(dead_letters.app, name="dead-letters")


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"pisti {version('pisti')}")
        raise typer.Exit


@app.callback()
def _options(
    context: typer.Context,
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
    env_file: Annotated[
        Path | None, typer.Option(help="Read settings from this file, as systemd would.")
    ] = None,
) -> None:
    """Pişti, the Turkish card game: serve it, play it and check its records."""
    if env_file:
        from pisti_cli.doctor import env_files

        with serve.operator_errors():
            os.environ.update(env_files.read(env_file.expanduser())[0])
    # A server puts these in its log, and the doctor in its report.
    if context.invoked_subcommand not in ("up", "serve", "doctor"):
        for warning in unknown_among(os.environ):
            typer.echo(f"warning: {warning}", err=True)


def main() -> None:
    # At the default of 700, collecting takes an eighth of the time that the imports do.
    gc.set_threshold(10_000)
    if sys.stdin is None:
        # A closed standard input reads as an empty one.
        sys.stdin = io.TextIOWrapper(io.BytesIO())
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A terminal that cannot show "ş" should still get the rest of the line.
            stream.reconfigure(errors="replace")
    try:
        app()
    except OSError as error:
        if error.errno != errno.ENOSPC:
            raise
        print(f"error: cannot write: {error.strerror}", file=sys.stderr, flush=True)
        # A normal exit would flush the same output, and fail again.
        os._exit(os.EX_IOERR)


if __name__ == "__main__":
    main()
