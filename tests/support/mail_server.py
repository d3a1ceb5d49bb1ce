"""A real SMTP server on loopback, in the test's own event loop."""

import asyncio
import re
from email import message_from_bytes, policy

from aiosmtpd.smtp import SMTP, AuthResult

from tests.support.players import PATIENCE_SECONDS

SITE = "https://kulup.example.org"


def text_of(mail):
    return mail.get_content().replace("\r\n", "\n")


def link_in(mail):
    return re.search(r"\S+#\S+", text_of(mail))[0]


def code_in(mail):
    return link_in(mail).partition("#")[2]


class MailServer:
    """`options` are aiosmtpd's. With `implicit_tls`, a context, it speaks TLS from the start."""

    def __init__(self, *, implicit_tls=None, login=None, **options):
        self.port = 0
        self.mails = []
        # What it answers to a recipient, in place of accepting.
        self.refusal = None
        self.is_down = False
        self._unread = asyncio.Queue()
        self._implicit_tls = implicit_tls
        self._options = options
        if login:
            self._options |= {
                "auth_required": True,
                "authenticator": lambda *asked: AuthResult(
                    success=tuple(asked[-1]) == login, handled=False
                ),
            }

    @property
    def settings(self):
        return {
            "smtp_host": "127.0.0.1",
            "smtp_port": self.port,
            "smtp_from": "pisti@kulup.example.org",
            "public_url": SITE,
        }

    async def __aenter__(self):
        self._server = await asyncio.get_running_loop().create_server(
            self._session, "127.0.0.1", 0, ssl=self._implicit_tls
        )
        self.port = self._server.sockets[0].getsockname()[1]
        return self

    async def __aexit__(self, *_):
        self._server.close()

    async def next(self, system):
        """The next mail, once the sender has had its second to find it."""
        await system.advance(1)
        async with asyncio.timeout(PATIENCE_SECONDS):
            return await self._unread.get()

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        envelope.rcpt_tos.append(address)
        return self.refusal or "250 OK"

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        mail = message_from_bytes(envelope.content, policy=policy.default)
        mail.recipients = envelope.rcpt_tos
        self.mails.append(mail)
        self._unread.put_nowait(mail)
        return "250 OK"

    def _session(self):
        return _HangsUp() if self.is_down else SMTP(self, hostname="posta", **self._options)


class _HangsUp(asyncio.Protocol):
    def connection_made(self, transport):
        transport.close()
