"""Short-lived credentials for the operator's TURN server, in the form of coturn's REST API."""

import base64
import hmac
from collections.abc import Sequence
from typing import Final

from pisti_contracts.voice_pb2 import IceServer

# A client gets new ones whenever it opens a link.
LIFETIME_SECONDS: Final = 3600


class Turn:
    def __init__(self, urls: Sequence[str], secret: str) -> None:
        self._urls = urls
        self._secret = secret.encode()

    def server_for(self, account_id: str, now_ms: int) -> IceServer:
        # The name crosses the network in the clear. It stays the same, so that a quota holds.
        alias = hmac.digest(self._secret, f"alias {account_id}".encode(), "sha256")[:8].hex()
        username = f"{now_ms // 1000 + LIFETIME_SECONDS}:{alias}"
        credential = base64.b64encode(hmac.digest(self._secret, username.encode(), "sha1"))
        return IceServer(urls=self._urls, username=username, credential=credential.decode())
