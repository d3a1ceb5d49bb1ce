import asyncio

from pisti_contracts import support_pb2 as pb
from pisti_contracts.interfaces import SupportService
from tests.services.accounts.staking import code
from tests.services.accounts.test_bans import ban
from tests.services.integrity.office import first_admin, hire, published, stop
from tests.support.players import PASSWORD
from tests.support.tampering import tamper

OWN = "/v1/support-requests"
QUEUE = "/v1/staff/support-requests"


def answer_path(request):
    return f"{QUEUE}/{request['request_id']}/answer"


async def queued(agent, query=""):
    return [one["request"]["text"] for one in (await agent.get(f"{QUEUE}?{query}"))["requests"]]


async def test_a_player_is_told_of_the_answer_and_not_who_gave_it(system_on_either):
    system = system_on_either
    agent, player = await first_admin(system), await system.sign_up(username="Zeynep")
    line = await player.open_line()
    opened = await player.post(OWN, text=" Çiplerim nerede?\r\n<b>Acil</b> ")

    [waiting] = (await agent.get(QUEUE))["requests"]
    await agent.post(answer_path(opened), answer="Cüzdanında.")

    assert waiting["request"]["text"] == "Çiplerim nerede?\n<b>Acil</b>"
    assert waiting["player"]["name"] == "Zeynep"
    assert (await line.notice())["kind"] == "support_answered"
    [own] = (await player.get(OWN))["requests"]
    assert (own["status"], own["answer"]) == ("answered", "Cüzdanında.")
    assert "root" not in own.values()
    assert (await player.get("/v1/me/export"))["support_requests"] == [own]
    assert await queued(agent) == []
    assert (await (await system.guest()).get(OWN))["requests"] == []


async def test_a_crowd_of_tries_opens_each_text_once_and_no_more_than_the_limit(system_on_either):
    player = await system_on_either.guest()

    async def send(*texts):
        return await asyncio.gather(*(player.call("POST", OWN, {"text": one}) for one in texts))

    same, others = await send("Aynı", "Aynı", " Aynı"), await send(*"abcdefg")

    assert len({one.body["request_id"] for one in same}) == 1
    assert sorted(one.status for one in others) == [201] * 4 + [409] * 3
    assert len(await published(system_on_either, pb.SupportRequested)) == 5


async def test_an_answer_makes_room_for_another_request(start_system):
    system = await start_system(open_support_requests=1)
    agent, player = await first_admin(system), await system.guest()
    first = await player.post(OWN, text="Bir")
    assert await player.refused(OWN, text="İki") == (409, "too_many_support_requests")

    await agent.post(answer_path(first), answer="Tamam")

    assert (await player.post(OWN, text="Bir"))["request_id"] != first["request_id"]


async def test_bad_input_is_refused_with_its_cause(system_on_either):
    agent, player = await first_admin(system_on_either), await system_on_either.guest()
    opened = await player.post(OWN, text="ş" * 2000)

    for text, cause in [(" \n", "is empty"), ("a\0b", "U+0000"), ("a" * 2001, "the most is 2000")]:
        written = await player.call("POST", OWN, {"text": text})
        answered = await agent.call("POST", answer_path(opened), {"answer": text})
        for refused in (written, answered):
            assert (refused.status, cause in refused.body["detail"]) == (422, True)
    for unknown in ("99", "abc", "9" * 40, "%00"):
        refusal = await agent.refused(f"{QUEUE}/{unknown}/answer", answer="x")
        assert refusal == (404, "support_request_not_found")
    assert await queued(agent, "account_id=%00") == []
    assert await player.refused(answer_path(opened), answer="x") == (401, "unauthenticated")


async def test_the_queue_has_the_oldest_first_and_a_players_own_list_the_newest(system, agent):
    ada, can = await system.guest(), await system.guest()
    for player, text in [(ada, "1"), (can, "2"), (ada, "3"), (ada, "4")]:
        last = await player.post(OWN, text=text)
    await agent.post(answer_path(last), answer="Tamam")

    first_page = await ada.get(f"{OWN}?limit=2")
    rest = await ada.get(f"{OWN}?limit=2&cursor={first_page['next']}")

    assert [one["text"] for one in first_page["requests"] + rest["requests"]] == ["4", "3", "1"]
    assert await queued(agent) == ["1", "2", "3"]
    assert await queued(agent, "status=answered") == ["4"]
    assert await queued(agent, f"status=all&account_id={ada.account_id}") == ["4", "3", "1"]


async def test_an_answer_is_replaced_only_on_purpose_and_is_then_news_again(system, admin):
    player, agent = await system.guest(), await hire(admin, "support")
    path = answer_path(await player.post(OWN, text="Soru"))
    await admin.post(path, answer="Bir")
    await system.advance(1)
    [notice] = (await player.get("/v1/me/notices"))["notices"]

    assert await agent.refused(path, answer="İki") == (409, "support_request_answered")
    assert (await agent.post(path, answer="Bir"))["answered_by"] == "root"
    assert (await agent.post(path, answer="İki", replace=True))["answered_by"] == "support"
    await system.settle()

    [renewed] = (await player.get("/v1/me/notices"))["notices"]
    assert renewed["seq"] == notice["seq"] + 1


async def test_a_banned_player_can_appeal_and_read_the_answer(system, admin):
    player = await system.sign_up(username="Zeynep")
    await ban(player)
    await system.settle()

    await admin.post(answer_path(await player.post(OWN, text="Ben değildim")), answer="Bakıyoruz")

    assert [one["answer"] for one in (await player.get(OWN))["requests"]] == ["Bakıyoruz"]


async def test_the_trail_has_the_answer_under_its_player_and_none_of_the_words(system, admin):
    player = await system.guest()
    await admin.post(answer_path(await player.post(OWN, text="gizli")), answer="saklı")

    [line] = (await admin.get(f"/v1/staff/trail?subject={player.account_id}"))["lines"]

    assert line["action"] == "answer_support_request"
    assert line["detail"] == '{"request_id":1,"replace":false}'


async def test_support_works_by_id_while_accounts_is_down(system):
    player = await system.guest()
    opened = await player.post(OWN, text="Soru")
    await stop(system, "accounts")

    answered = await (await first_admin(system)).post(answer_path(opened), answer="Yanıt")

    assert answered["player"]["name_unavailable"]


async def test_deletion_erases_the_requests_and_a_late_one_is_not_kept(system_on_either):
    system = system_on_either
    agent, player = await first_admin(system), await system.sign_up()
    await player.post(OWN, text="Adım Zeynep")
    await (await system.guest()).post(OWN, text="Başkası")

    await player.post("/v1/me/deletion", password=PASSWORD)
    await system.settle()

    late = pb.WriteToSupportRequest(account_id=player.account_id, text="Geç")
    assert await code(system.client(SupportService).write_to_support(late)) == "account_not_found"
    assert await queued(agent, "status=all") == ["Başkası"]
    assert await system.faults() == []


async def test_the_audit_finds_a_request_that_outlived_its_account(system):
    player = await system.sign_up()
    await (await system.guest()).post(OWN, text="Soru")
    await player.post("/v1/me/deletion", password=PASSWORD)
    await system.settle()

    tamper(system, "integrity", f"UPDATE support_requests SET account_id = '{player.account_id}'")

    [fault] = await system.faults()
    assert f"support requests of account {player.account_id} are partly erased" in fault
