"""A cluster of the old release, with matches in play and events unconsumed, loses nothing."""

import asyncio
import time
from collections import Counter
from contextlib import AsyncExitStack

import pytest

from pisti_contracts.account_admin_pb2 import BanBegan
from pisti_contracts.accounts_pb2 import GuestCreated
from pisti_contracts.chat_pb2 import PlayerReported, PlayerSanctioned
from pisti_contracts.staff_pb2 import StaffActed
from pisti_contracts.table_pb2 import MatchSealed
from pisti_contracts.wallet_pb2 import LedgerPosted
from pisti_rules.record_reader import read_record
from pisti_rules.replay import replay
from pisti_wiring.services import FIRST_SERVICES, SERVICES, stored_services
from tests.servers import new_database
from tests.services.chat.talk import CARD_INFO, heard
from tests.support.players import on_turn
from tests.upgrades.club import Club
from tests.upgrades.old_release import OldRelease
from tests.upgrades.two_releases import NEW, OLD, TwoReleases, eventually

pytestmark = [pytest.mark.cluster, pytest.mark.slow, pytest.mark.timeout(1200)]

ORDERS = {
    "accounts first": SERVICES,
    "accounts last": (
        *("wallet", "gateway", "integrity", "chat", "league"),
        *("matchmaking", "table", "bots", "accounts", "inbox"),
    ),
}


@pytest.fixture(scope="module")
def old_release(tmp_path_factory):
    return OldRelease(tmp_path_factory.mktemp("old"))


@pytest.fixture
async def old_club(old_release, tmp_path, kafka_servers, postgres_server):
    """Gives a club that has lived under the old release, and two who are in mid-match."""
    async with AsyncExitStack() as held:

        async def start(*, tables_wait=True):
            url = held.enter_context(new_database(postgres_server))
            cluster = await held.enter_async_context(
                TwoReleases(tmp_path, kafka_servers, url, old_release, tables_wait=tables_wait)
            )
            await cluster.start(OLD)
            club = Club(cluster)
            await club.make_history()
            playing = await club.begin_match()
            await playing[0].post("chat", text="kolay gelsin")
            await club.leave_every_stage_unconsumed()
            await check_the_old_release_ran(cluster)
            return club, playing

        yield start


async def check_the_old_release_ran(cluster):
    for service in FIRST_SERVICES:
        assert await cluster.query(f"SELECT * FROM pisti_{service}.platform_version") == [("0001",)]
    assert (await cluster.visitor().call("GET", "/asyncapi.json")).status == 404


async def play_forming_table(club, spec, pair):
    await asyncio.gather(*map(club.take_seat, pair))
    assert [player.table_id for player in pair] == [spec.table_id] * 2
    await club.finish(pair)


async def play_everything_out(club, playing):
    forming = [play_forming_table(club, *table) for table in club.forming.values()]
    await asyncio.gather(club.finish(playing), *forming)


async def test_an_upgrade_all_at_once_loses_nothing(old_club):
    club, playing = await old_club()

    await club.cluster.stop(OLD)
    await club.cluster.free_consumers()
    await club.cluster.start(NEW)

    await check_talk_goes_on(playing)
    await play_everything_out(club, playing)
    await check_nothing_is_lost(club)


async def test_an_upgrade_that_outlasts_the_forming_tables_costs_nobody_a_stake(old_club):
    club, playing = await old_club(tables_wait=False)

    await club.cluster.stop(OLD)
    await club.cluster.free_consumers()
    await asyncio.sleep(max(s.open_by_ms for s, _ in club.forming.values()) / 1000 - time.time())
    await club.cluster.start(NEW)

    for spec, pair in club.forming.values():
        # They have kept their place in the queue.
        await asyncio.gather(*map(club.forfeit, pair))
        assert pair[0].table_id != spec.table_id
    await club.finish(playing)
    await check_nothing_is_lost(club)


@pytest.mark.parametrize("order", ORDERS)
async def test_a_rolling_upgrade_loses_nothing_while_play_goes_on(old_club, order):
    club, playing = await old_club()
    cluster = club.cluster

    async with asyncio.TaskGroup() as matches:
        for service in ORDERS[order]:
            newcomers = await club.pair()
            await cluster.start(NEW, [service])
            await cluster.free_consumers()
            # Both releases of the service run, and then the old one stops under these players.
            await club.queue(newcomers)
            for player in newcomers:
                matches.create_task(club.forfeit(player))
            await asyncio.gather(cluster.stop(OLD, [service]), play_a_deal(playing))
            await playing[0].post("chat", text=service, request_id=service)

    await check_talk_goes_on(playing, ORDERS[order])
    await play_everything_out(club, playing)
    await check_nothing_is_lost(club)


async def play_a_deal(pair):
    for _ in range(8):
        await (await on_turn(pair))[0].play()


async def check_talk_goes_on(pair, said_meanwhile=()):
    await pair[1].post("chat", text="sana da")
    assert await pair[1].refused("chat", text=CARD_INFO) == (422, "message_blocked")
    assert await heard(pair[0]) == ["kolay gelsin", *said_meanwhile, "sana da"]


async def check_nothing_is_lost(club):
    cluster = club.cluster
    await eventually(lambda: check_wallets(club))
    await check_people(club)
    await eventually(lambda: check_feed(club))
    await eventually(lambda: check_notices(club))

    await cluster.stop(NEW)
    await check_feed(club)
    for service in stored_services():
        assert await cluster.query(f"SELECT id, error FROM pisti_{service}.dead_letters") == []
    audit = await cluster.audit()
    assert audit.returncode == 0, audit.stdout + audit.stderr
    assert cluster.errors_logged(NEW) == []


async def check_wallets(club):
    for player in club.players:
        wallet = await player.get("/v1/wallet")
        assert (wallet["balance"], wallet["held"]) == (club.balances[player.account_id], 0)


async def check_notices(club):
    """The warning was given by the old release, minutes before there was an inbox."""
    notices = (await club.rude.get("/v1/me/notices"))["notices"]
    assert [one["reason"] for one in notices if one["kind"] == "sanction"] == ["warning"]


async def check_people(club):
    form = {key: club.banned_form[key] for key in ("username", "password")}
    assert await club.cluster.visitor().refused("/v1/sessions", **form) == (403, "account_banned")
    assert len((await club.blocker.get("/v1/blocks"))["blocks"]) == 1
    for guest in club.guests:
        assert (await guest.get("/v1/me"))["guest"]

    async def staff_can_replay():
        path = f"/v1/staff/matches/{club.refunded_table}/export"
        assert (await club.admin.call("GET", path)).status == 200

    await eventually(staff_can_replay)


async def check_feed(club):
    in_kafka = club.cluster.in_kafka
    sealed = await in_kafka(MatchSealed)
    assert sorted(match.table_id for match in sealed) == sorted(club.played_tables)
    for match in sealed:
        replayed = replay(read_record(match.record.encode())).to_json()
        assert replayed["totals"] == list(match.outcome.totals)

    postings, sums = await in_kafka(LedgerPosted), Counter()
    assert len({posting.posting_id for posting in postings}) == len(postings)
    for posting in postings:
        assert sum(entry.amount for entry in posting.entries) == 0
        for entry in posting.entries:
            sums[entry.account] += entry.amount
    outside_the_house = {name: n for name, n in sums.items() if n and not name.startswith("house:")}
    assert outside_the_house == club.balances

    trail = await club.cluster.query("SELECT count(*) FROM pisti_integrity.trail")
    assert sorted(line.number for line in await in_kafka(StaffActed)) == [
        *range(1, trail[0][0] + 1)
    ]

    async def times_named(event, person):
        return [one.account_id for one in await in_kafka(event)].count(person.account_id)

    for event, person in (
        *((GuestCreated, guest) for guest in club.guests),
        (BanBegan, club.banned),
        (PlayerSanctioned, club.rude),
        (PlayerReported, club.rude),
    ):
        assert await times_named(event, person) == 1, event.__name__
