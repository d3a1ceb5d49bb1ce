"""`pisti arena`: two bots on duplicate deals and in whole matches. See docs/bots.md."""

import sys
from contextlib import ExitStack
from typing import Annotated, Final

import typer

from pisti_rules.rulesets import PLAYER_COUNTS, RULE_SETS, TARGETS

BOT_FAILED: Final = 1

_BOT: Final = "easy, medium, hard, or in quotes a command that speaks the line protocol."
_MOST_PAIRS: Final = 10_000_000
_MOST_SECONDS: Final = 3600


def arena(
    first: Annotated[str, typer.Argument(metavar="A", help=_BOT)],
    second: Annotated[str, typer.Argument(metavar="B", help="Its opponent, given likewise.")],
    pairs: Annotated[
        int, typer.Option(min=0, max=_MOST_PAIRS, help="Deals, each played from both sides.")
    ] = 500,
    matches: Annotated[
        int, typer.Option(min=0, max=_MOST_PAIRS, help="Matches, each played from both sides.")
    ] = 50,
    players: Annotated[int, typer.Option(metavar="2|4", help="Tekli or Eşli.")] = 2,
    rules: Annotated[
        str, typer.Option(metavar="|".join(RULE_SETS), help="The house rules.")
    ] = "classic",
    target: Annotated[int, typer.Option(metavar="101|151", help="The points that win.")] = 101,
    seed: Annotated[int, typer.Option(help="The same seed deals the same cards.")] = 1,
    timeout: Annotated[float, typer.Option(help="The seconds a command has for a card.")] = 30,
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as JSON.")] = False,
) -> None:
    """Play bot A against bot B, and report A's results with 95% intervals.

    Ctrl-C reports what has been played so far. Exits with 1 if a bot fails.
    """
    from pisti_cli.arena.bots import BotFailed, contestant
    from pisti_cli.arena.games import Duel
    from pisti_cli.arena.report import Scoreboard
    from pisti_rules.documents import Unreadable
    from pisti_rules.fields import Field

    try:
        table = (
            Field(rules, "--rules").rule_set(),
            Field(players, "--players").one_of(PLAYER_COUNTS),
            Field(target, "--target").one_of(TARGETS),
        )
    except Unreadable as error:
        raise typer.BadParameter(str(error)) from None
    if 1 in (pairs, matches) or not pairs + matches:
        raise typer.BadParameter("an interval needs 2 or more of --pairs or --matches; 0 skips one")
    if not 0 < timeout <= _MOST_SECONDS:
        raise typer.BadParameter(f"--timeout: expected over 0 and up to {_MOST_SECONDS} seconds")

    try:
        with ExitStack() as running:
            a, b = (running.enter_context(contestant(name, timeout)) for name in (first, second))
            board = Scoreboard(Duel((a.choose, b.choose), *table, seed), (a, b))
            try:
                board.play(pairs, matches)
            finally:
                if board.has_results:
                    print(board.to_json() if as_json else board.to_text(), flush=True)
    except BotFailed as fault:
        print(f"error: {fault}", file=sys.stderr)
        raise typer.Exit(BOT_FAILED) from None
