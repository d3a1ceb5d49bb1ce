"""The built client in the engines that the Chromium tests leave out."""

import pytest

from tests.other_browsers.browsers import firefox, webkit
from tests.support.processes import FAST, PistiUp

pytestmark = [
    pytest.mark.slow,
    pytest.mark.timeout(1200),
    # Selenium's own WebKit driver sets this off.
    pytest.mark.filterwarnings("ignore:setting remote_server_addr"),
]


@pytest.fixture(params=[firefox, webkit])
def phone(request, tmp_path):
    with request.param(tmp_path) as opened:
        yield opened
        opened.driver.save_screenshot(tmp_path / "last.png")


@pytest.fixture
def server(tmp_path):
    up = PistiUp(tmp_path, FAST | {"PISTI_BOT_FILL_SECONDS": "1"})
    up.start()
    yield up
    up.stop()


def test_a_guest_taps_through_a_whole_match_and_the_deal_is_proven_fair(phone, server):
    phone.open(server.url, language="en", pace="brisk")
    phone.sees("Quick Play")
    phone.photograph("lobby")
    phone.tap("Quick Play")
    phone.sees("play as a guest")
    phone.photograph("consent")
    phone.tap("play as a guest")
    phone.play(2)
    phone.photograph("table")

    played = 2 + phone.play()

    phone.sees("The deal was fair")
    phone.photograph("result")
    assert played % 24 == 0
    assert phone.errors() == []


def test_practice_starts_with_the_server_gone(phone, server):
    phone.open(server.url, language="en", pace="brisk", players=4)
    phone.wait_for("the app kept", lambda: phone.run("return !!navigator.serviceWorker.controller"))
    server.stop()
    phone.open(server.url)

    phone.tap("Play the bots")

    assert phone.play(5) == 5
    phone.photograph("practice")
    # Firefox itself reports each try of the socket that listens for announcements.
    unreachable = f"to the server at {server.url.replace('http', 'ws')}/v1/bulletin/stream."
    assert [error for error in phone.errors() if not error.endswith(unreachable)] == []


def test_an_error_on_the_console_is_noticed(phone, server):
    phone.open(server.url)

    phone.run("setTimeout(() => console.error('çay bitti'))")

    assert phone.wait_for("the error", phone.errors) == ["çay bitti"]
