"""What `pisti admin` prints, and the options that its commands share."""

import json
from collections.abc import Callable, Iterable
from datetime import datetime
from typing import Annotated, Any

import typer

Json = dict[str, Any]

AsJson = Annotated[bool, typer.Option("--json", help="Print the server's answer as JSON.")]
Cursor = Annotated[str | None, typer.Option(help="Go on from an earlier page.")]
Player = Annotated[str, typer.Argument(help="A name, or an account id.")]

WHEN = "As in '2027-03-05 21:00'. Without an offset, it is Istanbul's time."


def inert(text: str) -> str:
    """Users' text can neither steer the terminal nor pass for a line of ours."""
    return "".join(one if one.isprintable() else repr(one)[1:-1] for one in text)


def say(*cells: object) -> None:
    print(inert("  ".join(str(cell) for cell in cells if cell not in (None, ""))))


def show(answer: Json, as_json: bool, tell: Callable[[Json], None]) -> None:
    if as_json:
        print(json.dumps(answer))
    else:
        tell(answer)


def show_page(
    answer: Json, key: str, as_json: bool, cells: Callable[[Json], Iterable[object]]
) -> None:
    def tell(page: Json) -> None:
        for item in page[key]:
            say(*cells(item))
        if not page[key]:
            say(f"No {key}.")
        if cursor := page.get("next") or page.get("next_before"):
            say(f"More with --cursor {cursor}")

    show(answer, as_json, tell)


def name_of(person: Json) -> str:
    return str(person["name"] or person["account_id"] or "bot")


def warn_of_missing_names(people: Iterable[Json]) -> None:
    if any(person.get("name_unavailable") for person in people):
        typer.echo("The accounts service is not answering, so players are shown by id.", err=True)


def when(at_ms: int, layout: str = "%Y-%m-%d %H:%M") -> str:
    from pisti_platform.calendar import ISTANBUL

    try:
        return datetime.fromtimestamp(at_ms // 1000, ISTANBUL).strftime(layout)
    except (ValueError, OverflowError, OSError):
        return f"{at_ms} ms"


def instant_ms(text: str | None, option: str) -> int | None:
    from pisti_platform.calendar import ISTANBUL

    if text is None:
        return None
    try:
        instant = datetime.fromisoformat(text.strip())
    except ValueError:
        raise typer.BadParameter(f"{text!r} is no time. {WHEN}", param_hint=option) from None
    return round(instant.replace(tzinfo=instant.tzinfo or ISTANBUL).timestamp() * 1000)
