"""Finished matches in every service's data, made as quickly as the product allows."""

import asyncio
from unittest.mock import patch

# With these a player can leave one staked match after another.
SETTINGS = {
    "bot_fill_seconds": 0.1,
    "early_leave_wait_seconds": 0.1,
    "welcome_chips": 1_000_000,
    "seed_seconds": 600,
}


async def play_a_round(system, players):
    """Each takes a staked seat and leaves it after the deal, so that bots play the match out."""
    for player in players:
        await player.queue(lounge="kahvehane")
        while not await player.seated_at():
            await system.advance(0.5)
        await player.send_seed()
    await system.settle()
    # Their thinking would take nine tenths of the time.
    with patch("pisti_table.play.bot_turns.choose", lambda view, _: view.hand[0]):
        await asyncio.gather(*(player.post("leave") for player in players))
        await system.advance(1)
