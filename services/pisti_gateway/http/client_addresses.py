"""Finds the client's IP address, also behind a proxy, for rate limits."""

from contextlib import suppress
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network
from typing import Final

from aiohttp import web

from pisti_gateway.http.header_lists import elements
from pisti_platform.settings import CannotStart

_MOST_HOPS: Final = 32
_MAPPED: Final = IPv6Network("::ffff:0:0/96")
_NAT64: Final = IPv6Network("64:ff9b::/96")


class Addresses:
    def __init__(self, trusted_proxies: str) -> None:
        try:
            listed = filter(None, map(str.strip, trusted_proxies.split(",")))
            self._proxies = [_network(text) for text in listed]
        except ValueError as error:
            raise CannotStart(f"PISTI_TRUSTED_PROXIES: {error}") from None

    def of(self, request: web.Request) -> str:
        """The nearest hop that is no proxy of ours. What lies beyond it could be made up."""
        client = _parse(request.remote or "")
        if self._is_proxy(client):
            for entry in reversed(elements(request, "X-Forwarded-For")[-_MOST_HOPS:]):
                # A proxy that names no address, as with `unknown`, answers for the client itself.
                if (hop := _parse(entry)) is None:
                    break
                client = hop
                if not self._is_proxy(hop):
                    break
        return _household(client) if isinstance(client, IPv6Address) else str(client)

    def _is_proxy(self, address: IPv4Address | IPv6Address | None) -> bool:
        return address is not None and any(address in network for network in self._proxies)


def _network(text: str) -> IPv4Network | IPv6Network:
    network = ip_network(text, strict=False)
    if isinstance(network, IPv6Network) and network.subnet_of(_MAPPED):
        return IPv4Network((network.network_address.ipv4_mapped, network.prefixlen - 96))
    return network


def _parse(entry: str) -> IPv4Address | IPv6Address | None:
    """Proxies add ports, brackets, zones and quotes."""
    text = entry.strip('"')
    for host in (text, text.rpartition(":")[0]):
        with suppress(ValueError):
            address = ip_address(host.removeprefix("[").removesuffix("]").partition("%")[0])
            return getattr(address, "ipv4_mapped", None) or address
    return None


def _household(address: IPv6Address) -> str:
    """A household has a whole /64, but a translator puts all of IPv4 in one."""
    if address in _NAT64:
        return str(IPv4Address(address.packed[-4:]))
    if address.teredo:
        return str(address.teredo[1])
    return str(address.sixtofour or ip_network((address, 64), strict=False))
