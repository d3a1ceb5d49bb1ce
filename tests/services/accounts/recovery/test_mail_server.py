import ssl

import pytest
import trustme

from pisti_accounts.cli_api import check_mail
from pisti_platform.settings import CannotStart
from tests.services.accounts.recovery.steps import ADDRESS, add_address
from tests.support.mail_server import MailServer

LOGIN = (b"pisti", "gizli söz".encode())


@pytest.fixture
def tls():
    """The server's context, and the authority that signed its certificate."""
    authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    return context, authority


@pytest.fixture
def secured(tls, tmp_path):
    """Settings for a server that has that certificate and asks for LOGIN."""
    tls[1].cert_pem.write_to_path(tmp_path / "ca.pem")
    (tmp_path / "password").write_bytes(b"\xef\xbb\xbf" + LOGIN[1] + b"\r\n")
    return {
        "smtp_tls": "starttls",
        "smtp_ca_file": tmp_path / "ca.pem",
        "smtp_username": "pisti",
        "smtp_password_file": tmp_path / "password",
    }


@pytest.fixture
def check(monkeypatch):
    async def check(settings):
        with monkeypatch.context() as environment:
            for name, value in settings.items():
                environment.setenv(f"PISTI_{name.upper()}", str(value))
            return await check_mail()

    return check


@pytest.mark.filterwarnings("ignore:Requiring AUTH")
@pytest.mark.parametrize("way", ["starttls", "implicit"])
async def test_mail_goes_out_encrypted_and_signed_in(start_accounts, tls, secured, way):
    options = {"tls_context": tls[0], "require_starttls": True}
    if way == "implicit":
        # aiosmtpd does not notice that the connection is encrypted already.
        options = {"implicit_tls": tls[0], "auth_require_tls": False}
    async with MailServer(login=LOGIN, **options) as post:
        site = await start_accounts(**post.settings, **secured | {"smtp_tls": way})
        await add_address(site, post, await site.sign_up())
        assert post.mails[0].recipients == [ADDRESS]


async def test_the_check_sends_nothing_and_says_what_to_change(check, tls, secured):
    async with MailServer(login=LOGIN, tls_context=tls[0], require_starttls=True) as post:
        good = post.settings | secured
        assert (
            await check(good) == f"127.0.0.1:{post.port} takes mail from pisti@kulup.example.org."
        )
        for change, advice in (
            ({"smtp_ca_file": ""}, "not trusted.*PISTI_SMTP_CA_FILE"),
            ({"smtp_username": "baska"}, "refused the sign-in.*PISTI_SMTP_USERNAME"),
            ({"smtp_username": "", "smtp_password_file": ""}, "530.*PISTI_SMTP_USERNAME"),
            ({"smtp_tls": "implicit"}, "PISTI_SMTP_TLS, which is now implicit"),
        ):
            with pytest.raises(CannotStart, match=advice):
                await check(good | change)
        assert post.mails == []


async def test_a_server_that_offers_no_encryption_is_not_used_in_clear(check, post):
    with pytest.raises(CannotStart, match="STARTTLS"):
        await check(post.settings | {"smtp_tls": "starttls"})


async def test_the_check_passes_over_a_site_with_no_mail(check):
    assert await check({}) is None
    with pytest.raises(CannotStart, match="PISTI_SMTP_HOST: not set"):
        await check({"smtp_from": ADDRESS})


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({"public_url": ""}, "PISTI_PUBLIC_URL"),
        ({"smtp_from": ""}, "PISTI_SMTP_FROM"),
        ({"smtp_from": "pisti"}, "PISTI_SMTP_FROM"),
        ({"smtp_from": f"{ADDRESS}\nBcc: {ADDRESS}"}, "PISTI_SMTP_FROM"),
        ({"smtp_host": "smtp://127.0.0.1"}, "PISTI_SMTP_HOST"),
        ({"smtp_host": "127.0.0.1:587"}, "PISTI_SMTP_HOST.*PISTI_SMTP_PORT"),
        ({"smtp_username": "pisti"}, "set both or neither"),
        ({"smtp_tls": "starttls", "smtp_ca_file": "no-such-file"}, "PISTI_SMTP_CA_FILE"),
    ],
)
async def test_settings_that_cannot_work_are_named(check, post, change, named):
    with pytest.raises(CannotStart, match=named):
        await check(post.settings | change)
