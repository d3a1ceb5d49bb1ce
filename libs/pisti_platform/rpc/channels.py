"""Channels to a service's replicas, as they come and go."""

import asyncio
import ipaddress
import socket
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, Final

import grpc

from pisti_platform.rpc.credentials import Dialling
from pisti_platform.rpc.keepalive import KEEPALIVE
from pisti_platform.tasks import Tasks

_LOOK_EVERY_SECONDS: Final = 5
_CONNECT_SECONDS: Final = 1
# Longer than any call.
_GRACE_SECONDS: Final = 15
_OPTIONS: Final = (
    ("grpc.lb_policy_name", "round_robin"),
    ("grpc.enable_http_proxy", 0),
    *KEEPALIVE,
    ("grpc.initial_reconnect_backoff_ms", 100),
    ("grpc.max_reconnect_backoff_ms", 1000),
    ("grpc.dns_min_time_between_resolutions_ms", 1000),
)


def open_channel(addresses: str, dialling: Dialling) -> grpc.aio.Channel:
    """`addresses` is one host:port, whose name may stand for many replicas, or several."""
    if dialling.tls:
        options = (*_OPTIONS, ("grpc.ssl_target_name_override", dialling.tls_name))
        return grpc.aio.secure_channel(_target(addresses), dialling.tls, options)
    return grpc.aio.insecure_channel(_target(addresses), options=_OPTIONS)


class Replicas:
    """A channel that finds replicas which are added, or which come back.

    gRPC looks a name up only when a connection breaks, and after failures only every two minutes.
    So we make a new channel every few seconds. It shares the connections of the one before.
    """

    def __init__(self, addresses: str, dialling: Dialling, tasks: Tasks) -> None:
        self._addresses = addresses
        self._dialling = dialling
        self._tasks = tasks
        self._channel = open_channel(addresses, dialling)
        if not all(_is_ip_address(host) for host, _ in _pairs(addresses)):
            tasks.keep_running("finding replicas", self._follow)

    def unary_unary(self, method: str, **codecs: Any) -> Callable[..., Awaitable[Any]]:
        return lambda *args, **options: self._channel.unary_unary(method, **codecs)(
            *args, **options
        )

    async def close(self) -> None:
        await self._channel.close()

    async def _follow(self) -> None:
        while True:
            for _ in range(_LOOK_EVERY_SECONDS):
                await asyncio.sleep(1)
                if self._channel.get_state(try_to_connect=True) != grpc.ChannelConnectivity.READY:
                    break
            spare = open_channel(await asyncio.to_thread(_target, self._addresses), self._dialling)
            try:
                # With no answer from DNS, the replicas that we know are better than none.
                with suppress(TimeoutError):
                    async with asyncio.timeout(_CONNECT_SECONDS):
                        await spare.channel_ready()
                    self._channel, spare = spare, self._channel
            finally:
                self._tasks.spawn(spare.close(_GRACE_SECONDS))


def _pairs(addresses: str) -> list[tuple[str, str]]:
    return [address.strip().rpartition(":")[::2] for address in addresses.split(",")]


def _is_ip_address(host: str) -> bool:
    with suppress(ValueError):
        ipaddress.ip_address(host.strip("[]"))
        return True
    return False


def _target(addresses: str) -> str:
    """gRPC takes a list of addresses, but not of names. One that has none now is left out."""
    if "," not in addresses or addresses.startswith("ipv4:"):
        return addresses.strip()
    found = []
    for host, port in _pairs(addresses):
        with suppress(OSError):
            found += [f"{address}:{port}" for address in socket.gethostbyname_ex(host)[2]]
    return f"ipv4:{','.join(found)}" if found else addresses.partition(",")[0].strip()
