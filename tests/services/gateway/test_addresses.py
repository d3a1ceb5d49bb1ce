from types import SimpleNamespace

import pytest
from multidict import CIMultiDict

from pisti_gateway.http.client_addresses import Addresses

PROXY, CLIENT = "10.0.0.1", "198.51.100.7"


def counted_as(*lines, peer=PROXY, trusted="10.0.0.0/8"):
    headers = CIMultiDict(("X-Forwarded-For", line) for line in lines)
    return Addresses(trusted).of(SimpleNamespace(remote=peer, headers=headers))


@pytest.mark.parametrize(
    ("entry", "client"),
    [
        ("198.51.100.7:50123", CLIENT),
        ("::ffff:198.51.100.7", CLIENT),
        ("::ffff:198.51.100.7:50123", CLIENT),
        ("[::ffff:198.51.100.7]:50123", CLIENT),
        ("64:ff9b::198.51.100.7", CLIENT),
        ("2002:c633:6407:9::1", CLIENT),
        ("198.51.100.7, 10.1.1.1:443,\t10.2.2.2", CLIENT),
        ("198.51.100.7,, ", CLIENT),
        ("[2001:db8::1]", "2001:db8::/64"),
        ('"[2001:DB8::1]:50123"', "2001:db8::/64"),
        ("[2001:db8::1%25eth0]:50123", "2001:db8::/64"),
        ("2001:db8::1:50123", "2001:db8::/64"),
        ("2001:db8:0:0:1:2:3:4:443", "2001:db8::/64"),
    ],
)
def test_the_client_is_whom_the_proxy_names_whatever_it_added_itself(entry, client):
    assert counted_as(entry) == client
    assert counted_as(f"203.0.113.9, junk, {entry}") == client
    assert counted_as("203.0.113.9", entry) == client


@pytest.mark.parametrize("entry", ["unknown", "_hidden", "unix:", "1.2.3", "[", "ş"])
def test_nothing_is_believed_beyond_an_entry_that_is_no_address(entry):
    assert counted_as(f"203.0.113.9, {entry}") == PROXY


def test_a_peer_that_is_no_proxy_of_ours_is_the_client():
    assert counted_as("203.0.113.9", peer=CLIENT) == CLIENT


def test_a_proxy_is_known_in_either_notation():
    assert counted_as(CLIENT, peer=f"::ffff:{PROXY}") == CLIENT
    assert counted_as(CLIENT, trusted=f"::ffff:{PROXY}") == CLIENT
