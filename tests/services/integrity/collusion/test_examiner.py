"""Matches played through the real services, and what staff then see."""

import asyncio
from functools import partial
from random import Random

import orjson
import pytest
from sqlalchemy import select

from pisti_contracts import interfaces
from pisti_contracts.table_pb2 import ListPlaysRequest, MatchSealed
from pisti_integrity import schema
from pisti_integrity.collusion import store
from pisti_integrity.collusion.examiner import LEASE_MS, Examiner
from pisti_integrity.collusion.rules.readings import Fit, Gifts, Reading, Sitting
from pisti_integrity.rebuild import PROJECTIONS
from pisti_integrity.seals import store as seals
from pisti_platform.inspection import Inspection
from pisti_platform.refusals import Conflict
from pisti_rules.view_reader import parse_view
from pisti_strategy.levels import Level
from pisti_strategy.players import card_values, choose
from tests.servers import slow_on_postgres
from tests.services.integrity.office import abandoned_practice, edit_seal, first_admin, published
from tests.support.tampering import tamper

MATCHES_READ = "pisti_collusion_matches_read_total"


@pytest.fixture
def start_system(start_system):
    """The queue seats a winner and a loser together at once."""
    return partial(start_system, rating_window=100)


def fairly(state):
    return choose(parse_view(state), Level.MEDIUM)


def to_lose(state):
    values = card_values(parse_view(state))
    return min(values, key=values.get)


async def sit(system, people, **choices):
    for person in people:
        await person.queue(len(people), **choices)
    await system.advance(1)
    for person in people:
        assert await person.seated_at()
        # Not at random, so that every run deals the same cards.
        await person.post("ready", client_seed="ab")
    return people[0].table_id


async def play(system, styles, **choices):
    table_id = await sit(system, list(styles), **choices)
    by_seat = {(await person.state())["seat"]: person for person in styles}
    state = await by_seat[0].state()
    while not state["result"]:
        person = by_seat[state["turn"]]
        if state["seat"] != state["turn"]:
            state = await person.state()
        await person.play(styles[person](state))
        state = await by_seat[(state["turn"] + 1) % len(styles)].state()
    await system.settle()
    return table_id


async def forfeit(system, people):
    table_id = await sit(system, people)
    for person in people:
        await person.post("leave")
    await system.settle()
    return table_id


async def examine(system, replicas=1):
    database = system.databases["integrity"]
    await asyncio.gather(*(Examiner(system.runtime, database).work() for _ in range(replicas)))


async def rows(system, table):
    return await system.databases["integrity"].read(
        lambda transaction: transaction.execute(select(table)).all()
    )


async def readings(system):
    return {
        (row.account_id, row.table_id): Reading.from_json(orjson.loads(row.reading))
        for row in await rows(system, schema.sittings)
        if row.reading
    }


@slow_on_postgres
@pytest.mark.lengthy
async def test_a_dumper_is_flagged_once_with_the_matches_and_a_dismissal_holds(system_on_either):
    system = system_on_either
    admin = await first_admin(system)
    giver, taker = [await system.sign_up(username=name) for name in ("Veren", "Alan")]
    styles = {giver: to_lose, taker: fairly}
    tables = [await play(system, styles, lounge="kahvehane") for _ in range(3)]

    await examine(system, replicas=2)

    [flag] = (await admin.get("/v1/staff/flags"))["flags"]
    evidence = flag["evidence"]
    assert (flag["kind"], flag["status"]) == ("points_given_away", "open")
    assert {person["name"] for person in flag["accounts"]} == {"Veren", "Alan"}
    assert (evidence["giver"], evidence["taker"]) == (giver.account_id, taker.account_id)
    assert [match["table_id"] for match in evidence["matches"]] == tables[::-1]
    assert "lost 3 stakes (1,500 chips)" in evidence["reasons"][-1]
    assert await system.faults() == []

    before = await readings(system)
    await admin.post(f"/v1/staff/flags/{flag['flag_id']}/decision", decision="dismissed")
    inspection = Inspection(system.databases["integrity"], system.databases)
    await PROJECTIONS["collusion"](inspection, lambda done, total: None)
    assert await readings(system) == {}
    await examine(system)
    assert await readings(system) == before
    assert (await admin.get("/v1/staff/flags?status=open"))["flags"] == []


async def test_time_outs_and_bots_count_for_nothing_and_the_service_works_unasked(system, admin):
    people = [await system.sign_up() for _ in range(2)]
    first = await sit(system, people)
    state = await people[0].state()
    leader = people[state["turn"] != state["seat"]]
    await leader.play()
    await system.advance(21)
    assert len((await leader.state())["plays"]) == 2
    with pytest.raises(Conflict, match="once the match is over"):
        await system.client(interfaces.MatchLogService).list_plays(ListPlaysRequest(table_id=first))
    for person in people:
        await person.post("leave")
    await system.settle()
    for _ in range(2):
        await forfeit(system, people)

    await system.restart()
    await system.advance(10)
    await system.clock.tasks.finish()

    choices = {key: reading.gifts.choices for key, reading in (await readings(system)).items()}
    assert choices.pop((leader.account_id, first)) == 1
    assert list(choices.values()) == [0] * 5
    assert await rows(system, schema.pairs_due) == await rows(system, schema.flags) == []


async def test_work_is_rationed_and_outlives_a_dead_replica_and_a_damaged_log(start_system, logged):
    system = await start_system(collusion_matches_per_round=2)
    people = [await system.sign_up() for _ in range(2)]
    await abandoned_practice(system, people[0])
    tables = [await forfeit(system, people) for _ in range(2)]
    assert len(await rows(system, schema.sittings)) == 4
    assert await rows(system, schema.pairs_due) == []
    await forfeit(system, people)
    await edit_seal(system, tables[0], lambda sealed: sealed.entries.pop(1))

    assert await system.databases["integrity"].write(store.claim, system.clock.now_ms(), LEASE_MS)
    await examine(system)
    assert await readings(system) == {}

    await system.restart(down_seconds=LEASE_MS / 1000)
    await examine(system)
    assert len(await readings(system)) == 4
    await examine(system)
    assert len(await readings(system)) == 6
    assert await rows(system, schema.pairs_due) == []
    unreadable = [entry["table_id"] for entry in logged if "for collusion" in entry["event"]]
    assert unreadable == tables[:1]


async def test_a_pair_waits_for_a_late_seal_and_each_match_is_read_once_with_no_table_service(
    system,
):
    people = [await system.sign_up() for _ in range(2)]
    for _ in range(3):
        await forfeit(system, people)
    late, *_ = sealed = await published(system, MatchSealed)
    tamper(system, "integrity", "DELETE FROM seals WHERE table_id = ?", late.table_id)
    system.databases["table"].is_down = True
    database, read_before = system.databases["integrity"], system.metric(MATCHES_READ)

    await examine(system)
    assert (len(await readings(system)), len(await rows(system, schema.pairs_due))) == (4, 1)
    for one in sealed:
        await database.write(seals.keep, one)
    await system.jump(60)
    await examine(system)
    await system.clock.tasks.finish()

    assert (len(await readings(system)), await rows(system, schema.pairs_due)) == (6, [])
    assert system.metric(MATCHES_READ) == read_before + 3


async def test_a_pair_is_judged_in_the_end_without_a_seal_that_never_comes(system):
    database, now_ms = system.databases["integrity"], system.clock.now_ms()
    for table_id in "abc":
        seated = [Sitting(f"p{seat}", table_id, now_ms, 2, seat, True, 0) for seat in (0, 1)]
        await database.write(store.add, seated)
    pair = store.Pair("p0", "p1", "opponents 2 0")

    for waited_ms, still_due in ((store.SEAL_WAIT_MS - 1, 1), (store.SEAL_WAIT_MS, 0)):
        await database.write(store.judge, pair, now_ms + waited_ms)
        assert len(await rows(system, schema.pairs_due)) == still_due


async def test_partners_are_judged_on_what_they_did_since_the_last_decision(system, admin):
    database, plays = system.databases["integrity"], Random(1)

    async def share(matches):
        for _ in range(matches):
            await system.jump(1)
            table_id, now_ms = plays.randbytes(8).hex(), system.clock.now_ms()
            seated = [Sitting(f"p{seat}", table_id, now_ms, 4, seat, True, 0) for seat in (0, 2)]
            await database.write(store.add, seated)
            reading = Reading(with_partner=Fit(30, 20, 8, 4))
            await database.write(store.keep_readings, {table_id: [reading] * 4})
            await examine(system)
        return (await admin.get("/v1/staff/flags?status=open&kind=card_sharing"))["flags"]

    [flag] = await share(4)
    assert len(flag["evidence"]["matches"]) == 4
    await admin.post(f"/v1/staff/flags/{flag['flag_id']}/decision", decision="confirmed")
    assert await share(2) == []
    [again] = await share(1)
    assert len(again["evidence"]["matches"]) == 3


async def test_a_player_is_compared_with_their_matches_against_others_at_that_size(system, admin):
    database, now_ms = system.databases["integrity"], system.clock.now_ms()
    for other, players, rate in (("alan", 2, 0.7), ("başkası", 2, 0.2), ("ortak", 4, 0.9)):
        for number in range(3):
            # Only the taker is met more than once.
            name, table_id = other + str(number) * (other != "alan"), f"{other}{number}"
            seated = [
                Sitting(one, table_id, now_ms, players, seat, bool(seat), 0)
                for seat, one in enumerate(("veren", name))
            ]
            await database.write(store.add, seated)
            by_seat = [Reading(Gifts(100, 100 * rate)), Reading()]
            await database.write(store.keep_readings, {table_id: by_seat})

    await examine(system)

    [flag] = (await admin.get("/v1/staff/flags"))["flags"]
    assert "In 3 matches against others they gave 0.20" in flag["evidence"]["reasons"][0]


async def test_damaged_evidence_is_found_and_rebuilt(system):
    await forfeit(system, [await system.sign_up() for _ in range(2)])
    inspection = Inspection(system.databases["integrity"], system.databases)

    for damage in (
        "UPDATE sittings SET stake = 500",
        "UPDATE sittings SET reading = '[1]'",
        "DELETE FROM meetings",
        "INSERT INTO meetings VALUES ('a', 'b', 'partners 4 0', 'extra', 1)",
    ):
        tamper(system, "integrity", damage)
        [fault] = await system.faults()
        assert "for collusion" in fault, damage
        await PROJECTIONS["collusion"](inspection, lambda done, total: None)
        assert await system.faults() == [], damage
