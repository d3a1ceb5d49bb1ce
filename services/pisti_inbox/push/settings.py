"""The operator's settings for Web Push."""

from pathlib import Path

from pydantic import Field, field_validator

from pisti_inbox.push.rules.endpoints import named_hosts
from pisti_platform.settings import Settings, Switch


class PushSettings(Settings):
    push: Switch = True
    """Whether players may have their devices called by Web Push."""
    push_hosts: str = ""
    """Push services to allow beside those of Google, Mozilla, Apple and Microsoft: `HOST` or
    `HOST:PORT`, separated by commas. Only a loopback host may use plain HTTP."""
    push_contact: str | None = Field(None, pattern=r"^(mailto:\S+@|https://)\S+$")
    """A `mailto:` or `https:` address at which a push service can reach you. Unset, it is the
    site's address."""
    push_key_file: Path | None = None
    """A P-256 private key in PEM, to sign pushes with. Unset, the inbox makes one and keeps it in
    its database."""

    @field_validator("push_hosts")
    @classmethod
    def _are_hosts(cls, text: str) -> str:
        named_hosts(text)
        return text
