import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pisti_rules.documents import MAX_BYTES, MAX_NESTING, Unreadable
from pisti_rules.record_reader import parse_record, read_record
from pisti_rules.replay import BrokenRule, replay
from tests.libs.rules.positions import example, seeded

TEXT = json.dumps(example(), indent=1)
RECORD = parse_record(example())


def changed(**fields):
    return json.dumps(example() | fields, ensure_ascii=False)


def with_fairness(**fields):
    return changed(fairness=example()["fairness"] | fields)


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_any_unicode_encoding_is_read_with_or_without_its_mark(encoding, mark):
    assert read_record((mark + TEXT.replace('"10D"', '"10♦"')).encode(encoding)) == RECORD


def test_the_turkish_code_page_is_read():
    assert read_record(changed(rules="CLASSİC", note="Şükrü'nün maçı").encode("cp1254")) == RECORD


def test_the_turkish_code_page_may_have_no_break_spaces_and_bytes_that_it_does_not_define():
    text = changed(note="?").replace(" ", "\u00a0")
    assert read_record(text.encode("cp1254").replace(b"?", b"\x81")) == RECORD


@pytest.mark.parametrize("data", [b"", b"\xef\xbb\xbf", b"\xff\xfe", b"\xfe\xff"])
def test_a_mark_alone_is_an_empty_input(data):
    with pytest.raises(Unreadable, match="the input is empty"):
        read_record(data)


VARIANTS = {
    "CRLF": TEXT.replace("\n", "\r\n"),
    "lower case": TEXT.lower(),
    "upper case": TEXT.upper(),
    "T for ten": TEXT.replace('"10', '"T'),
    "emoji": TEXT.replace('D"', '♦\ufe0f"'),
    "spaces in quotes": re.sub(r'"([^"]*)"', r'" \1\t"', TEXT),
    "no-break spaces": TEXT.replace(" ", "\u00a0"),
    "end-of-file mark": TEXT + "\r\n\x1a",
    "unknown keys": changed(table={"id": [1, None]}),
    "2.0": changed(players=2.0),
}


@pytest.mark.parametrize("variant", VARIANTS)
def test_ordinary_variation_gives_the_same_record(variant):
    assert read_record(VARIANTS[variant].encode()) == RECORD


FAULTS = {
    "the input is empty": " \n",
    "expected a JSON object, found a list": "[]",
    '"format" is missing': "{}",
    "ends too early": TEXT[:500],
    "line 2, column 1: not valid JSON: there is a comma": '{"a": 1,\n}',
    "straight double quotes": "{“format”: 1}",
    "more text follows": TEXT + TEXT,
    "JSON has no comments": "// a match\n" + TEXT,
    'the key "players" is given more than once': TEXT.replace("{", '{"Players": 4,', 1),
    "too many digits": "9" * 5000,
    "nested more than 32": "[" * 100_000,
    "larger than the limit": " " * (MAX_BYTES + 1),
    'format: expected "pisti-record/1"': changed(format="pisti-record/2"),
    "rules: expected classic, cafe or partnership": changed(rules="poker"),
    "players: expected 2 or 4, found 3": changed(players=3),
    "players: expected a whole number, found 2.5": changed(players=2.5),
    "players: expected a whole number, found the text '2'": changed(players="2"),
    "target: expected 101 or 151": changed(target=100),
    "target: expected a whole number, found null": changed(target=None),
    "first_dealer: expected a whole number, found true": changed(first_dealer=True),
    "first_dealer: expected 0 or 1, found -1": changed(first_dealer=-1),
    'hand 1: "plays" is missing': changed(hands=[{"deck": []}]),
    "hand 1, plays, play 2: '1X' is not": changed(hands=[{"deck": [], "plays": ["2C", "1X"]}]),
    "hand 1, deck, card 1: expected a card": changed(hands=[{"deck": [7], "plays": []}]),
    "fairness, server_seed: expected 64 hex digits": with_fairness(server_seed="abc"),
    "fairness, client_seeds: expected 2 items": with_fairness(client_seeds=[""]),
    "client_seeds, seat 1: expected at most 64 hex": with_fairness(client_seeds=["", "xyz"]),
    "seed_hashes, seat 0: expected 64 hex digits": with_fairness(seed_hashes=["12", None]),
}


@pytest.mark.parametrize("message", FAULTS)
def test_what_cannot_be_read_is_refused_with_the_place_and_the_cause(message):
    with pytest.raises(Unreadable, match=re.escape(message)):
        read_record(FAULTS[message].encode())


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_broken_utf_16_is_named(encoding, mark):
    with pytest.raises(Unreadable, match="not valid UTF-16"):
        read_record((mark + TEXT).encode(encoding)[:-1])


def test_nesting_is_read_up_to_its_limit_and_no_further():
    note = json.loads("[" * (MAX_NESTING - 1) + "]" * (MAX_NESTING - 1))
    assert read_record(changed(note=note).encode()) == RECORD
    with pytest.raises(Unreadable, match="nested"):
        read_record(changed(note=[note]).encode())


@settings(seeded, max_examples=300)
@given(at=st.integers(0, len(TEXT)), cut=st.integers(0, 12), junk=st.binary(max_size=4))
def test_a_damaged_file_is_refused_or_keeps_its_score(at, cut, junk):
    data = TEXT.encode()
    try:
        replayed = replay(read_record(data[:at] + junk + data[at + cut :]))
    except (Unreadable, BrokenRule):
        return
    assert replayed.proof.fair is False or replayed.sheets == replay(RECORD).sheets
