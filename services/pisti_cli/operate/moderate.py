"""`pisti moderate`: one chat line in, one verdict out. See docs/chat.md."""

import json
from typing import Final

from pisti_cli.input_lines import input_lines
from pisti_cli.serve.commands import operator_errors
from pisti_rules.decoding import decode

# Far more than chat takes, and little enough that no line holds up those after it.
MAX_JUDGED_CHARACTERS: Final = 4096


def moderate() -> None:
    """Read one chat line a line, and judge each as if it were said during a hand."""
    from pisti_moderation.moderator import Moderator
    from pisti_moderation.settings import ModerationSettings
    from pisti_platform.settings import load

    with operator_errors():
        moderator = Moderator(load(ModerationSettings).added_words())
    for line in input_lines(4 * MAX_JUDGED_CHARACTERS):
        judgement = moderator.judge(_text_of(line)[:MAX_JUDGED_CHARACTERS], in_hand=True)
        print(json.dumps(judgement._asdict()), flush=True)


def _text_of(line: bytes) -> str:
    """UTF-8 with a broken byte stays UTF-8, as a code page would garble its Turkish words."""
    mended = line.decode("utf-8-sig", errors="ignore")
    return decode(line) if mended.isascii() else mended
