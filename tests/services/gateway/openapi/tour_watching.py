"""The scene of an onlooker, for test_answers.py."""

from tests.services.gateway.watching.steps import look_on, public_table
from tests.support.players import on_turn, play_out


async def an_onlooker(system):
    """Gives the frames of the onlooker's socket, and those of their line."""
    code, (host, _) = await system.room()
    await host.post(f"/v1/rooms/{code}/onlookers", allow=True)
    people, onlooker = await public_table(system, "cafe", dealt=False), await system.guest()
    await system.advance(2)
    assert (await onlooker.get("/v1/featured-table"))["table"]
    line = await onlooker.open_line()
    await line.watch("featured_table")
    await line.close()
    stream = await look_on(onlooker, people[0].table_id)
    for person in people:
        await person.send_seed()
    mover, _ = await on_turn(people)
    await system.advance(18)
    await mover.post("handling")
    await system.advance(3)
    await onlooker.get(f"/v1/watch/{mover.table_id}")
    await play_out(people)
    await stream.closed_with()
    return stream.frames, line.frames
