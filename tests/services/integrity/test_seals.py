"""Support works from the sealed matches, also with the table and accounts services stopped."""

import json

import pytest

from pisti_cli.play.case_file import check_case
from pisti_contracts.interfaces import MatchLogService
from pisti_contracts.matchlog_pb2 import Ended
from pisti_contracts.table_pb2 import GetPastStateRequest, MatchSealed
from pisti_integrity.flags import store as flags
from pisti_integrity.rebuild import PROJECTIONS
from pisti_integrity.seals import store as seals
from pisti_matchlog.entries import chain_of, from_stored
from pisti_platform.inspection import Inspection
from tests.services.integrity.office import (
    abandoned_practice,
    codes,
    edit_seal,
    first_admin,
    forfeited_match,
    published,
    stop,
)
from tests.support.tampering import tamper


def move_a_time(sealed):
    sealed.entries[30].at_ms += 1


def change_the_ending(sealed):
    sealed.entries[-1].at_ms += 1


def logged(case):
    return [one["event"] for one in case["timeline"] if one["event"]]


async def test_a_match_is_replayed_and_settled_with_table_and_accounts_stopped(system_on_either):
    system = system_on_either
    agent = await first_admin(system)
    path, (player, other) = await forfeited_match(system)
    opened = await player.post("/v1/disputes", table_id=player.table_id, text="Çiplerim gitti")
    before, tables = await agent.get(path), system.client(MatchLogService)
    asked = [{"position": at, "seat": seat} for at in (7, 40) for seat in (0, 1)]
    seen = [
        await tables.get_past_state(GetPastStateRequest(table_id=player.table_id, **one))
        for one in asked
    ]
    await stop(system, "table", "accounts")

    case, exported = await agent.get(path), await agent.get(f"{path}/export")
    views = [
        await agent.get(path + "/view?position={position}&seat={seat}".format(**one))
        for one in asked
    ]
    refund = await agent.post(f"{path}/refunds", account_id=player.account_id)
    await agent.post(f"{path}/void", reason="deneme", despite_refunds=True)
    answered = await agent.post(f"/v1/staff/disputes/{opened['dispute_id']}/answer", answer="Oldu")
    await system.settle()

    assert (logged(case), case["proof"]) == (logged(before), before["proof"])
    assert case["unavailable"] == exported["annex"]["unavailable"] == ["accounts"]
    assert codes(case, "unchecked") == {"accounts_unavailable", "stored_log_unchecked"}
    assert codes(case, "ok") == codes(before, "ok")
    assert [one["hand"] for one in views] == [json.loads(one.state.json)["hand"] for one in seen]
    assert check_case(exported).faults == []
    assert refund["paid"]
    assert (answered["dispute"]["refund"], answered["dispute"]["voided"]) == (500, True)
    statements = [
        await agent.get(f"/v1/staff/players/{one.account_id}/statement") for one in (player, other)
    ]
    assert [one["lines"][0]["balance"] for one in statements] == [10_500, 10_000]


async def test_lists_and_searches_by_id_say_that_the_names_are_missing(system, admin):
    rude, offended = await system.table()
    await offended.post("reports", seat=0, reason="abuse")
    player = await abandoned_practice(system, await system.sign_up(username="Zeynep"))
    await player.post("/v1/disputes", table_id=player.table_id, text="Olmadı")
    await system.databases["integrity"].write(flags.raise_flag, "x", [rude.account_id], {}, 0)
    await stop(system, "table", "accounts")
    nameless = {"account_id": player.account_id, "name": None, "name_unavailable": True}
    bot = {"account_id": "", "name": None, "name_unavailable": False}

    assert (await admin.get("/v1/staff/disputes"))["disputes"][0]["player"] == nameless
    for query, found in ((player.account_id, nameless), (player.table_id, None)):
        page = await admin.get(f"/v1/staff/matches?query={query}")
        assert (page["player"], page["matches"][0]["seats"]) == (found, [nameless, bot])
    assert (await admin.get("/v1/staff/flags"))["flags"][0]["accounts"][0]["name_unavailable"]
    assert (await admin.get("/v1/staff/reviews"))["reviews"][0]["name_unavailable"]
    by_name = await admin.call("GET", "/v1/staff/matches?query=Zeynep")
    assert by_name.refusal == (503, "unavailable")


async def test_a_seal_serves_before_its_table_is_heard_to_close(system, agent):
    path, (player, _) = await forfeited_match(system)
    tamper(system, "integrity", "UPDATE matches SET outcome = NULL")
    await stop(system, "table")

    await player.post("/v1/disputes", table_id=player.table_id, text="Olmadı")
    await agent.post(f"{path}/void", reason="deneme")

    case = await agent.get(path)
    assert (case["match"]["status"], codes(case, "fault")) == ("voided", set())
    assert "deal_proven" in codes(case, "ok")


@pytest.mark.parametrize("has_come", [False, True])
async def test_without_sealed_entries_the_table_service_is_asked(system, agent, has_come):
    path, (player, _) = await forfeited_match(system)
    pages = (path, f"{path}/view?position=9&seat=1", f"{path}/export")
    from_seal = [await agent.get(page) for page in pages]
    await edit_seal(system, player.table_id, lambda sealed: sealed.ClearField("entries"))
    if not has_come:
        tamper(system, "integrity", "DELETE FROM seals")

    assert [await agent.get(page) for page in pages] == from_seal
    await stop(system, "table")
    assert (await agent.get(path))["unavailable"] == ["table"]
    assert (await agent.post(f"{path}/refunds", account_id=player.account_id))["paid"]


@pytest.mark.parametrize("edit", [move_a_time, change_the_ending])
async def test_a_seal_that_does_not_fit_the_published_hash_is_a_fault(system, agent, edit):
    path, (player, _) = await forfeited_match(system)
    exported = await agent.get(f"{path}/export")
    await edit_seal(system, player.table_id, edit)

    assert codes(await agent.get(path), "fault") == {"seal_differs"}
    assert await agent.get(f"{path}/export") == exported
    await stop(system, "table")
    assert "log_broken" in codes(await agent.get(path), "fault")
    assert (await agent.get(f"{path}/view?position=9&seat=1"))["hand"]


async def test_a_seal_is_checked_against_the_hash_of_table_closed_and_not_its_own(system, agent):
    path, (player, _) = await forfeited_match(system)

    def forge(sealed):
        move_a_time(sealed)
        sealed.outcome.log_hash = chain_of(from_stored(sealed.entries[:-1])).hex()
        sealed.entries[-1].body = Ended(outcome=sealed.outcome).SerializeToString()

    await edit_seal(system, player.table_id, forge)
    await stop(system, "table")

    assert "log_edited" in codes(await agent.get(path), "fault")


async def test_the_first_seal_stands_and_takes_less_room_than_its_event(system):
    await abandoned_practice(system)
    [sealed] = await published(system, MatchSealed)
    [(packed,)] = tamper(system, "integrity", "SELECT packed FROM seals")

    move_a_time(sealed)
    await system.databases["integrity"].write(seals.keep, sealed)

    assert tamper(system, "integrity", "SELECT packed FROM seals") == [(packed,)]
    assert len(packed) < sealed.ByteSize() / 3


async def test_damaged_seals_are_found_and_rebuilt(system, agent):
    player = await abandoned_practice(system)
    inspection = Inspection(system.databases["integrity"], system.databases)

    for damage in (
        "DELETE FROM seals",
        "UPDATE seals SET packed = x'00'",
        "INSERT INTO seals SELECT 'extra', packed, ended_at_ms FROM seals",
    ):
        tamper(system, "integrity", damage)
        [fault] = await system.faults()
        assert "is not kept as it was published" in fault, damage
        assert logged(await agent.get(f"/v1/staff/matches/{player.table_id}"))
        await PROJECTIONS["seals"](inspection, lambda done, total: None)
        assert await system.faults() == [], damage
