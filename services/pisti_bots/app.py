"""Wires the bots service."""

import orjson
from prometheus_client import Histogram

from pisti_bots.api import CoachApi
from pisti_bots.settings import BotsSettings
from pisti_contracts.bots_pb2 import BotPlay, BotTurn
from pisti_contracts.interfaces import CoachService
from pisti_contracts.signals import BOT_PLAYS, BOT_TURNS
from pisti_platform.runtime import Runtime
from pisti_rules.view_reader import parse_view
from pisti_strategy.levels import Level
from pisti_strategy.players import choose, load_weights

CHOICE_SECONDS = Histogram(
    "pisti_bot_choice_seconds",
    "Time to choose a card",
    ["level"],
    buckets=(0.0001, 0.0005, 0.001, 0.002, 0.005, 0.02),
)


async def start(runtime: Runtime) -> None:
    def answer(turn: BotTurn) -> None:
        level = Level(turn.level)
        with CHOICE_SECONDS.labels(level).time():
            card = choose(parse_view(orjson.loads(turn.view_json)), level)
        play = BotPlay(table_id=turn.table_id, turn_seq=turn.turn_seq, card=card)
        runtime.bus.signal(BOT_PLAYS, play, turn.mailbox)

    load_weights()
    runtime.bus.listen(BOT_TURNS, BotTurn, answer, group="bots")
    coach = CoachApi(runtime.settings(BotsSettings))
    runtime.serve(CoachService, coach)
    runtime.on_stop(coach.stop)
