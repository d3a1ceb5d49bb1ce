"""What a check finds."""

from typing import Literal, NamedTuple

Status = Literal["ok", "skipped", "warning", "problem"]


class Finding(NamedTuple):
    """A problem stops the start or breaks a feature. With a warning, Pişti still runs."""

    status: Status
    text: str
    advice: str = ""
