"""Work that a server does once and that every test would repeat, and how the tests save it."""

import asyncio
import os
import tempfile
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

from argon2 import PasswordHasher

from pisti_platform import settings
from pisti_platform.storage.migrate import migrate
from pisti_platform.storage.sqlite import SqliteDatabase, database_file
from pisti_wiring.services import stored_services

_hash = PasswordHasher.hash
_settings = {}


def cheap_hash(hasher, password):
    """Stands for `PasswordHasher.hash`. A hash names its own cost, so it is cheap to verify too."""
    return _hash(PasswordHasher(1, 8, 1, type=hasher.type), password)


def remembered_settings(kind, overrides):
    environment = {name: os.environ[name] for name in os.environ if name.startswith("PISTI_")}
    key = kind, repr(overrides), repr(environment)
    if key not in _settings:
        _settings[key] = settings.load(kind, overrides)
    return _settings[key]


def copy_migrated(data, services):
    """Makes the folder as `pisti migrate` would."""
    data.mkdir(mode=0o700, exist_ok=True)
    migrated = _migrated_files()
    for file in (database_file(data, service) for service in services):
        if file.name in migrated:
            file.write_bytes(migrated[file.name])


@cache
def _migrated_files():
    with tempfile.TemporaryDirectory() as folder:
        migrate_all(lambda service: SqliteDatabase(service, Path(folder)))
        return {file.name: file.read_bytes() for file in Path(folder).iterdir()}


def migrate_all(open_database):
    async def migrate_each():
        for service in stored_services():
            database = open_database(service)
            await database.write(migrate, service)
            await database.close()

    # On a thread of its own, as the caller's may be running an event loop.
    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, migrate_each()).result()


class UnsyncedSqlite(SqliteDatabase):
    """Syncing guards against a loss of power, which no test in this process can bring about."""

    def _connect(self):
        connection = super()._connect()
        connection.execute("PRAGMA synchronous=OFF")
        return connection


class _CompiledStatements:
    """SQLAlchemy begins a key with the engine's own dialect, so no two engines would share one."""

    def __init__(self):
        self._compiled = {}

    def get(self, key):
        return self._compiled.get(key[1:])

    def __setitem__(self, key, compiled):
        self._compiled[key[1:]] = compiled


_statements = defaultdict(_CompiledStatements)


def share_compiled_statements(database):
    """With the same service's databases in earlier tests."""
    statements = _statements[type(database), database.service]
    database._engine.update_execution_options(compiled_cache=statements)
