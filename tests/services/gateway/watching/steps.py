"""What the tests of watching do again and again."""

from tests.support.players import Stream


async def public_table(system, rules="classic", *, people=None, dealt=True, **choices):
    """Two people in seat order, whom the queue has paired."""
    people = people or [await system.sign_up(), await system.sign_up()]
    for person in people:
        await person.queue(rules=rules, people_only=True, **choices)
    await system.advance(1)
    seats = {}
    for person in people:
        assert await person.seated_at()
        seats[person] = (await person.state())["seat"]
        if dealt:
            await person.send_seed()
    return sorted(people, key=seats.get)


async def look_on(onlooker, table_id):
    """An onlooker's socket, whose first frame has come."""
    url = f"{onlooker.site.url}/v1/watch/{table_id}/stream"
    stream = Stream(await onlooker.site.http.ws_connect(url, headers=onlooker.headers))
    await stream.next("state")
    return stream


async def look(onlooker, table_id):
    return await onlooker.call("GET", f"/v1/watch/{table_id}")


async def meet(system, one, other):
    """At a private table that comes to nothing. Gives the path at which each can block a seat."""
    code = (await one.post("/v1/rooms", players=2))["code"]
    await other.post(f"/v1/rooms/{code}/join")
    table_id = (await one.post(f"/v1/rooms/{code}/start"))["table_id"]
    await one.post(f"/v1/tables/{table_id}/leave")
    await system.settle()
    return {one: f"/v1/tables/{table_id}/blocks/1", other: f"/v1/tables/{table_id}/blocks/0"}
