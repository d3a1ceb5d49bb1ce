"""A browser's trip to the provider, the settings, and the check that `pisti doctor` makes."""

import pytest
from yarl import URL

from pisti_accounts.cli_api import check_provider
from pisti_accounts.provider.settings import ProviderSettings
from pisti_platform.settings import CannotStart, load
from tests.support.provider import CLIENT_ID, REDIRECT_URI, SECRET, SIGN_IN, first_visit

BEGIN, REDEEM = "/v1/oidc/authorizations", "/v1/oidc/id-tokens"


async def come_back(site, provider):
    trip = await site.visitor().post(BEGIN, redirect_uri=REDIRECT_URI)
    code = provider.authorize(trip["url"])
    return {"code": code, "code_verifier": trip["code_verifier"], "redirect_uri": REDIRECT_URI}


async def test_the_address_has_state_nonce_and_challenge_and_no_secret(studio):
    first = await studio.visitor().post(BEGIN, redirect_uri=REDIRECT_URI)
    second = await studio.visitor().post(BEGIN, redirect_uri=REDIRECT_URI, sign_in_again=True)

    asked, again = (dict(URL(trip["url"]).query) for trip in (first, second))
    assert all(asked.pop(name) != again[name] for name in ("nonce", "code_challenge"))
    assert asked == {
        "t": "1",
        "response_type": "code",
        "client_id": CLIENT_ID,
        "redirect_uri": REDIRECT_URI,
        "scope": "openid",
        "state": first["state"],
        "code_challenge_method": "S256",
    }
    assert (again["prompt"], again["state"] != first["state"]) == ("login", True)
    assert first["code_verifier"] not in first["url"]


async def test_a_code_gives_an_id_token_once(studio, provider):
    visitor, back = studio.visitor(), await come_back(studio, provider)

    await visitor.post(SIGN_IN, **await visitor.post(REDEEM, **back), **first_visit())
    assert await visitor.refused(REDEEM, **back) == (401, "invalid_authorization_code")
    assert provider.client_proofs[0] == ("basic", CLIENT_ID, SECRET)


async def test_anothers_code_is_useless_even_if_the_provider_ignores_pkce(studio, provider):
    for checks_pkce, code in ((True, "invalid_authorization_code"), (False, "invalid_id_token")):
        provider.checks_pkce = checks_pkce
        theirs, own = await come_back(studio, provider), await come_back(studio, provider)
        mixed = own | {"code": theirs["code"]}
        assert await studio.visitor().refused(REDEEM, **mixed) == (401, code)


async def test_the_client_proves_itself_as_the_provider_asks(start_studio, provider):
    provider.metadata = {"token_endpoint_auth_methods_supported": ["client_secret_post"]}
    site = await start_studio()
    await site.visitor().post(REDEEM, **await come_back(site, provider))
    await site.restart(oidc_client_secret_file=None)
    await site.visitor().post(REDEEM, **await come_back(site, provider))

    assert provider.client_proofs == [("form", CLIENT_ID, SECRET), ("form", CLIENT_ID, None)]


async def test_a_wrong_secret_is_the_operators_to_mend(start_studio, provider, logged):
    provider.settings["oidc_client_secret_file"].write_text("stale secret")
    site = await start_studio()
    back = await come_back(site, provider)

    assert await site.visitor().refused(REDEEM, **back) == (503, "provider_unavailable")
    assert "PISTI_OIDC_CLIENT_SECRET_FILE" in str(logged)
    assert not any(secret in str(logged) for secret in ("stale secret", back["code"]))


async def test_bad_input_is_named(studio, provider):
    back = await come_back(studio, provider)
    for field in back:
        for text in ("", "a\0b", "ş" * 50, "x" * 9000):
            answer = await studio.visitor().call("POST", REDEEM, back | {field: text})
            assert (answer.status, answer.body["field"]) == (422, field)
    assert provider.client_proofs == []


async def test_with_no_provider_none_is_offered(site, start_studio):
    assert (await site.visitor().get("/v1/ways-in"))["provider"] is None
    assert await site.visitor().refused(SIGN_IN, id_token="x") == (404, "no_provider")

    studio = await start_studio(oidc_name=" Ay Oyun ")
    assert (await studio.visitor().get("/v1/ways-in"))["provider"] == "Ay Oyun"


@pytest.mark.parametrize(
    ("typed", "issuer"),
    [
        (" https://id.example.org/ ", "https://id.example.org"),
        ("https://id.example.org/a/.well-known/openid-configuration", "https://id.example.org/a"),
        ("http://localhost:9000", "http://localhost:9000"),
        ("http://[::1]:9000", "http://[::1]:9000"),
    ],
)
def test_an_issuer_may_be_typed_in_several_ways(typed, issuer):
    assert load(ProviderSettings, {"oidc_issuer": typed}).oidc_issuer == issuer


@pytest.mark.parametrize(
    "typed",
    ["http://id.example.org", "http://127.0.0.1.example.org", "id.example.org", "https://a/?b=c"],
)
def test_plain_http_is_for_loopback_only(typed):
    with pytest.raises(CannotStart, match="PISTI_OIDC_ISSUER"):
        load(ProviderSettings, {"oidc_issuer": typed})


async def test_the_check_says_what_to_mend(provider, monkeypatch):
    async def complaint():
        with pytest.raises(CannotStart) as raised:
            await check_provider()
        return str(raised.value)

    assert await check_provider() is None
    monkeypatch.setenv("PISTI_OIDC_NAME", "Ay Oyun")
    assert "PISTI_OIDC_ISSUER: not set" in await complaint()
    monkeypatch.setenv("PISTI_OIDC_ISSUER", provider.issuer)
    assert "PISTI_OIDC_CLIENT_ID" in await complaint()
    for name, value in provider.settings.items():
        monkeypatch.setenv(f"PISTI_{name.upper()}", str(value))
    monkeypatch.setenv("PISTI_PUBLIC_URL", "https://pisti.example.org")
    assert (await check_provider()).endswith(REDIRECT_URI)

    provider.settings["oidc_client_secret_file"].write_text("stale secret")
    assert "refuses this client" in await complaint()
    provider.metadata = {"code_challenge_methods_supported": ["plain"]}
    assert "S256" in await complaint()
    provider.keys = []
    assert "no RSA, EC or OKP key" in await complaint()
    provider.is_down = True
    assert "status 502" in await complaint()
    provider.settings["oidc_client_secret_file"].write_text("\n")
    assert "is empty" in await complaint()


async def test_a_crowd_at_one_address_gets_in_and_bad_tokens_are_limited(start_studio, provider):
    site = await start_studio(rate_limits=True, entries_per_minute=5)
    visitor = site.visitor()
    for number in range(4):
        await visitor.post(REDEEM, **await come_back(site, provider))
        token = provider.token(f"player {number}")
        assert await visitor.refused(SIGN_IN, id_token=token) == (422, "registration_needed")
        await visitor.post(SIGN_IN, id_token=token, **first_visit())
        await visitor.post(SIGN_IN, id_token=token)
        # An app may send the fields every time.
        await visitor.post(SIGN_IN, id_token=token, **first_visit())

    assert [(await visitor.refused(SIGN_IN, id_token="x"))[0] for _ in range(2)] == [401, 429]
