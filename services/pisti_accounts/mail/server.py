"""The operator's mail server: connecting to it, sending, and saying what is wrong."""

import asyncio
import re
import ssl
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from email.headerregistry import Address
from email.message import EmailMessage
from email.utils import parseaddr
from ipaddress import ip_address
from typing import Final
from uuid import uuid4

import aiosmtplib
from yarl import URL

from pisti_accounts.mail.settings import MailSettings, Tls
from pisti_platform.loopback import is_loopback
from pisti_platform.settings import CannotStart, read_file
from pisti_platform.site_settings import SiteSettings

_IMPLICIT_TLS_PORT: Final = 465
_STEP_SECONDS: Final = 15
# Less than the time for which a replica has a mail to itself.
_WHOLE_SECONDS: Final = 60
# Looser than a player's address, since a local server may send as `pisti@localhost`.
_PLAIN_ADDRESS: Final = re.compile(r"[\w.+=-]+@[\w.-]+", re.ASCII)


class MailFailed(Exception):
    """The message says what the operator should do. It quotes no player's address."""


class RecipientRefused(MailFailed):
    """The server works, but does not take this mail."""

    def __init__(self, code: int) -> None:
        super().__init__(f"The mail server answered {code} to a recipient or a message.")
        self.is_final = code >= 500


class MailServer:
    def __init__(self, settings: MailSettings, site: SiteSettings) -> None:
        assert settings.smtp_host
        if not site.public_url:
            raise CannotStart("PISTI_PUBLIC_URL: required with PISTI_SMTP_HOST, for links in mail")
        self.site_name = site.site_name
        self.site_url = site.public_url
        self.sender = _sender(settings.smtp_from, site.site_name)
        self.name = f"{settings.smtp_host}:{settings.smtp_port}"
        self._settings = settings
        self._tls = settings.smtp_tls or _usual_tls(settings.smtp_host, settings.smtp_port)
        self._password = _password(settings, self._tls)
        self._trust = None if self._tls == "off" else _trust(settings)

    async def send(self, to: str, subject: str, body: str, now_ms: int) -> None:
        """As plain text, in which nothing that an operator or a player wrote is markup."""
        message = EmailMessage()
        message["From"] = self.sender
        message["To"] = to
        message["Subject"] = subject
        message["Date"] = datetime.fromtimestamp(now_ms // 1000, UTC)
        message["Message-ID"] = f"<{uuid4().hex}@{self.sender.domain}>"
        message["Auto-Submitted"] = "auto-generated"
        message.set_content(body, cte="quoted-printable")
        async with self._connection() as smtp:
            await smtp.send_message(message, sender=self.sender.addr_spec, recipients=[to])

    async def try_out(self) -> None:
        """Goes as far as naming the sender, and sends nothing."""
        async with self._connection() as smtp:
            await smtp.mail(self.sender.addr_spec)
            await smtp.rset()

    @asynccontextmanager
    async def _connection(self) -> AsyncIterator[aiosmtplib.SMTP]:
        settings = self._settings
        smtp = aiosmtplib.SMTP(
            hostname=settings.smtp_host,
            port=settings.smtp_port,
            username=settings.smtp_username,
            password=self._password,
            local_hostname=_greeting_name(self.site_url),
            use_tls=self._tls == "implicit",
            start_tls=self._tls == "starttls",
            tls_context=self._trust,
            timeout=_STEP_SECONDS,
        )
        try:
            async with asyncio.timeout(_WHOLE_SECONDS), smtp:
                yield smtp
        except aiosmtplib.SMTPRecipientsRefused as refused:
            raise RecipientRefused(refused.recipients[0].code) from None
        except aiosmtplib.SMTPDataError as refused:
            raise RecipientRefused(refused.code) from None
        except (aiosmtplib.SMTPException, OSError, UnicodeError) as error:
            raise MailFailed(self._advice(error)) from None

    def _advice(self, error: Exception) -> str:
        server = f"The mail server {self.name}"
        match error, error.__cause__:
            case (ssl.SSLCertVerificationError() as why, _) | (
                _,
                ssl.SSLCertVerificationError() as why,
            ):
                return (
                    f"{server} has a certificate that is not trusted ({why.verify_message}). Check"
                    " PISTI_SMTP_HOST, or name its authority in PISTI_SMTP_CA_FILE."
                )
            case aiosmtplib.SMTPAuthenticationError(), _:
                return (
                    f"{server} refused the sign-in. Check PISTI_SMTP_USERNAME and"
                    " PISTI_SMTP_PASSWORD_FILE."
                )
            case aiosmtplib.SMTPSenderRefused(code=code), _:
                return (
                    f"{server} answered {code} to the sender {self.sender.addr_spec}. Check"
                    " PISTI_SMTP_FROM, and whether it needs PISTI_SMTP_USERNAME or PISTI_SMTP_TLS."
                )
            case aiosmtplib.SMTPResponseException(code=code), _:
                # Its words may quote the recipient.
                cause = f"it answered {code}"
            case _:
                cause = str(error).rstrip(".") or type(error).__name__
        return (
            f"{server} cannot be used ({cause}). Check PISTI_SMTP_HOST, PISTI_SMTP_PORT and"
            f" PISTI_SMTP_TLS, which is now {self._tls}."
        )


def configured(settings: MailSettings, site: SiteSettings) -> MailServer | None:
    return MailServer(settings, site) if settings.smtp_host else None


def _sender(typed: str | None, site_name: str) -> Address:
    if not typed:
        raise CannotStart("PISTI_SMTP_FROM: required with PISTI_SMTP_HOST")
    name, address = parseaddr(typed)
    if not (_PLAIN_ADDRESS.fullmatch(address) and typed.isprintable()):
        raise CannotStart("PISTI_SMTP_FROM: must be one address, such as pisti@example.org")
    return Address(name or site_name, *address.split("@"))


def _usual_tls(host: str, port: int) -> Tls:
    if port == _IMPLICIT_TLS_PORT:
        return "implicit"
    return "off" if is_loopback(host) else "starttls"


def _password(settings: MailSettings, tls: Tls) -> str | None:
    if bool(settings.smtp_username) != bool(settings.smtp_password_file):
        raise CannotStart("PISTI_SMTP_USERNAME and PISTI_SMTP_PASSWORD_FILE: set both or neither")
    if not settings.smtp_password_file:
        return None
    if tls == "off" and not is_loopback(settings.smtp_host):
        raise CannotStart("PISTI_SMTP_TLS: off would send the password to another machine in clear")
    return read_file("PISTI_SMTP_PASSWORD_FILE", settings.smtp_password_file)


def _trust(settings: MailSettings) -> ssl.SSLContext:
    try:
        return ssl.create_default_context(cafile=settings.smtp_ca_file)
    except OSError as error:
        problem = f"cannot read certificates from {settings.smtp_ca_file}: {error}"
        raise CannotStart(f"PISTI_SMTP_CA_FILE: {problem}") from None


def _greeting_name(site_url: str) -> str:
    """Strict servers refuse a pod's or a container's own name."""
    host = URL(site_url).raw_host or ""
    try:
        address = ip_address(host)
    except ValueError:
        return host
    return f"[IPv6:{address}]" if address.version == 6 else f"[{address}]"
