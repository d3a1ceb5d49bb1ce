"""How a MatchSealed is compressed for storage. It comes back byte for byte.

Nearly all of it is plays, which differ in a card, two times and a request id. Each of those gets a
column of its own, and a time is kept as a difference. That takes half of what zlib alone needs.

Stored values depend on all that is here. A change needs a new `_MARK`, and a reader for the old.
"""

import struct
import zlib
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import Final

import orjson
from google.protobuf.message import DecodeError

from pisti_contracts.matchlog_pb2 import CardPlayed, HandDealt
from pisti_contracts.table_pb2 import MatchSealed

# No protobuf message and no zlib stream begins with a zero. Then comes the format's version.
_MARK: Final = b"\x00\x01"
# For one whose entries do not fit the columns, as those of a damaged log may not.
_PLAIN_MARK: Final = b"\x00\x00"
_PLAY: Final = "card_played"
_DEAL: Final = "hand_dealt"
# Stands in the record for its hands, which the entries give. JSON never holds it.
_HANDS: Final = "\x00"
_WIDTH: Final = 8
_MOST_SEATS: Final = 4
_LONGEST_REQUEST: Final = 1024
_CARDS: Final = [rank + suit for suit in "CDHS" for rank in ("A", *map(str, range(2, 11)), *"JQK")]
_CARD_NUMBERS: Final = {card: number for number, card in enumerate(_CARDS)}
_ERRORS: Final = (
    zlib.error,
    struct.error,
    DecodeError,
    ValueError,
    LookupError,
    TypeError,
    StopIteration,
)


def pack(sealed: MatchSealed) -> bytes:
    """It is unpacked once as a check, since it may become the only copy."""
    return _pack(sealed.SerializeToString())


# In one process, integrity packs each match a moment after the table service has.
@lru_cache(maxsize=32)
def _pack(serialized: bytes) -> bytes:
    try:
        packed = _MARK + _deflated(_columns(serialized))
        if unpack(packed).SerializeToString() == serialized:
            return packed
    except _ERRORS:
        pass
    return _PLAIN_MARK + zlib.compress(serialized)


def is_packed(stored: bytes) -> bool:
    return stored[:2] in (_MARK, _PLAIN_MARK)


def unpack(packed: bytes) -> MatchSealed:
    """Raises `DecodeError` if it is damaged."""
    try:
        if is_packed(packed):
            data = zlib.decompress(packed[2:])
            return _joined(_split(data)) if packed[:2] == _MARK else MatchSealed.FromString(data)
    except _ERRORS:
        pass
    raise DecodeError("a packed match is damaged")


def unpacked(payload: bytes) -> bytes:
    """An event's bytes, from what an outbox holds. A damaged one stays as it is, and unreadable."""
    try:
        return unpack(payload).SerializeToString() if is_packed(payload) else payload
    except DecodeError:
        return payload


def _columns(serialized: bytes) -> list[bytes]:
    sealed = MatchSealed.FromString(serialized)
    positions, times, kinds, others, waits = [0], [0], [], [], []
    by_seat: list[list[bytes]] = [[] for _ in range(_MOST_SEATS)]
    # What is left of a play repeats, so each such rest is stored once.
    rests: dict[bytes, int] = {}
    plays: list[int] = []
    cards = bytearray()
    unplayed: list[str] = []
    hands: list[dict[str, list[str]]] = []
    for entry in sealed.entries:
        name, at_ms = entry.name, entry.at_ms
        positions.append(entry.position)
        times.append(at_ms)
        kinds.append((name, entry.version))
        if name == _PLAY:
            play = CardPlayed.FromString(entry.body)
            waits.append(play.deadline_ms - at_ms)
            by_seat[play.seat].append(play.request_id.encode())
            # Cards are played in nearly the order of the deck, so this is a small number.
            cards.append(unplayed.index(play.card))
            hands[-1]["plays"].append(unplayed.pop(cards[-1]))
            play.deadline_ms, play.request_id, play.card = 0, "", ""
            plays.append(rests.setdefault(play.SerializeToString(), len(rests)))
        elif name == _DEAL:
            dealt = HandDealt.FromString(entry.body)
            hands.append({"deck": list(dealt.deck), "plays": []})
            unplayed = list(dealt.deck)
            dealt.ClearField("deck")
            others.append(dealt.SerializeToString())
        else:
            others.append(entry.body)
    sealed.ClearField("entries")
    sealed.record = sealed.record.replace(orjson.dumps(hands).decode(), _HANDS, 1)
    return [
        sealed.SerializeToString(),
        *_strings(others),
        orjson.dumps(kinds),
        _numbers([later - one for one, later in pairwise(positions)]),
        _numbers([later - one for one, later in pairwise(times)]),
        _numbers(waits),
        *_strings(list(rests)),
        _numbers(plays),
        *_request_columns(by_seat),
        *_strings([bytes(_CARD_NUMBERS[card] for card in hand["deck"]) for hand in hands]),
        bytes(cards),
    ]


def _joined(columns: Sequence[bytes]) -> MatchSealed:
    sealed = MatchSealed.FromString(columns[0])
    others = iter(_from_strings(*columns[1:3]))
    kinds = orjson.loads(columns[3])
    positions, times, waits = map(_from_numbers, columns[4:7])
    rests = _from_strings(*columns[7:9])
    plays = zip(_from_numbers(columns[9]), waits, columns[15], strict=True)
    by_seat = _from_request_columns(*columns[10:13])
    decks = _from_strings(*columns[13:15])
    hands: list[dict[str, list[str]]] = []
    unplayed: list[str] = []
    add = sealed.entries.add
    for (name, version), position, at_ms in zip(
        kinds, accumulate(positions), accumulate(times), strict=True
    ):
        if name == _PLAY:
            rest, wait_ms, card = next(plays)
            play = CardPlayed.FromString(rests[rest])
            play.deadline_ms, play.request_id = at_ms + wait_ms, next(by_seat[play.seat]).decode()
            play.card = unplayed.pop(card)
            body = play.SerializeToString()
            hands[-1]["plays"].append(play.card)
        elif name == _DEAL:
            deck = [_CARDS[number] for number in decks[len(hands)]]
            hands.append({"deck": deck, "plays": []})
            dealt = HandDealt.FromString(next(others))
            dealt.deck.extend(unplayed := list(deck))
            body = dealt.SerializeToString()
        else:
            body = next(others)
        add(position=position, at_ms=at_ms, name=name, version=version, body=body)
    sealed.record = sealed.record.replace(_HANDS, orjson.dumps(hands).decode(), 1)
    return sealed


def _request_columns(by_seat: Sequence[Sequence[bytes]]) -> tuple[bytes, bytes, bytes]:
    """Letter by letter, as one client's ids have much in common, and at the same places."""
    requests = [request for its_own in by_seat for request in its_own]
    lengths = list(map(len, requests))
    width = max(lengths, default=0)
    if width > _LONGEST_REQUEST:
        raise ValueError("every other id would be padded to this one's length")
    rows = b"".join([request.ljust(width) for request in requests])
    return _numbers(list(map(len, by_seat))), _numbers(lengths), _transposed(rows, width)


def _from_request_columns(counts: bytes, lengths: bytes, letters: bytes) -> list[Iterator[bytes]]:
    sizes = _from_numbers(lengths)
    requests = [letters[number :: len(sizes)][:size] for number, size in enumerate(sizes)]
    ends = accumulate(_from_numbers(counts), initial=0)
    return [iter(requests[start:end]) for start, end in pairwise(ends)]


def _transposed(rows: bytes, width: int) -> bytes:
    return b"".join([rows[place::width] for place in range(width)])


def _numbers(numbers: Sequence[int]) -> bytes:
    """All the lowest bytes first, and so on, as the higher ones are mostly zeros."""
    return _transposed(struct.pack(f"<{len(numbers)}q", *numbers), _WIDTH)


def _from_numbers(column: bytes) -> tuple[int, ...]:
    count = len(column) // _WIDTH
    rows = bytearray(len(column))
    for place in range(_WIDTH):
        rows[place::_WIDTH] = column[place * count : (place + 1) * count]
    return struct.unpack(f"<{count}q", rows)


def _strings(strings: Sequence[bytes]) -> tuple[bytes, bytes]:
    return _numbers(list(map(len, strings))), b"".join(strings)


def _from_strings(lengths: bytes, joined: bytes) -> list[bytes]:
    ends = accumulate(_from_numbers(lengths), initial=0)
    return [joined[start:end] for start, end in pairwise(ends)]


def _deflated(columns: Iterable[bytes]) -> bytes:
    """Each column is a block, and so gets a code that suits it."""
    deflate = zlib.compressobj(strategy=zlib.Z_FILTERED)
    blocks = [
        deflate.compress(struct.pack("<I", len(column)) + column) + deflate.flush(zlib.Z_BLOCK)
        for column in columns
    ]
    return b"".join([*blocks, deflate.flush()])


def _split(data: bytes) -> list[bytes]:
    columns, at = [], 0
    while at < len(data):
        [length] = struct.unpack_from("<I", data, at)
        columns.append(data[at + 4 : at + 4 + length])
        at += 4 + length
    return columns
