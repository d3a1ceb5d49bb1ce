"""Starts either way to run for a benchmark, and fills it with players."""

import asyncio
import tempfile
from contextlib import ExitStack, asynccontextmanager
from pathlib import Path

from deploy.kafka import LocalKafka
from deploy.postgres import LocalPostgres
from deploy.services import ServiceProcesses
from pisti_platform.open_files import allow_most_open_files
from tests.benchmarks._measuring import cpu_seconds
from tests.servers import new_database
from tests.support.processes import FAST, Deployment

# Rate limits stay on, but for the one on guests.
SETTINGS = FAST | {"PISTI_RATE_LIMITS": "on", "PISTI_ENTRIES_PER_MINUTE": "1000000"}


@asynccontextmanager
async def running(*, in_cluster):
    allow_most_open_files()
    with ExitStack() as cleanup:
        folder = Path(cleanup.enter_context(tempfile.TemporaryDirectory()))
        if in_cluster:
            kafka, postgres = LocalKafka(folder / "kafka"), LocalPostgres(folder / "postgres")
            for server in (kafka, postgres):
                cleanup.callback(server.kill)
                await asyncio.to_thread(server.start)
            url = cleanup.enter_context(new_database(postgres))
            deployment = Deployment.cluster(folder, kafka.servers, url, SETTINGS)
        else:
            deployment = Deployment.one_process(folder, SETTINGS)
        async with deployment:
            yield deployment


def pids_of(deployment):
    """Of our own processes. The gateway's comes last."""
    processes = deployment.processes
    if not isinstance(processes, ServiceProcesses):
        return [processes.process.pid]
    return [one.process.pid for one in sorted(processes, key=lambda one: one.service == "gateway")]


async def cores_used(deployment, work):
    """By our own processes, while the work is done."""
    now, pids = asyncio.get_running_loop().time, pids_of(deployment)
    began, before = now(), sum(map(cpu_seconds, pids))
    await work
    return (sum(map(cpu_seconds, pids)) - before) / (now() - began)


async def a_few_at_a_time(work, items, at_once=4):
    room = asyncio.Semaphore(at_once)

    async def one(item):
        async with room:
            return await work(item)

    return await asyncio.gather(*map(one, items))


async def guests(deployment, count):
    return await a_few_at_a_time(lambda _: deployment.guest(), range(count))


def spread(seconds):
    ms = sorted(1000 * one for one in seconds)
    return f"median {ms[len(ms) // 2]:.0f} ms, worst {ms[-1]:.0f} ms, of {len(ms)}"
