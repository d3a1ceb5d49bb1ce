"""The guard on endpoints, as a pure function: nothing here opens a connection."""

import pytest

from pisti_inbox.push.rules.endpoints import allowed, named_hosts
from pisti_inbox.push.settings import PushSettings
from pisti_platform.settings import CannotStart, load

NAMED = named_hosts(
    "Push.Example.org, relay.example.org:8443,127.0.0.1:9000 [::1]:9000 localhost:81"
)


@pytest.mark.parametrize(
    ("endpoint", "service"),
    [
        ("https://fcm.googleapis.com/fcm/send/a:APA-b_c", "fcm.googleapis.com"),
        ("https://fcm.googleapis.com:443/wp/a", "fcm.googleapis.com"),
        ("https://updates.push.services.mozilla.com/wpush/v2/a==", "push.services.mozilla.com"),
        ("https://web.push.apple.com/a", "push.apple.com"),
        ("https://wns2-par02p.notify.windows.com/w/?token=a%2bb%2F%3d", "notify.windows.com"),
        ("https://push.example.org/a", "push.example.org"),
        ("https://relay.example.org:8443/a", "relay.example.org:8443"),
        ("http://127.0.0.1:9000/a", "127.0.0.1:9000"),
        ("http://[::1]:9000/a", "[::1]:9000"),
        ("http://localhost:81/a", "localhost:81"),
    ],
)
def test_a_known_or_named_service_is_sent_to_at_the_very_address(endpoint, service):
    found = allowed(endpoint, NAMED)

    assert found.service == service
    assert str(found.url) == endpoint.replace(":443/", "/")


@pytest.mark.parametrize(
    "endpoint",
    [
        "",
        "fcm.googleapis.com/a",
        "//fcm.googleapis.com/a",
        "http://fcm.googleapis.com/a",
        "http://fcm.googleapis.com:443/a",
        "wss://fcm.googleapis.com/a",
        "https://fcm.googleapis.com:8443/a",
        "https://fcm.googleapis.com:port/a",
        "https://storage.googleapis.com/a",
        "https://notfcm.googleapis.com/a",
        "https://fcm.googleapis.com.example.net/a",
        "https://fcm.googleapis.com./a",
        "https://.push.apple.com/a",
        "https://fcm.googleapis.com@example.net/a",
        "https://example.net@fcm.googleapis.com/a",
        "https://example.net\\.push.apple.com/a",
        "https://example.net#.push.apple.com/a",
        "https://example.net?.push.apple.com/a",
        "https://example.net%2f.push.apple.com/a",
        "https://[::1].push.apple.com/a",
        "https://web.push.аpple.com/a",
        "https://web.push.apple.com/a\r\nHost: example.net",
        "https://web.push.apple.com/a\n",
        " https://web.push.apple.com/a",
        "https://web.push.apple.com/" + "a" * 2048,
        "https://192.0.2.1/a",
        "https://[/a",
        "http://push.example.org:443/a",
        "http://relay.example.org:8443/a",
        "https://relay.example.org/a",
        "https://sub.push.example.org/a",
        "http://127.0.0.1:9001/a",
        "http://127.0.0.2:9000/a",
        "ftp://127.0.0.1:9000/a",
    ],
    ids=lambda endpoint: repr(endpoint[:50]),
)
def test_no_other_endpoint_is(endpoint):
    assert allowed(endpoint, NAMED) is None


def test_loopback_is_closed_unless_the_operator_names_it():
    assert allowed("http://127.0.0.1:9000/a", named_hosts("")) is None


@pytest.mark.parametrize("hosts", ["https://example.org", "*.example.org", "example.org:x", "a@b"])
def test_a_setting_that_names_no_host_stops_the_start(hosts):
    with pytest.raises(CannotStart, match=r"PISTI_PUSH_HOSTS.*HOST:PORT"):
        load(PushSettings, {"push_hosts": hosts})
