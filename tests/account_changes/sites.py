"""A stage in either way to run."""

from contextlib import asynccontextmanager

import pytest

from tests.account_changes.cluster import Cluster
from tests.account_changes.stage import SETTINGS, Stage
from tests.servers import new_database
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
            async with _running(Cluster(folder, kafka_servers, url, **settings)) as cluster:
                yield Stage(cluster, _AT_ONCE_IN_A_CLUSTER)
    else:
        system = System(folder / "data", **settings)
        copy_migrated(system.data, system.services)
        async with _running(system):
            yield Stage(system)


@asynccontextmanager
async def _running(site):
    try:
        await site.start()
        yield site
    finally:
        await site.close()
        await site.stop()
