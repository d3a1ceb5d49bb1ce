"""`pisti loadtest --crowd`. A browser test holds the web client to the same recording."""

import asyncio
import json
import random
import re
from contextlib import asynccontextmanager
from functools import cache
from pathlib import Path

import pytest

from deploy.ports import free_port
from pisti_cli.loadtest.client import Client
from pisti_cli.loadtest.crowd import plan as crowd_plan
from pisti_cli.loadtest.crowd.app import App
from pisti_cli.loadtest.crowd.evening import Evening
from pisti_cli.loadtest.crowd.plan import LOUNGE, CrowdPlan
from pisti_cli.loadtest.crowd.seat import Seat
from pisti_cli.loadtest.crowd.table import CrowdTable
from pisti_rules.deal import deal_hand
from pisti_rules.match import next_hand, play_card, start_match
from pisti_rules.rulesets import RULE_SETS
from tests.services.cli.invocation import pisti
from tests.support.players import until
from tests.support.processes import FAST, PistiUp

RECORDING = json.loads(Path(__file__).with_name("evening.json").read_text())
TEMPO = 5000


@pytest.fixture
def server(tmp_path):
    """One for each test, as a crowd leaves tickets behind."""
    up = PistiUp(tmp_path, FAST)
    up.start()
    yield up
    up.kill()


@pytest.fixture
def hasty(monkeypatch):
    """At `TEMPO`, people would flood the chat."""
    monkeypatch.setattr(crowd_plan, "HURRIED_CARD_SECONDS", 0)
    monkeypatch.setattr(crowd_plan, "CHAT_SECONDS", 3 * TEMPO)
    monkeypatch.setattr(crowd_plan, "IDLE_SECONDS", 0.2 * TEMPO)


class Recorder(Client):
    """Notes what is sent, in the words of services/web/tests/e2e/traffic.ts."""

    def __init__(self, url):
        super().__init__(url)
        self.sent = []

    async def ask(self, headers, method, path, body=None):
        self.note(method, path, body or {})
        return await super().ask(headers, method, path, body)

    async def connect(self, headers, path):
        self.note("OPEN", path, {})
        socket = await super().connect(headers, path)
        send_frame = socket.send_frame

        async def noting(frame, kind):
            self.note("SEND", path, json.loads(frame))
            await send_frame(frame, kind)

        socket.send_frame = noting
        return socket

    def note(self, verb, path, sent):
        fields = (
            f"{name}={value}" if name in ("type", "view", "route") else name
            for name, value in sent.items()
            if value is not None
        )
        self.sent.append(
            " ".join([verb, re.sub("(?<=/tables/)[^/]+", "{id}", path), *sorted(fields)])
        )


async def holds(condition):
    async def is_so():
        return condition()

    await until(is_so)


async def test_a_person_sends_in_each_scene_what_the_browser_did(server):
    recorder, plain, scenes = Recorder(server.url), Client(server.url), {}
    me, rival = App(recorder, "198.18.0.1"), App(plain, "198.18.0.2")
    around = Evening(CrowdPlan(server.url, people=4, seconds=1), [])

    @asynccontextmanager
    async def scene(name):
        recorder.sent.clear()
        yield
        scenes[name] = sorted(recorder.sent)

    async def play_a_match(kind, lounge=""):
        # Nobody plays until the test says so.
        table, around.card_seconds = CrowdTable(around), 1e9
        async with scene(f"{kind}_table"):
            await rival.join_queue(lounge)
            table_id = await me.find_table(after="")
            mine, theirs = table.seats = [Seat(me, table_id), Seat(rival, table_id)]
            following = asyncio.gather(mine.follow(table), theirs.follow(table))
            await holds(lambda: mine.is_dealt.is_set() and (mine.is_on_turn or theirs.is_on_turn))
        async with scene("chat"):
            await mine.say("Kolay gelsin")
        if theirs.is_on_turn:
            await theirs.play()
        await holds(lambda: mine.is_on_turn)
        async with scene("card"):
            await mine.play()
        async with scene(f"{kind}_result"):
            around.card_seconds = 0.001
            table.keep_pace()
            await following
        scenes[f"{kind}_result"] = [
            one for one in scenes[f"{kind}_result"] if one not in scenes["card"]
        ]
        for seat in (mine, theirs):
            await seat.close()
            table.remove(seat)
        async with scene(f"{kind}_again"):
            await me.join_queue(lounge)

    async with recorder.connected(), plain.connected():
        await me.register("Nur")
        await rival.register("Kemal")
        await rival.open()
        for name, act in {
            "sign_in": me.sign_in,
            "open_app": me.open,
            "league": me.show_league,
            "leaderboard": me.show_leaderboard,
            "back_to_lobby": me.show_lobby,
            "quick_play": me.join_queue,
            "cancel": me.leave_queue,
        }.items():
            async with scene(name):
                await act()
        await me.join_queue()
        await play_a_match("quick")
        await me.leave_queue()
        async with scene("lounges"):
            await me.show_lounges()
        async with scene("sit_in_lounge"):
            await me.join_queue(LOUNGE)
        await play_a_match("staked", LOUNGE)
        await me.leave_queue()
        await asyncio.gather(me.close(), rival.close())

    assert scenes == RECORDING


async def test_a_whole_crowd_does_everything_and_sends_nothing_that_the_browser_does_not(
    server, hasty
):
    evening = Evening(CrowdPlan(server.url, people=10, seconds=0, tempo=TEMPO), [])
    evening.client = recorder = Recorder(server.url)
    expected = {"boards", "lounges", "chat", "queue"}

    async with evening.in_play():
        recorder.sent.clear()
        await holds(lambda: expected <= evening.done.keys())
        await holds(lambda: any("view=payout" in one for one in recorder.sent))

    assert not evening.errors
    assert set(recorder.sent) <= {one for scene in RECORDING.values() for one in scene}


@pytest.mark.slow
async def test_a_crash_is_counted_and_the_crowd_plays_on(server, hasty):
    evening = Evening(CrowdPlan(server.url, people=8, seconds=0, tempo=TEMPO), [])

    async with evening.in_play():
        server.kill()
        await asyncio.to_thread(server.start)
        evening.matches = 0
        await holds(lambda: evening.matches >= 2)

    assert evening.errors.total() >= 4
    assert evening.people_a_core is None


@pytest.mark.slow
def test_it_reports_the_crowd_and_the_people_that_a_core_holds(server):
    status, out, _ = pisti("loadtest", server.url, "--crowd", 7, "--seconds", 5, "--json")

    result = json.loads(out)
    assert (status, result["errors"]) == (0, {})
    assert (result["crowd"], result["tables"], result["staked_tables"]) == (7, 2, 1)
    assert result["plays"] in (1, 2, 3, 4)
    assert result["server_cores"] > 0
    assert (result["people_a_core"] is None) == (result["p99_ms"] >= 100)


async def test_the_servers_cpu_time_is_read_after_ctrl_c_too():
    evening, seconds = Evening(CrowdPlan("", 4, 60), ["/metrics"]), [2, 1]

    async def read_page(_):
        return f"process_cpu_seconds_total {seconds.pop()}"

    async def has_begun():
        return evening.figures

    evening.client.read_page = read_page
    measuring = asyncio.create_task(evening.measure(60))
    await until(has_begun)
    measuring.cancel()
    await asyncio.wait([measuring])

    assert measuring.cancelled()
    assert evening.server_cores > 0


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--crowd", "10", "--tables", "3"], "does not go with"),
        (["--crowd", "10", "--metrics", "ftp://x"], "expected an address"),
        (["--metrics", "http://127.0.0.1"], "needs --crowd"),
        (["--crowd", "10"], "cannot reach"),
    ],
)
def test_a_crowd_that_cannot_gather_says_why(options, cause):
    status, out, err = pisti("loadtest", f"http://127.0.0.1:{free_port()}", *options)

    assert (status, out, cause in err) == (2, "", True), err


@cache
def leaders_totals(seed):
    """At the start of each hand of a match, in which both play their first card."""
    rules, totals = RULE_SETS["classic"], [0]
    match = start_match(rules, 2, 101, 0, deal_hand(rules, seed, [], 1))
    while True:
        while not match.hand.is_over:
            match = play_card(match, match.hand.turn, match.hand.held[match.hand.turn][0])
        if match.winner is not None:
            return totals
        totals.append(max(match.totals))
        match = next_hand(match, deal_hand(rules, seed, [], match.hand_number + 1))


@pytest.mark.parametrize("seconds", [30, 120, 900])
def test_head_starts_make_matches_end_about_as_often_as_in_a_long_evening(seconds):
    matches = [leaders_totals(bytes([number]) * 32) for number in range(200)]
    plan, ending = CrowdPlan("", 100_000, seconds), 0
    lots = random.Random(0)

    for table in range(plan.tables):
        start, totals = plan.head_start(table), lots.choice(matches)
        hands_left = sum(total >= start.points for total in totals)
        ending += 0 < 48 * hands_left - start.cards <= seconds / 5

    plays_a_match = 48 * sum(map(len, matches)) / len(matches)
    assert ending == pytest.approx(plan.rate * seconds / plays_a_match, rel=0.15)
