"""`pisti play`: practice against bots in the terminal, with no server."""

import hashlib
import json
import os
import secrets
import sys
from pathlib import Path
from typing import Annotated

import typer

from pisti_cli.play.wording import WORDINGS, Language, locale_language
from pisti_rules.deal import SERVER_SEED_BYTES
from pisti_rules.rulesets import PLAYER_COUNTS, RULE_SETS, TARGETS
from pisti_strategy.levels import Level


def play(
    level: Annotated[
        Level, typer.Option(case_sensitive=False, help="How well the bots play.")
    ] = Level.MEDIUM,
    players: Annotated[int, typer.Option(metavar="2|4", help="Tekli or Eşli.")] = 2,
    rules: Annotated[
        str, typer.Option(metavar="|".join(RULE_SETS), help="The house rules.")
    ] = "classic",
    target: Annotated[int, typer.Option(metavar="101|151", help="The points that win.")] = 101,
    seed: Annotated[
        str | None, typer.Option(help="Any text. The same seed deals the same cards.")
    ] = None,
    record: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Keep the match in this new file, finished or not."),
    ] = None,
    lang: Annotated[
        Language | None,
        typer.Option(case_sensitive=False, help="The language; by default that of the locale."),
    ] = None,
) -> None:
    """Practise against bots in the terminal. Needs no server."""
    from pisti_cli.play.terminal import Terminal
    from pisti_rules.documents import Unreadable
    from pisti_rules.fields import Field
    from pisti_rules.seeded import SeededMatch

    try:
        practice = SeededMatch(
            Field(rules, "--rules").rule_set(),
            Field(players, "--players").one_of(PLAYER_COUNTS),
            Field(target, "--target").one_of(TARGETS),
            _server_seed(seed),
        )
    except Unreadable as error:
        raise typer.BadParameter(str(error)) from None
    words = WORDINGS[lang or locale_language()]
    if record is not None:
        _claim(record)
    try:
        Terminal(practice, level, words).run()
    finally:
        if record is not None:
            _append(record, json.dumps(practice.record().to_json()) + "\n")
            print(words.saved.format(file=record))
        sys.stdout.flush()


def _server_seed(text: str | None) -> bytes:
    if text is None:
        return secrets.token_bytes(SERVER_SEED_BYTES)
    return hashlib.sha256(os.fsencode(text)).digest()


def _claim(path: Path) -> None:
    """Tells of a bad path before the match, and not after it."""
    _append(path, "")
    if path.stat().st_size:
        raise typer.BadParameter(f"--record: {path} already exists; name a new file")


def _append(path: Path, text: str) -> None:
    try:
        with path.open("a", encoding="utf-8") as file:
            file.write(text)
    except OSError as error:
        raise typer.BadParameter(f"--record: cannot write {path}: {error.strerror}") from None
