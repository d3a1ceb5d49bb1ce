from pisti_contracts.protection_pb2 import AccountDeleted
from tests.services.integrity.office import abandoned_practice, first_admin, hire
from tests.support.tampering import tamper

STOLEN = "Oyun piştimi çaldı!"


async def dispute(player, text=STOLEN):
    return await player.post("/v1/disputes", table_id=player.table_id, text=text)


async def test_a_player_sees_the_answer_and_not_who_gave_it(system_on_either):
    system = system_on_either
    agent, player = await first_admin(system), await abandoned_practice(system)
    opened = await dispute(player, f" {STOLEN}\r\nİkinci satır ")

    [queued] = (await agent.get("/v1/staff/disputes"))["disputes"]
    await agent.post(f"/v1/staff/disputes/{opened['dispute_id']}/answer", answer="Vale almış.")

    assert queued["dispute"]["text"] == f"{STOLEN}\nİkinci satır"
    assert queued["player"]["name"] == (await player.get("/v1/me"))["username"]
    [own] = (await player.get(f"/v1/disputes?table_id={player.table_id}"))["disputes"]
    assert (own["status"], own["answer"]) == ("answered", "Vale almış.")
    assert "root" not in own.values()
    assert (await agent.get("/v1/staff/disputes"))["disputes"] == []
    assert (await (await system.guest()).get("/v1/disputes"))["disputes"] == []


async def test_only_a_player_of_a_match_that_is_over_disputes_it_and_once(system):
    player, playing = await abandoned_practice(system), await (await system.guest()).practice()

    async def refusal(who, table_id, text=STOLEN):
        return await who.refused("/v1/disputes", table_id=table_id, text=text)

    assert await refusal(playing, player.table_id) == (404, "match_not_found")
    assert await refusal(player, playing.table_id) == (404, "match_not_found")
    assert await refusal(player, "\x00") == (404, "match_not_found")
    assert await refusal(playing, playing.table_id) == (409, "match_not_over")
    for text in ("", " \n", "a\x1b[2J", "a\x00", "ş" * 2001):
        assert await refusal(player, player.table_id, text) == (422, "invalid_request")
    assert await dispute(player) == await dispute(player)
    assert await refusal(player, player.table_id, "Bir daha") == (409, "dispute_exists")


async def test_a_match_can_be_disputed_before_its_result_has_arrived(system):
    player = await abandoned_practice(system)
    tamper(system, "integrity", "DELETE FROM matches")
    tamper(system, "integrity", "DELETE FROM seals")

    assert (await dispute(player))["status"] == "open"


async def test_a_player_has_only_so_many_disputes_open(start_system):
    system = await start_system(open_disputes_per_player=1)
    agent, player = await first_admin(system), await abandoned_practice(system)
    first = await dispute(player)
    await abandoned_practice(system, player)

    refusal = await player.refused("/v1/disputes", table_id=player.table_id, text=STOLEN)
    await agent.post(f"/v1/staff/disputes/{first['dispute_id']}/answer", answer="Hayır.")

    assert refusal == (409, "too_many_disputes")
    assert (await dispute(player))["status"] == "open"


async def test_one_agent_does_not_overwrite_anothers_answer_by_accident(system, admin):
    opened, agent = await dispute(await abandoned_practice(system)), await hire(admin, "support")
    path = f"/v1/staff/disputes/{opened['dispute_id']}/answer"
    await admin.post(path, answer="Bir")

    assert await agent.refused(path, answer="İki") == (409, "dispute_answered")
    assert (await agent.post(path, answer="Bir"))["answered_by"] == "root"
    assert (await agent.post(path, answer="İki", replace=True))["answered_by"] == "support"


async def test_a_deleted_accounts_disputes_are_erased(system, agent):
    player = await abandoned_practice(system)
    await dispute(player)

    deleted = AccountDeleted(account_id=player.account_id)
    await system.databases["accounts"].write(lambda work: work.emit(player.account_id, deleted))
    await system.settle()

    assert (await agent.get("/v1/staff/disputes"))["disputes"] == []
