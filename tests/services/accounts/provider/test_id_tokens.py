"""Which ID tokens sign a player in, and what happens as keys change or the provider fails."""

import asyncio
import hmac
import json

import jwt
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from pisti_accounts.provider import key_cache
from tests.support.players import PASSWORD
from tests.support.provider import CLIENT_ID, SECRET, SIGN_IN, first_visit, key_named, published

FINE, BAD, DOWN = (201, None), (401, "invalid_id_token"), (503, "provider_unavailable")


async def meets(site, token):
    return await site.visitor().refused(SIGN_IN, id_token=token, **first_visit())


def forged(header, claims, secret=None):
    parts = [jwt.utils.base64url_encode(json.dumps(one).encode()) for one in (header, claims)]
    signature = hmac.digest(secret, b".".join(parts), "sha256") if secret else b""
    return b".".join([*parts, jwt.utils.base64url_encode(signature)]).decode()


async def test_a_token_with_a_wrong_claim_is_refused_and_told_why(studio_on_either, provider):
    now = int(provider.now())
    for changes, why in [
        ({"iss": provider.issuer + "2"}, "another issuer"),
        ({"iss": provider.issuer + "/"}, "another issuer"),
        ({"iss": [provider.issuer]}, "another issuer"),
        ({"iss": None}, "no iss"),
        ({"aud": "okey"}, "another client"),
        ({"aud": CLIENT_ID + "-2"}, "another client"),
        ({"aud": []}, "another client"),
        ({"aud": None}, "another client"),
        ({"aud": [CLIENT_ID, "okey"]}, "no azp"),
        ({"aud": [CLIENT_ID, "okey"], "azp": "okey"}, "given to another client"),
        ({"azp": "okey"}, "given to another client"),
        ({"azp": [CLIENT_ID]}, "given to another client"),
        ({"exp": now}, "expired"),
        ({"exp": now - 3600}, "expired"),
        ({"exp": "soon"}, "expired"),
        ({"exp": None}, "no exp"),
        ({"iat": now + 3600}, "in the future"),
        ({"nbf": now + 3600}, "not valid yet"),
        ({"sub": None}, "no sub"),
        *(({"sub": sub}, "subject") for sub in ("", 7, "a\0b", "x" * 256)),
        ({"sub": "\ud800"}, "not a signed JWT"),
        ({"events": {}}, "another kind"),
        ({"header": {"kid": "first", "typ": "at+jwt"}}, "another kind"),
    ]:
        body = {"id_token": provider.token(**changes), **first_visit()}
        answer = await studio_on_either.visitor().call("POST", SIGN_IN, body)
        assert answer.refusal == BAD, changes
        assert why in answer.body["detail"], changes
    assert provider.key_fetches == 1


async def test_a_token_that_the_provider_did_not_sign_is_refused(studio, provider):
    claims, good = provider.claims(), provider.token()
    pem = (
        key_named("first")
        .public_key()
        .public_bytes(Encoding.PEM, PublicFormat.SubjectPublicKeyInfo)
    )
    provider.keys.append({"kty": "oct", "kid": "shared", "k": "c2VjcmV0"})
    head, _, signature = good.split(".")
    for token in [
        *(forged({"alg": name}, claims) for name in ("none", "None", "RS256", 5, None, ["RS256"])),
        *(forged({"alg": "HS256", "kid": "first"}, claims, key) for key in (pem, SECRET.encode())),
        forged({"alg": "HS256", "kid": "shared"}, claims, b"secret"),
        forged({"alg": "RS256", "kid": ["first"]}, claims),
        forged({"alg": "RS256", "typ": 1}, claims),
        forged({"alg": "RS256", "crit": 1}, claims),
        forged({"alg": "RS256"}, [claims]),
        *(forged(header, claims) for header in ([], "alg", ["alg"], 5, None)),
        provider.token(key="stranger"),
        provider.token(key="stranger", header={"kid": "first"}),
        provider.token(key="stranger", header={"jwk": published("stranger")}),
        provider.token(key="first", algorithm="ES256"),
        f"{head}.{provider.token('can').split('.')[1]}.{signature}",
        *("", "a.b.c", "....", "ş.ş.ş", "\0", good[:-4], good + ".x"),
    ]:
        assert await meets(studio, token) == BAD, token


async def test_what_real_providers_send_is_accepted(start_studio, provider):
    kinds = ("PS256", "ES256", "RS512")
    provider.keys = [{"kty": "RSA", "kid": "broken"}, {"kty": "new"}, 5, *provider.keys]
    provider.keys += [published(kind, kind) for kind in kinds]
    provider.metadata = {"issuer": provider.issuer + "/"}
    site = await start_studio(oidc_audiences="android, ios")
    for changes in [
        *({"key": kind, "algorithm": kind} for kind in kinds),
        {"header": {}},
        {"header": {"kid": "first", "ver": 2, "x5c": ["A" * 2000]}},
        {"aud": [CLIENT_ID]},
        {"aud": [CLIENT_ID, "api"], "azp": CLIENT_ID},
        {"aud": "ios"},
        {"aud": ["ios", "android"], "azp": "android"},
        {"azp": "android"},
        {"iat": provider.now() + 30, "nbf": provider.now() + 30},
        {"nonce": "the app's own", "at_hash": "x", "sub": "auth0|5f7c ş"},
    ]:
        token = provider.token(iss=provider.issuer + "/", **changes)
        assert await meets(site, f" {token}\n") == FINE, changes


async def test_a_new_key_works_at_once_and_the_one_that_it_replaces_stops(studio, provider):
    assert await meets(studio, provider.token()) == FINE

    provider.keys = [published("second")]
    assert await meets(studio, provider.token(key="second")) == FINE
    assert await meets(studio, provider.token()) == BAD

    provider.keys = [published("third") | {"kid": "second"}]
    assert await meets(studio, provider.token(key="third", header={"kid": "second"})) == FINE


async def test_a_withdrawn_key_stops_within_minutes(studio, provider):
    provider.keys.append(published("second"))
    assert await meets(studio, provider.token()) == FINE
    del provider.keys[0]

    await studio.jump(key_cache.FRESH_MS / 1000)
    assert await meets(studio, provider.token()) == BAD


async def test_made_up_keys_cause_few_fetches_and_keep_no_new_key_out_for_long(studio, provider):
    await provider.enter(studio)
    for number in range(20):
        assert await meets(studio, provider.token(header={"kid": str(number)})) == BAD
    assert provider.key_fetches == 1 + key_cache.EARLY_FETCHES

    provider.keys = [published("second")]
    await studio.jump(key_cache.WINDOW_MS / 1000)
    assert await meets(studio, provider.token(key="second")) == FINE


async def test_a_crowd_shares_one_fetch_and_a_slow_provider_holds_up_nobody_else(studio, provider):
    provider.may_answer.clear()
    crowd = asyncio.gather(*(provider.enter(studio, f"player {n}") for n in range(10)))
    await provider.was_asked.wait()

    member = await studio.sign_up(username="Deniz")
    await studio.visitor().post("/v1/sessions", username="Deniz", password=PASSWORD)
    assert (await member.get("/v1/me"))["username"] == "Deniz"
    provider.may_answer.set()
    assert len({player.account_id for player in await crowd}) == 10
    assert provider.key_fetches == 1


async def test_a_provider_that_never_answers_is_given_up_on(studio, provider, monkeypatch):
    monkeypatch.setattr("pisti_accounts.provider.discovery.TIMEOUT_SECONDS", 0.01)
    provider.may_answer.clear()

    assert await meets(studio, provider.token()) == DOWN


async def test_the_server_starts_with_the_provider_down_and_finds_it_later(start_studio, provider):
    provider.is_down = True
    site = await start_studio()
    answer = await site.visitor().call("POST", SIGN_IN, {"id_token": provider.token()})
    assert (answer.refusal, "provider" in answer.body["detail"]) == (DOWN, True)
    assert await meets(site, "not a token") == BAD

    provider.is_down = False
    await site.jump(1)
    assert await meets(site, provider.token()) == FINE


async def test_known_keys_outlast_an_outage_for_a_day(studio, provider):
    ada = await provider.enter(studio)
    provider.is_down = True

    await studio.jump(3600)
    assert await meets(studio, provider.token()) == FINE
    assert await meets(studio, provider.token(key="second")) == DOWN
    await studio.jump(key_cache.KEPT_MS / 1000)
    assert await meets(studio, provider.token()) == DOWN
    assert (await ada.get("/v1/me"))["account_id"] == ada.account_id


async def test_a_provider_that_describes_itself_wrongly_is_not_believed(studio, provider, logged):
    for metadata, said in [
        ({"issuer": "https://other.invalid"}, "calls itself"),
        ({"jwks_uri": None}, "no usable jwks_uri"),
        ({"jwks_uri": provider.issuer + "/none"}, "status 404"),
        ({"token_endpoint": "http://plain.invalid/token"}, "not an https:// address"),
        ({"authorization_endpoint": "javascript:alert(1)"}, "not an https:// address"),
    ]:
        provider.metadata = metadata
        await studio.jump(1)
        assert await meets(studio, provider.token()) == DOWN
        assert said in [one["reason"] for one in logged if "provider" in one["event"]][-1]
