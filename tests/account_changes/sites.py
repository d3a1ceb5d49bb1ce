"""A stage in either way to run."""

from contextlib import asynccontextmanager

import pytest

from tests.account_changes.cluster import Cluster
from tests.account_changes.stage import SETTINGS, Stage
from tests.servers import new_database
from tests.services.integrity.office import first_admin
from tests.support.shortcuts import copy_migrated
from tests.support.system import System

# A request in a cluster spends most of its time waiting. More at once would near its deadline.
_AT_ONCE_IN_A_CLUSTER = 4


def both_ways(*cluster_marks):
    return ["one process", pytest.param("cluster", marks=[pytest.mark.cluster, *cluster_marks])]


@asynccontextmanager
async def staged(request, folder, **settings):
    """For a fixture whose parameters are `both_ways()`."""
    settings = SETTINGS | settings
    if request.param == "cluster":
        kafka_servers = request.getfixturevalue("kafka_servers")
        with new_database(request.getfixturevalue("postgres_server")) as url:
            cluster = Cluster(folder, kafka_servers, url, **settings)
            async with _running(cluster, _AT_ONCE_IN_A_CLUSTER) as stage:
                yield stage
    else:
        system = System(folder / "data", **settings)
        copy_migrated(system.data, system.services)
        async with _running(system, at_once=1) as stage:
            yield stage


@asynccontextmanager
async def _running(site, at_once):
    try:
        await site.start()
        yield Stage(site, await first_admin(site), at_once)
    finally:
        await site.close()
        await site.stop()
