"""Sends the pushes that are due. Each push service has its own lane, and holds up no other."""

import asyncio
import hashlib
import math
from collections import Counter as Tally
from contextlib import suppress
from email.utils import parsedate_to_datetime
from typing import Final

import aiohttp
import orjson
import structlog
from prometheus_client import Counter, Histogram
from yarl import URL

from pisti_inbox.push import keys, pending, store
from pisti_inbox.push.rules import answers, endpoints
from pisti_inbox.push.rules.answers import Outcome
from pisti_inbox.push.settings import PushSettings
from pisti_platform.calendar import DAY_MS
from pisti_platform.clock import Clock
from pisti_platform.refusals import Unavailable
from pisti_platform.storage.database import AnyRow, Database
from pisti_platform.tasks import Tasks

log = structlog.get_logger()

PUSHES = Counter("pisti_pushes", "Attempts to send a Web Push", ["push_service", "outcome"])
SECONDS = Histogram("pisti_push_seconds", "Time for a push service to answer", ["push_service"])

LANE_WIDTH: Final = 32
_TIMEOUT: Final = aiohttp.ClientTimeout(total=15, connect=5)
# The longest that RFC 8030 allows.
_TOPIC_LENGTH: Final = 32


class Sender:
    def __init__(
        self, database: Database, clock: Clock, settings: PushSettings, key: keys.ServerKey
    ) -> None:
        self._database = database
        self._clock = clock
        self._contact = settings.push_contact
        self._named = endpoints.named_hosts(settings.push_hosts)
        self._key = key
        self._woken = asyncio.Event()
        self._under_way: Tally[str] = Tally()
        self._tasks = Tasks()
        self._http: aiohttp.ClientSession | None = None

    def start(self) -> None:
        self._tasks.keep_running("push", self._run)

    async def stop(self) -> None:
        await self._tasks.cancel()
        if self._http:
            await self._http.close()

    def wake(self) -> None:
        self._woken.set()

    async def _run(self) -> None:
        while True:
            await self._woken.wait()
            self._woken.clear()
            # What is due stays so, and is found at the next waking.
            with suppress(Unavailable):
                await self._begin_due()

    async def _begin_due(self) -> None:
        for service in await self._database.read(pending.services_due, self._clock.now_ms()):
            if not (room := LANE_WIDTH - self._under_way[service]):
                continue
            vapid, now_ms = await self._key.get(), self._clock.now_ms()
            for push in await self._database.write(pending.take, service, room, now_ms):
                self._under_way[service] += 1
                self._tasks.spawn(self._send(service, push, vapid))

    async def _send(self, service: str, push: AnyRow, vapid: keys.Vapid) -> None:
        try:
            outcome, asked_ms = await self._attempt(service, push, vapid)
            with suppress(Unavailable):
                if outcome in (Outcome.GONE, Outcome.NOT_ALLOWED):
                    await self._database.write(store.remove_endpoint, push.endpoint)
                elif outcome is Outcome.PUT_OFF:
                    due_at_ms = self._clock.now_ms() + answers.wait_ms(push.attempts + 1, asked_ms)
                    await self._database.write(pending.put_off, push, due_at_ms)
            PUSHES.labels(service, outcome).inc()
        finally:
            self._under_way[service] -= 1
            self.wake()

    async def _attempt(self, service: str, push: AnyRow, vapid: keys.Vapid) -> tuple[Outcome, int]:
        """Also gives how long the service asks us to wait."""
        if not (endpoint := endpoints.allowed(push.endpoint, self._named)):
            return Outcome.NOT_ALLOWED, 0
        try:
            with SECONDS.labels(service).time():
                status, retry_after = await self._post(endpoint.url, push, vapid)
        except (aiohttp.ClientError, OSError, ValueError) as error:
            # Only its type, since its text may quote the endpoint.
            log.warning("a push failed", push_service=service, reason=type(error).__name__)
            unsent = aiohttp.ClientConnectorError | aiohttp.ConnectionTimeoutError
            return Outcome.PUT_OFF if isinstance(error, unsent) else Outcome.UNANSWERED, 0
        outcome = answers.outcome_of(status)
        if outcome in (Outcome.PUT_OFF, Outcome.REFUSED):
            log.warning("a push failed", push_service=service, reason=f"status {status}")
        return outcome, _asked_wait_ms(retry_after, self._clock.now_ms())

    async def _post(self, url: URL, push: AnyRow, vapid: keys.Vapid) -> tuple[int, str]:
        now_ms = self._clock.now_ms()
        contact = self._contact or f"https://{push.site}"
        # A push service sees the topic, and must learn nothing from it.
        topic = keys.encode(hashlib.sha256(f"{push.auth} {push.tag}".encode()).digest())
        headers = {
            "Authorization": vapid.authorization(str(url.origin()), contact, now_ms),
            "Content-Encoding": "aes128gcm",
            "TTL": str(max(0, math.ceil((push.stale_at_ms - now_ms) / 1000))),
            "Topic": topic[:_TOPIC_LENGTH],
            "Urgency": "high",
        }
        message = {"kind": push.kind, "path": push.path, "tag": push.tag, "at_ms": push.at_ms}
        body = keys.encrypt(orjson.dumps(message), push.p256dh, push.auth)
        self._http = self._http or aiohttp.ClientSession(
            # The lanes are the limit. One that they shared would let a slow service use it up.
            connector=aiohttp.TCPConnector(limit=0),
            cookie_jar=aiohttp.DummyCookieJar(),
            timeout=_TIMEOUT,
        )
        async with self._http.post(url, data=body, headers=headers, allow_redirects=False) as reply:
            return reply.status, reply.headers.get("Retry-After", "")


def _asked_wait_ms(retry_after: str, now_ms: int) -> int:
    """The header is seconds or a date."""
    with suppress(ValueError):
        return min(int(retry_after) * 1000, DAY_MS)
    with suppress(ValueError, OverflowError):
        return min(round(parsedate_to_datetime(retry_after).timestamp() * 1000) - now_ms, DAY_MS)
    return 0
