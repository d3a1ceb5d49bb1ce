"""`pisti admin figures`: how many came and played, and where the chips went."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Annotated

import typer

from pisti_cli.admin.output import AsJson, Json, say, show
from pisti_cli.admin.session import call, download

app = typer.Typer()

_A_DAY = "today, yesterday, or a date as in 2027-03-05."


@app.command()
def figures(
    day: Annotated[str | None, typer.Argument(help=f"One day only: {_A_DAY}")] = None,
    first_day: Annotated[str | None, typer.Option("--from", help=f"First day: {_A_DAY}")] = None,
    last_day: Annotated[str | None, typer.Option("--to", help="Last day, likewise.")] = None,
    days: Annotated[int | None, typer.Option(help="So many days. The default is 30.")] = None,
    csv: Annotated[Path | None, typer.Option(help="Write a table to this file, or -.")] = None,
    table: Annotated[str | None, typer.Option(help="For --csv: days, chips or cohorts.")] = None,
    as_json: AsJson = False,
) -> None:
    """Players, retention, matches, waits and chips. Days are those of Istanbul."""
    if day and (first_day or last_day or days is not None):
        raise typer.BadParameter("give one day, or a range with --from, --to and --days")
    if table and not csv:
        raise typer.BadParameter("it needs --csv FILE", param_hint="--table")
    wanted = {"first_day": day or first_day, "last_day": day or last_day, "days": days}
    if csv:
        download("figures.csv", csv, table=table, **wanted)
    else:
        show(call("GET", "figures", **wanted), as_json, _tell)


def _tell(report: Json) -> None:
    span = " to ".join(dict.fromkeys((report["first_day"], report["last_day"])))
    say(f"Figures for {span}." + " Today is not over." * (report["last_day"] == report["today"]))
    if report["catching_up"]:
        say("Older events are still being counted, so these figures are too low.")
    _table(
        ("Day", "Players", "New", "Returning", "Played", "Matches", "Chips in", "Chips out"),
        map(_day, report["days"]),
    )
    total = report["total"]
    _table(
        ("Mode", "Finished", "Voided", "Unfinished", "Bots' seats", "Mean wait"),
        map(_mode, [*total["modes"], total["matches"]]),
    )
    _tell_waits(total["waits"])
    _tell_chips(report)
    _tell_cohorts([cohort for cohort in report["week_cohorts"] if cohort["players"]])


def _day(day: Json) -> tuple[object, ...]:
    players = (day["players"][key] for key in ("active", "new", "returning", "played"))
    chips = day["chips"]
    return day["day"], *players, day["matches"]["finished"], chips["chips_in"], chips["chips_out"]


def _mode(mode: Json) -> tuple[object, ...]:
    share, wait_ms = mode["bot_share"], mode["mean_wait_ms"]
    return (
        mode["mode"] or "all",
        *(mode[key] for key in ("finished", "voided", "unfinished")),
        "-" if share is None else f"{share:.0%}",
        "-" if wait_ms is None else f"{wait_ms / 1000:.1f} s",
    )


def _tell_waits(waits: Json) -> None:
    rows = [
        (f"up to {span['up_to_seconds']} s" if span["up_to_seconds"] else "longer", span["seated"])
        for span in waits["spans"]
    ]
    _table(("Wait", "Tickets"), [*rows, ("not seated", waits["unseated"])])


def _tell_chips(report: Json) -> None:
    balances, total = report["house_balances"], report["total"]
    moved = {one["account"]: (one["chips_in"], one["chips_out"]) for one in total["house"]}
    rows = [
        (one, *moved.get(one, (0, 0)), balances.get(one, 0)) for one in sorted(balances | moved)
    ]
    _table(("House account", "Chips in", "Chips out", "Balance"), rows)
    say(f"Chips in the game: {report['chips_in_game']:,}")


def _tell_cohorts(cohorts: Sequence[Json]) -> None:
    weeks = max((len(cohort["returns"]) for cohort in cohorts), default=0)

    def row(cohort: Json) -> tuple[object, ...]:
        shares = [
            f"{one['players'] / cohort['players']:.0%}" + "*" * (not one["complete"])
            for one in cohort["returns"]
        ]
        return cohort["first_day"], cohort["players"], *shares, *[""] * (weeks - len(shares))

    headings = ("Week of", "New", *(f"Week {week + 1}" for week in range(weeks)))
    _table(headings, map(row, cohorts))
    if any(not one["complete"] for cohort in cohorts for one in cohort["returns"]):
        say("* That week is not over.")


def _table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """The first column is set to the left, and the numbers to the right."""
    lines = [[f"{one:,}" if isinstance(one, int) else str(one) for one in row] for row in rows]
    if not lines:
        return
    widths = [max(map(len, column)) for column in zip(headings, *lines, strict=True)]
    say()
    for first, *rest in (headings, *lines):
        say("  ".join([first.ljust(widths[0]), *map(str.rjust, rest, widths[1:])]).rstrip())
