"""The operator's settings for voice."""

import re
from ipaddress import IPv4Address
from pathlib import Path
from typing import Annotated, Final

from pydantic import AfterValidator, BeforeValidator, Field, HttpUrl, SecretStr

from pisti_chat.voice.turn import Turn
from pisti_platform.settings import CannotStart, ProcessSettings, Switch, Word, read_file

_Trimmed = BeforeValidator(lambda value: value.strip() if isinstance(value, str) else value)
# RFC 7065. A browser refuses to make any connection if one URL is malformed.
TURN_URL: Final = re.compile(
    r"(?P<scheme>turns?):(?P<host>[a-z0-9.-]+|\[[0-9a-f:.]+\])(:(?P<port>[0-9]{1,5}))?"
    r"(\?transport=(?P<transport>udp|tcp))?"
)


def _port_range(text: str) -> str:
    first, _, last = (part.strip() for part in text.partition("-"))
    if not (first.isdecimal() and last.isdecimal() and 1024 <= int(first) < int(last) <= 65_535):
        raise ValueError("must be a range of ports from 1024 up, such as 20000-20999")
    return f"{int(first)}-{int(last)}"


def _turn_urls(text: str) -> str:
    urls = text.lower().replace(",", " ").split()
    for url in urls:
        if not (found := TURN_URL.fullmatch(url)) or not 0 < int(found["port"] or 1) <= 65_535:
            raise ValueError("each must be like turn:HOST:3478 or turns:HOST:5349?transport=tcp")
    return ",".join(urls)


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
    turn_urls: Annotated[str, AfterValidator(_turn_urls)] = ""
    """A TURN server, for players whose network blocks UDP. Give its URLs with commas, as in
    `turn:HOST:3478?transport=tcp,turns:HOST:5349`."""
    turn_secret: SecretStr | None = None
    """The secret that this TURN server shares with Pişti: coturn's `static-auth-secret`."""
    turn_secret_file: Path | None = None
    """A file with that secret."""

    def api_url(self) -> str:
        assert self.janus_url
        url = str(self.janus_url).rstrip("/")
        return f"{url}/janus" if self.janus_url.path == "/" else url

    def secret(self) -> str:
        return _secret("PISTI_JANUS_SECRET", self.janus_secret, self.janus_secret_file, "JANUS_URL")

    def turn(self) -> Turn | None:
        if not self.turn_urls:
            return None
        secret = _secret("PISTI_TURN_SECRET", self.turn_secret, self.turn_secret_file, "TURN_URLS")
        return Turn(self.turn_urls.split(","), secret)


def _secret(setting: str, given: SecretStr | None, file: Path | None, needed_by: str) -> str:
    if file:
        secret = read_file(f"{setting}_FILE", file)
    else:
        secret = given.get_secret_value().strip() if given else ""
    if not secret:
        raise CannotStart(f"{setting}: required with PISTI_{needed_by}")
    return secret
