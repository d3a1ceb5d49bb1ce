"""Where Kafka is, and how to be let in."""

from pathlib import Path
from typing import Any, Final

from faststream.kafka.security import parse_security
from faststream.security import BaseSecurity, SASLScram512

from pisti_platform.rpc.credentials import trusting
from pisti_platform.settings import CannotStart, Switch, TopicSettings, read_file

# Just over a group's session, which a member that joins may have to wait out.
REQUEST_MS: Final = 8000
RETRY_MS: Final = 250
# After some errors aiokafka keeps asking a broker that is no longer the leader, until this ends.
METADATA_MS: Final = 5000


class KafkaSettings(TopicSettings):
    kafka_servers: str
    """`host:port`, or several with commas."""
    kafka_tls: Switch = False
    """Use TLS, trusting the system's authorities."""
    kafka_ca_file: Path | None = None
    """Use TLS, trusting this authority."""
    kafka_username: str | None = None
    """Sign in by SASL, with SCRAM-SHA-512."""
    kafka_password_file: Path | None = None
    """A file with that user's password."""


class KafkaAccess:
    def __init__(self, settings: KafkaSettings) -> None:
        self.servers = [server.strip() for server in settings.kafka_servers.split(",")]
        self.prefix = settings.kafka_prefix
        self.security = _security(settings)

    def named(self, name: str) -> str:
        """A topic or a group of ours."""
        return f"{self.prefix}.{name}"

    @property
    def client_options(self) -> dict[str, Any]:
        """For aiokafka's own clients."""
        return {
            "bootstrap_servers": self.servers,
            "request_timeout_ms": REQUEST_MS,
            "retry_backoff_ms": RETRY_MS,
            "metadata_max_age_ms": METADATA_MS,
            **parse_security(self.security),
        }


def _security(settings: KafkaSettings) -> BaseSecurity:
    uses_tls = settings.kafka_tls or settings.kafka_ca_file is not None
    tls = trusting("PISTI_KAFKA_CA_FILE", settings.kafka_ca_file) if uses_tls else None
    username, file = settings.kafka_username, settings.kafka_password_file
    if not (username or file):
        return BaseSecurity(tls, uses_tls)
    if not (username and file):
        raise CannotStart("PISTI_KAFKA_USERNAME and PISTI_KAFKA_PASSWORD_FILE: set both or neither")
    return SASLScram512(username, read_file("PISTI_KAFKA_PASSWORD_FILE", file), tls, uses_tls)
