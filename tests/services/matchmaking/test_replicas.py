"""Replicas change one PostgreSQL database side by side. Each connection here stands for one."""

import asyncio
from contextlib import asynccontextmanager
from random import Random

import pytest
from sqlalchemy import select, text
from sqlalchemy.util import await_only

from pisti_contracts import challenges_pb2, matchmaking_pb2, table_pb2
from pisti_contracts.account_admin_pb2 import AccountBanned
from pisti_contracts.chat_pb2 import PlayerBlocked, PlayerUnblocked
from pisti_contracts.league_pb2 import RatingChanged
from pisti_contracts.maintenance_pb2 import BeginMaintenanceRequest
from pisti_contracts.wallet_pb2 import StakesHeld, StakesRefused
from pisti_matchmaking import consumers, locks, schema
from pisti_matchmaking.challenges import challenging
from pisti_matchmaking.challenges.rules import Addressee
from pisti_matchmaking.formation import claims, rematches, tournament_matches, withdrawals
from pisti_matchmaking.formation import store as formations
from pisti_matchmaking.formation.claims import Kind
from pisti_matchmaking.formation.rules import Stage
from pisti_matchmaking.maintenance import switching
from pisti_matchmaking.moment import Moment
from pisti_matchmaking.queue import store as queue
from pisti_matchmaking.queue.rules.pairing import Pool
from pisti_matchmaking.rooms import store as rooms
from pisti_matchmaking.settings import MatchmakingSettings
from pisti_platform.ids import new_id
from pisti_platform.refusals import Refusal, Unavailable
from pisti_platform.storage import postgres
from tests.support.players import until

pytestmark = pytest.mark.cluster

NOW = Moment(1000, Random(1), MatchmakingSettings())
PEOPLE = AYSE, BARIS, CEM, DEFNE, *_ = [new_id(n, Random(n)) for n in range(10)]
TEKLI, ESLI, LOUNGE = Pool(2, "classic"), Pool(4, "classic"), Pool(2, "classic", "kahvehane")
GAME = {"rules": "classic", "target": 101}
WAITS = text(
    "SELECT count(*) FROM pg_stat_activity "
    "WHERE datname = current_database() AND wait_event = 'advisory'"
)


@pytest.fixture
async def database(postgres_url, monkeypatch):
    """A deadlock is not tried again, and so fails the test."""
    monkeypatch.setattr(postgres, "_ATTEMPTS", 1)
    database = postgres.PostgresDatabase("matchmaking", postgres_url, None, None)
    yield database
    await database.close()


def join(transaction, pool, *account_ids):
    return queue.join(transaction, NOW, pool, list(map(queue.Join, account_ids)))


def hear(transaction, *events):
    consumers.main_effects(lambda: NOW).have(transaction, list(events))


def create_room(transaction, account_id, players):
    request = matchmaking_pb2.CreateRoomRequest(account_id=account_id, players=players, **GAME)
    return rooms.create(transaction, NOW, request).code


def join_room(transaction, account_id, code):
    rooms.join(transaction, NOW, matchmaking_pb2.JoinRoomRequest(account_id=account_id, code=code))


def challenge(transaction, sender_id, recipient_id):
    request = challenges_pb2.SendChallengeRequest(account_id=sender_id, **GAME)
    sent = challenging.send(transaction, NOW, request, Addressee(recipient_id), may_play=True)
    return sent.challenge_id


def accept_challenge(transaction, account_id, challenge_id):
    asked = challenges_pb2.AcceptChallengeRequest(account_id=account_id, challenge_id=challenge_id)
    challenging.accept(transaction, NOW, asked)


def accept_rematch(transaction, account_id, table_id):
    yes = matchmaking_pb2.AnswerRematchRequest(
        account_id=account_id, table_id=table_id, accept=True
    )
    rematches.answer(transaction, NOW, yes)


def seat_knockout(transaction, key, *account_ids):
    request = matchmaking_pb2.SeatTournamentMatchRequest(
        key=key, tournament_id="cup", rules="classic", account_ids=account_ids
    )
    return tournament_matches.seat(transaction, NOW, request, NOW.now_ms)


def closed(spec):
    outcome = table_pb2.Outcome(ended_at_ms=NOW.now_ms, seats=[{}] * len(spec.seats))
    return table_pb2.TableClosed(spec=spec, outcome=outcome)


def tables(transaction):
    ids = transaction.execute(select(schema.formations.c.table_id)).scalars().all()
    return list(formations.among(transaction, ids).values())


async def kinds(database):
    return {claim.account_id: claim.kind for claim in await database.read(claims.where)}


@asynccontextmanager
async def uncommitted(database, work, *arguments):
    """Another replica has done the work, and commits at the end of the block."""
    done, may_commit = asyncio.Event(), asyncio.Event()

    def hold_open(transaction):
        work(transaction, *arguments)
        done.set()
        await_only(may_commit.wait())

    async with asyncio.TaskGroup() as writing:
        writing.create_task(database.write(hold_open))
        await done.wait()
        yield
        may_commit.set()


async def behind(database, first, *others):
    """The others begin while the first is not committed, and must wait for it."""

    def all_wait(transaction):
        return transaction.execute(WAITS).scalar() == len(others)

    async with uncommitted(database, *first):
        waiting = asyncio.gather(*(database.write(*one) for one in others), return_exceptions=True)
        await until(lambda: database.read(all_wait))
    return await waiting


async def test_a_replica_that_is_stuck_holds_up_only_its_own_pool_and_people(database):
    async with uncommitted(database, join, TEKLI, AYSE), asyncio.timeout(30):
        await database.write(join, ESLI, BARIS)
        await database.write(create_room, CEM, 2)

    assert await kinds(database) == {AYSE: Kind.TICKET, BARIS: Kind.TICKET, CEM: Kind.ROOM}


async def test_two_who_join_on_different_replicas_do_not_miss_each_other(database):
    await behind(database, (join, TEKLI, AYSE), (join, TEKLI, BARIS))

    assert await kinds(database) == {AYSE: Kind.SEAT, BARIS: Kind.SEAT}


async def test_we_wait_for_the_one_lock_of_an_older_release_and_it_waits_for_us(database):
    def as_before(transaction):
        transaction.lock("matchmaking")

    assert await behind(database, (as_before,), (join, TEKLI, AYSE)) == [[None]]
    assert await behind(database, (create_room, BARIS, 2), (as_before,)) == [None]


async def test_maintenance_takes_away_a_ticket_in_the_making_and_refuses_the_next(database):
    begin = switching.begin, NOW, BeginMaintenanceRequest()

    await behind(database, (join, TEKLI, AYSE), begin)
    await database.write(switching.end, NOW)
    (refusal,) = await behind(database, begin, (join, TEKLI, BARIS))

    assert (refusal.code, await kinds(database)) == ("maintenance", {})


async def test_a_block_or_a_ban_in_the_making_keeps_a_waiting_player_from_the_table(database):
    await database.write(join, TEKLI, AYSE)
    await database.write(join, LOUNGE, CEM)

    block = PlayerBlocked(account_id=AYSE, blocked_account_id=BARIS)
    await behind(database, (hear, block), (join, TEKLI, BARIS))
    ban = AccountBanned(account_id=CEM, at_ms=NOW.now_ms)
    await behind(database, (hear, ban), (join, LOUNGE, DEFNE))

    assert await kinds(database) == dict.fromkeys((AYSE, BARIS, DEFNE), Kind.TICKET)


async def test_a_room_that_grows_while_others_wait_for_it_gives_each_seat_once(database):
    host, first, *others = PEOPLE[:6]
    code = await database.write(create_room, host, 4)

    outcomes = await behind(
        database, (join_room, first, code), *((join_room, one, code) for one in others)
    )

    assert [one.code for one in outcomes if one] == ["room_full"] * 2
    assert sorted(claim.seat for claim in await database.read(claims.where)) == [0, 1, 2, 3]


async def test_two_acceptances_on_different_replicas_make_the_rematch(database):
    await database.write(join, TEKLI, AYSE, BARIS)
    (first,) = await database.read(tables)
    await database.write(hear, closed(first.spec))

    await behind(database, *((accept_rematch, one, first.spec.table_id) for one in (AYSE, BARIS)))

    assert await kinds(database) == {AYSE: Kind.SEAT, BARIS: Kind.SEAT}


async def test_a_challenge_is_over_for_one_whose_challenger_is_just_being_seated(database):
    challenge_id = await database.write(challenge, AYSE, BARIS)

    (refusal,) = await behind(
        database, (seat_knockout, "final", AYSE, CEM), (accept_challenge, BARIS, challenge_id)
    )

    assert refusal.code == "challenge_over"


async def test_a_knockouts_key_seats_one_table(database):
    (refusal,) = await behind(
        database, (seat_knockout, "final", AYSE, BARIS), (seat_knockout, "final", CEM, DEFNE)
    )

    assert refusal.code == "key_reused"


async def test_a_change_for_a_multitude_takes_one_lock(database):
    def count_locks(transaction):
        locks.people(transaction, map(str, range(20_000)))
        ours = "SELECT count(*) FROM pg_locks WHERE locktype='advisory' AND pid=pg_backend_pid()"
        return transaction.execute(text(ours)).scalar()

    assert await database.write(count_locks) == 1


def any_step(chance, held, formed):
    """Chosen from what was stored a moment ago, as a request is."""
    one, other = pair = chance.sample(PEOPLE, 2)
    code = chance.choice([claim.place for claim in held if claim.kind == Kind.ROOM] or ["NOROOM"])
    live = [table for table in formed if table.closed_at_ms is None]
    staking = [table.spec.table_id for table in live if table.stage == Stage.STAKING]
    steps = [
        (join, chance.choice((TEKLI, ESLI, LOUNGE, LOUNGE)), *pair),
        (join, chance.choice((TEKLI, LOUNGE)), one),
        (withdrawals.leave_queue, NOW, one),
        (create_room, one, 4),
        (join_room, one, code),
        (rooms.leave, NOW, code, one),
        (
            rooms.start,
            NOW,
            matchmaking_pb2.StartRoomRequest(account_id=one, code=code, bot_level="easy"),
        ),
        (challenge, *pair),
        (seat_knockout, str(chance.random()), *pair),
        (
            hear,
            *(
                kind(account_id=one, blocked_account_id=other)
                for kind in (PlayerBlocked, PlayerUnblocked)
            ),
        ),
        (hear, *(AccountBanned(account_id=each, at_ms=NOW.now_ms) for each in pair)),
        (hear, *(RatingChanged(account_id=each, players=2, rating=25) for each in pair)),
        (hear, *(chance.choice((StakesHeld, StakesRefused))(table_id=each) for each in staking)),
        *[(hear, *(closed(table.spec) for table in live if table.stage == Stage.FORMED))] * 2,
    ]
    for table in [table for table in formed if table.offers_rematch][-1:]:
        person = chance.choice(formations.people_at([table]))
        steps += [(accept_rematch, person, table.spec.table_id)] * 2
    return chance.choice(steps)


def require_sound(transaction):
    held, formed = claims.where(transaction), tables(transaction)
    live = {table.spec.table_id: table for table in formed if table.closed_at_ms is None}
    hosts = dict(
        transaction.execute(
            select(schema.rooms.c["code", "host_id"]).filter_by(table_id=None)
        ).all()
    )
    in_rooms = {(one.place, one.seat): one.account_id for one in held if one.kind == Kind.ROOM}
    assert len(in_rooms) == sum(claim.kind == Kind.ROOM for claim in held)
    assert {code for (code, _), one in in_rooms.items() if hosts[code] == one} == hosts.keys()
    for claim in held:
        if claim.kind in (Kind.SEAT, Kind.STAKING):
            assert live[claim.place].account_ids[claim.seat] == claim.account_id
            assert (live[claim.place].stage == Stage.STAKING) == (claim.kind == Kind.STAKING)
    staked = [table for table in live.values() if table.stage == Stage.STAKING]
    assert len(formations.people_at(staked)) == sum(claim.kind == Kind.STAKING for claim in held)
    return held, formed


async def test_replicas_that_do_everything_at_once_never_deadlock_or_misplace_anybody(database):
    async def replica(chance):
        for _ in range(40):
            stored = await database.read(require_sound)
            try:
                await database.write(*any_step(chance, *stored))
            except Unavailable:
                raise
            except Refusal:
                continue

    async with asyncio.TaskGroup() as replicas:
        for seed in range(6):
            replicas.create_task(replica(Random(seed)))

    _, formed = await database.read(require_sound)
    assert formed
