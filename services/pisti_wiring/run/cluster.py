"""One service of a cluster: PostgreSQL, Kafka and gRPC."""

import os
from collections.abc import Iterable, Mapping
from functools import cached_property
from random import SystemRandom
from typing import TypeVar, cast

import asyncpg
from aiohttp import web
from sqlalchemy.exc import DBAPIError

from pisti_contracts.interfaces import TableLinkService, TableService
from pisti_platform import http
from pisti_platform.bus.kafka import KafkaBus
from pisti_platform.bus.kafka_access import KafkaAccess, KafkaSettings
from pisti_platform.clock import SystemClock
from pisti_platform.rpc.channels import Replicas
from pisti_platform.rpc.client import connect
from pisti_platform.rpc.credentials import Dialling, GrpcSettings
from pisti_platform.rpc.methods import provider
from pisti_platform.rpc.server import RpcServer
from pisti_platform.runtime import Runtime
from pisti_platform.settings import CannotStart, ClusterSettings
from pisti_platform.storage.database import Database
from pisti_platform.storage.postgres import PostgresDatabase
from pisti_platform.storage.spread import SpreadDatabase
from pisti_table_link.interface import TableReplica, Tables
from pisti_table_link.router import TableRouter
from pisti_table_link.server import MAILBOX_METADATA, add_tables
from pisti_wiring import archiving, rights
from pisti_wiring.installation.cluster_runs import LOOK_EVERY_MS, ClusterRuns
from pisti_wiring.run.addresses import advertised_host
from pisti_wiring.services import app_of
from pisti_wiring.spread import membership
from pisti_wiring.spread.watch import PartsWatch

T = TypeVar("T")

_OWNER_LOOK_UP_SECONDS = 2


class ClusterRuntime(Runtime):
    def __init__(self, overrides: Mapping[str, object]) -> None:
        super().__init__(SystemClock(), SystemRandom(), overrides)
        self._settings = settings = self.settings(ClusterSettings)
        self.bus = bus = KafkaBus(KafkaAccess(self.settings(KafkaSettings)))
        self.health.add(bus.problem, is_vital=False)
        host = advertised_host(settings.host, settings.advertised_host)
        self.address = http.host_and_port(host, settings.grpc_port)
        self._server: RpcServer | None = None
        self._replicas: dict[str, Replicas] = {}

    async def start(self, services: Iterable[str]) -> None:
        operations = web.Application()
        self.health.add_routes(operations.router, in_cluster=True)
        operations.router.add_get("/metrics", http.metrics)
        runner = await http.listen(operations, self._settings.host, self._settings.ops_port)
        self.on_stop(runner.cleanup)
        await super().start(services)

    async def stop(self) -> None:
        await super().stop()
        for replicas in self._replicas.values():
            await replicas.close()

    async def database(self, service: str) -> Database:
        try:
            database = await super().database(service)
            await archiving.start(self, database)
            return database
        except (DBAPIError, asyncpg.PostgresError) as error:
            raise CannotStart(f"PostgreSQL refused: {getattr(error, 'orig', error)}") from None

    def serve(self, interface: type[T], service: T) -> None:
        server = self._rpc_server()
        if interface is TableReplica:
            replica = cast(TableReplica, service)
            add_tables(server, replica, self.tasks, directory=replica)
        else:
            server.add(interface, service)

    def client(self, interface: type[T]) -> T:
        if interface is Tables:
            return cast(T, self._table_router())
        return connect(interface, self._channel(interface), self._dialling)

    def _table_router(self) -> TableRouter:
        directory = connect(
            TableLinkService, self._channel(TableService), self._dialling, _OWNER_LOOK_UP_SECONDS
        )
        router = TableRouter(directory, self._dialling)
        self.tasks.keep_running("table router", router.run)
        return router

    async def _start_service(self, service: str) -> None:
        await app_of(service).start(self)

    async def _open_doors(self) -> None:
        if self._server:
            await self._server.start(
                http.host_and_port(self._settings.host, self._settings.grpc_port)
            )
            self.on_stop(self._server.stop)

    async def _prepare(self, database: Database) -> None:
        runs = ClusterRuns(database.parts[0], self.clock)
        await runs.begin()
        if database.service == membership.SERVICE:
            watch = PartsWatch(database, self.clock)
            await watch.begin()
            watch.keep_looking(self.tasks)
        self.on_stop(runs.last_look)
        self.every(LOOK_EVERY_MS, runs.look)

    def _open_database(self, service: str) -> Database:
        main = PostgresDatabase.from_settings(service, self._settings)
        is_spread = service == membership.SERVICE and self._settings.table_database_urls
        return (
            SpreadDatabase(main, membership.further_databases(self._settings))
            if is_spread
            else main
        )

    @cached_property
    def _dialling(self) -> Dialling:
        return Dialling(self.settings(GrpcSettings), (MAILBOX_METADATA, str(self.bus.mailbox)))

    def _rpc_server(self) -> RpcServer:
        self._server = self._server or RpcServer(self.settings(GrpcSettings), rights.may_call)
        return self._server

    def _channel(self, interface: type) -> Replicas:
        name = provider(interface)
        if name not in self._replicas:
            address = os.environ.get(f"PISTI_{name.upper()}_ADDRESS") or f"{name}:50051"
            self._replicas[name] = Replicas(address, self._dialling, self.tasks)
        return self._replicas[name]
