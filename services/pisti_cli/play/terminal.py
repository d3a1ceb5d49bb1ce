"""A practice match as a conversation in the terminal. It shows only what seat 0 may see."""

import os
import sys
from collections.abc import Iterable
from typing import Final

import typer

from pisti_cli.play.narration import outcome, sheet_lines, sweep_lines
from pisti_cli.play.wording import Wording
from pisti_rules.cards import RANK, Card, CardError, card
from pisti_rules.fields import plain_name
from pisti_rules.hand import Seat
from pisti_rules.seeded import SeededMatch
from pisti_rules.views import View, view_of
from pisti_strategy.levels import Level
from pisti_strategy.players import choose

YOU: Final = Seat(0)

# Letters pick cards, as a digit would read as a rank. None of them is a rank or `q` either.
_KEYS: Final = "zxcv"
_SUIT_SIGNS: Final = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}
_QUIT: Final = ("q", "quit", "exit", "cik", "cikis")
_HELP: Final = ("?", "h", "help", "yardim")
_PILE_CARDS_SHOWN: Final = 8


class Terminal:
    def __init__(self, practice: SeededMatch, level: Level, words: Wording) -> None:
        self._practice = practice
        self._level = level
        self._words = words
        is_tekli = practice.match.hand.players == 2
        self._seats = words.tekli_seats if is_tekli else words.esli_seats
        self._sides = words.tekli_seats if is_tekli else words.esli_sides
        self._has_signs = sys.stdout.encoding.lower().startswith("utf")
        self._has_colour = sys.stdout.isatty() and not os.environ.get("NO_COLOR")

    def run(self) -> None:
        """Plays until the match is won, the player quits or the input ends."""
        practice, words, view = self._practice, self._words, self._view()
        level = words.levels[self._level]
        print(words.welcome.format(target=view.target, rules=view.rules.name, level=level))
        while self._play_hand() and practice.match.winner is None:
            practice.deal_next_hand()
        ours, theirs = practice.match.totals
        ending = {0: words.won, 1: words.lost, None: words.stopped}[practice.match.winner]
        print("\n" + ending.format(ours=ours, theirs=theirs))

    def _play_hand(self) -> bool:
        """Whether the hand was played to its end."""
        self._show_opening()
        while (seat := (before := self._view()).turn) is not None:
            if seat == YOU:
                chosen = self._ask(before)
            else:
                chosen = choose(view_of(self._practice.match, seat), self._level)
            if chosen is None:
                return False
            self._practice.play(chosen)
            self._show_play(before)
        sheet = self._practice.match.sheets[-1]
        lines = sheet_lines(self._words, sheet, self._sides, self._seats, self._face)
        print("", *lines, sep="\n")
        return True

    def _ask(self, view: View) -> Card | None:
        """The player's card, or None to stop."""
        words, by_key = self._words, dict(zip(_KEYS, view.hand, strict=False))
        keys = " ".join(by_key)
        self._show_table(view, by_key)
        while (typed := _read(words.prompt.format(letters=keys))) not in _QUIT:
            named = by_key.get(typed) or _named_card(typed, view.hand)
            if named in view.hand:
                return named
            if typed in _HELP:
                print(words.help)
            elif named is not None:
                print(words.not_held.format(card=self._face(named)))
            else:
                print(words.not_understood.format(letters=keys, example=view.hand[0]))
        return None

    def _show_opening(self) -> None:
        view, words, number = self._view(), self._words, self._practice.match.hand_number
        dealer, face_up = self._seats[view.dealer], self._face(view.face_up)
        print("\n" + words.hand_starts.format(number=number, dealer=dealer, card=face_up))
        for jack in view.turned_jacks:
            print("  " + words.jack_turned.format(card=self._face(jack)))

    def _show_table(self, view: View, by_key: dict[str, Card]) -> None:
        words, history = self._words, view.history()
        pile = history.pile
        parts = [words.face_down.format(count=pile.face_down)] if pile.face_down else []
        if (covered := len(pile.face_up) - _PILE_CARDS_SHOWN) > 0:
            parts.append(f"(+{covered})")
        parts += map(self._face, pile.face_up[-_PILE_CARDS_SHOWN:])
        ours, theirs = history.cards_taken
        us, them = self._sides
        held = "  ".join(f"[{key}] {self._face(held)}" for key, held in by_key.items())
        print("\n" + words.captures.format(us=us, them=them, ours=ours, theirs=theirs))
        print(words.table.format(cards=" ".join(parts) or words.empty_table))
        print(words.your_cards.format(cards=held))

    def _show_play(self, before: View) -> None:
        words, view, hand = self._words, self._view(), self._practice.match.hand
        history = view.history()
        turn = history.turns[-1]
        name = self._seats[turn.seat]
        print(f"  {name:<8}{self._face(turn.card)}  {outcome(words, turn)}".rstrip())
        if view.face_down != before.face_down:
            print("  " + words.face_down_seen.format(cards=self._faces(view.face_down)))
        for line in sweep_lines(words, hand, history, self._seats):
            print(line)
        if not hand.is_over and not view.plays_this_deal:
            print("  " + words.new_deal.format(stock=hand.stock_size))

    def _view(self) -> View:
        return view_of(self._practice.match, YOU)

    def _faces(self, cards: Iterable[Card]) -> str:
        return " ".join(map(self._face, cards))

    def _face(self, shown: Card) -> str:
        suit = shown[-1]
        face = RANK[shown] + _SUIT_SIGNS[suit] if self._has_signs else shown
        if not self._has_colour:
            return face
        return typer.style(face, fg="red" if suit in "DH" else None, bold=True)


def _read(prompt: str) -> str:
    print(prompt, end="", flush=True)
    line = b""
    try:
        # Bytes, so that a key pressed in another encoding is only one more thing not understood.
        line = sys.stdin.buffer.readline()
    finally:
        # Only Enter on a terminal ends the prompt's line; a pipe, Ctrl-D and Ctrl-C do not.
        if not line or not sys.stdin.isatty():
            print()
    return plain_name(line.decode(errors="replace")) if line else _QUIT[0]


def _named_card(typed: str, hand: tuple[Card, ...]) -> Card | None:
    """A card by its name, or by its rank alone if the hand has just one of that rank."""
    of_rank = [held for held in hand if RANK[held] == typed.upper()]
    if len(of_rank) == 1:
        return of_rank[0]
    try:
        return card(typed)
    except CardError:
        return None
