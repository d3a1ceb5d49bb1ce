import pytest

from pisti_platform.settings import CannotStart, load
from pisti_platform.site_settings import SiteSettings


def test_the_public_address_is_written_as_a_browser_writes_it():
    settings = load(SiteSettings, {"public_url": " HTTPS://Çay.example.org:443/ "})
    assert settings.public_url == "https://xn--ay-3ia.example.org"


@pytest.mark.parametrize(
    ("typed", "said"),
    [("https://example.org/pisti", "root of a host"), ("example.org", "begin with https://")],
)
def test_an_address_that_is_not_the_root_of_a_host_is_refused(typed, said):
    with pytest.raises(CannotStart, match=f"PISTI_PUBLIC_URL.*{said}"):
        load(SiteSettings, {"public_url": typed})


def test_the_name_is_one_line():
    with pytest.raises(CannotStart, match="PISTI_SITE_NAME"):
        load(SiteSettings, {"site_name": "Kulüp\r\nBcc: x@example.org"})
