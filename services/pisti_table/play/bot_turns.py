"""Getting a card for a seat that the computer plays."""

from dataclasses import dataclass
from random import Random
from typing import Final

import orjson

from pisti_contracts import bots_pb2
from pisti_contracts import matchlog_pb2 as ev
from pisti_contracts.signals import BOT_TURNS
from pisti_contracts.table_pb2 import MODE_PRIVATE, MODE_QUICK
from pisti_matchlog.state import Table
from pisti_platform.bus.interface import Bus
from pisti_rules.cards import Card
from pisti_rules.hand import side_of
from pisti_rules.views import View, view_of
from pisti_strategy.levels import Level
from pisti_strategy.players import choose
from pisti_table import metrics
from pisti_table.play.rules.commands import PlayForSeat

TIMEOUT_LEVEL: Final = Level.MEDIUM
FAR_AHEAD_POINTS: Final = 40

_EASING_CHANCE: Final = 0.25
_EASIER: Final = {Level.HARD: Level.MEDIUM, Level.MEDIUM: Level.EASY}
# In practice the player chose the level, and gets it.
_EASING_MODES: Final = (MODE_QUICK, MODE_PRIVATE)
_PATIENCE_MS: Final = 2000
# As multiples of the usual thinking time.
_QUICKEST, _SLOWEST, _SPREAD = 0.4, 3.0, 0.45


@dataclass(slots=True)
class BotTurn:
    """Its times are on the steady clock."""

    turn_seq: int
    level: Level
    # Drawn before the bot has looked at its cards, so that the delay tells nothing of them.
    play_at_ms: int
    give_up_at_ms: int
    card: Card | None = None

    @property
    def due_at_ms(self) -> int:
        return self.play_at_ms if self.card else self.give_up_at_ms


class BotTurns:
    def __init__(self, bus: Bus, random: Random, *, easing: bool) -> None:
        self._bus = bus
        self._random = random
        self._easing = easing
        # While the bots service is silent, no turn waits for it.
        self.is_silent = False

    def ask(self, table: Table, now_ms: int, deadline_ms: int) -> BotTurn:
        level, timing = self._level(table), table.timing
        shown_at_ms = max(now_ms, deadline_ms - timing.turn_ms)
        play_at_ms = shown_at_ms + thinking_ms(timing, self._random)
        self._bus.signal(
            BOT_TURNS,
            bots_pb2.BotTurn(
                table_id=table.spec.table_id,
                turn_seq=table.turn_seq,
                level=level,
                view_json=orjson.dumps(_view(table).to_json()),
                mailbox=self._bus.mailbox,
            ),
        )
        give_up_at_ms = play_at_ms if self.is_silent else max(play_at_ms, now_ms + _PATIENCE_MS)
        return BotTurn(table.turn_seq, level, play_at_ms, give_up_at_ms)

    def play(self, table: Table, turn: BotTurn) -> PlayForSeat:
        card = turn.card
        if card is None:
            self.is_silent = True
            metrics.BOT_FALLBACKS.inc()
            card = choose(_view(table), turn.level)
        return PlayForSeat(card, ev.PLAYED_BY_BOT, turn.level, turn.level != table.spec.bot_level)

    def _level(self, table: Table) -> Level:
        level = Level(table.spec.bot_level)
        assert table.turn is not None
        side = side_of(table.turn)
        eases = (
            self._easing
            and table.spec.mode in _EASING_MODES
            and table.totals[side] - table.totals[1 - side] >= FAR_AHEAD_POINTS
            # It would be throwing away a person's match, not its own.
            and not any(seat.has_person for seat in table.seats[side::2])
            and self._random.random() < _EASING_CHANCE
        )
        return _EASIER.get(level, level) if eases else level


def thinking_ms(timing: ev.Timing, random: Random) -> int:
    """Mostly quick and now and then slow, as a person is, and never near the end of the clock."""
    multiple = max(_QUICKEST, min(random.lognormvariate(0, _SPREAD), _SLOWEST))
    return min(round(timing.bot_think_ms * multiple), timing.turn_ms // 2)


def play_on_timeout(table: Table) -> PlayForSeat:
    return PlayForSeat(choose(_view(table), TIMEOUT_LEVEL), ev.PLAYED_BY_TIMEOUT, TIMEOUT_LEVEL)


def play_unwatched(table: Table) -> PlayForSeat:
    """Every person has lost by leaving, so Hard's thinking would be spent on nothing."""
    level = Level(table.spec.bot_level)
    if level is Level.HARD and not table.spec.stake:
        level = Level.MEDIUM
    return PlayForSeat(choose(_view(table), level), ev.PLAYED_BY_BOT, level)


def _view(table: Table) -> View:
    assert table.match and table.turn is not None
    return view_of(table.match, table.turn)
