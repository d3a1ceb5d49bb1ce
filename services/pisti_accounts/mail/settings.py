"""The operator's settings for mail."""

import re
from pathlib import Path
from typing import Annotated, Literal

from pydantic import AfterValidator, Field, StringConstraints

from pisti_platform.settings import Settings, Word

_Line = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=254)]
Tls = Literal["starttls", "implicit", "off"]


def _host(typed: str) -> str:
    if not re.fullmatch(r"[\w.-]+|[\da-f]*:[\da-f]*:[\da-f:.]*", typed):
        raise ValueError("must be a host's name or address alone. Its port goes in PISTI_SMTP_PORT")
    return typed


class MailSettings(Settings):
    smtp_host: Annotated[str, AfterValidator(_host), Word] | None = None
    """The mail server, such as `smtp.example.org`. With it, players can add an e-mail address and
    get a link for a new password. It needs `PISTI_SMTP_FROM` and `PISTI_PUBLIC_URL`."""
    smtp_port: int = Field(587, ge=1, le=65_535)
    """The mail server's port."""
    smtp_tls: Annotated[Tls, Word] | None = None
    """How the connection is encrypted. Unset, it is `implicit` on port 465, `off` for a server on
    this machine, and otherwise `starttls`."""
    smtp_ca_file: Path | None = None
    """A file with the authority that signed the mail server's certificate. Unset, the machine's
    authorities are trusted."""
    smtp_username: _Line | None = None
    """The name with which to sign in to the mail server, if it asks for one."""
    smtp_password_file: Path | None = None
    """A file with that name's password."""
    smtp_from: _Line | None = None
    """The address that mail comes from, such as `pisti@example.org`. `PISTI_SITE_NAME` is shown
    as the sender."""
