"""What the terminal says about a match, in English and Turkish."""

import os
from enum import StrEnum
from typing import Final, NamedTuple

from pisti_strategy.levels import Level


class Language(StrEnum):
    TURKISH = "tr"
    ENGLISH = "en"


def locale_language() -> Language:
    locale = os.environ.get("LC_ALL") or os.environ.get("LC_MESSAGES") or os.environ.get("LANG", "")
    return Language.TURKISH if locale.startswith("tr") else Language.ENGLISH


class Wording(NamedTuple):
    # One for each field of a `SideScore`, in order.
    sheet_rows: tuple[str, ...]
    pisti_made: str
    taken: str
    pisti: str
    swept: str
    tekli_seats: tuple[str, ...]
    esli_seats: tuple[str, ...]
    esli_sides: tuple[str, str]
    levels: dict[Level, str]
    welcome: str
    hand_starts: str
    jack_turned: str
    new_deal: str
    face_down_seen: str
    table: str
    empty_table: str
    face_down: str
    captures: str
    your_cards: str
    prompt: str
    not_held: str
    not_understood: str
    help: str
    won: str
    lost: str
    stopped: str
    saved: str


ENGLISH: Final = Wording(
    sheet_rows=("Cards taken", "Card points", "Most cards", "Pişti", "Hand total", "Match total"),
    pisti_made="Pişti: {name}, with {card}, {points} points",
    taken="takes {count} cards",
    pisti="PİŞTİ! +{points}",
    swept="Cards left on the table: {count}, to the last taker ({name})",
    tekli_seats=("You", "Bot"),
    esli_seats=("You", "Right", "Partner", "Left"),
    esli_sides=("Us", "Them"),
    levels={Level.EASY: "easy", Level.MEDIUM: "medium", Level.HARD: "hard"},
    welcome="Pişti to {target}, {rules} rules, {level} bots. Type ? for help, q to quit.",
    hand_starts="Hand {number}. Dealer: {dealer}. Face up: {card}",
    jack_turned="{card} was turned up and put away.",
    new_deal="New cards. Left in the deck: {stock}",
    face_down_seen="Face-down cards seen: {cards}",
    table="Table: {cards}",
    empty_table="empty",
    face_down="({count} face down)",
    captures="Cards taken: {us} {ours}, {them} {theirs}",
    your_cards="Your cards: {cards}",
    prompt="Play ({letters}): ",
    not_held="You do not hold {card}.",
    not_understood="Type a card's letter ({letters}) or its name, such as {example}. q quits.",
    help=(
        "Match the rank of the top card, or play a jack, to take the pile.\n"
        "Matching a lone card is a pişti: 10 points, or 20 for a jack on a jack.\n"
        "Aces and jacks score 1, 2C scores 2, 10D scores 3, and most cards 3.\n"
        "Suits: C clubs, D diamonds, H hearts, S spades."
    ),
    won="You won, {ours} to {theirs}.",
    lost="You lost, {ours} to {theirs}.",
    stopped="Stopped at {ours} to {theirs}.",
    saved="The record is in {file}.",
)

TURKISH: Final = Wording(
    sheet_rows=(
        "Alınan kart",
        "Kart puanı",
        "Kart çoğunluğu",
        "Pişti",
        "El toplamı",
        "Maç toplamı",
    ),
    pisti_made="Pişti: {name}, {card} ile, {points} puan",
    taken="{count} kart aldı",
    pisti="PİŞTİ! +{points}",
    swept="Yerde kalan {count} kart son alana gitti ({name})",
    tekli_seats=("Sen", "Bot"),
    esli_seats=("Sen", "Sağ", "Eşin", "Sol"),
    esli_sides=("Biz", "Onlar"),
    levels={Level.EASY: "kolay", Level.MEDIUM: "orta", Level.HARD: "zor"},
    welcome="Pişti: hedef {target}, kurallar {rules}, botlar {level}. Yardım için ?, çıkış için q.",
    hand_starts="{number}. el. Dağıtan: {dealer}. Açık kart: {card}",
    jack_turned="{card} açıldı ve desteye geri kondu.",
    new_deal="Yeni kartlar. Destede kalan: {stock}",
    face_down_seen="Görülen kapalı kartlar: {cards}",
    table="Yerde: {cards}",
    empty_table="kart yok",
    face_down="({count} kapalı)",
    captures="Alınan kart: {us} {ours}, {them} {theirs}",
    your_cards="Elindekiler: {cards}",
    prompt="Oyna ({letters}): ",
    not_held="Elinde {card} yok.",
    not_understood="Kartın harfini ({letters}) ya da adını yaz, örneğin {example}. Çıkış için q.",
    help=(
        "Yerdekileri almak için üstteki kartın aynısını ya da vale (J) at.\n"
        "Yerdeki tek kartı aynısıyla almak piştidir: 10 puan, valeye vale 20 puan.\n"
        "As ve vale 1, sinek ikili (2C) 2, karo onlu (10D) 3, kart çoğunluğu 3 puandır.\n"
        "Türler: C sinek, D karo, H kupa, S maça."
    ),
    won="Kazandın: {ours}-{theirs}.",
    lost="Kaybettin: {ours}-{theirs}.",
    stopped="Oyun {ours}-{theirs} iken bırakıldı.",
    saved="Kayıt şu dosyada: {file}",
)

WORDINGS: Final = {Language.ENGLISH: ENGLISH, Language.TURKISH: TURKISH}
