"""`pisti bot`: one view a line in, one card a line out. See docs/bots.md."""

from typing import Annotated, Final

import typer

from pisti_cli.input_lines import input_lines
from pisti_strategy.levels import Level

MAX_LINE_BYTES: Final = 1024 * 1024


def bot(
    level: Annotated[Level, typer.Option(case_sensitive=False, help="How well to play.")] = (
        Level.HARD
    ),
) -> None:
    """Read one view a line and answer each with a card.

    A line that cannot be answered gets a line that starts with "error:".
    """
    from pisti_rules.documents import Unreadable, load_json
    from pisti_rules.hand import IllegalPlay
    from pisti_rules.view_reader import parse_view
    from pisti_strategy.players import choose

    for number, line in enumerate(input_lines(MAX_LINE_BYTES), 1):
        try:
            answer: str = choose(parse_view(load_json(line, MAX_LINE_BYTES)), level)
        except (Unreadable, IllegalPlay) as error:
            answer = f"error: view {number}: {error}"
        print(answer, flush=True)
