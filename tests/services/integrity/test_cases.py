import re

import orjson
import pytest

from pisti_contracts import matchlog_pb2 as ev
from pisti_contracts.cases_pb2 import ReplayRequest
from pisti_contracts.interfaces import CaseService
from pisti_matchlog.entries import Entry
from pisti_platform.refusals import Invalid
from tests.services.integrity.office import (
    abandoned_practice,
    codes,
    finish,
    first_admin,
    forfeited_match,
    sit_in_kahvehane,
)
from tests.support.players import on_turn
from tests.support.tampering import tamper


def case_of(player):
    return f"/v1/staff/matches/{player.table_id}"


@pytest.mark.lengthy
async def test_one_timeline_has_the_plays_the_clock_the_chat_and_the_chips(system, agent):
    people = await sit_in_kahvehane(system)
    slow, other = await on_turn(people)
    await system.advance(21)
    await slow.post("chat", text="kolay gelsin")
    await other.call("POST", "chat", {"text": "bende vale var"})
    seen = await other.state()
    await system.advance(2)
    match = await finish(system, people)

    case = await agent.get(match.path)

    timeline = case["timeline"]
    plays = [one["event"] for one in timeline if one["event"] and one["event"]["play"]]
    record = await slow.get("record")
    assert [one["play"]["card"] for one in plays] == [
        card for hand in record["hands"] for card in hand["plays"]
    ]
    first, second = (one["play"] for one in plays[:2])
    assert (first["by"], first["level"], first["clock_left_ms"]) == ("timeout", "medium", 0)
    assert (second["by"], second["thought_ms"]) == ("player", 3000)
    said = [(one["chat"]["text"], one["chat"]["verdict"]) for one in timeline if one["chat"]]
    assert said == [("kolay gelsin", "allow"), ("bende vale var", "block")]
    chips = [(one["chips"]["account"], one["chips"]["line"]) for one in timeline if one["chips"]]
    assert [line["amount"] for who, line in chips if who == match.winner.account_id] == [-500, 950]
    assert [one["at_ms"] for one in timeline] == sorted(one["at_ms"] for one in timeline)
    assert codes(case, "fault") | codes(case, "unchecked") == set()
    assert {"log_sound", "hash_agrees", "result_agrees", "deal_proven"} <= codes(case, "ok")
    assert "timed_out" in codes(case, "note")
    assert "received 950 after a commission of 50 (5%)" in str(case["findings"])
    assert case["match"]["outcome"]["log_hash"] == (await slow.state())["result"]["log_hash"]
    assert case["proof"]["server_seed"] == record["fairness"]["server_seed"]

    view = await agent.get(f"{match.path}/view?position={plays[0]['position']}&seat={seen['seat']}")
    assert [view[key] for key in ("hand", "pile", "seq")] == [
        seen[key] for key in ("hand", "pile", "seq")
    ]


async def test_the_cards_of_a_bot_that_took_over_a_seat_can_be_seen(system, agent):
    path = case_of(await abandoned_practice(system))
    events = [one["event"] for one in (await agent.get(path))["timeline"]]
    play = [one for one in events if one["play"] and one["seat"] == 0][5]

    view = await agent.get(f"{path}/view?position={play['position'] - 1}&seat=0")

    assert (play["play"]["by"], view["seats"][0]["left"]) == ("bot", True)
    assert play["play"]["card"] in view["hand"]


async def test_a_match_is_found_by_its_id_or_by_a_players_name_or_id(system_on_either):
    system = system_on_either
    agent, player = await first_admin(system), await system.sign_up(username="Zeynep")
    table_ids = []
    for _ in range(2):
        await system.advance(1)
        table_ids.append((await abandoned_practice(system, player)).table_id)

    async def found(query):
        page = await agent.get(f"/v1/staff/matches?query={query}")
        return [match["table_id"] for match in page["matches"]], page["next"]

    assert await found("%20zeynep") == await found(player.account_id) == (table_ids[::-1], None)
    assert await found(table_ids[0].upper()) == (table_ids[:1], None)
    assert await found("Zeynep&limit=1") == (table_ids[1:], table_ids[1])
    assert await found(f"Zeynep&cursor={table_ids[1]}") == (table_ids[:1], None)
    assert await found("Kimse") == ([], None)


async def test_no_role_gets_a_hidden_card_or_a_seed_of_a_running_match(system, admin):
    people = await sit_in_kahvehane(system)
    for _ in range(3):
        await (await on_turn(people))[0].play()
    state = await people[0].state()
    await people[0].call("POST", "chat", {"text": "bende vale var"})
    [(opened,)] = tamper(system, "table", "SELECT body FROM match_log WHERE position = 1")

    case = await admin.get(path := case_of(people[0]))

    text = orjson.dumps([case, await admin.get("/v1/staff/reviews")]).decode()
    assert set(re.findall(r"\b(?:10|[2-9AJQK])[CDHS]\b", text)) == {
        state["face_up"],
        *state["plays"],
    }
    assert ev.Opened.FromString(opened).server_seed.hex() not in text
    assert "bende vale var" not in text
    assert (case["proof"]["client_seeds"], case["match"]["outcome"]) == ([], None)
    assert codes(case, "unchecked") == {"match_running"}
    for part in ("view?position=8&seat=0", "export"):
        assert (await admin.call("GET", f"{path}/{part}")).refusal == (409, "match_not_over")


async def test_a_part_that_is_down_is_named_and_the_rest_is_shown(system, agent):
    path, _ = await forfeited_match(system)

    for service in ("wallet", "league", "chat", "accounts"):
        system.databases[service].is_down = True
        case = await agent.get(path)
        system.databases[service].is_down = False

        assert service in case["unavailable"]
        assert f"{service}_unavailable" in codes(case, "unchecked")
        assert codes(case, "fault") == set()
        assert ("payout_agrees" in codes(case, "ok")) == (service != "wallet")
        assert any(one["event"] for one in case["timeline"])


@pytest.mark.parametrize(
    ("service", "damage", "faults"),
    [
        ("table", "UPDATE match_log SET at_ms = at_ms + 1 WHERE position = 30", {"log_edited"}),
        ("table", "UPDATE match_log SET body = x'ff' WHERE position = 30", {"log_broken"}),
        ("table", "UPDATE match_log SET body = 'hello' WHERE position = 30", {"log_broken"}),
        ("table", "UPDATE match_log SET at_ms = 'noon' WHERE position = 30", {"log_edited"}),
        ("table", "DELETE FROM match_log WHERE position = 30", {"log_edited", "log_broken"}),
        ("table", "DELETE FROM match_log WHERE name = 'ended'", {"log_edited"}),
        ("table", "DELETE FROM match_log", {"log_edited", "log_broken"}),
        ("table", "UPDATE matches SET total_0 = total_0 + 10", {"result_differs"}),
        (
            "wallet",
            "UPDATE entries SET amount = amount + 1 WHERE kind = 'left'",
            {"payout_differs", "ledger_unbalanced"},
        ),
    ],
)
async def test_damage_is_the_first_finding(system, agent, service, damage, faults):
    path, _ = await forfeited_match(system)
    tamper(system, service, damage)

    case = await agent.get(path)

    assert faults <= codes(case, "fault")
    assert not {"hash_agrees", "log_edited"} <= {one["code"] for one in case["findings"]}
    assert case["findings"][0]["verdict"] == "fault"


@pytest.mark.parametrize(
    "damage",
    [
        "DELETE FROM match_log WHERE name = 'ended'",
        "UPDATE match_log SET body = (SELECT body FROM match_log WHERE position = 22) "
        "WHERE position = 20",
        "INSERT INTO match_log SELECT table_id, position + 1, at_ms, 'hand_scored', 1, x'' "
        "FROM match_log WHERE name = 'ended'",
    ],
)
async def test_looking_into_a_damaged_match_leaves_the_evidence_as_it_was(system, agent, damage):
    path, (player, _) = await forfeited_match(system)
    log_hash = (await player.state())["result"]["log_hash"]
    sealed = await agent.get(f"{path}/export")
    await system.advance(75)
    tamper(system, "table", damage)
    rows = tamper(system, "table", "SELECT * FROM match_log")

    await agent.get(path)
    assert (await player.call("GET", "record")).refusal == (409, "log_unreadable")
    await system.advance(30)
    case, exported = await agent.get(path), await agent.get(f"{path}/export")

    assert ("log_edited" in codes(case, "fault"), case["unavailable"]) == (True, [])
    assert (exported["log_hash"], exported) == (log_hash, sealed)
    assert tamper(system, "table", "SELECT * FROM match_log") == rows


async def test_the_hash_that_was_published_first_stands(system, agent):
    path, (player, _) = await forfeited_match(system)
    log_hash = (await player.state())["result"]["log_hash"]
    await system.advance(75)
    tamper(system, "table", "UPDATE match_log SET at_ms = at_ms + 1 WHERE position = 30")
    tamper(system, "table", "DELETE FROM match_log WHERE name = 'ended'")
    tamper(system, "table", "UPDATE matches SET ended_at_ms = NULL")

    await player.state()  # The table is taken up again, and ends a second time.
    await system.advance(30)
    case = await agent.get(path)

    assert tamper(system, "table", "SELECT 1 FROM match_log WHERE name = 'ended'")
    assert case["match"]["outcome"]["log_hash"] == log_hash
    assert "log_edited" in codes(case, "fault")


async def test_an_edit_shows_even_if_the_logs_own_hash_is_made_to_fit(system, agent):
    player = await abandoned_practice(system)
    tamper(system, "table", "UPDATE match_log SET at_ms = at_ms + 1 WHERE position = 30")
    rows = "SELECT position, at_ms, name, version, body FROM match_log ORDER BY position"
    *entries, last = (Entry(*row) for row in tamper(system, "table", rows))
    forged, ended = b"", last.event()
    for entry in entries:
        forged = entry.chained_to(forged)
    ended.outcome.log_hash = forged.hex()
    rewrite = "UPDATE match_log SET body = ? WHERE name = 'ended'"
    tamper(system, "table", rewrite, ended.SerializeToString())

    case = await agent.get(case_of(player))

    assert "log_sound" in codes(case, "ok")
    assert "log_edited" in codes(case, "fault")


async def test_a_record_is_replayed_over_the_services_interface(system):
    player = await abandoned_practice(system)
    record, cases = await player.get("record"), system.client(CaseService)

    replayed = await cases.replay(ReplayRequest(record_json=orjson.dumps(record)))

    scores = orjson.loads(replayed.json)
    assert (scores["totals"], scores["fair"]) == ((await player.state())["totals"], True)
    record["hands"][0]["plays"].reverse()
    for bad, code in ((orjson.dumps(record), "record_breaks_rules"), (b"[", "record_unreadable")):
        with pytest.raises(Invalid, match=code):
            await cases.replay(ReplayRequest(record_json=bad))
