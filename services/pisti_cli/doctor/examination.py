"""Runs every check. One that cannot run does not hide what the others find."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from pathlib import Path

from pisti_accounts.cli_api import check_mail, check_provider
from pisti_chat.cli_api import check_janus, check_turn
from pisti_cli.doctor import archive, keys, network, settings, storage
from pisti_cli.doctor.findings import Finding
from pisti_platform.settings import CannotStart


async def examine(data: Path | None) -> dict[str, list[Finding]]:
    """By check. Without a data folder it is a cluster that is examined."""
    report = {"settings": await _collect(settings.check(in_cluster=data is None), [])}
    told = [finding.text for finding in report["settings"] if finding.status == "problem"]
    local = {"site": settings.check_site_files(), "keys": keys.check(data)}
    local["data"] = storage.check_data(data)
    if data:
        local |= {"disk": storage.check_disk(data), "ports": network.check_ports()}
    for name, check in local.items():
        report[name] = await _collect(check, told)

    # These wait for other machines, so they wait together.
    remote = {} if data else {"kafka": network.check_kafka()}
    remote |= {
        "address": network.check_public_address(),
        "archive": archive.check(data),
        "mail": _tried(check_mail, "PISTI_SMTP_HOST is not set, so no mail is sent."),
        "provider": _tried(check_provider, "PISTI_OIDC_ISSUER is not set."),
        "voice": _tried(check_janus, "Voice is off, or there is no Janus."),
        "turn": _tried(check_turn, "PISTI_TURN_URLS is not set."),
    }
    found = await asyncio.gather(*(_collect(check, told) for check in remote.values()))
    return report | dict(zip(remote, found, strict=True))


async def _tried(check: Callable[[], Awaitable[str | None]], if_off: str) -> AsyncIterator[Finding]:
    worked = await check()
    yield Finding("ok", worked) if worked else Finding("skipped", if_off)


async def _collect(check: AsyncIterator[Finding], told: list[str]) -> list[Finding]:
    findings = []
    try:
        async for finding in check:
            findings.append(finding)
    except CannotStart as refusal:
        if any(text in str(refusal) for text in told):
            findings.append(Finding("skipped", "Mend the settings first."))
        else:
            findings.append(Finding("problem", str(refusal)))
    except OSError as error:
        text = f"Cannot use {error.filename or 'the disk'}: {error.strerror}."
        findings.append(Finding("problem", text, "Run this as the server's user."))
    return findings
