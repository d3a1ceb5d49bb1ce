import asyncio

import pytest


@pytest.fixture
async def run():
    """Starts a server beside the test's own Pişti, and stops it afterwards."""
    servers = []

    async def start(server):
        servers.append(server)
        await asyncio.to_thread(server.start)
        return server

    yield start
    for server in servers:
        server.kill()
