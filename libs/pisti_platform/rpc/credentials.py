"""What a process shows on gRPC: its key as a caller and, with TLS, its certificate."""

import re
import ssl
from pathlib import Path
from typing import Final

import grpc

from pisti_platform.rpc.callers import KEY_METADATA
from pisti_platform.settings import CannotStart, Settings, read_file

Metadata = tuple[tuple[str, str], ...]

_KEY: Final = "PISTI_CALLER_KEY_FILE"


class GrpcSettings(Settings):
    callers_file: Path | None = None
    """Who may call, as `pisti keys` writes it: lines of `NAME SHA256 [CALL…]`. A `*` in a call
    stands for any text."""
    caller_key_file: Path | None = None
    """The service's own key. A cluster needs it."""
    grpc_ca_file: Path | None = None
    """Call with TLS, trusting this authority."""
    grpc_cert_file: Path | None = None
    """Serve with TLS, showing this certificate."""
    grpc_key_file: Path | None = None
    """The private key of that certificate."""
    grpc_tls_name: str = "pisti"
    """The name on every certificate. They share one, as table replicas are dialled by address."""


class Dialling:
    """How this process opens channels and names itself on them."""

    def __init__(self, settings: GrpcSettings, *metadata: tuple[str, str]) -> None:
        if settings.caller_key_file is None:
            raise CannotStart(f"{_KEY}: set it to this service's key, which `pisti keys` writes")
        key = read_file(_KEY, settings.caller_key_file)
        if not re.fullmatch(r"[!-~]{16,256}", key):
            raise CannotStart(f"{_KEY}: {settings.caller_key_file} does not hold a key")
        self.metadata: Metadata = ((KEY_METADATA, f"Bearer {key}"), *metadata)
        self.tls_name = settings.grpc_tls_name
        self.tls: grpc.ChannelCredentials | None = None
        if file := settings.grpc_ca_file:
            trusting("PISTI_GRPC_CA_FILE", file)
            self.tls = grpc.ssl_channel_credentials(file.read_bytes())


def trusting(setting: str, ca_file: Path | None) -> ssl.SSLContext:
    try:
        return ssl.create_default_context(cafile=ca_file)
    except OSError as error:
        raise CannotStart(f"{setting}: no certificate in {ca_file}: {error.strerror}") from None


def server_tls(settings: GrpcSettings) -> grpc.ServerCredentials | None:
    cert, key = settings.grpc_cert_file, settings.grpc_key_file
    if not (cert or key or settings.grpc_ca_file):
        return None
    both = "PISTI_GRPC_CERT_FILE and PISTI_GRPC_KEY_FILE"
    if not (cert and key):
        raise CannotStart(f"{both}: set both, to serve with TLS")
    try:  # gRPC would only say that it cannot listen.
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(cert, key, password="")
    except OSError as error:
        raise CannotStart(f"{both}: not a certificate and its key: {error.strerror}") from None
    return grpc.ssl_server_credentials([(key.read_bytes(), cert.read_bytes())])
