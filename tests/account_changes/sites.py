"""A stage in either way to run."""

from contextlib import asynccontextmanager

import aiohttp

from tests.account_changes.cluster import Cluster
from tests.account_changes.patience import long_limits
from tests.account_changes.stage import SETTINGS, Stage
from tests.servers import new_database
from tests.services.integrity.office import first_admin
from tests.support.shortcuts import copy_migrated
from tests.support.system import System


@asynccontextmanager
async def staged(request, folder, *, in_cluster, **settings):
    settings = SETTINGS | settings
    if in_cluster:
        kafka_servers = request.getfixturevalue("kafka_servers")
        with new_database(request.getfixturevalue("postgres_server")) as url:
            cluster = Cluster(folder, kafka_servers, url, **settings)
            async with _running(cluster) as stage:
                yield stage
    else:
        system = System(folder / "data", **settings)
        copy_migrated(system.data, system.services)
        async with _running(system) as stage:
            yield stage


@asynccontextmanager
async def _running(site):
    # Nothing restarts here, so connections can be kept, which is cheaper.
    await site.close()
    site.http = aiohttp.ClientSession()
    with long_limits():
        try:
            await site.start()
            yield Stage(site, await first_admin(site))
        finally:
            await site.close()
            await site.stop()
