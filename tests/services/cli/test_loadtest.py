import asyncio
import json
import os
import signal
from xml.etree import ElementTree

import pytest

from deploy.ports import free_port
from pisti_cli.loadtest.run import Load, Plan
from pisti_cli.loadtest.schedule import Figures, Schedule
from tests.services.cli.invocation import pisti
from tests.support.players import until
from tests.support.processes import FAST, PistiUp


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    up = PistiUp(tmp_path_factory.mktemp("loaded"), FAST)
    up.start()
    yield up
    up.kill()


def test_what_falls_due_in_a_stall_is_played_later_and_timed_from_when_it_was_due():
    schedule, figures, sent = Schedule(0), Figures(0), []
    schedule.rate = 4

    schedule.advance(1)
    for _ in range(5):
        schedule.offer(lambda due: not sent.append(due))
    for due in sent:
        figures.add(due, seen=1)

    assert sent == [0.25, 0.5, 0.75, 1]
    assert (figures.percentiles()["p50_ms"], figures.percentiles()["max_ms"]) == (250, 750)
    assert [(one.second, one.plays) for one in figures.by_second()] == [(0, 3), (1, 1)]


def test_a_table_that_can_no_longer_play_costs_no_play():
    schedule, sent = Schedule(0), []
    schedule.rate = 1
    schedule.offer(lambda due: False)
    schedule.offer(lambda due: not sent.append(due))

    schedule.advance(1)

    assert sent == [1]


@pytest.mark.parametrize("seats", [(), ("--bots",)])
def test_it_reports_every_play_that_fell_due_and_plots_them(server, tmp_path, seats):
    options = ("--tables", 3, "--rate", 20, "--seconds", 2, "--plot", tmp_path / "plot.svg")

    status, out, _ = pisti("loadtest", f" 127.0.0.1:{server.port}/ ", *options, *seats, "--json")

    result = json.loads(out)
    assert (status, result["errors"]) == (0, {})
    assert result["plays"] == pytest.approx(20 * result["seconds"], abs=3)
    assert 0 < result["p50_ms"] <= result["p99_ms"] <= result["max_ms"]
    lines = ElementTree.parse(tmp_path / "plot.svg").findall("{*}polyline")
    assert [len(line.get("points").split()) for line in lines] == [len(result["by_second"])] * 2


def test_the_text_has_percentiles_a_plot_and_the_errors(server):
    status, out, _ = pisti("loadtest", server.url, "--tables", 1, "--rate", 5, "--seconds", 1)

    assert status == 0
    assert all(part in out for part in ("p99.9 ", " ms ####", "Errors: 0"))


async def test_a_crash_is_counted_and_the_tables_go_on_to_new_matches(server):
    load = Load(Plan(server.url, tables=2, rate=400))

    async def matches_were_finished():
        return load.matches >= 3

    async with load.in_play():
        server.kill()
        await asyncio.to_thread(server.start)
        await until(matches_were_finished)

    assert load.errors.total() >= 2


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["ftp://127.0.0.1"], "expected an address"),
        (["127.0.0.1:port"], "expected an address"),
        (["URL", "--rate", "0"], "clocks would run out"),
        (["URL", "--rate", "nan"], "clocks would run out"),
        (["URL", "--rate", "inf"], "at most"),
        (["URL", "--plot", "no/such/folder.svg"], "cannot write"),
        (["URL"], "cannot reach"),
    ],
)
def test_a_test_that_cannot_start_says_why(arguments, cause):
    nobody = f"http://127.0.0.1:{free_port()}"

    status, out, err = pisti("loadtest", *(one.replace("URL", nobody) for one in arguments))

    assert (status, out, cause in err) == (2, "", True), err


async def test_stopping_early_does_not_hide_a_stall(server):
    load = Load(Plan(server.url, tables=1, rate=100))

    async def plays_are_owed():
        return load.figures and sum(map(load.figures.covers, load.schedule.owed)) >= 10

    async with load.in_play():
        os.kill(server.process.pid, signal.SIGSTOP)
        try:
            measuring = asyncio.create_task(load.measure(600))
            await until(plays_are_owed)
            measuring.cancel()
            await asyncio.wait([measuring])
        finally:
            os.kill(server.process.pid, signal.SIGCONT)

    assert load.figures.plays >= 10
