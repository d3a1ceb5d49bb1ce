from tests.services.inbox.push.news import all_sent
from tests.services.matchmaking.scenes import befriend, members, queue_all, walk_out


async def test_a_friend_s_challenge_is_pushed_and_a_stranger_s_is_not(system, service):
    ada, can = people = await members(system, 2)
    await queue_all(system, people)
    await walk_out(system, people)
    phone = await service.subscribe(ada)

    await can.post("/v1/challenges", table_id=ada.table_id, seat=(await ada.state())["seat"])
    await all_sent(system)
    assert phone.received == []

    await can.post("/v1/challenges", friend_id=await befriend(can, ada), target=151)
    await all_sent(system)
    assert [(p.message["kind"], p.headers["TTL"]) for p in phone.received] == [("challenge", "120")]
