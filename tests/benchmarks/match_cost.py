"""What a match's start and end cost in CPU, by service: python -m tests.benchmarks.match_cost

The load is that of `make bench`, twice: once while hardly a match ends, and once with whole
matches. The difference is the start and the end. In one process a service's figure is that of its
database's threads, and all the rest is the event loop's.
"""

import argparse
import json
import sys
import tempfile
from collections import defaultdict
from contextlib import ExitStack, contextmanager
from pathlib import Path

from deploy.kafka import LocalKafka
from deploy.postgres import LocalPostgres
from deploy.process import ServerProcess
from deploy.services import ServiceProcesses
from pisti_platform.open_files import allow_most_open_files
from pisti_wiring.services import stored_services
from tests.benchmarks._measuring import UNDER_LOAD
from tests.support.processes import PistiUp

LOAD_CLIENT = Path(__file__).parent / "peers" / "load.js"
SETTINGS = UNDER_LOAD | {"PISTI_TURN_SECONDS": "180"}
AIM_MS = {"one process": 20, "cluster": 40}
# Tables start at most this many plays apart.
PLAYS_A_HAND, PLAYS_A_MATCH = 48, 400
LONGEST_RUN_SECONDS = 300


@contextmanager
def one_process(folder):
    """Gives the port, and by name the entries of /proc whose CPU is counted."""
    up = PistiUp(folder, SETTINGS)
    up.program = [sys.executable, Path(__file__).with_name("_named_threads.py")]
    up.start()
    try:
        pid, parts = up.process.pid, defaultdict(list)
        for thread in Path(f"/proc/{pid}/task").iterdir():
            if (service := (thread / "comm").read_text().partition("-")[0]) in stored_services():
                parts[service].append(f"{pid}/task/{thread.name}")
        yield up.port, {**parts, "event loop": [f"{pid}/task/{pid}"], "all": [pid]}
    finally:
        up.kill()


@contextmanager
def cluster(folder):
    with ExitStack() as cleanup:
        kafka, postgres = LocalKafka(folder / "kafka"), LocalPostgres(folder / "postgres")
        for server in (kafka, postgres):
            cleanup.callback(server.kill)
            server.start()
        services = ServiceProcesses(kafka.servers, postgres.url(), folder / "logs", SETTINGS)
        cleanup.enter_context(services)
        parts = {one.service: [one.process.pid] for one in services}
        parts["PostgreSQL"] = [postgres.process.pid]
        everything = [pid for pids in parts.values() for pid in pids]
        yield services.replica("gateway").port, parts | {"all": everything}


def load(folder, port, parts, options, head_start):
    """Gives the µs of CPU a play by part, with `matches` and `plays_per_second`."""
    plan = {"client": "pisti", "port": port, "pids": parts, "head_start": head_start}
    plan |= {"tables": options.tables, "rate": options.rate, "seconds": options.seconds}
    command = ["node", LOAD_CLIENT, json.dumps(plan | {"warm_seconds": 2})]
    client = ServerProcess("the load client", command, folder / f"load-{head_start}.log")
    try:
        client.wait_until(lambda: client.output().endswith(b"}\n"), LONGEST_RUN_SECONDS)
        return json.loads(client.output().splitlines()[-1])
    finally:
        client.kill()


def main():
    parser = argparse.ArgumentParser("python -m tests.benchmarks.match_cost", description=__doc__)
    parser.add_argument("--cluster", action="store_true")
    parser.add_argument("--rate", type=int, default=2000, help="plays a second")
    parser.add_argument("--tables", type=int, default=200)
    parser.add_argument("--seconds", type=int, default=15)
    options = parser.parse_args()
    allow_most_open_files()
    way, start = ("cluster", cluster) if options.cluster else ("one process", one_process)
    with tempfile.TemporaryDirectory() as name, start(Path(name)) as (port, parts):
        plays, whole = (
            load(Path(name), port, parts, options, head_start)
            for head_start in (PLAYS_A_HAND, PLAYS_A_MATCH)
        )
    ends, few_ends = (
        run["matches"] / (run["plays_per_second"] * options.seconds) for run in (whole, plays)
    )
    if ends <= 2 * few_ends:
        sys.exit("Too few matches ended in the second run, or too many in the first.")
    cost_ms = {part: (whole[part] - plays[part]) / (ends - few_ends) / 1000 for part in parts}
    print(f"{way}: {whole['matches']} matches at {whole['plays_per_second']:,} plays a second")
    print(f"{'CPU':<14}{'a play alone':>16}{'in whole matches':>18}{'start and end':>16}")
    for part, ms in cost_ms.items():
        print(f"{part:<14}{plays[part]:>13} µs{whole[part]:>15} µs{ms:>13.1f} ms")
    print(f"Plays' p99: {plays['p99_ms']:.0f} ms alone, {whole['p99_ms']:.0f} ms in whole matches.")
    print(f"Aim: at most {AIM_MS[way]} ms. Measured: {cost_ms['all']:.1f} ms.")
    return int(cost_ms["all"] > AIM_MS[way])


if __name__ == "__main__":
    sys.exit(main())
