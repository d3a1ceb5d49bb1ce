"""A push service on loopback, and the browsers behind it.

It checks VAPID (RFC 8292) and decrypts (RFC 8291) by the RFCs, with none of the sender's code.
"""

import asyncio
import base64
import json
import re
import secrets
from typing import NamedTuple

from aiohttp import web
from aiohttp.test_utils import TestServer
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

SORTS = ["tournament", "invitation", "table"]
HANG_UP = None


def _text(raw):
    return base64.urlsafe_b64encode(raw).rstrip(b"=").decode()


def _raw(text):
    return base64.urlsafe_b64decode(text + "==")


def _point(raw):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), raw)


class Received(NamedTuple):
    message: dict
    headers: dict
    claims: dict


class Browser:
    def __init__(self, endpoint, server_key=None):
        self.endpoint = endpoint
        self.server_key = server_key
        self.received = []
        self._key = ec.generate_private_key(ec.SECP256R1())
        self._public = self._key.public_key().public_bytes(
            Encoding.X962, PublicFormat.UncompressedPoint
        )
        self._auth = secrets.token_bytes(16)

    @property
    def kinds(self):
        return [push.message["kind"] for push in self.received]

    def subscription(self, sorts=SORTS):
        keys = {"p256dh": _text(self._public), "auth": _text(self._auth)}
        return {"endpoint": self.endpoint, "keys": keys, "sorts": sorts}

    def decrypt(self, body):
        salt, sender, sealed = body[:16], body[21 : 21 + body[20]], body[21 + body[20] :]
        shared = self._key.exchange(ec.ECDH(), _point(sender))
        info = b"WebPush: info\0" + self._public + sender
        secret = HKDF(SHA256(), 32, self._auth, info).derive(shared)
        key = HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(secret)
        nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(secret)
        padded = AESGCM(key).decrypt(nonce, sealed, None).rstrip(b"\0")
        assert padded.endswith(b"\2")
        return json.loads(padded[:-1])


class PushService:
    def __init__(self):
        app = web.Application()
        app.router.add_route("*", "/{name}", self._take)
        self._server = TestServer(app, host="127.0.0.1")
        self._browsers = {}
        self.requests = 0
        # The next answers, each a status and its headers. After them it takes every push.
        self.answers = []
        self.is_answering = asyncio.Event()
        self.is_answering.set()

    async def __aenter__(self):
        await self._server.start_server()
        self.host = f"127.0.0.1:{self._server.port}"
        self.url = f"http://{self.host}"
        return self

    async def __aexit__(self, *exception):
        self.is_answering.set()
        await self._server.close()

    async def subscribe(self, player, sorts=SORTS, browser=None):
        if browser is None:
            name = secrets.token_urlsafe(16)
            browser = Browser(f"{self.url}/{name}", (await player.get("/v1/me/push"))["public_key"])
            self._browsers[name] = browser
        answer = await player.call("PUT", "/v1/me/push", browser.subscription(sorts))
        assert answer.status == 200, answer.body
        return browser

    async def _take(self, request):
        self.requests += 1
        body = await request.read()
        await self.is_answering.wait()
        if self.answers:
            status, headers = self.answers.pop(0)
            if status is HANG_UP:
                request.transport.close()
            return web.Response(status=status or 500, headers=headers)
        browser = self._browsers[request.match_info["name"]]
        token, key = re.fullmatch(
            r"vapid t=(\S+), k=(\S+)", request.headers["Authorization"]
        ).groups()
        if key != browser.server_key:
            return web.Response(status=403)
        claims = _verified(token, key)
        assert claims["aud"] == self.url
        assert request.headers["Content-Encoding"] == "aes128gcm"
        assert re.fullmatch(r"[\w-]{1,32}", request.headers["Topic"], re.ASCII)
        browser.received.append(Received(browser.decrypt(body), request.headers, claims))
        return web.Response(status=201)


def _verified(token, key):
    header, claims, signature = map(_raw, token.split("."))
    assert json.loads(header)["alg"] == "ES256"
    numbers = int.from_bytes(signature[:32]), int.from_bytes(signature[32:])
    signed = token.rpartition(".")[0].encode()
    _point(_raw(key)).verify(encode_dss_signature(*numbers), signed, ec.ECDSA(SHA256()))
    return json.loads(claims)
