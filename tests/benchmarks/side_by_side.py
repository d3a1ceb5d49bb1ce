"""Pişti and its peers under one load client: `make bench`. docs/performance.md has the method."""

import argparse
import json
import os
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from statistics import median
from typing import NamedTuple

from deploy.kafka import LocalKafka
from deploy.ports import free_port
from deploy.postgres import LocalPostgres
from deploy.process import LaunchError, ServerProcess
from deploy.services import ServiceProcesses
from pisti_platform.open_files import allow_most_open_files
from tests.benchmarks._measuring import UNDER_LOAD, resident_kb
from tests.support.processes import PistiUp

PEERS = Path(__file__).parent / "peers"
# A table waits while the others are opened, and its clock must not play for it meanwhile.
SETTINGS = UNDER_LOAD | {"PISTI_TURN_SECONDS": "180"}
# As ratios to Colyseus with state sync.
TARGETS = {
    "embedded": {"cpu_us": 2.0, "p99_ms": 0.3, "kb_per_table": 0.6},
    "embedded_whole_matches": {"cpu_us": 2.5, "p99_ms": 0.5},
    "cluster": {"cpu_us": 3.5, "p99_ms": 0.7},
    "cluster_whole_matches": {"cpu_us": 4.5, "p99_ms": 1.0},
}
# The load for which the targets are set.
RATE, TABLES = 2000, 200
COLUMNS = ("plays_per_second", "cpu_us", "p50_ms", "p99_ms", "kb_per_table")
_PLANNED = ("tables", "rate", "warm_seconds", "seconds")
# Tables start this many plays apart at most. A hand apart, hardly a match ends during the run,
# and the work is the peers'. A match apart, ours end and are replaced as often as in service.
_PLAYS_A_HAND, _PLAYS_A_MATCH = 48, 400
_LONGEST_RUN_SECONDS = 300


class Server(NamedTuple):
    client: str
    port: int
    # The processes whose CPU is counted, by the name of the figure.
    pids: dict
    collect_garbage: object = lambda: None

    @property
    def is_one_process(self):
        return len(self.pids["cpu_us"]) == 1


@contextmanager
def embedded(folder, settings):
    up = PistiUp(folder, settings)
    up.start()
    try:
        yield Server("pisti", up.port, {"cpu_us": [up.process.pid]})
    finally:
        up.kill()


@contextmanager
def cluster(folder, settings):
    with ExitStack() as cleanup:
        kafka, postgres = LocalKafka(folder / "kafka"), LocalPostgres(folder / "postgres")
        for server in (kafka, postgres):
            cleanup.callback(server.kill)
            server.start()
        services = ServiceProcesses(kafka.servers, postgres.url(), folder / "logs", settings)
        cleanup.enter_context(services)
        pids = {
            "cpu_us": [one.process.pid for one in (*services, postgres)],
            "broker_cpu_us": [kafka.process.pid],
            "postgres_cpu_us": [postgres.process.pid],
            "gateway_cpu_us": [services.replica("gateway").process.pid],
            "table_cpu_us": [services.replica("table").process.pid],
        }
        yield Server("pisti", services.replica("gateway").port, pids)


@contextmanager
def peer(client, mode, folder, _settings):
    port = free_port()
    command = ["node", "--expose-gc", PEERS / f"{client}-server.js", str(port), mode]
    environment = os.environ | {"NODE_ENV": "production"}
    process = ServerProcess(client, command, folder / "peer.log", env=environment)
    try:
        process.wait_until(lambda: b"ready" in process.output())
        collect_garbage = partial(os.kill, process.pid, signal.SIGWINCH)
        yield Server(client, port, {"cpu_us": [process.pid]}, collect_garbage)
    finally:
        process.kill()


# Colyseus runs between the two ways, so that it is near to each in time.
CONTESTANTS = {
    "embedded": embedded,
    "embedded_whole_matches": embedded,
    "colyseus": partial(peer, "colyseus", "schema"),
    "cluster": cluster,
    "cluster_whole_matches": cluster,
    "colyseus_messages": partial(peer, "colyseus", "messages"),
    "boardgame_io": partial(peer, "bgio", "memory"),
}


@contextmanager
def loaded(server, folder, **plan):
    """Gives what the load client printed. Its tables stay open meanwhile."""
    plan |= {"client": server.client, "port": server.port, "pids": server.pids}
    command = ["node", PEERS / "load.js", json.dumps(plan)]
    client = ServerProcess("the load client", command, folder / "load.log")
    try:
        client.wait_until(lambda: client.output().endswith(b"}\n"), _LONGEST_RUN_SECONDS)
        yield json.loads(client.output().splitlines()[-1])
    finally:
        client.kill()


def kb_per_table(server, folder, tables):
    def settled_kb():
        server.collect_garbage()
        time.sleep(1)
        return resident_kb(server.pids["cpu_us"][0])

    before = settled_kb()
    with loaded(server, folder, tables=tables):
        return round((settled_kb() - before) / tables, 1)


def measure(name, options, *, with_memory):
    start, is_whole = CONTESTANTS[name], name.endswith("_whole_matches")
    plan = {option: vars(options)[option] for option in _PLANNED}
    plan["head_start"] = _PLAYS_A_MATCH if is_whole else _PLAYS_A_HAND
    with ExitStack() as running:
        folder = Path(running.enter_context(tempfile.TemporaryDirectory()))
        server = running.enter_context(start(folder, SETTINGS))
        figures = running.enter_context(loaded(server, folder, **plan))
    if with_memory and server.is_one_process and not is_whole:
        with ExitStack() as running:
            folder = Path(running.enter_context(tempfile.TemporaryDirectory()))
            server = running.enter_context(start(folder, SETTINGS))
            figures["kb_per_table"] = kb_per_table(server, folder, options.idle_tables)
    return figures


def in_turn(names, rounds):
    """What no target rests on is run once, and so is memory, which hardly varies."""
    for number in range(1, rounds + 1):
        for name in names:
            if number == 1 or name in (*TARGETS, "colyseus"):
                yield number, name


def medians(runs):
    return {one: round(median(run[one] for run in runs if one in run), 2) for one in runs[0]}


def ratios(results):
    """Each with its target."""
    for name, targets in TARGETS.items():
        for figure, most in targets.items() if {name, "colyseus"} <= results.keys() else ():
            if (theirs := results["colyseus"].get(figure, 0)) > 0:
                yield name, figure, results[name][figure] / theirs, most


def print_row(title, figures):
    print(f"{title:26}" + "".join(f"{figures.get(one, ''):>17}" for one in COLUMNS), flush=True)
    if parts := {one: us for one, us in figures.items() if one.endswith("_cpu_us")}:
        print(f"{'':26}" + ", ".join(f"{one} {us}" for one, us in parts.items()), flush=True)


def main():
    parser = argparse.ArgumentParser("python -m tests.benchmarks.side_by_side", description=__doc__)
    parser.add_argument("--json", type=Path, metavar="FILE")
    parser.add_argument("--only", choices=CONTESTANTS, action="append")
    parser.add_argument("--rate", type=int, default=RATE, help="plays a second")
    parser.add_argument("--tables", type=int, default=TABLES)
    parser.add_argument("--idle-tables", type=int, default=1000, help="for the memory figure")
    parser.add_argument("--warm-seconds", type=int, default=3)
    parser.add_argument("--seconds", type=int, default=10)
    parser.add_argument("--rounds", type=int, default=3, help="runs of each side, for the medians")
    options = parser.parse_args()
    if min(options.rounds, options.seconds, options.rate, options.tables) < 1:
        parser.error("--rounds, --seconds, --rate and --tables must be at least 1")
    allow_most_open_files()

    runs, has_failed = {}, False
    print_row("", {column: column for column in COLUMNS})
    for number, name in in_turn(options.only or CONTESTANTS, options.rounds):
        try:
            figures = measure(name, options, with_memory=name not in runs)
        except (LaunchError, subprocess.SubprocessError) as error:
            print(f"{name} was not measured: {error}", file=sys.stderr)
            has_failed = True
            continue
        runs.setdefault(name, []).append(figures)
        print_row(f"{number}. {name}", figures)

    results = {name: medians(its_runs) for name, its_runs in runs.items()}
    print("\nMedians")
    for name, figures in results.items():
        print_row(name, figures)
    for name, figure, ratio, most in ratios(results):
        line = f"{name} {figure}: {ratio:.2f} of Colyseus"
        if (options.rate, options.tables) == (RATE, TABLES):
            line += f"; at most {most} is {'met' if ratio <= most else 'MISSED'}"
            has_failed |= ratio > most
        print(line)
    if options.json:
        options.json.write_text(json.dumps(results, indent=2) + "\n")
    return int(has_failed)


if __name__ == "__main__":
    sys.exit(main())
