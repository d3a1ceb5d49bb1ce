"""A packed match comes back byte for byte, whatever it holds."""

import base64
import zlib
from random import Random

import orjson
import pytest
from google.protobuf.message import DecodeError

from pisti_contracts.matchlog_pb2 import CardPlayed, HandDealt
from pisti_contracts.packing import pack, unpack, unpacked
from pisti_contracts.table_pb2 import MatchSealed

# `a_match(3)` as the first release of this format stored it.
STORED = (
    "AAF4nBJgYGDgYixR4q5WykjMSylWsmKoBUiAgYGBiQEVAMTEwMDAxQBQKAMDQ3S0Un5Bal5qipKOYaxOtFJGYl5KfEpq"
    "Yk4JVCA5sSglviAnsRKuhKBILEAaDAwMjIyMjIwMhAFAcLUBDAwMDDEMDAwMEgwMDAyLGRgYGNAMAEiCgYHh75/f/7EB"
    "gARg/kICADExMDBwMAIkgcUkGABIgYGBgYmAMwGSYGBgYGZmxioHECcDA8PRo0fnz59vYGQIEAcDA4MIVAIgEQYGBgZe"
    "KXVOMWUDHkk1Y0Y+aQ0ucRVDgJgZGBiEhQQBAwBn+0Iq"
)


def a_match(plays):
    deck = [rank + suit for rank in ("A", "10", "K", "2", "J") for suit in "CDHS"]
    cards, at_ms = deck[::-1][:plays], 1_800_000_000_000
    record = orjson.dumps({"hands": [{"deck": deck, "plays": cards}]}).decode()
    sealed = MatchSealed(table_id="t", record=record)
    events = [("opened", b"\x0a\x00"), ("hand_dealt", HandDealt(deck=deck).SerializeToString())]
    for number, card in enumerate(cards):
        play = CardPlayed(seat=number % 2, card=card, request_id=f"ş{number}", deadline_ms=at_ms)
        events.append(("card_played", play.SerializeToString()))
    for position, (name, body) in enumerate(events, 1):
        sealed.entries.add(
            position=position, at_ms=at_ms + position, name=name, version=1, body=body
        )
    return sealed


def test_what_was_stored_in_this_format_still_reads():
    assert unpacked(base64.b64decode(STORED)) == a_match(3).SerializeToString()


def test_a_play_takes_under_a_fifth_of_its_bytes():
    short, long = a_match(10), a_match(20)

    assert len(pack(long)) - len(pack(short)) < (long.ByteSize() - short.ByteSize()) / 5


@pytest.mark.parametrize(
    "change",
    [
        {},
        {"body": b"\xff"},
        {"body": CardPlayed(card="7H").SerializeToString()},
        {"body": CardPlayed(card="AC", seat=-1).SerializeToString()},
        {"body": b"\x12\x02AC\x12\x02KS"},
        {"name": "hand_dealt", "body": HandDealt(deck=["joker"]).SerializeToString()},
        {"at_ms": -(2**63)},
        {"position": -7, "version": 9},
    ],
    ids=str,
)
def test_any_entry_comes_back_as_it_was(change):
    sealed = a_match(5)
    for field, value in change.items():
        setattr(sealed.entries[3], field, value)

    assert unpacked(pack(sealed)) == sealed.SerializeToString()


def test_one_huge_request_id_is_not_paid_for_by_every_play():
    sealed = a_match(20)
    play = CardPlayed.FromString(sealed.entries[3].body)
    play.request_id = "x" * 200_000
    sealed.entries[3].body = play.SerializeToString()

    packed = pack(sealed)

    assert len(zlib.decompress(packed[2:])) <= sealed.ByteSize()
    assert unpack(packed) == sealed


def test_any_request_id_comes_back_as_it_was():
    sealed, odd = a_match(8), ["", " ", "a ", "\x00", "\n", "🂡" * 64, "ş", '"']
    for entry, request_id in zip(sealed.entries[2:], odd, strict=True):
        play = CardPlayed.FromString(entry.body)
        play.request_id = request_id
        entry.body = play.SerializeToString()

    assert unpacked(pack(sealed)) == sealed.SerializeToString()


@pytest.mark.parametrize("record", ["", "\x00", '{"hands":[]}'])
def test_a_record_that_the_entries_do_not_give_is_kept(record):
    for sealed in (a_match(5), MatchSealed()):
        sealed.record = record
        assert unpack(pack(sealed)) == sealed


def test_damage_never_passes_as_another_match():
    sealed, random = a_match(20), Random(1)
    packed = pack(sealed)
    for place in range(1, len(packed)):
        flipped = bytearray(packed)
        flipped[place] ^= 1 << random.randrange(8)
        for damaged in (bytes(flipped), packed[:place]):
            try:
                read = MatchSealed.FromString(unpacked(damaged))
            except DecodeError:
                continue
            assert read == sealed


def test_a_payload_that_is_not_packed_passes_through():
    for payload in (b"", a_match(1).SerializeToString()):
        assert unpacked(payload) == payload
