"""The scene of a challenge, for test_answers.py."""

from tests.services.matchmaking.scenes import befriend, walk_out


async def a_wait_and_a_challenge(system):
    ada, can = await system.guest(), await system.guest()
    friend_id = await befriend(ada, can)
    await ada.queue(4, "cafe")
    await ada.post("/v1/queue/ticket", people_only=True, any_rules=True)
    declined = await ada.post("/v1/challenges", friend_id=friend_id)
    await can.delete(f"/v1/challenges/{declined['challenge_id']}")
    await ada.post("/v1/challenges", friend_id=friend_id)
    (waiting,) = (await can.get("/v1/challenges"))["received"]
    accepted = await can.post(f"/v1/challenges/{waiting['challenge_id']}/accept")
    ada.table_id = can.table_id = accepted["table_id"]
    await walk_out(system, [ada, can])
