"""The operator's settings for voice."""

from ipaddress import IPv4Address
from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, Field, HttpUrl, SecretStr

from pisti_platform.settings import CannotStart, ProcessSettings, Switch, Word, read_file

_Trimmed = BeforeValidator(lambda value: value.strip() if isinstance(value, str) else value)


def _port_range(text: str) -> str:
    first, _, last = (part.strip() for part in text.partition("-"))
    if not (first.isdecimal() and last.isdecimal() and 1024 <= int(first) < int(last) <= 65_535):
        raise ValueError("must be a range of ports from 1024 up, such as 20000-20999")
    return f"{int(first)}-{int(last)}"


class VoiceSettings(ProcessSettings):
    voice: Switch = True
    """Whether tables have voice."""
    janus_url: Annotated[HttpUrl, _Trimmed] | None = None
    """A Janus that is already running, such as `http://janus:8088`."""
    janus_secret: SecretStr | None = None
    """The secret of that Janus's API. The Janus image reads it too."""
    janus_secret_file: Path | None = None
    """A file with that secret."""
    janus_media_ports: Annotated[str, AfterValidator(_port_range)] = "20000-20999"
    """The UDP ports of the Janus that `pisti up` or the image starts. Each link takes one."""
    janus_public_ip: Annotated[IPv4Address, Word] | None = None
    """The IPv4 address that this Janus gives to browsers, if it is behind NAT."""
    janus_interface: Annotated[str, Field(pattern=r"^[\w.-]+$"), _Trimmed] | None = None
    """The only network interface on which this Janus takes sound."""

    def api_url(self) -> str:
        assert self.janus_url
        url = str(self.janus_url).rstrip("/")
        return f"{url}/janus" if self.janus_url.path == "/" else url

    def secret(self) -> str:
        if self.janus_secret_file:
            secret = read_file("PISTI_JANUS_SECRET_FILE", self.janus_secret_file)
        else:
            secret = self.janus_secret.get_secret_value().strip() if self.janus_secret else ""
        if not secret:
            raise CannotStart("PISTI_JANUS_SECRET: required with PISTI_JANUS_URL")
        return secret
