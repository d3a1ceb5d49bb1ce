"""A group of commands, whose help gives each command's whole summary."""

from typing import Any

import typer
from typer.core import TyperGroup

_LONGEST_SUMMARY = 200


class WholeSummaries(TyperGroup):
    """Typer would cut a summary off at the end of the line."""

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        for command in self.commands.values():
            command.short_help = command.get_short_help_str(_LONGEST_SUMMARY)
        super().format_commands(ctx, formatter)


def group(summary: str) -> typer.Typer:
    return typer.Typer(
        cls=WholeSummaries, no_args_is_help=True, rich_markup_mode=None, help=summary
    )
