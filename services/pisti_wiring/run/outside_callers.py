"""The gRPC server of `pisti up`. It offers every service on one port, as a cluster does on many."""

from collections.abc import Mapping
from typing import cast

from pisti_contracts.table_link_pb2 import ListOwnersRequest, ListOwnersResponse
from pisti_platform.http import host_and_port
from pisti_platform.ids import SHARDS
from pisti_platform.rpc.credentials import GrpcSettings
from pisti_platform.rpc.server import RpcServer
from pisti_platform.runtime import Runtime
from pisti_table_link.interface import TableReplica, Tables
from pisti_table_link.leases import LEASES
from pisti_table_link.server import add_tables
from pisti_wiring import rights


class _SoleOwner:
    """One process owns every shard."""

    def __init__(self, server: RpcServer, host: str) -> None:
        self._server = server
        self._host = host

    async def list_owners(self, request: ListOwnersRequest) -> ListOwnersResponse:
        address = host_and_port(self._host, self._server.port)
        return ListOwnersResponse(
            addresses=dict.fromkeys(range(SHARDS), address),
            lease_addresses=dict.fromkeys(range(LEASES), address) if request.by_lease else {},
        )


async def serve(
    runtime: Runtime, services: Mapping[type, object], address: str, advertised_host: str
) -> None:
    server = RpcServer(runtime.settings(GrpcSettings), rights.may_call)
    for interface, service in services.items():
        if interface is Tables:
            directory = _SoleOwner(server, advertised_host)
            add_tables(server, cast(TableReplica, service), runtime.tasks, directory)
        else:
            server.add(interface, service)
    await server.start(address)
    runtime.on_stop(server.stop)
