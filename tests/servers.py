"""Fixtures for real Kafka and PostgreSQL: containers if there is an engine, else processes.

`kafka_broker` and `postgres_server` have `start`, `stop` and `kill`, and keep their address and
their data. The whole run shares them, so a test that stops one starts it again.
"""

import asyncio
import os
import shutil
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

import asyncpg
import pytest

from deploy.kafka import LocalKafka
from deploy.postgres import LocalPostgres
from deploy.process import MissingProgram
from tests.containers import ContainerKafka, ContainerPostgres, engine_answers

__all__ = ["kafka_broker", "kafka_servers", "postgres_server", "postgres_url"]

# For a long test of `either_url`: `make test` runs it on SQLite alone.
slow_on_postgres = pytest.mark.parametrize(
    "either_url",
    ["sqlite", pytest.param("postgres", marks=[pytest.mark.cluster, pytest.mark.slow])],
    indirect=True,
)


def lacking(reason):
    """Skips a test that this machine cannot run. Under CI, fails it."""
    if os.environ.get("CI"):
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason)


@contextmanager
def _running(in_container, as_process, folder):
    with ExitStack() as cleanup:
        if os.environ.get("PISTI_TEST_SERVERS") != "local" and engine_answers():
            server = in_container()
            cleanup.callback(server.remove)
        else:
            try:
                server = as_process(folder)
            except MissingProgram as missing:
                lacking(str(missing))
            cleanup.callback(shutil.rmtree, folder / "data", ignore_errors=True)
            cleanup.callback(server.kill)
        server.start()
        yield server


@pytest.fixture(scope="session")
def kafka_broker(tmp_path_factory):
    with _running(ContainerKafka, LocalKafka, tmp_path_factory.mktemp("kafka")) as broker:
        yield broker


@pytest.fixture(scope="session")
def kafka_servers(kafka_broker):
    """The bootstrap address. Topics are not created unasked."""
    return kafka_broker.servers


@pytest.fixture(scope="session")
def postgres_server(tmp_path_factory):
    with _running(ContainerPostgres, LocalPostgres, tmp_path_factory.mktemp("postgres")) as server:
        yield server


@pytest.fixture
def postgres_url(postgres_server):
    """A new, empty database."""
    with new_database(postgres_server) as url:
        yield url


@contextmanager
def new_database(server, template="template1"):
    name = f"test_{uuid.uuid4().hex}"
    _administer(server, f"CREATE DATABASE {name} TEMPLATE {template}")
    try:
        yield server.url(name)
    finally:
        server.start()
        _administer(server, f"DROP DATABASE {name} WITH (FORCE)")


def _administer(server, statement):
    async def execute():
        connection = await asyncpg.connect(server.url())
        try:
            await connection.execute(statement)
        finally:
            await connection.close()

    # On a thread of its own, as the caller's may be running an event loop.
    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, execute()).result()
