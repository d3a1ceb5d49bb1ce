import json
import random
import subprocess
import sys

import pytest

from tests.services.cli.invocation import PISTI, pisti

ALLOW = {"verdict": "allow", "reason": None}
ABUSE = {"verdict": "block", "reason": "abuse"}
CARD_INFO = {"verdict": "block", "reason": "card_info"}


def verdicts(stdin, **environment):
    status, output, errors = pisti("moderate", stdin=stdin, **environment)
    assert (status, errors) == (0, "")
    return [json.loads(line) for line in output.splitlines()]


def test_each_line_gets_a_verdict_and_a_reason_whatever_the_locale():
    lines = "eline sağlık\r\nBENDE KIZ VAR\n\nşerefsiz\nshut up\nwww.cip.example"
    assert verdicts(lines.encode("utf-8-sig"), LC_ALL="C") == [
        ALLOW,
        CARD_INFO,
        ALLOW,
        ABUSE,
        {"verdict": "flag", "reason": "abuse"},
        {"verdict": "block", "reason": "spam"},
    ]


@pytest.mark.parametrize(
    ("mark", "encoding"), [("", "cp1254"), ("\ufeff", "utf-16-le"), ("\ufeff", "utf-16-be")]
)
def test_what_windows_saves_is_read(mark, encoding):
    lines = f"{mark}bende kız var\r\nsıkıldım\r\nşerefsiz\r\n"
    assert verdicts(lines.encode(encoding)) == [CARD_INFO, ALLOW, ABUSE]


def test_each_line_is_read_in_its_own_encoding():
    lines = ["selam".encode("ascii"), "şerefsiz".encode("cp1254"), "bende kız var".encode()]
    assert verdicts(b"\n".join(lines)) == [ALLOW, ABUSE, CARD_INFO]


def test_a_broken_byte_does_not_hide_the_words_of_a_line_of_utf_8():
    lines = ["şerefsiz".encode() + b"\xff", "bende 7♠ 😀".encode()[:-2]]

    assert verdicts(b"\n".join(lines)) == [ABUSE, CARD_INFO]


def test_a_short_line_of_utf_8_is_never_taken_for_a_code_page():
    assert verdicts("bende 7♠\nPİÇ\nGÖT\nSIKILDIM\n".encode()) == [CARD_INFO, ABUSE, ABUSE, ALLOW]


@pytest.mark.parametrize("start", ["şerefsiz ", "şerefsiz  "])
def test_a_long_line_is_judged_by_its_start_wherever_it_is_cut(start):
    assert verdicts(f"{start}{'ş' * 40_000}\nselam".encode()) == [ABUSE, ALLOW]


def test_utf_16_that_was_cut_off_still_gets_its_answers():
    assert verdicts("şerefsiz\nselam.".encode("utf-16")[:-1]) == [ABUSE, ALLOW]


def test_a_mark_alone_is_an_empty_line():
    assert verdicts(b"\xef\xbb\xbf") == [ALLOW]


def test_any_bytes_get_one_answer_a_line():
    chance = random.Random(1)
    lines = [chance.randbytes(chance.randrange(200)).replace(b"\n", b"") for _ in range(200)]
    lines += [
        b"\x00",
        b"a\rb\x0bc\x0cd\x1ee",
        "a\u2028b\x85c".encode(),
        b"\xed\xa0\x80",
        b"a" * 10**6,
    ]
    *answers, last = verdicts(b"\n".join([b"selam", *lines, b"siktir \xff git"]))
    assert (len(answers), last) == (len(lines) + 1, ABUSE)


def test_no_input_gets_no_answer():
    assert verdicts(b"") == []


def test_each_answer_comes_before_the_next_line_is_written():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    with subprocess.Popen([*PISTI, "moderate"], **pipes) as process:
        for line, answer in [(b"\n", ALLOW), (b"i have a jack\n", CARD_INFO)]:
            process.stdin.write(line)
            assert json.loads(process.stdout.readline()) == answer


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_an_operators_words_count_here_too(tmp_path, encoding):
    words = tmp_path / "words.txt"
    status, _, errors = pisti("moderate", PISTI_CHAT_WORDS_FILE=str(words))
    assert status != 0
    assert "PISTI_CHAT_WORDS_FILE" in errors
    words.write_text("lahana turşusu\n", encoding)
    lines = b"LAHANA TURSUSU\nlahana\n"
    assert verdicts(lines, PISTI_CHAT_WORDS_FILE=str(words)) == [ABUSE, ALLOW]


def test_it_starts_without_the_servers_libraries():
    command = [sys.executable, "-X", "importtime", *PISTI[1:], "moderate"]
    imports = subprocess.run(command, input="selam\n", capture_output=True, text=True).stderr
    assert "pisti_moderation.ngrams" in imports
    assert [name for name in ("sqlalchemy", "aiohttp", "grpc", "numpy") if name in imports] == []
