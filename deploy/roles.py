"""Gives each service a PostgreSQL role that owns its schema and can see no other."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import asyncpg

from pisti_platform.storage.database import schema_name
from pisti_wiring.services import stored_services


def role_url(administrator_url: str, service: str) -> str:
    """The roles have no password, like the local server itself."""
    url = urlsplit(administrator_url)
    return url._replace(netloc=f"{schema_name(service)}@{url.hostname}:{url.port}").geturl()


def ensure_roles(administrator_url: str) -> None:
    # On a thread of its own, as the caller's may be running an event loop.
    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, _create(administrator_url)).result()


async def _create(url: str) -> None:
    connection = await asyncpg.connect(url)
    try:
        for name in map(schema_name, stored_services()):
            if not await connection.fetchval("SELECT 1 FROM pg_roles WHERE rolname = $1", name):
                await connection.execute(f"CREATE ROLE {name} LOGIN")
            await connection.execute(f"CREATE SCHEMA IF NOT EXISTS AUTHORIZATION {name}")
    finally:
        await connection.close()
