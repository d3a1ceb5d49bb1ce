"""What a table will do unasked, and when. Times are on the steady clock."""

from collections.abc import Iterator
from typing import Final

from pisti_matchlog import no_shows, practice
from pisti_matchlog.state import Phase, Table
from pisti_rules.cards import card
from pisti_rules.hand import Seat
from pisti_table.play import bot_turns
from pisti_table.play.presence import Presence
from pisti_table.play.rules import commands as do
from pisti_table.play.rules.decisions import bank_step_ms
from pisti_table_link.interface import Gateway

# A finished table stays a while for those who ask for its result, and so does a practice whose
# player has gone.
_LINGER_MS: Final = 30_000


class Schedule:
    __slots__ = (
        "_bots",
        "_owes_time",
        "_presence",
        "bot_turn",
        "due_ms",
        "had_outage",
        "is_misdated",
    )

    def __init__(self, presence: Presence, bots: bot_turns.BotTurns, due_ms: int) -> None:
        self._presence = presence
        self._bots = bots
        # When the present wait ends.
        self.due_ms = due_ms
        self.bot_turn: bot_turns.BotTurn | None = None
        self.had_outage = self.is_misdated = self._owes_time = False

    def hear_from(self, table: Table, seat: Seat, now_ms: int) -> bool:
        """True if the table was waiting for them."""
        was_awaited = table.phase is Phase.PLEDGING and seat in self._awaited(table)
        self._presence.see(seat, now_ms)
        # Whoever comes late still gets the time to pledge a seed.
        self._owes_time |= was_awaited and self.due_ms <= now_ms
        return was_awaited

    def make_up_for_lost(self, table: Table, gateway: Gateway, now_ms: int) -> bool:
        """Gives time to find another to the players who were behind it. False if none was."""
        seats = [seat for seat in self._presence.behind(gateway) if table.seats[seat].has_person]
        if not seats or table.phase is Phase.OVER:
            return False
        for seat in seats:
            self._presence.hold_afresh(seat, now_ms)
            owes_seed = table.match is None and table.seats[seat].seed is None
            self._owes_time |= owes_seed or seat == table.turn
        return True

    def ask_bot(self, table: Table, now_ms: int) -> None:
        """Once for each of its turns."""
        turn = table.turn
        if turn is None or table.seats[turn].has_person or not table.has_people:
            self.bot_turn = None
        elif not self.bot_turn or self.bot_turn.turn_seq != table.turn_seq:
            self.bot_turn = self._bots.ask(table, now_ms, self.due_ms)

    def hear_bot(self, table: Table, turn_seq: int, card_name: str) -> bool:
        """True if that is the card to play."""
        turn = self.bot_turn
        if turn and turn.turn_seq == turn_seq and table.match and table.turn is not None:
            chosen = card(card_name)
            if chosen in table.match.hand.held[table.turn]:
                turn.card = chosen
                return True
        return False

    def next_ms(self, table: Table, now_ms: int) -> int | None:
        if table.phase is Phase.OVER:
            return now_ms + _LINGER_MS
        if self._must_reset_clocks():
            return now_ms
        if practice.waits_for_player(table):
            return self._sleeps_at_ms(table)
        times = [until_ms for _, until_ms in self._seat_holds(table)]
        if not self._only_waits_for_arrivals(table):
            times.append(self.bot_turn.due_at_ms if self.bot_turn else self.due_ms)
        return min(times)

    def is_time_to_sleep(self, table: Table, now_ms: int) -> bool:
        if self._must_reset_clocks() or not practice.waits_for_player(table):
            return False
        sleeps_at_ms = self._sleeps_at_ms(table)
        return sleeps_at_ms is not None and sleeps_at_ms <= now_ms

    def take_due(self, table: Table, now_ms: int) -> list[do.Command]:
        """They must be carried out, as they are not given again."""
        if self._must_reset_clocks():
            return [self._reset_clocks(table, now_ms)]
        if practice.waits_for_player(table):
            return []
        if gone := [seat for seat, until_ms in self._seat_holds(table) if until_ms <= now_ms]:
            awaited = self._awaited(table)
            return [do.CallOff(awaited) if awaited else do.Leave(gone[0], absent=True)]
        if turn := self.bot_turn:
            return [self._bots.play(table, turn)] if turn.due_at_ms <= now_ms else []
        return self._run_out_clock(table, now_ms) if self.due_ms <= now_ms else []

    def _must_reset_clocks(self) -> bool:
        return self.had_outage or self._owes_time or self.is_misdated

    def _reset_clocks(self, table: Table, now_ms: int) -> do.RestartClocks:
        if self.had_outage:
            for seat in range(len(table.seats)):
                self._presence.hold_afresh(Seat(seat), now_ms)
        left_ms = None if self.had_outage or self._owes_time else max(0, self.due_ms - now_ms)
        self.had_outage = self._owes_time = self.is_misdated = False
        return do.RestartClocks(left_ms)

    def _run_out_clock(self, table: Table, now_ms: int) -> list[do.Command]:
        if awaited := self._awaited(table):
            # So that the others see whom they are waiting for.
            return [do.MarkAway(seat, away=True) for seat in awaited]
        if (turn := table.turn) is None:
            return [do.EndWait()]
        if self._presence.is_handling_cards(turn, now_ms) and bank_step_ms(table, turn):
            return [do.UseTimeBank(turn)]
        return [bot_turns.play_on_timeout(table)]

    def _sleeps_at_ms(self, table: Table) -> int | None:
        assert table.turn is not None
        since_ms = self._presence.absent_since_ms(table.turn)
        return None if since_ms is None else since_ms + _LINGER_MS

    def _awaited(self, table: Table) -> list[Seat]:
        """The players without whom no card is dealt, and who have not been heard from."""
        unproven = no_shows.unproven_seats(table)
        return [seat for seat in unproven if not self._presence.was_heard(seat)]

    def _only_waits_for_arrivals(self, table: Table) -> bool:
        awaited = self._awaited(table)
        return bool(awaited) and all(table.seats[seat].away for seat in awaited)

    def _seat_holds(self, table: Table) -> Iterator[tuple[Seat, int]]:
        awaited = self._awaited(table)
        for number, seat in enumerate(() if practice.is_practice(table) else table.seats):
            since_ms = self._presence.absent_since_ms(Seat(number)) if seat.has_person else None
            if since_ms is not None:
                held_ms = (
                    no_shows.wait_ms(table) if number in awaited else table.timing.seat_hold_ms
                )
                yield Seat(number), since_ms + held_ms
