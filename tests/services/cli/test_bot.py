import json
import signal
import subprocess

import pytest

from pisti_cli.play.bot import MAX_LINE_BYTES
from tests.libs.strategy.situations import view_with
from tests.services.cli.invocation import PISTI, pisti

PISTI_WITH_9C = view_with("JS 9C 4D", plays="7S 9H")


def line(view):
    return json.dumps(view.to_json()).encode() + b"\n"


def test_each_view_is_answered_before_the_next_is_sent_and_ctrl_c_is_quiet():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(
        [*PISTI, "bot", "--level", "HARD"],
        bufsize=0,
        # A test run in the background inherits an ignored SIGINT.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        **pipes,
    ) as bot:
        for view, card in ((PISTI_WITH_9C, b"9C\n"), (view_with("JS 7C 4D 5D"), b"7C\n")):
            bot.stdin.write(line(view))
            assert bot.stdout.readline() == card
        bot.send_signal(signal.SIGINT)
        assert (bot.communicate()[1], bot.returncode) == (b"", 130)


def test_a_bad_line_gets_one_error_line_and_the_next_is_answered():
    bad = [
        b"\n",
        b"\xff{\n",
        b'{"players": "two\\nor four"}\n',
        b"x" * (3 * MAX_LINE_BYTES) + b"\n",
        line(view_with("4S 5S 6S 8S", dealer=0)),
    ]
    good = b"\xef\xbb\xbf" + line(PISTI_WITH_9C).rstrip()
    status, out, _ = pisti("bot", "--level", "easy", stdin=b"".join(bad) + good)
    *errors, answer = out.splitlines()
    assert [error[:14] for error in errors] == [f"error: view {n}:" for n in range(1, 6)]
    assert (status, answer) == (0, "9C")


@pytest.mark.parametrize(
    ("mark", "encoding"),
    [("", "cp1254"), ("\ufeff", "utf-8"), ("\ufeff", "utf-16-le"), ("\ufeff", "utf-16-be")],
)
def test_views_are_read_as_windows_saves_them(mark, encoding):
    view = json.dumps(PISTI_WITH_9C.to_json() | {"rules": "CLASSİC"}, ensure_ascii=False)
    views = f"{mark}{view}\r\n{view}\r\n".encode(encoding)
    assert pisti("bot", stdin=views) == (0, "9C\n9C\n", "")
