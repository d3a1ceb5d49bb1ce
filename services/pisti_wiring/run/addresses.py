"""How callers reach this process."""

import socket


def advertised_host(listening_on: str, chosen: str | None) -> str:
    if chosen:
        return chosen
    if listening_on in ("0.0.0.0", "::"):
        return socket.gethostbyname(socket.gethostname())
    return listening_on
