"""A small OpenID Connect provider on loopback, which a test can make misbehave.

It signs with PyJWT, so that its tokens do not come from the library that judges them.
"""

import asyncio
import base64
import hashlib
import json
import secrets
from contextlib import asynccontextmanager
from functools import cache
from urllib.parse import unquote

import jwt
from aiohttp import web
from aiohttp.test_utils import TestServer
from cryptography.hazmat.primitives.asymmetric import ec, ed25519, rsa
from yarl import URL

from tests.support.clock import START
from tests.support.players import Player, registration

CLIENT_ID, SECRET = "pisti", "çok gizli: 100%+"
REDIRECT_URI = "https://pisti.example.org/sign-in/provider"
SIGN_IN, LINK, UNLINK = "/v1/sessions/oidc", "/v1/me/oidc", "/v1/me/oidc/unlink"


@cache
def key_named(name, algorithm="RS256"):
    if algorithm == "EdDSA":
        return ed25519.Ed25519PrivateKey.generate()
    if algorithm == "ES256":
        return ec.generate_private_key(ec.SECP256R1())
    return rsa.generate_private_key(65537, 2048)


def published(name, algorithm="RS256"):
    public = key_named(name, algorithm).public_key()
    return jwt.get_algorithm_by_name(algorithm).to_jwk(public, as_dict=True) | {"kid": name}


def first_visit(**changes):
    return {key: value for key, value in registration(**changes).items() if key != "password"}


class Provider:
    def __init__(self, folder):
        self.keys = [published("first")]
        # Laid over the discovery document.
        self.metadata = {}
        self.is_down = False
        self.may_answer = asyncio.Event()
        self.may_answer.set()
        self.was_asked = asyncio.Event()
        self.key_fetches = 0
        self.checks_pkce = True
        self.client_proofs = []
        self.now = START.timestamp
        self.issuer = ""
        self._codes = {}
        self._secret_file = folder / "oidc-secret"
        self._secret_file.write_text(f"\ufeff{SECRET}\r\n", "utf-8")

    @property
    def settings(self):
        return {
            "oidc_issuer": self.issuer,
            "oidc_client_id": CLIENT_ID,
            "oidc_client_secret_file": self._secret_file,
        }

    def keep_time_with(self, system):
        self.now = lambda: system.clock.now_ms() / 1000

    def claims(self, subject="ada", **changes):
        """A claim that is None is left out."""
        now = int(self.now())
        usual = {"iss": self.issuer, "sub": subject, "aud": CLIENT_ID, "iat": now, "exp": now + 600}
        return {name: value for name, value in (usual | changes).items() if value is not None}

    def token(self, subject="ada", *, key="first", algorithm="RS256", header=None, **changes):
        header = {"kid": key} if header is None else header
        claims = json.dumps(self.claims(subject, **changes)).encode()
        return jwt.api_jws.encode(claims, key_named(key, algorithm), algorithm, header)

    def authorize(self, url, subject="ada"):
        """As if the player had signed in at that address. Gives the code."""
        self._codes[code := secrets.token_urlsafe()] = subject, URL(url).query
        return code

    async def enter(self, site, subject="ada", **changes):
        body = first_visit(**changes)
        entered = await site.visitor().post(SIGN_IN, id_token=self.token(subject), **body)
        return Player(site, entered["token"], entered["account_id"])

    @web.middleware
    async def misbehave(self, request, handler):
        self.was_asked.set()
        await self.may_answer.wait()
        return web.Response(status=502, text="<html>") if self.is_down else await handler(request)

    async def describe(self, _):
        paths = {"jwks_uri": "keys", "authorization_endpoint": "in?t=1", "token_endpoint": "token"}
        usual = {name: f"{self.issuer}/{path}" for name, path in paths.items()}
        return web.json_response({"issuer": self.issuer} | usual | self.metadata)

    async def list_keys(self, _):
        self.key_fetches += 1
        return web.json_response({"keys": self.keys})

    async def redeem(self, request):
        form = await request.post()
        if basic := request.headers.get("Authorization"):
            parts = base64.b64decode(basic.split()[1]).decode().split(":")
            proof = ("basic", *map(unquote, parts))
        else:
            proof = ("form", form.get("client_id"), form.get("client_secret"))
        self.client_proofs.append(proof)
        if proof[1] != CLIENT_ID or proof[2] not in (SECRET, None):
            return web.json_response({"error": "invalid_client"}, status=401)
        subject, asked = self._codes.pop(form["code"], (None, None))
        challenge = jwt.utils.base64url_encode(
            hashlib.sha256(form["code_verifier"].encode()).digest()
        )
        if (
            not asked
            or asked["redirect_uri"] != form["redirect_uri"]
            or (self.checks_pkce and asked["code_challenge"] != challenge.decode())
        ):
            return web.json_response({"error": "invalid_grant"}, status=400)
        return web.json_response({"id_token": self.token(subject, nonce=asked["nonce"])})


@asynccontextmanager
async def running(folder):
    provider = Provider(folder)
    app = web.Application(middlewares=[provider.misbehave])
    app.router.add_get("/realm/.well-known/openid-configuration", provider.describe)
    app.router.add_get("/realm/keys", provider.list_keys)
    app.router.add_post("/realm/token", provider.redeem)
    async with TestServer(app) as server:
        provider.issuer = str(server.make_url("/realm"))
        yield provider
        provider.may_answer.set()
