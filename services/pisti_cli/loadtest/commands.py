"""`pisti loadtest`: simulated players against a running server. See docs/load-testing.md."""

import sys
from pathlib import Path
from typing import Annotated, Final
from urllib.parse import urlsplit

import typer

from pisti_cli.admin.session import CANNOT, fail

HAD_ERRORS: Final = 1

_MOST_TABLES: Final = 25_000
_MOST_PEOPLE: Final = 100_000
_USUAL_TABLES: Final = 10
_MOST_PLAYS: Final = 50_000_000
# A turn lasts 20 s by default, and then the server plays the card.
_SLOWEST_TURN_SECONDS: Final = 15


def loadtest(
    url: Annotated[str, typer.Argument(help="Your own server, as in http://127.0.0.1:8000.")],
    crowd: Annotated[
        int | None,
        typer.Option(
            min=4, max=_MOST_PEOPLE, help="People who spend an evening, as in the web client."
        ),
    ] = None,
    metrics: Annotated[
        list[str] | None,
        typer.Option(
            metavar="URL",
            help="With --crowd: the /metrics of each process whose CPU time counts.  "
            "[default: the server's own]",
        ),
    ] = None,
    tables: Annotated[
        int | None, typer.Option(min=1, max=_MOST_TABLES, help="Tables at once.  [default: 10]")
    ] = None,
    rate: Annotated[
        float | None,
        typer.Option(help="Plays a second in all.  [default: one a table every 5 s]"),
    ] = None,
    seconds: Annotated[int, typer.Option(min=1, max=86_400, help="How long to measure.")] = 30,
    bots: Annotated[bool, typer.Option("--bots", help="Seat a Hard bot at each table.")] = False,
    plot: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also write the plot as SVG.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as JSON.")] = False,
) -> None:
    """Play matches as new players, and time each play from when it was due.

    With --crowd, people also sign in, queue, stake chips, chat and read boards, and the result
    says how many of them a core holds. Without it, guests only play, at a fixed rate.

    The players and their matches stay on the server. Ctrl-C reports what was measured so far.
    Exits with 1 if there were errors, and with 2 if the test could not start.
    """
    import gc
    from contextlib import suppress

    import uvloop

    from pisti_cli.loadtest import report
    from pisti_cli.loadtest.client import CannotLoad
    from pisti_cli.loadtest.crowd.evening import Evening
    from pisti_cli.loadtest.crowd.plan import CrowdPlan
    from pisti_cli.loadtest.run import RARELY, Load, Plan
    from pisti_platform.open_files import allow_most_open_files

    url = _address(url)
    load: Load | Evening
    if crowd:
        if tables or rate is not None or bots:
            raise typer.BadParameter("--crowd does not go with --tables, --rate or --bots")
        pages = [_address(one, "--metrics") for one in metrics or [f"{url}/metrics"]]
        load, size = Evening(CrowdPlan(url, crowd, seconds), pages), f"{crowd} people"
    else:
        if metrics:
            raise typer.BadParameter("--metrics needs --crowd")
        tables = tables or _USUAL_TABLES
        rate = tables / 5 if rate is None else rate
        if not rate * _SLOWEST_TURN_SECONDS >= tables:
            least = tables / _SLOWEST_TURN_SECONDS
            raise typer.BadParameter(f"--rate: under {least:.3g}, the tables' clocks would run out")
        load, size = Load(Plan(url, tables, rate, bots)), f"{tables} tables"
    if load.plan.rate * seconds > _MOST_PLAYS:
        raise typer.BadParameter(f"--seconds: a test may make {_MOST_PLAYS:,} plays at most")
    if (files := allow_most_open_files()) < load.plan.open_files:
        fail(f"{size} need {load.plan.open_files} open files; `ulimit -n` is {files}", CANNOT)
    if plot:
        _write(plot, "")

    gc.set_threshold(*RARELY)
    try:
        with suppress(KeyboardInterrupt):
            uvloop.run(report.run_with_progress(load, seconds))
    except CannotLoad as reason:
        fail(str(reason), CANNOT)
    if not load.figures:
        fail("stopped before all the tables were open", CANNOT)
    print(report.to_json(load) if as_json else report.to_text(load), flush=True)
    if plot:
        _write(plot, report.to_svg(load.figures))
        print(f"Wrote {plot}.", file=sys.stderr)
    if load.errors:
        raise typer.Exit(HAD_ERRORS)


def _address(url: str, name: str = "URL") -> str:
    url = url.strip().rstrip("/")
    url = url if "://" in url else f"http://{url}"
    try:
        parts = urlsplit(url)
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
            return url
    except ValueError:
        pass
    raise typer.BadParameter(f"{name}: expected an address such as http://127.0.0.1:8000")


def _write(path: Path, text: str) -> None:
    try:
        path.write_text(text, encoding="utf-8")
    except OSError as error:
        fail(f"cannot write {path}: {error.strerror}", CANNOT)
