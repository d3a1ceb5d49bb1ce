"""The command, and its report."""

import json
import os
from pathlib import Path
from typing import Annotated

import typer

from pisti_cli.doctor.findings import Finding
from pisti_cli.operate.audit import DATA_HELP, chosen_data
from pisti_cli.serve.commands import operator_errors


def doctor(
    data: Annotated[Path | None, typer.Option(help=DATA_HELP)] = None,
    env_file: Annotated[
        Path | None, typer.Option(help="Read settings from this file, as systemd would.")
    ] = None,
    port: Annotated[int | None, typer.Option(min=0, max=65535, help="As given to `up`.")] = None,
    host: Annotated[str | None, typer.Option(help="As given to `up`.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Check settings, data, disk, keys, mail and the identity provider, and say what to do.

    It changes nothing, and the server may be up. Exits with 1 if it finds a problem.
    """
    import asyncio

    from pisti_cli.doctor import env_files
    from pisti_platform.logs import configure_logs
    from pisti_platform.settings import ProcessSettings

    with operator_errors():
        from_file, of_file = env_files.read(env_file.expanduser()) if env_file else ({}, [])
    flags = {"PISTI_DATA": data, "PISTI_PORT": port, "PISTI_HOST": host}
    os.environ.update(from_file | {name: str(v) for name, v in flags.items() if v is not None})
    folder = os.environ.get("PISTI_DATA")
    configure_logs(ProcessSettings(log_level="error", log_format="text"))
    # Only now, as aiohttp reads SSL_CERT_FILE when it is imported.
    from pisti_cli.doctor.examination import examine

    report = asyncio.run(examine(chosen_data(Path(folder) if folder else None)))
    report["settings"][:0] = of_file
    findings = [(check, finding) for check, found in report.items() for finding in found]
    statuses = [finding.status for _, finding in findings]
    problems, warnings = statuses.count("problem"), statuses.count("warning")
    if as_json:
        listed = [{"check": check, **finding._asdict()} for check, finding in findings]
        whole = {"problems": problems, "warnings": warnings, "findings": listed}
        print(json.dumps(whole))
    else:
        for check, finding in findings:
            _print(check, finding)
        print(f"Problems: {problems}. Warnings: {warnings}.")
    raise typer.Exit(1 if problems else 0)


def _print(check: str, finding: Finding) -> None:
    from pisti_cli.admin.output import say

    say(f"{finding.status:7}", f"{check:8}", finding.text)
    if finding.advice:
        say(" " * 17, finding.advice)
