"""The ports that Pişti listens on, the address that players use, and Kafka."""

import errno
import os
import socket
from collections.abc import AsyncIterator
from http import HTTPStatus
from typing import Final

import aiohttp
from aiokafka.admin import AIOKafkaAdminClient
from aiokafka.errors import KafkaError

from pisti_cli.doctor.findings import Finding
from pisti_gateway.cli_api import GatewaySettings
from pisti_platform.bus.kafka_access import KafkaAccess, KafkaSettings
from pisti_platform.http import host_and_port
from pisti_platform.settings import load
from pisti_platform.site_settings import SiteSettings
from pisti_wiring.run.one_process import OutsideSettings

_PATIENCE: Final = aiohttp.ClientTimeout(total=5)
_EVERYWHERE: Final = {"0.0.0.0": "127.0.0.1", "::": "::1"}
# Only Pişti's probes answer with one of these.
_STATES: Final = ("ok", "degraded", "not_ready")


async def check_ports() -> AsyncIterator[Finding]:
    gateway = load(GatewaySettings)
    places = {
        "PISTI_PORT": (gateway.host, gateway.port),
        "PISTI_OPS_PORT": (gateway.ops_host, gateway.ops_port),
        "PISTI_GRPC_PORT": (gateway.host, load(OutsideSettings).grpc_port),
    }
    used = {name: (host, port) for name, (host, port) in places.items() if port}
    if len(set(used.values())) < len(used):
        text = f"Two of {', '.join(used)} are the same port."
        yield Finding("problem", text, "Give each a port of its own.")
        return
    faults = {name: error for name, place in used.items() if (error := _cannot_listen(*place))}
    if "PISTI_PORT" in faults and faults["PISTI_PORT"].errno == errno.EADDRINUSE:
        here = host_and_port(_EVERYWHERE.get(gateway.host, gateway.host), gateway.port)
        if finding := await _running_at(f"http://{here}"):
            yield finding
            return
    for name, error in faults.items():
        is_numbered = error.errno and error.errno > 0
        reason = os.strerror(error.errno or 0) if is_numbered else error.strerror
        text = f"Cannot listen on {host_and_port(*used[name])}: {reason}."
        if error.errno == errno.EADDRINUSE:
            yield Finding("warning", text, f"Stop what has it, or change {name}.")
        else:
            yield Finding("problem", text, f"Change {name} or its host.")
    if not faults:
        yield Finding("ok", f"Pişti can listen on {host_and_port(gateway.host, gateway.port)}.")


async def check_public_address() -> AsyncIterator[Finding]:
    if not (url := load(SiteSettings).public_url):
        yield Finding("skipped", "PISTI_PUBLIC_URL is not set.")
        return
    try:
        async with aiohttp.ClientSession(timeout=_PATIENCE) as http:
            status, health = await _health(http, url)
            async with http.get(f"{url}/metrics", allow_redirects=False) as metrics:
                shows_metrics = metrics.status == HTTPStatus.OK
    except aiohttp.ClientConnectorCertificateError as error:
        reason = getattr(error.certificate_error, "verify_message", "it is not trusted")
        text = f"The certificate of {url} is refused: {reason}."
        yield Finding("problem", text, "Give the proxy a current certificate for this name.")
    except (aiohttp.ClientError, TimeoutError):
        advice = "Start the proxy. Check the name's DNS record, and the firewall."
        yield Finding("warning", f"{url} does not answer from this machine.", advice)
    else:
        if not health:
            advice = "Start Pişti, and have the proxy pass it every path of this host."
            yield Finding("warning", f"{url}/readyz answers {status}, but not as Pişti.", advice)
        elif shows_metrics:
            yield Finding("warning", f"Anybody can read {url}/metrics.", "Set PISTI_OPS_PORT.")
        else:
            yield Finding("ok", f"Pişti answers at {url}.")


async def check_kafka() -> AsyncIterator[Finding]:
    access = KafkaAccess(load(KafkaSettings))
    client = AIOKafkaAdminClient(**access.client_options)
    try:
        await client.start()
        yield Finding("ok", f"Kafka answers at {', '.join(access.servers)}.")
    except (KafkaError, OSError, ValueError) as error:
        advice = "Check PISTI_KAFKA_SERVERS, and the settings for TLS and the user."
        yield Finding("problem", f"Kafka does not let us in: {error}", advice)
    finally:
        await client.close()


def _cannot_listen(host: str, port: int) -> OSError | None:
    try:
        family, _, _, _, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        # Bound and not listening, so that it takes no player's connection.
        with socket.socket(family) as probe:
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            probe.bind(address)
    except OSError as error:
        return error
    except UnicodeError:
        return socket.gaierror(socket.EAI_NONAME, "that is no host's name")
    return None


async def _running_at(url: str) -> Finding | None:
    try:
        async with aiohttp.ClientSession(timeout=_PATIENCE) as http:
            _, health = await _health(http, url)
    except (aiohttp.ClientError, TimeoutError):
        return None
    match health:
        case {"status": "ok"}:
            return Finding("ok", f"Pişti is running at {url}.")
        case {"problems": [*problems]}:
            text = f"Pişti is running at {url}, and says: {' '.join(map(str, problems))}"
            return Finding("problem", text, "Its log has more.")
        case {"status": _}:
            return Finding("warning", f"Pişti is starting or stopping at {url}.")
    return None


async def _health(http: aiohttp.ClientSession, url: str) -> tuple[int, dict[str, object]]:
    """The report is empty if it is not Pişti's."""
    async with http.get(f"{url}/readyz", allow_redirects=False) as answer:
        try:
            report = await answer.json()
        except (aiohttp.ContentTypeError, ValueError):
            report = None
    is_ours = isinstance(report, dict) and report.get("status") in _STATES
    return answer.status, report if is_ours else {}
