"""Sends the mail that is due, and tries again while the mail server is away."""

import asyncio
from contextlib import suppress
from typing import Final, NamedTuple

import structlog
from prometheus_client import Counter

from pisti_accounts.account_changes import announce_change
from pisti_accounts.identity import store as accounts
from pisti_accounts.mail.server import MailFailed, MailServer, RecipientRefused
from pisti_accounts.recovery import code_store, mail_store, reset_requests
from pisti_accounts.recovery.rules import codes, letters, mails
from pisti_accounts.recovery.rules.addresses import read_address
from pisti_accounts.recovery.rules.mails import Mail, State
from pisti_platform.clock import Clock
from pisti_platform.refusals import Unavailable
from pisti_platform.storage.database import Database, Transaction

log = structlog.get_logger()

MAILS = Counter("pisti_mails", "Attempts to send a mail", ["outcome"])

# Mail servers allow a client only a few connections.
_AT_ONCE: Final = 4


class _Taken(NamedTuple):
    mail: Mail
    username: str
    # Of its link, if it has one.
    path: str


class Sender:
    def __init__(self, database: Database, clock: Clock, server: MailServer) -> None:
        self._database = database
        self._clock = clock
        self._server = server
        self._woken = asyncio.Event()
        for outcome in (State.SENT, State.DELAYED, State.FAILED):
            MAILS.labels(outcome)

    async def look_for_mail(self) -> None:
        while await self._database.read(reset_requests.any_waits):
            await self._database.write(reset_requests.turn_into_mail, self._clock.now_ms())
        self._woken.set()

    async def run(self) -> None:
        while True:
            await self._woken.wait()
            self._woken.clear()
            # What is due stays so, and is found at the next waking.
            with suppress(Unavailable):
                await self._send_due()

    async def _send_due(self) -> None:
        while due := await self._database.read(mail_store.due, _AT_ONCE, self._clock.now_ms()):
            taken = await self._database.write(_take_all, due, self._clock.now_ms())
            await asyncio.gather(*map(self._send, taken))

    async def _send(self, taken: _Taken) -> None:
        mail, now_ms = taken.mail, self._clock.now_ms
        if mail.is_too_late(now_ms()):
            log.warning("a mail was given up", kind=mail.kind)
            state = State.FAILED
        else:
            state = await self._attempt(taken)
        due_at_ms = now_ms() + mail.wait_ms if state is State.DELAYED else None
        with suppress(Unavailable):
            await self._database.write(_note, mail, mail._replace(state=state, due_at_ms=due_at_ms))
        MAILS.labels(state).inc()

    async def _attempt(self, taken: _Taken) -> State:
        mail, server = taken.mail, self._server
        subject, body = letters.compose(
            mails.Kind(mail.kind),
            mail.language,
            name=taken.username,
            site=server.site_name,
            url=server.site_url,
            path=taken.path,
        )
        to = read_address(mail.address).on_the_wire
        try:
            await server.send(to, subject, body, self._clock.now_ms())
        except MailFailed as failure:
            log.warning("a mail was not sent", kind=mail.kind, reason=str(failure))
            is_final = isinstance(failure, RecipientRefused) and failure.is_final
            return State.FAILED if is_final else State.DELAYED
        return State.SENT


def _take_all(transaction: Transaction, due: list[Mail], now_ms: int) -> list[_Taken]:
    accounts.lock_all(transaction, (mail.account_id for mail in due))
    taken = []
    for mail in due:
        leased = mail._replace(due_at_ms=now_ms + mails.LEASE_MS, attempts=mail.attempts + 1)
        if mail_store.move_on(transaction, mail, leased):
            username = accounts.get(transaction, mail.account_id).username
            taken.append(_Taken(leased, username, _make_link(transaction, mail, now_ms)))
    return taken


def _make_link(transaction: Transaction, mail: Mail, now_ms: int) -> str:
    """Only now, for each attempt, so that the database never holds a code that can be read."""
    if mail.kind == mails.Kind.CONFIRM:
        kind, until_ms = codes.Kind.CONFIRMATION, mail.at_ms + mails.KEPT_MS
    elif mail.kind == mails.Kind.RESET:
        kind, until_ms = codes.Kind.MAIL_LINK, now_ms + codes.MAIL_LINK_MS
    else:
        return ""
    code_store.add(transaction, code := code_store.draw(), mail.account_id, kind, now_ms, until_ms)
    return codes.path_of(kind, code)


def _note(transaction: Transaction, leased: Mail, after: Mail) -> None:
    accounts.lock(transaction, leased.account_id)
    is_news = after.kind == mails.Kind.CONFIRM and after.state != leased.state
    if mail_store.move_on(transaction, leased, after) and is_news:
        announce_change(transaction, leased.account_id)
