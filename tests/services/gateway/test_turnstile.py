import asyncio

from pisti_gateway.http.turnstile import Turnstile


async def test_a_crowd_passes_a_few_each_turn_in_order_and_one_who_left_holds_up_nobody():
    turnstile, passed, counts = Turnstile(each_turn=3), [], [0]

    async def enter(number):
        await turnstile.enter()
        passed.append(number)

    crowd = [asyncio.create_task(enter(number)) for number in range(12)]
    for turn in range(10):
        await asyncio.sleep(0)
        counts.append(len(passed) - sum(counts))
        if turn == 0:
            crowd[7].cancel()

    assert passed == [number for number in range(12) if number != 7]
    assert max(counts) == 3
