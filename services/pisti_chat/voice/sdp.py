"""Filters a player's session description (SDP) before it reaches Janus."""

import re
from typing import Final

from pisti_platform.refusals import invalid_field

LONGEST: Final = 8000

# Janus learns a player's address from their packets, so it needs none of these.
_ADDRESSING: Final = ("a=candidate:", "a=end-of-candidates", "a=remote-candidates:", "a=rtcp:")
_ADDRESS: Final = re.compile(r"IN IP[46] .*")
_FIELD: Final = re.compile(r"[a-z]=[ -~]*")


def audio_without_addresses(field: str, sdp: str) -> str:
    if len(sdp) > LONGEST:
        raise invalid_field(field, f"must have at most {LONGEST} characters")
    lines = [line.strip() for line in sdp.splitlines() if line.strip()]
    if lines[:1] != ["v=0"] or not all(map(_FIELD.fullmatch, lines)):
        raise invalid_field(field, "must be SDP")
    if [line.split()[0] for line in lines if line.startswith("m=")] != ["m=audio"]:
        raise invalid_field(field, "must have one audio stream and nothing else")
    kept = (line for line in lines if not line.lower().startswith(_ADDRESSING))
    return "".join(_ADDRESS.sub("IN IP4 0.0.0.0", line) + "\r\n" for line in kept)
