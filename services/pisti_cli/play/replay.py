"""`pisti replay`: rebuilds a match from its record and checks the deal."""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Final, NoReturn

import typer

from pisti_cli.play.wording import Language, locale_language

if TYPE_CHECKING:
    from pisti_rules.records import Record
    from pisti_rules.replay import Replay

BROKEN: Final = 1
UNREADABLE: Final = 2


def replay(
    file: Annotated[
        str, typer.Argument(metavar="FILE", help="A record or a case, or - for standard input.")
    ],
    as_json: Annotated[bool, typer.Option("--json", help="Print the scores as JSON.")] = False,
    analyse: Annotated[
        bool, typer.Option("--analyse", "--analyze", help="Have the coach judge every card.")
    ] = False,
    seat: Annotated[int | None, typer.Option(help="Analyse only this seat, from 0.")] = None,
    lang: Annotated[
        Language | None,
        typer.Option(case_sensitive=False, help="The coach's language; by default the locale's."),
    ] = None,
) -> None:
    """Rebuild a match from its record, score it and check the deal.

    Exits with 1 if the record breaks the rules or fails its proof, and 2 if it cannot be read.
    """
    from pisti_cli.play.narration import narrate
    from pisti_rules import replay as replaying
    from pisti_rules.proof import prove

    if not analyse and (seat is not None or lang is not None):
        raise typer.BadParameter("--seat and --lang go with --analyse")
    record, remarks = _load(file)
    if seat is not None and not 0 <= seat < record.players:
        raise typer.BadParameter(f"--seat: this match has seats 0 to {record.players - 1}")
    try:
        replayed = replaying.replay(record)
    except replaying.BrokenRule as broken:
        proof = prove(record)
        also = f"\nThe deal also fails its proof: {proof.reason}" if proof.fair is False else ""
        _fail(file, f"{broken}{also}", BROKEN)
    if analyse:
        output = _analysis(record, replayed, seat, None if as_json else lang or locale_language())
    elif as_json:
        output = json.dumps(replayed.to_json())
    else:
        output = "\n".join([*narrate(record, replayed), *remarks])
    print(output, flush=True)
    if replayed.proof.fair is False:
        _fail(file, f"the deal fails its proof: {replayed.proof.reason}", BROKEN)


def _analysis(
    record: "Record", replayed: "Replay", seat: int | None, language: Language | None
) -> str:
    """As text in the language, or with none as JSON."""
    from pisti_cli.play.coaching import coaching_lines
    from pisti_strategy.coach.analysis import analyse

    analyses = [one for one in analyse(record, replayed) if seat in (None, one.seat)]
    if language is None:
        return json.dumps(replayed.to_json() | {"analysis": [one.to_json() for one in analyses]})
    return "\n\n".join("\n".join(coaching_lines(one, language)) for one in analyses)


def _load(file: str) -> tuple["Record", list[str]]:
    """The record and, of a case, what its checks found."""
    from pisti_rules.documents import MAX_BYTES, Unreadable, load_json
    from pisti_rules.record_reader import parse_record

    try:
        with sys.stdin.buffer if file == "-" else Path(file).open("rb") as source:
            # One byte over the limit is enough to refuse, however long the input is.
            document = load_json(source.read(MAX_BYTES + 1))
        if isinstance(document, dict) and "pisti-case/" in str(document.get("format")).lower():
            return _checked_case(file, document)
        return parse_record(document), []
    except IsADirectoryError:
        _fail(file, "this is a directory, not a record", UNREADABLE)
    except OSError as error:
        _fail(file, f"cannot read it: {error.strerror}", UNREADABLE)
    except Unreadable as error:
        _fail(file, str(error), UNREADABLE)


def _checked_case(file: str, document: object) -> tuple["Record", list[str]]:
    from pisti_cli.play.case_file import check_case

    record, faults, remarks = check_case(document)
    if faults or record is None:
        _fail(file, "\n".join(faults), BROKEN)
    return record, remarks


def _fail(file: str, message: str, status: int) -> NoReturn:
    print(f"error: {'standard input' if file == '-' else file}: {message}", file=sys.stderr)
    raise typer.Exit(status)
